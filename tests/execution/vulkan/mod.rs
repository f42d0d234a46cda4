//! The Vulkan extension: each built-in and resource gives known values, and those that glslang's module of the
//! same text gives, with the validation layers on.
//!
//! The cases are the shaders in `tests/vulkan`, and those that [`tables`] writes. Each runs on every route, but
//! for what the route refuses by name.

mod case;
mod refusals;
mod report;
mod tables;

use std::sync::Arc;

use anyhow::{Result, ensure};
use libtest_mimic::Trial;
use sksl_ir::{Kind, Profile, catalogue};
use sksl_tests::route::Route;
use strum::VariantArray;

use self::case::Case;
use crate::routes;
use crate::support::{Test, path};

/// The cases that need nothing which the evaluator lacks.
const EVALUATED: [&str; 4] = ["arrays", "bits", "blocks", "numbers"];

pub fn trials() -> Result<Vec<Trial>> {
    let mut cases = tables::cases()?;
    for entry in walkdir::WalkDir::new(path("vulkan")).sort_by_file_name() {
        let file = entry?.file_name().to_string_lossy().into_owned();
        if file.ends_with(".frag") || file.ends_with(".compute") {
            cases.push(Case::load(&file)?);
        }
    }
    let texts =
        String::from_iter(cases.iter().flat_map(|case| &case.stages).map(|stage| stage.text.as_str()));
    let coverage = Test::new("extension::covers_each_built_in".into(), move |_| covers_each_built_in(&texts));
    let mut trials = vec![routes::on(Route::Vulkan, &coverage)];
    for name in EVALUATED {
        let case = Case::load(&format!("{name}.compute"))?;
        let test = Test::new(format!("extension::{name}::evaluated"), move |_| case.evaluate());
        trials.push(routes::on(Route::Vulkan, &test));
    }
    for case in cases.into_iter().map(Arc::new) {
        let (name, written) = (format!("extension::{}", case.name), Arc::clone(&case));
        trials.push(Trial::test(format!("metal::{name}"), move || {
            written.write_as_metal().map_err(|error| format!("{error:#}").into())
        }));
        let test = Test::new(name, move |config| case.check(config));
        trials.extend(Route::VARIANTS.iter().map(|&route| routes::on(route, &test)));
    }
    Ok(trials)
}

/// Fails for a function, variable or type that the extension adds, and none of `texts` names.
fn covers_each_built_in(texts: &str) -> Result<()> {
    let names = |profile| {
        let variables = catalogue::variables(profile).map(|variable| variable.name());
        let mut names = catalogue::types(profile);
        names.extend(catalogue::functions(profile).chain(variables).map(str::to_owned));
        names
    };
    let code = texts.lines().filter(|line| !line.starts_with("//"));
    let words =
        Vec::from_iter(code.flat_map(|line| line.split(|it: char| !it.is_alphanumeric() && it != '_')));
    for profile in [Kind::Vertex, Kind::Fragment, Kind::Compute].map(Profile::widest) {
        let (plain, mut missing) = (names(profile), names(profile.extended()));
        ensure!(missing.len() > plain.len(), "the extension adds nothing");
        missing.retain(|name| !plain.contains(name) && !words.contains(&name.as_str()));
        ensure!(missing.is_empty(), "no case has {missing:?}");
    }
    Ok(())
}
