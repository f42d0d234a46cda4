//! `skslc sanitize`: finds shaders as `check` does, and runs each.
//!
//! Invariant: among several shaders, each takes those of the `--uniform` and `--image` options that it has a
//! name for. One that no shader takes is a mistake.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Mutex;

use sksl::Options;
use sksl_host::Host;
use sksl_project::locked;
use sksl_render::Inputs;

use crate::check;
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
    let linter = |name: &str, source: &str, options: &Options| {
        let inputs = match sksl::reflect(source, &sksl_driver::without_lints(options)) {
            Ok(reflection) if !is_one_shader => request.inputs.known_to(&reflection),
            Ok(_) | Err(_) => request.inputs.clone(),
        };
        inputs.names().for_each(|name| _ = locked(&untaken).remove(name));
        let run = sksl_sanitize::Request {
            inputs: &inputs,
            time: request.time(),
            fps: request.fps(),
            budget: request.budget(),
            command: render_command(name, request, &inputs),
            read: &|path: &Path| read_image(settings.ledger(), path),
        };
        sksl_sanitize::sanitize(source, options, &run)
            .map(|reports| reports.into_iter().map(|report| report.diagnostic).collect())
            .map_err(|error| Failure::usage(format!("cannot run `{name}`: {error}")))
    };
    let status = check::run(settings, Some(&linter));
    let mistake = |name| Failure::usage(format!("no shader has a uniform, a child or a sampler `{name}`"));
    locked(&untaken).iter().map(|name| settings.reporter.report(mistake(name))).fold(status, Status::max)
}

/// The words of the command that draws the shader called `name` with these `inputs`.
fn render_command(name: &str, request: &Request, inputs: &Inputs) -> Vec<String> {
    let mut command = ["skslc", "render", name].map(str::to_owned).to_vec();
    command.extend_from_slice(&request.repeated);
    for (name, path) in &inputs.images {
        command.extend(["--image".to_owned(), format!("{name}={}", path.display())]);
    }
    for (name, values) in &inputs.uniforms {
        command.extend(["--uniform".to_owned(), format!("{name}={values}")]);
    }
    command
}
