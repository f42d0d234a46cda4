//! Pictures in memory, and sampling them.
//!
//! Invariant: an image has at least one pixel. It is filtered linearly, and clamped at its edges.

use crate::lanes::{LANES, Lanes};

/// Red, green, blue and alpha, premultiplied.
pub type Pixel = [f32; 4];

/// A width and a height in pixels.
pub type Size = [u32; 2];

/// The contents of a texture.
#[derive(Clone, Debug)]
pub struct Image {
    size: Size,
    pixels: Vec<Pixel>,
}

impl Image {
    /// The image whose pixel in column x and row y, from the top left, is `pixel(x, y)`. A side of 0 is 1.
    pub fn from_fn(size: Size, pixel: impl Fn(u32, u32) -> Pixel) -> Self {
        let size = size.map(|side| side.max(1));
        let mut pixels = Vec::with_capacity(size[0] as usize * size[1] as usize);
        (0..size[1]).for_each(|y| pixels.extend((0..size[0]).map(|x| pixel(x, y))));
        Self { size, pixels }
    }

    /// Its width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Its rows from the top.
    pub fn pixels(&self) -> &[Pixel] {
        &self.pixels
    }

    /// The pixel in column `x` and row `y`, or the nearest one on the edge.
    #[inline(always)]
    pub fn pixel(&self, x: u32, y: u32) -> Pixel {
        let [width, height] = self.size;
        self.pixels[y.min(height - 1) as usize * width as usize + x.min(width - 1) as usize]
    }

    /// The four channels at coordinates that count pixels.
    #[inline(always)]
    pub(crate) fn sample(&self, x: &Lanes, y: &Lanes) -> [Lanes; 4] {
        let ((columns, across), (rows, down)) = (split(x, self.size[0]), split(y, self.size[1]));
        let is_between_pixels = across.any() || down.any();
        let mut colors = [[0.0; 4]; LANES];
        for (lane, color) in colors.iter_mut().enumerate() {
            let (x, y) = (columns.0[lane], rows.0[lane]);
            *color = self.pixel(x, y);
            if is_between_pixels {
                let above = mix(*color, self.pixel(x + 1, y), across.get(lane));
                let below = mix(self.pixel(x, y + 1), self.pixel(x + 1, y + 1), across.get(lane));
                *color = mix(above, below, down.get(lane));
            }
        }
        let mut channels = [Lanes::ZERO; 4];
        for (lane, color) in colors.iter().enumerate() {
            (0..4).for_each(|channel| channels[channel].0[lane] = color[channel].to_bits());
        }
        channels
    }
}

/// The pixel whose centre lies before each coordinate, and the part of the way to the next centre.
#[inline(always)]
fn split(coordinates: &Lanes, side: u32) -> (Lanes, Lanes) {
    /// A whole number below this lies in the low bits of their sum, which is faster than a cast.
    const SHIFTER: f32 = (1 << 23) as f32;
    let last = ((side - 1) as f32).min(SHIFTER - 1.0);
    let (mut pixels, mut parts) = (Lanes::ZERO, Lanes::ZERO);
    for lane in 0..LANES {
        let centred = coordinates.get::<f32>(lane) - 0.5;
        let inside = if centred > 0.0 { centred } else { 0.0 };
        let inside = if inside < last { inside } else { last };
        pixels.0[lane] = (inside.floor() + SHIFTER).to_bits() - SHIFTER.to_bits();
        parts.0[lane] = (inside - inside.floor()).to_bits();
    }
    (pixels, parts)
}

#[inline(always)]
fn mix(from: Pixel, to: Pixel, part: f32) -> Pixel {
    let mut mixed = from;
    (0..4).for_each(|channel| mixed[channel] += (to[channel] - from[channel]) * part);
    mixed
}
