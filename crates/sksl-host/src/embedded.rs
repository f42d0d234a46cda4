//! A shader that an app assembles from its literals.
//!
//! Invariant: the compiler sees the text that the app would build, and every place that leaves this crate is a
//! place in a host file.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use sksl_driver::{Diagnostic, Kind, Options, Settings, rule_of};
use sksl_syntax::edits::indent_before;
use sksl_syntax::{File, Lints, Place, Rule, SourceMap, Span};

use crate::syntax::literal::{Braces, Form, Lines};

/// A shader in an app's source, in one of the forms that the app may give it.
#[derive(Clone, Debug)]
pub struct Embedded {
    pub(crate) map: Arc<SourceMap>,
    pub(crate) kind: Kind,
    /// The literals that it is made of. The first is its home, which holds `main` if any does.
    pub(crate) pieces: Vec<Piece>,
    /// The expression that completes it.
    pub(crate) made: (Arc<File>, Span),
    /// Whether the app is seen to hand just this text to Skia, and whether that is Android's.
    pub(crate) is_loaded: bool,
    pub(crate) is_for_android: bool,
    /// Whether the app gives it to code of its own, which may add to it.
    pub(crate) is_kept: bool,
    /// Whether Skia gets what code that is out of sight makes of it.
    pub(crate) is_reworked: bool,
    /// Whether the app's choices give it other forms too.
    pub(crate) has_variants: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub file: Arc<File>,
    pub body: Span,
    pub form: Form,
}

impl Piece {
    pub fn holds(&self, file: &str, range: &Range<usize>) -> bool {
        self.file.name == file && self.body.contains(Span::new(range.start, range.end))
    }
}

impl Embedded {
    /// The text that the app builds.
    pub fn text(&self) -> &str {
        self.map.text()
    }

    /// Where each part of that was written.
    pub fn map(&self) -> &SourceMap {
        &self.map
    }

    /// Whether the byte `offset` of the file called `file` lies in one of its literals.
    pub fn covers(&self, file: &str, offset: usize) -> bool {
        self.pieces.iter().any(|piece| piece.holds(file, &(offset..offset)))
    }

    /// What lies between the delimiters of each of its literals in the file called `file`.
    pub(crate) fn literals_in(&self, file: &str) -> impl Iterator<Item = Range<usize>> {
        self.pieces.iter().filter(move |piece| piece.file.name == file).map(|piece| piece.body.range())
    }

    /// The lines of `file`, from 1, that stand for it: those of the expression that completes it, and of its home.
    pub fn lines_in(&self, file: &str) -> Vec<RangeInclusive<usize>> {
        let home = self.pieces.first().map(|home| (&home.file, home.body));
        let places =
            [(&self.made.0, self.made.1)].into_iter().chain(home).filter(|(own, _)| own.name == file);
        places.map(|(file, span)| file.position(span.start).0..=file.position(span.end).0).collect()
    }

    /// `options` with the place of this shader, and with its kind unless they name one.
    pub fn options(&self, mut options: Options) -> Options {
        let settings = Settings::of_mut(&mut options);
        settings.kind.get_or_insert(self.kind);
        settings.literal = Some(Arc::clone(&self.map));
        settings.for_android |= self.is_for_android;
        settings.stands_alone = self.is_loaded;
        options
    }

    /// The shader's errors and warnings, with the fixes that its literals can take.
    pub fn check(&self, options: &Options) -> Vec<Diagnostic> {
        let mut diagnostics = sksl_driver::check(self.text(), &self.options(options.clone()));
        diagnostics.retain(|diagnostic| !self.may_be_used_elsewhere(diagnostic));
        self.with_fitting_fixes(diagnostics)
    }

    /// `diagnostics` without the fixes that its literals cannot take.
    pub fn with_fitting_fixes(&self, mut diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
        for diagnostic in &mut diagnostics {
            sksl_driver::retain_fixes(diagnostic, |place, new| self.takes(place, new));
        }
        diagnostics
    }

    /// Whether it calls something unused that another shader, or another form of this one, may use.
    fn may_be_used_elsewhere(&self, diagnostic: &Diagnostic) -> bool {
        let is_at_home = |label: sksl_driver::Label| {
            self.pieces.first().is_some_and(|home| home.holds(label.file(), &label.range()))
        };
        matches!(rule_of(diagnostic), Rule::Lint(lint) if Lints::Unused.contains(lint))
            && (self.has_variants || !diagnostic.labels().next().is_some_and(is_at_home))
    }

    /// Whether writing `new` at `place` gives the shader just that text.
    fn takes(&self, Place { file, span }: Place, new: &str) -> bool {
        let pieces = self.pieces.iter().filter(|piece| piece.holds(&file.name, &span.range()));
        // One literal may stand in a hole of another.
        let Some(Piece { form, .. }) = pieces.max_by_key(|piece| piece.body.start) else { return false };
        let is_plain = |character: char| match character {
            '\\' | '"' | '\'' | '`' | '$' => false,
            '{' | '}' => form.braces == Braces::Text,
            '\n' | '\r' => matches!(form.lines, Lines::Many | Lines::TextBlock),
            _ => true,
        };
        let is_in_margin = indent_before(&file.text, span.start).is_some()
            && file.text[span.start as usize..].starts_with([' ', '\t']);
        new.chars().all(is_plain) && !(form.lines == Lines::RawBlock && is_in_margin)
    }
}
