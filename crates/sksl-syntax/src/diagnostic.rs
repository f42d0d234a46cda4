//! Errors and warnings as data.

use std::borrow::Cow;

use crate::{Code, Construct, Lint, Span};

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

impl Rule {
    /// The stable name that users see.
    pub fn name(self) -> &'static str {
        match self {
            Self::Code(code) => code.name(),
            Self::Lint(lint) => lint.name(),
        }
    }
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

/// What is known of an error whose fix needs the whole program.
#[derive(Clone, Debug)]
pub struct Portable {
    /// What to port.
    pub construct: Construct,
    /// The help to give as long as the error has no such fix.
    pub advice: Option<String>,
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
    /// Set until `sksl-port` has given it a fix.
    pub portable: Option<Box<Portable>>,
}

impl Diagnostic {
    pub(crate) fn new(severity: Severity, rule: Rule, message: String) -> Self {
        Self {
            severity,
            rule,
            message,
            labels: vec![],
            notes: vec![],
            fixes: vec![],
            depends_on_kind: false,
            portable: None,
        }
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

    /// Suggests the word that was `meant` in place of the one at `span`.
    pub fn did_you_mean(self, span: Span, meant: &str) -> Self {
        self.suggest(format!("did you mean `{meant}`?"), [(span, meant.to_owned())])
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

    /// Leaves the fix to `sksl-port`. Where that makes none, the `advice` is shown.
    pub fn portable(mut self, construct: Construct, advice: Option<&str>) -> Self {
        self.portable = Some(Box::new(Portable { construct, advice: advice.map(str::to_owned) }));
        self
    }

    /// Says that the kind of program decides this, so that an inferred kind gets explained.
    pub fn kind_dependent(mut self) -> Self {
        self.depends_on_kind = true;
        self
    }

    /// Cuts the names and texts that are too long to read. The edits of fixes stay whole.
    pub(crate) fn shortened(mut self) -> Self {
        let labels = self.labels.iter_mut().map(|label| &mut label.message);
        let fixes = self.fixes.iter_mut().map(|fix| &mut fix.message);
        let notes =
            self.notes.iter_mut().chain(self.portable.iter_mut().flat_map(|portable| &mut portable.advice));
        for text in [&mut self.message].into_iter().chain(labels).chain(fixes).chain(notes) {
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
