//! `--depfile`: the files that each output was made from, as rules that Make and Ninja read.
//!
//! Invariant: a path stays one word whatever it holds, or else no file is written.

use std::path::{Path, PathBuf};

use crate::report::Failure;

/// An output, and the files that it depends on, the shader first.
pub type Rule = (PathBuf, Vec<PathBuf>);

pub fn text(rules: &[Rule]) -> Result<Vec<u8>, Failure> {
    let mut text = Vec::new();
    for (output, inputs) in rules {
        text.extend(escaped(output)?);
        text.push(b':');
        for input in inputs {
            text.push(b' ');
            text.extend(escaped(input)?);
        }
        text.push(b'\n');
    }
    // With an empty rule for each other file, deleting one is no error to Make.
    let others = rules.iter().flat_map(|(_, inputs)| inputs.iter().skip(1));
    for other in std::collections::BTreeSet::from_iter(others) {
        text.extend(escaped(other)?.into_iter().chain(*b":\n"));
    }
    Ok(text)
}

fn escaped(path: &Path) -> Result<Vec<u8>, Failure> {
    let (bytes, mut word) = (path.as_os_str().as_encoded_bytes(), Vec::new());
    for (at, &byte) in bytes.iter().enumerate() {
        match byte {
            b'\\' if cfg!(windows) => word.push(b'/'),
            b':' if cfg!(windows) && at == 1 => word.push(byte),
            b' ' | b'#' | b':' => word.extend([b'\\', byte]),
            b'$' => word.extend(b"$$"),
            // Make and Ninja agree on no way to write these.
            ..b' ' | b'\\' | b';' | b'=' | b'|' | b'*' | b'?' | b'%' | b'<' | b'>' | b'^' | b'`' | b'~'
                if byte != b'~' || at == 0 =>
            {
                let (name, shown) = (path.display(), char::from(byte).escape_default());
                return Err(Failure::usage(format!(
                    "a depfile cannot name `{name}`, which holds `{shown}`; rename the file"
                )));
            }
            _ => word.push(byte),
        }
    }
    Ok(word)
}
