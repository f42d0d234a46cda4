//! Runs jobs on all cores, and reports them in their own order.

use std::collections::HashSet;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use crate::explain::Seen;
use crate::failure::Status;
use crate::report::{Outcome, Reporter};

/// As much as the main thread has on Linux.
const STACK_BYTES: usize = 8 << 20;

/// Does all jobs, and returns the highest status.
pub fn run<Job: Sync>(jobs: &[Job], reporter: Reporter, work: impl Fn(&Job) -> Outcome + Sync) -> Status {
    let mut batch = Batch::new(reporter);
    batch.run(jobs, work);
    batch.finish()
}

pub struct Batch {
    reporter: Reporter,
    status: Status,
    seen: Seen,
    /// The headlines of earlier jobs. A mistake in a file that many shaders share is told once.
    told: HashSet<String>,
    errors: usize,
    warnings: usize,
}

impl Batch {
    pub fn new(reporter: Reporter) -> Self {
        Self {
            reporter,
            status: Status::Success,
            seen: Seen::default(),
            told: HashSet::new(),
            errors: 0,
            warnings: 0,
        }
    }

    /// One job starts no thread.
    pub fn run<Job: Sync>(&mut self, jobs: &[Job], work: impl Fn(&Job) -> Outcome + Sync) {
        let cores = if jobs.len() > 1 { thread::available_parallelism().map_or(1, usize::from) } else { 1 };
        let (next, (sender, receiver)) = (AtomicUsize::new(0), mpsc::channel());
        let take = || {
            let index = next.fetch_add(1, Ordering::Relaxed);
            jobs.get(index).map(|job| (index, work(job)))
        };
        thread::scope(|scope| {
            for sender in vec![sender; cores.min(jobs.len()).saturating_sub(1)] {
                let help = move || std::iter::from_fn(take).try_for_each(|done| sender.send(done)).is_ok();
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
        (self.errors, self.warnings)
    }

    pub fn report(&mut self, mut outcome: Outcome) {
        outcome.diagnostics.retain(|diagnostic| !self.told.contains(&diagnostic.to_string()));
        self.told.extend(outcome.diagnostics.iter().map(ToString::to_string));
        outcome.failure = outcome.failure.filter(|failure| self.told.insert(failure.message.clone()));
        let errors =
            outcome.diagnostics.iter().filter(|found| found.severity() == sksl::Severity::Error).count();
        self.errors += errors + usize::from(outcome.failure.is_some());
        self.warnings += outcome.diagnostics.len() - errors;
        self.seen.add(&outcome.diagnostics);
        self.status = self.status.max(self.reporter.report(outcome));
    }

    pub fn finish(self) -> Status {
        self.reporter.close(&self.seen);
        self.status
    }
}
