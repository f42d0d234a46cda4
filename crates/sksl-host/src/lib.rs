//! Shaders in the source of apps: assembling them as the app does, and checking the setters of their uniforms.
//!
//! This crate is internal to the `sksl` compiler and has no stable interface; use `skslc`.
//!
//! ```text
//! files → search → syntax → run → text → gather → found
//! ```
//!
//! `search` picks the files to read, and `syntax` turns each into one small tree for all languages. `run` follows
//! that code as far as it is known, while `toolkit` notes what is done with shaders. `text` spells each form of a
//! text, `gather` decides which are shaders, and `found` and `uniforms` check them.
//!
//! Invariant: what is not known is said, never guessed. Every place that leaves this crate is one in a host file.

pub mod bindings;
mod host;

pub use host::Host;

#[cfg(feature = "search")]
mod embedded;
#[cfg(feature = "search")]
mod found;
#[cfg(feature = "search")]
mod gather;
#[cfg(feature = "search")]
mod number;
#[cfg(feature = "search")]
mod run;
#[cfg(feature = "search")]
mod search;
#[cfg(feature = "search")]
mod shape;
#[cfg(feature = "search")]
mod source;
#[cfg(feature = "search")]
mod syntax;
#[cfg(feature = "search")]
mod telling;
#[cfg(feature = "search")]
mod text;
#[cfg(feature = "search")]
mod toolkit;
#[cfg(feature = "search")]
mod uniforms;
#[cfg(feature = "search")]
mod upgrade;

#[cfg(feature = "search")]
pub use {
    embedded::Embedded,
    found::{Found, Report, Skipped},
    search::{Search, search},
    source::{Source, app_folder, files_of_app},
    upgrade::upgrade_literals,
};
