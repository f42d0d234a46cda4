//! `cargo xtask dist`: every package for this machine's platform, in `target/dist`.
//!
//! Invariant: all of them hold the same binary, and the licences of all that is in it.

mod licences;
mod npm_packages;
pub mod trial;

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::checkout::{VERSION, shell, target_dir};
use crate::conda::Toolchain;
use crate::wasm;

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
    let binary = wheel(&dist)?;
    archive(&sh, &binary, &dist)?;
    wasm::build()?;
    npm_packages::pack(&sh, &binary, &dist)?;
    println!("\nWrote, in {}:", dist.display());
    for file in sh.read_dir(&dist)? {
        println!("  {}", file.strip_prefix(&dist)?.display());
    }
    Ok(())
}

/// Builds the wheel, and gives the binary that is in it. maturin refuses one that needs a newer glibc.
fn wheel(dist: &Path) -> Result<PathBuf> {
    let Toolchain { sh, build_dir } = Toolchain::for_packages()?;
    cmd!(sh, "maturin build --release --locked --out {dist}").run()?;
    Ok(build_dir.join("release").join(format!("skslc{EXE_SUFFIX}")))
}

fn archive(sh: &Shell, binary: &Path, dist: &Path) -> Result<()> {
    let name = format!("skslc-{VERSION}-{}", npm_packages::platform());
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
