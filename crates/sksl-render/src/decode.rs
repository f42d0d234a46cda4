//! Reads PNG and JPEG files.
//!
//! Invariant: an image comes out upright and premultiplied, with its values taken as sRGB. Its size is
//! checked before its pixels are allocated.

use std::io::{self, Cursor, Read};

use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::{Image, Size};

/// As floats, this many take a gibibyte.
const MAX_PIXELS: u64 = 1 << 26;

/// Rows of grey or RGB samples, perhaps with alpha.
struct Decoded {
    size: Size,
    samples: Vec<u8>,
    channels: usize,
    /// Whether a sample has two bytes, high one first.
    is_wide: bool,
    exif: Option<Vec<u8>>,
}

/// The image in a file, or the reason why it holds none.
pub fn image(mut file: impl Read) -> io::Result<Result<Image, String>> {
    let mut bytes = Vec::new();
    file.by_ref().take(4).read_to_end(&mut bytes)?;
    let decode = match bytes[..] {
        [0x89, b'P', b'N', b'G'] => png,
        [0xff, 0xd8, 0xff, ..] => jpeg,
        _ => return Ok(Err("it is neither a PNG nor a JPEG".into())),
    };
    file.read_to_end(&mut bytes)?;
    Ok(decode(&bytes).map(Decoded::into_image))
}

fn checked([width, height]: Size) -> Result<Size, String> {
    match u64::from(width) * u64::from(height) {
        1..=MAX_PIXELS => Ok([width, height]),
        _ => Err(format!("it is {width}x{height}, and the limit is {MAX_PIXELS} pixels")),
    }
}

fn png(bytes: &[u8]) -> Result<Decoded, String> {
    let damaged = |error| format!("it is a damaged PNG ({error})");
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().map_err(damaged)?;
    checked(reader.info().size().into())?;
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let frame = reader.next_frame(&mut samples).map_err(damaged)?;
    Ok(Decoded {
        size: [frame.width, frame.height],
        samples,
        channels: frame.color_type.samples(),
        is_wide: frame.bit_depth == png::BitDepth::Sixteen,
        exif: reader.info().exif_metadata.as_deref().map(Vec::from),
    })
}

fn jpeg(bytes: &[u8]) -> Result<Decoded, String> {
    let damaged = |error: zune_jpeg::errors::DecodeErrors| {
        format!("it is a damaged or unusual JPEG ({})", error.to_string().trim())
    };
    // Unless it is strict, the decoder paints what a file lacks grey.
    let options = DecoderOptions::default()
        .set_strict_mode(true)
        .jpeg_set_out_colorspace(ColorSpace::RGB)
        .set_max_width(u16::MAX.into())
        .set_max_height(u16::MAX.into());
    let mut decoder = JpegDecoder::new_with_options(Cursor::new(bytes), options);
    decoder.decode_headers().map_err(damaged)?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    let size = checked([width as u32, height as u32])?;
    let samples = decoder.decode().map_err(damaged)?;
    let channels = samples.len() / (width * height);
    Ok(Decoded { size, samples, channels, is_wide: false, exif: decoder.exif().cloned() })
}

impl Decoded {
    fn into_image(mut self) -> Image {
        // A camera stores the rows as its sensor lay, and notes how to turn them.
        let exif = self.exif.take().and_then(|bytes| exif::Reader::new().read_raw(bytes).ok());
        let orientation = exif
            .and_then(|exif| exif.get_field(exif::Tag::Orientation, exif::In::PRIMARY)?.value.get_uint(0));
        let (orientation, [width, height]) = (orientation.unwrap_or(1), self.size);
        let is_transposed = matches!(orientation, 5..=8);
        Image::from_fn(if is_transposed { [height, width] } else { self.size }, |x, y| {
            let (x, y) = if is_transposed { (y, x) } else { (x, y) };
            let x = if matches!(orientation, 2 | 3 | 7 | 8) { width - 1 - x } else { x };
            let y = if matches!(orientation, 3 | 4 | 6 | 7) { height - 1 - y } else { y };
            let at = |channel| self.sample((y * width + x) as usize * self.channels + channel);
            let alpha = if self.channels.is_multiple_of(2) { at(self.channels - 1) } else { 1.0 };
            let colour = |channel| alpha * at(if self.channels < 3 { 0 } else { channel });
            [colour(0), colour(1), colour(2), alpha]
        })
    }

    fn sample(&self, index: usize) -> f32 {
        if self.is_wide {
            f32::from(u16::from_be_bytes([self.samples[2 * index], self.samples[2 * index + 1]])) / 65535.0
        } else {
            f32::from(self.samples[index]) / 255.0
        }
    }
}
