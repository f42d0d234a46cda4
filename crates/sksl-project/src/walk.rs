//! The files of a folder that may hold shaders.
//!
//! Invariant: no pipe, socket or device is opened or returned, and no link to a folder is followed. Each result
//! lists files by name, with a message for each place that cannot be read.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::files::{describe, is_shader, is_special};

/// The shaders below `folder` that are not hidden. A build takes these, since git often ignores generated ones.
pub fn shaders_in(folder: &Path) -> Vec<Result<PathBuf, String>> {
    walk(folder, usize::MAX, is_hidden, |_| false)
}

/// The shaders below `folder`, and the files that `is_host` picks, less what git ignores. Hidden names count only
/// where a rule of git's asks for them.
#[cfg(feature = "gitignore")]
pub fn files_in(folder: &Path, is_host: impl Fn(&Path) -> bool) -> Vec<Result<PathBuf, String>> {
    walk_like_git(folder, usize::MAX, |_, _| false, is_host)
}

/// Of those, the files that `is_host` picks among the first `limit` entries, less installed packages.
#[cfg(feature = "gitignore")]
pub fn sources_in(folder: &Path, limit: usize, is_host: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
    let found = walk_like_git(folder, limit, |path, _| path.ends_with("node_modules"), &is_host);
    found.into_iter().flatten().filter(|path| is_host(path)).collect()
}

/// The files of a folder that a command works on.
#[cfg(feature = "gitignore")]
pub struct Selection {
    /// As [`files_in`] gives them.
    pub files: Vec<Result<PathBuf, String>>,
    /// Whether a glob has left anything out.
    pub has_excluded: bool,
}

/// As [`files_in`], less what `excluded` or any `skslc.toml` above a file leaves out. A folder that the user
/// names although a `skslc.toml` excludes it is wanted after all.
#[cfg(feature = "gitignore")]
pub fn select(folder: &Path, excluded: &crate::Excluded, is_host: impl Fn(&Path) -> bool) -> Selection {
    use crate::exclude::{Globs, configured_in};

    let (root, from_flags) = (crate::files::resolved(folder), excluded.globs_for(folder));
    let (mut from_configs, mut has_excluded) = (std::collections::HashMap::<PathBuf, Globs>::new(), false);
    let is_excluded = |path: &Path, is_folder: bool| {
        let by_config_in = |above: &Path| {
            if !from_configs.contains_key(above) {
                let is_overruled = |globs: &Globs| above != root && globs.exclude(&root, true);
                let globs = Some(configured_in(above)).filter(|globs| !is_overruled(globs));
                from_configs.insert(above.to_owned(), globs.unwrap_or_default());
            }
            from_configs[above].exclude(path, is_folder)
        };
        let is_excluded = from_flags.exclude(path, is_folder) || path.ancestors().skip(1).any(by_config_in);
        has_excluded |= is_excluded;
        is_excluded
    };
    let files = walk_like_git(folder, usize::MAX, is_excluded, is_host);
    Selection { files, has_excluded }
}

/// `is_excluded` is asked about each absolute path that git keeps, and is told whether it is a folder.
#[cfg(feature = "gitignore")]
fn walk_like_git(
    folder: &Path,
    limit: usize,
    mut is_excluded: impl FnMut(&Path, bool) -> bool,
    is_host: impl Fn(&Path) -> bool,
) -> Vec<Result<PathBuf, String>> {
    let root = crate::files::resolved(folder);
    let mut rules = crate::gitignore::Rules::default();
    let is_ignored = |entry: &DirEntry| {
        let path = root.join(entry.path().strip_prefix(folder).unwrap_or(entry.path()));
        let is_folder = entry.file_type().is_dir();
        rules.ignore(&path, is_folder).unwrap_or_else(|| is_hidden(entry)) || is_excluded(&path, is_folder)
    };
    walk(folder, limit, is_ignored, is_host)
}

fn is_hidden(entry: &DirEntry) -> bool {
    entry.file_name().as_encoded_bytes().starts_with(b".")
}

fn walk(
    folder: &Path,
    limit: usize,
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
        .take(limit)
        .map(|entry| entry.map(DirEntry::into_path).map_err(explain))
        .filter(|found| found.as_ref().map_or(true, is_wanted))
        .collect()
}
