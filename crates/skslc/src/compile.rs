//! The compile command: one file, many files, or standard input.
//!
//! Invariant: every shader is compiled, and so every input known, before anything is written. A shader
//! with errors writes nothing.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use sksl::{Kind, Severity};
use sksl_driver::is_unprintable;
use sksl_project::Ledger;
use sksl_project::files::{describe, resolved};

use crate::app;
use crate::batch::Batch;
use crate::destination::Destination;
use crate::failure::{Failure, Status};
use crate::files::Stream;
use crate::format::Format;
use crate::report::{Outcome, Stop};
use crate::settings::{Settings, stage_files};
use crate::{bindings, depfile, suffix};

struct Job<'a> {
    input: &'a Stream,
    output: Stream,
    product: OnceLock<Product>,
}

/// What a shader without errors gives.
struct Product {
    bytes: Vec<u8>,
    /// Other than the shader.
    files_read: Vec<PathBuf>,
}

pub fn run(settings: &Settings, destination: &Destination) -> Status {
    let (jobs, format) = match plan(settings, destination) {
        Ok(planned) => planned,
        Err(failure) => return settings.reporter.report(failure),
    };
    let mut batch = Batch::new(settings.reporter);
    let vertex_programs = stage_files(settings.inputs.iter(), Kind::Vertex);
    batch.run(&jobs, |job| compile(job, format, destination, settings, &vertex_programs));
    if let Err(failure) = write_all(&jobs, destination.depfile.as_ref(), settings.ledger(), &mut batch) {
        batch.report(failure.into());
    }
    batch.finish()
}

fn write_all(
    jobs: &[Job],
    depfile: Option<&Stream>,
    ledger: &Ledger,
    batch: &mut Batch,
) -> Result<(), Failure> {
    jobs.iter().map(|job| &job.output).chain(depfile).try_for_each(|output| output.admit(ledger))?;
    depfile.map_or(Ok(()), |depfile| suffix::refuse_source(depfile, "a depfile"))?;
    // An output that was written without its rule would pass for up to date, so the rules come first.
    let rules = depfile.map(|_| depfile::text(jobs.iter().filter_map(Job::rule).collect())).transpose()?;
    batch.run(jobs, |job| {
        let failure = job.product.get().and_then(|product| job.output.write(ledger, &product.bytes).err());
        Ok(Outcome { failure, ..Outcome::default() })
    });
    let Some((depfile, rules)) = depfile.zip(rules).filter(|_| batch.status() == Status::Success) else {
        return Ok(());
    };
    jobs.iter().filter_map(|job| job.output.path()).for_each(|output| ledger.protect(output));
    depfile.write(ledger, &rules)
}

impl Job<'_> {
    fn rule(&self) -> Option<depfile::Rule<'_>> {
        let others = &self.product.get()?.files_read;
        Some(depfile::Rule { output: self.output.path()?, shader: self.input.path()?, others })
    }
}

fn plan<'a>(settings: &'a Settings, destination: &Destination) -> Result<(Vec<Job<'a>>, Format), Failure> {
    let format = destination.format()?;
    let job =
        |input| Ok(Job { input, output: destination.output_for(input, format)?, product: OnceLock::new() });
    let jobs = settings.inputs.iter().map(job).collect::<Result<Vec<_>, Failure>>()?;
    refuse_shared_outputs(&jobs)?;
    if let Format::Bindings(_) = format {
        jobs.iter().try_for_each(|job| bindings::refuse_foreign(&job.output))?;
    }
    if let Some(file) = &destination.depfile {
        let place = file.path().map(resolved);
        let is_unfit = |job: &Job| {
            job.input.path().and(job.output.path()).is_none_or(|output| Some(resolved(output)) == place)
        };
        if jobs.iter().any(is_unfit) {
            let message = "`--depfile` needs an input and an output that are files, and a name of its own";
            return Err(Failure::usage(message));
        }
    }
    if format == Format::Binary && jobs[0].output == Stream::Standard && std::io::stdout().is_terminal() {
        return Err(Failure::usage("binary SPIR-V is not for a terminal; use `-o FILE` or `--emit spvasm`"));
    }
    if let Some(folder) = &destination.folder {
        fs::create_dir_all(folder)
            .map_err(|error| Failure::unwritable(&folder.to_string_lossy(), &describe(&error, None)))?;
    }
    Ok((jobs, format))
}

fn refuse_shared_outputs(jobs: &[Job]) -> Result<(), Failure> {
    let mut owners = BTreeMap::new();
    for job in jobs {
        let Some(output) = job.output.path() else { continue };
        if let Some(other) = owners.insert(output.as_os_str(), job.input) {
            let (first, second) = (other.name("<stdin>"), job.input.name("<stdin>"));
            return Err(Failure::usage(format!(
                "`{first}` and `{second}` would both be written to `{}`",
                output.display()
            )));
        }
    }
    Ok(())
}

/// A fragment program is compared with its vertex program if that is among the `vertex_programs` of this run.
fn compile(
    job: &Job,
    format: Format,
    destination: &Destination,
    settings: &Settings,
    vertex_programs: &BTreeSet<PathBuf>,
) -> Result<Outcome, Stop> {
    let prepared = settings.prepare(job.input);
    let (source, options) = app::shader(settings, job.input, || Ok(prepared.options.clone()?))?;
    let is_due = |other: &Path, _| vertex_programs.contains(&resolved(other));
    let mismatches = match vertex_programs.is_empty() {
        true => Vec::new(),
        false => settings.mismatches(job.input, &source, &options, is_due),
    };
    let mut encoded = match format {
        Format::Bindings(language) => {
            bindings::encode(language, &source, options, [job.input, &job.output], destination)?
        }
        _ => format.encode(&source, &options)?,
    };
    if job.output == Stream::Standard && std::io::stdout().is_terminal() {
        let is_harmful = |c: char| is_unprintable(c) && !"\t\r\n".contains(c);
        encoded.bytes = String::from_utf8_lossy(&encoded.bytes).replace(is_harmful, "?").into_bytes();
    }
    if mismatches.iter().all(|found| found.severity() != Severity::Error) {
        job.product.get_or_init(|| Product { bytes: encoded.bytes, files_read: prepared.files_read() });
    }
    Ok([encoded.warnings, mismatches].concat().into())
}
