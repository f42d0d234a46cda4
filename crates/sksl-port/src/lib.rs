//! Other dialects to SkSL: GLSL, its playgrounds, and the SkSL of older Skias.
//!
//! This crate is internal to the `sksl` compiler and has no stable interface; use `skslc`.
//!
//! GLSL goes through the translator in `glsl`. An older SkSL is nearly today's, so it only needs fixes: the
//! front end marks each error about a foreign `Construct` whose fix needs the whole program, one module here
//! makes that fix, and [`settle`] applies fixes until none is left. The editor offers the same ones.
//!
//! Invariant: a port means what its source meant, or says what is left. Each fix stands alone, and is safe
//! only if it keeps what the code meant in its dialect. Nothing here runs for a valid program.

mod channels;
mod extension;
mod gl_variables;
mod glsl;
mod macros;
mod old_main;
mod old_sample;
mod paint_color;
mod playground;
mod ports;
mod renames;
mod round;
mod settle;
mod source;
mod upgrade;

pub use glsl::shader_in_export;
pub use ports::with_ports;
pub use round::apply;
pub use settle::{Checked, Upgraded, enclosing, settle};
pub use upgrade::upgrade;
