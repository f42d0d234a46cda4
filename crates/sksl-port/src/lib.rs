//! Other dialects to SkSL: GLSL, its playgrounds, and the SkSL of older Skias.
//!
//! This crate is internal to the `sksl` compiler and has no stable interface; use `skslc`.
//!
//! The front end marks each error about a foreign `Construct` whose fix needs the whole program. One
//! module here makes that fix, and [`upgrade`] applies fixes until none is left.
//!
//! Invariant: a port means what its source meant, or says what is left. Each fix stands alone, and is safe
//! only if it keeps what the code meant in its dialect. Nothing here runs for a valid program.

mod channels;
mod gl_variables;
mod macros;
mod old_main;
mod old_sample;
mod paint_color;
mod playground;
mod ports;
mod renames;
mod round;
mod source;
mod upgrade;

pub use ports::with_ports;
pub use round::apply;
pub use upgrade::{Checked, Upgraded, enclosing, settle, upgrade};
