//! What kind of texture a binding takes.

use sksl_ir::{Geometry, Texel};
use sksl_syntax::PixelFormat;

use super::record::record;

/// How the texels of one layer are arranged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dimension {
    /// In a row.
    One,
    /// In a rectangle.
    Two,
    /// In a box.
    Three,
    /// On the six faces of a cube.
    Cube,
    /// In a buffer.
    Buffer,
}

/// What the texels hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SampleType {
    /// Floats, or normalised integers.
    Float,
    /// Signed integers.
    Int,
    /// Unsigned integers.
    Uint,
    /// Depths, which the shader compares.
    Depth,
}

record! {
    /// A kind of texture.
    Texture {
        /// How its texels are arranged.
        dimension: Dimension,
        /// Whether it has layers.
        is_array: bool,
        /// What its texels hold.
        sample_type: SampleType,
        /// Whether each has several samples.
        is_multisampled: bool,
    }
}

impl Texture {
    /// That of the type `texture`, which the shader `compares` depths with or not.
    pub(super) fn new(texture: sksl_ir::Texture, compares: bool) -> Self {
        use Geometry::*;
        let dimension = match texture.geometry {
            Line | Lines => Dimension::One,
            Plane | Planes | Multisampled | MultisampledPlanes => Dimension::Two,
            Volume => Dimension::Three,
            Cube | Cubes => Dimension::Cube,
            Buffer => Dimension::Buffer,
        };
        let sample_type = match texture.texel {
            Texel::Float if !compares => SampleType::Float,
            Texel::Float | Texel::Shadow => SampleType::Depth,
            Texel::Int => SampleType::Int,
            Texel::Uint => SampleType::Uint,
        };
        let (is_array, is_multisampled) = (texture.geometry.has_layers(), texture.geometry.is_multisampled());
        Self { dimension, is_array, sample_type, is_multisampled }
    }
}

macro_rules! formats {
    ($($format:ident)*) => {
        /// The pixel format of a storage texture. As in GLSL, a name gives the channels, their bits, and then `f`
        /// for floats, `i` or `ui` for integers, and otherwise that they are normalised.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum TextureFormat {
            $(#[doc = concat!("`", stringify!($format), "`")] $format,)*
        }

        impl TextureFormat {
            pub(super) fn new(format: PixelFormat) -> Self {
                match format {
                    $(PixelFormat::$format => Self::$format,)*
                }
            }

            /// The format as a shader writes it, such as `rgba8_snorm`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$format => PixelFormat::$format.text(),)*
                }
            }
        }
    };
}

formats! {
    Rgba8 Rgba32f R32f Rgba16f Rg32f Rg16f R11fG11fB10f R16f Rgba16 Rgb10A2 Rg16 Rg8 R16 R8
    Rgba16Snorm Rgba8Snorm Rg16Snorm Rg8Snorm R16Snorm R8Snorm
    Rgba32i Rgba16i Rgba8i Rg32i Rg16i Rg8i R32i R16i R8i
    Rgba32ui Rgba16ui Rgb10A2ui Rgba8ui Rg32ui Rg16ui Rg8ui R32ui R16ui R8ui
}
