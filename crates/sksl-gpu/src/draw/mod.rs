//! Draws an effect or a fragment program through wgpu.
//!
//! Invariant: all work on the device runs under `guard`, so whatever wgpu refuses, loses or panics on
//! comes back as an [`Error`]. No driver is loaded before [`Renderer::new`].

mod bindings;
mod device;
mod failure;
mod scene;
mod stage;
mod texels;

use std::collections::BTreeMap;
use std::fmt;

pub use device::Renderer;
pub use scene::Scene;
use sksl::Kind;

/// Red, green, blue and alpha, premultiplied.
pub type Pixel = [f32; 4];

/// A width and a height in pixels.
pub type Size = [u32; 2];

/// A descriptor's set and binding.
pub type Slot = (u32, u32);

/// The contents of a texture.
#[derive(Clone, Debug)]
pub struct Image {
    size: Size,
    pixels: Vec<Pixel>,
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

/// The bytes of a shader's blocks, laid out as its reflection says.
#[derive(Clone, Debug, Default)]
pub struct Memory {
    /// Each uniform buffer and storage buffer.
    pub buffers: BTreeMap<Slot, Vec<u8>>,
    /// Empty if the shader has none.
    pub push_constants: Vec<u8>,
}

/// Why nothing was drawn. It displays as one line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    /// There is neither a GPU nor a software driver.
    NoAdapter,
    /// What was asked for cannot be drawn: this kind of program, or something of this size.
    Request(String),
    /// The device does not take the shader.
    Shader(String),
    /// The device failed, and its [`Renderer`] is of no more use.
    Device(String),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NoAdapter => write!(f, "found no GPU and no software driver to draw with; {REMEDY}"),
            Self::Request(message) => f.write_str(message),
            Self::Shader(reason) => write!(f, "cannot draw this shader: {reason}"),
            Self::Device(reason) => write!(f, "the graphics device failed: {reason}"),
        }
    }
}

impl std::error::Error for Error {}

const REMEDY: &str = if cfg!(target_vendor = "apple") {
    "drawing needs Metal, which some virtual machines lack"
} else if cfg!(windows) {
    "install a graphics driver with Direct3D 12 or Vulkan"
} else {
    "install your GPU's Vulkan driver, or Mesa's, which needs no GPU: `apt install mesa-vulkan-drivers`, \
     `dnf install mesa-vulkan-drivers` or `pacman -S vulkan-swrast`"
};

/// Refuses the kinds of program that give no picture on their own.
pub fn check_kind(kind: Kind) -> Result<(), Error> {
    let what = match kind {
        Kind::Fragment | Kind::Shader | Kind::ColorFilter | Kind::Blender => return Ok(()),
        Kind::Vertex => "a vertex program",
        Kind::Compute => "a compute program",
        _ => "a mesh program",
    };
    Err(Error::Request(format!(
        "this is {what}; only shaders, colour filters, blenders and fragment programs can be drawn"
    )))
}
