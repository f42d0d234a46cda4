//! The npm package `skslc`, and the one that holds its command on this platform.
//!
//! Invariant: neither has a script. npm picks the binary by the `os` and `cpu` of optional dependencies.

use std::env::consts::{ARCH, OS};
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::{Value, json};
use xshell::{Shell, cmd};

use super::licences;
use crate::checkout::VERSION;
use crate::{npm, packages};

/// Those that the release workflow builds.
const PLATFORMS: [&str; 5] = ["linux-x64", "linux-arm64", "darwin-x64", "darwin-arm64", "win32-x64"];

/// This machine's system and processor, as Node.js names them.
fn system_and_processor() -> [&'static str; 2] {
    [OS, ARCH].map(|name| match name {
        "macos" => "darwin",
        "windows" => "win32",
        "x86_64" => "x64",
        "aarch64" => "arm64",
        same => same,
    })
}

pub fn platform() -> String {
    system_and_processor().join("-")
}

pub fn pack(sh: &Shell, binary: &Path, dist: &Path) -> Result<()> {
    let package = Path::new(npm::PACKAGE);
    let mut manifest: Value = sh.read_file(package.join("package.json"))?.parse()?;
    let [os, cpu] = system_and_processor();
    let of_binary = json!({
        "name": format!("skslc-{}", platform()),
        "version": VERSION,
        "description": "The binary that the package `skslc` runs on this platform.",
        "license": manifest["license"],
        "os": [os],
        "cpu": [cpu],
        "preferUnplugged": true,
    });
    pack_files(sh, &of_binary, &[binary], dist)?;

    let fields = manifest.as_object_mut().context("`package.json` holds no object")?;
    fields.retain(|name, _| name != "scripts" && name != "devDependencies");
    manifest["version"] = VERSION.into();
    manifest["optionalDependencies"] =
        PLATFORMS.iter().map(|name| (format!("skslc-{name}"), VERSION)).collect();
    pack_files(sh, &manifest, &["dist", "wasm", "README.md"].map(|name| package.join(name)), dist)
}

fn pack_files(sh: &Shell, manifest: &Value, files: &[impl AsRef<Path>], dist: &Path) -> Result<()> {
    let (scratch, npm) = (sh.create_temp_dir()?, packages::NPM);
    sh.write_file(scratch.path().join("package.json"), format!("{manifest:#}\n"))?;
    licences::copy(sh, scratch.path())?;
    files.iter().try_for_each(|file| copy_all(sh, file.as_ref(), scratch.path()))?;
    let _inside = sh.push_dir(scratch.path());
    Ok(cmd!(sh, "{npm} pack --loglevel warn --pack-destination {dist}").run()?)
}

/// Copies a file or a folder into the folder `into`.
fn copy_all(sh: &Shell, path: &Path, into: &Path) -> Result<()> {
    let Ok(entries) = sh.read_dir(path) else { return Ok(sh.copy_file(path, into)?) };
    let folder = sh.create_dir(into.join(path.file_name().unwrap_or_default()))?;
    entries.iter().try_for_each(|entry| copy_all(sh, entry, &folder))
}
