//! A snapshot of what each example costs, so that a change in that shows in a diff.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use sksl::Options;

const HEADER: &str = "\
# What compiling each example costs. `cargo xtask bless` rewrites this.
# shader             allocations   module bytes   stripped
";

fn costs(folder: &Path) -> anyhow::Result<String> {
    let mut table = HEADER.to_owned();
    for entry in walkdir::WalkDir::new(folder).min_depth(1).sort_by_file_name() {
        let entry = entry?;
        let (name, source) = (entry.file_name().to_string_lossy(), fs::read_to_string(entry.path())?);
        let options = Options::new().file_name(&*name);
        let allocations = allocation_counter::measure(|| drop(sksl::compile(&source, &options))).count_total;
        let named = sksl::compile(&source, &options)?.to_bytes().len();
        let stripped = sksl::compile(&source, &options.strip(true))?.to_bytes().len();
        writeln!(table, "{name:20} {allocations:11} {named:14} {stripped:10}")?;
    }
    Ok(table)
}

#[test]
fn the_examples_cost_what_the_snapshot_says() -> anyhow::Result<()> {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    let (now, path) = (costs(&package.join("../../shaders"))?, package.join("tests/costs.txt"));
    if std::env::var_os("SKSL_BLESS").is_some_and(|value| value == "1") {
        fs::write(&path, &now)?;
    }
    let before = fs::read_to_string(path)?;
    assert!(now == before, "before:\n{before}\nnow:\n{now}\nif this is meant, run `cargo xtask bless`");
    Ok(())
}
