//! What stands for drawing on a GPU in a build without the feature `gpu`: no renderer can be opened.

use crate::{Error, Memory, Pixel, Scene};

/// A device, of which there is none.
pub enum Renderer {}

impl Renderer {
    /// Says why there is no device.
    pub fn new() -> Result<Self, Error> {
        Err(Error::Request("this skslc was built without the feature `gpu`; use `--device cpu`".into()))
    }

    /// The same.
    pub fn hardware() -> Result<Self, Error> {
        Self::new()
    }
}

/// A shader on a device.
pub enum Pipeline {}

impl Pipeline {
    /// Cannot be called, since there is no renderer.
    pub fn new(renderer: &Renderer, _: &sksl::Output, _: &mut Scene) -> Result<Self, Error> {
        match *renderer {}
    }

    /// Cannot be called, since there is no pipeline.
    pub fn draw(&self, _: &Memory, _: impl FnMut(&[Pixel])) -> Result<(), Error> {
        match *self {}
    }
}
