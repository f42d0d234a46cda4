//! The names of the built-in types.

use crate::{Feature, Opaque, Profile, Scalar, Texture, Ty};

/// The names of the types that every kind of program can use, separated by spaces.
pub(crate) const COMMON_TYPES: &str = "float float2 float3 float4 half half2 half3 half4 int int2 int3 int4 \
    bool bool2 bool3 bool4 float2x2 float3x3 float4x4 half2x2 half3x3 half4x4 void vec2 vec3 vec4 ivec2 ivec3 \
    ivec4 mat2 mat3 mat4 shader colorFilter blender sampler2D";

/// The built-in type called `name`, other than GLSL's aliases.
pub(crate) fn named_type<'a>(name: &str, profile: Profile) -> Option<Ty<'a>> {
    let (scalar, size) = match name.as_bytes() {
        [b'f', b'l', b'o', b'a', b't', size @ ..] => (Scalar::Float, size),
        [b'h', b'a', b'l', b'f', size @ ..] => (Scalar::Half, size),
        [b'i', b'n', b't', size @ ..] => (Scalar::Int, size),
        [b'u', b'i', b'n', b't', size @ ..] => (Scalar::Uint, size),
        [b's', b'h', b'o', b'r', b't', size @ ..] => (Scalar::Short, size),
        [b'u', b's', b'h', b'o', b'r', b't', size @ ..] => (Scalar::Ushort, size),
        [b'b', b'o', b'o', b'l', size @ ..] => (Scalar::Bool, size),
        b"void" => return Some(Ty::void()),
        _ => {
            let opaque = if profile.allows(Feature::VulkanBuiltins) {
                Texture::from_name(name).map(Opaque::of).or(Opaque::from_name(name))
            } else {
                Opaque::from_name(name).filter(|opaque| !opaque.needs_extension())
            }?;
            return Some(if !profile.allows(Feature::Resources) && !opaque.is_child() {
                Ty::unavailable()
            } else {
                Ty::opaque(opaque)
            });
        }
    };
    match *size {
        [] => Some(Ty::scalar(scalar)),
        [rows @ b'2'..=b'4'] => Some(Ty::vector(scalar, rows - b'0')),
        [columns @ b'2'..=b'4', b'x', rows @ b'2'..=b'4'] if scalar.is_float() => {
            Some(Ty::matrix(scalar, columns - b'0', rows - b'0'))
        }
        _ => None,
    }
}

/// The type for which `name` is GLSL's word.
pub(crate) fn glsl_type<'a>(name: &str) -> Option<Ty<'a>> {
    let (scalar, columns, rows) = match *name.as_bytes() {
        [b'v', b'e', b'c', rows] => (Scalar::Float, b'1', rows),
        [b'i', b'v', b'e', b'c', rows] => (Scalar::Int, b'1', rows),
        [b'u', b'v', b'e', b'c', rows] => (Scalar::Uint, b'1', rows),
        [b'b', b'v', b'e', b'c', rows] => (Scalar::Bool, b'1', rows),
        [b'm', b'a', b't', size] => (Scalar::Float, size, size),
        [b'm', b'a', b't', columns @ b'2'..=b'4', b'x', rows] => (Scalar::Float, columns, rows),
        _ => return None,
    };
    matches!(rows, b'2'..=b'4').then(|| Ty::matrix(scalar, columns - b'0', rows - b'0'))
}
