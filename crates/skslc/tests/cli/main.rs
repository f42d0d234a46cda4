//! Drives the `skslc` binary as a user or a build system does.

mod assembly;
mod check;
mod compile;
mod encodings;
mod failures;
#[cfg(unix)]
mod interruptions;
mod kinds;
mod messages;
mod support;
