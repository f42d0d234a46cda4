//! Joins a shader with its preludes, includes and children, and sets its defines.
//!
//! Invariant: this only splices text. An `#include` that fails stays in the text, where the lexer refuses it
//! and keeps quiet about the names that it might have declared.

mod children;
mod defines;
mod includes;
mod linked;

use std::sync::Arc;

use sksl_syntax::{File, SourceMap};

use crate::{Options, Settings};
pub(crate) use linked::Linked;

pub(crate) fn link(source: &str, settings: &Settings) -> Linked {
    let literal = settings.literal.clone().filter(|literal| literal.text() == source);
    let shader = literal.unwrap_or_else(|| Arc::new(SourceMap::of(File::new(&*settings.file_name, source))));
    let resolver = settings.resolver.as_deref();
    let may_include = resolver.is_some() && source.contains("include");
    if !may_include
        && settings.preludes.is_empty()
        && settings.defines.is_empty()
        && settings.children.is_empty()
    {
        return Linked { map: shader, errors: Vec::new(), define_notes: Vec::new() };
    }
    let joined = includes::join(&shader, &settings.preludes, resolver);
    defines::apply(children::fuse(joined, settings), &settings.defines)
}

/// The one text that `source` makes with its other files, and where each part of it was written.
pub fn source_map(source: &str, options: &Options) -> Arc<SourceMap> {
    link(source, Settings::of(options)).map
}
