//! The files that `--exclude`, and `exclude` in `skslc.toml`, leave out.
//!
//! Invariant: a glob means what it would in a `.gitignore` in the folder that it is relative to.

use std::path::Path;

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use crate::files::resolved;

/// Globs from the command line.
#[derive(Clone, Default)]
pub struct Excluded(Vec<String>);

impl Excluded {
    /// Adds a glob, or says why it is none.
    pub fn add(&mut self, glob: &str) -> Result<(), String> {
        validate(glob).map(|()| self.0.push(glob.to_owned()))
    }

    /// Whether a file that the user has named is left out.
    pub fn has_file(&self, path: &Path) -> bool {
        !self.0.is_empty()
            && path.file_name().is_some_and(|name| {
                let folder = path.parent().unwrap_or(Path::new(""));
                self.globs_for(folder).exclude(&resolved(folder).join(name), false)
            })
    }

    /// The globs for a walk of `folder`. They are relative to it and to the current folder, or are absolute.
    pub(crate) fn globs_for(&self, folder: &Path) -> Globs {
        let (here, folder) = (resolved(Path::new("")), resolved(folder));
        let absolute = Vec::from_iter(self.0.iter().filter(|glob| glob.starts_with('/')).cloned());
        Globs(vec![matcher(&here, &self.0), matcher(&folder, &self.0), matcher(Path::new("/"), &absolute)])
    }
}

/// Lists of globs, each with the folder that it is relative to.
#[derive(Default)]
pub(crate) struct Globs(Vec<Gitignore>);

impl Globs {
    pub fn below(folder: &Path, globs: &[String]) -> Self {
        Self(vec![matcher(folder, globs)])
    }

    /// Whether they leave out an absolute path, or a folder that it lies in.
    pub fn exclude(&self, path: &Path, is_folder: bool) -> bool {
        let mut around = self.0.iter().filter(|list| !list.is_empty() && path.starts_with(list.path()));
        around.any(|list| list.matched_path_or_any_parents(path, is_folder).is_ignore())
    }
}

/// Says why `glob` is none, if so.
pub(crate) fn validate(glob: &str) -> Result<(), String> {
    match GitignoreBuilder::new("").add_line(None, glob) {
        Err(ignore::Error::Glob { err: reason, .. }) => Err(format!("`{glob}` is no glob: {reason}")),
        Err(other) => Err(other.to_string()),
        Ok(_) => Ok(()),
    }
}

fn matcher(folder: &Path, globs: &[String]) -> Gitignore {
    let mut builder = GitignoreBuilder::new(folder);
    for glob in globs {
        let glob = if cfg!(windows) { glob.replace('\\', "/") } else { glob.clone() };
        // Shells complete a path with `./`, which git would never match. Each glob has been validated.
        let _ = builder
            .add_line(None, glob.strip_prefix('.').filter(|rest| rest.starts_with('/')).unwrap_or(&glob));
    }
    builder.build().unwrap_or_else(|_| Gitignore::empty())
}

/// What the `skslc.toml` in `folder` itself leaves out. Its mistakes are reported with the shaders.
pub(crate) fn configured_in(folder: &Path) -> Globs {
    let path = folder.join(crate::CONFIG_NAME);
    let config = crate::files::read(&path).ok().and_then(|text| crate::Config::parse(&path, text).ok());
    config.map_or_else(Globs::default, |config| Globs::below(folder, &config.exclude))
}
