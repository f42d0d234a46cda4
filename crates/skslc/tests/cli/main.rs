//! Drives the `skslc` binary as a user or a build system does.

mod assembly;
mod check;
mod compile;
mod completions;
mod embedded;
mod encodings;
mod explain;
mod failures;
mod fmt;
mod formats;
#[cfg(unix)]
mod interruptions;
mod kinds;
mod messages;
mod render;
mod rewriting;
mod several_files;
mod skia;
mod support;
mod upgrade;
mod usage;
