//! What the commands that change sources share: reading without loss, and delivering the new text.
//!
//! Invariant: only `Target::InPlace` writes to an input, and only if its text has changed.

mod diff;
mod source;

use std::fs;
use std::io::{IsTerminal, stdout};
use std::path::Path;

use crate::files::Stream;
use crate::report::{Color, Failure, is_unprintable};
pub use source::Source;

/// Where the new text goes.
pub enum Target {
    /// To standard output, as a unified diff.
    Diff,
    Output(Stream),
    InPlace,
}

impl Target {
    /// Reads an input, unless this target cannot serve for it.
    pub fn read<'a>(&self, input: &'a Stream) -> Result<Source<'a>, Failure> {
        let name = input.name("<stdin>");
        match (self, input.path()) {
            (Self::Output(Stream::File(output)), path)
                if is_same_file(output, path.unwrap_or(Path::new("/dev/stdin"))) =>
            {
                Err(Failure::usage(format!(
                    "the output would overwrite the input `{name}`; use `--in-place` for that"
                )))
            }
            (Self::InPlace, Some(path))
                if fs::metadata(path).is_ok_and(|it| !it.is_file() && !it.is_dir()) =>
            {
                Err(Failure::usage(format!(
                    "`{name}` is no regular file, so it cannot be rewritten in place"
                )))
            }
            _ => Source::read(input),
        }
    }

    /// Writes the new text of a source. What belongs on standard output is returned, so that the caller can
    /// keep several inputs in order.
    pub fn deliver(&self, source: &Source, text: &str, color: Color) -> Result<Vec<u8>, Failure> {
        match self {
            Self::Diff => {
                let color = color.is_on_for(&stdout());
                let diff = diff::unified(source, text);
                let is_for_people = color || stdout().is_terminal();
                let diff = if is_for_people { printable(&diff) } else { diff };
                Ok(if color { diff::colored(&diff) } else { diff }.into_bytes())
            }
            Self::Output(Stream::Standard) if stdout().is_terminal() => Ok(printable(text).into_bytes()),
            Self::Output(Stream::Standard) => Ok(source.encode(text)),
            Self::Output(output) => output.write(&source.encode(text)).map(|()| Vec::new()),
            Self::InPlace if text == source.text() => Ok(Vec::new()),
            Self::InPlace => source.input().rewrite(&source.encode(text)).map(|()| Vec::new()),
        }
    }
}

fn is_same_file(output: &Path, input: &Path) -> bool {
    output.is_file() && fs::canonicalize(output).is_ok_and(|it| fs::canonicalize(input).ok() == Some(it))
}

/// Text for a terminal, which must not obey what a source holds.
fn printable(text: &str) -> String {
    text.replace("\r\n", "\n").replace(|c| is_unprintable(c) && !matches!(c, '\n' | '\t'), "?")
}
