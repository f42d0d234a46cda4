//! What can be told about expressions that need not be known as a whole.

use super::binary::are_equal;
use crate::{Expr, ExprKind, Shape};

/// Component `slot` of a scalar, vector or matrix, if that much of it is known.
pub(crate) fn known_slot(expr: &Expr, slot: usize) -> Option<f64> {
    if let Some(values) = expr.numbers() {
        return values.get(slot).copied();
    }
    let shape = expr.ty.shape()?;
    let (column, row) = (slot / usize::from(shape.rows), slot % usize::from(shape.rows));
    match expr.kind {
        // Skia looks through a cast without applying it, so it sees no zero in `int2(float2(x, 0.5))`.
        ExprKind::Cast(inner) => {
            known_slot(inner, slot).filter(|&value| shape.scalar.represent(value) == Some(value))
        }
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
