//! Types as a device sees them.
//!
//! Invariant: precision makes no difference, since `half` and `short` are passed and stored in 32 bits.

use sksl::reflection::{ArrayLength, Member, Scalar, Type};

/// `scalar` at full precision.
fn widened(scalar: Scalar) -> Scalar {
    match scalar {
        Scalar::Half => Scalar::Float,
        Scalar::Short => Scalar::Int,
        Scalar::Ushort | Scalar::AtomicUint => Scalar::Uint,
        other => other,
    }
}

/// Whether the columns of two types are the same to a device. A scalar or a vector is its own column.
pub(crate) fn is_same_column(one: &Type, other: &Type) -> bool {
    one.scalar().map(widened) == other.scalar().map(widened) && one.rows() == other.rows()
}

/// Whether two types are one scalar, vector or matrix to a device, or are both structs.
pub(crate) fn is_same_shape(one: &Type, other: &Type) -> bool {
    is_same_column(one, other) && one.columns() == other.columns()
}

/// The lengths of the arrays around a member's type, from the outside.
pub(crate) fn lengths(member: &Member) -> Vec<ArrayLength> {
    let inner = member.inner_lengths().iter().copied().map(ArrayLength::Fixed);
    [member.array_length()].into_iter().chain(inner).filter(|&length| length != ArrayLength::Single).collect()
}

/// A type in arrays, as SkSL writes it.
pub(crate) fn spelled(ty: &Type, lengths: &[ArrayLength]) -> String {
    let brackets = |length: &ArrayLength| match length {
        ArrayLength::Fixed(count) => format!("[{count}]"),
        _ => "[]".to_owned(),
    };
    format!("`{}{}`", ty.name(), String::from_iter(lengths.iter().map(brackets)))
}

/// How many elements arrays of these `lengths` hold in all.
pub(crate) fn elements(lengths: &[ArrayLength]) -> u32 {
    lengths.iter().map(|length| if let ArrayLength::Fixed(count) = length { *count } else { 1 }).product()
}

/// How many locations one value of `ty` takes as an input or output.
pub(crate) fn locations(ty: &Type) -> u32 {
    match ty.members() {
        [] => ty.columns(),
        members => members.iter().map(|member| locations(member.ty()) * elements(&lengths(member))).sum(),
    }
}
