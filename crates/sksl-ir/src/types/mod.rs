//! Types.
//!
//! Invariant: each type exists once, so types compare by address. The built-in ones are statics, and
//! only [`Interner`] makes the others.

mod cost;
mod interner;
mod scalar;
mod ty;

pub(crate) use cost::Cost;
pub(crate) use interner::Interner;
pub use scalar::{Scalar, Shape};
pub use ty::{Field, Opaque, Record, Traits, Ty, Type, TypeKind};
