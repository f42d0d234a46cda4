//! What operators, constructors and intrinsics compute.
//!
//! Invariant: a result is `Some` only if every conforming device must give exactly that. Floating values
//! stay on a grid so coarse that sums are exact in any order, in binary16 too for `half`. The 32-bit
//! integers wrap; the short ones must stay within 16 bits.

use crate::operators::{Binary, Intrinsic, Unary};
use crate::types::{Scalar, Shape, Type};

/// An operand.
pub type Typed<'a> = (Shape, &'a [f64]);

/// `value`, if `scalar` holds it exactly.
fn held(scalar: Scalar, value: f64) -> Option<f64> {
    let (low, high, steps) = match scalar {
        Scalar::Float => (-8192.0, 8192.0, 64.0),
        Scalar::Half => (-128.0, 128.0, 8.0),
        Scalar::Int => (i32::MIN.into(), i32::MAX.into(), 1.0),
        Scalar::Short => (i16::MIN.into(), i16::MAX.into(), 1.0),
        Scalar::Uint => (0.0, u32::MAX.into(), 1.0),
        Scalar::Ushort => (0.0, u16::MAX.into(), 1.0),
        Scalar::Bool => (0.0, 1.0, 1.0),
    };
    ((low..=high).contains(&value) && (value * steps).fract() == 0.0).then_some(value + 0.0)
}

fn wrapped(scalar: Scalar, value: i128) -> Option<f64> {
    match scalar {
        Scalar::Int => Some((value as i32).into()),
        Scalar::Uint => Some((value as u32).into()),
        _ => held(scalar, value as f64),
    }
}

fn converted(scalar: Scalar, value: f64) -> Option<f64> {
    match scalar {
        Scalar::Bool => Some((value != 0.0).into()),
        _ if scalar.is_float() => held(scalar, value),
        _ if scalar.is_unsigned() && value < 0.0 => None,
        _ => held(scalar, value.trunc()),
    }
}

/// Component `slot` of an operand, of which a scalar applies to every component.
fn spread(values: &[f64], slot: usize) -> f64 {
    values[slot.min(values.len() - 1)]
}

fn dot(scalar: Scalar, pairs: impl Iterator<Item = (f64, f64)>) -> Option<f64> {
    let products = pairs.map(|(a, b)| held(scalar, a * b)).collect::<Option<Vec<_>>>()?;
    held(scalar, products.iter().map(|product| product.abs()).sum())?;
    Some(products.iter().sum())
}

pub fn unary(op: Unary, (shape, values): Typed) -> Option<Vec<f64>> {
    let apply = |&value: &f64| match op {
        Unary::Plus => Some(value),
        Unary::Not => Some(1.0 - value),
        Unary::Negate => component(Binary::Sub, shape.scalar, 0.0, value),
        Unary::Complement => wrapped(shape.scalar, !(value as i128)),
    };
    values.iter().map(apply).collect()
}

fn component(op: Binary, scalar: Scalar, a: f64, b: f64) -> Option<f64> {
    let (i, j) = (a as i128, b as i128);
    let bits = if scalar == scalar.widened() { 32 } else { 16 };
    match op {
        Binary::Less => Some((a < b).into()),
        Binary::LessEqual => Some((a <= b).into()),
        Binary::Greater => Some((a > b).into()),
        Binary::GreaterEqual => Some((a >= b).into()),
        Binary::Equal => Some((a == b).into()),
        Binary::NotEqual | Binary::Xor => Some((a != b).into()),
        Binary::Add if scalar.is_float() => held(scalar, a + b),
        Binary::Sub if scalar.is_float() => held(scalar, a - b),
        Binary::Mul if scalar.is_float() => held(scalar, a * b),
        // A device may multiply by the reciprocal, which is exact only for a power of two.
        Binary::Div if scalar.is_float() => held(scalar, 1.0 / b).and(held(scalar, a / b)),
        Binary::Add => wrapped(scalar, i + j),
        Binary::Sub => wrapped(scalar, i - j),
        Binary::Mul => wrapped(scalar, i * j),
        Binary::Div => held(scalar, i.checked_div(j)? as f64),
        Binary::Rem => held(scalar, i.checked_div(j)? as f64).map(|_| (i % j) as f64),
        Binary::Shl | Binary::Shr if !(0..bits).contains(&j) => None,
        Binary::Shl => wrapped(scalar, i << j),
        Binary::Shr => wrapped(scalar, i >> j),
        Binary::BitAnd | Binary::And => wrapped(scalar, i & j),
        Binary::BitOr | Binary::Or => wrapped(scalar, i | j),
        Binary::BitXor => wrapped(scalar, i ^ j),
    }
}

/// Any operator but `==` and `!=`, which apply to every type.
pub fn binary(op: Binary, (left, a): Typed, (right, b): Typed) -> Option<Vec<f64>> {
    if op == Binary::Mul && is_linear_product(left, right) {
        // A vector on the left is a row.
        let (rows, inner) = (if left.is_matrix() { left.rows } else { 1 }, right.rows);
        let entry = |slot: usize| {
            let (column, row) = (slot / rows, slot % rows);
            dot(left.scalar, (0..inner).map(|k| (a[k * rows + row], b[column * inner + k])))
        };
        return (0..right.columns * rows).map(entry).collect();
    }
    (0..a.len().max(b.len()))
        .map(|slot| component(op, left.scalar, spread(a, slot), spread(b, slot)))
        .collect()
}

pub fn is_linear_product(left: Shape, right: Shape) -> bool {
    (left.is_matrix() || right.is_matrix()) && !left.is_scalar() && !right.is_scalar()
}

/// A constructor, given the type of its first argument and the slots of all.
pub fn construct(ty: &Type, first: &Type, slots: Vec<f64>) -> Option<Vec<f64>> {
    let Some(to) = ty.as_shape() else { return Some(slots) };
    let from = first.shape();
    let value = |slot: usize| {
        let (column, row) = (slot / to.rows, slot % to.rows);
        match (to.is_matrix(), from.is_matrix()) {
            (true, true) if column < from.columns && row < from.rows => slots[column * from.rows + row],
            (true, true) => (column == row).into(),
            (true, false) if slots.len() == 1 && column != row => 0.0,
            _ => spread(&slots, slot),
        }
    };
    // What a smaller matrix crops may have been converted first.
    slots.iter().try_for_each(|&slot| converted(to.scalar, slot).map(drop))?;
    (0..to.slots()).map(|slot| converted(to.scalar, value(slot))).collect()
}

/// The conversion of `int`s to `uint`s or back, with the Vulkan extension.
pub fn reinterpret(to: Scalar, values: &[f64]) -> Option<Vec<f64>> {
    values.iter().map(|&value| wrapped(to, value as i128)).collect()
}

/// The low and the high word of each sum, difference or product. A borrow counts as 1.
pub fn wide(function: Intrinsic, scalar: Scalar, a: &[f64], b: &[f64]) -> Option<[Vec<f64>; 2]> {
    let exact = a.iter().zip(b).map(|(&a, &b)| (a as i128, b as i128)).map(|(a, b)| match function {
        Intrinsic::UaddCarry => (a + b, (a + b) >> 32),
        Intrinsic::UsubBorrow => (a - b, (a < b).into()),
        _ => (a * b, (a * b) >> 32),
    });
    let halves = exact.map(|(low, high)| wrapped(scalar, low).zip(wrapped(scalar, high)));
    halves.collect::<Option<(Vec<_>, Vec<_>)>>().map(Into::into)
}

/// `count` ones, if that many bits from `first` on lie within a word.
fn ones(first: f64, count: f64) -> Option<i128> {
    (first >= 0.0 && count >= 0.0 && first + count <= 32.0).then(|| (1 << count as u32) - 1)
}

pub fn intrinsic(function: Intrinsic, result: Shape, arguments: &[Vec<f64>]) -> Option<Vec<f64>> {
    let scalar = result.scalar;
    let value = |slot: usize| {
        let at = |argument: usize, slot| spread(&arguments[argument], slot);
        let [x, y, z] =
            [0, 1, 2].map(|number| if number < arguments.len() { at(number, slot) } else { f64::NAN });
        let (column, row) = (slot / result.rows, slot % result.rows);
        let value = match function {
            Intrinsic::Abs => x.abs(),
            Intrinsic::Sign => f64::from(x > 0.0) - f64::from(x < 0.0),
            Intrinsic::Floor => x.floor(),
            Intrinsic::Ceil => x.ceil(),
            Intrinsic::Trunc => x.trunc(),
            Intrinsic::Fract => x - x.floor(),
            Intrinsic::Round | Intrinsic::RoundEven => x.round_ties_even(),
            Intrinsic::Saturate => x.clamp(0.0, 1.0),
            Intrinsic::Min => x.min(y),
            Intrinsic::Max => x.max(y),
            Intrinsic::Clamp => (y <= z).then(|| x.clamp(y, z))?,
            Intrinsic::Step => (y >= x).into(),
            Intrinsic::Mix => [x, y][z as usize],
            Intrinsic::Fma => held(scalar, x * y)? + z,
            Intrinsic::Dot => dot(scalar, (0..arguments[0].len()).map(|k| (at(0, k), at(1, k))))?,
            Intrinsic::Cross => {
                let (next, last) = ((slot + 1) % 3, (slot + 2) % 3);
                dot(scalar, [(at(0, next), at(1, last)), (-at(0, last), at(1, next))].into_iter())?
            }
            Intrinsic::BitCount => (x as i64 as u32).count_ones().into(),
            Intrinsic::FindLsb if x == 0.0 => -1.0,
            Intrinsic::FindLsb => (x as i64).trailing_zeros().into(),
            Intrinsic::FindMsb => (x.max(-1.0 - x) as u32).checked_ilog2().map_or(-1.0, f64::from),
            Intrinsic::LessThan => (x < y).into(),
            Intrinsic::LessThanEqual => (x <= y).into(),
            Intrinsic::GreaterThan => (x > y).into(),
            Intrinsic::GreaterThanEqual => (x >= y).into(),
            Intrinsic::Equal => (x == y).into(),
            Intrinsic::NotEqual => (x != y).into(),
            Intrinsic::Any => arguments[0].contains(&1.0).into(),
            Intrinsic::All => (!arguments[0].contains(&0.0)).into(),
            Intrinsic::Not => 1.0 - x,
            Intrinsic::Transpose => at(0, row * result.columns + column),
            Intrinsic::MatrixCompMult => x * y,
            Intrinsic::OuterProduct => at(0, row) * at(1, column),
            Intrinsic::BitfieldExtract => {
                let ones = ones(y, z)?;
                let bits = x as i128 >> y as u32 & ones;
                (if scalar == Scalar::Int && bits > ones / 2 { bits - ones - 1 } else { bits }) as f64
            }
            Intrinsic::BitfieldInsert => {
                let mask = ones(z, at(3, 0))? << z as u32;
                wrapped(scalar, x as i128 & !mask | (y as i128) << z as u32 & mask)?
            }
            Intrinsic::BitfieldReverse => wrapped(scalar, (x as i64 as u32).reverse_bits().into())?,
            Intrinsic::UaddCarry
            | Intrinsic::UsubBorrow
            | Intrinsic::UmulExtended
            | Intrinsic::ImulExtended => {
                unreachable!("these are `wide`")
            }
        };
        held(scalar, value)
    };
    (0..result.slots()).map(value).collect()
}
