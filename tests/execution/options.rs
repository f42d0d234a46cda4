//! Options that change a module's form must not change what it computes; the others do what they say.
//!
//! The tests that run again here cover what differs between SPIR-V versions: the storage class of
//! buffers, the variables that an entry point must list, and the instruction for `discard`.

use anyhow::Result;
use sksl::TargetEnv;
use sksl_tests::compile::{Config, Source};
use sksl_tests::gpu::{Image, Resources, float_words};

use crate::support::{Runner, Test, labelled, load, tests};
use crate::{compute, effects, layouts, pipelines, self_checking};

pub fn tests() -> Vec<Test> {
    let debug_info = under("debug_info", |config| Config { debug_info: true, ..config });
    let strip = under("strip", |config| Config { strip: true, ..config });
    debug_info.into_iter().chain(strip).chain(tests![rt_flip_offset, sharpen, no_inlining]).collect()
}

/// The later versions of Vulkan, which are targets beside `webgpu` and so have no other route.
pub fn vulkan_versions() -> Vec<Test> {
    let versions = [
        ("vulkan1_1", TargetEnv::Vulkan1_1),
        ("vulkan1_2", TargetEnv::Vulkan1_2),
        ("vulkan1_3", TargetEnv::Vulkan1_3),
    ];
    let tests = |(name, target_env)| under(name, move |config| Config { target_env, ..config });
    versions.into_iter().flat_map(tests).collect()
}

fn under(option: &str, set: impl Fn(Config) -> Config + Copy + Send + Sync + 'static) -> [Test; 8] {
    type Run = fn(Config) -> Result<()>;
    let tests: [(&str, Run); 8] = [
        ("globals", |config| self_checking::check(&load("run/globals.sksl")?, config)),
        ("early_return", |config| self_checking::check(&load("run/early_return.sksl")?, config)),
        ("varyings", pipelines::varyings),
        ("discard", pipelines::discard),
        ("layout_copies", layouts::copies),
        ("unsized_arrays", compute::unsized_arrays),
        ("atomics", compute::atomics),
        ("child_shaders", effects::child_shaders),
    ];
    tests.map(|(name, run)| Test::new(format!("options::{option}::{name}"), move |config| run(set(config))))
}

fn expect_painting(source: &str, config: Config, resources: &Resources, expected: &Image) -> Result<()> {
    Runner::new(config, resources.clone()).expect_painting(&Source::new("option.frag", source), expected)
}

fn rt_flip_offset(config: Config) -> Result<()> {
    let config = Config { rt_flip: true, rt_flip_offset: Some(24), ..config };
    let resources = Resources::new().uniform_buffer(0, float_words(&[1., 9., 9., 9., 9., 9., 4., -1.]));
    let expected = Image::from_fn(1, 4, |_, y| [3.5 - y as f32; 4]);
    ["uniform Block { float one; };", "uniform float one;", "const float one = 1;"].iter().try_for_each(
        |one| {
            let source = format!("{one} void main() {{ sk_FragColor = half4(sk_FragCoord.y * one); }}");
            expect_painting(&source, config, &resources, &expected)
        },
    )
}

/// The level of detail is 1.74, so the nearest level is 2 without the bias and 1 with it.
fn sharpen(config: Config) -> Result<()> {
    let source = "sampler2D image;
        void main() {
            float2 p = sk_FragCoord.xy / 16 * exp2(1.74);
            sk_FragColor = half4(
                sample(image, p).z, sample(image, p.xy1).z, sample(image, p.xy1, 0).z,
                sampleLod(image, p, 1.74).z);
        }";
    let mipmap: Vec<_> = (0..4).map(|level| labelled(16 >> level, 16 >> level, level as f32)).collect();
    let resources = Resources::new().combined_sampler(0, mipmap);
    expect_painting(source, config, &resources, &Image::filled(2, 2, [2.; 4]))?;
    expect_painting(
        source,
        Config { sharpen: true, ..config },
        &resources,
        &Image::filled(2, 2, [1., 1., 2., 2.]),
    )
}

/// Optimised functions that stay apart from `main` must still share its globals.
fn no_inlining(config: Config) -> Result<()> {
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
    expect_painting(source, Config { inline: false, ..config }, &Resources::new(), &expected)
}
