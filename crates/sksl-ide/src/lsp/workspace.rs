//! The open files, and which files read which.
//!
//! Invariant: an open file is read from its buffer, never from disk. What a file reads is remembered only to
//! find the users of a library; every answer comes from reading anew.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use lsp_server::ErrorCode;
use lsp_types::{TextDocumentContentChangeEvent, TextDocumentItem, Url, VersionedTextDocumentIdentifier};
use sksl_project::{CONFIG_NAME, Project, files};

use super::document::{Document, Role};
use super::unit::Unit;
use super::{Answer, Refusal};
use crate::walk;

/// The most shaders as a part of which a library is checked on each keystroke.
const MAX_CONTEXTS: usize = 8;

#[derive(Default)]
pub(super) struct Workspace {
    /// The folders that the editor has open.
    pub roots: Vec<Url>,
    open: BTreeMap<Url, Arc<Document>>,
    /// By the key of each file that reads others.
    reads: BTreeMap<PathBuf, Reads>,
    /// The folders whose files are all in `reads`.
    indexed: BTreeSet<PathBuf>,
}

struct Reads {
    path: PathBuf,
    /// The keys of the others.
    files: Vec<PathBuf>,
    /// Whether an error has kept it from reading some.
    is_cut_off: bool,
}

fn not_open(url: &Url) -> Refusal {
    Refusal(ErrorCode::InvalidParams, format!("`{url}` is not open"))
}

impl Workspace {
    pub fn open(&mut self, item: TextDocumentItem) -> Url {
        let url = item.uri.clone();
        self.open.insert(url.clone(), Arc::new(Document::opened(item)));
        url
    }

    pub fn edit(
        &mut self,
        id: &VersionedTextDocumentIdentifier,
        changes: Vec<TextDocumentContentChangeEvent>,
    ) -> Answer<()> {
        let document = Arc::make_mut(self.open.get_mut(&id.uri).ok_or_else(|| not_open(&id.uri))?);
        document.edit(id.version, changes);
        if document.role == Role::Settings {
            self.forget_disk();
        }
        Ok(())
    }

    pub fn close(&mut self, url: &Url) {
        if let Some(document) = self.open.remove(url) {
            self.reads.remove(&document.key);
            self.forget_disk();
        }
    }

    /// Says that any file on disk may have changed.
    pub fn forget_disk(&mut self) {
        self.indexed.clear();
        self.reads.retain(|key, _| self.open.values().any(|it| it.key == *key));
    }

    pub fn opened(&self) -> impl Iterator<Item = &Arc<Document>> {
        self.open.values()
    }

    pub fn get(&self, url: &Url) -> Option<Arc<Document>> {
        self.open.get(url).cloned()
    }

    /// The file that a request is about.
    pub fn document(&self, url: &Url) -> Answer<Arc<Document>> {
        self.get(url).or_else(|| self.load(&url.to_file_path().ok()?)).ok_or_else(|| not_open(url))
    }

    pub fn load(&self, path: &Path) -> Option<Arc<Document>> {
        let key = files::resolved(path);
        self.open.values().find(|it| it.key == key).cloned().or_else(|| Document::read(path).map(Arc::new))
    }

    /// A project that sees the buffers as they are now.
    pub fn project(&self) -> Project {
        let (open, mut project) = (Vec::from_iter(self.open.values().cloned()), Project::default());
        let has_settings = open.iter().any(|it| it.role == Role::Settings);
        project.overlay = Some(Arc::new(move |path: &Path| {
            // Settings are looked for in every folder up to the root, on every keystroke.
            let key = (has_settings || !path.ends_with(CONFIG_NAME)).then(|| files::resolved(path))?;
            open.iter().find(|it| it.key == key).map(|it| it.text.as_str().to_owned())
        }));
        project
    }

    pub fn unit(&self, document: &Arc<Document>) -> Unit {
        Unit::new(&self.project(), document.clone())
    }

    /// Notes what `unit` has read, and returns that.
    pub fn record(&mut self, unit: &Unit) -> Vec<PathBuf> {
        let (Document { key, path, .. }, reads) = (&*unit.document, unit.reads());
        match path.clone().filter(|_| !reads.is_empty()) {
            Some(path) => self
                .reads
                .insert(key.clone(), Reads { path, files: reads.clone(), is_cut_off: unit.is_cut_off() }),
            None => self.reads.remove(key),
        };
        reads
    }

    /// The files that include `library` or have it as a prelude, the open ones first.
    pub fn users(&mut self, library: &Document) -> impl Iterator<Item = Arc<Document>> + use<'_> {
        self.index(library);
        let mut users = Vec::from_iter(self.reads.iter().filter(|(_, it)| it.files.contains(&library.key)));
        users.sort_by_key(|(key, _)| !self.open.values().any(|it| it.key == **key));
        users.into_iter().filter_map(|(_, it)| self.load(&it.path))
    }

    /// The files that may use any library, since an error hides what they include.
    pub fn cut_off(&self) -> impl Iterator<Item = Arc<Document>> {
        self.reads.values().filter(|it| it.is_cut_off).filter_map(|it| self.load(&it.path))
    }

    /// The files as a part of which `document` is checked: for a library the shaders that use it, if any.
    pub fn contexts(&mut self, document: &Arc<Document>) -> Vec<Arc<Document>> {
        let mut found = Vec::new();
        if document.is_library() {
            found.extend(self.users(document).filter(|it| !it.is_library()).take(MAX_CONTEXTS));
        }
        if found.is_empty() { vec![document.clone()] } else { found }
    }

    /// Finds what each file reads, in the editor's folders and in the project of `near`.
    fn index(&mut self, near: &Document) {
        let Some(path) = &near.path else { return };
        let own = path.ancestors().skip(1).find(|folder| folder.join(CONFIG_NAME).is_file());
        let roots = self.roots.iter().filter_map(|root| root.to_file_path().ok());
        for folder in Vec::from_iter(roots.chain(own.map(Path::to_owned))) {
            if self.indexed.iter().any(|it| folder.starts_with(it)) {
                continue;
            }
            let project = self.project();
            for path in walk::files_in(&folder).into_iter().flatten() {
                let has_others = project.prepare(Some(&path), sksl::Options::new()).has_other_files();
                if let Some(document) = has_others.then(|| self.load(&path)).flatten() {
                    let unit = Unit::new(&project, document);
                    // Only what it reads is of interest.
                    drop(unit.check());
                    self.record(&unit);
                }
            }
            self.indexed.insert(folder);
        }
    }
}
