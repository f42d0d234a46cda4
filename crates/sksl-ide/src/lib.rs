//! Tools for people who write SkSL: the language server, formatting, upgrading, and finding it in strings.
//!
//! This crate is internal to the `sksl` compiler and has no stable interface; use `skslc`.
//!
//! Invariant: only `lsp` and `walk` touch files.

mod edits;
pub mod embedded;
pub mod format;
pub mod lsp;
pub mod query;
mod upgrade;
pub mod walk;

pub use edits::apply;
pub use upgrade::{Upgraded, upgrade, upgrade_literals};
