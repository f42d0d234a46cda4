//! Errors and warnings as data, and the sink that collects them.
//!
//! Invariant: a [`Reported`] exists only after an error has reached a sink.

use std::borrow::Cow;
use std::rc::Rc;

use crate::allow::Allowed;
use crate::{Code, Lint, Span};

/// The most errors, and the most warnings, that one source keeps.
const MAX_KEPT: usize = 1000;

/// The most bytes of a name in a message, and of a whole message, label or note.
const MAX_WORD: usize = 80;
const MAX_TEXT: usize = 1000;

/// `text`, or its start and `...` if it is too long to stand as one word of a message.
pub fn clipped(text: &str) -> Cow<'_, str> {
    clip(text, MAX_WORD)
}

fn clip(text: &str, most: usize) -> Cow<'_, str> {
    match (0..=most).rev().find_map(|end| text.get(..end)) {
        Some(start) if start.len() < text.len() => Cow::Owned(format!("{start}...")),
        _ => Cow::Borrowed(text),
    }
}

/// Proof that an error was reported. Code that holds one stays silent about what follows from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reported(());

/// Whether a diagnostic stops the compile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// It does.
    Error,
    /// It does not.
    Warning,
}

/// The rule that a diagnostic is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// A rule of the language or the target.
    Code(Code),
    /// A lint.
    Lint(Lint),
}

/// A place that a diagnostic points at.
#[derive(Clone, Debug)]
pub struct Label {
    /// Whether the fault lies here.
    pub primary: bool,
    /// The place.
    pub span: Span,
    /// What is to be seen there.
    pub message: String,
}

/// One replacement of text.
#[derive(Clone, Debug)]
pub struct Edit {
    /// What to replace; empty to insert.
    pub span: Span,
    /// The new text.
    pub text: String,
}

/// A change that removes a diagnostic.
#[derive(Clone, Debug)]
pub struct Fix {
    /// What the change does.
    pub message: String,
    /// Whether it keeps the meaning that the code had in its own dialect.
    pub safe: bool,
    /// The replacements, which do not overlap.
    pub edits: Vec<Edit>,
}

/// An error or a warning.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    /// Whether it stops the compile.
    pub severity: Severity,
    /// What it is about.
    pub rule: Rule,
    /// The headline.
    pub message: String,
    /// The places involved.
    pub labels: Vec<Label>,
    /// Background and advice, each with its prefix, `note: ` or `help: `.
    pub notes: Vec<String>,
    /// Changes that remove it.
    pub fixes: Vec<Fix>,
    /// Whether another kind of program might not have it.
    pub depends_on_kind: bool,
}

impl Diagnostic {
    fn new(severity: Severity, rule: Rule, message: String) -> Self {
        Self { severity, rule, message, labels: vec![], notes: vec![], fixes: vec![], depends_on_kind: false }
    }

    /// An error.
    pub fn error(code: Code, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, Rule::Code(code), message.into())
    }

    /// Sets the headline of a lint.
    pub fn message(mut self, message: impl Into<String>) -> Self {
        self.message = message.into();
        self
    }

    /// Marks where the fault lies.
    pub fn primary(mut self, span: Span, message: impl Into<String>) -> Self {
        self.labels.push(Label { primary: true, span, message: message.into() });
        self
    }

    /// Marks another place that is involved.
    pub fn secondary(mut self, span: Span, message: impl Into<String>) -> Self {
        self.labels.push(Label { primary: false, span, message: message.into() });
        self
    }

    /// Adds background.
    pub fn note(mut self, text: impl AsRef<str>) -> Self {
        self.notes.push(format!("note: {}", text.as_ref()));
        self
    }

    /// Adds advice.
    pub fn help(mut self, text: impl AsRef<str>) -> Self {
        self.notes.push(format!("help: {}", text.as_ref()));
        self
    }

    /// Adds a change that is sure to keep the intended meaning.
    pub fn safe_fix(
        self,
        message: impl Into<String>,
        edits: impl IntoIterator<Item = (Span, String)>,
    ) -> Self {
        self.fix(message, true, edits)
    }

    /// Adds a change that the user should look at.
    pub fn suggest(
        self,
        message: impl Into<String>,
        edits: impl IntoIterator<Item = (Span, String)>,
    ) -> Self {
        self.fix(message, false, edits)
    }

    /// Adds a change, which is safe or only a suggestion.
    pub fn fix(
        mut self,
        message: impl Into<String>,
        safe: bool,
        edits: impl IntoIterator<Item = (Span, String)>,
    ) -> Self {
        let mut edits: Vec<_> = edits.into_iter().map(|(span, text)| Edit { span, text }).collect();
        edits.sort_by_key(|edit| edit.span);
        self.fixes.push(Fix { message: message.into(), safe, edits });
        self
    }

    /// Says that the kind of program decides this, so that an inferred kind gets explained.
    pub fn kind_dependent(mut self) -> Self {
        self.depends_on_kind = true;
        self
    }

    /// Cuts the names and texts that are too long to read. The edits of fixes stay whole.
    fn shortened(mut self) -> Self {
        let labels = self.labels.iter_mut().map(|label| &mut label.message);
        let fixes = self.fixes.iter_mut().map(|fix| &mut fix.message);
        for text in [&mut self.message].into_iter().chain(labels).chain(fixes).chain(&mut self.notes) {
            if text.len() > MAX_WORD {
                let words = text.split_inclusive([' ', '`', '\n']).take(MAX_TEXT).map(|word| {
                    let (word, end) = word.split_at(word.trim_end_matches([' ', '`', '\n']).len());
                    clipped(word).into_owned() + end
                });
                *text = clip(&words.collect::<String>(), MAX_TEXT).into_owned();
            }
        }
        self
    }

    /// The span of the first primary label.
    pub fn span(&self) -> Option<Span> {
        self.labels.iter().find(|label| label.primary).map(|label| label.span)
    }
}

/// What becomes of a lint.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Level {
    /// Nothing is said.
    Allow,
    /// A warning.
    #[default]
    Warn,
    /// An error.
    Deny,
}

/// The level of every lint.
#[derive(Clone, Copy, Debug, Default)]
pub struct LintLevels([Level; Lint::ALL.len()]);

impl LintLevels {
    /// Sets one lint's level.
    pub fn set(&mut self, lint: Lint, level: Level) {
        self.0[lint as usize] = level;
    }
}

/// Collects the diagnostics of one source.
#[derive(Debug, Default)]
pub struct Diagnostics {
    levels: LintLevels,
    /// What comments allow on single lines.
    allowed: Option<Rc<Allowed>>,
    /// If the source joins several files: its stretches in order, each with its file's number. 0 is the shader.
    pub(crate) files: Option<Rc<[(Span, usize)]>>,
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
        Self { allowed: self.allowed.clone(), files: self.files.clone(), ..Self::new(self.levels) }
    }

    /// Says which file each stretch of the source comes from. The shader is number 0. What it leaves unused
    /// of the others is no mistake, and a comment that allows a lint for a file covers only that one.
    pub fn set_files(&mut self, files: Vec<(Span, usize)>) {
        self.files = Some(files.into());
    }

    pub(crate) fn file_at(&self, span: Span) -> usize {
        let files = self.files.as_deref().unwrap_or_default();
        files[..files.partition_point(|(part, _)| part.start <= span.start)]
            .last()
            .map_or(0, |&(_, file)| file)
    }

    pub(crate) fn allow_everywhere(&mut self, lint: Lint) {
        self.levels.set(lint, Level::Allow);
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
        match self.levels.0[lint as usize] {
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
        let is_denied = self.levels.0[lint as usize] == Level::Deny;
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

    fn is_allowed_at(&self, lint: Lint, span: Span) -> bool {
        let file = self.file_at(span);
        file != 0 && matches!(lint, Lint::UnusedVariable | Lint::UnusedFunction | Lint::UnusedUniform)
            || self.allowed.as_ref().is_some_and(|allowed| allowed.covers(lint, span, file))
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
        let is_wanted = |it: &&mut Diagnostic| matches!(it.rule, Rule::Code(_)) && it.span() == Some(span);
        if let Some(error) = self.kept.iter_mut().find(is_wanted) {
            *error = add(error.clone()).shortened();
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
    pub fn is_full(&self) -> bool {
        self.errors >= MAX_KEPT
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
