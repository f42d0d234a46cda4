//! Joins a shader with its preludes and includes, and sets its defines.
//!
//! Invariant: this only splices text. An `#include` that fails stays in the text, where the lexer refuses it
//! and keeps quiet about the names that it might have declared.

mod defines;
mod includes;

use std::fmt;
use std::sync::Arc;

use sksl_syntax::{Diagnostic, Span};

use crate::Options;
use crate::sources::Sources;

/// A text, and the name by which diagnostics and other files know it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceFile {
    pub(crate) name: String,
    pub(crate) text: Arc<str>,
}

impl SourceFile {
    /// Two files with one name are the same file.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into().into() }
    }
}

/// Finds the files that `#include` names. Any closure of the same shape is one.
pub trait Resolver: Send + Sync {
    /// The file for `#include "path"` in the file called `from`, or the reason why there is none.
    ///
    /// A file is included once, and is recognised by its name, so one file must always get the same name.
    ///
    /// # Errors
    ///
    /// The text is shown under the directive, as in "not found in `shaders/lib`".
    fn resolve(&self, path: &str, from: &str) -> Result<SourceFile, String>;
}

impl<F: Fn(&str, &str) -> Result<SourceFile, String> + Send + Sync> Resolver for F {
    fn resolve(&self, path: &str, from: &str) -> Result<SourceFile, String> {
        self(path, from)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Define {
    pub name: String,
    pub value: String,
    /// Whether it is meant for many shaders, not all of which have the constant.
    pub is_optional: bool,
}

/// The options for several files.
#[derive(Clone, Default)]
pub(crate) struct Linking {
    pub resolver: Option<Arc<dyn Resolver>>,
    pub preludes: Vec<SourceFile>,
    pub defines: Vec<Define>,
}

impl fmt::Debug for Linking {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (preludes, has_resolver) =
            (Vec::from_iter(self.preludes.iter().map(|it| &it.name)), self.resolver.is_some());
        f.debug_struct("Linking")
            .field("has_resolver", &has_resolver)
            .field("preludes", &preludes)
            .field("defines", &self.defines)
            .finish()
    }
}

pub(crate) struct Linked {
    pub sources: Sources,
    /// They point into the joined text. One at the `#include` of a directive takes the place of the lexer's.
    pub errors: Vec<(Option<Span>, Diagnostic)>,
    /// Where defines have put their values, and a note for the diagnostics there.
    pub replaced: Vec<(Span, String)>,
}

/// `None` if `source` is all there is.
pub(crate) fn link(source: &str, options: &Options) -> Option<Linked> {
    let Linking { resolver, preludes, defines } = &options.linking;
    if preludes.is_empty() && defines.is_empty() && (resolver.is_none() || !source.contains("include")) {
        return None;
    }
    let mut linked = includes::join(&options.file_name, source, preludes, resolver.as_deref());
    if !defines.is_empty() {
        defines::apply(&mut linked, defines);
    }
    Some(linked)
}
