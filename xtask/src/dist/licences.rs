//! The licences that go into each package: ours, and those of the crates that are linked in.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;
use xshell::{Shell, cmd};

pub const OF_OTHERS: &str = "LICENSE-THIRD-PARTY";
pub const FILES: [&str; 3] = ["LICENSE-MIT", "LICENSE-APACHE", OF_OTHERS];

/// Writes the others' beside ours. A text that several crates have stands once.
pub fn gather(sh: &Shell) -> Result<()> {
    let format = "{p}";
    let tree =
        cmd!(sh, "cargo tree --locked -p skslc -p sksl-wasm -e normal --prefix none -f {format}").read()?;
    let linked = BTreeSet::from_iter(tree.lines().map(|line| line.trim_end_matches(" (*)")));
    let metadata: Value = cmd!(sh, "cargo metadata --locked --format-version 1").read()?.parse()?;
    let mut users = BTreeMap::<String, Vec<String>>::new();
    for package in metadata["packages"].as_array().context("cargo lists no packages")? {
        let field = |name: &str| package[name].as_str().unwrap_or_default();
        let name = format!("{} v{}", field("name"), field("version"));
        if !linked.contains(&*name) {
            continue;
        }
        let files = sh.read_dir(Path::new(field("manifest_path")).with_file_name(""))?;
        let mut texts =
            Vec::from_iter(files.iter().filter(|file| is_licence(file)).flat_map(|file| sh.read_file(file)));
        if texts.is_empty() {
            texts.push(format!("Licensed under {}.", field("license")));
        }
        texts
            .into_iter()
            .for_each(|text| users.entry(text.trim().to_owned()).or_default().push(name.clone()));
    }
    let section =
        |(text, names): (String, Vec<String>)| format!("---- {} ----\n\n{text}\n\n", names.join(", "));
    Ok(sh.write_file(OF_OTHERS, String::from_iter(users.into_iter().map(section)))?)
}

fn is_licence(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    ["license", "licence", "copying", "copyright", "notice"].iter().any(|start| name.starts_with(start))
}

pub fn copy(sh: &Shell, into: &Path) -> Result<()> {
    Ok(FILES.iter().try_for_each(|file| sh.copy_file(file, into))?)
}
