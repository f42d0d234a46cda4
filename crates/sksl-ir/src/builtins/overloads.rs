//! The words in which the tables of signatures are written.

use super::signature::Module::{self, Gpu, Shared, Vulkan};
use super::signature::{Pattern, Signature};
use crate::Opaque;
use crate::Scalar::{self, Bool, Float, Half, Int, Short, Uint, Ushort};

// Families. `G` and its relatives stand for a `float` overload and a `half` one.
pub(super) const G: Pattern = Pattern::Any(None);
pub(super) const F: Pattern = Pattern::Any(Some(Float));
pub(super) const I: Pattern = Pattern::Any(Some(Int));
pub(super) const U: Pattern = Pattern::Any(Some(Uint));
pub(super) const B: Pattern = Pattern::Any(Some(Bool));
pub(super) const GV: Pattern = Pattern::Vector(None);
pub(super) const IV: Pattern = Pattern::Vector(Some(Int));
pub(super) const SV: Pattern = Pattern::Vector(Some(Short));
pub(super) const UV: Pattern = Pattern::Vector(Some(Uint));
pub(super) const USV: Pattern = Pattern::Vector(Some(Ushort));
pub(super) const BV: Pattern = Pattern::Vector(Some(Bool));
pub(super) const SQUARE: Pattern = Pattern::Square;
pub(super) const MATRIX: Pattern = Pattern::Matrix;
pub(super) const READABLE: Pattern = Pattern::Texture(&[Opaque::ReadonlyTexture, Opaque::Texture]);
pub(super) const WRITABLE: Pattern = Pattern::Texture(&[Opaque::WriteonlyTexture, Opaque::Texture]);
pub(super) const TEXTURE: Pattern =
    Pattern::Texture(&[Opaque::Texture, Opaque::ReadonlyTexture, Opaque::WriteonlyTexture]);

// Single types.
pub(super) const G1: Pattern = g(1, 1);
pub(super) const VOID: Pattern = Pattern::Void;
pub(super) const BOOL: Pattern = fixed(Bool, 1);
pub(super) const INT: Pattern = fixed(Int, 1);
pub(super) const UINT: Pattern = fixed(Uint, 1);
pub(super) const UINT2: Pattern = fixed(Uint, 2);
pub(super) const FLOAT: Pattern = fixed(Float, 1);
pub(super) const FLOAT2: Pattern = fixed(Float, 2);
pub(super) const FLOAT3: Pattern = fixed(Float, 3);
pub(super) const FLOAT4: Pattern = fixed(Float, 4);
pub(super) const HALF4: Pattern = fixed(Half, 4);
pub(super) const SAMPLER: Pattern = Pattern::Handle(Opaque::Sampler2D);
pub(super) const EXTERNAL: Pattern = Pattern::Handle(Opaque::SamplerExternal);
pub(super) const RECT: Pattern = Pattern::Handle(Opaque::Sampler2DRect);
pub(super) const ATOMIC: Pattern = Pattern::Handle(Opaque::Atomic);

pub(super) const fn g(columns: u8, rows: u8) -> Pattern {
    Pattern::Fixed(None, columns, rows)
}

pub(super) const fn fixed(scalar: Scalar, rows: u8) -> Pattern {
    Pattern::Fixed(Some(scalar), 1, rows)
}

pub(super) const fn only(module: Module, returns: Pattern, parameters: &'static [Pattern]) -> Signature {
    Signature { returns, parameters, module, is_es3: false }
}

pub(super) const fn es2(returns: Pattern, parameters: &'static [Pattern]) -> Signature {
    only(Shared, returns, parameters)
}

pub(super) const fn es3(returns: Pattern, parameters: &'static [Pattern]) -> Signature {
    Signature { is_es3: true, ..es2(returns, parameters) }
}

pub(super) const fn gpu(returns: Pattern, parameters: &'static [Pattern]) -> Signature {
    only(Gpu, returns, parameters)
}

pub(super) const fn vulkan(returns: Pattern, parameters: &'static [Pattern]) -> Signature {
    only(Vulkan, returns, parameters)
}
