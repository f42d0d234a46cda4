//! Compiles the shaders into `$OUT_DIR/shaders.rs`.

use sksl_build::{Build, TargetEnv};

fn main() {
    Build::new().dir("shaders").include_dir("shaders/lib").target_env(TargetEnv::WebGpu).compile();
}
