//! Times the code that skslc generates beside that of glslang with `spirv-opt -O`, on a Vulkan device, and prints
//! the results as Markdown. Run it with `cargo xtask bench --running`.
//!
//! Invariant: both modules get the same inputs, and must give the same results before they are timed. Making a
//! pipeline is not timed.

use anyhow::{Result, ensure};
use sksl_bench::sampling::medians;
use sksl_bench::{Case, Stage, cases};
use sksl_tests::glslang;
use sksl_tests::gpu::{Draw, Image, Resources, Results, device_name, float_words};

const SIZE: [u32; 2] = [640, 400];
const BODIES: u32 = 2048;

/// Covers the target, with what `pbr.frag` reads.
const VERTEX: &str = "#version 450
    layout(location = 0) out vec3 position; layout(location = 1) out vec3 normal;
    layout(location = 2) out vec4 tangent; layout(location = 3) out vec3 toEye; layout(location = 4) out vec2 uv;
    void main() {
        uv = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 2.0;
        position = vec3(uv, 0); normal = vec3(uv - 0.5, 1); tangent = vec4(1, 0, 0, 1); toEye = vec3(0.5 - uv, 2);
        gl_Position = vec4(uv * 2.0 - 1.0, 0, 1);
    }";

struct Contender {
    module: Vec<u32>,
    resources: Resources,
}

fn main() -> Result<()> {
    println!("On {}\n", device_name()?);
    println!("| Shader | skslc | glslang and `spirv-opt -O` | skslc / glslang |\n|---|---:|---:|---:|");
    let vertex = glslang::run(VERTEX, "vert", &[])?;
    let mut ratios = Vec::new();
    for case in cases()? {
        let contenders = contenders(&case)?;
        let run = |Contender { module, resources }: &Contender, draw: &Draw| match case.stage {
            Stage::Fragment => resources.draw(&vertex, module, draw),
            Stage::Compute => resources.dispatch(module, [BODIES / 64, 1, 1]),
        };
        let draw = Draw::new(SIZE[0], SIZE[1]);
        compare(&case, &run(&contenders[0], &draw)?, &run(&contenders[1], &draw)?)?;

        let draw = draw.cleared(sksl::reflection::SampleType::Float);
        let times = medians(&contenders, |contender| Ok(run(contender, &draw)?.elapsed().as_secs_f64()))?;
        let (ours, theirs) = (times[0] * 1e3, times[1] * 1e3);
        println!("| `{}` | {ours:.2} ms | {theirs:.2} ms | {:.2}× |", case.name, ours / theirs);
        ratios.push(ours / theirs);
    }
    let (mean, worst) =
        (ratios.iter().sum::<f64>() / ratios.len() as f64, ratios.into_iter().fold(0.0, f64::max));
    println!("\nThe ratio is {mean:.2} on average, and {worst:.2} at worst.");
    Ok(())
}

fn contenders(case: &Case) -> Result<[Contender; 2]> {
    let ours = sksl::compile(&case.sksl, &sksl::Options::new().file_name(case.name))?.words().to_vec();
    let stage = match case.stage {
        Stage::Fragment => "frag",
        Stage::Compute => "comp",
    };
    let theirs = glslang::optimized(&glslang::run(&case.glsl, stage, &[])?, &["-O"])?;
    Ok([(ours, false), (theirs, true)]
        .map(|(module, is_twin)| Contender { module, resources: inputs(case, is_twin).keeping_pipeline() }))
}

fn inputs(case: &Case, is_twin: bool) -> Resources {
    let numbers = |count: u32| Vec::from_iter((0..count).map(|at| 0.5 + (at * 37 % 101) as f32 / 50.0));
    match case.name {
        "nbody.compute" => Resources::new()
            .uniform_buffer(0, [vec![BODIES], float_words(&[0.01, 1.0, 0.1])].concat())
            .storage_buffer(1, float_words(&numbers(8 * BODIES)))
            .storage_buffer(2, vec![0; 8 * BODIES as usize]),
        "pbr.frag" => {
            // Eight lights and the sky's colour, their number, and the rest.
            let lighting = [float_words(&numbers(8 * 8 + 3)), vec![8], float_words(&[0.2, 0.1, 0.1, 1.0])];
            let map = || [Image::from_fn(64, 64, |x, y| [x as f32 / 64.0, 0.2 + y as f32 / 80.0, 0.9, 1.0])];
            let resources = Resources::new().uniform_buffer(2, lighting.concat()).sampler((1, 3));
            (0..3).fold(resources, |resources, binding| match is_twin {
                true => resources.texture((1, binding), map()),
                false => resources.combined_sampler((1, binding), map()),
            })
        }
        _ => Resources::new().uniform_buffer(0, float_words(&[SIZE[0] as f32, SIZE[1] as f32, 2.0, 0.0])),
    }
}

/// Hash noise magnifies rounding, so a few values may differ.
fn compare(case: &Case, ours: &Results, theirs: &Results) -> Result<()> {
    let values = |results: &Results| -> Vec<f32> {
        match case.stage {
            Stage::Compute => results.buffer(2).iter().copied().map(f32::from_bits).collect(),
            Stage::Fragment => (0..SIZE[0] * SIZE[1])
                .flat_map(|at| results.target(0).pixel(at % SIZE[0], at / SIZE[0]))
                .collect(),
        }
    };
    let (ours, theirs) = (values(ours), values(theirs));
    let alike = ours.iter().zip(&theirs).filter(|(ours, theirs)| (*ours - *theirs).abs() < 0.02).count();
    ensure!(alike * 10 >= ours.len() * 9, "only {alike} of {} values of {} are alike", ours.len(), case.name);
    Ok(())
}
