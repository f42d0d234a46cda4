//! Compares the module of a small shader with `NAME.spvasm` beside it, so that review sees a change to
//! the back end.
//!
//! A line `// options: ...` takes `-O0`, `--rt-flip` and `--target-env ENV`. The text is that of
//! `spirv-dis`, which names types and constants.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use sksl::{OptLevel, Options, TargetEnv};
use sksl_tests::compile::validate;

use crate::fixture::{compare_snapshot, option_words, render};

pub fn run(folder: &Path, name: &str) -> Result<()> {
    let source = fs::read_to_string(folder.join(name))?;
    let (mut options, mut env) = (Options::new().file_name(name), TargetEnv::Vulkan1_0);
    let mut words = option_words(&source);
    while let Some(word) = words.next() {
        match word {
            "-O0" => options = options.opt_level(OptLevel::O0),
            "--rt-flip" => options = options.rt_flip(true),
            "--target-env" => env = words.next().context("`--target-env` needs a value")?.parse()?,
            _ => bail!("unknown option `{word}`"),
        }
    }
    let output = sksl::compile(&source, &options.target_env(env))?;
    ensure!(output.warnings().is_empty(), "{}", render(output.warnings()));
    validate(&output.to_bytes(), env)?;
    compare_snapshot(&folder.join(format!("{name}.spvasm")), &disassemble(&output.to_bytes())?)
}

fn disassemble(module: &[u8]) -> Result<String> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("module.spv");
    fs::write(&path, module)?;
    let run = Command::new("spirv-dis").args(["--no-header", "--no-color"]).arg(&path).output();
    let run = run.context("`spirv-dis` is needed; `cargo xtask test` installs it")?;
    ensure!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
    Ok(String::from_utf8(run.stdout)?.replace("\r\n", "\n"))
}
