//! What a build has to say.
//!
//! Invariant: each thing is said once, however many shaders share the file that causes it.

use std::collections::{BTreeSet, HashSet};
use std::fmt;
use std::path::PathBuf;

use sksl::{Diagnostic, Severity};

/// A build that failed. Both `Display` and `Debug` give all its errors, rendered for a person.
#[derive(Clone)]
pub struct Error {
    diagnostics: Vec<Diagnostic>,
    messages: Vec<String>,
}

impl Error {
    /// The errors that point into a shader or `skslc.toml`. Others, such as a missing folder, are only in
    /// the text.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = Diagnostic::render_all(&self.diagnostics, false) + &self.messages.join("\n");
        f.write_str(text.trim_end())
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

#[derive(Default)]
pub(crate) struct Report {
    /// The files that were read or tried, and the folders that were searched.
    pub watched: BTreeSet<PathBuf>,
    errors: Vec<Diagnostic>,
    warnings: Vec<Diagnostic>,
    error_messages: Vec<String>,
    warning_messages: Vec<String>,
    said: HashSet<String>,
}

impl Report {
    pub fn diagnostics<'d>(&mut self, diagnostics: impl IntoIterator<Item = &'d Diagnostic>) {
        for diagnostic in diagnostics.into_iter().filter(|found| self.said.insert(found.to_string())) {
            let is_error = diagnostic.severity() == Severity::Error;
            if is_error { &mut self.errors } else { &mut self.warnings }.push(diagnostic.clone());
        }
    }

    /// An error that has no place in a file.
    pub fn error(&mut self, message: &str) {
        if self.said.insert(message.to_owned()) {
            self.error_messages.push(format!("error: {}", printable(message)));
        }
    }

    /// Background for the errors, shown after them.
    pub fn note(&mut self, message: &str) {
        self.error_messages.push(format!("note: {}", printable(message)));
    }

    pub fn warning(&mut self, message: &str) {
        self.warning_messages.push(printable(message));
    }

    pub fn has_errors(&self) -> bool {
        !self.errors.is_empty() || !self.error_messages.is_empty()
    }

    /// The warnings, rendered.
    pub fn warnings(&self) -> String {
        Diagnostic::render_all(&self.warnings, false) + &self.warning_messages.join("\n")
    }

    pub fn finish(self) -> Result<(), Error> {
        match self.has_errors() {
            true => Err(Error { diagnostics: self.errors, messages: self.error_messages }),
            false => Ok(()),
        }
    }
}

/// `text` on one line, with escapes for the characters that control a terminal or reorder text.
pub(crate) fn printable(text: &str) -> String {
    let escape = |c: char| match c {
        '\\' | '"' | '\'' => c.to_string(),
        _ if c.is_alphanumeric() => c.to_string(),
        _ => c.escape_debug().to_string(),
    };
    text.chars().map(escape).collect()
}
