//! Tools for people who write SkSL: formatting, and the queries of editors.
//!
//! This crate is internal to the `sksl` compiler and has no stable interface; use `skslc`.
//!
//! Invariant: it touches no file, thread or clock, and knows no protocol.

pub mod format;
pub mod query;
