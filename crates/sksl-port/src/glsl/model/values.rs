//! The values of GLSL's constant scalars and vectors: sizes, bounds of loops, divisors.
//!
//! Invariant: a value is computed as GLSL does, or is not known. The checker's folding cannot serve, since
//! it has SkSL's meaning and needs a valid program.

use sksl_ir::Scalar;
use sksl_syntax::BinaryOp;

use super::Type;

/// The components of a value. `false` is 0 and `true` is 1.
pub(crate) type Value = Vec<f64>;

/// `left op right` on integers, which wrap. A remainder is known only where GLSL defines it.
pub(crate) fn integer_operation(op: BinaryOp, left: i32, right: i32) -> Option<i32> {
    use BinaryOp::*;
    Some(match op {
        Add => left.wrapping_add(right),
        Sub => left.wrapping_sub(right),
        Mul => left.wrapping_mul(right),
        Div => left.checked_div(right)?,
        Rem => left.checked_rem(right).filter(|_| left >= 0 && right > 0)?,
        Shl => left.checked_shl(right.try_into().ok()?)?,
        Shr => left.checked_shr(right.try_into().ok()?)?,
        BitAnd => left & right,
        BitOr => left | right,
        BitXor => left ^ right,
        _ => float_operation(op, left.into(), right.into())? as i32,
    })
}

fn float_operation(op: BinaryOp, left: f64, right: f64) -> Option<f64> {
    use BinaryOp::*;
    Some(match op {
        Add => left + right,
        Sub => left - right,
        Mul => left * right,
        Div => left / right,
        Less => (left < right).into(),
        Greater => (left > right).into(),
        LessEqual => (left <= right).into(),
        GreaterEqual => (left >= right).into(),
        Equal => (left == right).into(),
        NotEqual | Xor => (left != right).into(),
        And => left.min(right),
        Or => left.max(right),
        Rem | Shl | Shr | BitAnd | BitXor | BitOr | Comma => return None,
    })
}

/// Component `at` of a vector, or a scalar, which stands for each.
fn lane(value: &[f64], at: usize) -> f64 {
    value[at.min(value.len() - 1)]
}

pub(super) fn operation(op: BinaryOp, ty: Type, left: &[f64], right: &[f64]) -> Option<Value> {
    if op.is_equality() {
        return Some(vec![((left == right) == (op == BinaryOp::Equal)).into()]);
    }
    let one = |at: usize| match ty.scalar()? {
        Scalar::Int => integer_operation(op, lane(left, at) as i32, lane(right, at) as i32).map(f64::from),
        Scalar::Uint => None,
        _ => float_operation(op, lane(left, at), lane(right, at)).map(rounded),
    };
    (0..ty.slots()).map(one).collect()
}

fn rounded(value: f64) -> f64 {
    f64::from(value as f32)
}

/// What the constructor of the scalar or vector `ty` makes of these components.
pub(super) fn constructed(ty: Type, components: &[f64]) -> Option<Value> {
    let scalar = ty.scalar().filter(|_| !ty.is_matrix() && !components.is_empty())?;
    let convert = |value: f64| match scalar {
        Scalar::Bool => (value != 0.0).into(),
        Scalar::Float => rounded(value),
        _ => value.trunc(),
    };
    Some((0..ty.slots()).map(|at| convert(lane(components, at))).collect())
}

/// The value of a call of the built-in `name`, whose result is a `ty`.
pub(super) fn call(name: &str, ty: Type, arguments: &[&[f64]]) -> Option<Value> {
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let one = |at: usize| {
        let lanes = Vec::from_iter(arguments.iter().map(|argument| lane(argument, at)));
        Some(match (name, &lanes[..]) {
            ("dot", [_, _]) => dot(arguments[0], arguments[1]),
            ("length", [_]) => dot(arguments[0], arguments[0]).sqrt(),
            ("normalize", &[x]) => x / dot(arguments[0], arguments[0]).sqrt(),
            ("sign", &[x]) => f64::from(x > 0.0) - f64::from(x < 0.0),
            ("intBitsToFloat" | "uintBitsToFloat", &[bits]) => f32::from_bits(bits as i64 as u32).into(),
            ("fract", &[x]) => x - x.floor(),
            ("inversesqrt", &[x]) => x.sqrt().recip(),
            ("atan", &[y, x]) => y.atan2(x),
            ("pow", &[x, y]) => x.powf(y),
            ("mod", &[x, y]) => x - y * (x / y).floor(),
            ("min", &[x, y]) => x.min(y),
            ("max", &[x, y]) => x.max(y),
            ("step", &[edge, x]) => (x >= edge).into(),
            ("clamp", &[x, low, high]) => x.max(low).min(high),
            ("mix", &[x, y, share]) => x * (1.0 - share) + y * share,
            (_, &[x]) => of_one(name)?(x),
            _ => return None,
        })
    };
    let exact = |value: f64| if ty.is(Scalar::Float) { rounded(value) } else { value };
    (0..ty.slots()).map(|at| one(at).map(exact)).collect::<Option<Value>>().filter(|all| !all.is_empty())
}

fn of_one(name: &str) -> Option<fn(f64) -> f64> {
    Some(match name {
        "abs" => f64::abs,
        "floor" => f64::floor,
        "ceil" => f64::ceil,
        "trunc" => f64::trunc,
        "round" | "roundEven" => f64::round_ties_even,
        "sqrt" => f64::sqrt,
        "exp" => f64::exp,
        "exp2" => f64::exp2,
        "log" => f64::ln,
        "log2" => f64::log2,
        "sin" => f64::sin,
        "cos" => f64::cos,
        "tan" => f64::tan,
        "asin" => f64::asin,
        "acos" => f64::acos,
        "atan" => f64::atan,
        "radians" => f64::to_radians,
        "degrees" => f64::to_degrees,
        _ => return None,
    })
}
