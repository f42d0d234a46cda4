//! Runtime effects, compiled as fragment shaders that cover the target.

use anyhow::Result;
use sksl_tests::compile::Config;
use sksl_tests::gpu::{Image, Resources, float_words};

use crate::support::{Runner, Test, labelled, load, offsets, row, tests};

pub fn tests() -> Vec<Test> {
    tests![
        coordinates,
        uniform_offsets,
        child_shaders,
        child_in_divergent_code,
        null_children,
        color_filter,
        color_filter_with_child,
        blender,
        blender_with_child,
        srgb_conversion,
        strict_loops,
        clamped_indices,
        version_300,
    ]
}

/// Adds the child that is number `index` in declaration order.
fn with_child(resources: Resources, index: u32, levels: impl Into<Vec<Image>>) -> Resources {
    resources.texture(1 + 2 * index, levels).sampler(2 + 2 * index)
}

pub fn children<const N: usize>(images: [Image; N]) -> Resources {
    (0..)
        .zip(images)
        .fold(Resources::new(), |resources, (index, image)| with_child(resources, index, [image]))
}

fn coordinates(config: Config) -> Result<()> {
    // No uniform buffer is supplied, so there must be no block. The result is not clamped.
    let expected = Image::from_fn(3, 2, |x, y| [x as f32 + 0.5, y as f32 + 0.5, -2., 0.5]);
    Runner::new(config, Resources::new()).expect_painting(&load("effects/coordinates.rts")?, &expected)
}

fn uniform_offsets(config: Config) -> Result<()> {
    let mut uniforms = offsets(176);
    uniforms[160 / 4] = 160;
    let expected = row(&[[0., 16., 28., 32.], [68., 96., 136., 144.], [148., 152., 156., 160.]]);
    Runner::new(config, Resources::new().uniform_buffer(0, uniforms))
        .expect_painting(&load("effects/uniform_offsets.rts")?, &expected)
}

pub fn child_shaders(config: Config) -> Result<()> {
    let resources = children([labelled(8, 4, 1.), labelled(1, 1, 2.), labelled(5, 7, 3.)])
        .uniform_buffer(0, float_words(&[3.4, 1.6, 0., 0.]));
    let expected = Image::from_fn(3, 2, |x, y| [(x + 3) as f32, (y + 2) as f32, (y * 10 + x) as f32, 13.]);
    Runner::new(config, resources).expect_painting(&load("effects/child_shaders.rts")?, &expected)
}

fn child_in_divergent_code(config: Config) -> Result<()> {
    let resources = with_child(Resources::new(), 0, [labelled(16, 2, 0.), labelled(8, 1, 1.)]);
    let expected =
        Image::from_fn(4, 2, |x, y| [(4 * x * (x + 1)) as f32 / 2., (y * (x + 1)) as f32, 0., x as f32 + 1.]);
    Runner::new(config, resources).expect_painting(&load("effects/child_in_divergent_code.rts")?, &expected)
}

fn null_children(config: Config) -> Result<()> {
    let expected = row(&[[0.25, 0.5, 0., 0.5], [0.75, 0.5, 0.25, 1.]]);
    Runner::new(config, Resources::new()).expect_painting(&load("effects/null_children.rts")?, &expected)
}

fn color_filter(config: Config) -> Result<()> {
    let resources = children([labelled(3, 2, 4.)]).uniform_buffer(0, float_words(&[2.; 4]));
    let expected = Image::from_fn(3, 2, |x, y| [8., 2. * y as f32, 2. * x as f32, 1.]);
    Runner::new(config, resources).expect_painting(&load("effects/swap_and_scale.rtcf")?, &expected)
}

fn color_filter_with_child(config: Config) -> Result<()> {
    let palette = row(&[[1., 0., 0., 1.], [0., 1., 0., 1.], [0., 0., 1., 1.]]);
    let input = row(&[[2.; 4], [0.; 4]]);
    let expected = row(&[[0., 0., 1., 1.], [1., 0., 0., 1.]]);
    Runner::new(config, children([palette, input])).expect_painting(&load("effects/palette.rtcf")?, &expected)
}

fn blender(config: Config) -> Result<()> {
    let resources = children([labelled(3, 2, 8.), labelled(4, 4, 3.)]);
    let expected = Image::from_fn(3, 2, |x, y| [x as f32, y as f32, 13., 1.]);
    Runner::new(config, resources).expect_painting(&load("effects/extrapolate.rtb")?, &expected)
}

fn blender_with_child(config: Config) -> Result<()> {
    let resources = children([row(&[[0.25; 4]]), row(&[[4., 0., 8., 1.]]), row(&[[0., 4., 4., 1.]])]);
    Runner::new(config, resources).expect_painting(&load("effects/masked.rtb")?, &row(&[[1., 3., 5., 1.]]))
}

fn srgb_conversion(config: Config) -> Result<()> {
    fn to_linear(c: f32) -> f32 {
        let a = c.abs();
        (if a <= 0.04045 { a / 12.92 } else { ((a + 0.055) / 1.055).powf(2.4) }).copysign(c)
    }
    fn from_linear(c: f32) -> f32 {
        let a = c.abs();
        (if a <= 0.003_130_8 { a * 12.92 } else { 1.055 * a.powf(1. / 2.4) - 0.055 }).copysign(c)
    }
    let colors = [[0., 0.5, 1.], [0.001, 0.03, 0.2], [-0.001, -0.03, -0.7], [1.5, -1.25, 0.9]];
    let input = Image::from_fn(4, 1, |x, _| {
        let [r, g, b] = colors[x as usize];
        [r, g, b, 1.]
    });
    // The shader multiplies by 10, which brings the linear segment well above the tolerance.
    let expected = Image::from_fn(4, 2, |x, y| {
        let [r, g, b] = colors[x as usize].map([to_linear, from_linear][y as usize]).map(|c| c * 10.);
        [r, g, b, 1.]
    });
    Runner::precise(config, children([input]))
        .expect_painting(&load("effects/srgb_conversion.rts")?, &expected)
}

fn strict_loops(config: Config) -> Result<()> {
    let weights = [1., 2., 4.].map(|weight| [weight, 0., 0., 0.]);
    let resources = Resources::new().uniform_buffer(0, float_words(weights.as_flattened()));
    Runner::new(config, resources)
        .expect_painting(&load("effects/strict_loops.rts")?, &row(&[[17., 4., 3., 2.]]))
}

fn clamped_indices(config: Config) -> Result<()> {
    let expected =
        row(&[[1., 10., 4., 7.], [1., 10., 4., 7.], [2., 20., 3., 8.], [3., 30., 3., 8.], [3., 30., 3., 8.]]);
    Runner::new(config, Resources::new()).expect_painting(&load("effects/clamped_indices.rts")?, &expected)
}

fn version_300(config: Config) -> Result<()> {
    let expected = Image::from_fn(8, 1, |x, _| [x.count_ones() as f32, (x % 3) as f32, (x ^ 5) as f32, 1.]);
    Runner::new(config, Resources::new()).expect_painting(&load("effects/version_300.rts")?, &expected)
}
