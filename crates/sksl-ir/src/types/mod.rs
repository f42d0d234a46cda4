//! Types.
//!
//! Invariant: each type exists once, so types compare by address. The built-in ones are statics, and
//! only [`Interner`] makes the others.

mod cost;
mod interner;
mod opaque;
mod scalar;
mod texture;
mod ty;

pub(crate) use cost::Cost;
pub(crate) use interner::Interner;
pub use opaque::Opaque;
pub use scalar::{Scalar, Shape};
pub use texture::{Form, Geometry, Texel, Texture};
pub use ty::{Field, Record, Traits, Ty, Type, TypeKind};
