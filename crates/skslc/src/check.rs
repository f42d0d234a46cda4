//! `skslc check`
//!
//! Invariant: a file without `main` that is found in a folder is checked as a part of the shaders that
//! include it, since alone it would have another kind. Only if none does is it checked by itself.

use std::collections::BTreeSet;
use std::sync::Mutex;

use sksl_project::files::{resolved, shaders_in};

use crate::args::Settings;
use crate::batch;
use crate::files::Stream;
use crate::report::{Failure, Outcome, Status, Stop};

pub fn run(settings: &Settings) -> Status {
    let (mut inputs, mut status) = (Vec::new(), Status::Success);
    for input in &settings.inputs {
        let Some(folder) = input.path().filter(|path| path.is_dir()) else {
            inputs.push((input.clone(), false));
            continue;
        };
        let mut found = shaders_in(folder);
        found
            .extend(found.is_empty().then(|| Err(format!("there are no shaders in `{}`", folder.display()))));
        found.into_iter().for_each(|shader| match shader {
            Ok(path) => inputs.push((Stream::File(path), true)),
            Err(message) => status = settings.reporter.report(Failure::usage(message)),
        });
    }
    let (included, waiting) = (Mutex::new(BTreeSet::new()), Mutex::new(BTreeSet::new()));
    let check = |(input, may_wait): &(Stream, bool)| -> Result<Outcome, Stop> {
        let (source, prepared) = (input.read()?, settings.prepare(input));
        if *may_wait
            && prepared.has_other_files()
            && !sksl_syntax::scan(&source, 0).any(|it| it.text.starts_with("main"))
        {
            batch::locked(&waiting).extend(input.path().map(ToOwned::to_owned));
            return Ok(Outcome::default());
        }
        let diagnostics = sksl::check(&source, &prepared.options.clone()?);
        batch::locked(&included).extend(prepared.files_read().iter().map(|path| resolved(path)));
        Ok(diagnostics.into())
    };
    let check = |job: &(Stream, bool)| check(job).unwrap_or_else(Outcome::from);
    let mut batch = batch::Batch::new(settings.reporter);
    batch.run(&inputs, check);
    let waiting = std::mem::take(&mut *batch::locked(&waiting));
    let alone = waiting.into_iter().filter(|path| !batch::locked(&included).contains(&resolved(path)));
    batch.run(&Vec::from_iter(alone.map(|path| (Stream::File(path), false))), check);
    status.max(batch.finish())
}
