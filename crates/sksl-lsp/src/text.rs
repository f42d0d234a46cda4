//! A text, with its positions as the protocol counts them.
//!
//! Invariant: lines end at LF, CRLF or CR, and columns count UTF-16 units. Any position means some boundary
//! of a character, and any offset some position. Neither finding one nor an edit reads a whole line.

use std::ops::Range;

use lsp_types::{Position, TextDocumentContentChangeEvent};
use ropey::Rope;

#[derive(Clone)]
pub(crate) struct Text {
    /// For the compiler, which needs it in one piece.
    string: String,
    rope: Rope,
}

impl Text {
    pub fn new(string: String) -> Self {
        Self { rope: Rope::from_str(&string), string }
    }

    pub fn as_str(&self) -> &str {
        &self.string
    }

    /// The bytes of a line, without its ending.
    pub fn line(&self, number: usize) -> Range<usize> {
        let bound = |number: usize| self.rope.line_to_byte(number.min(self.rope.len_lines()));
        let mut bytes = bound(number)..bound(number.saturating_add(1));
        while !bytes.is_empty() && matches!(self.rope.byte(bytes.end - 1), b'\r' | b'\n') {
            bytes.end -= 1;
        }
        bytes
    }

    fn units_before(&self, offset: usize) -> usize {
        self.rope.char_to_utf16_cu(self.rope.byte_to_char(offset))
    }

    pub fn position(&self, offset: usize) -> Position {
        let number = self.rope.byte_to_line(offset.min(self.rope.len_bytes()));
        let line = self.line(number);
        let column = self.units_before(offset.min(line.end)) - self.units_before(line.start);
        Position::new(number as u32, column as u32)
    }

    pub fn range(&self, bytes: Range<usize>) -> lsp_types::Range {
        lsp_types::Range::new(self.position(bytes.start), self.position(bytes.end))
    }

    pub fn offset(&self, position: Position) -> usize {
        let line = self.line(position.line as usize);
        let units = self.units_before(line.start).saturating_add(position.character as usize);
        self.rope.char_to_byte(self.rope.utf16_cu_to_char(units.min(self.units_before(line.end))))
    }

    pub fn bytes(&self, range: lsp_types::Range) -> Range<usize> {
        let [start, end] = [range.start, range.end].map(|position| self.offset(position));
        start.min(end)..start.max(end)
    }

    /// Each change speaks of the text that those before it have left.
    pub fn apply(&mut self, changes: Vec<TextDocumentContentChangeEvent>) {
        for change in changes {
            let bytes = change.range.map_or(0..self.rope.len_bytes(), |range| self.bytes(range));
            let [start, end] = [bytes.start, bytes.end].map(|offset| self.rope.byte_to_char(offset));
            self.rope.remove(start..end);
            self.rope.insert(start, &change.text);
        }
        self.string = String::from(&self.rope);
    }
}
