//! PNG files with eight bits for each channel and straight alpha, and how alike two are.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::cases::SIZE;

/// How far a channel of a matching pixel may be off, in 255ths.
pub const TOLERANCE: u8 = 3;

pub type Pixel = [u8; 4];

/// Writes the image of the child with number `index`. It has gradients, hard edges and varying alpha, and
/// is smaller than the picture, so that clamping shows.
pub fn write_child(path: &Path, index: u32) -> Result<()> {
    let [width, height] = SIZE.map(|side| side - 20 - index % 4 * 7);
    let pixel = |at: u32| {
        let (x, y) = (at % width, at / width);
        let mut color = [x * 255 / width, y * 255 / height, if (x / 13 + y / 9) % 2 == 0 { 40 } else { 230 }];
        color.rotate_left(index as usize % 3);
        [color[0], color[1], color[2], (400 - x).min(255)].map(|channel| channel as u8)
    };
    let mut encoder = png::Encoder::new(File::create(path)?, width, height);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&(0..width * height).flat_map(pixel).collect::<Vec<_>>())?;
    Ok(writer.finish()?)
}

/// The pixels of a picture.
pub fn read(path: &Path) -> Result<Vec<Pixel>> {
    let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
    let mut reader = png::Decoder::new(BufReader::new(file)).read_info()?;
    let mut bytes = vec![0; reader.output_buffer_size().context("the picture is too large")?];
    let frame = reader.next_frame(&mut bytes)?;
    let form = ([frame.width, frame.height], frame.color_type, frame.bit_depth);
    ensure!(form == (SIZE, png::ColorType::Rgba, png::BitDepth::Eight), "{} is {form:?}", path.display());
    Ok(bytes.as_chunks().0.to_vec())
}

/// The percentage of the pixels whose four channels are all within [`TOLERANCE`].
pub fn matching(a: &[Pixel], b: &[Pixel]) -> f64 {
    let matches = |(a, b): &(&Pixel, &Pixel)| a.iter().zip(*b).all(|(a, b)| a.abs_diff(*b) <= TOLERANCE);
    100.0 * a.iter().zip(b).filter(matches).count() as f64 / a.len() as f64
}

#[cfg(test)]
mod tests {
    use super::matching;

    #[test]
    fn one_channel_beyond_the_tolerance_spoils_a_pixel() {
        let others = [[10; 4], [13, 7, 13, 7], [10, 10, 10, 14], [6, 10, 10, 10]];
        assert_eq!(matching(&[[10; 4]; 4], &others), 50.0);
    }
}
