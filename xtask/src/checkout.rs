//! Where the tasks work.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

/// Every package has this version.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// A shell in the root of the checkout.
pub fn shell() -> Result<Shell> {
    let sh = Shell::new()?;
    sh.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).parent().context("xtask is not in a workspace")?);
    Ok(sh)
}

/// Cargo's output folder, wherever it is configured to be: this program is `debug/xtask` in it.
pub fn target_dir() -> Result<PathBuf> {
    let program = env::current_exe()?;
    Ok(program.ancestors().nth(2).context("xtask was not started by cargo")?.to_owned())
}

/// The path of a program of the workspace, as the tests build it. After them, that takes no time.
pub fn debug_program(name: &str) -> Result<PathBuf> {
    let sh = shell()?;
    cmd!(sh, "cargo build --profile test --workspace --exclude xtask --all-targets").run()?;
    Ok(target_dir()?.join("debug").join(format!("{name}{}", env::consts::EXE_SUFFIX)))
}
