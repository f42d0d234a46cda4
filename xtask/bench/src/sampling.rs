//! Times contenders against each other.
//!
//! Invariant: they take turns, one run each, and the order rotates. So a busy or throttled spell
//! of the machine falls on all alike.

use std::time::{Duration, Instant};

use anyhow::Result;

const WARM_UP_ROUNDS: usize = 3;

/// A comparison goes on until it has both this many rounds and this much time behind it.
const MIN_ROUNDS: usize = 31;
const MIN_TIME: Duration = Duration::from_secs(2);

/// The median time of `run` on each contender, in seconds.
pub fn median_times<T>(contenders: &[T], run: impl Fn(&T) -> Result<()>) -> Result<Vec<f64>> {
    medians(contenders, |contender| seconds(|| run(contender)))
}

/// The same where each run can `measure` itself.
pub fn medians<T>(contenders: &[T], measure: impl Fn(&T) -> Result<f64>) -> Result<Vec<f64>> {
    for _ in 0..WARM_UP_ROUNDS {
        contenders.iter().try_for_each(|contender| measure(contender).map(drop))?;
    }

    let mut samples = vec![Vec::new(); contenders.len()];
    let began = Instant::now();
    for round in (0..).take_while(|&round| round < MIN_ROUNDS || began.elapsed() < MIN_TIME) {
        for turn in 0..contenders.len() {
            let index = (round + turn) % contenders.len();
            samples[index].push(measure(&contenders[index])?);
        }
    }
    Ok(samples.into_iter().map(median).collect())
}

/// How long `run` takes.
pub fn seconds(run: impl FnOnce() -> Result<()>) -> Result<f64> {
    let start = Instant::now();
    run().map(|()| start.elapsed().as_secs_f64())
}

/// The middle one of some samples; the higher of the two if their number is even.
pub fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}
