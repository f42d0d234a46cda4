//! Runs one annotated shader, and compares its rendered diagnostics with `NAME.stderr` beside it.
//!
//! A line `// options: ...` takes `--allow LINT`, `--deny LINT`, `--kind KIND` and `--skia VERSION`.
//! A file with a `main` is also compiled, as is one with the option `--compile`.
//!
//! Invariant: `SKSL_BLESS=1` rewrites snapshots, and never annotations.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use sksl::{Diagnostic, OptLevel, Options, Severity, TargetEnv};
use sksl_tests::compile::validate;

use crate::annotation::{self, Annotated, Annotation};
use crate::fixes;

pub fn run(folder: &Path, name: &str) -> Result<()> {
    let Annotated { source, expected } = annotation::parse(&fs::read_to_string(folder.join(name))?)?;
    let mut options = sksl_port::with_ports(Options::new().file_name(name));
    let mut compiles = source.contains(" main(");
    let mut words = option_words(&source);
    while let Some(word) = words.next() {
        let mut value = || words.next().with_context(|| format!("`{word}` needs a value"));
        match word {
            "--allow" => options = options.allow(value()?.parse()?),
            "--deny" => options = options.deny(value()?.parse()?),
            "--kind" => options = options.kind(value()?.parse()?),
            "--skia" => options = options.skia(value()?.parse()?),
            "--compile" => compiles = true,
            _ => bail!("unknown option `{word}`"),
        }
    }
    let diagnostics = if compiles { compile(&source, &options)? } else { sksl::check(&source, &options) };
    compare_annotations(&expected, &diagnostics)?;
    fixes::each_removes_its_diagnostic(&source, &options, &diagnostics)?;
    compare_snapshot(&folder.join(format!("{name}.stderr")), &render(&diagnostics))
}

pub fn option_words(source: &str) -> impl Iterator<Item = &str> {
    source.lines().filter_map(|line| line.strip_prefix("// options:")).flat_map(str::split_whitespace)
}

/// The diagnostics of a compile. Both levels must give the same, `check` must give all but those of
/// code generation, and the modules must be valid.
pub fn compile(source: &str, options: &Options) -> Result<Vec<Diagnostic>> {
    let at_level = |level| match sksl::compile(source, &options.clone().opt_level(level)) {
        Ok(output) => validate(&output.to_bytes(), TargetEnv::Vulkan1_0).map(|()| output.warnings().to_vec()),
        Err(error) => Ok(error.diagnostics().to_vec()),
    };
    let (plain, optimised) =
        (at_level(OptLevel::O0).context("at -O0")?, at_level(OptLevel::O1).context("at -O1")?);
    ensure!(render(&plain) == render(&optimised), "-O0 gives {plain:#?}\nbut -O1 gives {optimised:#?}");
    let checked = sksl::check(source, options);
    let is_refused = checked.iter().any(|it| it.severity() == Severity::Error);
    let shared: Vec<_> = plain.into_iter().filter(|it| is_refused || !it.code().starts_with("E08")).collect();
    ensure!(
        render(&checked) == render(&shared),
        "`check` gives {checked:#?}\nbut `compile` gives {shared:#?}"
    );
    Ok(optimised)
}

pub fn render(diagnostics: &[Diagnostic]) -> String {
    diagnostics.iter().map(|diagnostic| diagnostic.render(false)).collect()
}

fn compare_annotations(expected: &[Annotation], diagnostics: &[Diagnostic]) -> Result<()> {
    let mut unclaimed: Vec<_> = diagnostics.iter().map(Annotation::of).collect();
    let mut problems = Vec::new();
    for annotation in expected {
        match unclaimed.iter().position(|actual| annotation.is_met_by(actual)) {
            Some(index) => drop(unclaimed.remove(index)),
            None => problems.push(format!("not reported: {annotation:?}")),
        }
    }
    problems.extend(unclaimed.iter().map(|actual| format!("not annotated: {actual:?}")));
    ensure!(problems.is_empty(), "{}", problems.join("\n"));
    Ok(())
}

/// A shader without diagnostics has no snapshot.
pub fn compare_snapshot(path: &Path, rendered: &str) -> Result<()> {
    let stored = if path.exists() { fs::read_to_string(path)? } else { String::new() };
    if stored == rendered {
        return Ok(());
    }
    ensure!(
        std::env::var_os("SKSL_BLESS").is_some_and(|value| value == "1"),
        "{} is out of date; if this is right, run `cargo xtask bless`:\n{rendered}",
        path.display()
    );
    Ok(if rendered.is_empty() { fs::remove_file(path) } else { fs::write(path, rendered) }?)
}
