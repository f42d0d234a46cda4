//! The values of binary operators on known operands.

use sksl_syntax::BinaryOp;

use super::matrix;
use super::numbers::{Numbers, broadcast, represent};
use crate::{Expr, ExprKind, Scalar, Shape};

/// `left op right` on known operands. A shift's count must be 0 to 31, and a divisor not zero.
pub(crate) fn binary(op: BinaryOp, left: &Expr, right: &Expr, result: Shape) -> Option<Numbers> {
    if op.is_equality() {
        return Some(Numbers::from_elem(f64::from(are_equal(left, right) == (op == BinaryOp::Equal)), 1));
    }
    let (a, b, shapes) = (left.numbers()?, right.numbers()?, (left.ty.shape()?, right.ty.shape()?));
    if op == BinaryOp::Mul && is_matrix_product(shapes.0, shapes.1) {
        return represent(matrix::product(a, b, shapes.1.rows.into()), result.scalar);
    }
    if op.is_integral() && !result.is_scalar() {
        return None;
    }
    let apply = |slot| scalar(op, broadcast(a, slot), broadcast(b, slot), result.scalar);
    represent((0..result.slots()).map(apply).collect(), result.scalar)
}

/// `left op right` on known 32-bit integers, as a device computes it.
pub(crate) fn wrapping(op: BinaryOp, left: &Expr, right: &Expr, result: Shape) -> Option<Numbers> {
    let (a, b) = (left.numbers()?, right.numbers()?);
    (0..result.slots())
        .map(|slot| wrapped(op, broadcast(a, slot), broadcast(b, slot), result.scalar))
        .collect()
}

/// One component of that, unless it is undefined or has another type.
pub(crate) fn wrapped(op: BinaryOp, a: f64, b: f64, result: Scalar) -> Option<f64> {
    let bits = match op {
        BinaryOp::Div | BinaryOp::Rem if b == 0.0 => return None,
        BinaryOp::Shl | BinaryOp::Shr if !(0.0..32.0).contains(&b) => return None,
        // A product can have more bits than an `f64` keeps.
        BinaryOp::Mul => (a as i64).wrapping_mul(b as i64),
        _ => scalar(op, a, b, result) as i64,
    };
    if result == Scalar::Bool { Some(bits as f64) } else { result.wrap(bits) }
}

/// Whether `*` between these is a product of linear algebra, and does not work by component.
pub(crate) fn is_matrix_product(left: Shape, right: Shape) -> bool {
    (left.is_matrix() || right.is_matrix()) && !left.is_scalar() && !right.is_scalar()
}

fn scalar(op: BinaryOp, a: f64, b: f64, result: Scalar) -> f64 {
    let (i, j) = (a as i64, b as i64);
    match op {
        BinaryOp::Add => a + b,
        BinaryOp::Sub => a - b,
        BinaryOp::Mul => a * b,
        BinaryOp::Div if result.is_float() => a / b,
        BinaryOp::Div => (i / j) as f64,
        BinaryOp::Rem => (i % j) as f64,
        BinaryOp::Shl => a * (1u64 << j) as f64,
        BinaryOp::Shr => (i >> j) as f64,
        BinaryOp::BitAnd | BinaryOp::And => (i & j) as f64,
        BinaryOp::BitOr | BinaryOp::Or => (i | j) as f64,
        BinaryOp::BitXor | BinaryOp::Xor => (i ^ j) as f64,
        BinaryOp::Less => f64::from(a < b),
        BinaryOp::Greater => f64::from(a > b),
        BinaryOp::LessEqual => f64::from(a <= b),
        BinaryOp::GreaterEqual => f64::from(a >= b),
        BinaryOp::Equal => f64::from(a == b),
        BinaryOp::NotEqual => f64::from(a != b),
        BinaryOp::Comma => b,
    }
}

/// Whether two known values of one type are equal.
pub(super) fn are_equal(left: &Expr, right: &Expr) -> bool {
    match (left.known().map(|value| value.kind), right.known().map(|value| value.kind)) {
        (Some(ExprKind::Construct(a)), Some(ExprKind::Construct(b))) => {
            std::ptr::eq(a, b) || a.iter().zip(b).all(|(a, b)| are_equal(a, b))
        }
        _ => left.numbers() == right.numbers(),
    }
}
