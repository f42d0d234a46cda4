//! The files of a folder that may hold shaders.
//!
//! Invariant: no pipe, socket or device is opened or returned, and no link to a folder is followed. Each result
//! lists files by name, with a message for each place that cannot be read.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::files::{describe, is_shader, is_special};

/// The shaders below `folder` that are not hidden. A build takes these, since git often ignores generated ones.
pub fn shaders_in(folder: &Path) -> Vec<Result<PathBuf, String>> {
    walk(folder, is_hidden, |_| false)
}

/// The shaders below `folder`, and the files that `is_host` picks, less what git ignores. Hidden names count only
/// where a rule of git's asks for them.
#[cfg(feature = "gitignore")]
pub fn files_in(folder: &Path, is_host: impl Fn(&Path) -> bool) -> Vec<Result<PathBuf, String>> {
    let root = crate::files::resolved(folder);
    let mut rules = crate::gitignore::Rules::default();
    let is_ignored = |entry: &DirEntry| {
        let path = root.join(entry.path().strip_prefix(folder).unwrap_or(entry.path()));
        rules.ignore(&path, entry.file_type().is_dir()).unwrap_or_else(|| is_hidden(entry))
    };
    walk(folder, is_ignored, is_host)
}

fn is_hidden(entry: &DirEntry) -> bool {
    entry.file_name().as_encoded_bytes().starts_with(b".")
}

fn walk(
    folder: &Path,
    mut is_ignored: impl FnMut(&DirEntry) -> bool,
    is_host: impl Fn(&Path) -> bool,
) -> Vec<Result<PathBuf, String>> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter();
    let explain = |error: walkdir::Error| {
        let reason = error.io_error().map_or_else(|| error.to_string(), |error| describe(error, None));
        format!("cannot read `{}`: {reason}", error.path().unwrap_or(folder).display())
    };
    // A broken link with a shader's suffix counts, so that it is reported.
    let is_wanted = |path: &PathBuf| {
        if is_shader(path) { !path.is_dir() && !is_special(path) } else { is_host(path) && path.is_file() }
    };
    entries
        .filter_entry(|entry| entry.depth() == 0 || !is_ignored(entry))
        .map(|entry| entry.map(DirEntry::into_path).map_err(explain))
        .filter(|found| found.as_ref().map_or(true, is_wanted))
        .collect()
}
