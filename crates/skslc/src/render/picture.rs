//! From a shader and a request to the bytes of a PNG, on the device that the request and the machine choose.

use std::path::Path;
use std::thread;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use sksl::{Diagnostic, Options, Reflection};
use sksl_driver::Accepted;
use sksl_eval::{Mode, Point};
use sksl_project::Ledger;
use sksl_project::files::describe;
use sksl_render::cpu::{self, Stage, out_of_budget};
use sksl_render::gpu::{Pipeline, Renderer};
use sksl_render::{Error, Image, Memory, Pixel, Scene, check_kind, decode, encode, probe};

use super::request::{Device, Request};
use crate::failure::{Failure, Status};
use crate::guard;
use crate::report::{Outcome, Stop};

pub struct Picture {
    pub png: Vec<u8>,
    /// What may explain a picture that the user did not expect.
    pub notes: Vec<String>,
}

/// A shader as its device takes it.
pub enum Compiled {
    Gpu(sksl::Output),
    Cpu(Reflection, Accepted<sksl_eval::Shader>),
}

impl Compiled {
    pub fn warnings(&self) -> &[Diagnostic] {
        match self {
            Self::Gpu(output) => output.warnings(),
            Self::Cpu(_, shader) => &shader.warnings,
        }
    }
}

/// Holds a GPU from its first use until it fails.
#[derive(Default)]
pub struct Painter {
    renderer: Option<Renderer>,
    /// Whether the machine has been found to have no GPU.
    has_no_gpu: bool,
    /// Whether opening one has failed, which no change to a shader will mend.
    pub is_hopeless: bool,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error {
            Error::Shader(_) => Status::ShaderErrors,
            Error::NoAdapter | Error::Request(_) | Error::Device(_) => Status::BadInput,
            Error::Encoding(_) => Status::Unwritable,
        };
        Self { status, message: error.to_string() }
    }
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Failure::from(error).into()
    }
}

impl Painter {
    pub fn compile(&mut self, source: &str, options: &Options, request: &Request) -> Result<Compiled, Stop> {
        // That it cannot be drawn says more than that it cannot be compiled for drawing.
        let reflection = sksl::reflect(source, options)?;
        check_kind(reflection.kind())?;
        if self.takes_gpu(request.device())? {
            return Ok(Compiled::Gpu(sksl::compile(
                source,
                &options.clone().target_env(sksl::TargetEnv::WebGpu),
            )?));
        }
        Ok(Compiled::Cpu(reflection, cpu::compile(source, options, Mode::Draw, request.precision)?))
    }

    fn takes_gpu(&mut self, device: Device) -> Result<bool, Failure> {
        if device == Device::Auto && self.renderer.is_none() && !self.has_no_gpu {
            self.renderer = guard::run(|| quietly(Renderer::hardware))?.ok();
            self.has_no_gpu = self.renderer.is_none();
        }
        Ok(device == Device::Gpu || device == Device::Auto && !self.has_no_gpu)
    }

    pub fn paint(
        &mut self,
        shader: &Compiled,
        request: &Request,
        ledger: &Ledger,
        shows_progress: bool,
    ) -> Result<Picture, Stop> {
        let read = |path: &Path| read_image(ledger, path);
        match shader {
            Compiled::Gpu(output) => {
                let mut scene = Scene::new(output.reflection(), &request.inputs, read)?;
                Ok(guard::run(|| {
                    let renderer = self.renderer.take().map_or_else(|| quietly(Renderer::new), Ok);
                    let renderer = renderer.inspect_err(|_| self.is_hopeless = true)?;
                    let picture = Pipeline::new(&renderer, output, &mut scene).and_then(|pipeline| {
                        film(scene, request, shows_progress, |memory, row| pipeline.draw(memory, row))
                    });
                    self.renderer = Some(renderer).filter(|_| !matches!(picture, Err(Error::Device(_))));
                    picture
                })??)
            }
            Compiled::Cpu(reflection, Accepted { value: shader, map, .. }) => {
                let mut scene = Scene::new(reflection, &request.inputs, read)?;
                let stage = Stage::new(&mut scene, request.budget())?;
                let cores = thread::available_parallelism().map_or(1, usize::from);
                film(scene, request, shows_progress, |memory, row| {
                    stage
                        .draw(shader, memory, cores, row)
                        .map_err(|endless| out_of_budget(map, &endless).into())
                })
            }
        }
    }
}

/// The image in a file, or the reason why there is none.
pub fn read_image(ledger: &Ledger, path: &Path) -> Result<Image, String> {
    let unreadable = |error| describe(&error, Some(path));
    decode::image(ledger.open(path).map_err(unreadable)?).map_err(unreadable)?
}

/// What the shader does at `point`, with the notes on its scene. A run that does not end is shown too.
pub fn trace(
    (source, options): (&str, &Options),
    reflection: &Reflection,
    point: Point,
    request: &Request,
    ledger: &Ledger,
) -> Result<(Outcome, Vec<String>), Stop> {
    let shader = cpu::compile(source, options, Mode::Trace, request.precision)?;
    let mut scene = Scene::new(reflection, &request.inputs, |path| read_image(ledger, path))?;
    let stage = Stage::new(&mut scene, request.budget())?;
    let memory = scene.memory_at(request.time(), request.fps());
    let (text, error) = probe::trace(&stage, &shader, memory, point);
    let (printed, outcome) = (text.into_bytes(), error.map_or_else(Outcome::default, Outcome::from));
    Ok((Outcome { printed, ..outcome }, scene.notes()))
}

/// Encodes the frames that `draw` gives row by row.
fn film<E: From<Error>>(
    mut scene: Scene,
    request: &Request,
    shows_progress: bool,
    mut draw: impl FnMut(&Memory, &mut dyn FnMut(&[Pixel])) -> Result<(), E>,
) -> Result<Picture, E> {
    let fps = request.fps();
    let bar = progress(request.frames.filter(|_| shows_progress));
    let mut is_visible = false;
    let png = encode::file(scene.size(), request.frames, fps, |frame, row| {
        draw(scene.memory_at(request.time() + f64::from(frame) / fps, fps), &mut |pixels| {
            is_visible = is_visible || pixels.iter().any(|&pixel| encode::straight(pixel) != [0; 4]);
            row(pixels);
        })?;
        bar.inc(1);
        Ok::<_, E>(())
    })?;

    let mut notes = scene.notes();
    if request.inputs.is_timed && !scene.follows_time() {
        notes.push("no uniform follows the time; declare `uniform float time;` and leave it unset".into());
    }
    if !is_visible {
        notes.push("the picture is fully transparent: its alpha is 0 or NaN everywhere".into());
    }
    Ok(Picture { png, notes })
}

/// A bar for `frames` frames, which shows only on a terminal and leaves nothing behind.
fn progress(frames: Option<u32>) -> ProgressBar {
    let style = ProgressStyle::with_template("drawing {wide_bar} {pos}/{len} frames, {eta} left");
    frames.zip(style.ok()).map_or_else(ProgressBar::hidden, |(frames, style)| {
        ProgressBar::new(frames.into()).with_style(style).with_finish(ProgressFinish::AndClear)
    })
}

/// Runs `open` without standard error, where drivers that do not fit the machine complain as they load.
#[cfg(unix)]
fn quietly<T>(open: impl FnOnce() -> T) -> T {
    use rustix::stdio::{dup2_stderr, stderr};
    let (saved, null) =
        (stderr().try_clone_to_owned(), std::fs::File::options().write(true).open("/dev/null"));
    let (Ok(saved), Ok(null)) = (saved, null) else { return open() };
    let _ = dup2_stderr(null);
    let opened = open();
    let _ = dup2_stderr(saved);
    opened
}

#[cfg(not(unix))]
fn quietly<T>(open: impl FnOnce() -> T) -> T {
    open()
}
