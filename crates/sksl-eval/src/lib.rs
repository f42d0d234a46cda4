//! Runs a checked SkSL program on the CPU.
//!
//! This crate is internal to the `sksl` compiler and has no stable interface; use `sksl`.
//!
//! [`compile`] inlines every call and takes every vector apart, which leaves a flat list of operations on
//! scalar registers. A [`Machine`] runs that list on 64 pixels at once. Where they take different paths, all
//! paths are run, and masks say which pixels a store is for.
//!
//! Invariant: the same input gives the same bits on every machine, so nothing here calls the platform's
//! mathematics. It shares no code with `sksl-spirv`, so that each is a check on the other.

mod allocate;
mod builder;
mod check;
mod code;
mod hazard;
mod image;
mod lanes;
mod lower;
mod machine;
pub mod math;
mod operation;
mod points;
mod shader;
mod site;
mod trace;

pub use check::{Cause, Finding, Outcome};
pub use hazard::Hazard;
pub use image::{Image, Pixel, Size};
pub use lower::compile;
pub use machine::{DEFAULT_BUDGET, Endless, Machine, Resources};
pub use points::{Point, TILE};
pub use shader::{Block, Mode, Precision, Shader};
pub use site::Use;
pub use trace::{Event, Number};
