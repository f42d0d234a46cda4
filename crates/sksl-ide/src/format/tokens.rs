//! The tokens of a text, each with the comments before it.
//!
//! Invariant: a `#` is one token with its keyword, and an `#include` with its path too, whose letters are
//! no code. The last token is empty, and holds the comments at the end of the text.

use std::ops::Range;

use sksl_syntax::{Piece, PieceKind, Span, scan};

pub(super) struct Token<'a> {
    pub text: &'a str,
    pub kind: PieceKind,
    pub start: usize,
    /// The line breaks between it and the comment or token before it.
    pub breaks: usize,
    /// Its comments, by their numbers.
    comments: Range<usize>,
}

pub(super) struct Comment<'a> {
    /// Without white space at its end.
    pub text: &'a str,
    pub start: usize,
    pub breaks: usize,
}

pub(super) struct Tokens<'a> {
    source: &'a str,
    pub all: Vec<Token<'a>>,
    comments: Vec<Comment<'a>>,
    /// For each opening bracket, the number of the closing one; for any other token, its own.
    partners: Vec<usize>,
}

fn pieces(source: &str) -> impl Iterator<Item = Piece<'_>> {
    let mut rest = scan(source, 0);
    let mut includes = sksl_syntax::includes(source).peekable();
    std::iter::from_fn(move || {
        let mut piece = rest.next()?;
        if piece.text == "#" {
            let start = piece.span.start;
            let word = source[start as usize + 1..].bytes().take_while(u8::is_ascii_alphabetic).count();
            let include = includes.next_if(|include| include.keyword.start == start);
            piece.span =
                include.map_or(Span { start, end: piece.span.end + word as u32 }, |include| include.span());
            piece.text = &source[piece.span.range()];
            rest = scan(source, piece.span.end as usize);
        }
        Some(piece)
    })
}

/// How many tokens follow a directive's first.
pub(super) fn operands_of(directive: &str) -> usize {
    match directive {
        "#version" => 1,
        "#extension" => 3,
        _ => 0,
    }
}

/// All that formatting must keep: each token, and the words of each comment.
pub(super) fn content(source: &str) -> impl Iterator<Item = (PieceKind, &str)> {
    pieces(source).flat_map(|piece| piece.text.split_whitespace().map(move |word| (piece.kind, word)))
}

impl<'a> Tokens<'a> {
    pub fn new(source: &'a str) -> Self {
        let mut this = Self { source, all: Vec::new(), comments: Vec::new(), partners: Vec::new() };
        let last = Piece { kind: PieceKind::Symbol, text: "", span: Span::new(source.len(), source.len()) };
        let (mut end, mut open, mut taken) = (0, Vec::new(), 0);
        for Piece { kind, text, span } in pieces(source).chain([last]) {
            let (start, text) = (span.start as usize, text.trim_end_matches([' ', '\t', '\r', '\n']));
            let gap = &source[std::mem::replace(&mut end, start + text.len())..start];
            let breaks = gap.matches(if gap.contains('\n') { '\n' } else { '\r' }).count();
            if kind == PieceKind::Comment {
                this.comments.push(Comment { text, start, breaks });
                continue;
            }
            let (number, comments) = (this.all.len(), taken..this.comments.len());
            taken = comments.end;
            this.all.push(Token { text, kind, start, breaks, comments });
            this.partners.push(number);
            match text {
                "(" | "[" | "{" => open.push(number),
                ")" | "]" | "}" => open.pop().into_iter().for_each(|opener| this.partners[opener] = number),
                _ => {}
            }
        }
        this
    }

    /// The number of the empty token at the end.
    pub fn end(&self) -> usize {
        self.all.len() - 1
    }

    pub fn text(&self, at: usize) -> &'a str {
        self.all.get(at).map_or("", |token| token.text)
    }

    pub fn partner(&self, at: usize) -> usize {
        self.partners[at]
    }

    /// The tokens of `range` that lie inside no bracket of it, less the closing ones.
    pub fn outermost(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        let next = |&at: &usize| self.partners.get(at).map(|last| last + 1);
        std::iter::successors(Some(range.start), next).take_while(move |&at| at < range.end)
    }

    pub fn comments(&self, at: usize) -> &[Comment<'a>] {
        &self.comments[self.all[at].comments.clone()]
    }

    /// Whether the token `at` and its comments start on the line of the token before.
    pub fn is_on_same_line(&self, at: usize) -> bool {
        self.all[at].breaks == 0 && self.comments(at).iter().all(|comment| comment.breaks == 0)
    }

    /// The comments before the token `at` that a line break follows, and then those on its own line. One of
    /// several lines always gets a line break.
    pub fn split_comments(&self, at: usize) -> (&[Comment<'a>], &[Comment<'a>]) {
        let (token, all) = (&self.all[at], self.comments(at));
        let after_long =
            all.iter().rposition(|comment| comment.text.contains('\n')).map_or(0, |last| last + 1);
        let beside = all.iter().rposition(|comment| comment.breaks > 0).unwrap_or(0).max(after_long);
        all.split_at(if token.breaks > 0 || matches!(token.text, "}" | "") { all.len() } else { beside })
    }

    /// How far from the start of its line `offset` is, within reason.
    pub fn column(&self, offset: usize) -> usize {
        self.source.as_bytes()[..offset].iter().rev().take(200).take_while(|&&byte| byte != b'\n').count()
    }
}
