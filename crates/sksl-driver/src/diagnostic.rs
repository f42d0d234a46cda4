//! Errors and warnings as callers see them: owned, and able to find their lines and columns.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use sksl_syntax::{Place, Rule, SourceMap, edits};

use crate::render;

/// Drops the fixes that no file could take, and makes the safe ones keep their comments.
pub(crate) fn publish(mut inner: sksl_syntax::Diagnostic, map: &Arc<SourceMap>) -> Diagnostic {
    inner.fixes.retain(|fix| fix.edits.iter().all(|edit| map.editable(edit.span).is_some()));
    inner.fixes.iter_mut().filter(|fix| fix.safe).for_each(|fix| edits::keep_comments(map.text(), fix));
    Diagnostic { inner, map: Arc::clone(map) }
}

/// The errors that a tool has found in the text of `map`, which need not be a shader.
pub fn error_in(map: impl Into<Arc<SourceMap>>, errors: Vec<sksl_syntax::Diagnostic>) -> Error {
    let map = map.into();
    Error { diagnostics: errors.into_iter().map(|error| publish(error, &map)).collect() }
}

/// The code or lint that `diagnostic` is about.
pub fn rule_of(diagnostic: &Diagnostic) -> Rule {
    diagnostic.inner.rule
}

/// Where `diagnostic` points in the joined text.
pub fn span_of(diagnostic: &Diagnostic) -> Option<sksl_syntax::Span> {
    diagnostic.inner.span()
}

/// Keeps the fixes of which a tool can make every edit, given its place and its new text.
pub fn retain_fixes(Diagnostic { inner, map }: &mut Diagnostic, can_edit: impl Fn(Place, &str) -> bool) {
    inner.fixes.retain(|fix| fix.edits.iter().all(|edit| can_edit(map.locate(edit.span), &edit.text)));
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
    map: Arc<SourceMap>,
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
        self.inner.rule.name()
    }

    /// The headline.
    pub fn message(&self) -> &str {
        &self.inner.message
    }

    /// The places involved. There is always one, and the first is primary.
    pub fn labels(&self) -> impl ExactSizeIterator<Item = Label<'_>> {
        self.inner.labels.iter().map(|inner| Label { inner, place: self.map.locate(inner.span) })
    }

    /// Background and advice, each starting with `note: ` or `help: `.
    pub fn notes(&self) -> impl ExactSizeIterator<Item = &str> {
        self.inner.notes.iter().map(String::as_str)
    }

    /// Changes that would remove it.
    pub fn fixes(&self) -> impl ExactSizeIterator<Item = Fix<'_>> {
        self.inner.fixes.iter().map(|inner| Fix { inner, map: &self.map })
    }

    /// The diagnostic for a person, with its source lines. `color` adds ANSI colours.
    pub fn render(&self, color: bool) -> String {
        Self::render_all(std::slice::from_ref(self), color)
    }

    /// The first 50 diagnostics for a person, errors before warnings if there are more, and a count of
    /// the rest.
    pub fn render_all(diagnostics: &[Self], color: bool) -> String {
        render::human(
            diagnostics.iter().map(|diagnostic| (&diagnostic.inner, &*diagnostic.map)).collect(),
            color,
        )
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
    place: Place<'a>,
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
        &self.place.file.name
    }

    /// The bytes of that file.
    pub fn range(&self) -> Range<usize> {
        self.place.span.range()
    }

    /// The line and column of the start, from 1. Columns count characters.
    pub fn start(&self) -> (usize, usize) {
        self.place.file.position(self.place.span.start)
    }

    /// The line and column just after the end.
    pub fn end(&self) -> (usize, usize) {
        self.place.file.position(self.place.span.end)
    }
}

/// A change that removes a diagnostic.
#[derive(Clone, Copy)]
pub struct Fix<'a> {
    inner: &'a sksl_syntax::Fix,
    map: &'a SourceMap,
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
        let map = self.map;
        self.inner.edits.iter().map(move |edit| Edit { text: &edit.text, place: map.locate(edit.span) })
    }
}

/// One replacement of text.
#[derive(Clone, Copy)]
pub struct Edit<'a> {
    text: &'a str,
    place: Place<'a>,
}

impl<'a> Edit<'a> {
    /// The name of the file.
    pub fn file(&self) -> &'a str {
        &self.place.file.name
    }

    /// The bytes to replace; none for an insertion.
    pub fn range(&self) -> Range<usize> {
        self.place.span.range()
    }

    /// The line and column of the start, from 1. Columns count characters.
    pub fn start(&self) -> (usize, usize) {
        self.place.file.position(self.place.span.start)
    }

    /// The line and column just after the end.
    pub fn end(&self) -> (usize, usize) {
        self.place.file.position(self.place.span.end)
    }

    /// The new text.
    pub fn text(&self) -> &'a str {
        self.text
    }
}

/// A shader that did not compile. Both `Display` and `Debug` give the rendered diagnostics.
#[derive(Clone)]
pub struct Error {
    pub(crate) diagnostics: Vec<Diagnostic>,
}

impl Error {
    /// The errors, at least one, and any warnings, in source order.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Diagnostic::render_all(&self.diagnostics, false).trim_end())
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
