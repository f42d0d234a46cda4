//! The `render` command: draws a shader into a PNG, once or whenever one of its files is saved.
//!
//! Invariant: the output is written only when the whole picture is drawn, and is none of the files read.

mod picture;
mod request;
mod watch;

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

pub use picture::read_image;
use picture::{Compiled, Painter};
pub use request::{Drawing, Request, named_file};
use sksl_project::{CONFIG_NAME, Prepared};
use watch::Snapshot;

use crate::app;
use crate::batch::Batch;
use crate::failure::{Failure, Status};
use crate::files::Stream;
use crate::report::{MessageFormat, Outcome, Stop};
use crate::settings::Settings;
use crate::suffix::{self, Contents};

/// A file with one of these suffixes should not hold a PNG.
const OTHER_FORMATS: [&str; 12] =
    ["avif", "bmp", "exr", "gif", "jpeg", "jpg", "mp4", "spv", "svg", "tiff", "webm", "webp"];

/// A shader that has compiled.
struct Ready {
    source: String,
    options: sksl::Options,
    compiled: Compiled,
}

struct Job<'a> {
    settings: &'a Settings,
    input: &'a Stream,
    /// A probe needs none.
    output: Option<&'a Stream>,
    request: &'a Request,
    painter: Painter,
}

#[cold]
pub fn run(settings: &Settings, output: Option<&Stream>, request: &Request) -> Status {
    let mut job = Job { settings, input: &settings.inputs[0], output, request, painter: Painter::default() };
    if let Err(failure) = job.check_streams() {
        return settings.reporter.report(failure);
    }
    if request.watches {
        return job.watch();
    }
    let compiled = job.compile(&settings.prepare(job.input));
    job.draw(compiled)
}

impl Job<'_> {
    fn check_streams(&self) -> Result<(), Failure> {
        let ledger = self.settings.ledger();
        self.named_files().iter().for_each(|path| ledger.protect(path));
        let paths = self.input.path().and(self.output.map_or(self.input.path(), Stream::path));
        if self.request.watches && paths.is_none() {
            return Err(Failure::usage("`--watch` needs an input and an output that are files"));
        }
        let Some(output) = self.output else { return Ok(()) };
        output.admit(ledger)?;
        let suffix = suffix::of(output);
        let message = match output.path() {
            Some(path) if OTHER_FORMATS.contains(&&*suffix) || Contents::of(output) != Contents::Unknown => {
                format!(
                    "`render` writes a PNG, not `.{suffix}`; use `-o {}`",
                    path.with_extension("png").display()
                )
            }
            None if self.request.probes() => {
                "`--probe` prints to standard output; use `-o FILE.png`".to_owned()
            }
            None if std::io::stdout().is_terminal() => {
                "a PNG is not for a terminal; use `-o FILE.png`".to_owned()
            }
            _ => return Ok(()),
        };
        Err(Failure::usage(message))
    }

    /// The shader and its images.
    fn named_files(&self) -> Vec<PathBuf> {
        let images = self.request.inputs.images.iter().map(|(_, path)| path.clone());
        self.input.path().map(Path::to_owned).into_iter().chain(images).collect()
    }

    fn compile(&mut self, prepared: &Prepared) -> Result<Ready, Stop> {
        let (source, options) = app::shader(self.settings, self.input, || Ok(prepared.options.clone()?))?;
        let compiled = self.painter.compile(&source, &options, self.request)?;
        Ok(Ready { source, options, compiled })
    }

    /// Probes, draws and writes the shader if it compiled, and reports all there is to say.
    fn draw(&mut self, compiled: Result<Ready, Stop>) -> Status {
        let mut batch = Batch::new(self.settings.reporter);
        let written = compiled.and_then(|shader| {
            batch.report(shader.compiled.warnings().to_vec().into());
            let notes = self.probe(&shader, &mut batch)?;
            self.output.map_or(Ok(notes), |output| self.write(&shader.compiled, output))
        });
        match written {
            Ok(notes) => notes.into_iter().for_each(|note| self.note(note)),
            Err(stop) => batch.report(stop.into()),
        }
        batch.finish()
    }

    /// Reports the run at the point that is asked for, if any, and returns the notes on the scene.
    fn probe(
        &self,
        Ready { source, options, compiled }: &Ready,
        batch: &mut Batch,
    ) -> Result<Vec<String>, Stop> {
        let (Some(point), Compiled::Cpu(reflection, _)) = (self.request.probe, compiled) else {
            return Ok(Vec::new());
        };
        let (run, notes) =
            picture::trace((source, options), reflection, point, self.request, self.settings.ledger())?;
        batch.report(run);
        Ok(notes)
    }

    /// Returns the notes on the picture.
    fn write(&mut self, shader: &Compiled, output: &Stream) -> Result<Vec<String>, Stop> {
        let ledger = self.settings.ledger();
        output.admit(ledger)?;
        let shows_progress = self.settings.reporter.format != MessageFormat::Json;
        let picture = self.painter.paint(shader, self.request, ledger, shows_progress)?;
        output.write(ledger, &picture.png)?;
        Ok(picture.notes)
    }

    fn note(&self, note: String) {
        self.settings.reporter.report(Outcome { summary: Some(note), ..Outcome::default() });
    }

    /// Returns only if no device can be had.
    fn watch(&mut self) -> Status {
        let mut files = Vec::new();
        loop {
            // Taken before the files are read, so that no save is missed.
            let snapshot = Snapshot::of(&files);
            self.settings.project.forget_configs();
            let prepared = self.settings.prepare(self.input);
            let compiled = self.compile(&prepared);
            let mut needed = [self.named_files(), prepared.files_read(), prepared.files_missed()].concat();
            let shader = sksl_project::files::resolved(self.input.path().unwrap_or(Path::new("-")));
            needed.extend(shader.ancestors().skip(1).map(|folder| folder.join(CONFIG_NAME)));
            if needed != files {
                files = needed;
                continue;
            }
            let (status, name) = (self.draw(compiled), self.output.map(|output| output.name("<stdout>")));
            if self.painter.is_hopeless {
                return status;
            }
            self.note(match name {
                Some(name) if status == Status::Success => format!("drew `{name}`; waiting for a change"),
                Some(name) => format!("left `{name}` as it was; waiting for a change"),
                None => "waiting for a change".to_owned(),
            });
            snapshot.wait_for_change(&files);
        }
    }
}
