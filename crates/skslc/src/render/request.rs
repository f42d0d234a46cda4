//! The options that only `render` has.
//!
//! Invariant: all that can be checked without the shader is checked here, and nothing here touches a file.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use sksl_gpu::draw::Size;

const MAX_FRAMES: u32 = 100_000;
const DEFAULT_FPS: f64 = 30.0;

#[derive(Default)]
pub struct Request {
    pub(super) size: Option<Size>,
    /// Each name with its values as they were written.
    pub(super) uniforms: Vec<(String, String)>,
    pub(super) images: Vec<(String, PathBuf)>,
    pub(super) time: Option<f64>,
    pub(super) frames: Option<u32>,
    fps: Option<f64>,
    pub(super) watches: bool,
}

impl Request {
    /// Notes the option with this long name.
    pub fn set(&mut self, option: &str, value: OsString) -> Result<(), String> {
        let text = value.to_string_lossy();
        let wrong = |form: &str| format!("`--{option}` takes {form}, not `{text}`");
        let number = text.trim().parse::<f64>().ok().filter(|it| (*it as f32).is_finite());
        match option {
            "size" => self.size = Some(size(&text).ok_or_else(|| wrong("WxH in pixels, such as `640x480`"))?),
            "uniform" => {
                let (name, values) =
                    text.split_once('=').ok_or_else(|| wrong("NAME=V,..., such as `tint=1,0.5,0`"))?;
                self.uniforms.push((name.trim().to_owned(), values.to_owned()));
            }
            "image" => self
                .images
                .push(named_file(&value).ok_or_else(|| wrong("NAME=FILE, such as `image=photo.png`"))?),
            "time" => self.time = Some(number.ok_or_else(|| wrong("a number of seconds"))?),
            "frames" => {
                let frames = text.trim().parse().ok().filter(|it| (1..=MAX_FRAMES).contains(it));
                self.frames =
                    Some(frames.ok_or_else(|| wrong(&format!("a whole number from 1 to {MAX_FRAMES}")))?);
            }
            "fps" => {
                let fps = number.filter(|it| (0.01..=600.0).contains(it));
                self.fps = Some(fps.ok_or_else(|| wrong("a number from 0.01 to 600"))?);
            }
            _ => self.watches = true,
        }
        Ok(())
    }

    pub(super) fn fps(&self) -> f64 {
        self.fps.unwrap_or(DEFAULT_FPS)
    }
}

/// `WxH`, or one number for a square.
fn size(text: &str) -> Option<Size> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let side = |text: &str| text.trim().parse().ok().filter(|&it| it > 0);
    Some([side(width)?, side(height)?])
}

fn named_file(value: &OsStr) -> Option<(String, PathBuf)> {
    let text = value.to_string_lossy();
    let (name, file) = text.split_once('=').filter(|(_, file)| !file.is_empty())?;
    // There a file's name need not be text.
    #[cfg(unix)]
    let file = {
        use std::os::unix::ffi::OsStrExt;
        value.as_bytes().splitn(2, |&it| it == b'=').nth(1).map_or(file.as_ref(), OsStr::from_bytes)
    };
    Some((name.trim().to_owned(), file.into()))
}
