//! `cargo xtask skia`: compares verdicts with real Skia, which comes as a Python package and as CanvasKit.
//!
//! Invariant: Python packages go only into a virtual environment under cargo's output folder, and
//! only when their list has changed.

use std::path::PathBuf;

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::checkout::{debug_program, shell, target_dir};
use crate::{npm, packages, vulkan};

pub fn run(args: &[&str]) -> Result<()> {
    let sh = shell()?;
    packages::ensure(&[packages::PYTHON, packages::EGL, packages::GL, packages::FONTCONFIG])?;
    if args == ["--lint"] {
        return lint(&sh).and_then(|()| npm::lint(npm::CANVASKIT));
    }
    let python = python_with(&sh, "requirements.txt")?;
    let mut command = Vec::new();
    if args.contains(&"--pictures") {
        packages::ensure(&[packages::VULKAN_LOADER, packages::VULKAN_DRIVER])?;
        command = vec!["--skslc".into(), debug_program("skslc")?];
    } else {
        npm::install(npm::CANVASKIT)?;
    }
    let (oracle, args) = match args {
        ["--debug", rest @ ..] => (sh.cmd(debug_program("sksl-oracle")?), rest),
        _ => (cmd!(sh, "cargo run --profile checked -p sksl-oracle --"), args),
    };
    Ok(oracle.arg("--python").arg(python).args(command).args(args).envs(vulkan::environment()).run()?)
}

/// Runs a `program` of the benchmark that takes a Python with Skia.
pub fn bench(program: &str, features: &str) -> Result<()> {
    let sh = shell()?;
    packages::ensure(&[packages::PYTHON, packages::EGL, packages::GL, packages::FONTCONFIG])?;
    packages::ensure(&[packages::VULKAN_LOADER, packages::VULKAN_DRIVER])?;
    let python = python_with(&sh, "requirements.txt")?;
    let package = ["--package=sksl-bench", "--no-default-features", "--features", features];
    let bench = cmd!(sh, "cargo run --profile bench {package...} --bin {program} -- {python}");
    // With no threads of its own, Mesa draws on the one that asks.
    Ok(bench.envs(vulkan::environment()).env("LP_NUM_THREADS", "0").run()?)
}

/// Checks the style and the types of the Python scripts.
fn lint(sh: &Shell) -> Result<()> {
    let python = python_with(sh, "requirements-lint.txt")?;
    let scripts = ["xtask/oracle/worker.py", "xtask/bench/skia_times.py"];
    let cache = target_dir()?.join("mypy");
    cmd!(sh, "{python} -m ruff check --isolated --target-version py311 --no-cache {scripts...}").run()?;
    cmd!(sh, "{python} -m ruff format --isolated --no-cache --check {scripts...}").run()?;
    Ok(cmd!(sh, "{python} -m mypy --strict --cache-dir {cache} {scripts...}").run()?)
}

/// The interpreter of the virtual environment, once that has the packages of the oracle's `list`.
fn python_with(sh: &Shell, list: &str) -> Result<PathBuf> {
    let environment = target_dir()?.join("skia-venv");
    let python = environment.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" });
    if cmd!(sh, "{python} -m pip --version").quiet().ignore_stderr().read().is_err() {
        cmd!(sh, "python3 -m venv --clear {environment}").run()?;
    }
    let (wanted, installed) = (format!("xtask/oracle/{list}"), environment.join(list));
    if sh.read_file(&installed).ok() != Some(sh.read_file(&wanted)?) {
        cmd!(sh, "{python} -m pip install --quiet --disable-pip-version-check --requirement {wanted}")
            .run()?;
        sh.copy_file(wanted, installed)?;
    }
    Ok(python)
}
