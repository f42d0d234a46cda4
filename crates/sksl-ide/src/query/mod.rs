//! The answers that an editor asks for, in bytes and names of files. Nothing here knows a protocol.
//!
//! Invariant: every query works on any text, and none resolves a name. Meanings, scopes, types and overloads
//! all come from the checker's reference index.

mod class;
mod colors;
mod completion;
mod docs;
mod hover;
mod outline;
mod program;
mod references;
mod rename;
mod signature;
mod summary;

pub use class::Class;
pub use colors::{Swatch, color_text};
pub use completion::Completion;
pub use hover::Hover;
pub use outline::{Symbol, Token};
pub use program::{At, Place, Queries, inspect};
pub use references::Reference;
pub use signature::{Signature, SignatureHelp};
