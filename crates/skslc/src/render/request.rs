//! The options that only `render` and `sanitize` have.
//!
//! Invariant: all that can be checked without the shader is checked here, and nothing here touches a file.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use sksl_eval::{DEFAULT_BUDGET, Point, Precision};
use sksl_render::{DEFAULT_FPS, Inputs, Size};

const MAX_FRAMES: u32 = 100_000;

/// One of these options.
#[derive(Clone, Copy, PartialEq)]
pub enum Drawing {
    Size,
    Uniform,
    Image,
    Time,
    Frames,
    Fps,
    Watch,
    Device,
    Precision,
    Probe,
    Budget,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Device {
    #[default]
    Auto,
    Gpu,
    Cpu,
}

#[derive(Default)]
pub struct Request {
    pub inputs: Inputs,
    time: Option<f64>,
    pub(super) frames: Option<u32>,
    fps: Option<f64>,
    pub(super) watches: bool,
    device: Device,
    pub(super) precision: Precision,
    pub(super) probe: Option<Point>,
    budget: Option<u64>,
    /// The options that `render` needs to draw what `sanitize` runs, other than uniforms and images.
    pub repeated: Vec<String>,
}

impl Request {
    /// Notes an option, which messages call `name`.
    pub fn set(&mut self, option: Drawing, name: &str, value: OsString) -> Result<(), String> {
        let text = value.to_string_lossy();
        let wrong = |form: &str| format!("`{name}` takes {form}, not `{text}`");
        let number = text.trim().parse::<f64>().ok().filter(|number| (*number as f32).is_finite());
        match option {
            Drawing::Size => {
                self.inputs.size = Some(size(&text).ok_or_else(|| wrong("WxH in pixels, such as `640x480`"))?)
            }
            Drawing::Uniform => {
                let (name, values) =
                    text.split_once('=').ok_or_else(|| wrong("NAME=V,..., such as `tint=1,0.5,0`"))?;
                self.inputs.uniforms.push((name.trim().to_owned(), values.to_owned()));
            }
            Drawing::Image => self
                .inputs
                .images
                .push(named_file(&value).ok_or_else(|| wrong("NAME=FILE, such as `image=photo.png`"))?),
            Drawing::Time => self.time = Some(number.ok_or_else(|| wrong("a number of seconds"))?),
            Drawing::Frames => {
                let frames = text.trim().parse().ok().filter(|frames| (1..=MAX_FRAMES).contains(frames));
                self.frames =
                    Some(frames.ok_or_else(|| wrong(&format!("a whole number from 1 to {MAX_FRAMES}")))?);
            }
            Drawing::Fps => {
                let fps = number.filter(|fps| (0.01..=600.0).contains(fps));
                self.fps = Some(fps.ok_or_else(|| wrong("a number from 0.01 to 600"))?);
            }
            Drawing::Watch => self.watches = true,
            Drawing::Device if text == "gpu" => self.device = Device::Gpu,
            Drawing::Device => self.device = if text == "cpu" { Device::Cpu } else { Device::Auto },
            Drawing::Precision => {
                self.precision = if text == "half" { Precision::Half } else { Precision::Full }
            }
            Drawing::Probe => {
                self.probe = Some(point(&text).ok_or_else(|| wrong("X,Y, such as `10,20` or `10.5,20.25`"))?)
            }
            Drawing::Budget => {
                self.budget = Some(text.trim().parse().map_err(|_| wrong("a whole number of rounds"))?);
            }
        }
        self.inputs.is_timed = self.time.is_some() || self.frames.is_some();
        if self.device == Device::Gpu && self.needs_evaluator() {
            return Err(
                "`--probe` and `--precision half` need the evaluator, so they exclude `--device gpu`".into(),
            );
        }
        Ok(())
    }

    fn needs_evaluator(&self) -> bool {
        self.probe.is_some() || self.precision == Precision::Half
    }

    pub(super) fn device(&self) -> Device {
        if self.needs_evaluator() { Device::Cpu } else { self.device }
    }

    pub fn probes(&self) -> bool {
        self.probe.is_some()
    }

    pub fn budget(&self) -> u64 {
        self.budget.unwrap_or(DEFAULT_BUDGET)
    }

    pub fn time(&self) -> f64 {
        self.time.unwrap_or(0.0)
    }

    pub fn fps(&self) -> f64 {
        self.fps.unwrap_or(DEFAULT_FPS)
    }
}

/// `WxH`, or one number for a square.
fn size(text: &str) -> Option<Size> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let side = |text: &str| text.trim().parse().ok().filter(|&side| side > 0);
    Some([side(width)?, side(height)?])
}

/// A whole number names a pixel, and stands for its centre. Any other is a coordinate.
fn point(text: &str) -> Option<Point> {
    let coordinate = |text: &str| match text.trim().parse::<i32>() {
        Ok(pixel) => Some(pixel as f32 + 0.5),
        Err(_) => text.trim().parse().ok().filter(|number: &f32| number.is_finite()),
    };
    let (x, y) = text.split_once(',')?;
    Some([coordinate(x)?, coordinate(y)?])
}

/// `NAME=FILE`
pub fn named_file(value: &OsStr) -> Option<(String, PathBuf)> {
    let text = value.to_string_lossy();
    let (name, file) = text.split_once('=').filter(|(_, file)| !file.is_empty())?;
    // There a file's name need not be text.
    #[cfg(unix)]
    let file = {
        use std::os::unix::ffi::OsStrExt;
        value.as_bytes().splitn(2, |&byte| byte == b'=').nth(1).map_or(file.as_ref(), OsStr::from_bytes)
    };
    Some((name.trim().to_owned(), file.into()))
}
