//! Loading shaders, running them at both levels, and comparing what comes back.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use sksl::Reflection;
use sksl_tests::compile::{Config, Source};
use sksl_tests::glslang::WORKGROUP_COUNT_BINDING;
use sksl_tests::gpu::{Draw, Image, Resources, Results};
use sksl_tests::route::Route;

/// Makes a test of each function, named after its module and itself.
macro_rules! tests {
    ($($test:ident),* $(,)?) => {{
        let module = module_path!().trim_start_matches("execution::");
        vec![$($crate::support::Test::new(format!("{module}::{}", stringify!($test)), $test)),*]
    }};
}
pub(crate) use tests;

/// A check of shaders, which it compiles with the settings that it is given.
pub struct Test {
    pub name: String,
    pub run: Arc<dyn Fn(Config) -> Result<()> + Send + Sync>,
}

impl Test {
    pub fn new(name: String, run: impl Fn(Config) -> Result<()> + Send + Sync + 'static) -> Self {
        Self { name, run: Arc::new(run) }
    }
}

/// Resolves a path in this package at run time, so that the binary can run on another machine.
/// Outside Cargo, the working directory must be the root of the repository.
pub fn path(relative: &str) -> PathBuf {
    std::env::var_os("CARGO_MANIFEST_DIR").map_or_else(|| "tests".into(), PathBuf::from).join(relative)
}

pub fn load(relative: &str) -> Result<Source> {
    let path = path(relative);
    let text = std::fs::read_to_string(&path).with_context(|| format!("reading {}", path.display()))?;
    Ok(Source::new(relative, text))
}

/// A way to run shaders. Each method runs at both levels, and calls `check` on both results.
pub struct Runner {
    config: Config,
    resources: Resources,
}

impl Runner {
    pub fn new(config: Config, resources: Resources) -> Self {
        Self { config, resources }
    }

    /// Runs without RelaxedPrecision, for results that 16 bits cannot hold.
    pub fn precise(config: Config, resources: Resources) -> Self {
        Self::new(Config { high_precision: true, ..config }, resources)
    }

    /// The resources, with each sampler in the form that the route has.
    fn resources_for(&self, modules: &[&Reflection]) -> Resources {
        match self.config.route {
            Route::Glsl => self.resources.combined(),
            Route::Vulkan | Route::WebGpu | Route::Wgsl | Route::Hlsl => self.resources.split_for(modules),
        }
    }

    pub fn dispatch(
        &self,
        shader: &Source,
        groups: [u32; 3],
        check: impl Fn(&Results) -> Result<()>,
    ) -> Result<()> {
        self.config.at_each_level([shader], |[module]| {
            let mut resources = self.resources_for(&[&module.reflection]);
            if self.config.route == Route::Hlsl {
                resources = resources.uniform_buffer(WORKGROUP_COUNT_BINDING, groups);
            }
            check(&resources.dispatch(&module.words, groups)?)
        })
    }

    pub fn draw(
        &self,
        stages: [&Source; 2],
        draw: &Draw,
        check: impl Fn(&Results) -> Result<()>,
    ) -> Result<()> {
        self.config.at_each_level(stages, |[vertex, fragment]| {
            let resources = self.resources_for(&[&vertex.reflection, &fragment.reflection]);
            check(&resources.draw(&vertex.words, &fragment.words, draw)?)
        })
    }

    /// Runs `fragment` on every pixel of the targets.
    pub fn cover(
        &self,
        fragment: &Source,
        draw: &Draw,
        check: impl Fn(&Results) -> Result<()>,
    ) -> Result<()> {
        self.draw([&load("pipelines/cover.vert")?, fragment], draw, check)
    }

    /// Checks that `fragment` paints `expected`.
    pub fn expect_painting(&self, fragment: &Source, expected: &Image) -> Result<()> {
        let (width, height) = expected.size();
        self.cover(fragment, &Draw::new(width, height), |results| expect_image(results.target(0), expected))
    }
}

/// Compares within 1/1000, which covers interpolation and the rounding of small `half` values.
pub fn expect_image(actual: &Image, expected: &Image) -> Result<()> {
    ensure!(actual.size() == expected.size(), "the size is {:?}, not {:?}", actual.size(), expected.size());
    let (width, height) = expected.size();
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        let (actual, expected) = (actual.pixel(x, y), expected.pixel(x, y));
        let close = actual.iter().zip(expected).all(|(a, e)| (a - e).abs() <= 1e-3);
        ensure!(close, "pixel ({x}, {y}) is {actual:?}, not {expected:?}");
    }
    Ok(())
}

pub fn expect_words(actual: &[u32], expected: &[u32]) -> Result<()> {
    ensure!(actual == expected, "the buffer holds\n  {actual:?}, not\n  {expected:?}");
    Ok(())
}

pub fn expect_floats(actual: &[u32], expected: &[f32]) -> Result<()> {
    let actual: Vec<_> = actual.iter().copied().map(f32::from_bits).collect();
    ensure!(actual == expected, "the buffer holds\n  {actual:?}, not\n  {expected:?}");
    Ok(())
}

/// A row of pixels.
pub fn row(pixels: &[[f32; 4]]) -> Image {
    Image::from_fn(pixels.len() as u32, 1, |x, _| pixels[x as usize])
}

/// An image whose pixel at (x, y) is `(x, y, tag, 1)`, so that a texel tells where it came from.
pub fn labelled(width: u32, height: u32, tag: f32) -> Image {
    Image::from_fn(width, height, |x, y| [x as f32, y as f32, tag, 1.0])
}

/// A buffer of floats that each hold their own byte offset, so that a read tells where it went.
pub fn offsets(bytes: u32) -> Vec<u32> {
    (0..bytes).step_by(4).map(|offset| (offset as f32).to_bits()).collect()
}
