//! Tools for people who write SkSL: the queries of editors, formatting and upgrading.
//!
//! This crate is internal to the `sksl` compiler and has no stable interface; use `skslc`.
//!
//! Invariant: only `walk` touches files.

mod edits;
pub mod format;
pub mod query;
mod upgrade;
pub mod walk;

pub use edits::apply;
pub use upgrade::{Upgraded, upgrade, upgrade_literals};
