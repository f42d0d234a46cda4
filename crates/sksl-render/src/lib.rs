//! Draws an effect or a fragment program.
//!
//! This crate is internal to the `sksl` compiler and has no stable interface; use `skslc`.
//!
//! Invariant: a [`Scene`] holds all that a picture depends on, and knows no device. Both read only SPIR-V
//! and reflection.

pub mod decode;
pub mod encode;
mod error;
#[cfg(feature = "gpu")]
pub mod gpu;
mod image;
mod memory;
mod scene;

pub use error::Error;
pub use image::{Image, Pixel, Size};
pub use memory::{Memory, Slot};
pub use scene::{Inputs, Scene, check_kind};
