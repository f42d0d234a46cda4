//! Times the evaluator beside Skia's rasteriser and Mesa's compiled code, each on one core, and prints the
//! results as Markdown. The shaders and their inputs are those of the gallery.
//!
//! Run it with `cargo xtask bench --drawing`, which gives it a Python that has Skia, and holds Mesa to one
//! thread. Compiling is not timed, nor is encoding a PNG.

use std::hint::black_box;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs};

use anyhow::{Context, Result, anyhow, ensure};
use serde_json::json;
use sksl::{Kind, Options, TargetEnv};
use sksl_eval::{DEFAULT_BUDGET, Mode, Precision};
use sksl_render::cpu::Stage;
use sksl_render::gpu::{Pipeline, Renderer};
use sksl_render::{Inputs, Memory, Scene, Size, decode};

const SIZE: Size = [384, 240];
/// How often each draws. The first time is not counted.
const ROUNDS: usize = 6;

/// A line of the gallery's list.
struct Example {
    path: String,
    source: String,
    inputs: Inputs,
    time: f64,
}

fn main() -> Result<()> {
    env::set_current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."))?;
    let python = env::args().nth(1).context("name a Python that has skia-python")?;
    let renderer = Renderer::new()?;
    println!(
        "Median milliseconds for {}x{} pixels on one core, with {}\n",
        SIZE[0],
        SIZE[1],
        renderer.name()
    );
    println!("| Effect | Evaluator | Skia | Mesa | Skia / evaluator | Evaluator / Mesa |");
    println!("|---|---:|---:|---:|---:|---:|");
    let mut ratios = Vec::new();
    for line in fs::read_to_string("docs/gallery/pictures.txt")?.lines().filter(|line| !line.starts_with('#'))
    {
        let example = Example::parse(line)?;
        let output = sksl::compile(&example.source, &example.options().target_env(TargetEnv::WebGpu))?;
        let scene = || {
            let read = |path: &Path| {
                fs::File::open(path).and_then(decode::image).map_err(|error| error.to_string())?
            };
            Scene::new(output.reflection(), &example.inputs, read)
        };
        let memory = scene()?.memory_at(example.time, 30.0).clone();

        let ours = example.evaluate(&mut scene()?, &memory)?;
        let pipeline = Pipeline::new(&renderer, &output, &mut scene()?)?;
        let mesa = median(|| Ok(pipeline.draw(&memory, |row| _ = black_box(row))?))?;
        let skia = example.rasterise(&python, output.reflection(), &memory)?;
        let [skia, gain] =
            [skia, skia.map(|skia| skia / ours)].map(|it| it.map_or("-".into(), |it| format!("{it:.1}")));
        let name = Path::new(&example.path).file_stem().unwrap_or_default().display();
        println!("| `{name}` | {ours:.1} | {skia} | {mesa:.1} | {gain} | {:.1} |", ours / mesa);
        ratios.push(ours / mesa);
    }
    println!(
        "\nOn average the evaluator takes {:.1} times as long as Mesa.",
        ratios.iter().sum::<f64>() / ratios.len() as f64
    );
    Ok(())
}

/// In milliseconds.
fn median(mut draw: impl FnMut() -> Result<()>) -> Result<f64> {
    let time = |_| {
        let start = Instant::now();
        draw().map(|()| start.elapsed().as_secs_f64())
    };
    Ok(median_of((0..ROUNDS).map(time).collect::<Result<_>>()?))
}

fn median_of(mut seconds: Vec<f64>) -> f64 {
    seconds[1..].sort_by(f64::total_cmp);
    1000.0 * seconds[seconds.len() / 2]
}

impl Example {
    fn parse(line: &str) -> Result<Self> {
        let words = Vec::from_iter(line.split_whitespace());
        let inputs = Inputs { size: Some(SIZE), ..Inputs::default() };
        let mut example =
            Self { path: words[0].to_owned(), source: fs::read_to_string(words[0])?, inputs, time: 0.0 };
        for pair in words[1..].chunks_exact(2) {
            let (name, value) = pair[1].split_once('=').unwrap_or_default();
            match pair[0] {
                "--uniform" => example.inputs.uniforms.push((name.into(), value.into())),
                "--image" => example.inputs.images.push((name.into(), value.into())),
                "--time" => example.time = pair[1].parse()?,
                _ => {}
            }
        }
        Ok(example)
    }

    fn options(&self) -> Options {
        Options::new().file_name(&self.path)
    }

    fn evaluate(&self, scene: &mut Scene, memory: &Memory) -> Result<f64> {
        let compiled = sksl_driver::analyze(&self.source, &self.options(), |program, _, _| {
            sksl_eval::compile(program, Mode::Draw, Precision::Full).map_err(|error| vec![*error])
        })?;
        let stage = Stage::new(scene, DEFAULT_BUDGET)?;
        median(|| {
            stage
                .draw(&compiled.value, memory, 1, |row| _ = black_box(row))
                .map_err(|endless| anyhow!("{endless:?}"))
        })
    }

    /// `None` for a blender, with which skia-python cannot draw.
    fn rasterise(&self, python: &str, reflection: &sksl::Reflection, memory: &Memory) -> Result<Option<f64>> {
        let kind = match reflection.kind() {
            Kind::Shader => "rts",
            Kind::ColorFilter => "rtcf",
            _ => return Ok(None),
        };
        let mut uniforms = Vec::new();
        for uniform in reflection.uniforms() {
            ensure!(uniform.size() == uniform.skia_size(), "`{}` is packed in another way", uniform.name());
            uniforms.extend_from_slice(
                &memory.buffers[&(0, 0)][uniform.offset() as usize..][..uniform.size() as usize],
            );
        }
        let scratch = tempfile::tempdir()?;
        let (output, times) = (scratch.path().join("picture.png"), scratch.path().join("times.json"));
        let picture = json!({
            "size": SIZE, "uniforms": uniforms, "images": self.inputs.images, "output": output,
            "timing": [ROUNDS, times],
        });
        let mut worker = Command::new(python);
        let mut worker =
            worker.arg("xtask/oracle/worker.py").stdin(Stdio::piped()).stdout(Stdio::null()).spawn()?;
        writeln!(worker.stdin.take().context("no pipe")?, "{}", json!([kind, self.source, picture]))?;
        ensure!(worker.wait()?.success(), "Skia failed on {}", self.path);
        Ok(Some(median_of(serde_json::from_slice(&fs::read(times)?)?)))
    }
}
