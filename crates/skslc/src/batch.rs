//! Runs jobs on all cores, and reports them in their own order.

use std::collections::HashSet;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use sksl::Severity;
use sksl_driver::rule_of;
use sksl_syntax::Rule;

use crate::failure::Status;
use crate::files::Stream;
use crate::report::{MessageFormat, Outcome, Reporter, Stop, sarif};
use crate::settings::Settings;

/// As much as the main thread has on Linux.
const STACK_BYTES: usize = 8 << 20;

/// Does `work` for each input, and returns the highest status.
pub fn run(settings: &Settings, work: impl Fn(&Stream) -> Result<Outcome, Stop> + Sync) -> Status {
    let mut batch = Batch::new(settings.reporter);
    batch.run(&settings.inputs, work);
    batch.finish()
}

#[derive(Default)]
pub struct Batch {
    reporter: Reporter,
    status: Status,
    /// The headlines of earlier jobs. A mistake in a file that many shaders share is told once.
    told: HashSet<String>,
    /// The rule of each that has been told, in order.
    errors: Vec<Rule>,
    warnings: Vec<Rule>,
    failures: usize,
    log: Option<sarif::Log>,
}

impl Batch {
    pub fn new(reporter: Reporter) -> Self {
        let log = (reporter.format == MessageFormat::Sarif).then(sarif::Log::default);
        Self { reporter, log, ..Self::default() }
    }

    /// One job starts no thread.
    pub fn run<Job: Sync>(&mut self, jobs: &[Job], work: impl Fn(&Job) -> Result<Outcome, Stop> + Sync) {
        let cores = if jobs.len() > 1 { thread::available_parallelism().map_or(1, usize::from) } else { 1 };
        let (next, (sender, receiver)) = (AtomicUsize::new(0), mpsc::channel());
        let take = || {
            let index = next.fetch_add(1, Ordering::Relaxed);
            jobs.get(index).map(|job| (index, work(job).unwrap_or_else(Outcome::from)))
        };
        thread::scope(|scope| {
            for sender in vec![sender; cores.min(jobs.len()).saturating_sub(1)] {
                let help = move || std::iter::from_fn(take).all(|done| sender.send(done).is_ok());
                // If a thread cannot start, the others do its share.
                let _ = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, help);
            }
            let (mut finished, mut reported) = (Vec::from_iter(jobs.iter().map(|_| None)), 0);
            while let Some((index, outcome)) =
                receiver.try_recv().ok().or_else(take).or_else(|| receiver.recv().ok())
            {
                finished[index] = Some(outcome);
                while let Some(outcome) = finished.get_mut(reported).and_then(Option::take) {
                    self.report(outcome);
                    reported += 1;
                }
            }
        });
    }

    /// The highest status so far.
    pub fn status(&self) -> Status {
        self.status
    }

    /// How many errors and warnings have been told.
    pub fn counts(&self) -> (usize, usize) {
        (self.errors.len() + self.failures, self.warnings.len())
    }

    pub fn report(&mut self, mut outcome: Outcome) {
        outcome.diagnostics.retain(|diagnostic| !self.told.contains(&diagnostic.to_string()));
        self.told.extend(outcome.diagnostics.iter().map(ToString::to_string));
        outcome.failure = outcome.failure.filter(|failure| self.told.insert(failure.message.clone()));
        for diagnostic in &outcome.diagnostics {
            let is_error = diagnostic.severity() == Severity::Error;
            let rules = if is_error { &mut self.errors } else { &mut self.warnings };
            rules.push(rule_of(diagnostic));
        }
        self.failures += usize::from(outcome.failure.is_some());
        if let Some(log) = &mut self.log {
            log.add(&outcome);
        }
        self.status = self.status.max(self.reporter.report(outcome));
    }

    /// Ends the run with its SARIF log, or with a pointer to `skslc explain`, which speaks of warnings only if there
    /// was no error.
    pub fn finish(self) -> Status {
        if let Some(log) = self.log {
            return self
                .status
                .max(self.reporter.report(Outcome { printed: log.text().into(), ..Outcome::default() }));
        }
        match self.errors[..] {
            [] => self.reporter.point_to_explanation("warning", &self.warnings),
            _ => self.reporter.point_to_explanation("error", &self.errors),
        }
        self.status
    }
}
