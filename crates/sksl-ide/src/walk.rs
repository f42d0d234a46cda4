//! The files of a folder that may hold shaders.
//!
//! Invariant: only the folder's own tree and the folders above it decide what is ignored, never the
//! settings of the user.

use std::path::{Path, PathBuf};

use ignore::WalkBuilder;
use sksl_host::Host;
use sksl_project::files::{describe, is_shader, resolved};

/// The shaders and host files below `folder` by name, or a message for each place that cannot be read.
pub fn files_in(folder: &Path) -> Vec<Result<PathBuf, String>> {
    // In a repository, the rules end at its root, as they do for git.
    let is_in_repository = resolved(folder).ancestors().any(|it| it.join(".git").exists());
    let mut walk = WalkBuilder::new(folder);
    walk.ignore(false).git_global(false).require_git(is_in_repository).sort_by_file_name(Ord::cmp);
    let wanted = |entry: Result<ignore::DirEntry, ignore::Error>| match entry {
        Ok(entry) => {
            let path = entry.into_path();
            let is_wanted =
                is_shader(&path) && !path.is_dir() || Host::from_path(&path).is_some() && path.is_file();
            is_wanted.then_some(Ok(path))
        }
        // Any other error is a pattern that is not valid, which git passes over too.
        Err(error) => error.io_error().map(|cause| {
            let path = if let ignore::Error::WithPath { path, .. } = &error { path } else { folder };
            Err(format!("cannot read `{}`: {}", path.display(), describe(&cause.kind().into(), None)))
        }),
    };
    walk.build().filter_map(wanted).collect()
}
