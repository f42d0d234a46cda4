//! The two stages of a pipeline on disk.
//!
//! Invariant: they have one stem and lie in one folder, as `lit.vert` and `lit.frag` do, or `lit.vert.sksl`
//! and `lit.frag.sksl`. Neither is a part of the other, so no output depends on both.

use std::path::{Path, PathBuf};

use sksl::{Diagnostic, Kind, Options};
use sksl_driver::Settings;
use sksl_stages::Source;

use crate::files::{self, kind_by_suffix, output_stem};
use crate::{Prepared, Project};

/// Where the other stage lies and which it is, if `path` is named as a vertex or a fragment program.
pub fn other_stage(path: &Path) -> Option<(PathBuf, Kind)> {
    let stem = Path::new(output_stem(path));
    let (suffix, kind) = match kind_by_suffix(stem)? {
        Kind::Vertex => ("frag", Kind::Fragment),
        Kind::Fragment => ("vert", Kind::Vertex),
        _ => return None,
    };
    let mut name = files::with_suffix_like(stem, suffix).into_os_string();
    if let Some(last) = path.extension().filter(|_| path.file_name() != Some(stem.as_os_str())) {
        name.extend([".".as_ref(), last]);
    }
    Some((path.with_file_name(name), kind))
}

/// The program that would be in one pipeline with a shader.
pub struct OtherStage {
    /// Where it lies, or would.
    pub path: PathBuf,
    /// Vertex or fragment.
    pub kind: Kind,
    /// Its text and options, if it can be read.
    found: Option<(String, Prepared)>,
}

impl Project {
    /// The other stage of the shader at `path`. `options` are the caller's, as for [`Self::prepare`].
    pub fn other_stage(&self, path: &Path, options: &Options) -> Option<OtherStage> {
        let (path, kind) = other_stage(path)?;
        let unsaved = self.overlay.as_ref().and_then(|overlay| overlay(&path));
        let found = unsaved.or_else(|| files::read(&path).ok()).map(|text| {
            let mut options = options.clone().kind(kind);
            Settings::of_mut(&mut options).defines.iter_mut().for_each(|define| define.is_optional = true);
            (text, self.prepare(Some(&path), options))
        });
        Some(OtherStage { path, kind, found })
    }
}

impl OtherStage {
    /// The lint `stage-mismatch` for this and the shader, which has this text and these options.
    pub fn mismatches(&self, text: &str, options: &Options) -> Vec<Diagnostic> {
        let Some((other, Prepared { options: Ok(theirs), .. })) = &self.found else { return Vec::new() };
        let (own, other) = (Source { text, options }, Source { text: other, options: theirs });
        if self.kind == Kind::Vertex {
            sksl_stages::check(other, own)
        } else {
            sksl_stages::check(own, other)
        }
    }

    /// The files that have decided those, or would if they were there.
    pub fn files(&self) -> Vec<PathBuf> {
        let others = self.found.iter().flat_map(|(_, it)| [it.files_read(), it.files_missed()]).flatten();
        others.chain([self.path.clone()]).collect()
    }
}
