//! A file with its options: the programs that it holds, and the other files that they read.
//!
//! Invariant: an offset into a file means the same to the compiler and to the editor, also in a string
//! literal.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use sksl::Options;
use sksl_driver::Settings;
use sksl_host::{Embedded, Found, Search, Source};
use sksl_ide::query::{self, At, Place, Queries};
use sksl_project::{OtherStage, Prepared, Problem, Project, files};
use sksl_syntax::{Code, SourceMap};

use crate::buffers::Buffers;
use crate::document::{Document, Role};

pub(crate) struct Unit {
    pub document: Arc<Document>,
    /// Its name in diagnostics.
    name: String,
    /// `None` for a file that was never saved, which is in no project.
    prepared: Option<Prepared>,
    /// The other program of its pipeline.
    other_stage: Option<OtherStage>,
    /// The shaders in its strings, if it is a host.
    literals: Found,
    /// The other files of its app that were read for those.
    app_files: Vec<PathBuf>,
    is_cut_off: Cell<bool>,
    buffers: Arc<Buffers>,
    others: RefCell<FxHashMap<String, Option<Arc<Document>>>>,
}

impl Unit {
    pub fn new(buffers: &Arc<Buffers>, project: &Project, document: Arc<Document>) -> Self {
        let path = document.path.as_deref();
        let Search { mut found, read: app_files } = match document.role {
            Role::Host(host) => {
                let own = Source { host, path: document.key.clone(), file: document.source() };
                sksl_host::search(&[own], || {
                    path.map(|_| buffers.app_of(&document.key, host)).unwrap_or_default()
                })
            }
            Role::Shader | Role::Settings | Role::Foreign => Search::default(),
        };
        Self {
            name: document.name(),
            prepared: path.map(|path| project.prepare(Some(path), Options::new())),
            other_stage: path.and_then(|path| project.other_stage(path, &Options::new())),
            literals: found.pop().unwrap_or_default(),
            app_files,
            is_cut_off: Cell::default(),
            buffers: buffers.clone(),
            others: RefCell::default(),
            document,
        }
    }

    /// Its options, or plain ones while its settings have mistakes.
    fn options(&self) -> Options {
        let options = self.prepared.as_ref().and_then(|prepared| prepared.options.clone().ok());
        sksl_port::with_ports(options.unwrap_or_else(|| Options::new().file_name(&*self.name)))
    }

    /// What `skslc check` says about it.
    pub fn check(&self) -> Result<Vec<sksl::Diagnostic>, String> {
        let found = self.diagnose();
        let loses_files = |diagnostic: &sksl::Diagnostic| {
            [Code::Directive, Code::Include, Code::Config].map(Code::name).contains(&diagnostic.code())
        };
        self.is_cut_off.set(found.as_ref().map_or(true, |all| all.iter().any(loses_files)));
        found
    }

    /// Whether its check has found an error that keeps it from some of its other files.
    pub fn is_cut_off(&self) -> bool {
        self.is_cut_off.get()
    }

    /// The syntax errors that it has by itself. As a part of another file, its unfinished end would be blamed on that.
    pub fn syntax_errors(&self) -> Vec<sksl::Diagnostic> {
        let errors = sksl_ide::format::syntax_errors(self.document.text.as_str());
        sksl_driver::error_in(SourceMap::of(self.document.source()), errors).diagnostics().to_vec()
    }

    /// What is wrong with its settings.
    pub fn problem(&self) -> Option<&Problem> {
        self.prepared.as_ref().and_then(|prepared| prepared.options.as_ref().err())
    }

    fn diagnose(&self) -> Result<Vec<sksl::Diagnostic>, String> {
        let check = |run: &dyn Fn(&Options) -> Vec<sksl::Diagnostic>| match self.problem() {
            Some(Problem::Config(error)) => Ok(error.diagnostics().to_vec()),
            Some(Problem::Unreadable(message)) => Err(message.clone()),
            None => Ok(run(&self.options())),
        };
        match self.document.role {
            Role::Shader => check(&|options| {
                let text = self.document.text.as_str();
                let mismatches = self.other_stage.iter().flat_map(|other| other.mismatches(text, options));
                sksl_driver::check_alone(text, options).into_iter().chain(mismatches).collect()
            }),
            Role::Host(_) if self.is_plain_host() => Ok(Vec::new()),
            Role::Host(_) => check(&|options| self.literals.check(options).diagnostics),
            Role::Settings => check(&|_| Vec::new()),
            Role::Foreign => Ok(Vec::new()),
        }
    }

    /// Whether it is a host without shaders, to which not even a prelude matters.
    fn is_plain_host(&self) -> bool {
        matches!(self.document.role, Role::Host(_)) && self.literals.is_empty()
    }

    fn files_read(&self) -> Vec<PathBuf> {
        let prepared = self.prepared.iter().filter(|_| !self.is_plain_host());
        prepared.flat_map(Prepared::files_read).chain(self.app_files.iter().cloned()).collect()
    }

    /// The keys of the other files that it has read so far, or has looked for in vain.
    pub fn reads(&self) -> Vec<PathBuf> {
        let missed = self.prepared.iter().flat_map(Prepared::files_missed);
        let others = BTreeSet::from_iter(missed.chain(self.other_stage.iter().flat_map(OtherStage::files)));
        self.files_read().into_iter().chain(others).map(|path| files::resolved(&path)).collect()
    }

    /// The file that has this name in its diagnostics and answers.
    pub fn file(&self, name: &str) -> Option<Arc<Document>> {
        if name == self.name {
            return Some(self.document.clone());
        }
        self.others
            .borrow_mut()
            .entry(name.to_owned())
            .or_insert_with(|| self.buffers.load(name.as_ref()))
            .clone()
    }

    /// The file that `#include "path"` means in `from`, which it has read.
    pub fn included(&self, path: &str, from: &Document) -> Option<Arc<Document>> {
        self.file(&Settings::of(&self.options()).included_name(path, &self.name_of(from)?)?)
    }

    fn name_of(&self, file: &Document) -> Option<String> {
        let other = || self.files_read().into_iter().find(|path| files::resolved(path) == file.key);
        if file.key == self.document.key {
            Some(self.name.clone())
        } else {
            Some(other()?.to_string_lossy().into_owned())
        }
    }

    /// The text and options of each of its programs. Of a host's, only the one at `offset` if that is given.
    pub fn programs(&self, offset: Option<usize>) -> Vec<(&str, Options)> {
        let is_meant =
            |shader: &&Arc<Embedded>| offset.is_none_or(|offset| shader.covers(&self.name, offset));
        match self.document.role {
            Role::Shader => vec![(self.document.text.as_str(), self.options())],
            Role::Host(_) => {
                let meant = self.literals.shaders.iter().filter(is_meant);
                meant.map(|shader| (shader.text(), shader.options(self.options()))).collect()
            }
            Role::Settings | Role::Foreign => Vec::new(),
        }
    }

    /// Whether `file` is a part of one of its programs. What it reads only for a partner is not.
    pub fn holds(&self, file: &Document) -> bool {
        self.programs(None).iter().any(|program| self.is_part(file, program))
    }

    fn is_part(&self, file: &Document, (source, options): &(&str, Options)) -> bool {
        let map = sksl_driver::source_map(source, options);
        self.name_of(file).is_some_and(|name| map.files().any(|part| part.name == name))
    }

    /// The indices of its programs that the byte `offset` of `file` stands for. In a host, those are the ones with a
    /// literal there, or else the ones that `FILE:LINE` names.
    pub fn programs_at(&self, file: &Document, offset: usize) -> Vec<usize> {
        fn indices<T>(all: &[T], is_meant: impl Fn(&T) -> bool) -> Vec<usize> {
            (0..all.len()).filter(|&index| is_meant(&all[index])).collect()
        }
        let Role::Host(_) = file.role else {
            let is_own = file.key == self.document.key;
            return indices(&self.programs(None), |program| is_own || self.is_part(file, program));
        };
        let Some(name) = self.name_of(file) else { return Vec::new() };
        let around = indices(&self.literals.shaders, |shader| shader.covers(&name, offset));
        if !around.is_empty() {
            return around;
        }
        let line = file.text.position(offset).line as usize + 1;
        indices(&self.literals.shaders, |shader| shader.lines_in(&name).iter().any(|own| own.contains(&line)))
    }

    /// Asks each of its programs that holds `file`, and the byte `offset` of it if one is given.
    pub fn ask<T>(&self, file: &Document, offset: Option<usize>, ask: impl Fn(&Program) -> T) -> Vec<T> {
        let run = |(source, options): (&str, Options)| {
            query::inspect(source, &options, |queries| {
                let name = self.name_of(file).filter(|name| queries.has_file(name))?;
                Some(ask(&Program { queries, file: &name, unit: self }))
            })
        };
        self.programs(offset.filter(|_| file.key == self.document.key)).into_iter().filter_map(run).collect()
    }
}

/// One program of a unit, as seen from one of its files.
pub(crate) struct Program<'a, 'q> {
    pub queries: &'a Queries<'q>,
    /// The name of that file.
    pub file: &'a str,
    unit: &'a Unit,
}

impl Program<'_, '_> {
    pub fn at(&self, offset: usize) -> At<'_> {
        At { file: self.file, offset }
    }

    pub fn locate(&self, Place { file, range }: Place) -> Option<(Arc<Document>, Range<usize>)> {
        Some((self.unit.file(&file)?, range))
    }
}
