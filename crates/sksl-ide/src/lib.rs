//! Tools for people who write SkSL: upgrading, formatting, and the answers that editors ask for.
//!
//! This crate is internal to the `sksl` compiler and has no stable interface; use `skslc`.
//!
//! Invariant: only `lsp` reads files or knows a protocol.

mod edits;
pub mod embedded;
pub mod format;
pub mod lsp;
pub mod query;
mod upgrade;

pub use edits::apply;
pub use upgrade::{Upgraded, upgrade};
