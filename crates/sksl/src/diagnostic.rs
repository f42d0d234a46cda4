//! Errors and warnings as callers see them: owned, and able to find their lines and columns.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use sksl_syntax::{Rule, edits};

use crate::render;
use crate::sources::{File, Sources};

/// Drops the fixes that no file could take, and makes the safe ones keep their comments.
pub(crate) fn publish(mut inner: sksl_syntax::Diagnostic, sources: &Arc<Sources>) -> Diagnostic {
    inner.fixes.retain(|fix| fix.edits.iter().all(|edit| sources.is_editable(edit.span)));
    inner.fixes.iter_mut().filter(|fix| fix.safe).for_each(|fix| edits::keep_comments(sources.text(), fix));
    Diagnostic { inner, sources: Arc::clone(sources) }
}

/// Whether a diagnostic stops the compile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// It does.
    Error,
    /// It does not.
    Warning,
}

/// `error` or `warning`.
impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Error { "error" } else { "warning" })
    }
}

/// An error or a warning. `Display` gives it in one line: `file:line:column: error[code]: message`.
#[derive(Clone)]
pub struct Diagnostic {
    inner: sksl_syntax::Diagnostic,
    pub(crate) sources: Arc<Sources>,
}

impl Diagnostic {
    /// Whether it stops the compile. A denied lint is an error.
    pub fn severity(&self) -> Severity {
        match self.inner.severity {
            sksl_syntax::Severity::Error => Severity::Error,
            sksl_syntax::Severity::Warning => Severity::Warning,
        }
    }

    /// Its stable code, such as `E0201`, or the name of its lint.
    pub fn code(&self) -> &str {
        match self.inner.rule {
            Rule::Code(code) => code.name(),
            Rule::Lint(lint) => lint.name(),
        }
    }

    /// The headline.
    pub fn message(&self) -> &str {
        &self.inner.message
    }

    /// The places involved. There is always one, and the first is primary.
    pub fn labels(&self) -> impl ExactSizeIterator<Item = Label<'_>> {
        self.inner.labels.iter().map(|inner| {
            let (number, range) = self.sources.locate(inner.span);
            Label { inner, number, file: &self.sources.files[number], bounds: (range.start, range.end) }
        })
    }

    /// Background and advice, each starting with `note: ` or `help: `.
    pub fn notes(&self) -> impl ExactSizeIterator<Item = &str> {
        self.inner.notes.iter().map(String::as_str)
    }

    /// Changes that would remove it.
    pub fn fixes(&self) -> impl ExactSizeIterator<Item = Fix<'_>> {
        self.inner.fixes.iter().map(|inner| Fix { inner, sources: &self.sources })
    }

    /// The diagnostic for a person, with its source lines. `color` adds ANSI colours.
    pub fn render(&self, color: bool) -> String {
        Self::render_all(std::slice::from_ref(self), color)
    }

    /// The first 50 diagnostics for a person, errors before warnings if there are more, and a count of
    /// the rest.
    pub fn render_all(diagnostics: &[Self], color: bool) -> String {
        render::human(diagnostics, color)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (file, (line, column)) =
            self.labels().next().map_or(("", (1, 1)), |label| (label.file(), label.start()));
        let text =
            format!("{file}:{line}:{column}: {}[{}]: {}", self.severity(), self.code(), self.message());
        f.write_str(&render::printable(&text).replace('\n', "?"))
    }
}

impl fmt::Debug for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A place that a diagnostic points at.
#[derive(Clone, Copy)]
pub struct Label<'a> {
    inner: &'a sksl_syntax::Label,
    pub(crate) number: usize,
    bounds: (usize, usize),
    file: &'a File,
}

impl<'a> Label<'a> {
    /// Whether the fault lies here.
    pub fn is_primary(&self) -> bool {
        self.inner.primary
    }

    /// What is to be seen here; it may be empty.
    pub fn message(&self) -> &'a str {
        &self.inner.message
    }

    /// The name of the file.
    pub fn file(&self) -> &'a str {
        &self.file.name
    }

    /// The bytes of that file.
    pub fn range(&self) -> Range<usize> {
        self.bounds.0..self.bounds.1
    }

    /// The line and column of the start, from 1. Columns count characters.
    pub fn start(&self) -> (usize, usize) {
        self.file.lines().position(&self.file.text, self.range().start)
    }

    /// The line and column just after the end.
    pub fn end(&self) -> (usize, usize) {
        self.file.lines().position(&self.file.text, self.range().end)
    }
}

/// A change that removes a diagnostic.
#[derive(Clone, Copy)]
pub struct Fix<'a> {
    inner: &'a sksl_syntax::Fix,
    sources: &'a Sources,
}

impl<'a> Fix<'a> {
    /// What the change does.
    pub fn message(&self) -> &'a str {
        &self.inner.message
    }

    /// Whether it keeps the meaning that the code had in its own dialect.
    pub fn is_safe(&self) -> bool {
        self.inner.safe
    }

    /// The replacements, in source order. They do not overlap.
    pub fn edits(&self) -> impl ExactSizeIterator<Item = Edit<'a>> + use<'a> {
        let sources = self.sources;
        self.inner.edits.iter().map(move |inner| Edit { inner, sources })
    }
}

/// One replacement of text.
#[derive(Clone, Copy)]
pub struct Edit<'a> {
    inner: &'a sksl_syntax::Edit,
    sources: &'a Sources,
}

impl<'a> Edit<'a> {
    /// The name of the file.
    pub fn file(&self) -> &'a str {
        &self.sources.files[self.sources.locate(self.inner.span).0].name
    }

    /// The bytes to replace; none for an insertion.
    pub fn range(&self) -> Range<usize> {
        self.sources.locate(self.inner.span).1
    }

    /// The new text.
    pub fn text(&self) -> &'a str {
        &self.inner.text
    }
}
