//! Images on the host, and their encoding in the formats that SkSL can name.

use vk_graph::driver::ash::vk;

/// A two-dimensional image with four floating channels, whatever its format on the device.
#[derive(Clone, Debug, PartialEq)]
pub struct Image {
    width: u32,
    height: u32,
    pixels: Vec<[f32; 4]>,
}

impl Image {
    /// The image whose pixel in column `x` and row `y` is `pixel(x, y)`. Row 0 is at the top.
    pub fn from_fn(width: u32, height: u32, pixel: impl Fn(u32, u32) -> [f32; 4]) -> Self {
        let pixels = (0..width * height).map(|i| pixel(i % width, i / width)).collect();
        Self { width, height, pixels }
    }

    /// An image of one colour.
    pub fn filled(width: u32, height: u32, color: [f32; 4]) -> Self {
        Self::from_fn(width, height, |_, _| color)
    }

    /// The width and the height.
    pub fn size(&self) -> (u32, u32) {
        (self.width, self.height)
    }

    /// The pixel in column `x` and row `y`.
    pub fn pixel(&self, x: u32, y: u32) -> [f32; 4] {
        assert!(x < self.width && y < self.height, "({x}, {y}) is outside the image");
        self.pixels[(y * self.width + x) as usize]
    }

    pub(super) fn encode(&self, format: Format) -> Vec<u32> {
        let pixels = self.pixels.iter();
        match format {
            Format::Rgba32f => pixels.flat_map(|pixel| pixel.map(f32::to_bits)).collect(),
            Format::R32f => pixels.map(|pixel| pixel[0].to_bits()).collect(),
            Format::Rgba8 => {
                pixels.map(|pixel| u32::from_ne_bytes(pixel.map(|c| (c * 255.0).round() as u8))).collect()
            }
        }
    }

    pub(super) fn decode((width, height): (u32, u32), format: Format, words: &[u32]) -> Self {
        Self::from_fn(width, height, |x, y| {
            let i = (y * width + x) as usize;
            match format {
                Format::Rgba32f => std::array::from_fn(|c| f32::from_bits(words[4 * i + c])),
                Format::R32f => [f32::from_bits(words[i]), 0.0, 0.0, 1.0],
                Format::Rgba8 => words[i].to_ne_bytes().map(|c| f32::from(c) / 255.0),
            }
        })
    }
}

/// The pixel format of a storage image, named as in SkSL's layout qualifiers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Four 32-bit floats.
    Rgba32f,
    /// One 32-bit float.
    R32f,
    /// Four normalized bytes.
    Rgba8,
}

impl Format {
    pub(super) fn to_vulkan(self) -> vk::Format {
        match self {
            Self::Rgba32f => vk::Format::R32G32B32A32_SFLOAT,
            Self::R32f => vk::Format::R32_SFLOAT,
            Self::Rgba8 => vk::Format::R8G8B8A8_UNORM,
        }
    }

    pub(super) fn words_per_pixel(self) -> u32 {
        match self {
            Self::Rgba32f => 4,
            Self::R32f | Self::Rgba8 => 1,
        }
    }
}
