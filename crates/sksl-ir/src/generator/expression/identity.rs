//! Binary operators with one known operand: the identities that Skia applies while it parses.
//!
//! Verdicts depend on them. `x * 0` can size nothing, but it can be a divisor that is known to be zero.

use sksl_syntax::{BinaryOp, Span, UnaryOp};

use crate::generator::{IrGenerator, Node};
use crate::{Expr, ExprKind, Feature, Ty};

/// Whether `expr` is known, and all its components are `value`.
pub(super) fn is_splat(expr: &Expr, value: f64) -> bool {
    expr.numbers().is_some_and(|values| values.iter().all(|&component| component == value))
}

/// Whether `expr` is known, and multiplying by it is multiplying by `factor`.
pub(super) fn is_factor(expr: &Expr, factor: f64) -> bool {
    match (expr.ty.shape(), expr.numbers()) {
        (Some(shape), Some(values)) if shape.is_matrix() => {
            let expected =
                |slot: usize| if slot.is_multiple_of(usize::from(shape.rows) + 1) { factor } else { 0.0 };
            shape.columns == shape.rows
                && values.iter().enumerate().all(|(slot, &entry)| entry == expected(slot))
        }
        _ => is_splat(expr, factor),
    }
}

/// Whether Skia turns a division by the known `divisor` into a product.
fn has_reciprocal(divisor: &Expr) -> bool {
    divisor.ty.shape().is_some_and(|shape| shape.scalar.is_float() && !shape.is_matrix())
}

impl<'a> IrGenerator<'a, '_> {
    pub(super) fn apply_identity(
        &mut self,
        op: BinaryOp,
        left: Node<'a>,
        right: Node<'a>,
        ty: Ty<'a>,
        span: Span,
    ) -> Option<Node<'a>> {
        let is_known_first = left.known().is_some();
        let (known, other) = if is_known_first { (left, right) } else { (right, left) };
        if known.ty == Ty::bool() {
            let can_skip_other = is_known_first || !other.has_side_effects();
            return match (op, known.number()? != 0.0) {
                (BinaryOp::And | BinaryOp::Equal, true)
                | (BinaryOp::Or | BinaryOp::Xor | BinaryOp::NotEqual, false) => Some(other),
                (BinaryOp::And, false) | (BinaryOp::Or, true) if can_skip_other => known.known(),
                _ => None,
            };
        }
        let negates = match op {
            BinaryOp::Add | BinaryOp::Sub if is_splat(known, 0.0) => op == BinaryOp::Sub && is_known_first,
            BinaryOp::Div if !is_known_first && is_splat(known, 1.0) => false,
            BinaryOp::Div if !is_known_first && is_splat(known, -1.0) && has_reciprocal(known) => true,
            BinaryOp::Mul if is_factor(known, 1.0) => false,
            BinaryOp::Mul if is_factor(known, -1.0) => true,
            BinaryOp::Mul if is_factor(known, 0.0) && !other.has_side_effects() => {
                return Some(self.constant(&[0.0; 16][..ty.slots as usize], ty, span));
            }
            _ => return None,
        };
        // A scalar grows to the size of the known operand. Only a product makes it a diagonal.
        let (from, to) = (other.ty.shape()?, ty.shape()?);
        let grows = from.is_scalar() && (to.is_vector() || to.is_matrix() && op == BinaryOp::Mul);
        let kept = if grows {
            self.make_from_scalar(other, ty, span)
        } else {
            Some(other).filter(|other| other.ty == ty)?
        };
        match kept.kind {
            _ if !negates => Some(kept),
            ExprKind::Unary(UnaryOp::Negate, inner) => {
                let feature =
                    if op == BinaryOp::Mul { Feature::NegatingProduct } else { Feature::NegatingQuotient };
                self.newer_fold(feature, inner, span)
            }
            _ => Some(self.make_involution(UnaryOp::Negate, kept, span)),
        }
    }
}
