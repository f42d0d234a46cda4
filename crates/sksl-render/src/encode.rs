//! Writes pictures as a PNG, still or animated.
//!
//! Invariant: alpha is straight, every channel is clamped, and NaN is 0. Of a still picture only one
//! row at a time is uncompressed, and of an animation one frame.

use std::io::Write;

use crate::{Error, Pixel, Size};

const CHUNK_BYTES: usize = 1 << 16;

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

/// A file of `frames` frames, or a still one. `draw` gives the rows of the frame with a given number, from
/// the top, to the function that it gets.
pub fn file<E: From<Error>>(
    [width, height]: Size,
    frames: Option<u32>,
    fps: f64,
    mut draw: impl FnMut(u32, &mut dyn FnMut(&[Pixel])) -> Result<(), E>,
) -> Result<Vec<u8>, E> {
    let failed = |error: png::EncodingError| Error::Encoding(error.to_string());
    let (mut file, mut bytes) = (Vec::new(), Vec::new());
    let append =
        |bytes: &mut Vec<u8>, row: &[Pixel]| bytes.extend(row.iter().flat_map(|&pixel| straight(pixel)));
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
    if let Some(frames) = frames {
        encoder.set_animated(frames, 0).map_err(failed)?;
        encoder.set_frame_delay(100, (100.0 * fps).round() as u16).map_err(failed)?;
    }
    let mut writer = encoder.write_header().map_err(failed)?;
    for frame in 0..frames.unwrap_or(0) {
        bytes.clear();
        draw(frame, &mut |row| append(&mut bytes, row))?;
        writer.write_image_data(&bytes).map_err(failed)?;
    }
    if frames.is_none() {
        let (mut stream, mut written) =
            (writer.stream_writer_with_size(CHUNK_BYTES).map_err(failed)?, Ok(()));
        draw(0, &mut |row| {
            bytes.clear();
            append(&mut bytes, row);
            written = std::mem::replace(&mut written, Ok(())).and_then(|()| stream.write_all(&bytes));
        })?;
        written.map_err(Into::into).and_then(|()| stream.finish()).map_err(failed)?;
    }
    writer.finish().map_err(failed)?;
    Ok(file)
}
