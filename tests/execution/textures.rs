//! Sampled textures and subpass inputs.
//!
//! Each texel of the mipmap holds its own column, row and level. Most shaders make one call per pixel.

use anyhow::Result;
use sksl_tests::compile::Config;
use sksl_tests::gpu::{Draw, Image, Resources};

use crate::support::{Runner, Test, expect_image, labelled, load, row, tests};

pub fn tests() -> Vec<Test> {
    tests![
        implicit_level,
        explicit_level,
        read_and_size,
        sampler_parameters,
        split_sampler,
        sampling_in_a_vertex_program,
        subpass_load,
    ]
}

/// Four levels, from 16 by 8 down to 2 by 1.
fn mipmap() -> Vec<Image> {
    (0..4).map(|level| labelled(16 >> level, 8 >> level, level as f32)).collect()
}

fn texels<const N: usize>(texels: [[u8; 3]; N]) -> Image {
    row(&texels.map(|[x, y, level]| [x, y, level, 1].map(f32::from)))
}

fn implicit_level(config: Config) -> Result<()> {
    let resources = Resources::new().combined_sampler(0, mipmap()).combined_sampler(1, mipmap());
    let draw = Draw::onto(vec![Image::filled(4, 2, Draw::UNTOUCHED); 4]);
    Runner::new(config, resources).cover(&load("pipelines/implicit_level.frag")?, &draw, |results| {
        expect_image(results.target(0), &labelled(4, 2, 0.))?;
        expect_image(results.target(1), &labelled(4, 2, 1.))?;
        expect_image(results.target(2), &labelled(4, 2, 2.))?;
        expect_image(results.target(3), &Image::from_fn(4, 2, |x, _| [(x / 2) as f32, 0., 1., 1.]))
    })
}

fn explicit_level(config: Config) -> Result<()> {
    let expected = texels([[12, 2, 0], [3, 0, 2], [6, 1, 1], [6, 1, 1], [1, 0, 3], [15, 0, 0]]);
    Runner::new(config, Resources::new().combined_sampler(0, mipmap()))
        .expect_painting(&load("pipelines/explicit_level.frag")?, &expected)
}

fn read_and_size(config: Config) -> Result<()> {
    let expected = Image::from_fn(3, 2, |x, y| [(x + 10) as f32, (y + 5) as f32, 16., 8.]);
    Runner::new(config, Resources::new().combined_sampler(0, mipmap()))
        .expect_painting(&load("pipelines/read_and_size.frag")?, &expected)
}

fn sampler_parameters(config: Config) -> Result<()> {
    let resources =
        Resources::new().combined_sampler(0, [labelled(4, 2, 7.)]).combined_sampler(1, [labelled(2, 4, 9.)]);
    let expected = texels([[3, 1, 7], [1, 3, 9], [2, 1, 7], [1, 2, 9]]);
    Runner::new(config, resources).expect_painting(&load("pipelines/sampler_parameters.frag")?, &expected)
}

fn split_sampler(config: Config) -> Result<()> {
    let resources = Resources::new().texture(3, mipmap()).sampler(1);
    let expected = texels([[6, 1, 1], [5, 4, 0]]);
    Runner::new(config, resources).expect_painting(&load("pipelines/split_sampler.frag")?, &expected)
}

fn sampling_in_a_vertex_program(config: Config) -> Result<()> {
    let stages = [&load("pipelines/vertex_sampling.vert")?, &load("pipelines/vertex_sampling.frag")?];
    Runner::new(config, Resources::new().combined_sampler(0, mipmap())).draw(
        stages,
        &Draw::new(1, 1),
        |results| expect_image(results.target(0), &row(&[[6., 1., 9., 7.]])),
    )
}

fn subpass_load(config: Config) -> Result<()> {
    let expected = Image::from_fn(3, 2, |x, y| [6., y as f32 + 1., x as f32 + 1., 2.]);
    let draw = Draw::onto([labelled(3, 2, 5.)]);
    Runner::new(config, Resources::new().subpass_input(2)).cover(
        &load("pipelines/subpass_load.frag")?,
        &draw,
        |results| expect_image(results.target(0), &expected),
    )
}
