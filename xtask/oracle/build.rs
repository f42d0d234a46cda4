//! Generates the `Uniforms` of the effects that `--pictures` draws.

fn main() {
    sksl_build::Build::new().dir("../../shaders").file("packing.rts").compile();
}
