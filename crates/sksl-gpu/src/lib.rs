//! Translates compiled shaders to other languages through naga, and draws them through wgpu.
//!
//! This crate is internal to the `sksl` compiler and has no stable interface; use `skslc`.
//!
//! Invariant: it reads only SPIR-V and reflection.

#[cfg(feature = "draw")]
pub mod draw;
mod guard;
pub mod translate;
