//! Arithmetic on known values, by the rules of the language.
//!
//! Invariant: folding never gives NaN, and wraps only with the Vulkan extension. A result that its type cannot hold is `None`,
//! and the operation is left for run time. Only the few intrinsics that Skia does not check can overflow.

mod binary;
mod half;
mod intrinsic;
mod matrix;
mod numbers;
mod partial;

pub(crate) use binary::{binary, is_matrix_product, wrapped, wrapping};
pub(crate) use intrinsic::intrinsic;
pub(crate) use numbers::Numbers;
pub(crate) use partial::{is_same_tree, known_slot, locate};
