//! `cargo xtask dist`: every package for this machine's platform, in `target/dist`.
//!
//! Invariant: all of them hold the same binary, and the licences of all that is in it.

pub mod licences;
mod npm_packages;
pub mod trial;

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::checkout::{VERSION, shell, target_dir};
use crate::conda::Toolchain;
use crate::{playground, vsix, wasm};
pub use npm_packages::platform;

/// Each shell with the name under which it looks for its script.
const COMPLETIONS: [(&str, &str); 5] = [
    ("bash", "skslc.bash"),
    ("zsh", "_skslc"),
    ("fish", "skslc.fish"),
    ("elvish", "skslc.elv"),
    ("powershell", "skslc.ps1"),
];

pub fn folder() -> Result<PathBuf> {
    Ok(target_dir()?.join("dist"))
}

pub fn run() -> Result<()> {
    let (sh, dist) = (shell()?, folder()?);
    sh.remove_path(&dist)?;
    sh.create_dir(&dist)?;
    licences::gather(&sh)?;
    wheel(&dist)?;
    let binary = binary()?;
    archive(&sh, &binary, &dist)?;
    wasm::build()?;
    npm_packages::pack(&sh, &binary, &dist)?;
    vsix::package(&binary, &dist)?;
    playground::build(&dist.join("playground"))?;
    println!("\nWrote, in {}:", dist.display());
    for file in sh.read_dir(&dist)? {
        println!("  {}", file.strip_prefix(&dist)?.display());
    }
    Ok(())
}

/// maturin refuses a binary that needs a newer glibc than the wheel's name says.
fn wheel(dist: &Path) -> Result<()> {
    let Toolchain { sh, .. } = Toolchain::for_packages()?;
    Ok(cmd!(sh, "maturin build --release --locked --out {dist}").run()?)
}

/// The binary that the packages hold.
pub fn binary() -> Result<PathBuf> {
    let binary = Toolchain::for_packages()?.build_dir.join("release").join(format!("skslc{EXE_SUFFIX}"));
    ensure!(binary.is_file(), "there is no {}; run `cargo xtask dist` first", binary.display());
    Ok(binary)
}

fn archive(sh: &Shell, binary: &Path, dist: &Path) -> Result<()> {
    let name = format!("skslc-{VERSION}-{}", platform());
    let scratch = sh.create_temp_dir()?;
    let contents = sh.create_dir(scratch.path().join(&name))?;
    sh.copy_file(binary, &contents)?;
    sh.copy_file("docs/installing.md", contents.join("README.md"))?;
    licences::copy(sh, &contents)?;
    for (shell, file) in COMPLETIONS {
        let script = cmd!(sh, "{binary} completions {shell}").quiet().read()?;
        sh.write_file(contents.join("completions").join(file), script + "\n")?;
    }
    // GNU tar would take a drive's letter in a path for the name of a host.
    let (_inside, file) = (sh.push_dir(scratch.path()), format!("{name}.tar.gz"));
    cmd!(sh, "tar -czf {file} {name}").run()?;
    Ok(sh.copy_file(file, dist)?)
}
