//! The sink that collects diagnostics, and decides what becomes of each lint.
//!
//! Invariant: a [`Reported`] exists only after an error has reached a sink.

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::{Construct, Diagnostic, Level, Lint, LintLevels, Lints, Rule, Severity, SourceMap, Span};

/// The most errors, and the most warnings, that one source keeps.
const MAX_KEPT: usize = 1000;

/// Proof that an error was reported. Code that holds one stays silent about what follows from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reported(());

/// Where comments allow each lint.
#[derive(Debug, Default)]
pub(crate) struct Allowed {
    ranges: [Vec<Span>; Lint::ALL.len()],
    /// The names of whole files.
    files: [FxHashSet<String>; Lint::ALL.len()],
}

impl Allowed {
    /// Whether `lint` is allowed where `span` starts.
    fn covers(&self, lint: Lint, span: Span, map: Option<&SourceMap>) -> bool {
        let ranges = &self.ranges[lint as usize];
        let nearest = ranges[..ranges.partition_point(|range| range.start <= span.start)].last();
        nearest.is_some_and(|range| span.start <= range.end)
            || map.is_some_and(|map| self.files[lint as usize].contains(&map.file_at(span.start).name))
    }

    /// Keeps the ranges apart and in order. No range may end before an earlier one does.
    pub fn add(&mut self, lint: Lint, mut range: Span) {
        let ranges = &mut self.ranges[lint as usize];
        while let Some(last) = ranges.pop_if(|last| range.start <= last.end) {
            range = range.to(last);
        }
        ranges.push(range);
    }
}

/// Collects the diagnostics of one source.
#[derive(Debug, Default)]
pub struct Diagnostics {
    levels: LintLevels,
    /// What comments allow on single lines.
    allowed: Option<Rc<Allowed>>,
    /// `None` if the source is just one file.
    map: Option<Arc<SourceMap>>,
    kept: Vec<Diagnostic>,
    errors: usize,
    is_invalid: bool,
    warnings: usize,
}

impl Diagnostics {
    /// An empty sink.
    pub fn new(levels: LintLevels) -> Self {
        Self { levels, ..Self::default() }
    }

    /// An empty sink with the same lint levels and `allow` comments.
    pub fn fresh(&self) -> Self {
        Self { allowed: self.allowed.clone(), map: self.map.clone(), ..Self::new(self.levels) }
    }

    /// Says which files the source comes from. What the shader leaves unused of the others is no mistake,
    /// and a comment that allows a lint for a file covers only that one.
    pub fn set_source_map(&mut self, map: Arc<SourceMap>) {
        self.map = Some(map);
    }

    /// Allows `lint` in the whole file that holds `comment`.
    pub(crate) fn allow_in_file_of(&mut self, comment: Span, lint: Lint, allowed: &mut Allowed) {
        match &self.map {
            Some(map) => _ = allowed.files[lint as usize].insert(map.file_at(comment.start).name.clone()),
            None => self.levels.set(lint, Level::Allow),
        }
    }

    pub(crate) fn allow_within(&mut self, allowed: Allowed) {
        self.allowed = Some(Rc::new(allowed));
    }

    /// Reports an error.
    #[cold]
    pub fn error(&mut self, error: Diagnostic) -> Reported {
        self.errors += 1;
        self.is_invalid |= matches!(error.rule, Rule::Code(_));
        if self.errors <= MAX_KEPT {
            self.kept.push(error.shortened());
        }
        Reported(())
    }

    /// Whether `lint` could still be reported, so that looking for it is worth the time.
    pub fn wants(&self, lint: Lint) -> bool {
        match self.levels.get(lint) {
            Level::Allow => false,
            Level::Warn => self.warnings < MAX_KEPT,
            Level::Deny => !self.is_full(),
        }
    }

    /// Reports a lint at its level, unless a comment allows it at its primary label. `describe` runs only
    /// if the lint is wanted.
    pub fn lint(&mut self, lint: Lint, describe: impl FnOnce(Diagnostic) -> Diagnostic) {
        if !self.wants(lint) {
            return;
        }
        let is_denied = self.levels.get(lint) == Level::Deny;
        let severity = if is_denied { Severity::Error } else { Severity::Warning };
        let diagnostic = describe(Diagnostic::new(severity, Rule::Lint(lint), String::new()));
        if !diagnostic.span().is_some_and(|span| self.is_allowed_at(lint, span)) {
            self.push(diagnostic);
        }
    }

    /// As [`Self::lint`], but `describe` does not run either if a comment allows the lint at `span`.
    pub fn lint_at(&mut self, lint: Lint, span: Span, describe: impl FnOnce(Diagnostic) -> Diagnostic) {
        if !self.is_allowed_at(lint, span) {
            self.lint(lint, describe);
        }
    }

    /// As [`Self::lint`], with a last note that gives a `command` to run. Unlike other text, it is never cut.
    pub fn lint_with_command(
        &mut self,
        lint: Lint,
        command: String,
        describe: impl FnOnce(Diagnostic) -> Diagnostic,
    ) {
        let before = self.kept.len();
        self.lint(lint, describe);
        if let Some(added) = self.kept.get_mut(before) {
            added.notes.push(format!("help: to follow that pixel, run `{command}`"));
        }
    }

    fn is_allowed_at(&self, lint: Lint, span: Span) -> bool {
        let map = self.map.as_deref();
        Lints::Unused.contains(lint) && map.is_some_and(|map| !map.is_in_shader(span.start))
            || self.allowed.as_ref().is_some_and(|allowed| allowed.covers(lint, span, map))
    }

    #[cold]
    fn push(&mut self, diagnostic: Diagnostic) {
        if diagnostic.severity == Severity::Error {
            self.error(diagnostic);
        } else if self.warnings < MAX_KEPT {
            self.warnings += 1;
            self.kept.push(diagnostic.shortened());
        }
    }

    /// Adds advice, known only later, to the error whose primary label is at `span`.
    pub fn amend(&mut self, span: Span, add: impl FnOnce(Diagnostic) -> Diagnostic) {
        let is_wanted =
            |found: &&mut Diagnostic| matches!(found.rule, Rule::Code(_)) && found.span() == Some(span);
        if let Some(error) = self.kept.iter_mut().find(is_wanted) {
            *error = add(error.clone()).shortened();
        }
    }

    /// The errors so far, for advice that is known only later.
    pub fn errors_mut(&mut self) -> impl Iterator<Item = &mut Diagnostic> {
        self.kept.iter_mut().filter(|found| found.severity == Severity::Error)
    }

    /// Takes back the reports of these `lints`, for one who knows better.
    pub fn withdraw(&mut self, lints: &[Lint]) -> Vec<Diagnostic> {
        let is_meant = |found: &mut Diagnostic| lints.iter().any(|&lint| found.rule == Rule::Lint(lint));
        self.kept.extract_if(.., is_meant).collect()
    }

    /// Whether some error waits for a fix that needs the whole program.
    pub fn has_portable(&self) -> bool {
        self.kept.iter().any(|error| error.portable.is_some())
    }

    /// Replaces each such error by what `port` makes of it, if anything, in the order of reporting.
    pub fn port(&mut self, mut port: impl FnMut(Diagnostic, &Construct) -> Option<Diagnostic>) {
        for error in &mut self.kept {
            if let Some(portable) = &error.portable
                && let Some(ported) = port(error.clone(), &portable.construct)
            {
                *error = Diagnostic { portable: None, ..ported }.shortened();
            }
        }
    }

    /// Takes over all that `other` has collected.
    pub fn absorb(&mut self, other: Self) {
        other.kept.into_iter().for_each(|diagnostic| self.push(diagnostic));
    }

    /// Proof of an error, if there has been one.
    pub fn failure(&self) -> Option<Reported> {
        (self.errors > 0).then_some(Reported(()))
    }

    /// Whether there has been an error other than a denied lint.
    pub fn is_invalid(&self) -> bool {
        self.is_invalid
    }

    /// Whether further errors are dropped, so that costly advice is wasted.
    #[inline]
    pub fn is_full(&self) -> bool {
        self.errors >= MAX_KEPT
    }

    /// The proof that stands in for any further error, once those are dropped.
    pub fn overflow(&self) -> Option<Reported> {
        self.is_full().then_some(Reported(()))
    }

    /// Whether nothing has been reported.
    pub fn is_empty(&self) -> bool {
        self.kept.is_empty()
    }

    /// The diagnostics in source order. Where there are too many, errors are kept before warnings.
    pub fn finish(mut self) -> Vec<Diagnostic> {
        if self.kept.len() > MAX_KEPT {
            self.kept.sort_by_key(|diagnostic| diagnostic.severity == Severity::Warning);
            self.kept.truncate(MAX_KEPT);
        }
        self.kept.sort_by_key(|diagnostic| diagnostic.span().map_or(u32::MAX, |span| span.start));
        self.kept
    }
}
