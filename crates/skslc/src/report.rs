//! Messages on standard error, in the three formats, and the exit status that goes with them.

use std::io::{IsTerminal, Write};

use serde_json::{Value, json};
use sksl::{Diagnostic, Severity};
use sksl_driver::is_unprintable;
use sksl_project::Problem;
use sksl_syntax::Rule;

use crate::failure::{Failure, Status};
use crate::files;

/// What ends the work on one input early.
pub enum Stop {
    Failure(Failure),
    Errors(sksl::Error),
}

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Self {
        Self::Failure(failure)
    }
}

impl From<sksl::Error> for Stop {
    fn from(error: sksl::Error) -> Self {
        Self::Errors(error)
    }
}

impl From<Problem> for Stop {
    fn from(problem: Problem) -> Self {
        match problem {
            Problem::Config(error) => error.into(),
            Problem::Unreadable(message) => Failure::usage(message).into(),
        }
    }
}

/// What came of one input.
#[derive(Default)]
pub struct Outcome {
    /// For standard output, where the inputs must keep their order.
    pub printed: Vec<u8>,
    /// What was done, in one line.
    pub summary: Option<String>,
    /// What else the user should know, a line for each.
    pub notes: Vec<String>,
    pub diagnostics: Vec<Diagnostic>,
    pub failure: Option<Failure>,
}

impl<T: Into<Stop>> From<T> for Outcome {
    fn from(stop: T) -> Self {
        match stop.into() {
            Stop::Failure(failure) => Self { failure: Some(failure), ..Self::default() },
            Stop::Errors(error) => error.diagnostics().to_vec().into(),
        }
    }
}

impl From<Vec<Diagnostic>> for Outcome {
    fn from(diagnostics: Vec<Diagnostic>) -> Self {
        Self { diagnostics, ..Self::default() }
    }
}

/// `--color`
#[derive(Clone, Copy, Default)]
pub enum Color {
    #[default]
    Auto,
    Always,
    Never,
}

impl Color {
    pub fn is_on_for(self, stream: &impl IsTerminal) -> bool {
        let variable = |name| std::env::var_os(name).unwrap_or_default();
        match self {
            Self::Auto => {
                stream.is_terminal() && variable("NO_COLOR").is_empty() && variable("TERM") != "dumb"
            }
            Self::Always => true,
            Self::Never => false,
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum MessageFormat {
    #[default]
    Human,
    Short,
    Json,
}

#[derive(Clone, Copy, Default)]
pub struct Reporter {
    pub format: MessageFormat,
    pub color: Color,
}

impl Reporter {
    /// Prints an outcome, and returns its status.
    pub fn report(self, outcome: impl Into<Outcome>) -> Status {
        let Outcome { printed, summary, notes, diagnostics, mut failure } = outcome.into();
        if !printed.is_empty() {
            failure = failure.or(files::print(&printed).err());
        }
        let mut text = summary
            .filter(|_| failure.is_none())
            .map_or(String::new(), |summary| self.line("note", &summary));
        text.extend(notes.iter().map(|note| self.line("note", note)));
        match self.format {
            _ if diagnostics.is_empty() => {}
            MessageFormat::Human => {
                text += &Diagnostic::render_all(&diagnostics, self.color.is_on_for(&std::io::stderr()));
            }
            MessageFormat::Short => {
                text.extend(diagnostics.iter().map(|diagnostic| format!("{diagnostic}\n")))
            }
            MessageFormat::Json => {
                text.extend(diagnostics.iter().map(|diagnostic| json_line(&to_json(diagnostic))))
            }
        }
        if let Some(Failure { message, .. }) = &failure {
            text += &self.line("error", message);
        }
        tell(&text);
        let has_errors = diagnostics.iter().any(|diagnostic| diagnostic.severity() == Severity::Error);
        failure
            .map_or(if has_errors { Status::ShaderErrors } else { Status::Success }, |failure| failure.status)
    }

    /// Tells people that `skslc explain` knows these `rules`, if there are any.
    pub fn point_to_explanation(self, noun: &str, rules: &[Rule]) {
        let Some(first) = rules.first().filter(|_| self.format == MessageFormat::Human) else { return };
        let code = first.name();
        if rules.iter().all(|rule| rule == first) {
            tell(&format!("For more information about this {noun}, try `skslc explain {code}`.\n"));
        } else {
            tell(&format!(
                "For more information about these {noun}s, try `skslc explain {code}`, and so on.\n"
            ));
        }
    }

    /// A message that points at no source.
    fn line(self, severity: &str, message: &str) -> String {
        match self.format {
            MessageFormat::Json => json_line(&json!({
                "severity": severity, "code": null, "message": message,
                "labels": [], "notes": [], "fixes": [],
            })),
            MessageFormat::Human | MessageFormat::Short => {
                format!("{severity}: {}\n", message.replace(is_unprintable, "?"))
            }
        }
    }
}

fn tell(text: &str) {
    // If standard error is closed, there is nobody left to tell.
    let _ = std::io::stderr().write_all(text.as_bytes());
}

/// A number with its noun, in the right one of these forms.
pub fn counted(number: usize, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}

/// One line of JSON. The standard makes only the first 32 controls escapes; a terminal obeys others too.
fn json_line(value: &Value) -> String {
    let mut line = String::new();
    for c in value.to_string().chars() {
        if is_unprintable(c) {
            line += &format!("\\u{:04x}", u32::from(c));
        } else {
            line.push(c);
        }
    }
    line + "\n"
}

fn to_json(diagnostic: &Diagnostic) -> Value {
    let labels = diagnostic.labels().map(|label| {
        let (range, start, end) = (label.range(), label.start(), label.end());
        json!({
            "primary": label.is_primary(), "message": label.message(), "file": label.file(),
            "start": range.start, "end": range.end,
            "line": start.0, "column": start.1, "end_line": end.0, "end_column": end.1,
        })
    });
    let fixes = diagnostic.fixes().map(|fix| {
        let edits = Value::from_iter(fix.edits().map(|edit| {
            json!({"file": edit.file(), "start": edit.range().start, "end": edit.range().end, "text": edit.text()})
        }));
        json!({"message": fix.message(), "safe": fix.is_safe(), "edits": edits})
    });
    json!({
        "severity": diagnostic.severity().to_string(),
        "code": diagnostic.code(),
        "message": diagnostic.message(),
        "labels": Value::from_iter(labels),
        "notes": Value::from_iter(diagnostic.notes()),
        "fixes": Value::from_iter(fixes),
    })
}
