//! Finds the files that a build names.
//!
//! Invariant: the order depends only on the calls and on the files' names, so the output is reproducible.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use sksl_project::{files, walk};

use crate::error::Report;
use crate::settings::Build;

/// A file that may be a shader.
pub(crate) struct Source {
    pub path: PathBuf,
    /// Its one name, however it is reached.
    pub file: PathBuf,
    /// Its path below the folder that was added, which names its module.
    pub place: PathBuf,
    /// Whether it was named, and so cannot be a header.
    pub is_named: bool,
}

impl Source {
    fn new(path: PathBuf, place: PathBuf, is_named: bool) -> Self {
        Self { file: files::resolved(&path), path, place, is_named }
    }

    /// Whether a build script means this by `path`.
    pub fn is_at(&self, path: &Path) -> bool {
        self.file == files::resolved(path)
    }
}

pub(crate) fn find(build: &Build, report: &mut Report) -> Vec<Source> {
    let paired = build.pairs.iter().flat_map(|pair| [&pair.vertex, &pair.fragment]);
    let varied = build.variants.iter().map(|variant| &variant.shader);
    let mentioned =
        Vec::from_iter(paired.chain(varied).chain(build.per_instance.iter().map(|(path, _)| path)));
    if build.dirs.is_empty() && build.files.is_empty() && mentioned.is_empty() {
        report.error("there is nothing to compile; add shaders with `dir` or `file`");
    }
    let named = |path: &PathBuf| Source::new(path.clone(), path.file_name().unwrap_or_default().into(), true);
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
                    sources.push(Source::new(path, place, false));
                }
                Err(message) => report.error(&message),
            }
        }
    }
    for wanted in mentioned.into_iter().map(named) {
        match sources.iter_mut().find(|source| source.file == wanted.file) {
            Some(source) => source.is_named = true,
            None => sources.push(wanted),
        }
    }
    let mut seen = HashSet::new();
    sources.retain(|source| seen.insert((source.file.clone(), source.place.clone())));
    sources
}
