//! The folders that need packages from npm.
//!
//! Invariant: only the packages of the lock file are installed, and none of their install scripts
//! runs.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::checkout::shell;
use crate::packages;

/// Has Dawn, which holds Tint, and the script through which the tests give it WGSL.
pub const TINT: &str = "xtask/tint";
/// Has four releases of Skia for Node.js.
pub const CANVASKIT: &str = "xtask/canvaskit";

/// The package `skslc`.
pub const PACKAGE: &str = "packages/npm";
/// The live picture that the playground and the VS Code extension share.
pub const PREVIEW: &str = "packages/preview";

/// A copy of the lock file that the packages were installed from. npm takes a name without a dot for a package.
const INSTALLED: &str = "node_modules/.installed-lock.json";

/// Installs the packages of `folder`, unless that is done. Returns a shell in it.
pub fn install(folder: &str) -> Result<Shell> {
    let sh = shell()?;
    packages::ensure(&[packages::NODE])?;
    sh.change_dir(folder);
    let lock = sh.read_file("package-lock.json")?;
    if !sh.read_file(INSTALLED).is_ok_and(|installed| installed == lock) {
        let npm = packages::NPM;
        cmd!(sh, "{npm} ci --ignore-scripts --no-audit --no-fund").run()?;
        sh.write_file(INSTALLED, lock)?;
    }
    Ok(sh)
}

/// Runs the linter and the type checker on the scripts of `folder`.
pub fn lint(folder: &str) -> Result<()> {
    let (sh, npm) = (install(folder)?, packages::NPM);
    cmd!(sh, "{npm} run lint").run()?;
    Ok(cmd!(sh, "{npm} run types").run()?)
}
