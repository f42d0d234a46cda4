//! Compiles one set of shaders for each API.

use sksl_build::{Build, Lint};

fn main() {
    let build = Build::new().deny(Lint::WARNINGS).allow(Lint::UNUSED);
    let vulkan = build.clone().dir("shaders/ash").ash(true).output_name("vulkan.rs");
    vulkan.per_instance("shaders/ash/tiles.vert", ["transform", "number"]).compile();
    build.dir("shaders/wgpu").wgpu(true).ash(true).output_name("webgpu.rs").compile();
}
