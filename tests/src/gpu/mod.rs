//! One draw or dispatch on a Vulkan device, from plain data to plain data.
//!
//! Describe the inputs in [`Resources`], call [`Resources::dispatch`] or [`Resources::draw`] with
//! SPIR-V words, and read the [`Results`]. Buffers are arrays of 32-bit words.
//!
//! Invariant: the words reach the driver unchanged. They are reflected only to lay out the pipeline,
//! and to refuse a module that declares a resource which the caller did not supply.

mod device;
mod draw;
mod image;
mod interface;
mod job;
mod labelled;
mod resources;
mod validation;

pub use device::device_name;
pub use draw::Draw;
pub use image::{Format, Image};
pub(crate) use job::to_bytes;
pub use resources::{Resources, Results, Slot};

/// The bit patterns of `values`, as a buffer holds them.
pub fn float_words(values: &[f32]) -> Vec<u32> {
    values.iter().map(|value| value.to_bits()).collect()
}
