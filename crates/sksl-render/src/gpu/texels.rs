//! Pixels as the bytes of a texture format.
//!
//! Invariant: a float format keeps values beyond 0 to 1; nothing here knows of colour spaces.

use half::f16;
use wgpu::TextureFormat;

use crate::Pixel;

pub(super) fn size(format: TextureFormat) -> u32 {
    format.block_copy_size(None).expect("a format of colours has one size")
}

pub(super) fn encode(format: TextureFormat, pixels: &[Pixel]) -> Vec<u8> {
    let channels = pixels.as_flattened().iter();
    match format {
        TextureFormat::Rgba32Float => channels.flat_map(|channel| channel.to_le_bytes()).collect(),
        TextureFormat::Rgba16Float => {
            channels.flat_map(|&channel| f16::from_f32(channel).to_le_bytes()).collect()
        }
        TextureFormat::R32Float => channels.step_by(4).flat_map(|channel| channel.to_le_bytes()).collect(),
        _ => channels.map(|channel| (channel * 255.0).round() as u8).collect(),
    }
}

/// Fills `pixels` from the start of `bytes`, which are in one of the two formats of a target.
pub(super) fn decode(format: TextureFormat, bytes: &[u8], pixels: &mut [Pixel]) {
    let channels = pixels.as_flattened_mut().iter_mut();
    if format == TextureFormat::Rgba32Float {
        channels.zip(bytes.as_chunks().0).for_each(|(channel, bytes)| *channel = f32::from_le_bytes(*bytes));
    } else {
        channels
            .zip(bytes.as_chunks().0)
            .for_each(|(channel, bytes)| *channel = f16::from_le_bytes(*bytes).to_f32());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_float_formats_keep_their_pixels() {
        let pixels = [[0.0, 0.25, 1.0, 0.5], [-2.0, 100.0, 0.125, 1.0]];
        for format in [TextureFormat::Rgba32Float, TextureFormat::Rgba16Float] {
            let (bytes, mut read) = (encode(format, &pixels), [[0.0; 4]; 2]);
            decode(format, &bytes, &mut read);
            assert_eq!((bytes.len(), read), (2 * size(format) as usize, pixels));
        }
    }
}
