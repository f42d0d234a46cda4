//! `skslc upgrade`
//!
//! Invariant: whatever could be ported is delivered, even if errors are left.

use sksl::Diagnostic;
use sksl_ide::Upgraded;

use crate::args::Settings;
use crate::batch;
use crate::files::Stream;
use crate::report::{Outcome, Status, Stop};
use crate::rewrite::Target;

pub fn run(settings: &Settings, target: &Target) -> Status {
    batch::run(&settings.inputs, settings.reporter, |input| {
        upgrade(input, target, settings).unwrap_or_else(Outcome::from)
    })
}

fn upgrade(input: &Stream, target: &Target, settings: &Settings) -> Result<Outcome, Stop> {
    let source = target.read(input)?;
    let upgraded = sksl_ide::upgrade(source.text(), &settings.prepare(input).options?);
    let printed = target.deliver(&source, upgraded.text(), settings.reporter.color)?;
    let renamed = match target {
        Target::Output(output @ Stream::File(_)) => diagnostics_in(output, &upgraded, settings),
        _ => None,
    };
    Ok(Outcome {
        printed,
        summary: Some(summary(input, target, &upgraded, renamed.is_some())),
        diagnostics: renamed.unwrap_or_else(|| upgraded.diagnostics().to_vec()),
        failure: None,
    })
}

/// What is left, under the name of the file that its lines are in. `None` if there is nothing to rename,
/// or if that name makes it another kind of program, with other diagnostics.
fn diagnostics_in(output: &Stream, upgraded: &Upgraded, settings: &Settings) -> Option<Vec<Diagnostic>> {
    let left = upgraded.diagnostics();
    if left.is_empty() || upgraded.fixes().is_empty() {
        return None;
    }
    let renamed = sksl::check(upgraded.text(), &settings.prepare(output).options.ok()?);
    renamed.iter().map(Diagnostic::message).eq(left.iter().map(Diagnostic::message)).then_some(renamed)
}

/// What was done and what is left, in one line.
fn summary(input: &Stream, target: &Target, upgraded: &Upgraded, names_the_output: bool) -> String {
    let (name, errors) = (input.name("<stdin>"), upgraded.errors());
    let fixes = count(upgraded.fixes().len(), "fix", "fixes");
    let output = if let Target::Output(output) = target { output.path() } else { None };
    let mut line = match (upgraded.fixes(), target) {
        ([], _) if errors == 0 => format!("`{name}` needs no upgrade"),
        ([], _) => format!("found no safe fix for `{name}`"),
        (_, Target::Diff) => format!("`-o OUT` or `--in-place` would apply {fixes} to `{name}`"),
        (_, Target::InPlace) => format!("applied {fixes} to `{name}`"),
        (_, Target::Output(_)) => format!("upgraded `{name}` with {fixes}"),
    };
    if let Some(output) = output {
        let verb = if upgraded.fixes().is_empty() { "copied it to" } else { "wrote" };
        line += &format!("; {verb} `{}`", output.display());
    }
    if errors > 0 {
        line += &format!("; {} left", count(errors, "error is", "errors are"));
    }
    let lines_have_moved = !upgraded.fixes().is_empty() && !upgraded.diagnostics().is_empty();
    match (target, output) {
        _ if !lines_have_moved || names_the_output => line,
        (Target::InPlace, _) => line,
        (_, Some(output)) => format!("{line}; the lines below are those of `{}`", output.display()),
        (_, None) => line + "; the lines below are those of the upgraded text, which is not on disk",
    }
}

fn count(number: usize, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}
