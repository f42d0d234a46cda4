//! The compile command: one file, many files, or standard input.
//!
//! Invariant: all output names are checked before anything is written, and a shader with errors
//! writes nothing.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::fs;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use crate::args::Settings;
use crate::files::{self, Stream};
use crate::format::Format;
use crate::report::{Failure, Outcome, Status, Stop, is_unprintable};
use crate::{batch, depfile};

/// `-o`, `--out-dir`, `--emit`, `--minify` and `--depfile`.
#[derive(Default)]
pub struct Destination {
    pub output: Option<Stream>,
    pub folder: Option<PathBuf>,
    pub format: Option<Format>,
    pub minifies: bool,
    pub depfile: Option<Stream>,
}

struct Job<'a> {
    input: &'a Stream,
    output: Stream,
}

pub fn run(settings: &Settings, destination: &Destination) -> Status {
    let (jobs, format) = match plan(settings, destination) {
        Ok(planned) => planned,
        Err(failure) => return settings.reporter.report(failure),
    };
    let rules = destination.depfile.as_ref().map(|_| Mutex::new(Vec::new()));
    let status = batch::run(&jobs, settings.reporter, |job| {
        compile(job, format, settings, rules.as_ref()).unwrap_or_else(Outcome::from)
    });
    match destination.depfile.as_ref().zip(rules).filter(|_| status == Status::Success) {
        Some((file, rules)) => write_depfile(file, &mut batch::locked(&rules))
            .map_or_else(|it| settings.reporter.report(it), |()| status),
        None => status,
    }
}

fn write_depfile(file: &Stream, rules: &mut [depfile::Rule]) -> Result<(), Failure> {
    rules.sort();
    file.refuse_to_overwrite(
        rules.iter().flat_map(|(output, inputs)| inputs.iter().chain([output])).cloned(),
    )?;
    file.write(&depfile::text(rules)?)
}

fn plan<'a>(settings: &'a Settings, destination: &Destination) -> Result<(Vec<Job<'a>>, Format), Failure> {
    let format = destination.format()?;
    let job = |input| Ok(Job { input, output: destination.output_for(input, format)? });
    let jobs = settings.inputs.iter().map(job).collect::<Result<Vec<_>, _>>()?;
    check_outputs(&jobs)?;
    if let Some(file) = &destination.depfile {
        if jobs.iter().any(|job| job.input.path().and(job.output.path()).is_none() || job.output == *file) {
            return Err(Failure::usage(
                "`--depfile` needs an input and an output \
                 that are files, and a name of its own"
                    .to_owned(),
            ));
        }
        file.refuse_to_overwrite(jobs.iter().filter_map(|job| job.input.path().map(Path::to_owned)))?;
    }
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
        let suffix = suffix.unwrap_or_default().to_ascii_lowercase();
        let format = match self.format.or(Format::from_name(if suffix == "agsl" { "sksl" } else { &suffix }))
        {
            Some(format) => format,
            None if self.minifies && suffix != "spirv" => Format::Sksl,
            None if sksl::Kind::from_suffix(&suffix).is_some() => {
                return Err(Failure::usage(format!(
                    "`.{suffix}` is the suffix of a source; \
                     to write SkSL there, add `--emit sksl`"
                )));
            }
            None => Format::Binary,
        };
        match format {
            Format::Sksl if self.minifies => Ok(Format::Minified),
            _ if self.minifies => Err(Failure::usage(
                "`--minify` shortens SkSL, so it goes with \
                 `--emit sksl`; for SPIR-V there is `--strip`"
                    .to_owned(),
            )),
            _ => Ok(format),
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
        name.extend([".", format.suffix()].map(OsStr::new));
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
    let overwritten =
        inputs.find(|input| fs::canonicalize(input).is_ok_and(|input| existing.contains(&input)));
    overwritten.map_or(Ok(()), |input| Err(Failure::overwrites(input)))
}

fn compile(
    job: &Job,
    format: Format,
    settings: &Settings,
    rules: Option<&Mutex<Vec<depfile::Rule>>>,
) -> Result<Outcome, Stop> {
    let (source, prepared) = (job.input.read()?, settings.prepare(job.input));
    let mut encoded = format.encode(&source, prepared.options.as_ref().map_err(Clone::clone)?)?;
    job.output.refuse_to_overwrite(prepared.files_read())?;
    if let Some((rules, output)) = rules.zip(job.output.path()) {
        let inputs = job.input.path().map(Path::to_owned).into_iter().chain(prepared.files_read());
        batch::locked(rules).push((output.to_owned(), inputs.collect()));
    }
    if job.output == Stream::Standard && std::io::stdout().is_terminal() {
        let is_harmful = |c: char| is_unprintable(c) && !"\t\r\n".contains(c);
        encoded.bytes = String::from_utf8_lossy(&encoded.bytes).replace(is_harmful, "?").into_bytes();
    }
    Ok(Outcome { failure: job.output.write(&encoded.bytes).err(), ..encoded.warnings.into() })
}
