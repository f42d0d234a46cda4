//! Times `skslc upgrade` on Shadertoy shaders, beside glslang compiling the same GLSL.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::processes::{GLSLANG, output_of};
use sksl_bench::sampling::median_times;

/// What Shadertoy puts around a shader.
const HEADER: &str = "#version 450
layout(binding = 0) uniform Inputs { vec3 iResolution; float iTime; int iFrame; };
layout(location = 0) out vec4 result;
";
const FOOTER: &str = "\nvoid main() { mainImage(result, gl_FragCoord.xy); }\n";

/// The shaders of `tests/glsl` that need the most rewriting.
const SHADERS: [&str; 4] = ["macros", "loops", "arrays", "functions"];

pub fn report(skslc: &Path, checkout: &Path, scratch: &Path) -> Result<()> {
    println!("| Whole process: median time | `skslc upgrade` | glslang |\n|---|---|---|");
    for name in SHADERS {
        let (glsl, whole) = (checkout.join(format!("tests/glsl/{name}.glsl")), scratch.join("whole.frag"));
        fs::write(&whole, [HEADER, &fs::read_to_string(&glsl)?, FOOTER].concat())?;
        let jobs = [(skslc, "upgrade", &glsl, "port.rts"), (Path::new(GLSLANG), "-V", &whole, "whole.spv")];
        let times = median_times(&jobs, |&(program, verb, input, output)| {
            output_of(Command::new(program).arg(verb).arg(input).arg("-o").arg(scratch.join(output)))
                .map(drop)
        })?;
        println!("| `{name}.glsl` | {:.1} ms | {:.1} ms |", times[0] * 1e3, times[1] * 1e3);
    }
    Ok(())
}
