//! What git is told to ignore.
//!
//! Invariant: only the folders above a file decide, never the settings of the user. The `ignore` crate's own walk
//! would wait for ever on a `.gitignore` that is a pipe, so only its matcher is used.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use ignore::Match;
use ignore::gitignore::{Gitignore, GitignoreBuilder};

use crate::files;

/// Those of each folder that has been met.
#[derive(Default)]
pub(crate) struct Rules(HashMap<PathBuf, FolderRules>);

impl Rules {
    /// Whether the nearest rule about an absolute path ignores it; `None` if there is none.
    pub fn ignore(&mut self, path: &Path, is_folder: bool) -> Option<bool> {
        for folder in path.ancestors().skip(1) {
            let rules = self.0.entry(folder.to_owned()).or_insert_with(|| FolderRules::of(folder));
            match rules.patterns.matched(path, is_folder) {
                Match::Ignore(_) => return Some(true),
                Match::Whitelist(_) => return Some(false),
                // In a repository, the rules end at its root, as they do for git.
                Match::None if rules.is_repository => break,
                Match::None => {}
            }
        }
        None
    }
}

/// What one folder tells git to ignore.
struct FolderRules {
    patterns: Gitignore,
    is_repository: bool,
}

impl FolderRules {
    fn of(folder: &Path) -> Self {
        let is_repository = folder.join(".git").exists();
        let excludes = is_repository.then(|| git_folder(folder).join("info/exclude"));
        let mut builder = GitignoreBuilder::new(folder);
        for file in excludes.into_iter().chain([folder.join(".gitignore")]).filter(|file| file.is_file()) {
            // An error is a pattern that is not valid, which git passes over too.
            let _ = builder.add(file);
        }
        Self { patterns: builder.build().unwrap_or_else(|_| Gitignore::empty()), is_repository }
    }
}

/// Where git keeps a repository's data. In a work tree or a submodule, `.git` is a file that points there.
fn git_folder(root: &Path) -> PathBuf {
    let pointer = files::read(&root.join(".git")).unwrap_or_default();
    let own = root.join(pointer.strip_prefix("gitdir: ").map_or(".git", str::trim_end));
    own.join(files::read(&own.join("commondir")).unwrap_or_default().trim_end())
}
