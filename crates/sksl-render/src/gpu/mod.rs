//! Draws a scene through wgpu.
//!
//! Invariant: whatever wgpu refuses, loses or panics on comes back as an [`Error`](crate::Error). No driver
//! is loaded before [`Renderer::new`]. wgpu recurses over a shader's calls and blocks, so the caller
//! supplies a large stack.

mod bindings;
mod device;
mod failure;
mod pipeline;
mod stage;
mod texels;

pub use device::Renderer;
pub use pipeline::Pipeline;
