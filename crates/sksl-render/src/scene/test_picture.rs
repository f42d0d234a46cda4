//! Pictures for the children that the user gave none.
//!
//! Invariant: they depend on nothing but their arguments, so they avoid the platform's mathematics.

use std::f32::consts::TAU;

use sksl_eval::math::cos;

use crate::{Image, Size};

/// Hues from left to right, light to dark from top to bottom, with a chequer and a ring that show any
/// blur or distortion. Each `number` has other hues and other squares.
pub fn chart(size: Size, number: usize) -> Image {
    let [width, height] = size.map(|side| side as f32);
    let unit = width.min(height);
    let square = (unit / (8 << (number % 3)) as f32).max(1.0);
    let hues = Vec::from_iter((0..size[0]).map(|column| {
        let hue = 0.8 * (column as f32 + 0.5) / width + 0.42 * number as f32;
        [0.0, 1.0, 2.0].map(|third| (0.55 + 0.55 * cos(TAU * (hue - third / 3.0))).clamp(0.0, 1.0))
    }));
    Image::from_fn(size, |column, row| {
        let (x, y) = (column as f32 + 0.5, row as f32 + 0.5);
        let down = y / height;
        let shade = if ((x / square) as u32 + (y / square) as u32).is_multiple_of(2) { 1.0 } else { 0.86 };
        let radius = length(x - 0.5 * width, y - 0.5 * height);
        let ring = (0.012 * unit + 0.5 - (radius - 0.36 * unit).abs()).clamp(0.0, 1.0);
        let channel = |pure: f32| {
            let lit = mix(pure, 1.0, (0.8 - 1.6 * down).max(0.0)) * (1.6 - 1.2 * down).min(1.0);
            mix(lit * shade, 1.0, ring)
        };
        let [red, green, blue] = hues[column as usize].map(channel);
        [red, green, blue, 1.0]
    })
}

/// Cyan, magenta and yellow discs on nothing, translucent, so that a blender shows its destination too.
pub fn discs(size: Size) -> Image {
    const DISCS: [([f32; 2], [f32; 3]); 3] = [
        ([0.0, -0.14], [0.0, 0.7, 0.95]),
        ([-0.16, 0.13], [0.95, 0.1, 0.55]),
        ([0.16, 0.13], [1.0, 0.9, 0.05]),
    ];
    let [width, height] = size.map(|side| side as f32);
    let unit = width.min(height);
    Image::from_fn(size, |x, y| {
        let (x, y) = (x as f32 + 0.5 - 0.5 * width, y as f32 + 0.5 - 0.5 * height);
        DISCS.iter().fold([0.0; 4], |below, &([across, down], [red, green, blue])| {
            let inside = 0.27 * unit - length(x - across * unit, y - down * unit);
            let (alpha, colour) = (0.75 * (inside + 0.5).clamp(0.0, 1.0), [red, green, blue, 1.0]);
            std::array::from_fn(|channel| mix(below[channel], colour[channel], alpha))
        })
    })
}

fn length(x: f32, y: f32) -> f32 {
    (x * x + y * y).sqrt()
}

fn mix(from: f32, to: f32, part: f32) -> f32 {
    from + (to - from) * part
}
