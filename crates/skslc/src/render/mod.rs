//! The `render` command: draws a shader into a PNG, once or whenever one of its files is saved.
//!
//! Invariant: the output is written only when the whole picture is drawn, and is none of the files read.

mod picture;
mod request;
mod watch;

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use picture::Painter;
pub use request::{Drawing, Request};
use sksl_project::{CONFIG_NAME, Prepared};
use sksl_render::check_kind;
use watch::Snapshot;

use crate::batch::Batch;
use crate::failure::{Failure, Status};
use crate::files::Stream;
use crate::report::{MessageFormat, Outcome, Stop};
use crate::settings::Settings;
use crate::suffix::{self, Contents};

/// A file with one of these suffixes should not hold a PNG.
const OTHER_FORMATS: [&str; 12] =
    ["avif", "bmp", "exr", "gif", "jpeg", "jpg", "mp4", "spv", "svg", "tiff", "webm", "webp"];

struct Job<'a> {
    settings: &'a Settings,
    input: &'a Stream,
    output: &'a Stream,
    request: &'a Request,
    painter: Painter,
}

#[cold]
pub fn run(settings: &Settings, output: &Stream, request: &Request) -> Status {
    let mut job = Job { settings, input: &settings.inputs[0], output, request, painter: Painter::default() };
    if let Err(failure) = job.check_streams() {
        return settings.reporter.report(failure);
    }
    if request.watches {
        return job.watch();
    }
    job.draw(job.compile(&settings.prepare(job.input)))
}

impl Job<'_> {
    fn check_streams(&self) -> Result<(), Failure> {
        let ledger = self.settings.ledger();
        self.named_files().iter().for_each(|path| ledger.protect(path));
        self.output.admit(ledger)?;
        let suffix = suffix::of(self.output);
        let message = match self.output.path() {
            Some(path)
                if OTHER_FORMATS.contains(&&*suffix) || Contents::of(self.output) != Contents::Unknown =>
            {
                format!(
                    "`render` writes a PNG, not `.{suffix}`; use `-o {}`",
                    path.with_extension("png").display()
                )
            }
            _ if self.request.watches && self.input.path().and(self.output.path()).is_none() => {
                "`--watch` needs an input and an output that are files".to_owned()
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

    fn compile(&self, prepared: &Prepared) -> Result<sksl::Output, Stop> {
        let (source, options) = (self.input.read(self.settings.ledger())?, prepared.options.clone()?);
        let compiled = sksl::compile(&source, &options.clone().target_env(sksl::TargetEnv::WebGpu));
        // That it cannot be drawn says more than that it cannot be compiled for drawing.
        let kind = match &compiled {
            Ok(shader) => Some(shader.kind()),
            Err(_) => sksl::reflect(&source, &options).ok().map(|reflection| reflection.kind()),
        };
        kind.map_or(Ok(()), check_kind).map_err(Failure::from)?;
        Ok(compiled?)
    }

    /// Draws and writes the shader if it compiled, and reports all there is to say.
    fn draw(&mut self, compiled: Result<sksl::Output, Stop>) -> Status {
        let mut batch = Batch::new(self.settings.reporter);
        let written = compiled.and_then(|shader| {
            batch.report(shader.warnings().to_vec().into());
            Ok(self.write(&shader)?)
        });
        match written {
            Ok(notes) => notes.into_iter().for_each(|note| self.note(note)),
            Err(stop) => batch.report(stop.into()),
        }
        batch.finish()
    }

    /// Returns the notes on the picture.
    fn write(&mut self, shader: &sksl::Output) -> Result<Vec<String>, Failure> {
        let ledger = self.settings.ledger();
        self.output.admit(ledger)?;
        let shows_progress = self.settings.reporter.format != MessageFormat::Json;
        let picture = self.painter.paint(shader, self.request, ledger, shows_progress)?;
        self.output.write(ledger, &picture.png).map(|()| picture.notes)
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
            let (status, name) = (self.draw(compiled), self.output.name("<stdout>"));
            if self.painter.is_hopeless {
                return status;
            } else if status == Status::Success {
                self.note(format!("drew `{name}`; waiting for a change"));
            } else {
                self.note(format!("left `{name}` as it was; waiting for a change"));
            }
            snapshot.wait_for_change(&files);
        }
    }
}
