//! Measures skslc beside naga and glslang, and prints the results as Markdown.
//!
//! Run it with `cargo xtask bench`, which builds the programs that it expects beside itself.

mod app;
mod batch;
mod chart;
mod phases;
mod ports;
mod processes;
mod server;
mod sizes;
mod table;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use sksl_bench::{Case, Compiler, cases};
use sysinfo::{CpuRefreshKind, RefreshKind, System};

use processes::{GnuTime, Job, output_of};
use sksl_bench::sampling::median_times;
use table::{Table, Unit};

fn main() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let skslc = sibling("skslc")?;
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let draws_chart = match env::args().nth(1).as_deref() {
        None => false,
        Some("--chart") => true,
        Some("--server") => return server::report(&skslc, scratch.path()),
        Some("--upgrade") => return ports::report(&skslc, &checkout, scratch.path()),
        Some("--app") => {
            let folder = env::args().nth(2).context("`--app` needs a folder")?;
            return app::report(&skslc, Path::new(&folder), scratch.path());
        }
        Some(other) => bail!("`{other}` is none of `--app`, `--chart`, `--server` and `--upgrade`"),
    };
    let cases = cases()?;
    describe_machine()?;

    let library_time = time_libraries(&cases)?;
    println!("\n{library_time}");
    if draws_chart {
        fs::write(checkout.join("docs/performance.svg"), chart::Chart(&library_time).to_string())?;
    }
    phases::report(&cases)?;
    println!("{}", measure_heaps(&cases)?);

    let gnu_time = GnuTime::find();
    let mut process_time = Table::new("Whole process: median time", Unit::Seconds, &Job::NAMES);
    let mut process_memory = Table::new("Whole process: peak resident memory", Unit::Bytes, &Job::NAMES);
    for case in &cases {
        let jobs = Job::prepare(case, &skslc, scratch.path())?;
        process_time.push(case, median_times(&jobs, Job::run)?);
        if let Some(gnu_time) = &gnu_time {
            let peaks = jobs.iter().map(|job| gnu_time.peak_memory(job));
            process_memory.push(case, peaks.collect::<Result<_>>()?);
        }
    }
    println!("{process_time}");
    match gnu_time {
        Some(_) => println!("{process_memory}"),
        None => println!("The memory of whole processes was not measured: that takes GNU time.\n"),
    }

    server::report(&skslc, scratch.path())?;
    batch::report(&skslc, &cases, scratch.path())?;
    sizes::report(&skslc, &checkout.join("shaders"), scratch.path())?;

    let losses = [library_time.losses(), process_time.losses()].concat();
    if losses.is_empty() {
        println!("skslc was the fastest on every shader.");
    } else {
        println!("skslc was not the fastest on every shader: {}.", losses.join("; "));
    }
    Ok(())
}

fn describe_machine() -> Result<()> {
    let system = System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()));
    let cpu = system.cpus().first().map_or("unknown", |cpu| cpu.brand().trim());
    let os = System::long_os_version().unwrap_or_else(|| env::consts::OS.to_owned());
    println!("- CPU: {cpu}, {}, {} threads", env::consts::ARCH, std::thread::available_parallelism()?);
    println!("- System: {os}");

    let rustc = output_of(Command::new("rustc").arg("--version"))?;
    let build = if cfg!(debug_assertions) { "UNOPTIMISED build" } else { "release build" };
    println!("- {}, {build}", rustc.trim());

    // The versions end `...naga@31.0.1` and `Glslang Version: 11:12.0.0`.
    let workspace = env!("CARGO_MANIFEST_DIR");
    let naga = output_of(Command::new("cargo").args(["pkgid", "naga"]).current_dir(workspace))?;
    let glslang = output_of(Command::new(processes::GLSLANG).arg("--version"))?;
    let [naga, glslang] = [&naga, &glslang]
        .map(|text| text.lines().next().and_then(|line| line.rsplit(['@', ':']).next()).unwrap_or("").trim());
    println!("- skslc {}, naga {naga}, glslang {glslang}", env!("CARGO_PKG_VERSION"));
    Ok(())
}

fn time_libraries(cases: &[Case]) -> Result<Table> {
    let mut table = Table::new("In process: median time", Unit::Seconds, &Compiler::ALL.map(Compiler::name));
    for case in cases {
        table.push(case, median_times(&Compiler::ALL, |compiler| compiler.compile(case).map(drop))?);
    }
    Ok(table)
}

fn measure_heaps(cases: &[Case]) -> Result<Table> {
    let mut table = Table::new("In process: peak heap", Unit::Bytes, &Compiler::ALL.map(Compiler::name));
    let report = output_of(&mut Command::new(sibling("sksl-bench-heap")?))?;
    ensure!(report.lines().count() == cases.len(), "sksl-bench-heap measured other shaders");
    for (case, line) in cases.iter().zip(report.lines()) {
        table.push(case, line.split_whitespace().map(str::parse).collect::<Result<_, _>>()?);
    }
    Ok(table)
}

/// The path of a program in the same folder as this one.
fn sibling(name: &str) -> Result<PathBuf> {
    let this = env::current_exe().context("finding the benchmark's own folder")?;
    Ok(this.with_file_name(name).with_extension(env::consts::EXE_EXTENSION))
}
