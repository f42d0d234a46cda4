//! Unified diffs, as git writes them.
//!
//! Invariant: `git apply` and `patch -p1` turn a UTF-8 file into exactly its new text. So only LF ends a
//! line here, and CR and the byte-order mark are part of theirs.

use std::path::{Component, Path};
use std::time::Duration;

use similar::TextDiff;
use sksl_driver::is_unprintable;

use super::source::Source;

/// After this long, the search for the shortest diff settles for a longer one.
const PATIENCE: Duration = Duration::from_secs(2);

/// The diff from a source to its new text; empty if they are equal.
pub fn unified(source: &Source, text: &str) -> String {
    let [old, new] = [source.text(), text].map(|text| [source.mark(), text].concat());
    let [old, new] = [&old, &new].map(|text| Vec::from_iter(text.split_inclusive('\n')));
    let diff = TextDiff::configure().timeout(PATIENCE).diff_slices(&old, &new);
    let mut hunks = String::new();
    for hunk in diff.unified_diff().iter_hunks() {
        hunks += &format!("{}\n", hunk.header());
        for change in hunk.iter_changes() {
            let end = if change.value().ends_with('\n') { "" } else { "\n\\ No newline at end of file\n" };
            hunks += &format!("{}{}{end}", change.tag(), change.value());
        }
    }
    if hunks.is_empty() {
        return hunks;
    }
    let path = source.input.path().unwrap_or(Path::new("<stdin>"));
    format!("--- {}\n+++ {}\n{hunks}", header_name("a", path), header_name("b", path))
}

/// The path below `side`, relative to the current folder if it lies there, and quoted if it must be.
fn header_name(side: &str, path: &Path) -> String {
    let relative = std::env::current_dir().ok().and_then(|folder| path.strip_prefix(folder).ok());
    let mut bytes = side.as_bytes().to_vec();
    for part in relative.unwrap_or(path).components() {
        if matches!(part, Component::Normal(_) | Component::ParentDir) {
            bytes.push(b'/');
            bytes.extend(part.as_os_str().as_encoded_bytes());
        }
    }
    match str::from_utf8(&bytes) {
        Ok(name) if !name.ends_with(' ') && !name.contains(|c| is_unprintable(c) || "\"\\".contains(c)) => {
            // Without the tab, `patch` takes a space for the end of the name.
            [name, if name.contains(' ') { "\t" } else { "" }].concat()
        }
        _ => {
            let escaped = bytes.iter().map(|&byte| match byte {
                b' '..=b'~' if !b"\"\\".contains(&byte) => char::from(byte).to_string(),
                _ => format!("\\{byte:03o}"),
            });
            format!("\"{}\"", String::from_iter(escaped))
        }
    }
}

/// One file's diff in git's colours.
pub fn colored(diff: &str) -> String {
    let paint = |(index, line): (usize, &str)| {
        let style = match line.chars().next() {
            _ if index < 2 => 1,
            Some('-') => 31,
            Some('+') => 32,
            Some('@') => 36,
            _ => return format!("{line}\n"),
        };
        format!("\x1b[{style}m{line}\x1b[0m\n")
    };
    diff.lines().enumerate().map(paint).collect()
}
