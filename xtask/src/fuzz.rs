//! `cargo xtask fuzz`: runs the fuzz targets under cargo-fuzz, seeded with the project's own shaders.

use std::path::{Path, PathBuf};
use std::{fs, thread};

use anyhow::{Context, Result, anyhow, bail};
use xshell::{Shell, cmd};

use crate::checkout::{shell, target_dir};
use crate::packages;

const TARGETS: [&str; 2] = ["parse", "compile"];
/// Longer inputs run too slowly to be worth it; `cargo xtask stress` has the large ones.
const MAX_BYTES: usize = 3000;

pub fn run(args: &[&str]) -> Result<()> {
    let (minutes, targets) = match args {
        ["--minutes", minutes, targets @ ..] => {
            (minutes.parse().context("`--minutes` takes a number")?, targets)
        }
        targets => (30_u32, targets),
    };
    if let Some(unknown) = targets.iter().find(|target| !TARGETS.contains(target)) {
        bail!("`{unknown}` is not a fuzz target; they are {}", TARGETS.join(" and "));
    }
    let (sh, folder) = (shell()?, target_dir()?.join("fuzz"));
    packages::ensure(&[packages::CXX])?;
    let cargo_fuzz = folder.join("bin").join("cargo-fuzz");
    if !cargo_fuzz.exists() {
        cmd!(sh, "cargo install --locked --debug --root {folder} cargo-fuzz").run()?;
    }
    // The code is safe Rust, so no sanitizer is needed, and stable Rust will do.
    let build = target_dir()?.display().to_string();
    let flags =
        ["--fuzz-dir", "xtask/fuzz", "--target-dir", &build, "--sanitizer", "none", "--codegen-units", "16"];
    cmd!(sh, "{cargo_fuzz} fuzz build {flags...}").run()?;

    let fuzz = |target: &str| -> Result<()> {
        let (sh, corpus) = (shell()?, folder.join(target));
        seed(&sh, &corpus)?;
        let limits = [
            format!("-max_total_time={}", minutes * 60),
            format!("-max_len={MAX_BYTES}"),
            "-timeout=10".into(),
        ];
        let run = cmd!(
            sh,
            "{cargo_fuzz} fuzz run {flags...} {target} {corpus} -- -verbosity=0 -print_final_stats=1 {limits...}"
        );
        Ok(run.run()?)
    };
    thread::scope(|scope| {
        let targets = if targets.is_empty() { &TARGETS } else { targets };
        let runs: Vec<_> = targets.iter().map(|target| scope.spawn(|| fuzz(target))).collect();
        runs.into_iter().try_for_each(|run| run.join().map_err(|_| anyhow!("a fuzzing thread panicked"))?)
    })
}

/// Adds the project's shaders to a corpus, each with the two bytes that choose the default options.
fn seed(sh: &Shell, corpus: &Path) -> Result<()> {
    fs::create_dir_all(corpus)?;
    let prelude = sh.read_file("tests/run/prelude.inc")?;
    let files = cmd!(sh, "git ls-files shaders tests xtask/oracle/seeds").quiet().read()?;
    let is_shader = |path: &PathBuf| {
        !path.extension().is_some_and(|suffix| suffix == "rs" || suffix == "stderr" || suffix == "toml")
    };
    for (number, path) in files.lines().map(PathBuf::from).filter(is_shader).enumerate() {
        let text = if path.starts_with("tests/run") { prelude.clone() } else { String::new() }
            + &sh.read_file(&path)?;
        let code: String = text
            .lines()
            .map(str::trim)
            .filter(|line| !line.starts_with("//"))
            .flat_map(|line| [line, "\n"])
            .collect();
        fs::write(corpus.join(format!("seed-{number}")), code + "\0\0")?;
    }
    Ok(())
}
