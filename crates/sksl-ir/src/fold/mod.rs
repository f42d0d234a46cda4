//! Arithmetic on known values, by the rules of the language.
//!
//! Invariant: folding never wraps and never gives NaN. A result that its type cannot hold is `None`,
//! and the operation is left for run time. Only the few intrinsics that Skia does not check can overflow.

mod half;
mod intrinsic;
mod matrix;

use sksl_syntax::BinaryOp;
use smallvec::SmallVec;

use crate::{Expr, ExprKind, Scalar, Shape};
pub(crate) use intrinsic::intrinsic;

/// The components of a scalar, vector or matrix, by columns.
pub(crate) type Numbers = SmallVec<[f64; 16]>;

/// `values` as `scalar` holds them, if it can hold them all.
fn represent(mut values: Numbers, scalar: Scalar) -> Option<Numbers> {
    for value in &mut values {
        *value = scalar.represent(*value)?;
    }
    Some(values)
}

/// Component `slot` of an operand, of which a scalar applies to every component.
fn broadcast(values: &[f64], slot: usize) -> f64 {
    values[if values.len() == 1 { 0 } else { slot }]
}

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
fn are_equal(left: &Expr, right: &Expr) -> bool {
    match (left.known().map(|it| it.kind), right.known().map(|it| it.kind)) {
        (Some(ExprKind::Construct(a)), Some(ExprKind::Construct(b))) => {
            std::ptr::eq(a, b) || a.iter().zip(b).all(|(a, b)| are_equal(a, b))
        }
        _ => left.numbers() == right.numbers(),
    }
}

/// Component `slot` of a scalar, vector or matrix, if that much of it is known.
pub(crate) fn known_slot(expr: &Expr, slot: usize) -> Option<f64> {
    if let Some(values) = expr.numbers() {
        return values.get(slot).copied();
    }
    let shape = expr.ty.shape()?;
    let (column, row) = (slot / usize::from(shape.rows), slot % usize::from(shape.rows));
    match expr.kind {
        // Skia looks through a cast without applying it, so it sees no zero in `int2(float2(x, 0.5))`.
        ExprKind::Cast(inner) => known_slot(inner, slot).filter(|&it| shape.scalar.represent(it) == Some(it)),
        ExprKind::Diagonal(_) => (column != row).then_some(0.0),
        ExprKind::Resize(inner) => match resized_from(inner.ty.shape()?, column, row) {
            Some(_) if inner.is_known_variable() => None,
            Some(slot) => known_slot(inner, slot),
            None => Some(f64::from(column == row)),
        },
        ExprKind::Construct(arguments) => {
            let (argument, slot) = locate(arguments, slot);
            known_slot(arguments[argument], slot)
        }
        _ => None,
    }
}

/// The slot of a matrix that lies at this column and row of its resized copy.
fn resized_from(matrix: Shape, column: usize, row: usize) -> Option<usize> {
    (column < matrix.columns.into() && row < matrix.rows.into())
        .then(|| column * usize::from(matrix.rows) + row)
}

/// Which argument of a vector or matrix constructor gives `slot`, and as which of its own slots.
pub(crate) fn locate(arguments: &[&Expr], mut slot: usize) -> (usize, usize) {
    let mut argument = 0;
    while slot >= arguments[argument].ty.slots as usize {
        slot -= arguments[argument].ty.slots as usize;
        argument += 1;
    }
    (argument, slot)
}

/// Whether both are the same tree of variables, known values and selections, and so have one value.
pub(crate) fn is_same_tree(left: &Expr, right: &Expr) -> bool {
    use ExprKind::*;
    if left.ty != right.ty {
        return false;
    }
    if let (Some(left), Some(right)) = (left.foldable(), right.foldable()) {
        // Large values are the same only if they are one, which keeps this test cheap.
        let is_comparable = left.marks == right.marks && left.ty.slots <= 256;
        return std::ptr::eq(left, right) || is_comparable && are_equal(left, right);
    }
    match (left.kind, right.kind) {
        (Variable(a), Variable(b)) => a.id == b.id,
        (Cast(a), Cast(b)) | (Splat(a), Splat(b)) | (Diagonal(a), Diagonal(b)) => is_same_tree(a, b),
        (Resize(a), Resize(b)) => is_same_part(a, b),
        (Unary(op, a), Unary(other, b)) => op == other && op.step().is_none() && is_same_tree(a, b),
        (Swizzle(a, mask), Swizzle(b, other)) => mask == other && is_same_tree(a, b),
        (Field(a, field), Field(b, other)) => field == other && is_same_tree(a, b),
        (Index(a, i), Index(b, j)) => is_same_tree(a, b) && is_same_tree(i, j),
        (Construct(a), Construct(b)) => {
            let is_same = if left.ty.shape().is_some() { is_same_tree } else { is_same_part };
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_same(a, b))
        }
        _ => false,
    }
}

/// The same for the parts of arrays, structs and resized matrices, where a `const` variable is only a name.
fn is_same_part(left: &Expr, right: &Expr) -> bool {
    match (left.kind, right.kind) {
        (ExprKind::Variable(a), ExprKind::Variable(b)) => a.id == b.id,
        (ExprKind::Variable(_), _) | (_, ExprKind::Variable(_)) => false,
        _ => is_same_tree(left, right),
    }
}
