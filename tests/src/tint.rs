//! Tint, the WGSL compiler of Chromium, as a judge of our WGSL.
//!
//! Invariant: one Node.js process, `xtask/tint/worker.mjs`, answers for all threads and ends with this one.
//! If it cannot answer, that is an error, never an acceptance.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};

use crate::SETUP_HINT;

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../xtask/tint/worker.mjs");
/// Ends each shader, the warnings that Dawn logs for it, and the answer.
const END: u8 = 0;

/// Fails with Tint's errors unless it accepts `wgsl`.
pub fn check(wgsl: &str) -> Result<()> {
    let errors = errors_in(wgsl)?;
    ensure!(errors.is_empty(), "Tint refuses the WGSL:\n{errors}");
    Ok(())
}

/// Why Tint refuses `wgsl`, or nothing.
pub fn errors_in(wgsl: &str) -> Result<String> {
    static WORKER: Mutex<Option<Worker>> = Mutex::new(None);
    let mut idle = WORKER.lock().unwrap_or_else(PoisonError::into_inner);
    // A worker that fails is dropped, so that one crash does not fail the later shaders.
    let mut worker = idle.take().map_or_else(Worker::start, Ok)?;
    let errors = worker.ask(wgsl).with_context(|| {
        format!("Tint has crashed, or `npm ci` has not been run in `xtask/tint`; {SETUP_HINT}")
    })?;
    *idle = Some(worker);
    Ok(errors)
}

struct Worker {
    process: Child,
    answers: BufReader<ChildStdout>,
}

impl Worker {
    fn start() -> Result<Self> {
        let started = Command::new("node").arg(SCRIPT).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut process = started.with_context(|| format!("cannot start `node`; {SETUP_HINT}"))?;
        let answers = BufReader::new(process.stdout.take().context("the worker has no output")?);
        Ok(Self { process, answers })
    }

    fn ask(&mut self, wgsl: &str) -> Result<String> {
        let shaders = self.process.stdin.as_mut().context("the worker has no input")?;
        shaders.write_all(wgsl.as_bytes())?;
        shaders.write_all(&[END])?;
        self.answers.skip_until(END)?;
        let mut answer = Vec::new();
        self.answers.read_until(END, &mut answer)?;
        ensure!(answer.pop() == Some(END), "the worker has ended with {}", self.process.wait()?);
        Ok(String::from_utf8(answer)?)
    }
}
