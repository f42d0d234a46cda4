//! `cargo xtask dist --try`: installs the packages of `target/dist` as a user without Rust does, and uses each.
//!
//! Invariant: each is installed in an empty folder, from the files alone.

use std::env;
use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::checkout::shell;
use crate::install_check::is_spirv;
use crate::{npm, packages};

/// A file of an app whose shader has a misspelt name.
const APP: &str = r#"val glow = RuntimeShader("""
    uniform float gain;
    half4 main(float2 p) { return half4(gian); }
""")
"#;

const SCRIPT: &str = r#"import { check, compile } from "skslc";
const [error] = await check("half4 main(float2 p) { return lost; }");
const { output } = await compile("half4 main(float2 p) { return p.xyxy; }", { emit: "wgsl" });
console.log(error.code, output.includes("@fragment"));
"#;

pub fn run() -> Result<()> {
    packages::ensure(&[packages::PYTHON, packages::NODE])?;
    let npm = packages::NPM;

    as_user(|sh| {
        cmd!(sh, "python3 -m venv venv").run()?;
        let programs = sh.current_dir().join("venv").join(if cfg!(windows) { "Scripts" } else { "bin" });
        let (pip, wheels) = (programs.join("pip"), built(sh, ".whl")?);
        cmd!(sh, "{pip} install --no-index {wheels...}").run()?;
        try_command(sh, &programs.join("skslc"))
    })?;

    as_user(|sh| {
        sh.write_file("package.json", "{}")?;
        let tarballs = built(sh, ".tgz")?;
        cmd!(sh, "{npm} install --offline --ignore-scripts --no-audit --no-fund {tarballs...}").run()?;
        let programs = sh.current_dir().join("node_modules").join(".bin");
        try_command(sh, &programs.join(if cfg!(windows) { "skslc.cmd" } else { "skslc" }))?;
        sh.write_file("api.mjs", SCRIPT)?;
        let printed = cmd!(sh, "node api.mjs").read()?;
        ensure!(printed == "E0201 true", "the script that uses the API printed `{printed}`");
        Ok(())
    })?;

    as_user(|sh| {
        sh.copy_file(&built(sh, ".tar.gz")?[0], "archive.tar.gz")?;
        cmd!(sh, "tar -xzf archive.tar.gz --strip-components 1").run()?;
        ensure!(
            sh.read_file("completions/skslc.bash")?.contains("sanitize"),
            "the completions lack a command"
        );
        let binary = sh.current_dir().join(format!("skslc{EXE_SUFFIX}"));
        try_command(sh, &binary)?;
        // These compare the API with the binary.
        npm::lint(npm::PACKAGE)?;
        let package = npm::install(npm::PACKAGE)?;
        Ok(cmd!(package, "{npm} test").env("SKSLC", binary).run()?)
    })?;
    println!("The wheel, the npm packages and the archive install and work.");
    Ok(())
}

/// The files of `target/dist` that end with `suffix`.
fn built(sh: &Shell, suffix: &str) -> Result<Vec<PathBuf>> {
    let mut files = sh.read_dir(super::folder()?).context("run `cargo xtask dist` first")?;
    files.retain(|file| file.to_string_lossy().ends_with(suffix));
    ensure!(!files.is_empty(), "there is no `{suffix}` file; run `cargo xtask dist` first");
    Ok(files)
}

/// Runs `steps` in an empty folder, with no Rust on the path.
fn as_user(steps: impl FnOnce(&Shell) -> Result<()>) -> Result<()> {
    let sh = shell()?;
    let scratch = sh.create_temp_dir()?;
    let path = env::var_os("PATH").unwrap_or_default();
    let has_rust = |folder: &PathBuf| folder.join(format!("rustc{EXE_SUFFIX}")).exists();
    sh.set_var("PATH", env::join_paths(env::split_paths(&path).filter(|folder| !has_rust(folder)))?);
    sh.change_dir(scratch.path());
    steps(&sh)
}

fn try_command(sh: &Shell, skslc: &Path) -> Result<()> {
    sh.write_file("ripple.rts", shell()?.read_file("shaders/ripple.rts")?)?;
    cmd!(sh, "{skslc} ripple.rts -o ripple.spv").run()?;
    ensure!(is_spirv(&sh.read_binary_file("ripple.spv")?), "`ripple.spv` is no SPIR-V");

    sh.write_file("app/src/Glow.kt", APP)?;
    let checked = cmd!(sh, "{skslc} check app").ignore_status().output()?;
    let printed = String::from_utf8_lossy(&checked.stderr);
    ensure!(
        checked.status.code() == Some(1)
            && printed.contains("unknown name `gian`")
            && printed.contains("Glow.kt:3:41"),
        "checking the app ended with {}, and printed:\n{printed}",
        checked.status
    );
    Ok(())
}
