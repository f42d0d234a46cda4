//! The least that draws an effect, `shaders/sun.sksl`: `cargo run -p sksl-example --example sun sun.png`.

mod offscreen;
mod shaders {
    include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
}

use std::error::Error;

use offscreen::SIZE;
use shaders::{cover_vert, sun};

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("name the PNG file to write")?;
    let pixels = draw(&sun::Uniforms {
        height: SIZE as f32,
        centre: [160.0, 150.0],
        radius: 48.0,
        sun: [1.0, 0.9, 0.6],
        sky: [[0.1, 0.2, 0.5], [1.0, 0.5, 0.3]],
    })?;
    offscreen::save(&pixels, path)
}

/// Uses all that comes from the build script: the two modules, the uniforms and their binding.
fn draw(uniforms: &sun::Uniforms) -> Result<Vec<u8>, Box<dyn Error>> {
    let at = (sun::UNIFORMS_SET, sun::UNIFORMS_BINDING);
    offscreen::draw([cover_vert::SPIRV, sun::SPIRV], &uniforms.to_std140(), at)
}

#[test]
fn every_uniform_reaches_the_picture() {
    let pixels = draw(&sun::Uniforms {
        height: SIZE as f32,
        centre: [200.0, 60.0],
        radius: 20.0,
        sun: [0.0, 1.0, 0.0],
        sky: [[1.0, 0.0, 0.0], [0.0, 0.0, 1.0]],
    })
    .unwrap();
    let (sun, sky) = ([0, 255, 0, 255], |y: u8| [255 - y, 0, y, 255]);
    let expected = [(200, 60, sun), (218, 60, sun), (221, 60, sky(60)), (0, 0, sky(0)), (255, 255, sky(255))];
    for (x, y, colour) in expected {
        let pixel = &pixels[4 * (y * SIZE + x) as usize..][..4];
        assert!(pixel.iter().zip(colour).all(|(a, b)| a.abs_diff(b) <= 1), "({x}, {y}) is {pixel:?}");
    }
}
