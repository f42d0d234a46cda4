//! Tokens, and the one-byte classes that the grammar reads them as.

use crate::ast::Jump;
use crate::{BinaryOp, Flags, Name, Reported, Span, UnaryOp};

/// The bytes that stand for tokens in `sksl.pest`. Brackets and `; , . ? : =` stand for themselves.
pub(crate) mod class {
    pub const NAME: u8 = b'a';
    pub const LITERAL: u8 = b'b';
    pub const DOT_NUMBER: u8 = b'c';
    pub const INCREMENT: u8 = b'd';
    pub const NEGATION: u8 = b'e';
    pub const SIGN: u8 = b'f';
    pub const OPERATOR: u8 = b'g';
    pub const MODIFIER: u8 = b'm';
    pub const LAYOUT: u8 = b'n';
    pub const IF: u8 = b'A';
    pub const FOR: u8 = b'B';
    pub const WHILE: u8 = b'C';
    pub const DO: u8 = b'D';
    pub const SWITCH: u8 = b'E';
    pub const RETURN: u8 = b'F';
    pub const JUMP: u8 = b'G';
    pub const STRUCT: u8 = b'H';
    pub const ELSE: u8 = b'I';
    pub const CASE: u8 = b'J';
    pub const DEFAULT: u8 = b'K';
    pub const DIRECTIVE: u8 = b'#';
}

/// What a token carries beyond its class.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Value {
    None,
    Name(Name),
    Int(u32),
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
