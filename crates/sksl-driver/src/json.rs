//! A diagnostic as JSON, for `--message-format json` and the npm package.

use serde_json::{Value, json};

use crate::Diagnostic;

/// The object that the manual describes.
pub fn json_of(diagnostic: &Diagnostic) -> Value {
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
