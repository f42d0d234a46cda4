//! The compiler's diagnostics and fixes in the protocol's terms.

use std::cell::LazyCell;
use std::ops::Range;

use lsp_types::{CodeActionKind, DiagnosticSeverity, DiagnosticTag};
use rustc_hash::FxHashSet;
use serde::Serialize;
use serde_json::{Value, json};
use sksl_syntax::Lint;

use crate::client::{Client, FixForm};
use crate::document::Document;
use crate::unit::Unit;
use crate::uri::{Location, WorkspaceEdit};

/// The command for a quick fix, whose arguments are its title and its edit.
pub(crate) const APPLY_FIX: &str = "skslc.applyFix";

/// Following one reads the disk.
const MAX_FOLLOWED_INCLUDES: usize = 1000;

/// The lints about code that an editor may fade.
const NEEDLESS: [Lint; 4] =
    [Lint::UnusedVariable, Lint::UnusedFunction, Lint::UnusedUniform, Lint::UnreachableCode];

pub(crate) struct Finding {
    pub place: Place,
    is_error: bool,
    code: Option<String>,
    related: Vec<Place>,
    fixes: Vec<Fix>,
}

/// A place, and what is said about it.
#[derive(Clone, Serialize)]
pub(crate) struct Place {
    pub location: Location,
    pub message: String,
    #[serde(skip)]
    file_name: String,
}

struct Fix {
    title: String,
    is_safe: bool,
    edit: WorkspaceEdit,
}

impl Place {
    fn new(file: &Document, bytes: Range<usize>, message: String) -> Self {
        Self { location: file.location(bytes), message, file_name: file.short_name() }
    }

    pub fn headline(&self) -> &str {
        self.message.lines().next().unwrap_or_default()
    }
}

impl Finding {
    /// An error that has no place in `file`.
    pub fn about(file: &Document, message: String) -> Self {
        let place = Place::new(file, 0..0, message);
        Self { place, is_error: true, code: None, related: Vec::new(), fixes: Vec::new() }
    }

    pub fn new(unit: &Unit, found: &sksl::Diagnostic) -> Option<Self> {
        let place = |label: sksl::Label, message: String| {
            unit.file(label.file()).map(|file| Place::new(&file, label.range(), message))
        };
        let fix = |fix: sksl::Fix| {
            let mut whole = WorkspaceEdit::default();
            for edit in fix.edits() {
                whole.replace(unit.file(edit.file())?.location(edit.range()), edit.text());
            }
            Some(Fix { title: fix.message().to_owned(), is_safe: fix.is_safe(), edit: whole })
        };
        let mut labels = found.labels();
        let primary = labels.next()?;
        let lines = [found.message(), primary.message()].into_iter().chain(found.notes());
        Some(Self {
            place: place(primary, Vec::from_iter(lines.filter(|line| !line.is_empty())).join("\n"))?,
            is_error: found.severity() == sksl::Severity::Error,
            code: Some(found.code().to_owned()),
            related: labels.filter_map(|label| place(label, label.message().to_owned())).collect(),
            fixes: found.fixes().filter_map(fix).collect(),
        })
    }

    /// For the first error in each other file, one in the unit's own that points there: at the `#include` of that
    /// file, or else at its first, or else at its first line.
    pub fn echoes(findings: &[Self], unit: &Unit) -> Vec<Self> {
        let shader = &unit.document;
        let mut files = FxHashSet::from_iter([&shader.uri]);
        let firsts =
            findings.iter().filter(|finding| finding.is_error && files.insert(&finding.place.location.uri));
        let includes = LazyCell::new(|| {
            let directives = shader.includes().into_iter().take(MAX_FOLLOWED_INCLUDES);
            Vec::from_iter(directives.map(|(bytes, path)| (bytes, unit.included(&path, shader))))
        });
        let echo = |finding: &Self| {
            let Place { location, file_name, .. } = &finding.place;
            let own =
                includes.iter().find(|(_, file)| file.as_ref().is_some_and(|file| file.uri == location.uri));
            let directive = own.or(includes.first().filter(|_| file_name != sksl_project::CONFIG_NAME));
            finding.echo_at(shader, directive.map_or(shader.text.line(0), |(bytes, _)| bytes.clone()))
        };
        firsts.map(echo).collect()
    }

    fn echo_at(&self, shader: &Document, bytes: Range<usize>) -> Self {
        let headline = self.place.headline();
        Self {
            place: Place::new(shader, bytes, format!("in `{}`: {headline}", self.place.file_name)),
            is_error: true,
            code: self.code.clone(),
            related: vec![Place { message: headline.to_owned(), ..self.place.clone() }],
            fixes: Vec::new(),
        }
    }

    /// An editor that takes no related places gets them as lines of the message.
    pub fn diagnostic(&self, client: &Client) -> Value {
        let mut message = self.place.message.clone();
        for place in self.related.iter().filter(|_| !client.takes_related_places) {
            message +=
                &format!("\n{}:{}: {}", place.file_name, place.location.range.start.line + 1, place.message);
        }
        let mut diagnostic = json!({
            "range": self.place.location.range,
            "severity": if self.is_error { DiagnosticSeverity::ERROR } else { DiagnosticSeverity::WARNING },
            "source": "skslc",
            "message": message,
        });
        if let Some(code) = &self.code {
            diagnostic["code"] = json!(code);
        }
        if client.takes_related_places && !self.related.is_empty() {
            diagnostic["relatedInformation"] = json!(self.related);
        }
        let is_needless = NEEDLESS.iter().any(|lint| Some(lint.name()) == self.code.as_deref());
        if is_needless && client.diagnostic_tags.contains(&DiagnosticTag::UNNECESSARY) {
            diagnostic["tags"] = json!([DiagnosticTag::UNNECESSARY]);
        }
        diagnostic
    }

    pub fn quick_fixes(&self, client: &Client) -> impl Iterator<Item = Value> {
        self.fixes.iter().filter_map(move |Fix { title, is_safe, edit }| match client.fix_form {
            FixForm::Action => {
                let diagnostics = [self.diagnostic(client)];
                let kind = CodeActionKind::QUICKFIX;
                let mut action =
                    json!({ "title": title, "kind": kind, "diagnostics": diagnostics, "edit": edit });
                if client.takes_preferred_fixes {
                    action["isPreferred"] = json!(is_safe);
                }
                Some(action)
            }
            FixForm::Command => {
                Some(json!({ "title": title, "command": APPLY_FIX, "arguments": [title, edit] }))
            }
            FixForm::None => None,
        })
    }
}
