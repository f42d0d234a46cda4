//! Messages on standard error, in the three formats, and the exit status that goes with them.

use std::io::Write;

use serde_json::{Value, json};
use sksl::{Diagnostic, Severity};

/// The exit status. Where several apply, the highest wins.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Success = 0,
    ShaderErrors = 1,
    BadInput = 2,
    Unwritable = 3,
}

/// A problem outside any shader, told in one line.
pub struct Failure {
    pub status: Status,
    pub message: String,
}

impl Failure {
    /// Bad usage, or an input that cannot be read.
    pub fn usage(message: String) -> Self {
        Self { status: Status::BadInput, message }
    }
}

/// What came of one input.
#[derive(Default)]
pub struct Outcome {
    pub diagnostics: Vec<Diagnostic>,
    pub failure: Option<Failure>,
}

impl From<Failure> for Outcome {
    fn from(failure: Failure) -> Self {
        Self { diagnostics: Vec::new(), failure: Some(failure) }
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
    pub color: bool,
}

impl Reporter {
    /// Prints an outcome, and returns its status.
    pub fn report(self, outcome: impl Into<Outcome>) -> Status {
        let Outcome { diagnostics, failure } = outcome.into();
        let mut text = match self.format {
            MessageFormat::Human => Diagnostic::render_all(&diagnostics, self.color),
            MessageFormat::Short => diagnostics.iter().map(|diagnostic| format!("{diagnostic}\n")).collect(),
            MessageFormat::Json => {
                diagnostics.iter().map(|diagnostic| json_line(&to_json(diagnostic))).collect()
            }
        };
        if let Some(Failure { message, .. }) = &failure {
            text += &match self.format {
                MessageFormat::Json => json_line(&json!({
                    "severity": "error", "code": null, "message": message,
                    "labels": [], "notes": [], "fixes": [],
                })),
                _ => format!("error: {}\n", message.replace(is_unprintable, "?")),
            };
        }
        // If standard error is closed, there is nobody left to tell.
        let _ = std::io::stderr().write_all(text.as_bytes());
        let has_errors = diagnostics.iter().any(|diagnostic| diagnostic.severity() == Severity::Error);
        failure
            .map_or(if has_errors { Status::ShaderErrors } else { Status::Success }, |failure| failure.status)
    }
}

/// Controls, and the characters that reorder text.
fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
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
        let edits = Value::from_iter(fix.edits().map(|it| {
            json!({"file": it.file(), "start": it.range().start, "end": it.range().end, "text": it.text()})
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
