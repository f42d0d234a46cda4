//! `--message-format github`: the workflow commands by which GitHub Actions annotates a pull request.
//!
//! Invariant: each message is one line, so no text of the user's can start a command of its own.

use std::path::PathBuf;

use sksl::Diagnostic;
use sksl_driver::printable;

use super::{path_from, with_advice};

pub(super) fn of_diagnostic(diagnostic: &Diagnostic) -> String {
    let mut properties = Vec::new();
    if let Some(label) = diagnostic.labels().next() {
        // A step may run in any folder, but an annotation names a file from the root of the checkout.
        let root = PathBuf::from(std::env::var_os("GITHUB_WORKSPACE").unwrap_or_default());
        let ((line, column), (end_line, end_column)) = (label.start(), label.end());
        properties.push(format!("file={},line={line}", property(&path_from(&root, label.file()))));
        // GitHub takes columns only within one line.
        properties.push(match line == end_line {
            true => format!("col={column},endLine={end_line},endColumn={end_column}"),
            false => format!("endLine={end_line}"),
        });
    }
    properties.push(format!("title=skslc {}", diagnostic.code()));
    // The log shows only the text, so that says the place again.
    let text = with_advice(&diagnostic.to_string(), diagnostic);
    format!("::{} {}::{}\n", diagnostic.severity(), properties.join(","), data(&text))
}

/// A message that points at no source.
pub(super) fn of_message(severity: &str, message: &str) -> String {
    format!("::{}::{}\n", if severity == "note" { "notice" } else { severity }, data(message))
}

fn data(text: &str) -> String {
    printable(text).replace('%', "%25").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
