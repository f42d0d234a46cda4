//! Options that change a module's form must not change what it computes; the others do what they say.
//!
//! The tests that run again here cover what differs between SPIR-V versions: the storage class of
//! buffers, the variables that an entry point must list, and the instruction for `discard`.

use anyhow::Result;
use libtest_mimic::Trial;
use sksl::{OptLevel, Options, TargetEnv};
use sksl_tests::compile::{Config, validate};
use sksl_tests::gpu::{Draw, Image, Resources, float_words};

use crate::support::{expect_image, labelled, load, trial, trials};
use crate::{compute, effects, layouts, pipelines, self_checking};

type Test = fn(Config) -> Result<()>;

pub fn trials() -> Vec<Trial> {
    let default = Config::default();
    let configs = [
        ("vulkan1_1", Config { target_env: TargetEnv::Vulkan1_1, ..default }),
        ("vulkan1_2", Config { target_env: TargetEnv::Vulkan1_2, ..default }),
        ("vulkan1_3", Config { target_env: TargetEnv::Vulkan1_3, ..default }),
        ("debug_info", Config { debug_info: true, ..default }),
        ("strip", Config { strip: true, ..default }),
    ];
    let tests: [(&str, Test); 8] = [
        ("globals", |config| self_checking::check(&load("run/globals.sksl")?, config)),
        ("early_return", |config| self_checking::check(&load("run/early_return.sksl")?, config)),
        ("varyings", pipelines::varyings_with),
        ("discard", pipelines::discard_with),
        ("layout_copies", layouts::copies_with),
        ("unsized_arrays", compute::unsized_arrays_with),
        ("atomics", compute::atomics_with),
        ("child_shaders", effects::child_shaders_with),
    ];
    let under = |(option, config)| {
        tests.map(|(name, test)| trial(format!("options::{option}::{name}"), move || test(config)))
    };
    configs.into_iter().flat_map(under).chain(trials![rt_flip_offset, sharpen, no_inlining]).collect()
}

/// Checks that `source` paints `expected` at both levels.
fn expect_painting(source: &str, options: &Options, resources: &Resources, expected: &Image) -> Result<()> {
    let cover = Config::default().compile(&load("pipelines/cover.vert")?, OptLevel::O1)?;
    let (width, height) = expected.size();
    [OptLevel::O0, OptLevel::O1].into_iter().try_for_each(|level| {
        let module = sksl::compile(source, &options.clone().opt_level(level))?;
        validate(&module.to_bytes(), TargetEnv::Vulkan1_0)?;
        expect_image(resources.draw(&cover, module.words(), &Draw::new(width, height))?.target(0), expected)
    })
}

fn rt_flip_offset() -> Result<()> {
    let options = Options::new().rt_flip(true).rt_flip_offset(24);
    let resources = Resources::new().uniform_buffer(0, float_words(&[1., 9., 9., 9., 9., 9., 4., -1.]));
    let expected = Image::from_fn(1, 4, |_, y| [3.5 - y as f32; 4]);
    ["uniform Block { float one; };", "uniform float one;", "const float one = 1;"].iter().try_for_each(
        |one| {
            let source = format!("{one} void main() {{ sk_FragColor = half4(sk_FragCoord.y * one); }}");
            expect_painting(&source, &options, &resources, &expected)
        },
    )
}

/// The level of detail is 1.74, so the nearest level is 2 without the bias and 1 with it.
fn sharpen() -> Result<()> {
    let source = "sampler2D image;
        void main() {
            float2 p = sk_FragCoord.xy / 16 * exp2(1.74);
            sk_FragColor = half4(
                sample(image, p).z, sample(image, p.xy1).z, sample(image, p.xy1, 0).z,
                sampleLod(image, p, 1.74).z);
        }";
    let mipmap: Vec<_> = (0..4).map(|level| labelled(16 >> level, 16 >> level, level as f32)).collect();
    let resources = Resources::new().combined_sampler(0, mipmap);
    expect_painting(source, &Options::new(), &resources, &Image::filled(2, 2, [2.; 4]))?;
    expect_painting(source, &Options::new().sharpen(true), &resources, &Image::filled(2, 2, [1., 1., 2., 2.]))
}

/// Optimised functions that stay apart from `main` must still share its globals.
fn no_inlining() -> Result<()> {
    let source = "half total = 1;
        inline void add(half x, out half before) { before = total; total += x; }
        half twice() { return total * 2; }
        void main() {
            half before;
            total += 1;
            add(3, before);
            sk_FragColor = half4(before, total, twice(), 1);
        }";
    let expected = Image::filled(1, 1, [2., 5., 10., 1.]);
    expect_painting(source, &Options::new().inline(false), &Resources::new(), &expected)
}
