//! Checks that skslc installs and runs the way users get it.
//!
//! Everything happens in a temporary folder, so a crate that reaches for a file outside its own
//! package, at build time or at run time, fails here as it would for them.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::checkout::VERSION;

const SPIRV_MAGIC: u32 = 0x0723_0203;

/// Installs from the last commit and from the packaged working tree, and tries each program.
pub fn run(debug: bool) -> Result<()> {
    let sh = crate::checkout::shell()?;
    let checkout = sh.current_dir();
    let scratch = sh.create_temp_dir()?;
    let debug = debug.then_some("--debug");
    sh.change_dir(scratch.path());
    sh.copy_file(checkout.join("shaders/ripple.rts"), "ripple.rts")?;
    // The two installations share the build of their third-party crates.
    sh.set_var("CARGO_TARGET_DIR", scratch.path().join("target"));

    let url = format!("file://{}", checkout.display());
    cmd!(sh, "cargo install --git {url} skslc --root from-git {debug...}").run()?;
    try_out(&sh, "from-git")?;

    let patches = unpack_crates(&sh, &checkout)?;
    cmd!(sh, "cargo install --path skslc-{VERSION} --root from-crates {patches...} {debug...}").run()?;
    try_out(&sh, "from-crates")?;

    println!("skslc installs and works, from git and from its packaged crates.");
    Ok(())
}

/// Packages the workspace and unpacks the compiler's crates into the current folder. Returns the
/// arguments that make cargo take them in place of published ones.
fn unpack_crates(sh: &Shell, checkout: &Path) -> Result<Vec<String>> {
    {
        let _inside = sh.push_dir(checkout);
        // These depend on members that are not published.
        let others = ["--exclude=sksl-bench", "--exclude=sksl-layout-tests"];
        // Installing builds the packages, so cargo need not build them to verify them.
        cmd!(sh, "cargo package --workspace {others...} --no-verify --allow-dirty").run()?;
    }

    let mut patches = Vec::new();
    for folder in sh.read_dir(checkout.join("crates"))?.iter().filter(|path| path.is_dir()) {
        let name = folder.file_name().context("a crate's folder has no name")?.to_string_lossy();
        if sh.read_file(folder.join("Cargo.toml"))?.contains("publish = false") {
            continue;
        }
        let package = format!("{name}-{VERSION}");
        cmd!(sh, "tar -xzf target/package/{package}.crate").run()?;
        if name != "skslc" {
            let path = sh.current_dir().join(package);
            patches.push(format!("--config=patch.crates-io.{name}.path='{}'", path.display()));
        }
    }
    Ok(patches)
}

/// Compiles a shader with the skslc that was installed under `root`.
fn try_out(sh: &Shell, root: &str) -> Result<()> {
    let skslc = sh.current_dir().join(root).join("bin").join("skslc");
    let output = format!("{root}.spv");
    cmd!(sh, "{skslc} ripple.rts -o {output}").run()?;
    ensure!(is_spirv(&sh.read_binary_file(&output)?), "{output} is not a SPIR-V module");
    Ok(())
}

pub fn is_spirv(bytes: &[u8]) -> bool {
    bytes.starts_with(&SPIRV_MAGIC.to_le_bytes())
}
