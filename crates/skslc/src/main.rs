//! The `skslc` command: arguments, files and exit statuses. The language lives in the `sksl` crate.

mod args;
mod batch;
mod check;
mod compile;
mod files;
mod report;

use std::process::ExitCode;

use args::Command;
use files::Stream;
use report::{Failure, Reporter, Status};

fn main() -> ExitCode {
    let fail = |failure| Reporter::default().report(failure);
    let status = match args::parse(lexopt::Parser::from_env()) {
        Ok(Command::Print(text)) => {
            Stream::Standard.write(text.as_bytes()).map_or_else(fail, |()| Status::Success)
        }
        Ok(Command::Compile(settings, destination)) => compile::run(&settings, &destination),
        Ok(Command::Check(settings)) => check::run(&settings),
        Err(error) => fail(Failure::usage(format!("{error}; see `skslc --help`"))),
    };
    ExitCode::from(status as u8)
}
