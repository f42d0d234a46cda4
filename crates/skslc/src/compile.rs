//! The compile command: one file, many files, or standard input.
//!
//! Invariant: all output names are checked before anything is written, and a shader with errors
//! writes nothing.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::fs;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use crate::args::Settings;
use crate::batch;
use crate::files::{self, Stream};
use crate::report::{Failure, Outcome, Status};

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Binary,
    Assembly,
}

/// `-o`, `--out-dir` and `--emit`.
#[derive(Default)]
pub struct Destination {
    pub output: Option<Stream>,
    pub folder: Option<PathBuf>,
    pub format: Option<Format>,
}

struct Job<'a> {
    input: &'a Stream,
    output: Stream,
}

pub fn run(settings: &Settings, destination: &Destination) -> Status {
    match plan(settings, destination) {
        Ok((jobs, format)) => batch::run(&jobs, settings.reporter, |job| {
            compile(job, format, settings).unwrap_or_else(Outcome::from)
        }),
        Err(failure) => settings.reporter.report(failure),
    }
}

fn plan<'a>(settings: &'a Settings, destination: &Destination) -> Result<(Vec<Job<'a>>, Format), Failure> {
    let format = destination.format()?;
    let job = |input| Ok(Job { input, output: destination.output_for(input, format)? });
    let jobs = settings.inputs.iter().map(job).collect::<Result<Vec<_>, _>>()?;
    check_outputs(&jobs)?;
    if format == Format::Binary && jobs[0].output == Stream::Standard && std::io::stdout().is_terminal() {
        return Err(Failure::usage(
            "binary SPIR-V is not for a terminal; use `-o FILE` or `--emit spvasm`".to_owned(),
        ));
    }
    if let Some(folder) = &destination.folder {
        fs::create_dir_all(folder).map_err(|error| {
            Failure::unwritable(&folder.to_string_lossy(), &files::describe(&error, None))
        })?;
    }
    Ok((jobs, format))
}

impl Destination {
    fn format(&self) -> Result<Format, Failure> {
        let suffix =
            self.output.as_ref().and_then(Stream::path).and_then(Path::extension).and_then(OsStr::to_str);
        match (self.format, suffix) {
            (Some(format), _) => Ok(format),
            (None, Some("spvasm")) => Ok(Format::Assembly),
            (None, Some(suffix))
                if matches!(suffix, "wgsl" | "metal" | "hlsl" | "glsl" | "sksl" | "agsl")
                    || sksl::Kind::from_suffix(suffix).is_some() =>
            {
                Err(Failure::usage(format!(
                    "cannot write a `.{suffix}` file; the outputs are `.spv` and `.spvasm`"
                )))
            }
            (None, _) => Ok(Format::Binary),
        }
    }

    fn output_for(&self, input: &Stream, format: Format) -> Result<Stream, Failure> {
        let path = match (&self.output, input.path(), &self.folder) {
            (Some(output), ..) => return Ok(output.clone()),
            (None, None, None) => return Ok(Stream::Standard),
            (None, None, Some(_)) => {
                return Err(Failure::usage(
                    "standard input has no name for `--out-dir`; use `-o`".to_owned(),
                ));
            }
            (None, Some(path), _) => path,
        };
        let drops_suffix = path.extension().is_some_and(|suffix| suffix == "sksl" || suffix == "agsl");
        let mut name =
            if drops_suffix { path.file_stem() } else { path.file_name() }.unwrap_or_default().to_owned();
        name.push(if format == Format::Binary { ".spv" } else { ".spvasm" });
        Ok(Stream::File(self.folder.as_deref().unwrap_or(Path::new("")).join(name)))
    }
}

/// Refuses two inputs with one output, and an output that is an input.
fn check_outputs(jobs: &[Job]) -> Result<(), Failure> {
    let (mut owners, mut existing) = (BTreeMap::new(), BTreeSet::new());
    for job in jobs {
        let Some(output) = job.output.path() else { continue };
        if let Some(other) = owners.insert(output.as_os_str(), job.input) {
            let (first, second) = (other.name("<stdin>"), job.input.name("<stdin>"));
            return Err(Failure::usage(format!(
                "`{first}` and `{second}` would both be written to `{}`",
                output.display()
            )));
        }
        existing.extend(output.is_file().then(|| fs::canonicalize(output).ok()).flatten());
    }
    let mut inputs = jobs.iter().filter(|_| !existing.is_empty()).filter_map(|job| job.input.path());
    match inputs.find(|input| fs::canonicalize(input).is_ok_and(|input| existing.contains(&input))) {
        Some(input) => {
            Err(Failure::usage(format!("the output would overwrite the input `{}`", input.display())))
        }
        None => Ok(()),
    }
}

fn compile(job: &Job, format: Format, settings: &Settings) -> Result<Outcome, Failure> {
    Ok(match sksl::compile(&job.input.read()?, &settings.options_for(job.input)) {
        Ok(output) => {
            let bytes =
                if format == Format::Binary { output.to_bytes() } else { output.disassemble().into_bytes() };
            Outcome { failure: job.output.write(&bytes).err(), ..output.warnings().to_vec().into() }
        }
        Err(error) => error.diagnostics().to_vec().into(),
    })
}
