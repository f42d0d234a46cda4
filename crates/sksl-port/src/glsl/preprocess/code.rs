//! The tokens of the expanded text outside its directives, for the rewrites that SkSL's parser needs.
//!
//! Invariant: any text will do. A bracket without a partner is closed by the end of the text.

use sksl_syntax::{Piece, PieceKind, Span, scan};

pub(super) struct Code<'a> {
    pub text: &'a str,
    pub pieces: Vec<Piece<'a>>,
    /// For each opening bracket the number of its partner, and for any other token its own.
    ends: Vec<usize>,
}

impl<'a> Code<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut directive_end = 0;
        let is_code = |piece: &Piece| {
            let start = piece.span.start as usize;
            if piece.text == "#" && start >= directive_end {
                directive_end = text[start..].find('\n').map_or(text.len(), |length| start + length);
            }
            piece.kind != PieceKind::Comment && start >= directive_end
        };
        let pieces = Vec::from_iter(scan(text, 0).filter(is_code));
        let (mut ends, mut open) = (Vec::from_iter(0..pieces.len()), Vec::new());
        for (at, piece) in pieces.iter().enumerate() {
            match piece.text {
                "(" | "[" | "{" => open.push(at),
                ")" | "]" | "}" => open.pop().into_iter().for_each(|start| ends[start] = at),
                _ => {}
            }
        }
        open.into_iter().for_each(|start| ends[start] = pieces.len());
        Self { text, pieces, ends }
    }

    /// The text of a token; nothing beyond the last.
    pub fn at(&self, at: usize) -> &'a str {
        self.pieces.get(at).map_or("", |piece| piece.text)
    }

    pub fn is_word(&self, at: usize) -> bool {
        self.pieces.get(at).is_some_and(|piece| piece.kind == PieceKind::Word)
    }

    /// The number of the token that follows this one, or all that this one opens.
    pub fn after(&self, at: usize) -> usize {
        self.ends.get(at).unwrap_or(&at) + 1
    }

    /// From the first to the last of the tokens in `range`, which is not empty.
    pub fn span(&self, range: std::ops::Range<usize>) -> Span {
        self.pieces[range.start].span.to(self.pieces[range.end.min(self.pieces.len()) - 1].span)
    }

    /// The tokens between the commas in the bracket that opens at `open`, unless it never closes.
    pub fn list(&self, open: usize) -> Option<Vec<std::ops::Range<usize>>> {
        let close = Some(self.ends[open]).filter(|&close| close < self.pieces.len())?;
        let (mut all, mut start, mut at) = (Vec::new(), open + 1, open + 1);
        while at <= close {
            if at == close || self.at(at) == "," {
                all.extend((start < at).then_some(start..at));
                start = at + 1;
            }
            at = self.after(at);
        }
        Some(all)
    }
}
