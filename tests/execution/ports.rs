//! The port of each shader in `glsl/` draws the right picture. Each file is one test.
//!
//! A Shadertoy shader there checks itself, and paints green. It takes its numbers from the pixel's position, so
//! that none of them folds. A shader of another dialect shows its child upright, with a quarter of its values.

use anyhow::{Result, ensure};
use sksl_tests::compile::{Config, Source};
use sksl_tests::gpu::{Image, Resources, float_words};

use crate::effects::children;
use crate::support::{Runner, Test, labelled, load, path};

pub fn tests() -> Result<Vec<Test>> {
    let mut tests = Vec::new();
    for entry in std::fs::read_dir(path("glsl"))? {
        let file = entry?.file_name().to_string_lossy().into_owned();
        if let Some(name) = file.strip_suffix(".glsl").filter(|name| !name.starts_with("unportable")) {
            let file = format!("glsl/{file}");
            tests.push(Test::new(format!("ports::{name}"), move |config| draw(&load(&file)?, config)));
        }
    }
    ensure!(!tests.is_empty(), "there are no shaders in {}", path("glsl").display());
    tests.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(tests)
}

fn draw(glsl: &Source, config: Config) -> Result<()> {
    let port = sksl_port::upgrade(&glsl.text, &sksl::Options::new().file_name(&glsl.name));
    let upright = Image::from_fn(4, 3, |x, y| [x as f32 / 4., y as f32 / 4., 0.5, 0.25]);
    let with = |count: usize, uniforms: &[f32]| {
        let images = [labelled(4, 3, 2.), labelled(4, 3, 3.)];
        let resources: Resources = if count == 1 { children([labelled(4, 3, 2.)]) } else { children(images) };
        resources.uniform_buffer(0, float_words(uniforms))
    };
    let green = Image::from_fn(1, 1, |_, _| [0., 1., 0., 1.]);
    let (resources, expected) = match &*glsl.name {
        "glsl/flutter.glsl" | "glsl/canvas.glsl" => (with(1, &[4., 3., 4., 3.]), upright),
        "glsl/transition.glsl" => (with(2, &[1., 0., 4., 3., 0., 0., 0., 0.]), upright),
        "glsl/textures.glsl" => (with(2, &[4., 3., 1., 0.].repeat(5)), green),
        _ => (Resources::new().uniform_buffer(0, float_words(&[1., 1., 1., 0., 0., 0., 0., 0.])), green),
    };
    Runner::precise(config, resources).expect_painting(&Source::new("port.rts", port.text()), &expected)
}
