//! Runs jobs on all cores, and reports them in their own order.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use crate::explain::Seen;
use crate::report::{Outcome, Reporter, Status};

/// As much as the main thread has on Linux.
const STACK_BYTES: usize = 8 << 20;

/// Does all jobs, and returns the highest status. One job starts no thread.
pub fn run<Job: Sync>(jobs: &[Job], reporter: Reporter, work: impl Fn(&Job) -> Outcome + Sync) -> Status {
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
        let mut finished: Vec<Option<Outcome>> = jobs.iter().map(|_| None).collect();
        let (mut reported, mut status, mut seen) = (0, Status::Success, Seen::default());
        while let Some((index, outcome)) =
            receiver.try_recv().ok().or_else(take).or_else(|| receiver.recv().ok())
        {
            finished[index] = Some(outcome);
            while let Some(outcome) = finished.get_mut(reported).and_then(Option::take) {
                seen.add(&outcome.diagnostics);
                status = status.max(reporter.report(outcome));
                reported += 1;
            }
        }
        reporter.close(&seen);
        status
    })
}
