//! Installs and checks the script through which the tests give WGSL to Tint.
//!
//! Invariant: only the packages of the lock file are installed, and none of their install scripts
//! runs.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::checkout::shell;
use crate::packages;

/// A copy of the lock file that the packages were installed from.
const INSTALLED: &str = "node_modules/installed-lock.json";

/// Installs Dawn, which holds Tint, unless that is done. Returns a shell in the script's folder.
pub fn install() -> Result<Shell> {
    let sh = shell()?;
    packages::ensure(&[packages::NODE])?;
    sh.change_dir("xtask/tint");
    let lock = sh.read_file("package-lock.json")?;
    if !sh.read_file(INSTALLED).is_ok_and(|installed| installed == lock) {
        let npm = packages::NPM;
        cmd!(sh, "{npm} ci --ignore-scripts --no-audit --no-fund").run()?;
        sh.write_file(INSTALLED, lock)?;
    }
    Ok(sh)
}

/// `cargo xtask tint`: runs the script's linter and type checker.
pub fn lint() -> Result<()> {
    let (sh, npm) = (install()?, packages::NPM);
    cmd!(sh, "{npm} run lint").run()?;
    Ok(cmd!(sh, "{npm} run types").run()?)
}
