//! `--depfile`: the files that each output was made from, as rules that Make and Ninja read.
//!
//! Invariant: a path stays one word whatever it holds, or else no file is written.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

use crate::failure::Failure;

/// Make and Ninja agree on no way to write these.
const UNWRITABLE: &[u8] = b"\\;=|*?%<>^`";

/// An output, and the files that it depends on.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Rule<'a> {
    pub output: &'a Path,
    pub shader: &'a Path,
    pub others: &'a [PathBuf],
}

pub fn text(mut rules: Vec<Rule>) -> Result<Vec<u8>, Failure> {
    rules.sort();
    let mut text = Vec::new();
    for rule in &rules {
        text.extend(word(rule.output)?);
        text.push(b':');
        for input in [rule.shader].into_iter().chain(rule.others.iter().map(PathBuf::as_path)) {
            text.push(b' ');
            text.extend(word(input)?);
        }
        text.push(b'\n');
    }
    // With an empty rule for each other file, deleting one is no error to Make.
    for other in BTreeSet::from_iter(rules.iter().flat_map(|rule| rule.others)) {
        text.extend(word(other)?.into_iter().chain(*b":\n"));
    }
    Ok(text)
}

fn word(path: &Path) -> Result<Vec<u8>, Failure> {
    let mut name = path.as_os_str().as_encoded_bytes().to_vec();
    if cfg!(windows) {
        name.iter_mut().filter(|byte| **byte == b'\\').for_each(|byte| *byte = b'/');
    }
    if let Some(flaw) = flaw_in_bytes(&name).or_else(|| flaw_in_start(path)) {
        let message = format!("a depfile cannot name `{}`, which {flaw}; rename the file", path.display());
        return Err(Failure::usage(message));
    }
    let mut word = Vec::new();
    for (at, byte) in name.into_iter().enumerate() {
        match byte {
            b':' if cfg!(windows) && at == 1 => word.push(byte),
            b' ' | b'#' | b':' => word.extend([b'\\', byte]),
            b'$' => word.extend(b"$$"),
            _ => word.push(byte),
        }
    }
    Ok(word)
}

/// Why one of the tools would misread `name` however it is escaped.
fn flaw_in_bytes(name: &[u8]) -> Option<String> {
    if let Some(&byte) = name.iter().find(|byte| byte.is_ascii_control() || UNWRITABLE.contains(byte)) {
        let shown =
            if byte.is_ascii_control() { byte.escape_ascii().to_string() } else { char::from(byte).into() };
        return Some(format!("holds `{shown}`"));
    }
    // Ninja would take the backslash that Make needs here for a part of the name.
    if name.iter().skip_while(|&&byte| byte != b'[').any(|&byte| byte == b']') {
        return Some("holds `[ ]`, a wildcard to Make".to_owned());
    }
    match name.last()? {
        // The `(` may even be in an earlier name, as in `lib(a.o b.o)`.
        b')' => Some("ends in `)`, as a member of an archive does to Make".to_owned()),
        b' ' => Some("ends in a space".to_owned()),
        b':' => Some("ends in `:`".to_owned()),
        _ => None,
    }
}

/// Make drops a leading `./` before it looks at a name, so that is no escape.
fn flaw_in_start(path: &Path) -> Option<String> {
    let start = path.components().take_while(|part| *part == Component::CurDir).count();
    let name = PathBuf::from_iter(path.components().skip(start));
    match name.as_os_str().as_encoded_bytes() {
        [b'~', ..] => Some("starts with `~`".to_owned()),
        b"define" | b"undefine" => Some("is a keyword of Make".to_owned()),
        [b'.', rest @ ..] if rest.iter().all(|&byte| byte.is_ascii_uppercase() || byte == b'_') => {
            Some("is spelt like a special target of Make".to_owned())
        }
        _ => None,
    }
}
