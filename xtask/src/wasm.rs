//! Builds `packages/npm`: the compiler as two WebAssembly modules, and the TypeScript around them.

use std::fs;

use anyhow::Result;
use xshell::cmd;

use crate::checkout::shell;
use crate::conda::{Toolchain, WASM};
use crate::{npm, packages};

/// Each module's name, and how it selects the features of `sksl-wasm`.
const MODULES: [(&str, Option<&str>); 2] = [("core", Some("--no-default-features")), ("full", None)];

/// Does only what is out of date.
pub fn build() -> Result<()> {
    let Toolchain { sh, build_dir } = Toolchain::for_packages()?;
    let folder = sh.current_dir().join(npm::PACKAGE).join("wasm");
    for (name, features) in MODULES {
        // Cargo gives both one name, and would link each anew whenever the other was built last.
        let _own = sh.push_env("CARGO_TARGET_DIR", build_dir.join(name));
        let what =
            ["--package", "sksl-wasm", "--crate-type", "cdylib", "--profile", "wasm", "--target", WASM];
        cmd!(sh, "cargo rustc --locked {what...} {features...}").run()?;

        let built = build_dir.join(name).join(WASM).join("wasm").join("sksl_wasm.wasm");
        let module = folder.join(format!("{name}_bg.wasm"));
        let changed = |path| fs::metadata(path).and_then(|file| file.modified()).ok();
        // wasm-opt is not run: what it saves, gzip saves too.
        if changed(&module) < changed(&built) {
            let own = shell()?;
            cmd!(own, "cargo run --locked --quiet --package sksl-bind -- {built} {folder} {name}").run()?;
        }
    }
    let (sh, npm) = (npm::install(npm::PACKAGE)?, packages::NPM);
    sh.remove_path("dist")?;
    Ok(cmd!(sh, "{npm} run build").run()?)
}
