//! Compiles the shaders into `$OUT_DIR/shaders.rs`.

use sksl_build::{Build, Lint};

fn main() {
    Build::new()
        .dir("shaders")
        .include_dir("shaders/lib")
        .pair("develop", "shaders/cover.vert", "shaders/develop.sksl")
        .per_instance("shaders/column.vert", ["place", "stone"])
        .variant("shaders/column.vert", "shadow", [("FROM_SUN", true)])
        .variant("shaders/column.vert", "mirrored", [("MIRRORED", true)])
        .variant("shaders/sky.vert", "mirrored", [("MIRRORED", true)])
        .wgpu(true)
        .deny(Lint::WARNINGS)
        .compile();
}
