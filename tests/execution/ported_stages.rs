//! The port of each vertex, fragment and compute shader in `glsl/` gives the very values that glslang's module of
//! the original gives, and has no less precision. Each file is one test.
//!
//! A compute shader there has a buffer whose first word is 1, a fragment shader may read a texture, and a vertex
//! shader passes on a colour.

use anyhow::{Result, ensure};
use sksl::Kind;
use sksl_tests::compile::{Config, Source};
use sksl_tests::glslang;
use sksl_tests::gpu::{Draw, Image, Resources};

use crate::support::{Test, expect_words, labelled, load, path};

const COVER: &str = "#version 450
    void main() { gl_Position = vec4(vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 4.0 - 1.0, 0, 1); }";
const TINT: &str = "#version 450
    layout(location = 0) in vec4 tint; layout(location = 0) out vec4 color; void main() { color = tint; }";
/// The first word of `OpDecorate` without operands, and the number of `RelaxedPrecision`.
const RELAXED: [u32; 2] = [3 << 16 | 71, 0];

pub fn tests() -> Result<Vec<Test>> {
    let mut tests = Vec::new();
    for entry in std::fs::read_dir(path("glsl"))? {
        let file = entry?.file_name().to_string_lossy().into_owned();
        let Some((name, suffix)) = file.rsplit_once('.') else { continue };
        if let Some(kind) = Kind::from_suffix(suffix).filter(|_| !name.starts_with("unportable")) {
            let (name, file) = (format!("ported_stages::{name}"), format!("glsl/{file}"));
            tests.push(Test::new(name, move |config| compare(&load(&file)?, kind, config)));
        }
    }
    ensure!(!tests.is_empty(), "there are no stages in {}", path("glsl").display());
    tests.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(tests)
}

fn compare(glsl: &Source, kind: Kind, config: Config) -> Result<()> {
    let expected = results(&glslang::compile(glsl.text.clone(), kind, &[])?, kind)?;
    ensure!(expected.iter().skip(1).any(|&word| word != expected[1]), "the shader leaves nothing to compare");
    let port = sksl_port::upgrade(&glsl.text, &sksl::Options::new().file_name(&glsl.name));
    config.at_each_level([&Source::new(&glsl.name, port.text())], |[module]| {
        let is_relaxed = module.words.windows(3).any(|three| [three[0], three[2]] == RELAXED);
        ensure!(!is_relaxed, "the port has lost precision");
        expect_words(&results(&module.words, kind)?, &expected)
    })
}

/// The buffer or the pixels that a module leaves.
fn results(module: &[u32], kind: Kind) -> Result<Vec<u32>> {
    let draw = Draw::new(4, 4);
    let bits = |image: &Image| (0..16).flat_map(|at| image.pixel(at % 4, at / 4)).map(f32::to_bits).collect();
    Ok(match kind {
        Kind::Compute => {
            let resources =
                Resources::new().storage_buffer(0, Vec::from_iter((0..32).map(|at| u32::from(at == 0))));
            resources.dispatch(module, [1; 3])?.buffer(0).to_vec()
        }
        Kind::Vertex => {
            let fragment = glslang::compile(TINT.to_owned(), Kind::Fragment, &[])?;
            bits(Resources::new().draw(module, &fragment, &draw)?.target(0))
        }
        _ => {
            let vertex = glslang::compile(COVER.to_owned(), Kind::Vertex, &[])?;
            let resources = Resources::new().combined_sampler(0, [labelled(4, 4, 0.)]);
            bits(resources.draw(&vertex, module, &draw)?.target(0))
        }
    })
}
