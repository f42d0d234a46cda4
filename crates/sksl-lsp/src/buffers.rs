//! The files as the editor sees them.
//!
//! Invariant: an open file is read from its buffer, never from disk, whatever path leads to it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use lsp_server::ErrorCode;
use sksl_host::{Host, Source, app_folder, files_of_app};
use sksl_project::{CONFIG_NAME, Project, files};
use sksl_syntax::File;

use crate::document::{Document, Role};
use crate::refusal::{Answer, Refusal};
use crate::relation::Relation;
use crate::uri::{self, Spellings, Uri};

#[derive(Clone, Default)]
pub(crate) struct Buffers {
    pub spellings: Spellings,
    /// The folders that the editor has open.
    pub roots: Vec<PathBuf>,
    open: BTreeMap<Uri, Arc<Document>>,
    /// The key of each of those. An editor may have one file open by two paths.
    keys: Relation<Uri, PathBuf>,
    has_opened_settings: bool,
}

fn not_open(uri: &str) -> Refusal {
    Refusal(ErrorCode::InvalidParams, format!("`{uri}` is not open"))
}

impl Buffers {
    pub fn open(&mut self, document: Arc<Document>) {
        self.has_opened_settings |= document.role == Role::Settings;
        self.keys.set(&document.uri, vec![document.key.clone()]);
        self.open.insert(document.uri.clone(), document);
    }

    /// Takes a file out, to change it or for good.
    pub fn close(&mut self, uri: &str) -> Answer<Arc<Document>> {
        let document = self.document(uri)?;
        self.keys.set(&document.uri, Vec::new());
        self.open.remove(&document.uri).ok_or_else(|| not_open(uri))
    }

    pub fn uris(&self) -> impl Iterator<Item = &Uri> {
        self.open.keys()
    }

    /// The file that was opened with just this URI.
    pub fn get(&self, uri: &str) -> Option<Arc<Document>> {
        self.open.get(uri).cloned()
    }

    /// The buffers of the file with this key.
    pub fn with_key(&self, key: &PathBuf) -> impl Iterator<Item = &Arc<Document>> + use<'_> {
        self.keys.sources_of(key).map(|uri| &self.open[uri])
    }

    /// The file that a message is about, however that spells it.
    pub fn document(&self, uri: &str) -> Answer<Arc<Document>> {
        self.get(uri).or_else(|| self.load(&uri::path_of(uri)?)).ok_or_else(|| not_open(uri))
    }

    pub fn load(&self, path: &Path) -> Option<Arc<Document>> {
        let key = files::resolved(path);
        self.with_key(&key).next().cloned().or_else(|| {
            // Reading a named pipe would never end.
            let text = path.is_file().then(|| files::read(path).ok())??;
            Some(Arc::new(Document::new(self.spellings.uri_of(&key)?, Some(path.to_owned()), "", None, text)))
        })
    }

    /// The files of the app that the file with this key belongs to.
    pub fn app_of(&self, key: &Path, host: Host) -> Vec<Source> {
        let read = |(host, path): (Host, PathBuf)| {
            let open = self.with_key(&path).next().map(|document| document.text.as_str().to_owned());
            let file = File::new(path.to_string_lossy(), open.or_else(|| files::read(&path).ok())?);
            Some(Source { host, path, file })
        };
        files_of_app(&app_folder(key, &self.roots), &[host]).into_iter().filter_map(read).collect()
    }

    /// A project that sees the buffers as they are now.
    pub fn project(self: &Arc<Self>) -> Project {
        let buffers = self.clone();
        let mut project = Project::default();
        project.overlay = Some(Arc::new(move |path: &Path| {
            // Settings are looked for in every folder up to the root, on every keystroke.
            let may_be_open = buffers.has_opened_settings || !path.ends_with(CONFIG_NAME);
            let key = may_be_open.then(|| files::resolved(path))?;
            buffers.with_key(&key).next().map(|document| document.text.as_str().to_owned())
        }));
        project
    }
}
