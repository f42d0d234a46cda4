//! `--message-format sarif`: one SARIF 2.1.0 log of a whole run, as code scanning services take it.

use std::path::Path;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};
use sksl::{Diagnostic, Fix, Label};
use sksl_driver::rule_of;
use sksl_syntax::Rule;

use super::{Outcome, json, path_from, with_advice};

/// What the path of a URI must encode. A colon could make a relative one look like a scheme.
const RESERVED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// What a run has found so far.
#[derive(Default)]
pub struct Log {
    rules: Vec<Rule>,
    results: Vec<Value>,
    failures: Vec<Value>,
}

impl Log {
    pub fn add(&mut self, outcome: &Outcome) {
        outcome.diagnostics.iter().for_each(|diagnostic| self.add_result(diagnostic));
        let notification = |message: &str| json!({"level": "error", "message": {"text": message}});
        self.failures.extend(outcome.failure.as_ref().map(|failure| notification(&failure.message)));
    }

    fn add_result(&mut self, diagnostic: &Diagnostic) {
        let rule = rule_of(diagnostic);
        let index = self.rules.iter().position(|&known| known == rule).unwrap_or_else(|| {
            self.rules.push(rule);
            self.rules.len() - 1
        });
        let related = diagnostic.labels().enumerate().skip(1).map(|(id, label)| {
            json!({"id": id, "physicalLocation": place(label), "message": {"text": label.message()}})
        });
        self.results.push(json!({
            "ruleId": rule.name(),
            "ruleIndex": index,
            "level": diagnostic.severity().to_string(),
            "message": {"text": with_advice(diagnostic.message(), diagnostic)},
            "locations": Value::from_iter(diagnostic.labels().take(1).map(|label| json!({"physicalLocation": place(label)}))),
            "relatedLocations": Value::from_iter(related),
            "fixes": Value::from_iter(diagnostic.fixes().map(fix)),
        }));
    }

    /// The whole log.
    pub fn text(self) -> String {
        let rules = Value::from_iter(self.rules.into_iter().map(description));
        json::line(&json!({
            "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
            "version": "2.1.0",
            "runs": [{
                "tool": {"driver": {"name": "skslc", "version": env!("CARGO_PKG_VERSION"), "rules": rules}},
                "invocations": [{
                    "executionSuccessful": self.failures.is_empty(),
                    "toolExecutionNotifications": self.failures,
                }],
                "columnKind": "unicodeCodePoints",
                "results": self.results,
            }],
        }))
    }
}

fn description(rule: Rule) -> Value {
    let title = match rule {
        Rule::Code(code) => code.title(),
        Rule::Lint(lint) => lint.title(),
    };
    let help = sksl::explain(rule.name()).unwrap_or_default();
    json!({"id": rule.name(), "shortDescription": {"text": title}, "help": {"text": help, "markdown": help}})
}

fn fix(fix: Fix) -> Value {
    let edits = Vec::from_iter(fix.edits());
    let changes = edits.chunk_by(|a, b| a.file() == b.file()).map(|in_file| {
        let replacements = in_file.iter().map(|edit| {
            json!({"deletedRegion": region(edit.start(), edit.end()), "insertedContent": {"text": edit.text()}})
        });
        json!({"artifactLocation": artifact(in_file[0].file()), "replacements": Value::from_iter(replacements)})
    });
    json!({"description": {"text": fix.message()}, "artifactChanges": Value::from_iter(changes)})
}

fn place(label: Label) -> Value {
    json!({"artifactLocation": artifact(label.file()), "region": region(label.start(), label.end())})
}

fn region(start: (usize, usize), end: (usize, usize)) -> Value {
    json!({"startLine": start.0, "startColumn": start.1, "endLine": end.0, "endColumn": end.1})
}

fn artifact(file: &str) -> Value {
    let path = path_from(Path::new(""), file);
    let encoded = utf8_percent_encode(&path, RESERVED).to_string();
    let uri = match Path::new(&path).is_absolute() {
        true => format!("file:///{}", encoded.trim_start_matches('/').replace("%3A", ":")),
        false => encoded,
    };
    json!({"uri": uri})
}
