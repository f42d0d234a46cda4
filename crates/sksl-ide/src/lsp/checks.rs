//! Which open files need checking, and what is published for each file.
//!
//! Invariant: an open file shows what its own check found. Any other shows what the checks of open files
//! found in it, and is cleared when they no longer do.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use lsp_types::{
    CodeAction, CodeActionKind, CodeActionOrCommand, CodeActionParams, DiagnosticSeverity,
    PublishDiagnosticsParams, Url,
};
use rustc_hash::FxHashSet;

use super::document::{Document, Role};
use super::findings::Finding;
use super::workspace::Workspace;

#[derive(Default)]
pub(super) struct Checks {
    results: BTreeMap<Url, Checked>,
    stale: BTreeSet<Url>,
}

#[derive(Default)]
struct Checked {
    findings: Vec<Finding>,
    /// The keys of the files that decided them.
    inputs: Vec<PathBuf>,
}

impl Checks {
    /// Says that the text of an open file is new, or is about to be that on disk again.
    pub fn edited(&mut self, workspace: &Workspace, url: &Url) {
        let Some(document) = workspace.get(url) else { return };
        let is_affected = |it: &Checked| document.role == Role::Settings || it.inputs.contains(&document.key);
        self.stale.extend(self.results.iter().filter(|(_, it)| is_affected(it)).map(|(url, _)| url.clone()));
        self.stale.insert(url.clone());
    }

    pub fn doubt_all(&mut self, workspace: &Workspace) {
        self.stale.extend(workspace.opened().map(|it| it.url.clone()));
    }

    /// Checks what is stale, and returns what the editor must be told.
    pub fn refresh(&mut self, workspace: &mut Workspace) -> Vec<PublishDiagnosticsParams> {
        let (mut touched, mut libraries) = (BTreeSet::new(), BTreeMap::new());
        // Libraries come last, when it is known which shaders use them now.
        for url in std::mem::take(&mut self.stale) {
            match workspace.get(&url) {
                Some(library) if library.is_library() => _ = libraries.insert(url, library),
                Some(document) => {
                    let checked = check(workspace, &document);
                    let read =
                        workspace.opened().filter(|it| it.url != url && checked.inputs.contains(&it.key));
                    libraries
                        .extend(read.filter(|it| it.is_library()).map(|it| (it.url.clone(), it.clone())));
                    self.replace(url, Some(checked), &mut touched);
                }
                None => self.replace(url, None, &mut touched),
            }
        }
        for (url, library) in libraries {
            self.replace(url, Some(check(workspace, &library)), &mut touched);
        }
        let publish = |url: Url| {
            let diagnostics = self.shown_in(&url).map(|it| it.diagnostic.clone()).collect();
            let version = workspace.get(&url).and_then(|it| it.version);
            PublishDiagnosticsParams::new(url, diagnostics, version)
        };
        touched.into_iter().map(publish).collect()
    }

    /// Notes in `touched` the files whose diagnostics this may change.
    fn replace(&mut self, url: Url, new: Option<Checked>, touched: &mut BTreeSet<Url>) {
        let old = self.results.remove(&url);
        let places = old.iter().chain(&new).flat_map(|it| &it.findings).map(|it| &it.url);
        touched.extend(places.filter(|it| !self.results.contains_key(it)).chain([&url]).cloned());
        self.results.extend(new.map(|checked| (url, checked)));
    }

    fn shown_in(&self, url: &Url) -> impl Iterator<Item = &Finding> {
        let (is_open, mut seen) = (self.results.contains_key(url), FxHashSet::default());
        let sources = self.results.iter().filter(move |(other, _)| !is_open || *other == url);
        let all = sources.flat_map(|(_, it)| &it.findings).filter(move |it| it.url == *url);
        all.filter(move |Finding { diagnostic: it, .. }| {
            // The users of a library may be of different kinds, which notes tell of.
            seen.insert((it.range.start.line, it.range.start.character, it.message.lines().next()))
        })
    }

    /// The fixes of the diagnostics on the lines of a range, those that it touches first.
    pub fn fixes(&self, params: &CodeActionParams) -> Vec<CodeActionOrCommand> {
        let is_wanted =
            |kind: &CodeActionKind| [CodeActionKind::EMPTY, CodeActionKind::QUICKFIX].contains(kind);
        if params.context.only.as_ref().is_some_and(|kinds| !kinds.iter().any(is_wanted)) {
            return Vec::new();
        }
        let (start, end) = (params.range.start, params.range.end);
        let mut near = Vec::from_iter(self.shown_in(&params.text_document.uri).filter(|it| {
            it.diagnostic.range.start.line <= end.line && start.line <= it.diagnostic.range.end.line
        }));
        near.sort_by_key(|it| it.diagnostic.range.start > end || it.diagnostic.range.end < start);
        let actions = near.into_iter().flat_map(|Finding { diagnostic, fixes, .. }| {
            fixes
                .iter()
                .map(|fix| CodeAction { diagnostics: Some(vec![diagnostic.clone()]), ..fix.clone() }.into())
        });
        actions.collect()
    }
}

fn check(workspace: &mut Workspace, document: &Arc<Document>) -> Checked {
    let mut checked = Checked::default();
    for context in workspace.contexts(document) {
        let unit = workspace.unit(&context);
        let mut findings = match unit.check() {
            Ok(found) => Vec::from_iter(found.iter().filter_map(|it| Finding::new(workspace, &unit, it))),
            Err(reason) => vec![Finding::error(document.url.clone(), document.text.range(0..0), reason)],
        };
        if context.key == document.key {
            let is_elsewhere = |it: &&Finding| {
                it.url != document.url && it.diagnostic.severity == Some(DiagnosticSeverity::ERROR)
            };
            let mut files = FxHashSet::default();
            let firsts = findings.iter().filter(is_elsewhere).filter(|it| files.insert(&it.url));
            checked.findings.extend(firsts.map(|it| it.echo_in(document)));
        } else {
            findings.retain(|it| it.url == document.url);
        }
        checked.findings.append(&mut findings);
        checked.inputs.extend(workspace.record(&unit).into_iter().chain([context.key.clone()]));
    }
    if document.is_library() {
        let alone = workspace.unit(document);
        checked
            .findings
            .extend(alone.syntax_errors().iter().filter_map(|it| Finding::new(workspace, &alone, it)));
    }
    checked
}
