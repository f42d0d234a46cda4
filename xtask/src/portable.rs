//! `cargo xtask portable`: what can be shown of other systems and of older Rust without running anything there.

use anyhow::Result;
use xshell::cmd;

use crate::conda::{Toolchain, WASM};

const OTHER_SYSTEMS: [&str; 2] = ["x86_64-pc-windows-msvc", "aarch64-apple-darwin"];
/// The crates that touch no file, thread or clock, besides those that `sksl-wasm` brings with it.
const PURE_CRATES: [&str; 2] = ["--package=sksl-wasm", "--package=sksl-stages"];

pub fn run() -> Result<()> {
    let Toolchain { sh, .. } = Toolchain::for_checking(&[OTHER_SYSTEMS[0], OTHER_SYSTEMS[1], WASM])?;
    cmd!(sh, "actionlint").run()?;
    // The hosts' grammars are C, and would need a compiler for each system.
    let features = ["--no-default-features", "--features", "sksl-wasm/full"];
    for target in OTHER_SYSTEMS {
        cmd!(sh, "cargo check --locked --target {target} {features...}").run()?;
    }
    let pure = PURE_CRATES;
    cmd!(sh, "cargo build --locked --target {WASM} {pure...}").run()?;

    let oldest = format!("rust={}", env!("CARGO_PKG_RUST_VERSION"));
    let Toolchain { sh, .. } = Toolchain::new("oldest", &[&oldest])?;
    Ok(cmd!(sh, "cargo build --locked --package sksl --package sksl-build --all-features").run()?)
}
