//! Prefix and postfix operators.

use sksl_syntax::{BinaryOp, Code, Diagnostic, Span, UnaryOp, ast};

use crate::expr::Marks;
use crate::fold::Numbers;
use crate::generator::{IrGenerator, Node};
use crate::{Checked, ExprKind, Feature, Scalar, Traits, Ty};

impl<'a> IrGenerator<'a, '_> {
    pub(super) fn convert_unary(
        &mut self,
        op: UnaryOp,
        operand: &ast::Expr,
        span: Span,
    ) -> Checked<Node<'a>> {
        let mut operand = self.convert_expr(operand)?;
        let shape = operand.ty.shape().filter(|shape| match op {
            UnaryOp::Not => operand.ty == Ty::bool(),
            UnaryOp::Complement => shape.scalar.is_integer(),
            _ => shape.scalar != Scalar::Bool,
        });
        let Some(shape) = shape else {
            let message = format!("`{}` cannot be applied to `{}`", op.text(), operand.ty);
            let error = Diagnostic::error(Code::InvalidOperands, message)
                .primary(span, format!("the operand is {:#}", operand.ty));
            let is_bool_vector = operand.ty.is_vector() && operand.ty.has(Traits::BOOL);
            return Err(self.report(error.help(match op {
                UnaryOp::Not if is_bool_vector => "use `not(...)`",
                UnaryOp::Not => "it takes a `bool`; compare a number with `== 0`",
                UnaryOp::Complement => "it takes integers; a `bool` is negated with `!`",
                _ => "it takes numbers; a `bool` is negated with `!`",
            })));
        };
        let apply: fn(f64) -> f64 = match op {
            UnaryOp::Plus => return Ok(operand),
            UnaryOp::Negate if shape.scalar.is_float() => |value| -value,
            UnaryOp::Negate => |value| 0.0 - value,
            UnaryOp::Not => |value| 1.0 - value,
            UnaryOp::Complement => {
                self.check_strict_complement(operand, span)?;
                operand = self.coerce(operand, shape.with_scalar(shape.scalar.concrete()))?;
                |value| -1.0 - value
            }
            UnaryOp::PreIncrement
            | UnaryOp::PreDecrement
            | UnaryOp::PostIncrement
            | UnaryOp::PostDecrement => {
                self.check_assignable(operand, operand.span)?;
                if !shape.is_scalar() {
                    self.note_compound_increment(op, operand, span);
                }
                return Ok(self.node(ExprKind::Unary(op, operand), operand.ty, span));
            }
        };
        match operand.numbers().filter(|_| !operand.form().contains(Marks::RESIZED)) {
            Some(values) => {
                let values =
                    values.iter().map(|&value| self.fit_from(operand.ty, apply(value), shape.scalar, span));
                let values = values.collect::<Checked<Numbers>>()?;
                let value =
                    self.marked(self.constant(&values, operand.ty, span), operand.form() & Marks::DIAGONAL);
                Ok(match op {
                    UnaryOp::Complement => (self.newer_fold(Feature::ComplementFolding, value, span))
                        .unwrap_or_else(|| self.make_involution(op, operand, span)),
                    _ => value,
                })
            }
            None if op == UnaryOp::Not => Ok(self.make_not(operand, span)),
            None => Ok(match (op, operand.kind) {
                (UnaryOp::Complement, ExprKind::Unary(UnaryOp::Complement, inner)) => {
                    let folded = self.newer_fold(Feature::ComplementFolding, inner, span);
                    folded.unwrap_or_else(|| self.node(ExprKind::Unary(op, operand), operand.ty, span))
                }
                _ => self.make_involution(op, operand, span),
            }),
        }
    }

    /// `!operand`, for one that is not known. An ordering is not turned round: that would be wrong for NaN.
    pub(super) fn make_not(&mut self, operand: Node<'a>, span: Span) -> Node<'a> {
        match operand.kind {
            ExprKind::Binary(op, left, right) if op.is_equality() => {
                let opposite = if op == BinaryOp::Equal { BinaryOp::NotEqual } else { BinaryOp::Equal };
                self.make_binary(opposite, left, right, operand.ty, span)
            }
            _ => self.make_involution(UnaryOp::Not, operand, span),
        }
    }

    /// `-`, `!` or `~`, each of which undoes itself, on an operand that is not known.
    pub(super) fn make_involution(&self, op: UnaryOp, operand: Node<'a>, span: Span) -> Node<'a> {
        match operand.kind {
            ExprKind::Unary(inner_op, inner) if inner_op == op => inner,
            _ => self.node(ExprKind::Unary(op, operand), operand.ty, span),
        }
    }
}
