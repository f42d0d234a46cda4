//! `--message-format json`: one object on each line.

use serde_json::{Value, json};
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
