//! What each effect is drawn with, or why it is not.
//!
//! Invariant: values are given twice, as flags and as the struct that `sksl-build` generates, so the two
//! sides share no code that packs them.

mod shaders {
    include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
}

use shaders::*;

/// The size of every picture.
pub const SIZE: [u32; 2] = [256, 160];

/// The effects built on hash noise, in which a product that is rounded another way gives another number.
pub const NOISY: [&str; 4] =
    ["shaders/aurora.rts", "shaders/burn.rts", "shaders/stained_glass.rts", "shaders/temple.rts"];

pub enum Plan {
    /// With the flags of `skslc render`, and the same values as Skia takes them.
    Draw(&'static str, Vec<u8>),
    /// With the reason.
    Exempt(&'static str),
}

/// The plan of each effect, by its path from the root of the checkout.
pub fn all() -> Vec<(&'static str, Plan)> {
    fn draw(flags: &'static str, uniforms: impl Into<Vec<u8>>) -> Plan {
        Plan::Draw(flags, uniforms.into())
    }
    let (resolution, time) = (SIZE.map(|side| side as f32), 1.5);
    let card = frosted_card::Uniforms {
        resolution,
        cornerRadius: 28.0,
        blurRadius: 12.0,
        tint: [1.0, 0.8, 0.6, 0.25],
    };
    let packing = packing_rts::Uniforms {
        level: 0.9,
        triple: [0.2, 0.5, 1.0],
        pairs: [[0.1, 0.7], [0.8, 0.5]],
        small: [[0.3, 0.6], [0.9, 0.2]],
        counts: [4, 7],
        large: [[0.1, 0.2, 0.3], [0.4, 0.5, 0.6], [0.7, 0.8, 0.9]],
        tint: [1.0, 0.5, 0.25, 0.5],
    };
    vec![
        ("shaders/aurora.rts", draw("--time 1.5", aurora_rts::Uniforms { resolution, time }.to_skia())),
        (
            "shaders/burn.rts",
            draw("--uniform progress=0.5", burn_rts::Uniforms { resolution, progress: 0.5 }.to_skia()),
        ),
        (
            "shaders/film_grade.rtcf",
            draw(
                "--uniform exposure=0.3 --uniform strength=0.9",
                film_grade_rtcf::Uniforms { exposure: 0.3, strength: 0.9 }.to_skia(),
            ),
        ),
        (
            "shaders/frosted_card.agsl",
            draw(
                "--uniform cornerRadius=28 --uniform blurRadius=12 --uniform tint=1,0.8,0.6,0.25",
                card.to_skia(),
            ),
        ),
        ("shaders/halftone.rts", draw("--uniform pitch=5", halftone_rts::Uniforms { pitch: 5.0 }.to_skia())),
        ("shaders/julia.rts", draw("--time 1.5", julia_rts::Uniforms { resolution, time }.to_skia())),
        ("shaders/ripple.rts", draw("--time 1.5", ripple_rts::Uniforms { resolution, time }.to_skia())),
        (
            "shaders/stained_glass.rts",
            draw("--time 1.5", stained_glass_rts::Uniforms { resolution, time }.to_skia()),
        ),
        ("shaders/temple.rts", draw("--time 1.5", temple_rts::Uniforms { resolution, time }.to_skia())),
        ("shaders/watercolour.rtb", Plan::Exempt("skia-python cannot draw with a blender")),
        (
            "xtask/oracle/packing.rts",
            draw(
                "--uniform level=0.9 --uniform triple=0.2,0.5,1 --uniform pairs=0.1,0.7,0.8,0.5 \
                 --uniform small=0.3,0.6,0.9,0.2 --uniform counts=4,7 \
                 --uniform large=0.1,0.2,0.3,0.4,0.5,0.6,0.7,0.8,0.9 --uniform tint=1,0.5,0.25,0.5",
                packing.to_skia(),
            ),
        ),
    ]
}
