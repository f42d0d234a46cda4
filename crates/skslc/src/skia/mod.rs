//! The forms of Skia's own `skslc`: `skslc IN OUT` and `skslc FILE.worklist`.
//!
//! Invariant: every message goes to standard output. Only a file with an output suffix is ever written,
//! and it holds a module or the errors; a warning changes neither that file nor the status.

mod format;
mod settings;
mod worklist;

use std::io::Write;
use std::path::Path;

use sksl::{Diagnostic, Options, Severity};
use sksl_driver::{is_unprintable, rule_of};
use sksl_project::Ledger;
use sksl_syntax::{Lint, Rule, clipped};

use crate::failure::{Failure, Status};
use crate::files::Stream;
use crate::report::Stop;
use settings::Pragma;

/// Compiles `input` to `output`, in the format of its suffix.
pub fn run_pair(input: &Path, output: &Path, honour_settings: bool) -> Status {
    compile(input, output, honour_settings, &Ledger::default()).unwrap_or_else(fail)
}

/// Runs every command of a worklist in order, and returns the highest status.
pub fn run_worklist(path: &Path) -> Status {
    let ledger = Ledger::default();
    let text = match worklist::read(path, &ledger) {
        Ok(text) => text,
        Err(failure) => return fail(failure),
    };
    let commands = worklist::commands(&text);
    for command in commands.iter().flat_map(|(_, command)| command) {
        ledger.protect(command.input);
    }
    let run = |(line, command): (usize, Result<worklist::Command, String>)| match command {
        Ok(command) => {
            compile(command.input, command.output, command.honour_settings, &ledger).unwrap_or_else(fail)
        }
        Err(reason) => fail(Failure::usage(format!("{}:{line}: {reason}", path.display()))),
    };
    commands.into_iter().map(run).max().unwrap_or(Status::Success)
}

fn compile(
    input: &Path,
    output_path: &Path,
    honour_settings: bool,
    ledger: &Ledger,
) -> Result<Status, Failure> {
    let (format, output) = (format::of(output_path)?, Stream::File(output_path.to_owned()));
    let stream = Stream::new(input.into());
    ledger.protect(input);
    output.admit(ledger)?;
    format::refuse_twins(input, output_path)?;
    let (source, name) = (stream.read(ledger)?, stream.name("<stdin>"));
    let mut options = settings::defaults().file_name(&*name);
    if let Some(pragma) = honour_settings.then(|| Pragma::find(&source)).flatten() {
        options = pragma.apply(options, |word| {
            let (word, known) = (clipped(word), settings::names());
            say(
                "warning",
                &format!("{name}:{}: the setting `{word}` is ignored; skslc has {known}", pragma.line),
            );
        });
    }

    let is_sksl = input.extension().is_some_and(|suffix| suffix.eq_ignore_ascii_case("sksl"));
    let chosen = if is_sksl { options.clone().kind(sksl::Kind::Fragment) } else { options.clone() };
    let (bytes, status) = match format.encode(&source, &chosen) {
        Ok(encoded) => {
            print(&Diagnostic::render_all(&encoded.warnings, false));
            let reflection = encoded.module.as_ref().map(sksl::Output::reflection);
            let own_block = reflection.and_then(|shader| shader.binding("sksl_synthetic_uniforms"));
            if let Some(binding @ 1..) = own_block.map(|block| block.binding()) {
                let reason = "the program takes binding 0 of set 0 itself";
                say("warning", &format!("{name}: `u_skRTFlip` has binding {binding}, because {reason}"));
            }
            (encoded.bytes, Status::Success)
        }
        Err(Stop::Failure(failure)) => return Err(failure),
        Err(Stop::Errors(error)) => {
            print(&Diagnostic::render_all(error.diagnostics(), false));
            advise(error.diagnostics(), &source, is_sksl.then_some(&options));
            (failure_text(error.diagnostics()).into_bytes(), Status::ShaderErrors)
        }
    };
    output.write(ledger, &bytes)?;
    Ok(status)
}

/// What the output file holds after a compile error.
fn failure_text(diagnostics: &[Diagnostic]) -> String {
    let errors: Vec<_> =
        diagnostics.iter().filter(|diagnostic| diagnostic.severity() == Severity::Error).cloned().collect();
    format!("### Compilation failed:\n\n{}", Diagnostic::render_all(&errors, false))
}

/// Explains the errors that only these forms give. `inferring` is given if the suffix overrode the kind.
fn advise(diagnostics: &[Diagnostic], source: &str, inferring: Option<&Options>) {
    if let Some(Ok(module)) = inferring.map(|options| sksl::compile(source, options)) {
        say(
            "help",
            &format!(
                "in this form a `.sksl` file is a fragment \
                 program, but this one has the kind `{}`; give \
                 it that kind's suffix, or name the output with `-o`",
                module.kind()
            ),
        );
    } else if diagnostics.iter().any(|diagnostic| rule_of(diagnostic) == Rule::Lint(Lint::Narrowing)) {
        say(
            "help",
            "narrowing is an error in this form, as in Skia; \
             `/*#pragma settings AllowNarrowingConversions*/` allows it",
        );
    }
}

fn fail(failure: Failure) -> Status {
    say("error", &failure.message);
    failure.status
}

/// Prints one line, which may hold the user's text.
fn say(severity: &str, message: &str) {
    print(&format!("{severity}: {}\n", message.replace(is_unprintable, "?")));
}

fn print(text: &str) {
    // If standard output is closed, the files and the status still matter.
    let _ = std::io::stdout().write_all(text.as_bytes());
}
