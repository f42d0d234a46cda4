//! Byte offsets under std140 and std430, and values that move between layouts.

use anyhow::Result;
use sksl_tests::compile::Config;
use sksl_tests::gpu::{Resources, float_words};

use crate::support::{Runner, Test, expect_floats, expect_words, load, offsets, tests};

pub fn tests() -> Vec<Test> {
    tests![
        std140_offsets,
        std140_narrow_elements,
        std430_offsets,
        push_constant_offsets,
        explicit_offsets,
        copies,
        stores_keep_neighbours
    ]
}

/// Runs a shader that copies floats from its inputs into binding 1.
fn expect_reads(config: Config, file: &str, inputs: Resources, expected: &[f32]) -> Result<()> {
    Runner::new(config, inputs.storage_buffer(1, vec![0; expected.len()])).dispatch(
        &load(file)?,
        [1; 3],
        |results| expect_floats(results.buffer(1), expected),
    )
}

fn std140_offsets(config: Config) -> Result<()> {
    let expected = [0., 8., 16., 28., 48., 64., 84., 136., 144., 168., 184., 192., 260.];
    expect_reads(
        config,
        "compute/std140_offsets.compute",
        Resources::new().uniform_buffer(0, offsets(272)),
        &expected,
    )
}

fn std140_narrow_elements(config: Config) -> Result<()> {
    let expected = [16., 84., 68., 116., 160., 276., 404., 448., 436., 32., 148., 288., 480., 516.];
    let inputs = Resources::new().uniform_buffer(0, offsets(528));
    expect_reads(config, "compute/std140_narrow_elements.compute", inputs, &expected)
}

fn std430_offsets(config: Config) -> Result<()> {
    let expected = [0., 8., 16., 28., 36., 40., 52., 104., 112., 128., 144., 160., 196., 224.];
    expect_reads(
        config,
        "compute/std430_offsets.compute",
        Resources::new().storage_buffer(0, offsets(240)),
        &expected,
    )
}

fn push_constant_offsets(config: Config) -> Result<()> {
    let inputs = Resources::new().push_constants(offsets(48));
    expect_reads(config, "compute/push_constant_offsets.compute", inputs, &[0., 8., 28., 40.])
}

fn explicit_offsets(config: Config) -> Result<()> {
    let inputs = Resources::new().uniform_buffer(0, offsets(96)).uniform_buffer(2, offsets(64));
    expect_reads(config, "compute/explicit_offsets.compute", inputs, &[0., 20., 24., 80., 8., 52., 56.])
}

pub fn copies(config: Config) -> Result<()> {
    // The floats of `Record`, by where std140 puts them; std430 packs them without gaps.
    let record = [0., 16., 32., 36., 48., 52., 64., 68.];
    let mut changed = record;
    changed[1] = -1.;
    changed[4] = -2.;
    let doubled = record.map(|value| value * 2.);
    let list = [record[0], record[1]];
    let verdicts = [1., 0., 0., 1., 1., 16.];
    let expected = [&record[..], &changed, &doubled, &list, &verdicts].concat();

    let resources =
        Resources::new().uniform_buffer(0, offsets(80)).storage_buffer(1, vec![0; expected.len()]);
    Runner::new(config, resources).dispatch(&load("compute/layout_copies.compute")?, [1; 3], |results| {
        expect_floats(results.buffer(1), &expected)
    })
}

fn stores_keep_neighbours(config: Config) -> Result<()> {
    let mut expected = offsets(80);
    expected[..3].copy_from_slice(&float_words(&[-1., -2., -3.]));
    for (offset, value) in [(16, -5.), (28, -4.), (48, -6.), (52, -6.), (56, -6.), (68, -7.)] {
        expected[offset / 4] = f32::to_bits(value);
    }
    let shader = load("compute/partial_stores.compute")?;
    Runner::new(config, Resources::new().storage_buffer(0, offsets(80))).dispatch(
        &shader,
        [1; 3],
        |results| expect_words(results.buffer(0), &expected),
    )
}
