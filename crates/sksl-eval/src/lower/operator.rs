//! Binary operators.

use sksl_ir::{Expr, Scalar, Shape, Ty};
use sksl_syntax::BinaryOp;
use smallvec::smallvec;

use super::context::{Lowering, Value, scalars, shape};
use crate::Hazard;
use crate::code::{ALL, Reg, ZERO};
use crate::operation::Operation::{self, *};

/// A scalar, a vector or a matrix.
pub(super) type Shaped<'v> = (&'v [Reg], Shape);

/// The one of these that works on a `scalar`.
pub(super) fn by_group<T>(scalar: Scalar, [float, signed, unsigned]: [T; 3]) -> T {
    match scalar {
        _ if scalar.is_float() => float,
        _ if scalar.is_signed() => signed,
        _ => unsigned,
    }
}

impl<'a> Lowering<'a> {
    pub(super) fn binary(&mut self, op: BinaryOp, left: &'a Expr<'a>, right: &'a Expr<'a>) -> Value {
        if matches!(op, BinaryOp::And | BinaryOp::Or) && right.has_side_effects() {
            let (undecided, decided) = if op == BinaryOp::And { (0, ZERO) } else { (1, ALL) };
            return self.conditional(left, &[right], Ty::bool(), |this, arm| {
                if arm == undecided { this.value(right) } else { smallvec![decided] }
            });
        }
        let (a, b) = (self.value(left), self.value(right));
        if op == BinaryOp::Comma {
            return b;
        }
        if !op.is_equality() {
            return self.arithmetic(op, (&a, shape(left.ty)), (&b, shape(right.ty)));
        }
        let all_equal =
            scalars(left.ty).into_iter().zip(a.into_iter().zip(b)).fold(ALL, |all, (scalar, (a, b))| {
                let equal = self.componentwise(BinaryOp::Equal, scalar, a, b);
                self.exact(And, &[all, equal])
            });
        smallvec![if op == BinaryOp::Equal { all_equal } else { self.not(all_equal) }]
    }

    pub(super) fn arithmetic(&mut self, op: BinaryOp, (a, left): Shaped, (b, right): Shaped) -> Value {
        let is_linear = !left.is_scalar() && !right.is_scalar() && (left.is_matrix() || right.is_matrix());
        if op != BinaryOp::Mul || !is_linear {
            return self.zip([a, b], |this, [a, b]| this.componentwise(op, left.scalar, a, b));
        }
        // A vector on the left is one row.
        let rows = if left.is_matrix() { usize::from(left.rows) } else { 1 };
        let mut product = Value::new();
        for column in b.chunks(right.rows.into()) {
            for row in 0..rows {
                let row = Value::from_iter(a.iter().copied().skip(row).step_by(rows));
                product.push(self.dot(&row, column));
            }
        }
        product
    }

    /// `op` on two scalars.
    pub(super) fn componentwise(&mut self, op: BinaryOp, scalar: Scalar, a: Reg, b: Reg) -> Reg {
        let pick = |operations: [Operation; 3]| by_group(scalar, operations);
        match op {
            BinaryOp::Add => self.float(pick([Add, IntAdd, IntAdd]), &[a, b]),
            BinaryOp::Sub => self.float(pick([Sub, IntSub, IntSub]), &[a, b]),
            BinaryOp::Mul => self.float(pick([Mul, IntMul, IntMul]), &[a, b]),
            BinaryOp::Div => {
                let b = if scalar.is_float() { b } else { self.guard(Hazard::ZeroDivisor, &[b, a]) };
                self.float(pick([Div, IntDiv, UintDiv]), &[a, b])
            }
            BinaryOp::Rem => {
                let a = if scalar.is_signed() { self.guard(Hazard::NegativeRemainder, &[a, b]) } else { a };
                let quotient = self.componentwise(BinaryOp::Div, scalar, a, b);
                let whole = self.exact(IntMul, &[quotient, b]);
                self.exact(IntSub, &[a, whole])
            }
            BinaryOp::Shl | BinaryOp::Shr => {
                let right = if scalar.is_signed() { IntShiftRight } else { UintShiftRight };
                let count = self.guard(Hazard::Shift, &[b]);
                self.exact(if op == BinaryOp::Shl { ShiftLeft } else { right }, &[a, count])
            }
            BinaryOp::BitAnd | BinaryOp::And => self.exact(And, &[a, b]),
            BinaryOp::BitOr | BinaryOp::Or => self.exact(Or, &[a, b]),
            BinaryOp::BitXor | BinaryOp::Xor => self.exact(Xor, &[a, b]),
            BinaryOp::Less => self.exact(pick([Less, IntLess, UintLess]), &[a, b]),
            BinaryOp::LessEqual if scalar.is_float() => self.exact(LessEqual, &[a, b]),
            BinaryOp::Greater => self.componentwise(BinaryOp::Less, scalar, b, a),
            BinaryOp::GreaterEqual => self.componentwise(BinaryOp::LessEqual, scalar, b, a),
            BinaryOp::Equal => self.exact(pick([Equal, IntEqual, IntEqual]), &[a, b]),
            BinaryOp::LessEqual | BinaryOp::NotEqual => {
                let opposite = if op == BinaryOp::NotEqual { BinaryOp::Equal } else { BinaryOp::Greater };
                let opposite = self.componentwise(opposite, scalar, a, b);
                self.not(opposite)
            }
            BinaryOp::Comma => b,
        }
    }
}
