//! Which open files need checking, and what is published for each file.
//!
//! Invariant: an open file shows what its own check found. Any other shows what the checks of open files
//! found in it, and is cleared when they no longer do.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use lsp_types::Range;
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::{Value, json};

use crate::client::Client;
use crate::document::{Document, Role};
use crate::findings::Finding;
use crate::refusal::{Answer, document_uri, parameter};
use crate::relation::Relation;
use crate::uri::Uri;
use crate::workspace::Workspace;

/// All by the URI of the open file that was checked.
#[derive(Default)]
pub(crate) struct Checks {
    findings: FxHashMap<Uri, Vec<Finding>>,
    /// To the keys of the files that decided them.
    inputs: Relation<Uri, PathBuf>,
    /// To the files in which they lie.
    places: Relation<Uri, Uri>,
    stale: BTreeSet<Uri>,
    are_all_stale: bool,
}

#[derive(Default)]
struct Checked {
    findings: Vec<Finding>,
    inputs: Vec<PathBuf>,
}

impl Checks {
    /// Says that the text of an open file is new, or is that on disk again.
    pub fn invalidate(&mut self, document: &Document) {
        self.are_all_stale |= document.role == Role::Settings;
        self.stale.extend(self.inputs.sources_of(&document.key).chain([&document.uri]).cloned());
    }

    pub fn invalidate_all(&mut self) {
        self.are_all_stale = true;
    }

    /// Checks what is stale, and returns the parameters of each `publishDiagnostics` that is due.
    pub fn refresh(&mut self, workspace: &mut Workspace, client: &Client) -> Vec<Value> {
        if std::mem::take(&mut self.are_all_stale) {
            self.stale.extend(workspace.buffers.uris().cloned());
        }
        let mut touched = BTreeSet::new();
        // These come last, when it is known which shaders use them now.
        let mut libraries = BTreeMap::new();
        for uri in std::mem::take(&mut self.stale) {
            match workspace.buffers.get(&uri) {
                Some(library) if library.is_library() => _ = libraries.insert(uri, library),
                Some(document) => {
                    let checked = check(workspace, &document);
                    let read = checked.inputs.iter().flat_map(|key| workspace.buffers.with_key(key));
                    for library in Vec::from_iter(read.filter(|file| file.is_library()).cloned()) {
                        if workspace.contexts(&library).iter().any(|user| user.key == document.key) {
                            libraries.insert(library.uri.clone(), library);
                        }
                    }
                    self.replace(uri, Some(checked), &mut touched);
                }
                None => self.replace(uri, None, &mut touched),
            }
        }
        for (uri, library) in libraries {
            self.replace(uri, Some(check(workspace, &library)), &mut touched);
        }
        let mut touched = Vec::from_iter(touched);
        // A file whose URI has changed is cleared under the old one first, since the editor may take both for one.
        touched.sort_by_cached_key(|uri| self.shown_in(uri).next().is_some());
        let publish = |uri: Uri| {
            let diagnostics = Value::from_iter(self.shown_in(&uri).map(|finding| finding.diagnostic(client)));
            let mut params = json!({ "uri": uri });
            params["diagnostics"] = diagnostics;
            if let Some(document) = workspace.buffers.get(&uri).filter(|_| client.takes_versions) {
                params["version"] = json!(document.version);
            }
            params
        };
        touched.into_iter().map(publish).collect()
    }

    /// Notes in `touched` the files whose diagnostics this may change. `new` is `None` for a file that was closed.
    fn replace(&mut self, uri: Uri, new: Option<Checked>, touched: &mut BTreeSet<Uri>) {
        let places_of = |findings: &[Finding]| {
            BTreeSet::from_iter(findings.iter().map(|finding| finding.place.location.uri.clone()))
        };
        let is_open = new.is_some();
        let Checked { findings, inputs } = new.unwrap_or_default();
        let old_places = places_of(&self.findings.remove(&uri).unwrap_or_default());
        let places = places_of(&findings);
        touched.extend(old_places.union(&places).filter(|file| !self.findings.contains_key(*file)).cloned());
        touched.insert(uri.clone());
        self.inputs.set(&uri, inputs);
        self.places.set(&uri, Vec::from_iter(places));
        if is_open {
            self.findings.insert(uri, findings);
        }
    }

    fn shown_in<'a>(&'a self, uri: &'a Uri) -> impl Iterator<Item = &'a Finding> {
        let own = self.findings.get(uri);
        let others = self.places.sources_of(uri).take_while(move |_| own.is_none());
        let all = own.into_iter().chain(others.map(|source| &self.findings[source])).flatten();
        let mut seen = FxHashSet::default();
        all.filter(move |Finding { place, .. }| {
            let start = place.location.range.start;
            // The users of a library may be of different kinds, which notes tell of.
            place.location.uri == *uri && seen.insert((start.line, start.character, place.headline()))
        })
    }

    /// The fixes of the diagnostics on the lines of a range, those that it touches first.
    pub fn fixes(&self, workspace: &Workspace, client: &Client, params: &Value) -> Answer<Value> {
        let kinds: Option<Vec<String>> = parameter(params, "/context/only")?;
        if kinds.is_some_and(|kinds| !kinds.iter().any(|kind| kind.is_empty() || kind == "quickfix")) {
            return Ok(json!([]));
        }
        let Range { start, end } = parameter(params, "/range")?;
        let uri = document_uri(params)?;
        let uri = workspace.buffers.document(&uri).map_or(uri, |document| document.uri.clone());
        let range = |finding: &Finding| finding.place.location.range;
        let mut near = Vec::from_iter(self.shown_in(&uri));
        near.retain(|finding| range(finding).start.line <= end.line && start.line <= range(finding).end.line);
        near.sort_by_key(|finding| range(finding).start > end || range(finding).end < start);
        Ok(near.into_iter().flat_map(|finding| finding.quick_fixes(client)).collect())
    }
}

fn check(workspace: &mut Workspace, document: &Arc<Document>) -> Checked {
    let is_here = |finding: &Finding| finding.place.location.uri == document.uri;
    let mut checked = Checked::default();
    for context in workspace.contexts(document) {
        let unit = workspace.unit(&context);
        let mut findings = match unit.check() {
            Ok(found) => Vec::from_iter(found.iter().filter_map(|found| Finding::new(&unit, found))),
            Err(reason) => vec![Finding::about(document, reason)],
        };
        if context.key == document.key {
            let elsewhere = findings.iter().filter(|finding| finding.is_error && !is_here(finding));
            let mut files = FxHashSet::default();
            let firsts = elsewhere.filter(|finding| files.insert(&finding.place.location.uri));
            checked.findings.extend(firsts.map(|finding| finding.echo_in(document)));
        } else {
            findings.retain(is_here);
        }
        checked.findings.append(&mut findings);
        checked.inputs.extend(workspace.record(&unit).into_iter().chain([context.key.clone()]));
    }
    if document.is_library() {
        let alone = workspace.unit(document);
        checked.findings.extend(alone.syntax_errors().iter().filter_map(|error| Finding::new(&alone, error)));
    }
    checked
}
