//! `skslc check`

use std::path::Path;

use walkdir::{DirEntry, WalkDir};

use crate::args::Settings;
use crate::batch;
use crate::files::{self, Stream};
use crate::report::{Failure, Outcome, Status};

pub fn run(settings: &Settings) -> Status {
    let (mut inputs, mut status) = (Vec::new(), Status::Success);
    for input in &settings.inputs {
        match input.path().filter(|path| path.is_dir()).map(shaders_in) {
            None => inputs.push(input.clone()),
            Some(found) => found.into_iter().for_each(|shader| match shader {
                Ok(shader) => inputs.push(shader),
                Err(failure) => status = settings.reporter.report(failure),
            }),
        }
    }
    status.max(batch::run(&inputs, settings.reporter, |input| match input.read() {
        Ok(source) => Outcome::from(sksl::check(&source, &settings.options_for(input))),
        Err(failure) => failure.into(),
    }))
}

fn is_shader(entry: &DirEntry) -> bool {
    let suffix = entry.path().extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    !entry.file_type().is_dir()
        && (matches!(&*suffix, "sksl" | "agsl") || sksl::Kind::from_suffix(&suffix).is_some())
}

/// The shaders below a folder, by name. Hidden files and folders are passed over.
fn shaders_in(folder: &Path) -> Vec<Result<Stream, Failure>> {
    let is_shown =
        |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_shown);
    let found: Vec<_> = entries
        .filter(|entry| entry.as_ref().map_or(true, is_shader))
        .map(|entry| {
            entry.map(|entry| Stream::File(entry.into_path())).map_err(|error| {
                let reason =
                    error.io_error().map_or_else(|| error.to_string(), |error| files::describe(error, None));
                Failure::usage(format!(
                    "cannot read `{}`: {reason}",
                    error.path().unwrap_or(folder).display()
                ))
            })
        })
        .collect();
    if found.is_empty() {
        vec![Err(Failure::usage(format!("there are no shaders in `{}`", folder.display())))]
    } else {
        found
    }
}
