//! Finds the files that a build names.
//!
//! Invariant: the order depends only on the calls and on the files' names, so the output is reproducible.

use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;

use sksl_project::{files, walk};

use crate::error::Report;
use crate::settings::Build;

/// A file that may be a shader.
pub(crate) struct Source {
    pub path: PathBuf,
    /// Its path below the folder that was added, which names its module.
    pub place: PathBuf,
    /// Whether it was added on its own, and so cannot be a header.
    pub is_named: bool,
}

pub(crate) fn find(build: &Build, report: &mut Report) -> Vec<Source> {
    if build.dirs.is_empty() && build.files.is_empty() {
        report.error("there is nothing to compile; add shaders with `dir` or `file`");
    }
    let named = |path: &PathBuf| Source {
        path: path.clone(),
        place: path.file_name().unwrap_or_default().into(),
        is_named: true,
    };
    let mut sources: Vec<_> = build.files.iter().map(named).collect();
    for folder in &build.dirs {
        report.watched.insert(folder.clone());
        if fs::metadata(folder).is_ok_and(|metadata| !metadata.is_dir()) {
            report.error(&format!("`{}` is not a folder; add one shader with `file`", folder.display()));
            continue;
        }
        let found = walk::shaders_in(folder);
        if found.is_empty() {
            report.warning(&format!(
                "there are no shaders in `{}`; their names end in `.sksl`, `.agsl`, `.rts`, `.frag` and the like",
                folder.display()
            ));
        }
        for path in found {
            match path {
                Ok(path) => {
                    let place = path.strip_prefix(folder).unwrap_or(&path).to_owned();
                    sources.push(Source { path, place, is_named: false });
                }
                Err(message) => report.error(&message),
            }
        }
    }
    let mut seen = HashSet::new();
    sources.retain(|source| seen.insert((files::resolved(&source.path), source.place.clone())));
    sources
}
