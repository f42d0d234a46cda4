//! The size of each example's module, beside what `spirv-opt -O` makes of it.
//!
//! Invariant: the optimiser starts from the very module that is measured, which has no names.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::processes::output_of;

pub fn report(skslc: &Path, shaders: &Path, folder: &Path) -> Result<()> {
    let mut files = fs::read_dir(shaders)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    files.retain(|file| file.is_file());
    files.sort();
    let (stripped, optimised) = (folder.join("stripped.spv"), folder.join("optimised.spv"));

    println!("### Size of the module in bytes\n");
    println!("| Shader | `skslc --strip` | After `spirv-opt -O` | skslc / spirv-opt |\n|---|---:|---:|---:|");
    let row = |name: &str, ours: u64, theirs: u64| {
        println!("| {name} | {ours} | {theirs} | {:.2}× |", ours as f64 / theirs as f64);
    };
    let (mut all_ours, mut all_theirs) = (0, 0);
    for file in files {
        output_of(Command::new(skslc).arg(&file).args(["--strip", "-o"]).arg(&stripped))?;
        output_of(Command::new("spirv-opt").arg("-O").arg(&stripped).arg("-o").arg(&optimised))?;
        let (ours, theirs) = (fs::metadata(&stripped)?.len(), fs::metadata(&optimised)?.len());
        row(&format!("`{}`", file.strip_prefix(shaders)?.display()), ours, theirs);
        all_ours += ours;
        all_theirs += theirs;
    }
    row("All", all_ours, all_theirs);
    println!();
    Ok(())
}
