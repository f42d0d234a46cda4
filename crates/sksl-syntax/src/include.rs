//! The `#include` directives of a text, for the tools that act on them before or without parsing.
//!
//! Invariant: nothing is reported. A directive that stays in the text is refused by the lexer.

use crate::lexer::scan::{PieceKind, scan};
use crate::span::Span;

/// An `#include`.
#[derive(Clone, Copy, Debug)]
pub struct Include<'a> {
    /// The `#` and the word.
    pub keyword: Span,
    /// The path, and its span with the quotes; `None` if there is no such thing.
    pub path: Option<(&'a str, Span)>,
    /// Whether it stands between declarations, as it must.
    pub is_between_declarations: bool,
}

impl<'a> Include<'a> {
    fn read(text: &'a str, keyword: Span, line_end: usize, is_between_declarations: bool) -> Self {
        let operand = text[keyword.end as usize..line_end].trim_start();
        let start = line_end - operand.len();
        let path = operand.strip_prefix('"').and_then(|rest| rest.split_once('"')).map(|(path, _)| path);
        let path = path.filter(|path| !path.is_empty());
        let path = path.map(|path| (path, Span::new(start, start + path.len() + 2)));
        Self { keyword, path, is_between_declarations }
    }

    /// The whole directive.
    pub fn span(&self) -> Span {
        self.path.map_or(self.keyword, |(_, quoted)| self.keyword.to(quoted))
    }
}

/// The directives of `text`, in order.
pub fn includes(text: &str) -> impl Iterator<Item = Include<'_>> {
    let mut pieces = scan(text, 0);
    let mut depth = 0;
    let mut is_between_declarations = true;
    let mut line_end = 0;
    std::iter::from_fn(move || {
        loop {
            let piece = pieces.find(|piece| piece.kind != PieceKind::Comment)?;
            if piece.text != "#" {
                depth += i32::from(piece.text == "{") - i32::from(piece.text == "}");
                is_between_declarations = depth == 0 && matches!(piece.text, ";" | "}");
                continue;
            }
            let after = piece.span.end as usize;
            if line_end < after {
                line_end = text[after..].find('\n').map_or(text.len(), |length| after + length);
            }
            let Some(word) = scan(&text[..line_end], after).next() else { continue };
            // SkSL's own directives end with their operands, and those of GLSL with their line.
            match word.text {
                "version" => _ = pieces.nth(1),
                "extension" => _ = pieces.nth(3),
                "include" => {
                    let keyword = piece.span.to(word.span);
                    let include = Include::read(text, keyword, line_end, is_between_declarations);
                    pieces = scan(text, include.path.map_or(line_end, |(_, quoted)| quoted.end as usize));
                    return Some(include);
                }
                _ => pieces = scan(text, line_end),
            }
        }
    })
}
