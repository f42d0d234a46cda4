//! Writes pictures as a PNG, still or animated.
//!
//! Invariant: alpha is straight, every channel is clamped, and NaN is 0. Only one frame at a time is
//! uncompressed.

use crate::{Error, Pixel, Size};

/// The four bytes of a premultiplied pixel.
pub fn straight([red, green, blue, alpha]: Pixel) -> [u8; 4] {
    // The cast saturates, and takes NaN to 0.
    let byte = |value: f32| (value * 255.0 + 0.5) as u8;
    let cover = alpha.min(1.0);
    if byte(alpha) == 0 {
        [0; 4]
    } else {
        [byte(red / cover), byte(green / cover), byte(blue / cover), byte(alpha)]
    }
}

/// A file of `frames` frames, or a still one. `draw` appends the pixels of the frame with a given number.
pub fn file(
    [width, height]: Size,
    frames: Option<u32>,
    fps: f64,
    mut draw: impl FnMut(u32, &mut Vec<u8>) -> Result<(), Error>,
) -> Result<Vec<u8>, Error> {
    let failed = |error: png::EncodingError| Error::Encoding(error.to_string());
    let (mut bytes, mut pixels) = (Vec::new(), Vec::new());
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
    if let Some(frames) = frames {
        encoder.set_animated(frames, 0).map_err(failed)?;
        encoder.set_frame_delay(100, (100.0 * fps).round() as u16).map_err(failed)?;
    }
    let mut writer = encoder.write_header().map_err(failed)?;
    for frame in 0..frames.unwrap_or(1) {
        pixels.clear();
        draw(frame, &mut pixels)?;
        writer.write_image_data(&pixels).map_err(failed)?;
    }
    writer.finish().map_err(failed)?;
    Ok(bytes)
}
