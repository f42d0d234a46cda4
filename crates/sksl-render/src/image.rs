//! Pictures in memory.

/// Red, green, blue and alpha, premultiplied.
pub type Pixel = [f32; 4];

/// A width and a height in pixels.
pub type Size = [u32; 2];

/// The contents of a texture.
#[derive(Clone, Debug)]
pub struct Image {
    pub(crate) size: Size,
    pub(crate) pixels: Vec<Pixel>,
}

impl Image {
    /// The image whose pixel in column x and row y, from the top left, is `pixel(x, y)`.
    pub fn from_fn(size: Size, pixel: impl Fn(u32, u32) -> Pixel) -> Self {
        let mut pixels = Vec::with_capacity(size[0] as usize * size[1] as usize);
        (0..size[1]).for_each(|y| pixels.extend((0..size[0]).map(|x| pixel(x, y))));
        Self { size, pixels }
    }

    /// Its width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The pixel in column `x` and row `y`, or the nearest one on the edge.
    pub fn pixel(&self, x: u32, y: u32) -> Pixel {
        let [width, height] = self.size;
        self.pixels[y.min(height - 1) as usize * width as usize + x.min(width - 1) as usize]
    }
}
