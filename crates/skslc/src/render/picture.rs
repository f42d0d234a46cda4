//! From a compiled shader and a request to the bytes of a PNG, with a device that lasts between pictures.

use std::path::Path;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use sksl_project::Ledger;
use sksl_project::files::describe;
use sksl_render::gpu::{Pipeline, Renderer};
use sksl_render::{Error, Scene, decode, encode};

use super::request::Request;
use crate::failure::{Failure, Status};
use crate::guard;

pub struct Picture {
    pub png: Vec<u8>,
    /// What may explain a picture that the user did not expect.
    pub notes: Vec<String>,
}

/// The device, opened on first use and again after it has failed.
#[derive(Default)]
pub struct Painter {
    renderer: Option<Renderer>,
    /// Whether opening it has failed, which no change to a shader will mend.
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

impl Painter {
    pub fn paint(
        &mut self,
        shader: &sksl::Output,
        request: &Request,
        ledger: &Ledger,
        shows_progress: bool,
    ) -> Result<Picture, Failure> {
        let read = |path: &Path| {
            let unreadable = |error| describe(&error, Some(path));
            decode::image(ledger.open(path).map_err(unreadable)?).map_err(unreadable)?
        };
        let scene = Scene::new(shader, &request.inputs, read)?;
        let picture = guard::run(|| {
            let renderer = self.renderer.take().map_or_else(|| quietly(Renderer::new), Ok);
            let renderer = renderer.inspect_err(|_| self.is_hopeless = true)?;
            let picture = paint(&renderer, scene, request, shows_progress);
            self.renderer = Some(renderer).filter(|_| !matches!(picture, Err(Error::Device(_))));
            picture
        });
        Ok(picture??)
    }
}

fn paint(
    renderer: &Renderer,
    mut scene: Scene,
    request: &Request,
    shows_progress: bool,
) -> Result<Picture, Error> {
    let pipeline = Pipeline::new(renderer, &mut scene)?;
    let fps = request.fps();
    let bar = progress(request.frames.filter(|_| shows_progress));
    let mut is_visible = false;
    let png = encode::file(scene.size(), request.frames, fps, |frame, bytes| {
        let memory = scene.memory_at(request.time.unwrap_or(0.0) + f64::from(frame) / fps, fps);
        pipeline.draw(memory, |row| bytes.extend(row.iter().flat_map(|&pixel| encode::straight(pixel))))?;
        is_visible = is_visible || bytes.iter().any(|&byte| byte != 0);
        bar.inc(1);
        Ok(())
    })?;

    let mut notes = scene.notes();
    if (request.frames.is_some() || request.time.is_some()) && !scene.follows_time() {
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
