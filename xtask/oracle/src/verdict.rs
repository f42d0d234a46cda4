//! The two judges: this compiler, in process, and Skia, in workers of Python or Node.js.

use std::ffi::OsString;
use std::io::{BufRead, BufReader, Write};
use std::panic::AssertUnwindSafe;
use std::path::Path;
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

/// This compiler, as it judges for Skia from some release on.
#[derive(Clone)]
pub struct Ours(sksl::Options);

impl Ours {
    /// Without a `release`, for the newest.
    pub fn new(release: Option<&str>) -> Result<Self> {
        let oldest = release.map(str::parse).transpose()?;
        Ok(Self(oldest.into_iter().fold(sksl::Options::new(), sksl::Options::skia)))
    }

    /// The verdict of `sksl::check`, which unlike Skia does not ask for a `main`.
    pub fn judge(&self, effect: &Effect) -> Verdict {
        match self.errors(effect).as_deref() {
            None => Verdict::Crashes,
            Some([(_, first), ..]) => Verdict::Refuses(first.clone()),
            Some([]) if outline::defines_main(&effect.tokens) => Verdict::Accepts,
            Some([]) => Verdict::Refuses("there is no `main`".to_owned()),
        }
    }

    /// The line and the message of each error, or `None` after a panic.
    pub fn errors(&self, effect: &Effect) -> Option<Vec<(usize, String)>> {
        let (options, text) = (self.0.clone().kind(effect.kind.into()), effect.to_string());
        let diagnostics = panic::catch_unwind(AssertUnwindSafe(|| sksl::check(&text, &options))).ok()?;
        let errors = diagnostics.iter().filter(|diagnostic| diagnostic.severity() == sksl::Severity::Error);
        let line = |error: &sksl::Diagnostic| error.labels().next().map_or(0, |label| label.start().0);
        Some(errors.map(|error| (line(error), error.message().to_owned())).collect())
    }
}

/// One or more releases of Skia. They accept what each of them does.
pub struct Skia(Vec<Worker>);

impl Skia {
    /// m144, through `worker.py`.
    pub fn start(python: &Path) -> Result<Self> {
        let script = ["-X", "utf8", "-c", include_str!("../worker.py")].map(OsString::from);
        Ok(Self(vec![Worker::start([python.into()].into_iter().chain(script).collect())?]))
    }

    /// These releases of CanvasKit, which judge only shaders. The first to refuse one gives its error.
    pub fn start_canvaskit(root: &Path, releases: &[&str]) -> Result<Self> {
        let script = root.join("xtask/canvaskit/worker.mjs");
        let start =
            |&release: &&str| Worker::start(vec!["node".into(), script.clone().into(), release.into()]);
        Ok(Self(releases.iter().map(start).collect::<Result<_>>()?))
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
        let mut verdicts = self.0.iter_mut().map(|worker| worker.ask(&request));
        verdicts.find(|verdict| !matches!(verdict, Ok(Verdict::Accepts))).unwrap_or(Ok(Verdict::Accepts))
    }
}

/// A process that has one release of Skia, and answers each line with one.
struct Worker {
    command: Vec<OsString>,
    process: Child,
    answers: BufReader<ChildStdout>,
}

impl Worker {
    fn start(command: Vec<OsString>) -> Result<Self> {
        let program = command[0].display().to_string();
        let mut process = Command::new(&command[0])
            .args(&command[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot run {program}"))?;
        let answers = BufReader::new(process.stdout.take().context("the worker has no output")?);
        let mut worker = Self { command, process, answers };
        ensure!(worker.read_line()?.trim() == "ready", "{program} cannot load Skia");
        Ok(worker)
    }

    fn ask(&mut self, request: &str) -> Result<Verdict> {
        self.process.stdin.as_mut().context("the worker has no input")?.write_all(request.as_bytes())?;
        let answer = self.read_line()?;
        if answer.is_empty() {
            ensure!(self.process.wait()?.code() != Some(WORKER_FAILED), "the worker failed on:\n{request}");
            *self = Self::start(self.command.clone())?;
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

/// The exit status of Python and of Node.js after an uncaught exception, which is no verdict of Skia's.
const WORKER_FAILED: i32 = 1;

impl Drop for Worker {
    fn drop(&mut self) {
        // Waiting closes the worker's input, which ends it.
        let _ = self.process.wait();
    }
}
