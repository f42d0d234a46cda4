//! Runs each test on each route: as Vulkan's SPIR-V, as WebGPU's, and as WGSL, GLSL and HLSL text.
//!
//! Invariant: a test expects the same results on all of them, unless [`REFUSED`] lists it. Then the
//! compiler must refuse its shader at both levels, with the message given there.

use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use libtest_mimic::Trial;
use sksl_tests::compile::Config;
use sksl_tests::route::Route;
use strum::VariantArray;

use crate::support::Test;

const THROUGH_NAGA: &[Route] = &[Route::WebGpu, Route::Wgsl, Route::Glsl, Route::Hlsl];

/// The tests whose shaders a route cannot express.
const REFUSED: [(&str, &[Route], &str); 3] = [
    ("pipelines::point_size", &[Route::Wgsl, Route::Hlsl], "has no `sk_PointSize`"),
    ("pipelines::sample_mask", THROUGH_NAGA, "cannot be compiled for WebGPU"),
    ("textures::subpass_load", THROUGH_NAGA, "WebGPU has no subpass inputs"),
];

/// A trial of each test on each route, named `ROUTE::TEST`.
pub fn on_each(tests: &[Test]) -> Result<Vec<Trial>> {
    for (name, ..) in REFUSED {
        ensure!(tests.iter().any(|test| test.name == name), "there is no test `{name}` to refuse");
    }
    Ok(Route::VARIANTS.iter().flat_map(|&route| tests.iter().map(move |test| on(route, test))).collect())
}

pub fn on(route: Route, test: &Test) -> Trial {
    let refusal = REFUSED.into_iter().find(|(name, routes, _)| *name == test.name && routes.contains(&route));
    let run = Arc::clone(&test.run);
    Trial::test(format!("{route}::{}", test.name), move || {
        let result = run(Config { route, ..Config::default() });
        let result = match refusal {
            Some((.., message)) => expect_refusal(result, message),
            None => result,
        };
        result.map_err(|error| format!("{error:#}").into())
    })
}

pub fn expect_refusal(result: Result<()>, message: &str) -> Result<()> {
    let Err(error) = result else { bail!("succeeded instead of being refused with `{message}`") };
    let text = format!("{error:#}");
    let refuses = |failure: &str| {
        failure.contains("does not compile")
            && failure.lines().any(|line| line.starts_with("error[") && line.contains(message))
    };
    let at_both_levels = text.split_once("\nat -O1: ").is_some_and(|(o0, o1)| refuses(o0) && refuses(o1));
    ensure!(at_both_levels, "not refused with `{message}` at both levels: {text}");
    Ok(())
}
