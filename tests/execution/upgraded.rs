//! What `upgrade` writes draws what the original meant.

use anyhow::{Result, ensure};
use sksl_tests::compile::{Config, Source};
use sksl_tests::gpu::{Image, Resources, float_words};

use crate::effects::children;
use crate::support::{Runner, Test, labelled, tests};

pub fn tests() -> Vec<Test> {
    tests![playground_points_up, channels_point_up, samples_at_the_first_coordinates, macros, es2_rewrites]
}

fn expect(config: Config, old: &str, resources: Resources, expected: &Image) -> Result<()> {
    let upgraded = sksl_port::upgrade(old, &sksl::Options::new().kind(sksl::Kind::Shader));
    ensure!(upgraded.text() != old, "there is nothing to upgrade in {old}");
    Runner::precise(config, resources)
        .expect_painting(&Source::new("upgraded.rts", upgraded.text()), expected)
}

fn playground_points_up(config: Config) -> Result<()> {
    let old =
        "void mainImage(out vec4 c, vec2 p) { c = vec4(p / iResolution.xy, gl_FragCoord.y - 1.0, 0.0); }";
    let expected = Image::from_fn(4, 2, |x, y| {
        [(x as f32 + 0.5) / 4., [0.75, 0.25][y as usize], [0.5, 0.][y as usize], 1.]
    });
    expect(config, old, Resources::new().uniform_buffer(0, float_words(&[4., 2., 1., 0.])), &expected)
}

/// A playground that copies a channel to the screen shows it upright.
fn channels_point_up(config: Config) -> Result<()> {
    for lookup in [
        "texture(iChannel0, uv)",
        "textureLod(iChannel0, p / iResolution.xy, 0.)",
        "texelFetch(iChannel0, ivec2(p), 0)",
    ] {
        let old = format!(
            "void mainImage(out vec4 c, vec2 p) {{ vec2 uv = p / iResolution.xy; c = {lookup} / 4.; }}"
        );
        let resources = children([labelled(4, 3, 2.)]).uniform_buffer(0, float_words(&[4., 3., 1., 0.]));
        expect(
            config,
            &old,
            resources,
            &Image::from_fn(4, 3, |x, y| [x as f32 / 4., y as f32 / 4., 0.5, 1.]),
        )?;
    }
    Ok(())
}

fn samples_at_the_first_coordinates(config: Config) -> Result<()> {
    let old = "in shader image;
        half4 here() { return sample(image); }
        void main(float2 p, inout half4 c) { p.x += 2; c = half4(sample(image).x, here().x, sample(image, p).x, 1); }";
    expect(
        config,
        old,
        children([labelled(4, 1, 0.)]),
        &Image::from_fn(2, 1, |x, _| [x as f32, x as f32, x as f32 + 2., 1.]),
    )
}

/// A macro is text, so it is not always one operand.
fn macros(config: Config) -> Result<()> {
    let old = "#define SUM 1.0 + 2.0\n#define ALIAS SUM\n#define TWICE 2.0 * 4.0\n#define LESS -p.x\n#define HALF 1 / 2
        half4 main(float2 p) { return half4(ALIAS * 10.0, 16.0 / TWICE, 1.0-LESS, 3.0 * HALF); }";
    expect(config, old, Resources::new(), &Image::from_fn(1, 1, |_, _| [21., 32., 1.5, 1.5]))
}

fn es2_rewrites(config: Config) -> Result<()> {
    type Reference = fn(f32, i32) -> f32;
    let cases: [(&str, Reference); 16] = [
        ("2 * (i + 1) % 3 * 5", |_, i| (2 * (i + 1) % 3 * 5) as f32),
        ("(i %= 2 + 1)", |_, i| (i % 3) as f32),
        ("i + 1 << 3", |_, i| ((i + 1) << 3) as f32),
        ("2 * ~i", |_, i| (2 * !i) as f32),
        ("2 * max(i, -1) + min(1 - i, i)", |_, i| (2 * i.max(-1) + i.min(1 - i)) as f32),
        ("clamp(i, -2, 1)", |_, i| i.clamp(-2, 1) as f32),
        ("abs(i - 1) * sign(i)", |_, i| ((i - 1).abs() * i.signum()) as f32),
        ("round(x)", |x, _| x.round()),
        ("trunc(x + 0.5)", |x, _| (x + 0.5).trunc()),
        ("2.0 * tanh(x)", |x, _| 2. * x.tanh()),
        ("tanh(x * 1000.0)", |x, _| x.signum()),
        ("sinh(x - 1.0)", |x, _| (x - 1.).sinh()),
        ("cosh(-x)", |x, _| x.cosh()),
        ("asinh(x + 1.0)", |x, _| (x + 1.).asinh()),
        ("acosh(x + 4.0)", |x, _| (x + 4.).acosh()),
        ("atanh(x / 4.0)", |x, _| (x / 4.).atanh()),
    ];
    for (expression, reference) in cases {
        let old = format!(
            "half4 main(float2 p) {{ int i = int(p.x) - 4; float x \
             = float(i) * 0.7 + 0.27; return half4({expression}); }}"
        );
        let value = |x: u32| reference((x as f32 - 4.) * 0.7 + 0.27, x as i32 - 4);
        expect(config, &old, Resources::new(), &Image::from_fn(9, 1, |x, _| [value(x); 4]))
            .map_err(|error| error.context(expression))?;
    }
    Ok(())
}
