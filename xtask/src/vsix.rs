//! `cargo xtask vsix`: checks the VS Code extension and packages it.
//!
//! Invariant: only the packages of the lock file are installed, and none of their install scripts
//! runs.

use std::path::Path;

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::checkout::{shell, target_dir};
use crate::packages;

pub fn run() -> Result<()> {
    let sh = shell()?;
    packages::ensure(&[packages::NODE])?;
    sh.change_dir("packages/vscode");
    let npm = packages::NPM;
    cmd!(sh, "{npm} ci --ignore-scripts --no-audit --no-fund").run()?;
    for script in ["lint", "types", "test"] {
        cmd!(sh, "{npm} run {script}").run()?;
    }
    sh.write_file("LICENSE.txt", licences(&sh)?)?;
    let vsix = target_dir()?.join("sksl.vsix");
    cmd!(sh, "{npm} run package -- --out {vsix}").run()?;
    println!("Install it with: code --install-extension {}", vsix.display());
    Ok(())
}

/// Our licences, and those of the packages that the bundle may hold.
fn licences(sh: &Shell) -> Result<String> {
    let mut text = sh.read_file("../../LICENSE-MIT")? + "\n" + &sh.read_file("../../LICENSE-APACHE")?;
    let npm = packages::NPM;
    let folders = cmd!(sh, "{npm} ls --omit=dev --all --parseable").quiet().read()?;
    // The first is the extension's own.
    for folder in folders.lines().skip(1).map(Path::new) {
        for file in sh.read_dir(folder)? {
            if file.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("license")) {
                let package = folder.file_name().unwrap_or_default().display();
                text += &format!("\n---- {package} ----\n\n{}", sh.read_file(file)?);
            }
        }
    }
    Ok(text)
}
