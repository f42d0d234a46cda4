//! A text, with its positions as the protocol counts them.
//!
//! Invariant: lines end at LF, CRLF or CR, and columns count UTF-16 units. Any position means some boundary
//! of a character, and any offset some position.

use std::ops::Range;

use lsp_types::{Position, TextDocumentContentChangeEvent};

#[derive(Clone)]
pub(super) struct Text {
    string: String,
    starts: Vec<usize>,
    /// For each character beyond ASCII, the bytes and the units up to its end.
    wide: Vec<(usize, usize)>,
}

impl Text {
    pub fn new(string: String) -> Self {
        let (bytes, mut wide) = (string.as_bytes(), Vec::new());
        let mut starts =
            Vec::from_iter([0].into_iter().chain(string.match_indices('\n').map(|(at, _)| at + 1)));
        starts.extend(
            string.match_indices('\r').map(|(at, _)| at + 1).filter(|&at| bytes.get(at) != Some(&b'\n')),
        );
        starts.sort();
        if !string.is_ascii() {
            let mut excess = 0;
            for (at, character) in string.char_indices().filter(|(_, it)| !it.is_ascii()) {
                excess += character.len_utf8() - character.len_utf16();
                wide.push((at + character.len_utf8(), at + character.len_utf8() - excess));
            }
        }
        Self { string, starts, wide }
    }

    pub fn as_str(&self) -> &str {
        &self.string
    }

    /// The bytes of a line, without its ending.
    pub fn line(&self, number: usize) -> Range<usize> {
        let bound = |number: usize| self.starts.get(number).copied().unwrap_or(self.string.len());
        let start = bound(number);
        start..start + self.string[start..bound(number + 1)].trim_end_matches(['\r', '\n']).len()
    }

    fn units_before(&self, offset: usize) -> usize {
        let last = self.wide[..self.wide.partition_point(|it| it.0 <= offset)].last();
        last.map_or(offset, |(bytes, units)| units + offset - bytes)
    }

    pub fn position(&self, offset: usize) -> Position {
        let number = self.starts.partition_point(|&start| start <= offset) - 1;
        let line = self.line(number);
        let column = self.units_before(offset.min(line.end)) - self.units_before(line.start);
        Position::new(number as u32, column as u32)
    }

    pub fn range(&self, bytes: Range<usize>) -> lsp_types::Range {
        lsp_types::Range::new(self.position(bytes.start), self.position(bytes.end))
    }

    pub fn offset(&self, position: Position) -> usize {
        let (line, mut units) = (self.line(position.line as usize), 0);
        let is_beyond = |(_, character): &(usize, char)| {
            units += character.len_utf16();
            units > position.character as usize
        };
        self.string[line.clone()].char_indices().find(is_beyond).map_or(line.end, |(at, _)| line.start + at)
    }

    pub fn bytes(&self, range: lsp_types::Range) -> Range<usize> {
        let [start, end] = [range.start, range.end].map(|it| self.offset(it));
        start.min(end)..start.max(end)
    }

    pub fn apply(&mut self, change: TextDocumentContentChangeEvent) {
        let bytes = change.range.map_or(0..self.string.len(), |range| self.bytes(range));
        self.string.replace_range(bytes, &change.text);
        *self = Self::new(std::mem::take(&mut self.string));
    }
}
