//! The editor's folders, and which files in them read which.
//!
//! Invariant: what a file reads is remembered only to find the users of a library; every answer comes from
//! reading anew.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use sksl_host::Host;
use sksl_project::{CONFIG_NAME, walk};

use crate::buffers::Buffers;
use crate::document::Document;
use crate::relation::Relation;
use crate::unit::Unit;

/// The most shaders as a part of which a library is checked on each keystroke.
const MAX_CONTEXTS: usize = 8;

#[derive(Default)]
pub(crate) struct Workspace {
    /// Shared only with the units of one answer.
    pub buffers: Arc<Buffers>,
    /// By the key of each file that reads others.
    readers: BTreeMap<PathBuf, Reader>,
    /// From those keys to the keys of the others.
    reads: Relation<PathBuf, PathBuf>,
    /// The folders whose files are all in `readers`; `None` if what it says of closed files may be out of date.
    indexed: Option<BTreeSet<PathBuf>>,
}

struct Reader {
    path: PathBuf,
    /// Whether an error has kept it from reading some files.
    is_cut_off: bool,
}

impl Workspace {
    pub fn buffers_mut(&mut self) -> &mut Buffers {
        Arc::make_mut(&mut self.buffers)
    }

    /// Says that any file on disk may have changed.
    pub fn forget_disk(&mut self) {
        self.indexed = None;
    }

    pub fn unit(&self, document: &Arc<Document>) -> Unit {
        Unit::new(&self.buffers, &self.buffers.project(), document.clone())
    }

    /// Notes what `unit` has read, and returns that.
    pub fn record(&mut self, unit: &Unit) -> Vec<PathBuf> {
        let Document { key, path, .. } = &*unit.document;
        let reads = unit.reads();
        match path.clone().filter(|_| !reads.is_empty()) {
            Some(path) => self.readers.insert(key.clone(), Reader { path, is_cut_off: unit.is_cut_off() }),
            None => self.readers.remove(key),
        };
        self.reads.set(key, reads.clone());
        reads
    }

    /// The files that have read `library`, be it only for a partner, the open ones first.
    pub fn users(&mut self, library: &Document) -> impl Iterator<Item = Arc<Document>> + use<'_> {
        self.index(library);
        let Self { buffers, readers, reads, .. } = &*self;
        let open = reads.sources_of(&library.key).filter_map(|key| buffers.with_key(key).next().cloned());
        let closed = reads.sources_of(&library.key).filter(|key| buffers.with_key(key).next().is_none());
        open.chain(closed.filter_map(|key| buffers.load(&readers.get(key)?.path)))
    }

    /// The files that may use any library, since an error hides what they include.
    pub fn cut_off(&self) -> impl Iterator<Item = Arc<Document>> {
        let readers = self.readers.values().filter(|reader| reader.is_cut_off);
        readers.filter_map(|reader| self.buffers.load(&reader.path))
    }

    /// The files as a part of which `document` is checked: for a library the shaders that hold it, if any.
    pub fn contexts(&mut self, document: &Arc<Document>) -> Vec<Arc<Document>> {
        let mut found = Vec::new();
        if document.is_library() {
            let buffers = self.buffers.clone();
            let project = buffers.project();
            let is_context = |user: &Arc<Document>| {
                !user.is_library() && Unit::new(&buffers, &project, user.clone()).holds(document)
            };
            found.extend(self.users(document).filter(is_context).take(MAX_CONTEXTS));
        }
        if found.is_empty() { vec![document.clone()] } else { found }
    }

    /// The unit that gives `document` its meaning.
    pub fn context(&mut self, document: &Arc<Document>) -> Unit {
        let first = self.contexts(document).swap_remove(0);
        self.unit(&first)
    }

    /// Finds what each file reads, in the editor's folders and in the project of `near`.
    fn index(&mut self, near: &Document) {
        let mut indexed = self.indexed.take().unwrap_or_else(|| {
            self.forget_closed_readers();
            BTreeSet::new()
        });
        if let Some(path) = &near.path {
            let own = path.ancestors().skip(1).find(|folder| folder.join(CONFIG_NAME).is_file());
            for folder in self.buffers.roots.clone().into_iter().chain(own.map(Path::to_owned)) {
                if !folder.ancestors().any(|above| indexed.contains(above)) {
                    self.index_folder(&folder);
                    indexed.insert(folder);
                }
            }
        }
        self.indexed = Some(indexed);
    }

    fn forget_closed_readers(&mut self) {
        self.readers.retain(|key, _| {
            let is_open = self.buffers.with_key(key).next().is_some();
            if !is_open {
                self.reads.set(key, Vec::new());
            }
            is_open
        });
    }

    fn index_folder(&mut self, folder: &Path) {
        let project = self.buffers.project();
        for path in walk::files_in(folder, |path| Host::from_path(path).is_some()).into_iter().flatten() {
            if project.prepare(Some(&path), sksl::Options::new()).has_other_files()
                && let Some(document) = self.buffers.load(&path)
            {
                let unit = Unit::new(&self.buffers, &project, document);
                // Only what it reads is of interest.
                drop(unit.check());
                self.record(&unit);
            }
        }
    }
}
