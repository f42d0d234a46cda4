//! Drives the `skslc` binary as a user or a build system does.

mod assembly;
mod check;
mod compile;
mod completions;
mod encodings;
mod explain;
mod failures;
#[cfg(unix)]
mod interruptions;
mod kinds;
mod messages;
mod rewriting;
mod skia;
mod support;
mod upgrade;
mod usage;
