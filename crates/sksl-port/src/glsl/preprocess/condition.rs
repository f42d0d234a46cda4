//! The value of the expression after `#if`, whose macros have been expanded.
//!
//! Invariant: SkSL's parser reads it, so the operators have the precedence that they have in code.

use sksl_syntax::ast::{Expr, ExprKind, Item};
use sksl_syntax::{BinaryOp, Diagnostics, Pages, UnaryOp};

use super::tokens::Token;
use crate::glsl::model::integer_operation;

/// Whether the condition holds, unless it is no expression of integers. A name that is left is 0.
pub(super) fn holds(tokens: &[Token]) -> Option<bool> {
    let code = tokens.iter().filter(|token| token.is_code());
    let words = Vec::from_iter(code.map(|token| if token.is_word() { "0" } else { token.text }));
    Some(value_of(&words.join(" "))? != 0)
}

/// The value of an `expression` of integer literals.
pub(super) fn value_of(expression: &str) -> Option<i32> {
    let text = format!("int value = ({expression});");
    let (pages, mut diagnostics) = (Pages::default(), Diagnostics::default());
    let ast = sksl_syntax::parse(&text, &pages, &mut diagnostics);
    let [Item::Variables(variables)] = ast.items[..] else { return None };
    let expr = variables.exprs().next().filter(|_| diagnostics.failure().is_none())?;
    value(expr)
}

fn value(expr: &Expr) -> Option<i32> {
    Some(match expr.kind {
        ExprKind::Int(number) => number as i32,
        ExprKind::Unary(UnaryOp::Plus, operand) => value(operand)?,
        ExprKind::Unary(UnaryOp::Negate, operand) => value(operand)?.wrapping_neg(),
        ExprKind::Unary(UnaryOp::Not, operand) => i32::from(value(operand)? == 0),
        ExprKind::Unary(UnaryOp::Complement, operand) => !value(operand)?,
        ExprKind::Binary(BinaryOp::And, left, right) => i32::from(value(left)? != 0 && value(right)? != 0),
        ExprKind::Binary(BinaryOp::Or, left, right) => i32::from(value(left)? != 0 || value(right)? != 0),
        ExprKind::Binary(op, left, right) => integer_operation(op, value(left)?, value(right)?)?,
        ExprKind::Ternary(&[test, then, otherwise]) => {
            value(if value(test)? != 0 { then } else { otherwise })?
        }
        _ => return None,
    })
}
