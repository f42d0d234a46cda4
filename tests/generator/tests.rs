//! A short run, and checks of the generator's own parts.

use std::slice;

use sksl_tests::route::Route;
use strum::VariantArray;

use crate::census::Census;
use crate::check::Way;
use crate::print::{self, Inputs};
use crate::tree::Program;
use crate::{generate, shrink, worker};

fn text(program: &Program) -> String {
    print::module(slice::from_ref(program), Inputs::Uniform)
}

#[test]
fn a_slice_of_programs_agrees_with_the_interpreter() {
    worker::check_seeds(0..24, Way::VARIANTS, Route::Vulkan, 1, |report| panic!("{report}"));
}

#[test]
fn a_slice_with_the_vulkan_extension_agrees_on_each_route() {
    for (&route, first) in Route::VARIANTS.iter().zip((2000..).step_by(12)) {
        worker::check_seeds(first..first + 12, Way::VARIANTS, route, 1, |report| panic!("{report}"));
    }
}

#[test]
fn the_evaluator_agrees_with_the_driver_on_a_sample() {
    worker::check_seeds(100..200, Way::FOR_EVALUATOR, Route::Vulkan, 1, |report| panic!("{report}"));
}

#[test]
fn a_slice_agrees_through_webgpu() {
    worker::check_seeds(0..12, Way::VARIANTS, Route::WebGpu, 1, |report| panic!("{report}"));
}

#[test]
fn a_slice_agrees_through_wgsl() {
    worker::check_seeds(12..24, Way::VARIANTS, Route::Wgsl, 1, |report| panic!("{report}"));
}

#[test]
fn a_slice_agrees_through_glsl() {
    worker::check_seeds(24..36, Way::VARIANTS, Route::Glsl, 1, |report| panic!("{report}"));
}

#[test]
fn a_slice_agrees_through_hlsl() {
    worker::check_seeds(36..48, Way::VARIANTS, Route::Hlsl, 1, |report| panic!("{report}"));
}

#[test]
fn every_feature_is_executed() {
    let mut census = Census::default();
    (0..500).chain(2000..2200).for_each(|seed| census.add(&generate::program(seed)));
    assert_eq!(census.missing(), [""; 0]);
}

#[test]
fn a_seed_decides_its_program() {
    assert_eq!(text(&generate::program(7)), text(&generate::program(7)));
    assert_ne!(text(&generate::program(7)), text(&generate::program(8)));
}

#[test]
fn the_shrinker_keeps_only_what_matters() {
    let options = sksl::Options::new().kind(sksl::Kind::Compute);
    let keeps = |program: &Program| {
        let text = text(program);
        text.contains(" ^ ") && sksl::compile(&text, &options).is_ok()
    };
    let is_large = |program: &Program| text(program).lines().count() > 60;
    let large = (0..)
        .map(generate::program)
        .find(|program| is_large(program) && keeps(program))
        .expect("seeds do not end");
    let small = shrink::shrink(large, keeps);
    assert!(keeps(&small) && text(&small).lines().count() <= 12, "{}", text(&small));
}
