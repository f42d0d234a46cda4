//! Instructions to Cargo.
//!
//! Invariant: no name or text of the user's can start an instruction of its own, and a build that succeeds
//! watches nothing that the build itself changes.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

use sksl_project::files::resolved;

// One colon, since Cargo refuses `cargo::` in a package whose `rust-version` is below 1.77.

pub(crate) fn warn(text: &str) {
    text.lines().filter(|line| !line.is_empty()).for_each(|line| println!("cargo:warning={line}"));
}

pub(crate) fn watch(paths: &BTreeSet<PathBuf>) {
    let out_dir = env::var_os("OUT_DIR").map(|folder| resolved(Path::new(&folder)));
    let names: BTreeSet<_> = paths.iter().flat_map(|path| to_watch(path, out_dir.as_deref())).collect();
    names.iter().for_each(|name| println!("cargo:rerun-if-changed={name}"));
}

/// The names under which Cargo notices a change of `path`.
fn to_watch(path: &Path, out_dir: Option<&Path>) -> Vec<String> {
    let holds_output = |path: &Path| out_dir.is_some_and(|out_dir| out_dir.starts_with(resolved(path)));
    if out_dir.is_some_and(|out_dir| resolved(path).starts_with(out_dir)) {
        // The script itself has written it.
        return Vec::new();
    }
    if holds_output(path) {
        // Cargo looks at all that is below a folder, and would find its own output changed every time.
        let entries = fs::read_dir(path).into_iter().flatten().flatten();
        let entries = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
        let entries = entries
            .map(|entry| entry.path())
            .map(|child| child.strip_prefix(".").unwrap_or(&child).to_owned());
        let others = entries.filter(|child| child.exists() && !holds_output(child));
        return others.filter(|child| !child.ends_with("Cargo.lock")).map(|child| name_of(&child)).collect();
    }
    // A missing path counts as always changed, so the folder in which it would appear is the better choice.
    let existing =
        path.ancestors().find(|ancestor| ancestor.exists()).filter(|ancestor| !holds_output(ancestor));
    vec![name_of(existing.unwrap_or(path))]
}

/// `path`, or the nearest folder above it whose name fits in an instruction: one trimmed line of UTF-8.
fn name_of(path: &Path) -> String {
    let fits = |name: &&str| !name.is_empty() && !name.contains(char::is_control) && name.trim() == *name;
    path.ancestors().filter_map(Path::to_str).find(fits).unwrap_or(".").to_owned()
}
