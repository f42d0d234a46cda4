//! Tools that rewrite SkSL source.
//!
//! This crate is internal to the `sksl` compiler and has no stable interface; use `skslc`.
//!
//! Invariant: it knows the language only through `sksl`, and reads no files.

mod edits;
mod upgrade;

pub use edits::apply;
pub use upgrade::{Upgraded, upgrade};
