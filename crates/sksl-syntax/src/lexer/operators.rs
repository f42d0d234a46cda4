//! Operators, of which the longest that fits is taken.

use super::token::Value;
use crate::grammar::class;
use crate::{BinaryOp, UnaryOp};

/// The class, value and length of the operator that starts `bytes`.
#[inline(always)]
pub(super) fn operator(bytes: &[u8]) -> Option<(u8, Value, usize)> {
    use BinaryOp::*;
    let plain = |op, length| Some((class::OPERATOR, Value::Binary(op), length));
    let (op, length) = match bytes {
        [b'=', b'=', ..] => return plain(Equal, 2),
        [b'=', ..] => return Some((class::EQUALS, Value::Assign(None), 1)),
        [b'!', b'=', ..] => return plain(NotEqual, 2),
        [b'!', ..] => return Some((class::NEGATION, Value::Prefix(UnaryOp::Not), 1)),
        [b'~', ..] => return Some((class::NEGATION, Value::Prefix(UnaryOp::Complement), 1)),
        [b'+', b'+', ..] => return Some((class::INCREMENT, Value::Prefix(UnaryOp::PreIncrement), 2)),
        [b'-', b'-', ..] => return Some((class::INCREMENT, Value::Prefix(UnaryOp::PreDecrement), 2)),
        [b'<', b'<', ..] => (Shl, 2),
        [b'>', b'>', ..] => (Shr, 2),
        [b'<', b'=', ..] => return plain(LessEqual, 2),
        [b'>', b'=', ..] => return plain(GreaterEqual, 2),
        [b'<', ..] => return plain(Less, 1),
        [b'>', ..] => return plain(Greater, 1),
        [b'&', b'&', ..] => return plain(And, 2),
        [b'|', b'|', ..] => return plain(Or, 2),
        [b'^', b'^', ..] => return plain(Xor, 2),
        [b'+', ..] => (Add, 1),
        [b'-', ..] => (Sub, 1),
        [b'*', ..] => (Mul, 1),
        [b'/', ..] => (Div, 1),
        [b'%', ..] => (Rem, 1),
        [b'&', ..] => (BitAnd, 1),
        [b'|', ..] => (BitOr, 1),
        [b'^', ..] => (BitXor, 1),
        _ => return None,
    };
    match op {
        _ if bytes.get(length) == Some(&b'=') => {
            Some((class::OPERATOR_EQUALS, Value::Assign(Some(op)), length + 1))
        }
        Add | Sub => Some((class::SIGN, Value::Binary(op), length)),
        _ => plain(op, length),
    }
}
