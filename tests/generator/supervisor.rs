//! Shares a run among worker processes, and sums it up.
//!
//! They are processes because a software driver compiles on one thread for each device, because a driver
//! reads its settings from the environment, and so that a crash is one more finding.

use std::ops::Range;
use std::process::{Command, Stdio};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::Instant;
use std::{env, thread};

use anyhow::{Context, Result};
use sksl_tests::compile::{Config, Source};
use sksl_tests::route::Route;

use crate::census::Census;
use crate::check::Way;
use crate::generate;
use crate::print::{self, Inputs};
use crate::worker::HEADING;

/// How many programs one process checks.
const CHUNK: u64 = 200;
/// Once this many differences are known, further ones are only listed.
const MAX_SHRUNK: usize = 8;

/// Each module runs once, so a driver gains nothing by optimising it or keeping it. The reflector
/// makes and drops many errors, whose backtraces are slow to capture.
const WORKER_SETTINGS: [(&str, &str); 6] = [
    ("GALLIVM_PERF", "nopt"),
    ("LP_NATIVE_VECTOR_WIDTH", "128"),
    ("LP_NUM_THREADS", "0"),
    ("MESA_SHADER_CACHE_DISABLE", "true"),
    ("RUST_LIB_BACKTRACE", "0"),
    ("__GL_SHADER_DISK_CACHE", "0"),
];

struct Supervisor {
    seeds: Range<u64>,
    ways: &'static [Way],
    route: Route,
    start: Instant,
    claimed: AtomicU64,
    checked: AtomicU64,
    differences: AtomicUsize,
    census: Mutex<Census>,
}

/// Checks the programs of `seeds`, and returns the number of differences.
pub fn run(seeds: Range<u64>, ways: &'static [Way], route: Route, jobs: usize) -> Result<usize> {
    // A missing driver or validator is one error, and not a difference in every program.
    let device = sksl_tests::gpu::device_name()?;
    let empty = Source::new("empty.compute", print::module(&[], Inputs::Constant));
    Config { route, ..Config::default() }.compile(&empty, sksl::OptLevel::O0)?;

    let this = Supervisor {
        seeds: seeds.clone(),
        ways,
        route,
        start: Instant::now(),
        claimed: AtomicU64::new(seeds.start),
        checked: AtomicU64::new(0),
        differences: AtomicUsize::new(0),
        census: Mutex::default(),
    };
    thread::scope(|scope| {
        let threads: Vec<_> = (0..jobs).map(|_| scope.spawn(|| this.work())).collect();
        threads.into_iter().try_for_each(|thread| thread.join().expect("a job does not panic"))
    })?;

    let (census, differences) = (this.census.into_inner()?, this.differences.into_inner());
    println!("{census}");
    if let missing @ [_, ..] = &census.missing()[..] {
        println!("never executed: {}", missing.join(", "));
    }
    let (count, seconds) = (seeds.end - seeds.start, this.start.elapsed().as_secs());
    println!(
        "{count} programs from seed {}, {} ways each, by the {route} route, on {device}",
        seeds.start,
        ways.len()
    );
    println!("{differences} differences, in {seconds} s");
    Ok(differences)
}

impl Supervisor {
    fn work(&self) -> Result<()> {
        loop {
            let first = self.claimed.fetch_add(CHUNK, Relaxed);
            if first >= self.seeds.end {
                return Ok(());
            }
            let chunk = first..self.seeds.end.min(first + CHUNK);
            self.check(chunk.clone(), MAX_SHRUNK.saturating_sub(self.differences.load(Relaxed)))?;

            let (mut census, count) = (self.census.lock().expect("a job does not panic"), chunk.end - first);
            chunk.for_each(|seed| census.add(&generate::program(seed)));
            eprintln!(
                "{} of {} programs, {} differences, {} s",
                self.checked.fetch_add(count, Relaxed) + count,
                self.seeds.end - self.seeds.start,
                self.differences.load(Relaxed),
                self.start.elapsed().as_secs(),
            );
        }
    }

    /// Has a worker check `seeds`. If it dies, each half gets another, down to the program that is to blame.
    fn check(&self, seeds: Range<u64>, to_shrink: usize) -> Result<()> {
        let count = seeds.end - seeds.start;
        let output = Command::new(env::current_exe()?)
            .args([
                format!("--worker={to_shrink}"),
                format!("--seed={}", seeds.start),
                format!("--programs={count}"),
                format!("--route={}", self.route),
            ])
            .args((self.ways == Way::FOR_EVALUATOR).then_some("--evaluator"))
            .envs(WORKER_SETTINGS.into_iter().filter(|(name, _)| env::var_os(name).is_none()))
            .stderr(Stdio::inherit())
            .output()
            .context("cannot start a worker")?;
        if output.status.success() {
            self.report(&String::from_utf8_lossy(&output.stdout));
            return Ok(());
        }
        let known = self.differences.load(Relaxed);
        if count > 1 {
            self.check(seeds.start..seeds.start + count / 2, to_shrink)?;
            self.check(seeds.start + count / 2..seeds.end, to_shrink)?;
        }
        if count == 1 || self.differences.load(Relaxed) == known {
            self.report(&format!("{HEADING}seeds {seeds:?}: the worker died, with {}\n", output.status));
        }
        Ok(())
    }

    fn report(&self, text: &str) {
        self.differences.fetch_add(text.matches(HEADING).count(), Relaxed);
        print!("{text}");
    }
}
