//! How a batch of files scales from one core to two.
//!
//! Invariant: both runs get the same files, no two of which are alike, and only cores that this
//! process may use itself.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use sksl_bench::Case;

use crate::processes::output_of;
use crate::table::Unit;
use sksl_bench::sampling::median_times;

const FILES: usize = 1000;

/// Leaves out the generated shader, which would be most of the work.
const MAX_LINES: usize = 1000;

pub fn report(skslc: &Path, cases: &[Case], folder: &Path) -> Result<()> {
    let [first, second, ..] = allowed_cores()?[..] else {
        println!("Batches were not measured: that takes `taskset` and two cores.\n");
        return Ok(());
    };
    let folder = folder.join("batch");
    fs::create_dir(&folder)?;
    let examples = cases.iter().filter(|case| case.sksl.lines().count() < MAX_LINES);
    let mut names = Vec::new();
    for (index, case) in examples.cycle().take(FILES).enumerate() {
        let name = format!("{index}-{}", case.name);
        fs::write(folder.join(&name), format!("{}// Copy {index}\n", case.sksl))?;
        names.push(name);
    }

    let times = median_times(&[format!("{first}"), format!("{first},{second}")], |cores| {
        let mut command = Command::new("taskset");
        command.args(["--cpu-list", cores]).arg(skslc).args(&names).args(["--out-dir", "out"]);
        output_of(command.current_dir(&folder)).map(drop)
    })?;
    ensure!(fs::read_dir(folder.join("out"))?.count() == FILES, "the batch left out some files");

    let [one, two] = [times[0], times[1]].map(|time| Unit::Seconds.show(time));
    println!(
        "### A batch: median time\n\n| Files | One core | Two cores | One / two |\n|---:|---:|---:|---:|"
    );
    println!("| {FILES} | {one} | {two} | {:.2}× |\n", times[0] / times[1]);
    Ok(())
}

/// The cores that this process may run on; none if there is no `taskset` to say.
fn allowed_cores() -> Result<Vec<usize>> {
    let pid = std::process::id().to_string();
    let Ok(answer) = output_of(Command::new("taskset").args(["--pid", &pid])) else { return Ok(Vec::new()) };
    // The answer ends with a mask in hexadecimal.
    let mask = answer.split_whitespace().last().context("`taskset` printed nothing")?;
    let digits = mask.chars().rev().filter_map(|digit| digit.to_digit(16));
    let bits = digits.flat_map(|digit| (0..4).map(move |bit| (digit >> bit) & 1 == 1));
    Ok(bits.enumerate().filter_map(|(core, is_set)| is_set.then_some(core)).collect())
}
