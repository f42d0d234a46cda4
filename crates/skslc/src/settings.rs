//! What all commands on shaders share.

use std::collections::BTreeMap;
use std::path::PathBuf;

use sksl::Options;
use sksl_project::{Excluded, Ledger, Prepared, Project};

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
}
