//! A source that is read in order to be written again.
//!
//! Invariant: `encode(text())` is the bytes that were read. A file for which that cannot hold is refused.

use encoding_rs::{DecoderResult, Encoding, UTF_8, UTF_16BE, UTF_16LE};
use sksl_project::{Ledger, files};

use crate::failure::Failure;
use crate::files::Stream;

pub struct Source<'a> {
    pub input: &'a Stream,
    text: String,
    /// The encoding that its byte-order mark names, if it has one.
    mark: Option<&'static Encoding>,
}

impl<'a> Source<'a> {
    pub fn read(input: &'a Stream, ledger: &Ledger) -> Result<Self, Failure> {
        let bytes = input.read_bytes(ledger)?;
        if bytes.len() as u64 >= files::MAX_READ {
            return Err(input.unreadable("it is larger than any shader may be"));
        }
        let (mark, length) = Encoding::for_bom(&bytes).unzip();
        let encoding = mark.unwrap_or(UTF_8);
        let mut text = String::with_capacity(2 * bytes.len() + 8);
        let (result, _) = (encoding.new_decoder_without_bom_handling()).decode_to_string_without_replacement(
            &bytes[length.unwrap_or(0)..],
            &mut text,
            true,
        );
        if text.contains('\0') || encoding == UTF_8 && bytes.contains(&0) {
            return Err(input.unreadable(files::BINARY));
        }
        if result != DecoderResult::InputEmpty {
            return Err(input.unreadable(&format!(
                "line {} is not valid {}, and rewriting the file would lose those bytes; save it as UTF-8",
                text.matches('\n').count() + 1,
                encoding.name()
            )));
        }
        Ok(Self { input, text, mark })
    }

    /// The text, with its own line endings and without the byte-order mark.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The byte-order mark as text, or nothing.
    pub fn mark(&self) -> &'static str {
        if self.mark.is_some() { "\u{feff}" } else { "" }
    }

    /// A new text, saved as the old one was.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        let text = [self.mark(), text].concat();
        // encoding_rs reads UTF-16, but does not write it.
        if self.mark == Some(UTF_16LE) {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if self.mark == Some(UTF_16BE) {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            text.into_bytes()
        }
    }
}
