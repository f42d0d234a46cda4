//! The files of a folder that may hold shaders.
//!
//! Invariant: only the folder's own tree and the folders above it decide what is ignored, never the
//! settings of the user. No pipe, socket or device is opened or returned. The `ignore` crate's own walk
//! would wait for ever on a `.gitignore` that is a pipe, so only its matcher is used.

use std::fs::{self, DirEntry};
use std::path::{Path, PathBuf};

use ignore::Match;
use ignore::gitignore::{Gitignore, GitignoreBuilder};
use sksl_host::Host;
use sksl_project::files::{self, describe, is_shader, is_special, resolved};

/// The shaders and host files below `folder` by name, or a message for each place that cannot be read.
pub fn files_in(folder: &Path) -> Vec<Result<PathBuf, String>> {
    let absolute = resolved(folder);
    let mut above = Vec::from_iter(absolute.ancestors().skip(1).map(Rules::of));
    above.reverse();
    let is_in_repository = absolute.ancestors().any(is_repository);
    let mut walk = Walk { rules: above, is_in_repository, found: Vec::new() };
    walk.enter(folder, &absolute);
    walk.found
}

struct Walk {
    /// Those of each folder from the root to the current one.
    rules: Vec<Rules>,
    is_in_repository: bool,
    found: Vec<Result<PathBuf, String>>,
}

impl Walk {
    fn enter(&mut self, folder: &Path, absolute: &Path) {
        let mut entries: Vec<DirEntry> = match fs::read_dir(folder).and_then(Iterator::collect) {
            Ok(entries) => entries,
            Err(error) => {
                let message = format!("cannot read `{}`: {}", folder.display(), describe(&error, None));
                return self.found.push(Err(message));
            }
        };
        entries.sort_by_cached_key(DirEntry::file_name);
        self.rules.push(Rules::of(absolute));
        for entry in entries {
            let path = entry.path();
            let absolute = absolute.join(entry.file_name());
            let is_folder = entry.file_type().is_ok_and(|file_type| file_type.is_dir());
            if self.ignores(&absolute, is_folder) {
                continue;
            }
            if is_folder {
                self.enter(&path, &absolute);
            } else if may_hold_shaders(&path) {
                self.found.push(Ok(path));
            }
        }
        self.rules.pop();
    }

    /// The nearest rule decides. Without one, hidden names are ignored.
    fn ignores(&self, path: &Path, is_folder: bool) -> bool {
        for rules in self.rules.iter().rev() {
            match rules.patterns.matched(path, is_folder) {
                Match::Ignore(_) => return true,
                Match::Whitelist(_) => return false,
                // In a repository, the rules end at its root, as they do for git.
                Match::None if rules.is_repository && self.is_in_repository => break,
                Match::None => {}
            }
        }
        path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
    }
}

/// A broken link with a shader's suffix counts, so that it is reported.
fn may_hold_shaders(path: &Path) -> bool {
    if is_shader(path) {
        !path.is_dir() && !is_special(path)
    } else {
        Host::from_path(path).is_some() && path.is_file()
    }
}

/// What one folder tells git to ignore.
struct Rules {
    patterns: Gitignore,
    is_repository: bool,
}

impl Rules {
    fn of(folder: &Path) -> Self {
        let is_repository = is_repository(folder);
        let excludes = is_repository.then(|| git_folder(folder).join("info/exclude"));
        let mut builder = GitignoreBuilder::new(folder);
        for file in excludes.into_iter().chain([folder.join(".gitignore")]).filter(|file| file.is_file()) {
            // An error is a pattern that is not valid, which git passes over too.
            let _ = builder.add(file);
        }
        Self { patterns: builder.build().unwrap_or_else(|_| Gitignore::empty()), is_repository }
    }
}

fn is_repository(folder: &Path) -> bool {
    folder.join(".git").exists()
}

/// Where git keeps a repository's data. In a work tree or a submodule, `.git` is a file that points there.
fn git_folder(root: &Path) -> PathBuf {
    let pointer = files::read(&root.join(".git")).unwrap_or_default();
    let own = root.join(pointer.strip_prefix("gitdir: ").map_or(".git", str::trim_end));
    own.join(files::read(&own.join("commondir")).unwrap_or_default().trim_end())
}
