//! The components of known values.

use smallvec::SmallVec;

use crate::Scalar;

/// The components of a scalar, vector or matrix, by columns.
pub(crate) type Numbers = SmallVec<[f64; 16]>;

/// `values` as `scalar` holds them, if it can hold them all.
pub(super) fn represent(mut values: Numbers, scalar: Scalar) -> Option<Numbers> {
    for value in &mut values {
        *value = scalar.represent(*value)?;
    }
    Some(values)
}

/// Component `slot` of an operand, of which a scalar applies to every component.
pub(super) fn broadcast(values: &[f64], slot: usize) -> f64 {
    values[if values.len() == 1 { 0 } else { slot }]
}
