//! The compilers that run as whole processes, from a file to a file.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use sksl_bench::{Case, Stage};

use sksl_bench::sampling::median;

pub const GLSLANG: &str = "glslangValidator";

const MEMORY_RUNS: usize = 5;

/// A command line that compiles one shader, or searches a folder.
pub struct Job {
    program: OsString,
    args: Vec<OsString>,
    /// A file that GNU time may write.
    report: PathBuf,
    /// The highest exit status with which it has done its work.
    highest_status: i32,
}

impl Job {
    /// The contenders, in the order of [`Job::prepare`].
    pub const NAMES: [&str; 2] = ["skslc", "glslang"];

    /// Writes a case's files into `folder` and returns each contender's command line.
    pub fn prepare(case: &Case, skslc: &Path, folder: &Path) -> Result<[Self; 2]> {
        let sksl = folder.join(case.name);
        let glsl = folder.join(match case.stage {
            Stage::Fragment => "twin.frag",
            Stage::Compute => "twin.comp",
        });
        fs::write(&sksl, &case.sksl)?;
        fs::write(&glsl, &case.glsl)?;

        let job = |program: OsString, mut args: Vec<OsString>, output: &str| {
            args.extend(["-o".into(), folder.join(output).into()]);
            Self { program, args, report: folder.join("memory.txt"), highest_status: 0 }
        };
        Ok([
            job(skslc.into(), vec![sksl.into()], "skslc.spv"),
            job(GLSLANG.into(), vec!["-V".into(), glsl.into()], "glslang.spv"),
        ])
    }

    /// A job on the folder `app`, whose status 1 only says what it has found.
    pub fn searching(program: &OsStr, args: &[&str], app: &Path, scratch: &Path) -> Self {
        let args = args.iter().map(OsString::from).chain([app.into()]).collect();
        Self { program: program.into(), args, report: scratch.join("memory.txt"), highest_status: 1 }
    }

    pub fn run(&self) -> Result<()> {
        output_up_to(Command::new(&self.program).args(&self.args), self.highest_status).map(drop)
    }
}

/// Measures peak resident memory.
///
/// Linux starts a child's peak at the size of its parent, so a job started from this process
/// would report ours. GNU time is smaller than anything that it measures here.
pub struct GnuTime(&'static str);

impl GnuTime {
    pub fn find() -> Option<Self> {
        let runs = |program: &&str| output_of(Command::new(program).arg("--version")).is_ok();
        ["gtime", "time"].into_iter().find(runs).map(Self)
    }

    /// The median of several runs, in bytes.
    pub fn peak_memory(&self, job: &Job) -> Result<f64> {
        let mut command = Command::new(self.0);
        command
            .args(["--quiet", "--format=%M", "--output"])
            .arg(&job.report)
            .arg(&job.program)
            .args(&job.args);
        let peaks = (0..MEMORY_RUNS).map(|_| {
            output_up_to(&mut command, job.highest_status)?;
            let kibibytes: f64 = fs::read_to_string(&job.report)?.trim().parse()?;
            Ok(kibibytes * 1024.0)
        });
        Ok(median(peaks.collect::<Result<_>>()?))
    }
}

/// Runs a command that must succeed, and returns its standard output.
pub fn output_of(command: &mut Command) -> Result<String> {
    output_up_to(command, 0)
}

fn output_up_to(command: &mut Command, highest_status: i32) -> Result<String> {
    let output = command.output().with_context(|| format!("starting {command:?}"))?;
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    let has_worked = output.status.code().is_some_and(|status| status <= highest_status);
    ensure!(has_worked, "{command:?} failed with {}\n{stdout}{stderr}", output.status);
    Ok(stdout.into_owned())
}
