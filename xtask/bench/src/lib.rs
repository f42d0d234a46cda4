//! The benchmark's inputs and contenders, shared by its programs.
//!
//! `sksl-bench` measures time and prints the report. It leaves heap sizes to `sksl-bench-heap`,
//! because an allocator that counts slows down most whoever allocates most.

mod cases;
mod compilers;
mod generated;
pub mod sampling;

pub use cases::{Case, Stage, cases};
pub use compilers::Compiler;
pub use generated::thousand_lines;
