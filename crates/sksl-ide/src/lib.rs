//! Tools for people who write SkSL: the queries of editors, formatting and upgrading.
//!
//! This crate is internal to the `sksl` compiler and has no stable interface; use `skslc`.
//!
//! Invariant: it touches no file, thread or clock, and knows no protocol.

mod edits;
pub mod format;
pub mod query;
mod upgrade;

pub use edits::apply;
pub use upgrade::{Upgraded, upgrade, upgrade_literals};
