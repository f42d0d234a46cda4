//! The formats of storage textures, in the words of each API.

use sksl::reflection::TextureFormat;

/// Each format with its names in wgpu and in Vulkan. The generated enum calls it as reflection does.
pub(super) const FORMATS: &[(TextureFormat, &str, &str)] = &[
    (TextureFormat::Rgba32f, "Rgba32Float", "R32G32B32A32_SFLOAT"),
    (TextureFormat::Rgba16f, "Rgba16Float", "R16G16B16A16_SFLOAT"),
    (TextureFormat::Rg32f, "Rg32Float", "R32G32_SFLOAT"),
    (TextureFormat::Rg16f, "Rg16Float", "R16G16_SFLOAT"),
    (TextureFormat::R32f, "R32Float", "R32_SFLOAT"),
    (TextureFormat::R16f, "R16Float", "R16_SFLOAT"),
    (TextureFormat::Rgba16, "Rgba16Unorm", "R16G16B16A16_UNORM"),
    (TextureFormat::Rgba8, "Rgba8Unorm", "R8G8B8A8_UNORM"),
    (TextureFormat::Rg16, "Rg16Unorm", "R16G16_UNORM"),
    (TextureFormat::Rg8, "Rg8Unorm", "R8G8_UNORM"),
    (TextureFormat::R16, "R16Unorm", "R16_UNORM"),
    (TextureFormat::R8, "R8Unorm", "R8_UNORM"),
    (TextureFormat::Rgba16Snorm, "Rgba16Snorm", "R16G16B16A16_SNORM"),
    (TextureFormat::Rgba8Snorm, "Rgba8Snorm", "R8G8B8A8_SNORM"),
    (TextureFormat::Rg16Snorm, "Rg16Snorm", "R16G16_SNORM"),
    (TextureFormat::Rg8Snorm, "Rg8Snorm", "R8G8_SNORM"),
    (TextureFormat::R16Snorm, "R16Snorm", "R16_SNORM"),
    (TextureFormat::R8Snorm, "R8Snorm", "R8_SNORM"),
    (TextureFormat::Rgba32i, "Rgba32Sint", "R32G32B32A32_SINT"),
    (TextureFormat::Rgba16i, "Rgba16Sint", "R16G16B16A16_SINT"),
    (TextureFormat::Rgba8i, "Rgba8Sint", "R8G8B8A8_SINT"),
    (TextureFormat::Rg32i, "Rg32Sint", "R32G32_SINT"),
    (TextureFormat::Rg16i, "Rg16Sint", "R16G16_SINT"),
    (TextureFormat::Rg8i, "Rg8Sint", "R8G8_SINT"),
    (TextureFormat::R32i, "R32Sint", "R32_SINT"),
    (TextureFormat::R16i, "R16Sint", "R16_SINT"),
    (TextureFormat::R8i, "R8Sint", "R8_SINT"),
    (TextureFormat::Rgba32ui, "Rgba32Uint", "R32G32B32A32_UINT"),
    (TextureFormat::Rgba16ui, "Rgba16Uint", "R16G16B16A16_UINT"),
    (TextureFormat::Rgba8ui, "Rgba8Uint", "R8G8B8A8_UINT"),
    (TextureFormat::Rg32ui, "Rg32Uint", "R32G32_UINT"),
    (TextureFormat::Rg16ui, "Rg16Uint", "R16G16_UINT"),
    (TextureFormat::Rg8ui, "Rg8Uint", "R8G8_UINT"),
    (TextureFormat::R32ui, "R32Uint", "R32_UINT"),
    (TextureFormat::R16ui, "R16Uint", "R16_UINT"),
    (TextureFormat::R8ui, "R8Uint", "R8_UINT"),
    (TextureFormat::R11fG11fB10f, "Rg11b10Ufloat", "B10G11R11_UFLOAT_PACK32"),
    (TextureFormat::Rgb10A2, "Rgb10a2Unorm", "A2B10G10R10_UNORM_PACK32"),
    (TextureFormat::Rgb10A2ui, "Rgb10a2Uint", "A2B10G10R10_UINT_PACK32"),
];

/// The name of `format` in wgpu, and in Vulkan.
pub(super) fn names(format: TextureFormat) -> Option<(&'static str, &'static str)> {
    FORMATS.iter().find(|(known, ..)| *known == format).map(|&(_, wgpu, vulkan)| (wgpu, vulkan))
}
