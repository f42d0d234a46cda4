//! How long `skslc check` takes on an app's folder, and how much memory.
//!
//! No other tool checks shaders in an app's source, so the peer is `grep`, which only reads the same folder.

use std::path::Path;

use anyhow::{Context, Result};

use crate::processes::{GnuTime, Job};
use crate::table::Unit;
use sksl_bench::sampling::median_times;

pub fn report(skslc: &Path, app: &Path, scratch: &Path) -> Result<()> {
    let gnu_time = GnuTime::find().context("measuring memory takes GNU time")?;
    let jobs = [
        Job::searching(skslc.as_os_str(), &["check", "--message-format", "short"], app, scratch),
        Job::searching(
            "grep".as_ref(),
            &["--recursive", "--count", "--exclude-dir=.git", "half4"],
            app,
            scratch,
        ),
    ];
    let times = median_times(&jobs, Job::run)?;
    println!("### Checking `{}`\n\n| | Median time | Peak resident memory |\n|---|---:|---:|", app.display());
    for ((name, job), time) in ["skslc", "grep"].iter().zip(&jobs).zip(times) {
        println!(
            "| {name} | {} | {} |",
            Unit::Seconds.show(time),
            Unit::Bytes.show(gnu_time.peak_memory(job)?)
        );
    }
    Ok(())
}
