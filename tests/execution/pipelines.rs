//! Vertex and fragment programs: what flows into, between and out of the two stages.

use anyhow::Result;
use sksl_tests::compile::{Config, Source};
use sksl_tests::gpu::{Draw, Image, Resources, float_words};
use sksl_tests::route::Route;

use crate::support::{Runner, Test, expect_image, labelled, load, offsets, row, tests};

pub fn tests() -> Vec<Test> {
    tests![
        varyings,
        composite_varyings,
        assigned_locations,
        assigned_bindings,
        vertex_and_instance_ids,
        point_size,
        rt_adjust,
        frag_coord,
        main_with_coordinates,
        clockwise,
        derivatives,
        rt_flip,
        rt_flip_clockwise,
        several_outputs,
        second_color,
        sample_mask,
        discard,
        push_constants,
    ]
}

const UNTOUCHED: [f32; 4] = Draw::UNTOUCHED;

/// Checks that `pipelines/NAME.vert` and `pipelines/NAME.frag` paint `expected`.
fn expect_drawing(runner: &Runner, name: &str, draw: &Draw, expected: &Image) -> Result<()> {
    let [vertex, fragment] = ["vert", "frag"].map(|suffix| load(&format!("pipelines/{name}.{suffix}")));
    runner.draw([&vertex?, &fragment?], draw, |results| expect_image(results.target(0), expected))
}

pub fn varyings(config: Config) -> Result<()> {
    // The triangle covers the target, and its second corner has w = 2.
    let draw = Draw::new(4, 4)
        .per_vertex(0, float_words(&[-1., -1., 1., 3., -1., 2., -1., 3., 1.]))
        .per_vertex(3, float_words(&[0., 1., 0.]))
        .per_vertex(1, [5, 6, 7]);
    let expected = Image::from_fn(4, 4, |x, _| {
        let linear = (x as f32 + 0.5) / 8.;
        [(linear / 2.) / (1. - linear / 2.), linear, 5., 8.]
    });
    expect_drawing(&Runner::new(config, Resources::new()), "varyings", &draw, &expected)
}

fn composite_varyings(config: Config) -> Result<()> {
    let draw = Draw::new(2, 1)
        .per_vertex(0, float_words(&[-1., -1., 3., -1., -1., 3.]))
        .per_instance(1, float_words(&[1., 2., 3., 4.]));
    let expected = row(&[[1., 2., 6., 7.], [6., 8., 8., 8.]]);
    expect_drawing(&Runner::new(config, Resources::new()), "composite_varyings", &draw, &expected)
}

fn assigned_locations(config: Config) -> Result<()> {
    let draw = Draw::new(1, 1)
        .per_vertex(0, float_words(&[-1., -1., 3., -1., -1., 3.]))
        .per_vertex(1, float_words(&[1.; 3]))
        .per_vertex(2, float_words(&[2.; 3]));
    expect_drawing(
        &Runner::new(config, Resources::new()),
        "assigned_locations",
        &draw,
        &row(&[[1., 2., 3., 45.]]),
    )
}

fn assigned_bindings(config: Config) -> Result<()> {
    let resources = Resources::new()
        .uniform_buffer(0, float_words(&[1.; 4]))
        .combined_sampler(2, [Image::filled(1, 1, [2.; 4])])
        .uniform_buffer(1, float_words(&[3.; 4]))
        .storage_buffer(3, float_words(&[4.]));
    Runner::new(config, resources)
        .expect_painting(&load("pipelines/assigned_bindings.frag")?, &row(&[[1., 2., 3., 4.]]))
}

/// Loads a program that draws points of one pixel. Vulkan must be told that size, and WGSL and HLSL have no other.
fn load_for_points(config: Config, file: &str) -> Result<Source> {
    let mut source = load(file)?;
    if matches!(config.route, Route::Wgsl | Route::Hlsl) {
        source.text = source.text.replace("sk_PointSize = 1;", "");
    }
    Ok(source)
}

fn vertex_and_instance_ids(config: Config) -> Result<()> {
    let draw = Draw::new(4, 3).points().vertices(1..4).instances(1..3).per_instance(0, [70, 80, 90]);
    let expected = Image::from_fn(4, 3, |x, y| match (x, y) {
        (0, _) | (_, 0) => UNTOUCHED,
        _ => [x as f32, y as f32, (70 + 10 * y) as f32, 1.],
    });
    let stages = [&load_for_points(config, "pipelines/ids.vert")?, &load("pipelines/ids.frag")?];
    Runner::new(config, Resources::new())
        .draw(stages, &draw, |results| expect_image(results.target(0), &expected))
}

fn point_size(config: Config) -> Result<()> {
    let inside = |n| (1..4).contains(&n);
    let expected = Image::from_fn(5, 5, |x, y| if inside(x) && inside(y) { [1.; 4] } else { UNTOUCHED });
    let stages = [&load("pipelines/point_size.vert")?, &load("pipelines/white.frag")?];
    let draw = Draw::new(5, 5).points().vertices(0..1);
    Runner::new(config, Resources::new())
        .draw(stages, &draw, |results| expect_image(results.target(0), &expected))
}

fn rt_adjust(config: Config) -> Result<()> {
    // Maps pixels to clip space, with y pointing up.
    let resources = Resources::new().uniform_buffer(0, float_words(&[2. / 8., -1., -2. / 4., 1.]));
    let expected =
        Image::from_fn(8, 4, |x, y| if (x, y) == (5, 2) { [5.5, 2.5, 0., 0.5] } else { UNTOUCHED });
    let stages = [&load_for_points(config, "pipelines/rt_adjust.vert")?, &load("pipelines/frag_coord.frag")?];
    let draw = Draw::new(8, 4).points().vertices(0..1);
    Runner::new(config, resources).draw(stages, &draw, |results| expect_image(results.target(0), &expected))
}

fn frag_coord(config: Config) -> Result<()> {
    let expected = Image::from_fn(3, 2, |x, y| [x as f32 + 0.5, y as f32 + 0.5, 0.25, 1.]);
    Runner::new(config, Resources::new()).expect_painting(&load("pipelines/frag_coord.frag")?, &expected)
}

fn main_with_coordinates(config: Config) -> Result<()> {
    let shader = load("pipelines/main_with_coordinates.frag")?;
    Runner::new(config, Resources::new()).expect_painting(&shader, &labelled(3, 2, 0.5))
}

/// Draws a front-facing triangle on the left pixel, and a back-facing one on the right.
fn expect_facing(runner: &Runner, [left, right]: [f32; 2]) -> Result<()> {
    let corners = [0., -3., -3., 0., 0., 3., 0., -3., 3., 0., 0., 3.];
    let draw = Draw::new(2, 1).vertices(0..6).per_vertex(0, float_words(&corners));
    expect_drawing(runner, "clockwise", &draw, &row(&[[left; 4], [right; 4]]))
}

fn clockwise(config: Config) -> Result<()> {
    expect_facing(&Runner::new(config, Resources::new().uniform_buffer(0, float_words(&[1.; 4]))), [1., 0.])
}

/// Feeds a shader whose only loose uniform is a float of 1, which puts `u_skRTFlip` at offset 8.
fn flipping(config: Config, flip: [f32; 2]) -> Runner {
    let resources = Resources::new().uniform_buffer(0, float_words(&[1., 0., flip[0], flip[1]]));
    Runner::new(Config { rt_flip: true, ..config }, resources)
}

fn rt_flip_clockwise(config: Config) -> Result<()> {
    expect_facing(&flipping(config, [0., 1.]), [0., 1.])?;
    expect_facing(&flipping(config, [1., -1.]), [1., 0.])
}

fn rt_flip(config: Config) -> Result<()> {
    let shader = load("pipelines/rt_flip.frag")?;
    let expected =
        |y_of: fn(f32) -> f32| Image::from_fn(2, 4, |x, y| [x as f32 + 0.5, y_of(y as f32 + 0.5), 3., 2.]);
    flipping(config, [0., 1.]).expect_painting(&shader, &expected(|y| y))?;
    flipping(config, [4., -1.]).expect_painting(&shader, &expected(|y| 4. - y))
}

fn derivatives(config: Config) -> Result<()> {
    let expected = [[2., -3., 5., 7.], [1., 4., 0., -2.], [1., 6., 0.5, -0.25]];
    let draw = Draw::onto(vec![Image::filled(4, 4, UNTOUCHED); 3]);
    Runner::new(config, Resources::new()).cover(&load("pipelines/derivatives.frag")?, &draw, |results| {
        (0..3).try_for_each(|i| expect_image(results.target(i), &Image::filled(4, 4, expected[i])))
    })
}

fn several_outputs(config: Config) -> Result<()> {
    let expected = [[1., 2., 3., 4.], [8., 6., 4., 2.], [5., 5., 0., 9.]];
    let draw = Draw::onto(vec![row(&[UNTOUCHED]); 3]);
    Runner::new(config, Resources::new()).cover(&load("pipelines/several_outputs.frag")?, &draw, |results| {
        (0..3).try_for_each(|i| expect_image(results.target(i), &row(&[expected[i]])))
    })
}

fn second_color(config: Config) -> Result<()> {
    Runner::new(config, Resources::new())
        .expect_painting(&load("pipelines/second_color.frag")?, &row(&[[1., 2., 3., 4.]]))
}

fn sample_mask(config: Config) -> Result<()> {
    Runner::new(config, Resources::new())
        .expect_painting(&load("pipelines/sample_mask.frag")?, &row(&[[1., 3., 0., 1.]]))
}

pub fn discard(config: Config) -> Result<()> {
    let expected = Image::from_fn(12, 1, |x, _| match x {
        1 | 3 | 5 | 7 | 9 | 10 => UNTOUCHED,
        _ => [x as f32; 4],
    });
    Runner::new(config, Resources::new()).expect_painting(&load("pipelines/discard.frag")?, &expected)
}

fn push_constants(config: Config) -> Result<()> {
    let runner = Runner::new(config, Resources::new().push_constants(offsets(32)));
    expect_drawing(&runner, "push_constants", &Draw::new(1, 1), &row(&[[4., 16., 20., 24.]]))
}
