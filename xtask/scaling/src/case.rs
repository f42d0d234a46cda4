//! What is timed.
//!
//! Invariant: a case checks its answer, so it cannot be quick by doing nothing.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fs, io};

use anyhow::Result;

pub struct Case {
    pub name: String,
    /// The larger of the two sizes that are compared.
    pub size: usize,
    pub run: Run,
}

type Run = Box<dyn Fn(&Trial) -> Result<Timing>>;

/// One size of one case, which may be run several times.
pub struct Trial<'a> {
    pub skslc: &'a Path,
    /// Its own, and empty at first.
    pub folder: &'a Path,
    pub size: usize,
}

pub struct Timing {
    pub time: Duration,
    /// The code of the error, if the input was refused.
    pub refusal: Option<String>,
}

impl Case {
    pub fn new(name: &str, size: usize, run: impl Fn(&Trial) -> Result<Timing> + 'static) -> Self {
        Self { name: name.to_owned(), size, run: Box::new(run) }
    }
}

impl Trial<'_> {
    /// Writes a file, unless an earlier run has.
    pub fn write(&self, name: &str, text: &str) -> io::Result<PathBuf> {
        let path = self.folder.join(name);
        if !path.exists() {
            fs::write(&path, text)?;
        }
        Ok(path)
    }

    /// One piece of text for each number below the size.
    pub fn repeat(&self, piece: impl Fn(usize) -> String) -> String {
        (0..self.size).map(piece).collect()
    }

    /// Writes `lib.sksl`, which defines `wave`, and the settings that let shaders include it.
    pub fn write_library(&self) -> io::Result<PathBuf> {
        self.write("skslc.toml", "include-dirs = ['.']")?;
        self.write("lib.sksl", LIBRARY)
    }

    /// Writes as many users of the library as the size says.
    pub fn write_users(&self) -> io::Result<Vec<PathBuf>> {
        (0..self.size).map(|number| self.write(&format!("user{number}.sksl"), USER)).collect()
    }

    /// Kotlin with as many users of the library in it, every tenth of which has an error.
    pub fn host(&self) -> String {
        self.repeat(|number| {
            let shader = if number % 10 == 0 { USER.replace("p.x", "lost") } else { USER.to_owned() };
            format!("val shader{number} = \"\"\"\n{shader}\"\"\"\n")
        })
    }
}

pub const LIBRARY: &str = "half wave(float x) { return half(sin(x)); }\n";
pub const USER: &str =
    "#include \"lib.sksl\"\nhalf4 main(float2 p) { return half4(1, 0, 0, 1) * wave(p.x); }\n";

pub fn timed(work: impl FnOnce() -> Result<()>) -> Result<Timing> {
    let start = Instant::now();
    work()?;
    Ok(Timing { time: start.elapsed(), refusal: None })
}
