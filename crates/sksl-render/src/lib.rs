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
#[cfg_attr(not(feature = "gpu"), path = "no_gpu.rs")]
pub mod gpu;
mod memory;
pub mod probe;
mod scene;

pub use error::Error;
pub use memory::{Memory, Slot};
pub use scene::{Inputs, Open, Scene, Usual, check_kind};
pub use sksl_eval::{Image, Pixel, Size};

/// The frames in a second, unless the user says otherwise.
pub const DEFAULT_FPS: f64 = 30.0;
/// What to tell the user when a loop has used up its budget.
pub const BUDGET_ADVICE: &str = "if it does end, raise the budget with `--budget ROUNDS`";
