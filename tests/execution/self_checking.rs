//! The shaders in `run/`, which check themselves. Each file is one test.
//!
//! A shader is a fragment program made of `run/prelude.inc` and the file. It paints the line of the
//! first `expect` that failed in red, and the number that it reached in green, so a check cannot pass
//! by being skipped.

use anyhow::{Result, ensure};
use sksl_tests::compile::{Config, Source};
use sksl_tests::evaluate;
use sksl_tests::gpu::{Draw, Resources};

use crate::support::{Runner, Test, load, path};

pub fn tests() -> Result<Vec<Test>> {
    for_each_shader("", check)
}

pub fn in_evaluator() -> Result<Vec<Test>> {
    for_each_shader("::evaluated", |shader, _| {
        judge(shader, evaluate::run(&with_prelude(shader)?, &[("", &uniforms())], 1)?.0)
    })
}

fn for_each_shader(suffix: &str, check: fn(&Source, Config) -> Result<()>) -> Result<Vec<Test>> {
    let mut tests = Vec::new();
    for entry in std::fs::read_dir(path("run"))? {
        if let Some(name) = entry?.file_name().to_string_lossy().strip_suffix(".sksl") {
            let file = format!("run/{name}.sksl");
            tests.push(Test::new(format!("run::{name}{suffix}"), move |config| check(&load(&file)?, config)));
        }
    }
    ensure!(!tests.is_empty(), "there are no shaders in {}", path("run").display());
    tests.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(tests)
}

fn uniforms() -> Vec<u32> {
    (0..10).chain((0..10).map(|n| (n as f32).to_bits())).collect()
}

pub fn check(shader: &Source, config: Config) -> Result<()> {
    let runner = Runner::new(config, Resources::new().uniform_buffer(0, uniforms()));
    runner.cover(&with_prelude(shader)?, &Draw::new(1, 1), |results| {
        judge(shader, results.target(0).pixel(0, 0))
    })
}

/// Reads the `pixel` that `shader` has painted.
fn judge(shader: &Source, pixel: [f32; 4]) -> Result<()> {
    let checks = shader.text.matches("expect(").count();
    ensure!(checks > 0, "{} checks nothing", shader.name);
    ensure!(pixel != Draw::UNTOUCHED, "{} painted nothing", shader.name);
    let [line, reached, ..] = pixel.map(|channel| channel as usize);
    if line != 0 {
        let text = shader.text.lines().nth(line - 1).unwrap_or_default();
        anyhow::bail!("{}:{line}: failed: {}", shader.name, text.trim());
    }
    ensure!(reached == checks, "{} reached {reached} of its {checks} checks", shader.name);
    Ok(())
}

/// The prelude goes on the first line, so that diagnostics keep the file's own line numbers.
fn with_prelude(shader: &Source) -> Result<Source> {
    let prelude = load("run/prelude.inc")?.text;
    let prelude = prelude.lines().filter(|line| !line.starts_with("//")).map(|line| format!("{line} "));
    let body = (1..)
        .zip(shader.text.lines())
        .map(|(n, line)| line.replace("expect(", &format!("expect({n}, ")) + "\n");
    Ok(Source::new(format!("{}.frag", shader.name), prelude.chain(body).collect::<String>()))
}
