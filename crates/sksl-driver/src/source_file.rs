//! A shader's other files, and how a caller supplies them.

use std::sync::Arc;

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
