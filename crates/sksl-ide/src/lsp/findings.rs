//! The compiler's diagnostics and fixes in the protocol's terms.

use std::collections::HashMap;

use lsp_types::{
    CodeAction, CodeActionKind, Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, DiagnosticTag,
    Location, NumberOrString, Range, TextEdit, Url, WorkspaceEdit,
};
use sksl_syntax::Lint;

use super::document::Document;
use super::unit::Unit;
use super::workspace::Workspace;

/// The lints about code that an editor may fade.
const NEEDLESS: [Lint; 4] =
    [Lint::UnusedVariable, Lint::UnusedFunction, Lint::UnusedUniform, Lint::UnreachableCode];

#[derive(Clone)]
pub(super) struct Finding {
    pub url: Url,
    pub diagnostic: Diagnostic,
    pub fixes: Vec<CodeAction>,
}

impl Finding {
    pub fn error(url: Url, range: Range, message: String) -> Self {
        let (severity, source) = (Some(DiagnosticSeverity::ERROR), Some("skslc".to_owned()));
        let diagnostic = Diagnostic { range, severity, source, message, ..Diagnostic::default() };
        Self { url, diagnostic, fixes: Vec::new() }
    }

    pub fn new(workspace: &Workspace, unit: &Unit, found: &sksl::Diagnostic) -> Option<Self> {
        let locate = |label: &sksl::Label| Some(unit.file(workspace, label.file())?.location(label.range()));
        let mut labels = found.labels();
        let primary = labels.next()?;
        let lines = [found.message(), primary.message()].into_iter().chain(found.notes());
        let message = Vec::from_iter(lines.filter(|it| !it.is_empty())).join("\n");
        let Location { uri, range } = locate(&primary)?;
        let related = Vec::from_iter(labels.filter_map(|label| {
            Some(DiagnosticRelatedInformation {
                location: locate(&label)?,
                message: label.message().to_owned(),
            })
        }));
        let is_error = found.severity() == sksl::Severity::Error;
        let mut this = Self::error(uri, range, message);
        this.diagnostic = Diagnostic {
            severity: Some(if is_error { DiagnosticSeverity::ERROR } else { DiagnosticSeverity::WARNING }),
            code: Some(NumberOrString::String(found.code().to_owned())),
            related_information: Some(related).filter(|it| !it.is_empty()),
            tags: NEEDLESS
                .iter()
                .any(|it| it.name() == found.code())
                .then(|| vec![DiagnosticTag::UNNECESSARY]),
            ..this.diagnostic
        };
        this.fixes = found.fixes().filter_map(|fix| action(workspace, unit, fix)).collect();
        Some(this)
    }

    /// For an error in another file, one in `shader` that points there: at the `#include` of that file, or else
    /// at its first, or else at its first line.
    pub fn echo_in(&self, shader: &Document) -> Self {
        let path = self.url.to_file_path().unwrap_or_default();
        let (name, text) = (path.file_name().unwrap_or_default().to_string_lossy(), &shader.text);
        let lines = text
            .as_str()
            .match_indices("#include")
            .take(1000)
            .map(|(at, _)| at..text.line(text.position(at).line as usize).end);
        let own = lines.clone().find(|line| text.as_str()[line.clone()].contains(&format!("{name}\"")));
        let is_settings = name == sksl_project::CONFIG_NAME;
        let line = own.or(lines.clone().next().filter(|_| !is_settings)).unwrap_or(text.line(0));
        let headline = self.diagnostic.message.lines().next().unwrap_or_default().to_owned();
        let mut echo = Self::error(shader.url.clone(), text.range(line), format!("in `{name}`: {headline}"));
        let location = Location::new(self.url.clone(), self.diagnostic.range);
        echo.diagnostic.related_information =
            Some(vec![DiagnosticRelatedInformation { location, message: headline }]);
        echo.diagnostic.code.clone_from(&self.diagnostic.code);
        echo
    }
}

fn action(workspace: &Workspace, unit: &Unit, fix: sksl::Fix) -> Option<CodeAction> {
    let mut changes = HashMap::<_, Vec<_>>::new();
    for edit in fix.edits() {
        let Location { uri, range } = unit.file(workspace, edit.file())?.location(edit.range());
        changes.entry(uri).or_default().push(TextEdit::new(range, edit.text().to_owned()));
    }
    Some(CodeAction {
        title: fix.message().to_owned(),
        kind: Some(CodeActionKind::QUICKFIX),
        edit: Some(WorkspaceEdit::new(changes)),
        is_preferred: Some(fix.is_safe()),
        ..CodeAction::default()
    })
}
