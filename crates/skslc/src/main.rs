//! The `skslc` command: arguments, files and exit statuses. The language lives in the `sksl` crate.

mod app;
mod args;
mod batch;
mod bindings;
mod check;
mod compile;
mod completions;
mod depfile;
mod destination;
mod failure;
mod files;
mod fmt;
mod format;
mod guard;
mod reflect;
mod render;
mod report;
mod rewrite;
mod sanitize;
mod settings;
mod skia;
mod suffix;
mod upgrade;

use std::process::ExitCode;

use args::Command;
use failure::{Failure, Status};
use report::Reporter;

fn main() -> ExitCode {
    ExitCode::from(args::parse().map_or_else(|status| status, run) as u8)
}

fn run(command: Command) -> Status {
    match command {
        Command::Print(text) => print(Ok(text), Reporter::default()),
        Command::Compile(settings, destination) => compile::run(&settings, &destination),
        Command::Check(settings) => check::run(&settings, None),
        Command::Reflect(settings, output, language) => {
            batch::run(&settings, |input| reflect::reflect(&settings, input, &output, language))
        }
        Command::Render(settings, output, request) => render::run(&settings, output.as_ref(), &request),
        Command::Sanitize(settings, request) => sanitize::run(&settings, &request),
        Command::Upgrade(settings, target) => {
            batch::run(&settings, |input| upgrade::upgrade(input, &target, &settings))
        }
        Command::Fmt(settings, only_checks) => fmt::run(&settings, only_checks),
        Command::Lsp(editor) => sksl_lsp::serve(editor).map_or_else(
            // The protocol asks for status 1 when the client leaves without a shutdown.
            |message| Reporter::default().report(Failure { status: Status::ShaderErrors, message }),
            |()| Status::Success,
        ),
        Command::Explain(code, reporter) => print(sksl::explain(&code).map_err(Failure::usage), reporter),
        Command::Completions(shell, reporter) => print(completions::script(&shell), reporter),
        Command::SkiaPair { input, output, honour_settings } => {
            skia::run_pair(&input, &output, honour_settings)
        }
        Command::SkiaWorklist(path) => skia::run_worklist(&path),
    }
}

/// Ends a command whose whole result is a text.
fn print(text: Result<String, Failure>, reporter: Reporter) -> Status {
    let written = text.and_then(|text| files::print(text.as_bytes()));
    written.map_or_else(|failure| reporter.report(failure), |()| Status::Success)
}
