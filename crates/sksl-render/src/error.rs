//! Why there is no picture.

use std::fmt;

/// Why nothing was drawn. It displays as one line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    /// There is neither a GPU nor a software driver.
    NoAdapter,
    /// What was asked for cannot be drawn: this kind of program, or something of this size.
    Request(String),
    /// The device does not take the shader.
    Shader(String),
    /// The device failed, and is of no more use.
    Device(String),
    /// The PNG could not be made.
    Encoding(String),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NoAdapter => {
                write!(f, "found no GPU and no software driver to draw with; use `--device cpu`, or {REMEDY}")
            }
            Self::Request(message) => f.write_str(message),
            Self::Shader(reason) => write!(f, "cannot draw this shader: {reason}"),
            Self::Device(reason) => write!(f, "the graphics device failed: {reason}"),
            Self::Encoding(reason) => write!(f, "cannot write the PNG: {reason}"),
        }
    }
}

impl std::error::Error for Error {}

const REMEDY: &str = if cfg!(target_vendor = "apple") {
    "a machine with Metal, which some virtual ones lack"
} else if cfg!(windows) {
    "install a graphics driver with Direct3D 12 or Vulkan"
} else {
    "install your GPU's Vulkan driver, or Mesa's, which needs no GPU: `apt install mesa-vulkan-drivers`, \
     `dnf install mesa-vulkan-drivers` or `pacman -S vulkan-swrast`"
};
