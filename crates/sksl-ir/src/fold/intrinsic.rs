//! The values of intrinsics on known arguments, computed in binary64.

use smallvec::{SmallVec, smallvec};

use super::matrix;
use super::numbers::{Numbers, broadcast, represent};
use crate::Intrinsic::{self, *};
use crate::{Expr, Scalar, Shape};

/// The value of a call, if the intrinsic folds and all arguments are known.
pub(crate) fn intrinsic(intrinsic: Intrinsic, arguments: &[&Expr], result: Shape) -> Option<Numbers> {
    let values = arguments.iter().map(|argument| argument.numbers()).collect::<Option<SmallVec<[_; 3]>>>()?;
    let rows = usize::from(arguments.first()?.ty.shape()?.rows);
    let selects = arguments.last()?.ty.has(crate::Traits::BOOL);
    let folded = match by_component(intrinsic, values.len(), selects) {
        Some(apply) => {
            let operand =
                |index: usize, slot| values.get(index).map_or(0.0, |values| broadcast(values, slot));
            (0..result.slots())
                .map(|slot| apply(operand(0, slot), operand(1, slot), operand(2, slot)))
                .collect()
        }
        None => as_a_whole(intrinsic, &values, rows, result.scalar)?,
    };
    match intrinsic {
        // Skia checks the range of none of these, so their floats may be infinite.
        Cross | OuterProduct | Determinant => {
            let rounded: Numbers = folded.iter().map(|&value| f64::from(value as f32)).collect();
            (!rounded.iter().any(|value| value.is_nan())).then_some(rounded)
        }
        Inverse => represent(folded, Scalar::Float),
        _ => represent(folded, result.scalar),
    }
}

fn by_component(intrinsic: Intrinsic, arguments: usize, selects: bool) -> Option<fn(f64, f64, f64) -> f64> {
    Some(match intrinsic {
        Radians => |x, _, _| x.to_radians(),
        Degrees => |x, _, _| x.to_degrees(),
        Sin => |x, _, _| x.sin(),
        Cos => |x, _, _| x.cos(),
        Tan => |x, _, _| x.tan(),
        Asin => |x, _, _| x.asin(),
        Acos => |x, _, _| x.acos(),
        Atan if arguments == 1 => |x, _, _| x.atan(),
        Atan => |y, x, _| y.atan2(x),
        Sinh => |x, _, _| x.sinh(),
        Cosh => |x, _, _| x.cosh(),
        Tanh => |x, _, _| x.tanh(),
        Asinh => |x, _, _| x.asinh(),
        Acosh => |x, _, _| x.acosh(),
        Atanh => |x, _, _| x.atanh(),
        Pow => |x, y, _| x.powf(y),
        Exp => |x, _, _| x.exp(),
        Log => |x, _, _| x.ln(),
        Exp2 => |x, _, _| x.exp2(),
        Log2 => |x, _, _| x.log2(),
        Sqrt => |x, _, _| x.sqrt(),
        InverseSqrt => |x, _, _| x.sqrt().recip(),
        Abs => |x, _, _| x.abs(),
        Sign => |x, _, _| f64::from(x > 0.0) - f64::from(x < 0.0),
        Floor => |x, _, _| x.floor(),
        Ceil => |x, _, _| x.ceil(),
        Fract => |x, _, _| x - x.floor(),
        Trunc => |x, _, _| x.trunc(),
        Round | RoundEven => |x, _, _| x.round_ties_even(),
        Mod => |x, y, _| x - y * (x / y).floor(),
        Min => |x, y, _| x.min(y),
        Max => |x, y, _| x.max(y),
        Clamp => |x, low, high| if x < low { low } else { x.min(high) },
        Saturate => |x, _, _| x.clamp(0.0, 1.0),
        Mix if selects => |x, y, pick| if pick != 0.0 { y } else { x },
        Mix => |x, y, t| x * (1.0 - t) + y * t,
        Step => |edge, x, _| f64::from(x >= edge),
        Smoothstep => |low, high, x| {
            let t = ((x - low) / (high - low)).clamp(0.0, 1.0);
            t * t * (3.0 - 2.0 * t)
        },
        Fma => |x, y, z| x * y + z,
        MatrixCompMult => |x, y, _| x * y,
        FloatBitsToInt => |x, _, _| f64::from((x as f32).to_bits() as i32),
        FloatBitsToUint => |x, _, _| f64::from((x as f32).to_bits()),
        IntBitsToFloat | UintBitsToFloat => |x, _, _| f64::from(f32::from_bits(x as i64 as u32)),
        LessThan => |x, y, _| f64::from(x < y),
        LessThanEqual => |x, y, _| f64::from(x <= y),
        GreaterThan => |x, y, _| f64::from(x > y),
        GreaterThanEqual => |x, y, _| f64::from(x >= y),
        Equal => |x, y, _| f64::from(x == y),
        NotEqual => |x, y, _| f64::from(x != y),
        Not => |x, _, _| 1.0 - x,
        _ => return None,
    })
}

fn as_a_whole(intrinsic: Intrinsic, arguments: &[&[f64]], rows: usize, scalar: Scalar) -> Option<Numbers> {
    let dot = |a: &[f64], b: &[f64]| dot(a, b, scalar);
    Some(match (intrinsic, arguments) {
        (Length, [v]) => smallvec![dot(v, v)?.sqrt()],
        (Distance, [a, b]) => {
            let difference = combine(1.0, a, -1.0, b);
            smallvec![dot(&difference, &difference)?.sqrt()]
        }
        (Dot, [a, b]) => smallvec![dot(a, b)?],
        (Cross, [a, b]) => (1..4).map(|i| a[i % 3] * b[(i + 1) % 3] - a[(i + 1) % 3] * b[i % 3]).collect(),
        (Normalize, [v]) => {
            let length = dot(v, v)?.sqrt();
            v.iter().map(|x| x / length).collect()
        }
        (FaceForward, [n, i, reference]) => {
            let sign = if dot(reference, i)? < 0.0 { 1.0 } else { -1.0 };
            n.iter().map(|x| sign * x).collect()
        }
        (Reflect, [i, n]) => combine(1.0, i, -2.0 * dot(n, i)?, n),
        (Refract, [i, n, [eta]]) => match 1.0 - eta * eta * (1.0 - dot(n, i)?.powi(2)) {
            ..0.0 => smallvec![0.0; rows],
            k => combine(*eta, i, -(eta * dot(n, i)? + k.sqrt()), n),
        },
        (OuterProduct, [column, row]) => matrix::product(column, row, 1),
        (Transpose, [m]) => matrix::transpose(m, rows),
        (Determinant, [m]) => smallvec![matrix::determinant(m, rows)],
        (Inverse, [m]) => matrix::inverse(m, rows),
        (Any, [v]) => smallvec![f64::from(v.contains(&1.0))],
        (All, [v]) => smallvec![f64::from(!v.contains(&0.0))],
        (PackUnorm2x16, [v]) => pack(v, |x| (x.clamp(0.0, 1.0) * 65535.0).round_ties_even() as u16),
        (PackSnorm2x16, [v]) => pack(v, |x| (x.clamp(-1.0, 1.0) * 32767.0).round_ties_even() as i16 as u16),
        (PackHalf2x16, [v]) => pack(v, super::half::to_bits),
        (UnpackUnorm2x16, [[bits]]) => unpack(*bits, |x| f64::from(x) / 65535.0),
        (UnpackSnorm2x16, [[bits]]) => unpack(*bits, |x| (f64::from(x as i16) / 32767.0).max(-1.0)),
        (UnpackHalf2x16, [[bits]]) => unpack(*bits, super::half::from_bits),
        _ => return None,
    })
}

/// Skia gives up as soon as a partial sum leaves the range of `scalar`, even on the way to a square root.
fn dot(a: &[f64], b: &[f64], scalar: Scalar) -> Option<f64> {
    a.iter()
        .zip(b)
        .try_fold(0.0, |sum, (a, b)| Some(sum + a * b).filter(|&sum| scalar.represent(sum).is_some()))
}

/// `s * a + t * b`
fn combine(s: f64, a: &[f64], t: f64, b: &[f64]) -> Numbers {
    a.iter().zip(b).map(|(a, b)| s * a + t * b).collect()
}

fn pack(pair: &[f64], bits: fn(f64) -> u16) -> Numbers {
    smallvec![f64::from(u32::from(bits(pair[0])) | u32::from(bits(pair[1])) << 16)]
}

fn unpack(bits: f64, value: fn(u16) -> f64) -> Numbers {
    smallvec![value(bits as u32 as u16), value((bits as u32 >> 16) as u16)]
}
