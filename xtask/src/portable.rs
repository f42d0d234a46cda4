//! `cargo xtask portable`: what can be shown of other systems and of older Rust without running anything there.

use anyhow::Result;
use xshell::cmd;

use crate::conda::{Toolchain, WASM};

const OTHER_SYSTEMS: [&str; 2] = ["x86_64-pc-windows-msvc", "aarch64-apple-darwin"];
/// The one pure crate that is no part of the npm package, which `dist` builds for WebAssembly.
const OTHER_PURE_CRATE: &str = "sksl-stages";
/// Nothing runs here, so the evaluator can be built quickly.
const UNOPTIMISED: &str = "--config=profile.dev.package.sksl-eval.opt-level=0";

pub fn run() -> Result<()> {
    let Toolchain { sh, .. } = Toolchain::for_checking(&[OTHER_SYSTEMS[0], OTHER_SYSTEMS[1], WASM])?;
    cmd!(sh, "actionlint").run()?;
    // The hosts' grammars are C, and would need a compiler for each system.
    let features = ["--no-default-features", "--features", "skslc/gpu,sksl-wasm/full"];
    let crates = ["--package=skslc", "--package=sksl-build", "--package=sksl-wasm"];
    for target in OTHER_SYSTEMS {
        cmd!(sh, "cargo check --locked --target {target} {crates...} {features...}").run()?;
    }
    cmd!(sh, "cargo build --locked {UNOPTIMISED} --target {WASM} --package {OTHER_PURE_CRATE}").run()?;

    let oldest = format!("rust={}", env!("CARGO_PKG_RUST_VERSION"));
    let Toolchain { sh, .. } = Toolchain::new("oldest", &[&oldest])?;
    Ok(cmd!(sh, "cargo build --locked {UNOPTIMISED} --package sksl --package sksl-build --all-features")
        .run()?)
}
