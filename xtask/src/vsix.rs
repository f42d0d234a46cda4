//! The VS Code extension: checking it, packaging it, and trying the package in an editor.
//!
//! Invariant: a package holds the binary of one platform, and is marked as being for that.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use xshell::{Shell, cmd};

use crate::checkout::{VERSION, target_dir};
use crate::{conda, dist, npm, packages, wasm};

const FOLDER: &str = "packages/vscode";
/// The tests know the workbench of this release.
const CODE_SERVER: &str = "code-server=4.114";

pub fn run(args: &[&str]) -> Result<()> {
    match args {
        [] => check(),
        ["--try"] => try_in_editor(&file_in(&dist::folder()?)),
        _ => bail!("`vsix` takes only `--try`"),
    }
}

fn file_in(folder: &Path) -> PathBuf {
    folder.join(format!("sksl-{VERSION}-{}.vsix", dist::platform()))
}

/// Installs the packages of the extension, and of the preview that it bundles.
fn install() -> Result<Shell> {
    npm::install(npm::PREVIEW)?;
    npm::install(FOLDER)
}

/// The linter, the type checker, and the tests that need no editor.
fn check() -> Result<()> {
    wasm::build()?;
    let (sh, npm) = (install()?, packages::NPM);
    npm::lint(FOLDER)?;
    Ok(cmd!(sh, "{npm} test").run()?)
}

/// Writes this platform's package into a folder. `packages/npm` is built, and the licences are gathered.
pub fn package(binary: &Path, into: &Path) -> Result<()> {
    let (sh, npm, platform, vsix) = (install()?, packages::NPM, dist::platform(), file_in(into));
    ["bin", "dist"].iter().try_for_each(|stale| sh.remove_path(stale))?;
    sh.copy_file(binary, sh.create_dir("bin")?)?;
    sh.write_file("LICENSE.txt", licences(&sh)?)?;
    let as_version = [VERSION, "--no-update-package-json"];
    Ok(cmd!(sh, "{npm} run package -- {as_version...} --target {platform} --out {vsix}").run()?)
}

fn try_in_editor(vsix: &Path) -> Result<()> {
    if !vsix.is_file() {
        bail!("there is no {}; `cargo xtask dist` writes the package", vsix.display());
    }
    let (sh, npm) = (npm::install(FOLDER)?, packages::NPM);
    let code_server = conda::environment("code-server", &[CODE_SERVER])?.join("bin").join("code-server");
    let screenshots = target_dir()?.join("vsix-screenshots");
    sh.remove_path(&screenshots)?;
    sh.set_var("CHROMIUM", packages::chromium()?);
    let places = [("VSIX", vsix), ("CODE_SERVER", &code_server), ("SCREENSHOTS", &screenshots)];
    cmd!(sh, "{npm} run test:editor").envs(places).run()?;
    println!("The screenshots are in {}", screenshots.display());
    Ok(())
}

/// Our licences, and those of the crates and packages that the extension may hold.
fn licences(sh: &Shell) -> Result<String> {
    let mut text = String::new();
    for file in dist::licences::FILES {
        text += &(sh.read_file(Path::new("../..").join(file))? + "\n");
    }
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
