//! The reference index: what each name means and which type each expression has, before folding.
//!
//! Invariant: the checker fills it only on request, and it is the only answer to those questions. Tools that
//! rename, shorten or explain a program read it, so they cannot disagree with the compiler.

mod declarations;
mod findings;
mod recorder;
mod unchecked;

pub use declarations::{Declaration, DeclarationId, DeclarationKind};
pub use findings::{Builtin, Index, Meaning, Overload};
pub(crate) use recorder::Recorder;
pub(crate) use unchecked::guess_unchecked_words;
