//! The types of GLSL's operators and built-in functions.
//!
//! Invariant: the code is taken to be valid, so nothing is checked here. The checker judges the port.

use sksl_ir::{Scalar, Shape};
use sksl_syntax::BinaryOp;

use super::Type;

/// The functions of floats whose result has the shape of their widest argument.
const COMPONENTWISE: &str = "radians degrees sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh pow exp \
    log exp2 log2 sqrt inversesqrt floor ceil fract trunc round roundEven mod modf mix step smoothstep \
    normalize faceforward reflect refract cross matrixCompMult inverse dFdx dFdy fwidth fma saturate";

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
    is_componentwise(name)
        || matches!(name, "length" | "distance" | "dot")
        || takes_integers(name) && result.is(Scalar::Float)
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
    Some(match name {
        "length" | "distance" | "dot" | "determinant" => Type::FLOAT,
        "any" | "all" => Type::BOOL,
        "textureSize" => Type::vector(Scalar::Int, 2),
        _ if is_lookup(name) || matches!(name, "getFromColor" | "getToColor") => {
            Type::vector(Scalar::Float, 4)
        }
        _ if !is_known => return None,
        "lessThan" | "lessThanEqual" | "greaterThan" | "greaterThanEqual" | "equal" | "notEqual" | "not"
        | "isnan" | "isinf" => first.with_scalar(Scalar::Bool),
        "floatBitsToInt" => first.with_scalar(Scalar::Int),
        "floatBitsToUint" => first.with_scalar(Scalar::Uint),
        "intBitsToFloat" | "uintBitsToFloat" => first.with_scalar(Scalar::Float),
        "transpose" => Type::matrix(first.shape()?.rows, first.shape()?.columns),
        "outerProduct" => Type::matrix(arguments.get(1)?.shape()?.rows, first.shape()?.rows),
        _ if takes_integers(name) && !arguments.iter().any(|ty| ty.is(Scalar::Float)) => widest,
        _ if takes_integers(name) || is_componentwise(name) => widest.with_scalar(Scalar::Float),
        _ => return None,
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
    Some(Type::of(super::Element::Numeric(Shape { scalar, ..shape })))
}
