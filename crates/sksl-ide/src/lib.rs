//! Tools for people who write SkSL: upgrading, finding it in strings, and the answers that editors ask for.
//!
//! This crate is internal to the `sksl` compiler and has no stable interface; use `skslc`.
//!
//! Invariant: nothing here reads files.

mod edits;
pub mod embedded;
pub mod query;
mod upgrade;

pub use edits::apply;
pub use upgrade::{Upgraded, upgrade};
