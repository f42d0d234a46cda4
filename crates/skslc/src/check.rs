//! `skslc check`
//!
//! Invariant: a file without `main` that is found in a folder is checked as a part of the shaders that
//! include it, since alone it would have another kind. Only if none does is it checked by itself. One that
//! is named is always checked by itself, but last, when it is known whether it lacks a `main` or needs none.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use sksl::{Diagnostic, Kind, Options};
use sksl_driver::rule_of;
use sksl_host::{Found, Host};
use sksl_project::files::{is_library, resolved};
use sksl_project::walk::{self, Selection};
use sksl_project::{Prepared, locked};
use sksl_syntax::{Code, Lint, Rule};

use crate::app;
use crate::batch::Batch;
use crate::failure::{Failure, Status};
use crate::files::Stream;
use crate::report::{Outcome, Stop, counted};
use crate::settings::{Settings, stage_files};

struct Job {
    input: Stream,
    /// The folder in which it was found, by its number among the inputs.
    folder: Option<usize>,
}

/// A file without `main`.
struct Library {
    input: Stream,
    source: String,
    is_included: bool,
}

/// What the jobs have found so far.
#[derive(Default)]
struct Progress {
    /// The files that shaders have read.
    included: BTreeSet<PathBuf>,
    /// The files without `main` that some shader may yet include, each with its text and whether it was named.
    waiting: BTreeMap<PathBuf, (String, bool)>,
    /// The folders in which no shader has turned up.
    empty: BTreeSet<usize>,
    files: usize,
    shaders: usize,
    embedded: usize,
    skipped: usize,
}

struct Checker<'a> {
    settings: &'a Settings,
    /// What each file of an app's source holds.
    hosts: BTreeMap<PathBuf, Result<Found, Failure>>,
    /// The fragment programs among the jobs.
    fragments: BTreeSet<PathBuf>,
    progress: Mutex<Progress>,
    linter: Option<Linter<'a>>,
}

/// Gives a shader's errors, and lints in place of the checker's, from its name on a command line, its text and its options.
type Linter<'a> = &'a (dyn Fn(&str, &str, &Options) -> Result<Vec<Diagnostic>, Failure> + Sync);

pub fn run(settings: &Settings, linter: Option<Linter>) -> Status {
    let (mut jobs, mut progress, mut batch) =
        (Vec::new(), Progress::default(), Batch::new(settings.reporter));
    let mut folders = 0;
    for (number, input) in settings.inputs.iter().enumerate() {
        let Some(folder) = input.path().filter(|path| path.is_dir()) else {
            jobs.push(Job { input: input.clone(), folder: None });
            continue;
        };
        let Selection { files: found, has_excluded } =
            walk::select(folder, &settings.excluded, |path| Host::from_path(path).is_some());
        folders += 1;
        progress.empty.extend((!has_excluded && found.iter().all(Result::is_ok)).then_some(number));
        found.into_iter().for_each(|file| match file {
            Ok(path) => jobs.push(Job { input: Stream::File(path), folder: Some(number) }),
            Err(message) => batch.report(Failure::usage(message).into()),
        });
    }
    let hosts = app::search(settings, jobs.iter().map(|job| (&job.input, job.folder.is_some())));
    let fragments = stage_files(jobs.iter().map(|job| &job.input), Kind::Fragment);
    let checker = Checker { settings, hosts, fragments, progress: Mutex::new(progress), linter };
    batch.run(&jobs, |job| checker.check(job));
    let libraries = locked(&checker.progress).take_libraries();
    batch.run(&libraries, |library| {
        let prepared = settings.prepare(&library.input);
        checker.check_text(&library.input, &library.source, &prepared, library.is_included)
    });
    let progress = locked(&checker.progress);
    for &number in &progress.empty {
        let message = format!("there are no shaders in `{}`", settings.inputs[number].name(""));
        batch.report(Failure::usage(message).into());
    }
    let summary = (folders > progress.empty.len()).then(|| progress.summary(batch.counts()));
    batch.finish().max(settings.reporter.report(Outcome { summary, ..Outcome::default() }))
}

impl Checker<'_> {
    fn check(&self, job: &Job) -> Result<Outcome, Stop> {
        match job.input.path().and_then(|path| self.hosts.get(path)) {
            Some(found) => self.host(job, found.as_ref().map_err(Failure::clone)?),
            None => self.shader(job),
        }
    }

    fn shader(&self, job: &Job) -> Result<Outcome, Stop> {
        self.has_shaders(job);
        let (source, prepared) = (job.input.read(self.settings.ledger())?, self.settings.prepare(&job.input));
        let Some(path) = job.input.path().filter(|_| is_library(&source)) else {
            let mut outcome = self.check_text(&job.input, &source, &prepared, false)?;
            outcome.diagnostics.extend(self.mismatches(job, &source, &prepared.options?));
            return Ok(outcome);
        };
        locked(&self.progress).waiting.insert(path.to_owned(), (source, job.folder.is_none()));
        Ok(Outcome::default())
    }

    /// A pair is compared once: for its fragment program, or else for a vertex program that was named.
    fn mismatches(&self, job: &Job, source: &str, options: &Options) -> Vec<Diagnostic> {
        let is_due = |other: &Path, kind| {
            let is_left_to_vertex = || job.folder.is_none() && !self.fragments.contains(&resolved(other));
            self.linter.is_none() && (kind == Kind::Vertex || is_left_to_vertex())
        };
        self.settings.mismatches(&job.input, source, options, is_due)
    }

    fn check_text(
        &self,
        input: &Stream,
        source: &str,
        prepared: &Prepared,
        is_included: bool,
    ) -> Result<Outcome, Stop> {
        let check = if is_included { sksl::check } else { sksl_driver::check_alone };
        let options = prepared.options.clone()?;
        let diagnostics = match self.linter {
            Some(linter) => linter(&input.name("-"), source, &options)?,
            None => check(source, &options),
        };
        self.count(prepared, |progress| progress.shaders += 1);
        Ok(diagnostics.into())
    }

    fn host(&self, job: &Job, found: &Found) -> Result<Outcome, Stop> {
        if found.has_ignored || !found.is_empty() {
            self.has_shaders(job);
        }
        if found.is_empty() {
            return Ok(Outcome::default());
        }
        let prepared = self.settings.prepare(&job.input);
        let options = prepared.options.clone()?;
        let mut report = found.check(&options);
        if let Some(linter) = self.linter {
            relint(&mut report.diagnostics, found, &job.input.name(""), &options, linter)?;
        }
        self.count(&prepared, |progress| {
            progress.shaders += report.checked;
            progress.embedded += report.checked;
            progress.skipped += report.skipped;
        });
        Ok(report.diagnostics.into())
    }

    fn has_shaders(&self, job: &Job) {
        if let Some(folder) = job.folder {
            locked(&self.progress).empty.remove(&folder);
        }
    }

    /// Records a file that has been checked.
    fn count(&self, prepared: &Prepared, add: impl FnOnce(&mut Progress)) {
        let read = Vec::from_iter(prepared.files_read().iter().map(|path| resolved(path)));
        let mut progress = locked(&self.progress);
        progress.included.extend(read);
        progress.files += 1;
        add(&mut progress);
    }
}

/// Leaves of the `diagnostics` of the host file called `file` its errors and what it has skipped, and adds what
/// `linter` says of its shaders.
fn relint(
    diagnostics: &mut Vec<Diagnostic>,
    found: &Found,
    file: &str,
    options: &Options,
    linter: Linter,
) -> Result<(), Failure> {
    let is_lint =
        |found: &Diagnostic| matches!(rule_of(found), Rule::Lint(lint) if lint != Lint::SkippedShader);
    diagnostics.retain(|diagnostic| !is_lint(diagnostic));
    // The other errors are the checker's, which have been told or have made the shader a skipped one.
    let is_new = |found: &Diagnostic| {
        is_lint(found) || matches!(rule_of(found), Rule::Code(Code::Budget | Code::NotEvaluable))
    };
    let mut told = BTreeSet::new();
    for (shader, name) in found.shaders.iter().zip(app::names(found, file)) {
        let lints =
            shader.with_fitting_fixes(linter(&name, shader.text(), &shader.options(options.clone()))?);
        diagnostics.extend(lints.into_iter().filter(|found| is_new(found) && told.insert(found.to_string())));
    }
    Ok(())
}

impl Progress {
    /// The files without `main` that are still to be checked.
    fn take_libraries(&mut self) -> Vec<Library> {
        let library = |(path, (source, is_named)): (PathBuf, _)| {
            let is_included = self.included.contains(&resolved(&path));
            (is_named || !is_included).then_some(Library { input: Stream::File(path), source, is_included })
        };
        std::mem::take(&mut self.waiting).into_iter().filter_map(library).collect()
    }

    fn summary(&self, (errors, warnings): (usize, usize)) -> String {
        let Self { embedded, skipped, .. } = self;
        let [shaders, files] =
            [counted(self.shaders, "shader", "shaders"), counted(self.files, "file", "files")];
        let [errors, warnings] =
            [counted(errors, "error", "errors"), counted(warnings, "warning", "warnings")];
        format!("checked {shaders} ({embedded} embedded) in {files}, {skipped} skipped: {errors}, {warnings}")
    }
}
