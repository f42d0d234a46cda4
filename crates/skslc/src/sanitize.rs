//! `skslc sanitize`: finds shaders as `check` does, and runs each.
//!
//! Invariant: among several shaders, each takes those of the `--uniform` and `--image` options that it has a
//! name for. One that no shader takes is a mistake.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Mutex;

use sksl::{Diagnostic, Options};
use sksl_host::Host;
use sksl_project::locked;
use sksl_render::Inputs;

use crate::failure::{Failure, Status};
use crate::render::{Request, read_image};
use crate::settings::Settings;

#[cold]
pub fn run(settings: &Settings, request: &Request) -> Status {
    let is_one_shader = match &settings.inputs[..] {
        [input] => input.path().is_none_or(|path| !path.is_dir() && Host::from_path(path).is_none()),
        _ => false,
    };
    let untaken = Mutex::new(BTreeSet::from_iter(request.inputs.names()));
    let status = crate::batch::run(settings, |input| {
        let (source, options) = (&input.read(settings.ledger())?, &settings.prepare(input).options?);
        let inputs = match sksl::reflect(source, &sksl_driver::without_lints(options)) {
            Ok(reflection) if !is_one_shader => request.inputs.known_to(&reflection),
            Ok(_) | Err(_) => request.inputs.clone(),
        };
        inputs.names().for_each(|name| _ = locked(&untaken).remove(name));
        Ok(sanitize(source, options, &inputs, request, settings)?.into())
    });
    let mistake = |name| Failure::usage(format!("no shader has a uniform, a child or a sampler `{name}`"));
    locked(&untaken).iter().map(|name| settings.reporter.report(mistake(name))).fold(status, Status::max)
}

fn sanitize(
    source: &str,
    options: &Options,
    inputs: &Inputs,
    request: &Request,
    settings: &Settings,
) -> Result<Vec<Diagnostic>, Failure> {
    let name = name_of(options);
    let mut command = vec!["skslc".to_owned(), "render".to_owned(), name.clone()];
    command.extend_from_slice(&request.repeated);
    for (name, path) in &inputs.images {
        command.extend(["--image".to_owned(), format!("{name}={}", path.display())]);
    }
    for (name, values) in &inputs.uniforms {
        command.extend(["--uniform".to_owned(), format!("{name}={values}")]);
    }
    let read = &|path: &Path| read_image(settings.ledger(), path);
    let (time, fps, budget) = (request.time(), request.fps(), request.budget());
    sksl_sanitize::sanitize(
        source,
        options,
        &sksl_sanitize::Request { inputs, time, fps, budget, command, read },
    )
    .map_err(|error| Failure::usage(format!("cannot run `{name}`: {error}")))
}

/// What `render` calls the shader: its file, with its line if it is embedded.
fn name_of(options: &Options) -> String {
    let settings = sksl_driver::Settings::of(options);
    match settings.literal.as_ref().map(|literal| literal.shader()) {
        Some(place) => format!("{}:{}", place.file.name, place.file.position(place.span.start).0),
        None if settings.file_name == "<stdin>" => "-".to_owned(),
        None => settings.file_name.to_string(),
    }
}
