//! Tokens. The grammar sees only the class of each, which is one byte.

use crate::ast::Jump;
use crate::{BinaryOp, Flags, Name, Names, Reported, Span, UnaryOp};

/// What a token carries beyond its class.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Value {
    None,
    Name(Name),
    Int(u32),
    Uint(u32),
    Float(f32),
    Bool(bool),
    /// A number that starts with `.`, and any name that touches it: a literal, or a swizzle as in `v.01x`.
    DotNumber,
    Modifier(Flags),
    Binary(BinaryOp),
    Assign(Option<BinaryOp>),
    Prefix(UnaryOp),
    Jump(Jump),
    /// A number that has been refused.
    Invalid(Reported),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub value: Value,
    pub span: Span,
}

/// All that the lexer makes of a source.
#[derive(Default)]
pub(crate) struct Tokens<'a> {
    /// One byte for each token: the grammar's input.
    pub classes: Vec<u8>,
    /// The tokens, and one more for the end of the text.
    pub tokens: Vec<Token>,
    pub names: Names<'a>,
    pub comments: Vec<Span>,
    pub skipped: Vec<Span>,
    /// Rising numbers of the tokens at which an error has been reported.
    pub faults: Vec<(usize, Reported)>,
    /// Set if the tokens stop before the text does.
    pub cut_short: Option<Reported>,
    /// Set if an `#include` is left, which may have declared anything.
    pub missing_file: Option<Reported>,
}
