//! Checks that time grows in step with the input: `sksl-scaling SKSLC [--tenth] [CASE...]`.
//!
//! A case is chosen by a part of its name. `--tenth` makes every input smaller, for a debug build.

mod case;
mod commands;
mod server;

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use case::{Case, Timing, Trial};

/// For ten times the input.
const MAX_GROWTH: f64 = 15.0;
const MAX_REFUSAL: Duration = Duration::from_secs(2);
const RUNS: usize = 5;
/// A case is not run again once its runs have taken this long.
const ENOUGH: Duration = Duration::from_secs(3);
const LIMITS: &str = include_str!("../../../docs/limits.md");

fn main() -> Result<()> {
    let mut words = Vec::from_iter(std::env::args().skip(1));
    let divisor = if words.extract_if(.., |word| word == "--tenth").count() > 0 { 10 } else { 1 };
    let (skslc, names) = words.split_first().context("usage: sksl-scaling SKSLC [--tenth] [CASE...]")?;
    let skslc = std::path::absolute(skslc)?;
    let mut cases = Vec::from_iter(server::cases().into_iter().chain(commands::cases()));
    cases.retain(|case| names.is_empty() || names.iter().any(|part| case.name.contains(part)));
    ensure!(!cases.is_empty(), "no case has such a name");
    println!("{:<24} {:>6} {:>10} {:>10} {:>7}", "case", "size", "a tenth", "all", "growth");
    let mut failures = 0;
    for case in &cases {
        if let Err(error) = compare(&skslc, case, case.size / divisor) {
            println!("{:<24} FAILED: {error:#}", case.name);
            failures += 1;
        }
    }
    ensure!(failures == 0, "{failures} cases are beyond a bound");
    Ok(())
}

/// Compares `size` with a tenth of it. If it is refused, compares the sizes below.
fn compare(skslc: &Path, case: &Case, size: usize) -> Result<()> {
    ensure!(size >= 10, "every size is refused");
    let large = quickest(skslc, case, size)?;
    if let Some(code) = large.refusal {
        println!("{:<24} {size:>6} {:>10} {:>10.1?} refused with {code}", case.name, "", large.time);
        ensure!(LIMITS.contains(&code), "{code} is no documented limit");
        ensure!(large.time <= MAX_REFUSAL, "the refusal is slow");
        return compare(skslc, case, size / 10);
    }
    let small = quickest(skslc, case, size / 10)?;
    let growth = large.time.div_duration_f64(small.time);
    println!("{:<24} {size:>6} {:>10.1?} {:>10.1?} {growth:>6.1}x", case.name, small.time, large.time);
    ensure!(growth <= MAX_GROWTH, "it grows more than {MAX_GROWTH} times");
    Ok(())
}

/// Other work on the machine only ever adds time, so the least is the truest.
fn quickest(skslc: &Path, case: &Case, size: usize) -> Result<Timing> {
    let scratch = tempfile::tempdir()?;
    let trial = Trial { skslc, folder: scratch.path(), size };
    let mut runs: Vec<Timing> = Vec::new();
    while runs.len() < RUNS && runs.iter().map(|run| run.time).sum::<Duration>() < ENOUGH {
        runs.push((case.run)(&trial)?);
    }
    runs.into_iter().min_by_key(|run| run.time).context("there was no run")
}
