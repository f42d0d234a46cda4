//! The types of GLSL's operators and built-in functions.
//!
//! Invariant: the code is taken to be valid, so nothing is checked here. The checker judges the port.

use std::ops::Range;

use sksl_ir::{Scalar, Shape, Texel, Texture};
use sksl_syntax::BinaryOp;

use super::{Element, Type};

/// The functions of floats whose result has the shape of their widest argument.
const COMPONENTWISE: &str = "radians degrees sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh pow exp \
    log exp2 log2 sqrt inversesqrt floor ceil fract trunc round roundEven mod modf mix step smoothstep \
    normalize faceforward reflect refract cross matrixCompMult inverse dFdx dFdy fwidth fma saturate \
    dFdxFine dFdyFine fwidthFine dFdxCoarse dFdyCoarse fwidthCoarse";

/// Whether `name` reads a texture, given coordinates.
pub(crate) fn is_lookup(name: &str) -> bool {
    name.starts_with("texelFetch") || name.starts_with("texture") && name != "textureSize"
}

/// Whether GLSL has an overload of `name` for integers.
pub(crate) fn takes_integers(name: &str) -> bool {
    matches!(name, "abs" | "sign" | "min" | "max" | "clamp")
}

/// Whether every parameter of the built-in `name` is made of floats, in a call with this `result`.
pub(crate) fn takes_only_floats(name: &str, result: Type) -> bool {
    matches!(name, "length" | "distance" | "dot")
        || (is_componentwise(name) || takes_integers(name)) && result.is(Scalar::Float)
}

/// The arguments that the built-in `name` writes to, and whether it reads them too.
pub(super) fn written(name: &str) -> (Range<usize>, bool) {
    match name {
        "modf" | "frexp" => (1..2, false),
        "uaddCarry" | "usubBorrow" => (2..3, false),
        "umulExtended" | "imulExtended" => (2..4, false),
        _ if is_atomic(name) || name.starts_with("imageAtomic") || name == "imageStore" => (0..1, true),
        _ => (0..0, false),
    }
}

fn is_atomic(name: &str) -> bool {
    matches!(
        name.strip_prefix("atomic"),
        Some("Add" | "Min" | "Max" | "And" | "Or" | "Xor" | "Exchange" | "CompSwap")
    )
}

fn is_componentwise(name: &str) -> bool {
    COMPONENTWISE.split(' ').any(|known| known == name)
}

/// The result of a call of the built-in function `name`.
pub(super) fn result<'a>(name: &str, arguments: &[Type<'a>]) -> Option<Type<'a>> {
    let Some(&first) = arguments.first() else {
        return (name == "FlutterFragCoord").then_some(Type::vector(Scalar::Float, 2));
    };
    let widest = *arguments.iter().rev().max_by_key(|ty| ty.slots())?;
    let is_known = !arguments.contains(&Type::UNKNOWN);
    let has = |scalar| arguments.iter().any(|ty| ty.is(scalar));
    if let Element::Texture(texture) = first.element {
        return of_texture(name, texture);
    }
    Some(match name {
        "length" | "distance" | "dot" | "determinant" => Type::FLOAT,
        "any" | "all" => Type::BOOL,
        "getFromColor" | "getToColor" | "unpackUnorm4x8" | "unpackSnorm4x8" => Type::vector(Scalar::Float, 4),
        "unpackUnorm2x16" | "unpackSnorm2x16" | "unpackHalf2x16" => Type::vector(Scalar::Float, 2),
        "packUnorm4x8" | "packSnorm4x8" | "packUnorm2x16" | "packSnorm2x16" | "packHalf2x16" => {
            Type::vector(Scalar::Uint, 1)
        }
        _ if !is_known => return None,
        "lessThan" | "lessThanEqual" | "greaterThan" | "greaterThanEqual" | "equal" | "notEqual" | "not"
        | "isnan" | "isinf" => first.with_scalar(Scalar::Bool),
        "bitfieldExtract" | "bitfieldReverse" => first,
        _ if is_atomic(name) || name.starts_with("interpolateAt") => first,
        "floatBitsToInt" | "bitCount" | "findLSB" | "findMSB" => first.with_scalar(Scalar::Int),
        "floatBitsToUint" | "uaddCarry" | "usubBorrow" => first.with_scalar(Scalar::Uint),
        "intBitsToFloat" | "uintBitsToFloat" | "ldexp" | "frexp" => first.with_scalar(Scalar::Float),
        "transpose" => Type::matrix(first.shape()?.rows, first.shape()?.columns),
        "outerProduct" => Type::matrix(arguments.get(1)?.shape()?.rows, first.shape()?.rows),
        "mix" if first.is(Scalar::Bool) => first,
        _ if !has(Scalar::Float)
            && (takes_integers(name) || name == "mix" && has(Scalar::Bool) || name == "bitfieldInsert") =>
        {
            let is_unsigned = has(Scalar::Uint) && !matches!(name, "abs" | "sign");
            let scalar = if has(Scalar::Uint) { Scalar::Float } else { Scalar::Int };
            widest.with_scalar(if is_unsigned { Scalar::Uint } else { scalar })
        }
        _ if takes_integers(name) || is_componentwise(name) => widest.with_scalar(Scalar::Float),
        _ => return None,
    })
}

/// The result of the built-in function `name`, which takes a `texture` first.
fn of_texture(name: &str, texture: Texture) -> Option<Type<'static>> {
    let scalar = texture.texel.scalar();
    Some(match name {
        "textureSize" | "imageSize" => Type::vector(Scalar::Int, texture.geometry.extents()),
        "textureQueryLevels" | "textureSamples" | "imageSamples" => Type::INT,
        "textureQueryLod" => Type::vector(Scalar::Float, 2),
        "imageLoad" | "subpassLoad" => Type::vector(scalar, 4),
        _ if name.starts_with("imageAtomic") => Type::vector(scalar, 1),
        _ if !is_lookup(name) => return None,
        _ if texture.texel == Texel::Shadow && !name.contains("Gather") => Type::FLOAT,
        _ => Type::vector(scalar, 4),
    })
}

/// The result of `left op right`.
pub(super) fn operation<'a>(op: BinaryOp, left: Type<'a>, right: Type<'a>) -> Option<Type<'a>> {
    if op == BinaryOp::Comma {
        return Some(right);
    }
    if op.is_ordering() || op.is_equality() || op.is_logical() {
        return Some(Type::BOOL);
    }
    let (first, second) = (left.shape()?, right.shape()?);
    let is_product = op == BinaryOp::Mul && !first.is_scalar() && !second.is_scalar();
    let shape = match (first.is_matrix(), second.is_matrix()) {
        (true, _) if is_product => Shape { columns: second.columns, ..first },
        (false, true) if is_product => Shape { rows: second.columns, ..first },
        _ if first.is_scalar() => second,
        _ => first,
    };
    let is_shift = matches!(op, BinaryOp::Shl | BinaryOp::Shr);
    let scalar = if first.scalar == Scalar::Int && !is_shift { second.scalar } else { first.scalar };
    let scalar = if second.scalar == Scalar::Float { Scalar::Float } else { scalar };
    Some(Type::of(Element::Numeric(Shape { scalar, ..shape })))
}
