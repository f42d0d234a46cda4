//! Measures a release build on hostile input: `sksl-stress SKSLC [commands | FAMILY...]`.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use peak_alloc::PeakAlloc;
use sksl_stress::{commands, footprint, hostile};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

/// Each family is run at these sizes. The largest is refused for its tokens alone unless they are long.
const SIZES: [usize; 3] = [800_000, 2_000_000, 8_000_000];
/// The two sizes at which instructions and memory are compared.
const SCALING: [usize; 2] = [40_000, 400_000];
const MAX_SECONDS: f64 = 10.0;
const MAX_ADDRESS_SPACE_KB: u32 = 1_000_000;
const MAX_GROWTH: f64 = 13.0;
/// The same for an ordinary shader.
const MAX_ORDINARY_GROWTH: f64 = 11.0;
const COUNT_INSTRUCTIONS: &str = "valgrind --tool=cachegrind --cache-sim=no --cachegrind-out-file=\"$0\"";

struct Runner {
    skslc: PathBuf,
    scratch: tempfile::TempDir,
}

struct Run {
    status: i32,
    seconds: f64,
    kilobytes: f64,
}

impl Runner {
    fn path(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    /// Runs skslc on the current source behind `wrapper`, a shell command that writes a report to `$0`.
    fn report(&self, wrapper: &str, flags: &[&str]) -> Result<(i32, String)> {
        self.report_on(wrapper, &[&["source.frag", "-o", "out.spv"], flags].concat())
    }

    fn report_on(&self, wrapper: &str, arguments: &[&str]) -> Result<(i32, String)> {
        let output = Command::new("sh")
            .current_dir(&self.scratch)
            .args(["-c", &format!("{wrapper} \"$@\" 2>/dev/null"), "report"])
            .arg(&self.skslc)
            .args(arguments)
            .output()?;
        Ok((output.status.code().unwrap_or(-1), fs::read_to_string(self.path("report"))?))
    }

    fn run(&self, flags: &[&str]) -> Result<Run> {
        let wrapper = format!(
            "ulimit -v {MAX_ADDRESS_SPACE_KB}; env time -q -f '%e %M' -o \"$0\" timeout {}",
            3.0 * MAX_SECONDS
        );
        let (status, report) = self.report(&wrapper, flags)?;
        let (seconds, kilobytes) = report.trim().split_once(' ').context("no report from GNU time")?;
        Ok(Run { status, seconds: seconds.parse()?, kilobytes: kilobytes.parse()? })
    }

    fn instructions(&self) -> Result<f64> {
        instructions_in(&self.report(COUNT_INSTRUCTIONS, &[])?.1)
    }

    /// Prints a command's row, and returns whether it grows in step with its input.
    fn measure_command(&self, command: &str, input: &str) -> Result<bool> {
        let arguments = Vec::from_iter(command.split(' ').chain([input]));
        let [small, large] = commands::FUNCTIONS.map(|functions| {
            fs::write(self.path(input), commands::source(input, functions))?;
            let (status, kilobytes) = self.report_on("env time -q -f %M -o \"$0\"", &arguments)?;
            ensure!(status == 0, "`{command}` ends with status {status}");
            Ok([
                instructions_in(&self.report_on(COUNT_INSTRUCTIONS, &arguments)?.1)?,
                kilobytes.trim().parse()?,
            ])
        });
        let (small, large) = (small?, large?);
        let [instructions, memory] = [0, 1].map(|at| large[at] / small[at]);
        let holds = instructions.max(memory) <= MAX_ORDINARY_GROWTH;
        let (name, verdict) = (format!("{command} {input}"), if holds { "" } else { " FAILED" });
        println!("{name:<46} {instructions:>5.1}x instructions {memory:>5.1}x memory{verdict}");
        Ok(holds)
    }

    /// Prints a family's row, and returns whether it is within all bounds.
    fn measure(&self, family: &hostile::Family) -> Result<bool> {
        let (mut runs, mut costs) = (Vec::new(), Vec::new());
        for size in SCALING {
            let source = family.of_size(size);
            fs::write(self.path("source.frag"), &source)?;
            let per_size = size as f64 / source.len() as f64;
            costs.push([self.instructions()? * per_size, self.run(&[])?.kilobytes * per_size]);
        }
        for size in SIZES {
            fs::write(self.path("source.frag"), family.of_size(size))?;
            runs.extend([self.run(&["-O1"])?, self.run(&["-O0", "-g", "--message-format", "json"])?]);
        }
        let [instructions, memory] = [0, 1].map(|at| costs[1][at] / costs[0][at]);
        let most = |figure: fn(&Run) -> f64| runs.iter().map(figure).fold(0.0, f64::max);
        let (seconds, megabytes) = (most(|run| run.seconds), most(|run| run.kilobytes) / 1024.0);
        let holds = runs.iter().all(|run| matches!(run.status, 0 | 1))
            && seconds <= MAX_SECONDS
            && instructions.max(memory) <= MAX_GROWTH;
        let statuses: Vec<_> = runs.iter().map(|run| run.status.to_string()).collect();
        let (name, statuses, verdict) = (family.name, statuses.join(" "), if holds { "" } else { " FAILED" });
        println!(
            "{name:<30} {statuses:<14} {seconds:>6.2} s {megabytes:>5.0} \
             MB {instructions:>10.1}x {memory:>6.1}x{verdict}"
        );
        Ok(holds)
    }
}

fn instructions_in(report: &str) -> Result<f64> {
    let summary = report.lines().find_map(|line| line.strip_prefix("summary: "));
    Ok(summary.context("no report from valgrind")?.trim().parse()?)
}

fn main() -> Result<()> {
    let mut args = std::env::args().skip(1);
    let skslc = std::path::absolute(args.next().context("usage: sksl-stress SKSLC [commands | FAMILY...]")?)?;
    let (runner, filter) = (Runner { skslc, scratch: tempfile::tempdir()? }, args.collect::<Vec<_>>());
    if filter.is_empty() {
        footprint::stays_flat(&HEAP, 100_000)?;
        println!("100,000 compiles leave the heap as it was.");
        footprint::runs_on_threads(1 << 20)?;
        println!("Eight threads with 1 MB stacks agree.\n");
    }
    let mut failures = 0;
    if filter.is_empty() || filter == ["commands"] {
        for (command, input) in commands::COMMANDS {
            failures += usize::from(!runner.measure_command(command, input)?);
        }
    }
    println!(
        "\n{:<30} {:<14} {:>8} {:>8} {:>11} {:>7}",
        "family", "statuses", "slowest", "largest", "instr. x10", "memory"
    );
    for family in hostile::all()
        .filter(|family| filter.is_empty() || filter.iter().any(|part| family.name.contains(part)))
    {
        failures += usize::from(!runner.measure(family)?);
    }
    ensure!(failures == 0, "{failures} rows are beyond a bound");
    Ok(())
}
