//! The two judges: this compiler, in process, and Skia, in a Python worker.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::{fmt, panic};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use crate::effect::{Effect, Kind};
use crate::outline;

#[derive(Clone, PartialEq)]
pub enum Verdict {
    Accepts,
    /// With the first error.
    Refuses(String),
    Crashes,
}

impl Verdict {
    /// Whether both accept or both refuse, for whatever reasons.
    pub fn agrees_with(&self, other: &Self) -> bool {
        matches!((self, other), (Self::Accepts, Self::Accepts) | (Self::Refuses(_), Self::Refuses(_)))
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Accepts => f.write_str("accepts"),
            Self::Refuses(error) => write!(f, "refuses: {error}"),
            Self::Crashes => f.write_str("crashes or hangs"),
        }
    }
}

/// The verdict of `sksl::check`, which unlike Skia does not ask for a `main`.
pub fn ours(effect: &Effect) -> Verdict {
    match our_errors(effect).as_deref() {
        None => Verdict::Crashes,
        Some([(_, first), ..]) => Verdict::Refuses(first.clone()),
        Some([]) if outline::defines_main(&effect.tokens) => Verdict::Accepts,
        Some([]) => Verdict::Refuses("there is no `main`".to_owned()),
    }
}

/// The line and the message of each error, or `None` after a panic.
pub fn our_errors(effect: &Effect) -> Option<Vec<(usize, String)>> {
    let (kind, text) = (effect.kind.into(), effect.to_string());
    let diagnostics = panic::catch_unwind(|| sksl::check(&text, &sksl::Options::new().kind(kind))).ok()?;
    let errors = diagnostics.iter().filter(|diagnostic| diagnostic.severity() == sksl::Severity::Error);
    let line = |error: &sksl::Diagnostic| error.labels().next().map_or(0, |label| label.start().0);
    Some(errors.map(|error| (line(error), error.message().to_owned())).collect())
}

/// A running `worker.py`.
pub struct Skia {
    python: PathBuf,
    worker: Child,
    answers: BufReader<ChildStdout>,
}

impl Skia {
    pub fn start(python: &Path) -> Result<Self> {
        let mut worker = Command::new(python)
            .args(["-X", "utf8", "-c", include_str!("../worker.py")])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot run {}", python.display()))?;
        let answers = BufReader::new(worker.stdout.take().context("the worker has no output")?);
        let mut skia = Self { python: python.to_owned(), worker, answers };
        ensure!(skia.read_line()?.trim() == "ready", "{} cannot load skia-python", python.display());
        Ok(skia)
    }

    pub fn judge(&mut self, effect: &Effect) -> Result<Verdict> {
        self.judge_text(effect.kind, &effect.to_string())
    }

    pub fn judge_text(&mut self, kind: Kind, text: &str) -> Result<Verdict> {
        self.draw(kind, text, Value::Null)
    }

    /// Judges an effect, and draws it if there is a `picture`, whose fields `worker.py` describes.
    pub fn draw(&mut self, kind: Kind, text: &str, picture: Value) -> Result<Verdict> {
        let request = json!([kind.suffix(), text, picture]).to_string() + "\n";
        self.worker.stdin.as_mut().context("the worker has no input")?.write_all(request.as_bytes())?;
        let answer = self.read_line()?;
        if answer.is_empty() {
            ensure!(self.worker.wait()?.code() != Some(WORKER_FAILED), "the worker failed on:\n{text}");
            *self = Self::start(&self.python)?;
            return Ok(Verdict::Crashes);
        }
        Ok(match serde_json::from_str::<Option<String>>(&answer)? {
            Some(errors) => Verdict::Refuses(errors.lines().next().unwrap_or_default().to_owned()),
            None => Verdict::Accepts,
        })
    }

    fn read_line(&mut self) -> Result<String> {
        let mut line = String::new();
        self.answers.read_line(&mut line)?;
        Ok(line)
    }
}

/// Python's exit status after an uncaught exception, which is no verdict of Skia's.
const WORKER_FAILED: i32 = 1;

impl Drop for Skia {
    fn drop(&mut self) {
        // Waiting closes the worker's input, which ends it.
        let _ = self.worker.wait();
    }
}
