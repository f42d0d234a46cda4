//! Finds one shader's includes on disk, and remembers what it has touched.
//!
//! Invariant: a file keeps the name by which it was first reached, whatever path leads to it later.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use sksl::SourceFile;

use crate::{Ledger, files, locked, mesh_partner};

/// Gives the text of a file that differs from the one on disk, such as an editor's unsaved buffer.
pub type Overlay = Arc<dyn Fn(&Path) -> Option<String> + Send + Sync>;

pub(crate) struct Reader {
    pub shader: Option<PathBuf>,
    /// The include folders.
    pub folders: Vec<PathBuf>,
    pub overlay: Option<Overlay>,
    pub ledger: Arc<Ledger>,
    pub config: Option<PathBuf>,
    pub read: Mutex<Vec<Entry>>,
    /// Where a new file could change the shader.
    pub missed: Mutex<Vec<PathBuf>>,
}

/// A file that has been read, or tried.
pub(crate) struct Entry {
    name: PathBuf,
    resolved: PathBuf,
    contents: Result<SourceFile, String>,
}

impl Reader {
    pub fn files_read(&self) -> Vec<PathBuf> {
        self.config.iter().chain(locked(&self.read).iter().map(|entry| &entry.name)).cloned().collect()
    }

    pub fn read(&self, path: &Path) -> Result<SourceFile, String> {
        self.read_by(path, files::read)
    }

    /// As `read`, but gets a text that is neither known nor in the overlay from `load`.
    pub fn read_by(
        &self,
        path: &Path,
        load: impl FnOnce(&Path) -> Result<String, String>,
    ) -> Result<SourceFile, String> {
        let (resolved, mut read) = (files::resolved(path), locked(&self.read));
        // Only its name matters: it is included already, and may differ from what is on disk.
        if let Some(shader) = self.shader.as_ref().filter(|shader| files::resolved(shader) == resolved) {
            return Ok(SourceFile::new(shader.to_string_lossy(), ""));
        }
        if let Some(known) = read.iter().find(|entry| entry.resolved.as_os_str() == resolved.as_os_str()) {
            return known.contents.clone();
        }
        let name = files::tidy(path);
        self.ledger.protect(&name);
        let unsaved = self.overlay.as_ref().and_then(|overlay| overlay(path));
        let contents =
            unsaved.map_or_else(|| load(path), Ok).map(|text| SourceFile::new(name.to_string_lossy(), text));
        read.push(Entry { name, resolved, contents: contents.clone() });
        contents
    }

    /// The other program of the shader's mesh, if there is such a file.
    pub fn read_mesh_partner(&self) -> Result<Option<SourceFile>, String> {
        let Some(path) = self.shader.as_deref().and_then(mesh_partner) else { return Ok(None) };
        if !self.exists(&path) {
            locked(&self.missed).push(path);
            return Ok(None);
        }
        self.read(&path).map(Some).map_err(|reason| {
            format!("cannot read `{}`, the other program of the mesh: {reason}", path.display())
        })
    }

    fn exists(&self, path: &Path) -> bool {
        files::is_present(path) || self.overlay.as_ref().is_some_and(|overlay| overlay(path).is_some())
    }

    /// Looks beside the file called `from`, then in each include folder.
    pub fn resolve(&self, path: &str, from: &str) -> Result<SourceFile, String> {
        let mut files = self.shader.iter().cloned().chain(self.files_read());
        let known = files.find(|file| file.to_string_lossy() == from);
        let beside = known.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
        let mut names = Vec::new();
        for folder in [beside].into_iter().chain(self.folders.iter().map(PathBuf::as_path)) {
            let candidate = folder.join(path);
            if self.exists(&candidate) {
                let unreadable = |reason| format!("`{}` cannot be read: {reason}", candidate.display());
                return self.read(&candidate).map_err(unreadable);
            }
            let name = format!("`{}`", shown(folder).display());
            names.extend((!names.contains(&name)).then_some(name));
            locked(&self.missed).push(candidate);
        }
        Err(format!("no such file in {}", names.join(" or ")))
    }
}

/// `folder` as messages name it.
pub(crate) fn shown(folder: &Path) -> PathBuf {
    Some(files::tidy(folder)).filter(|tidy| !tidy.as_os_str().is_empty()).unwrap_or_else(|| ".".into())
}
