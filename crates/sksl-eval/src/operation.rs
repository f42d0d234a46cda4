//! The operations on registers.
//!
//! Invariant: each is total, and depends on its operands alone, so it may be run for pixels that do not need
//! it, moved, shared or dropped. A row says what one lane does.

use crate::lanes::{LANES, Lanes, Word};
use crate::math;
use crate::points::{ACROSS, DOWN};

macro_rules! operations {
    ($($(#[$doc:meta])* $name:ident($($operand:ident: $ty:ty),*) -> $result:ty = $value:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum Operation {
            $($(#[$doc])* $name,)*
            /// The value in the same quad's right column, less that in its left one.
            DeltaX,
            /// The same between its rows.
            DeltaY,
        }

        impl Operation {
            /// How many operands it has.
            pub fn arity(self) -> usize {
                match self {
                    $(Self::$name => [$(stringify!($operand)),*].len(),)*
                    Self::DeltaX | Self::DeltaY => 1,
                }
            }

            /// Whether it gives a float, as opposed to an integer or a word that it only moves.
            pub fn gives_float(self) -> bool {
                match self {
                    $(Self::$name => stringify!($result) == "f32",)*
                    Self::DeltaX | Self::DeltaY => true,
                }
            }

            /// Sets the register `to` from the registers `from`, which may include it.
            #[inline(always)]
            pub fn apply(self, registers: &mut [Lanes], to: usize, from: [u32; 3]) {
                match self {
                    $(Self::$name => {
                        let [$($operand,)* ..] = from;
                        $(let $operand = &registers[$operand as usize];)*
                        let mut result = Lanes::ZERO;
                        for lane in 0..LANES {
                            $(let $operand: $ty = $operand.get(lane);)*
                            let value: $result = $value;
                            result.0[lane] = value.to_word();
                        }
                        registers[to] = result;
                    })*
                    Self::DeltaX => registers[to] = delta(&registers[from[0] as usize], ACROSS),
                    Self::DeltaY => registers[to] = delta(&registers[from[0] as usize], DOWN),
                }
            }
        }
    };
}

operations! {
    Copy(a: u32) -> u32 = a;
    Select(mask: u32, a: u32, b: u32) -> u32 = a & mask | b & !mask;
    And(a: u32, b: u32) -> u32 = a & b;
    AndNot(a: u32, b: u32) -> u32 = a & !b;
    Or(a: u32, b: u32) -> u32 = a | b;
    Xor(a: u32, b: u32) -> u32 = a ^ b;

    Add(a: f32, b: f32) -> f32 = a + b;
    Sub(a: f32, b: f32) -> f32 = a - b;
    Mul(a: f32, b: f32) -> f32 = a * b;
    Div(a: f32, b: f32) -> f32 = a / b;
    /// Two operations in one instruction. It rounds twice, as they do.
    MulAdd(a: f32, b: f32, c: f32) -> f32 = a * b + c;
    Negate(a: f32) -> f32 = -a;
    Abs(a: f32) -> f32 = a.abs();
    Sign(a: f32) -> f32 = f32::from(a > 0.0) - f32::from(a < 0.0);
    Min(a: f32, b: f32) -> f32 = lesser(a, b);
    Max(a: f32, b: f32) -> f32 = greater(a, b);
    /// NaN becomes `low`, as on most GPUs.
    Clamp(a: f32, low: f32, high: f32) -> f32 = lesser(greater(a, low), high);
    Mix(a: f32, b: f32, part: f32) -> f32 = a * (1.0 - part) + b * part;
    Step(edge: f32, a: f32) -> f32 = if a < edge { 0.0 } else { 1.0 };
    /// The curve of `smoothstep`.
    Ease(a: f32) -> f32 = a * a * (3.0 - 2.0 * a);
    Floor(a: f32) -> f32 = a.floor();
    Ceil(a: f32) -> f32 = a.ceil();
    Trunc(a: f32) -> f32 = a.trunc();
    RoundEven(a: f32) -> f32 = a.round_ties_even();
    Fract(a: f32) -> f32 = a - a.floor();
    Sqrt(a: f32) -> f32 = a.sqrt();
    Sin(a: f32) -> f32 = math::sin(a);
    Cos(a: f32) -> f32 = math::cos(a);
    Atan2(y: f32, x: f32) -> f32 = math::atan2(y, x);
    Exp(a: f32) -> f32 = math::exp(a);
    Exp2(a: f32) -> f32 = math::exp2(a);
    Log2(a: f32) -> f32 = math::log2(a);
    Scale(a: f32, exponent: i32) -> f32 = math::scale(a, exponent.clamp(-252, 254));
    RoundToHalf(a: f32) -> f32 = math::round_to_half(a);
    Less(a: f32, b: f32) -> bool = a < b;
    LessEqual(a: f32, b: f32) -> bool = a <= b;
    Equal(a: f32, b: f32) -> bool = a == b;
    IsNan(a: f32) -> bool = a.is_nan();
    IsInf(a: f32) -> bool = a.is_infinite();

    IntAdd(a: u32, b: u32) -> u32 = a.wrapping_add(b);
    IntSub(a: u32, b: u32) -> u32 = a.wrapping_sub(b);
    IntMul(a: u32, b: u32) -> u32 = a.wrapping_mul(b);
    /// The upper half of the product.
    IntMulHigh(a: i32, b: i32) -> i32 = ((i64::from(a) * i64::from(b)) >> 32) as i32;
    UintMulHigh(a: u32, b: u32) -> u32 = ((u64::from(a) * u64::from(b)) >> 32) as u32;
    IntDiv(a: i32, b: i32) -> i32 = if b == 0 { -1 } else { a.wrapping_div(b) };
    UintDiv(a: u32, b: u32) -> u32 = a.checked_div(b).unwrap_or(u32::MAX);
    IntMin(a: i32, b: i32) -> i32 = a.min(b);
    IntMax(a: i32, b: i32) -> i32 = a.max(b);
    UintMin(a: u32, b: u32) -> u32 = a.min(b);
    UintMax(a: u32, b: u32) -> u32 = a.max(b);
    ShiftLeft(a: u32, count: u32) -> u32 = a.wrapping_shl(count);
    IntShiftRight(a: i32, count: u32) -> i32 = a.wrapping_shr(count);
    UintShiftRight(a: u32, count: u32) -> u32 = a.wrapping_shr(count);
    CountOnes(a: u32) -> u32 = a.count_ones();
    ReverseBits(a: u32) -> u32 = a.reverse_bits();
    /// -1 if no bit is set.
    HighestBit(a: u32) -> u32 = 31u32.wrapping_sub(a.leading_zeros());
    IntLess(a: i32, b: i32) -> bool = a < b;
    UintLess(a: u32, b: u32) -> bool = a < b;
    IntEqual(a: u32, b: u32) -> bool = a == b;

    FromInt(a: i32) -> f32 = a as f32;
    FromUint(a: u32) -> f32 = a as f32;
    FromHalfBits(a: u32) -> f32 = math::from_half_bits(a);
    ToInt(a: f32) -> i32 = a as i32;
    ToUint(a: f32) -> u32 = a as u32;
    ToBits(a: f32) -> u32 = math::canonical(a);
    ToHalfBits(a: f32) -> u32 = math::to_half_bits(a);
}

/// Unlike `f32::min`, this says which zero it gives, and is one instruction.
#[inline(always)]
fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline(always)]
fn delta(values: &Lanes, step: usize) -> Lanes {
    Lanes::from_fn(|lane| values.get::<f32>(lane | step) - values.get::<f32>(lane & !step))
}
