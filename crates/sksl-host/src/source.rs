//! A host file, and the other files of its app.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use sksl_project::files::resolved;
use sksl_project::{CONFIG_NAME, walk};
use sksl_syntax::File;

use crate::Host;

/// The most entries of an app's folders that are looked at.
const MAX_ENTRIES: usize = 100_000;

/// A file of a host language.
#[derive(Clone, Debug)]
pub struct Source {
    /// Its language.
    pub host: Host,
    /// One name for it, however it is reached.
    pub path: PathBuf,
    /// Its text, and its name in diagnostics.
    pub file: Arc<File>,
}

impl Source {
    /// The file whose name is its path.
    pub fn new(host: Host, file: Arc<File>) -> Self {
        Self { host, path: resolved(Path::new(&file.name)), file }
    }

    /// The folders that lead to it, and its name without the suffix.
    pub(crate) fn address(&self) -> Vec<String> {
        names_in(&self.path.with_extension(""))
    }

    /// The address that `segments` lead to from its folder.
    #[cfg(feature = "grammars")]
    pub(crate) fn address_of(&self, segments: &[&str]) -> Vec<String> {
        let mut address = names_in(self.path.parent().unwrap_or(&self.path));
        for &segment in segments {
            match segment {
                ".." => _ = address.pop(),
                "." | "" => {}
                name => address.push(name.to_owned()),
            }
        }
        address
    }
}

fn names_in(path: &Path) -> Vec<String> {
    let names = path.components().filter(|component| matches!(component, Component::Normal(_)));
    names.map(|name| name.as_os_str().to_string_lossy().into_owned()).collect()
}

/// The folder of the app that the file at `path` belongs to: the nearest with a `skslc.toml` or a repository,
/// else the first of `folders` that holds it, else its own.
pub fn app_folder(path: &Path, folders: &[PathBuf]) -> PathBuf {
    let is_root = |folder: &&Path| folder.join(CONFIG_NAME).exists() || folder.join(".git").exists();
    let marked = path.ancestors().skip(1).find(is_root).map(Path::to_owned);
    let given = || folders.iter().map(|folder| resolved(folder)).find(|folder| path.starts_with(folder));
    marked.or_else(given).unwrap_or_else(|| path.parent().unwrap_or(path).to_owned())
}

/// The files below `folder` whose names code in one of `hosts` can use.
pub fn files_of_app(folder: &Path, hosts: &[Host]) -> Vec<(Host, PathBuf)> {
    let host_of = |path: &Path| {
        Host::from_path(path).filter(|host| hosts.iter().any(|other| host.shares_names_with(*other)))
    };
    let found = walk::sources_in(folder, MAX_ENTRIES, |path| host_of(path).is_some());
    found.into_iter().filter_map(|path| Some((host_of(&path)?, path))).collect()
}
