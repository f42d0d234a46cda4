//! What all commands on shaders share.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use sksl::{Diagnostic, Kind, Options};
use sksl_project::files::{kind_by_suffix, output_stem, resolved};
use sksl_project::{Excluded, Ledger, Prepared, Project, other_stage};

use crate::app::Line;
use crate::files::Stream;
use crate::report::Reporter;

pub struct Settings {
    pub inputs: Vec<Stream>,
    /// The line of each input that was given as `FILE:LINE`.
    pub lines: BTreeMap<PathBuf, Line>,
    pub options: Options,
    pub project: Project,
    pub excluded: Excluded,
    pub reporter: Reporter,
}

impl Settings {
    /// Reads and writes this run's files.
    pub fn ledger(&self) -> &Ledger {
        self.project.ledger()
    }

    /// The options for one input, with those of its `skslc.toml`.
    pub fn prepare(&self, input: &Stream) -> Prepared {
        self.project.prepare(input.path(), self.options.clone())
    }

    /// The lint `stage-mismatch` for one input, if `is_due` says so of the path and the kind of its other stage.
    pub fn mismatches(
        &self,
        input: &Stream,
        source: &str,
        options: &Options,
        is_due: impl Fn(&Path, Kind) -> bool,
    ) -> Vec<Diagnostic> {
        let path =
            input.path().filter(|path| other_stage(path).is_some_and(|(other, kind)| is_due(&other, kind)));
        let other = path.and_then(|path| self.project.other_stage(path, &self.options));
        other.map_or_else(Vec::new, |other| other.mismatches(source, options))
    }
}

/// Those of `inputs` that are named as the stage `kind` of a pipeline, resolved.
pub fn stage_files<'a>(inputs: impl Iterator<Item = &'a Stream>, kind: Kind) -> BTreeSet<PathBuf> {
    let is_of_kind = |path: &&Path| kind_by_suffix(output_stem(path).as_ref()) == Some(kind);
    inputs.filter_map(Stream::path).filter(is_of_kind).map(resolved).collect()
}
