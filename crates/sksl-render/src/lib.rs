//! Draws an effect or a fragment program.
//!
//! This crate is internal to the `sksl` compiler and has no stable interface; use `skslc`.
//!
//! Invariant: a [`Scene`] holds all that a picture depends on, and knows no device. The GPU and the
//! evaluator take the same scene.

pub mod cpu;
pub mod decode;
pub mod encode;
mod error;
#[cfg(feature = "gpu")]
pub mod gpu;
mod memory;
mod scene;

pub use error::Error;
pub use memory::{Memory, Slot};
pub use scene::{Inputs, Open, Scene, check_kind};
pub use sksl_eval::{Image, Pixel, Size};

/// What to tell the user when a loop has used up its budget.
pub const BUDGET_ADVICE: &str = "if it does end, raise the budget with `--budget ROUNDS`";
