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

#[cfg(feature = "parsers")]
mod embedded;
#[cfg(feature = "parsers")]
mod found;
#[cfg(feature = "parsers")]
mod gather;
#[cfg(feature = "parsers")]
mod number;
#[cfg(feature = "parsers")]
mod run;
#[cfg(feature = "parsers")]
mod search;
#[cfg(feature = "parsers")]
mod shape;
#[cfg(feature = "parsers")]
mod source;
#[cfg(feature = "parsers")]
mod syntax;
#[cfg(feature = "parsers")]
mod text;
#[cfg(feature = "parsers")]
mod toolkit;
#[cfg(feature = "parsers")]
mod uniforms;
#[cfg(feature = "parsers")]
mod upgrade;

#[cfg(feature = "parsers")]
pub use {
    embedded::Embedded,
    found::{Found, Report, Skipped},
    search::{Search, search},
    source::{Source, app_folder, files_of_app},
    upgrade::upgrade_literals,
};
