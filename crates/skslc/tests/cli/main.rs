//! Drives the `skslc` binary as a user or a build system does.

mod assembly;
mod bindings;
mod check;
mod children;
mod compile;
mod completions;
#[cfg(unix)]
mod depfiles;
mod embedded;
mod encodings;
mod explain;
mod failures;
mod fmt;
mod formats;
mod gate;
#[cfg(unix)]
mod interruptions;
mod kinds;
mod lost_work;
mod messages;
mod render;
mod rewriting;
mod sanitize;
mod several_files;
mod skia;
#[cfg(unix)]
mod special_files;
mod stages;
mod support;
mod upgrade;
mod upgrade_hosts;
mod usage;
