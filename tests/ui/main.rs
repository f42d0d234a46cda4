//! What the compiler says about shaders: annotated files, generated limits, older dialects, and the examples.

mod annotation;
mod fixes;
mod fixture;
mod limits;
mod minified;
mod spvasm;
mod upgrade;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use libtest_mimic::{Arguments, Trial};
use sksl_syntax::Code;
use walkdir::WalkDir;

fn main() -> Result<ExitCode> {
    // Outside Cargo, the working directory must be the root of the repository.
    let package = std::env::var_os("CARGO_MANIFEST_DIR").map_or_else(|| "tests".into(), PathBuf::from);
    let (ui, examples) = (package.join("ui"), package.join("../shaders"));
    let mut trials = limits::trials();
    for name in shaders_in(&ui)? {
        let ui = ui.clone();
        trials.push(trial(name.clone(), move || fixture::run(&ui, &name)));
    }
    for name in shaders_in(&examples)? {
        let examples = examples.clone();
        trials.push(trial(format!("shaders/{name}"), move || example_is_clean(&examples, &name)));
    }
    let dialects = package.join("dialects");
    for name in shaders_in(&dialects)? {
        let dialects = dialects.clone();
        trials.push(trial(format!("dialects/{name}"), move || upgrade::run(&dialects, &name)));
    }
    let glsl = package.join("glsl");
    for name in shaders_in(&glsl)? {
        let glsl = glsl.clone();
        trials.push(trial(format!("glsl/{name}"), move || upgrade::translate(&glsl, &name)));
    }
    let constructs = package.join("spvasm");
    for name in shaders_in(&constructs)? {
        let constructs = constructs.clone();
        trials.push(trial(format!("spvasm/{name}"), move || spvasm::run(&constructs, &name)));
    }
    let page = package.join("../docs/upgrade.md");
    trials.push(trial("documented_port".into(), move || upgrade::documented(&page)));
    trials.push(trial("minified".into(), move || minified::run(&[&package, &examples])));
    let common = ui.join("common");
    trials.push(trial("common_mistakes_give_one_error".into(), move || each_gives_one_error(&common)));
    trials.push(trial("every_code_is_tested".into(), move || every_code_is_tested(&ui)));
    Ok(libtest_mimic::run(&Arguments::from_args(), trials).exit_code())
}

fn trial(name: String, test: impl FnOnce() -> Result<()> + Send + 'static) -> Trial {
    Trial::test(name, || test().map_err(|error| format!("{error:#}").into()))
}

/// The paths of the shaders below `folder`, relative to it and with forward slashes.
fn shaders_in(folder: &Path) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let path = entry?.into_path();
        let suffix = path.extension().unwrap_or_default().to_string_lossy();
        if matches!(&*suffix, "sksl" | "agsl" | "glsl") || sksl::Kind::from_suffix(&suffix).is_some() {
            names.push(path.strip_prefix(folder)?.to_string_lossy().replace('\\', "/"));
        }
    }
    ensure!(!names.is_empty(), "there are no shaders in {}", folder.display());
    Ok(names)
}

fn example_is_clean(folder: &Path, name: &str) -> Result<()> {
    let source = std::fs::read_to_string(folder.join(name))?;
    // Only one is too large for the first Android that has effects.
    let oldest = if name == "temple.rts" { "m132" } else { "android-13" };
    let diagnostics = fixture::compile(&source, &sksl::Options::new().file_name(name).skia(oldest.parse()?))?;
    ensure!(diagnostics.is_empty(), "{}", sksl::Diagnostic::render_all(&diagnostics, false));
    Ok(())
}

fn each_gives_one_error(folder: &Path) -> Result<()> {
    for name in shaders_in(folder)? {
        let source = annotation::parse(&std::fs::read_to_string(folder.join(&name))?)?.source;
        let found = sksl::check(&source, &sksl::Options::new().file_name(&name));
        let has_advice =
            |it: &sksl::Diagnostic| it.fixes().len() > 0 || it.notes().any(|it| it.starts_with("help"));
        ensure!(
            matches!(&found[..], [only] if only.severity() == sksl::Severity::Error && has_advice(only)),
            "{found:#?}"
        );
    }
    Ok(())
}

fn every_code_is_tested(ui: &Path) -> Result<()> {
    let mut headlines: Vec<_> =
        limits::ALL.iter().map(|limit| format!("error[{}]", limit.code.name())).collect();
    for name in shaders_in(ui)? {
        let annotated = annotation::parse(&std::fs::read_to_string(ui.join(name))?)?;
        headlines.extend(annotated.expected.into_iter().map(|it| it.headline));
    }
    // The errors about several files, and the evaluator's, are tested with the library and the command.
    let codes = Code::ALL
        .iter()
        .filter(|code| !code.name().starts_with("E09") && !matches!(code, Code::Budget | Code::NotEvaluable))
        .map(|code| format!("error[{}]", code.name()));
    let missing: Vec<_> = codes.filter(|tag| !headlines.iter().any(|it| it.starts_with(tag))).collect();
    ensure!(missing.is_empty(), "no test gives {}", missing.join(", "));
    Ok(())
}
