//! `skslc fmt`
//!
//! Invariant: a file that does not parse, or does not decode, is reported and left as it is.

use sksl_project::walk::{self, Selection};

use crate::batch::Batch;
use crate::failure::{Failure, Status};
use crate::files::Stream;
use crate::report::{Outcome, Stop};
use crate::rewrite::Target;
use crate::settings::Settings;
use crate::suffix::{self, Contents};

pub fn run(settings: &Settings, only_checks: bool) -> Status {
    let (mut inputs, mut batch) = (Vec::new(), Batch::new(settings.reporter));
    for input in &settings.inputs {
        let Some(folder) = input.path().filter(|path| path.is_dir()) else {
            inputs.push(input.clone());
            continue;
        };
        let Selection { files: mut found, has_excluded } =
            walk::select(folder, &settings.excluded, |_| false);
        found.extend(
            (found.is_empty() && !has_excluded)
                .then(|| Err(format!("there are no shaders in `{}`", folder.display()))),
        );
        found.into_iter().for_each(|file| match file {
            Ok(path) => inputs.push(Stream::File(path)),
            Err(message) => batch.report(Failure::usage(message).into()),
        });
    }
    batch.run(&inputs, |input| format(input, only_checks, settings));
    batch.finish()
}

fn format(input: &Stream, only_checks: bool, settings: &Settings) -> Result<Outcome, Stop> {
    let name = input.name("<stdin>");
    let is_other_language = match Contents::of(input) {
        Contents::Host(_) => true,
        // Shaders have headers too, and one that holds a string does not parse.
        Contents::OtherCode => suffix::of(input) != "h",
        Contents::Shader | Contents::Unknown => false,
    };
    if is_other_language {
        return Err(
            Failure::usage(format!("`{name}` is no shader, and string literals are not formatted")).into()
        );
    }
    let target = match input {
        _ if only_checks => Target::Diff,
        Stream::Standard => Target::Output(Stream::Standard),
        Stream::File(_) => Target::InPlace,
    };
    let source = target.read(input, settings.ledger())?;
    let text = sksl_ide::format::format(&name, source.text())?;
    let failure = (only_checks && text != source.text())
        .then(|| Failure { status: Status::ShaderErrors, message: format!("`{name}` is not formatted") });
    Ok(Outcome {
        printed: target.deliver(&source, &text, settings.ledger(), settings.reporter.color)?,
        failure,
        ..Outcome::default()
    })
}
