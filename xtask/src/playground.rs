//! `cargo xtask playground`: builds the static page, and serves, tests or times it.

use std::path::Path;

use anyhow::{Result, bail};
use xshell::{Shell, cmd};

use crate::checkout::shell;
use crate::{dist, npm, packages, wasm};

const FOLDER: &str = "packages/playground";

pub fn run(args: &[&str]) -> Result<()> {
    let script = match args {
        [] => "serve",
        ["--test"] => "test",
        ["--bench"] => "bench",
        _ => bail!("`playground` takes `--test` or `--bench`"),
    };
    wasm::build()?;
    dist::licences::gather(&shell()?)?;
    let (sh, npm) = (install()?, packages::NPM);
    build(&sh.current_dir().join("dist"))?;
    if script != "serve" {
        sh.set_var("CHROMIUM", packages::chromium()?);
    }
    if script == "test" {
        [npm::PREVIEW, FOLDER].into_iter().try_for_each(npm::lint)?;
        // The tests compare the page's pictures with the command's.
        sh.set_var("SKSLC", dist::binary()?);
    }
    Ok(cmd!(sh, "{npm} run {script}").run()?)
}

/// Writes the page into a new folder. `packages/npm` is built, and the licences are gathered.
pub fn build(folder: &Path) -> Result<()> {
    let (sh, npm) = (install()?, packages::NPM);
    let licences = shell()?.current_dir().join(dist::licences::OF_OTHERS);
    sh.remove_path(folder)?;
    Ok(cmd!(sh, "{npm} run build -- --outdir {folder} --licences {licences}").run()?)
}

fn install() -> Result<Shell> {
    npm::install(npm::PREVIEW)?;
    npm::install(FOLDER)
}
