//! The pieces of a text as they are written, for tools that rewrite it.
//!
//! Invariant: the pieces cover all but the white space, and end where the lexer's tokens and comments do.
//! Nothing is reported or dropped, and a directive is just its `#` and what follows.

use rustc_hash::FxHashMap;

use super::characters::word_end;
use super::operators::operator;
use super::token::Value;
use super::{comment, number};
use crate::{BinaryOp, Diagnostics, Span};

/// What a piece of text is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PieceKind {
    /// A name or a keyword.
    Word,
    /// A number, with any letters that touch it.
    Number,
    /// A comment, with its delimiters.
    Comment,
    /// An operator, a bracket, or any other character.
    Symbol,
}

/// A token or a comment.
#[derive(Clone, Copy, Debug)]
pub struct Piece<'a> {
    /// What it is.
    pub kind: PieceKind,
    /// Its text.
    pub text: &'a str,
    /// Its place.
    pub span: Span,
}

impl Piece<'_> {
    /// The binary operator that is written so.
    pub fn binary_op(&self) -> Option<BinaryOp> {
        match operator(self.text.as_bytes()) {
            Some((_, Value::Binary(op), _)) if self.kind == PieceKind::Symbol => Some(op),
            _ => None,
        }
    }
}

/// The pieces of `source`, from the byte `start` on.
pub fn scan(source: &str, start: usize) -> impl Iterator<Item = Piece<'_>> {
    let bytes = source.as_bytes();
    let mut discarded = Diagnostics::default();
    let mut at = if start == 0 && source.starts_with('\u{feff}') { 3 } else { start };
    std::iter::from_fn(move || {
        at += bytes[at..].iter().take_while(|byte| matches!(byte, b' ' | b'\t' | b'\r' | b'\n')).count();
        let (kind, end) = match bytes[at..] {
            [] => return None,
            [b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'$', ..] => (PieceKind::Word, word_end(bytes, at + 1)),
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => (PieceKind::Number, number::token_end(bytes, at)),
            [b'/', b'/', ..] => (PieceKind::Comment, comment::line_end(source, at, &mut discarded)),
            [b'/', b'*', ..] => (PieceKind::Comment, comment::block_end(source, at, &mut discarded)),
            _ => {
                let length = operator(&bytes[at..]).map(|(_, _, length)| length);
                (PieceKind::Symbol, at + length.or_else(|| source[at..].chars().next().map(char::len_utf8))?)
            }
        };
        let span = Span::new(std::mem::replace(&mut at, end), end);
        Some(Piece { kind, text: &source[span.range()], span })
    })
}

/// One place at which a word stands, and the tokens beside it.
#[derive(Clone, Copy, Debug)]
pub struct Occurrence<'a> {
    /// The word's place.
    pub span: Span,
    /// The token before it.
    pub before: Option<Piece<'a>>,
    /// The token after it.
    pub after: Option<Piece<'a>>,
}

impl Occurrence<'_> {
    /// Whether it follows a `.`.
    pub fn is_member(&self) -> bool {
        self.before.is_some_and(|before| before.text == ".")
    }
}

/// Every word of a text outside its comments, also in directives and in code that does not parse.
#[derive(Debug)]
pub struct Words<'a> {
    tokens: Vec<Piece<'a>>,
    places: FxHashMap<&'a str, Vec<u32>>,
}

impl<'a> Words<'a> {
    /// Finds the words of `source`.
    pub fn new(source: &'a str) -> Self {
        let code = scan(source, 0).filter(|piece| piece.kind != PieceKind::Comment);
        let (tokens, mut places) = (Vec::from_iter(code), FxHashMap::<_, Vec<_>>::default());
        for (word, number) in tokens.iter().zip(0..).filter(|(token, _)| token.kind == PieceKind::Word) {
            places.entry(word.text).or_default().push(number);
        }
        Self { tokens, places }
    }

    /// Each place of `word`, in order.
    pub fn find(&self, word: &str) -> impl ExactSizeIterator<Item = Occurrence<'a>> + use<'a, '_> {
        self.places.get(word).map_or(&[][..], Vec::as_slice).iter().map(|&number| {
            let token = |number: u32| self.tokens.get(number as usize).copied();
            let span = self.tokens[number as usize].span;
            Occurrence { span, before: token(number.wrapping_sub(1)), after: token(number + 1) }
        })
    }

    /// Whether the text has `word`.
    pub fn has(&self, word: &str) -> bool {
        self.places.contains_key(word)
    }
}
