//! From a compiled shader and a request to the bytes of a PNG.
//!
//! Invariant: mistakes in the request are found before the device is opened, which is slow.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use sksl_gpu::draw::{Error, Renderer};
use sksl_project::Ledger;

use super::textures::{self, Textures};
use super::uniforms::Uniforms;
use super::usual::{Moment, Usual};
use super::{Request, encode, names};
use crate::report::{Failure, Status};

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

pub fn failure(error: Error) -> Failure {
    let status = if matches!(error, Error::Shader(_)) { Status::ShaderErrors } else { Status::BadInput };
    Failure { status, message: error.to_string() }
}

impl Painter {
    pub fn paint(
        &mut self,
        shader: &sksl::Output,
        request: &Request,
        ledger: &Ledger,
        shows_progress: bool,
    ) -> Result<Picture, Failure> {
        let uniforms = Uniforms::new(shader.reflection(), &request.uniforms).map_err(Failure::usage)?;
        let textures = Textures::load(shader.reflection(), request, ledger).map_err(Failure::usage)?;
        let renderer = self.renderer.take().map_or_else(|| quietly(Renderer::new), Ok);
        let renderer = renderer.inspect_err(|_| self.is_hopeless = true).map_err(failure)?;
        let mut is_lost = false;
        let picture = paint(&renderer, shader, request, uniforms, textures, shows_progress, |error| {
            is_lost = matches!(error, Error::Device(_));
            failure(error)
        });
        self.renderer = Some(renderer).filter(|_| !is_lost);
        picture
    }
}

fn paint(
    renderer: &Renderer,
    shader: &sksl::Output,
    request: &Request,
    mut uniforms: Uniforms,
    mut textures: Textures,
    shows_progress: bool,
    mut failed: impl FnMut(Error) -> Failure,
) -> Result<Picture, Failure> {
    let (size, fps) = (textures.size, request.fps());
    renderer.check_size("the picture", size).map_err(failure)?;
    let without_image = textures.complete(uniforms.has(Usual::ChannelResolution));
    let start = Moment {
        size,
        image_size: textures.size_of(|_| true),
        channel_sizes: std::array::from_fn(|number| {
            textures.size_of(|it| textures::channel(it) == Some(number))
        }),
        time: request.time.unwrap_or(0.0),
        fps,
    };
    let scene = renderer.scene(shader, size, &textures.images).map_err(&mut failed)?;
    drop(textures);

    let (bar, mut is_visible) = (progress(request.frames.filter(|_| shows_progress)), false);
    let png = encode::file(size, request.frames, fps, |frame, pixels| {
        let memory = uniforms.at(&Moment { time: start.time + f64::from(frame) / fps, ..start });
        scene
            .draw(memory, |row| pixels.extend(row.iter().flat_map(|&it| encode::straight(it))))
            .map_err(&mut failed)?;
        is_visible = is_visible || pixels.iter().any(|&it| it != 0);
        bar.inc(1);
        Ok(())
    })?;

    let (mut notes, zeros) = (Vec::new(), uniforms.left_at_zero());
    if !zeros.is_empty() {
        notes.push(format!("left at zero: {}; set with `--uniform NAME=V,...`", names::list(&zeros)));
    }
    if !without_image.is_empty() {
        notes.push(format!(
            "given a test picture: {}; set with `--image NAME=FILE`",
            names::list(&without_image)
        ));
    }
    if (request.frames.is_some() || request.time.is_some()) && !uniforms.follow_time() {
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
