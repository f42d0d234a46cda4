//! `--message-format json`: one object on each line.

use serde_json::{Value, json};
use sksl::Diagnostic;
use sksl_driver::is_unprintable;

/// A message that points at no source.
pub(super) fn of_message(severity: &str, message: &str) -> Value {
    json!({"severity": severity, "code": null, "message": message, "labels": [], "notes": [], "fixes": []})
}

/// One line of JSON. The standard makes only the first 32 controls escapes; a terminal obeys others too.
pub(super) fn line(value: &Value) -> String {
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

pub(super) fn of_diagnostic(diagnostic: &Diagnostic) -> Value {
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
