//! What the commands that change sources share: reading without loss, and delivering the new text.
//!
//! Invariant: only `Target::InPlace` writes to an input, only if its text has changed, and only if
//! nobody else has changed it.

mod diff;
mod source;

use std::io::{IsTerminal, stdout};

use sksl_driver::is_unprintable;
use sksl_project::Ledger;
use sksl_project::files::is_special;

use crate::failure::Failure;
use crate::files::Stream;
use crate::report::Color;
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
    pub fn read<'a>(&self, input: &'a Stream, ledger: &Ledger) -> Result<Source<'a>, Failure> {
        let name = input.name("<stdin>");
        if matches!(self, Self::InPlace) && input.path().is_some_and(is_special) {
            return Err(Failure::usage(format!(
                "`{name}` is no regular file, so it cannot be rewritten in place"
            )));
        }
        let source = Source::read(input, ledger)?;
        if let Self::Output(output) = self {
            // So far the ledger knows only this input.
            output
                .admit(ledger)
                .map_err(|failure| Failure::usage(failure.message + "; use `--in-place` for that"))?;
        }
        Ok(source)
    }

    /// Writes the new text of a source. What belongs on standard output is returned, so that the caller can
    /// keep several inputs in order.
    pub fn deliver(
        &self,
        source: &Source,
        text: &str,
        ledger: &Ledger,
        color: Color,
    ) -> Result<Vec<u8>, Failure> {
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
            Self::Output(output) => output.write(ledger, &source.encode(text)).map(|()| Vec::new()),
            Self::InPlace if text == source.text() => Ok(Vec::new()),
            Self::InPlace => {
                let path = source.input.path().expect("standard input is never rewritten in place");
                let rewritten = ledger.rewrite(path, &source.encode(source.text()), &source.encode(text));
                rewritten.map(|()| Vec::new()).map_err(|error| Failure::unwritten(path, &error))
            }
        }
    }
}

/// Text for a terminal, which must not obey what a source holds.
fn printable(text: &str) -> String {
    text.replace("\r\n", "\n").replace(|c| is_unprintable(c) && !matches!(c, '\n' | '\t'), "?")
}
