//! The operands for which the GLSL, Metal or Vulkan specification leaves a result undefined.
//!
//! Invariant: all that is known of a hazard is in its row: when it is met, and what to tell the user.

use crate::Number;
use crate::lanes::{LANES, Lanes, Word};

macro_rules! hazards {
    ($($name:ident($($operand:ident: $ty:ty),*) if $is_met:expr => $message:literal, $label:literal, $cure:literal;)*) => {
        /// A way to get an undefined result.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Hazard {
            $(#[doc = $message] $name,)*
        }

        impl Hazard {
            /// The lanes whose operands meet it.
            pub(crate) fn lanes(self, operands: [&Lanes; 3]) -> Lanes {
                let mut met = Lanes::ZERO;
                match self {
                    $(Self::$name => {
                        let [$($operand,)* ..] = operands;
                        for lane in 0..LANES {
                            $(let $operand: $ty = $operand.get(lane);)*
                            // Some are only there to be shown.
                            let _ = ($($operand,)*);
                            met.0[lane] = bool::to_word($is_met);
                        }
                    })*
                }
                met
            }

            /// What has happened.
            pub fn message(self) -> &'static str {
                match self {
                    $(Self::$name => $message,)*
                }
            }

            /// The values of these operands, in words.
            pub(crate) fn describe(self, operands: [u32; 3]) -> String {
                match self {
                    $(Self::$name => {
                        let [$($operand,)* ..] = operands;
                        let mut text = $label.to_owned();
                        $(let value = Number::from(<$ty>::from_word($operand)).to_string();
                        text = text.replace(concat!("{", stringify!($operand), "}"), &value);)*
                        text
                    })*
                }
            }

            /// What is usually done about it.
            pub fn cure(self) -> &'static str {
                match self {
                    $(Self::$name => $cure,)*
                }
            }
        }
    };
}

hazards! {
    NegativeBase(x: f32, y: f32) if x < 0.0 =>
        "`pow` of a negative number is undefined", "this is `pow({x}, {y})`",
        "keep the base from going below zero with `max(x, 0)` or `abs(x)`; for a square, write `x * x`";
    ZeroBase(x: f32, y: f32) if (x == 0.0) & (y <= 0.0) =>
        "`pow` of zero is undefined unless the exponent is positive", "this is `pow({x}, {y})`",
        "keep the base above zero, as in `max(x, 0.0001)`";
    NegativeRoot(x: f32) if x < 0.0 =>
        "`sqrt` of a negative number is undefined", "the argument is {x}",
        "keep the argument from going below zero, as in `sqrt(max(x, 0))`";
    InverseRoot(x: f32) if x <= 0.0 =>
        "`inversesqrt` is undefined unless its argument is positive", "the argument is {x}",
        "keep the argument above zero, as in `max(x, 0.0001)`";
    Logarithm(x: f32) if x <= 0.0 =>
        "a logarithm is undefined unless its argument is positive", "the argument is {x}",
        "keep the argument above zero, as in `max(x, 0.0001)`";
    Arc(x: f32) if x.abs() > 1.0 =>
        "`asin` and `acos` are undefined outside -1 to 1", "the argument is {x}",
        "rounding alone can lead there, so write `clamp(x, -1, 1)`";
    AngleOfOrigin(y: f32, x: f32) if (y == 0.0) & (x == 0.0) =>
        "`atan` of the point (0, 0) is undefined", "this is `atan({y}, {x})`",
        "choose an angle for that point yourself, or move it a little: `atan(y, x + 0.000001)`";
    AreaCosine(x: f32) if x < 1.0 =>
        "`acosh` is undefined below 1", "the argument is {x}",
        "write `acosh(max(x, 1))`";
    AreaTangent(x: f32) if x.abs() >= 1.0 =>
        "`atanh` is undefined unless its argument lies between -1 and 1", "the argument is {x}",
        "write `clamp(x, -0.999, 0.999)`";
    NoDirection(length: f32) if length == 0.0 =>
        "`normalize` of a zero vector is undefined", "the length is {length}",
        "divide by a length that stays positive: `v / max(length(v), 0.0001)`";
    Singular(determinant: f32) if determinant == 0.0 =>
        "this matrix has no inverse", "its determinant is {determinant}",
        "test the determinant first, or have the host pass the inverse";
    ReversedEdges(low: f32, high: f32) if low > high =>
        "`smoothstep` with reversed edges is undefined", "the edges are {low} and {high}",
        "put the lesser edge first, and subtract from 1: `1 - smoothstep(low, high, x)`";
    EqualEdges(low: f32, high: f32) if low == high =>
        "`smoothstep` with equal edges is undefined", "the edges are {low} and {high}",
        "keep the edges apart, as in `smoothstep(low, max(high, low + 0.001), x)`";
    ReversedBounds(low: f32, high: f32) if low > high =>
        "`clamp` with reversed bounds is undefined", "the bounds are {low} and {high}",
        "put the lesser bound first, or say which one wins: `min(max(x, low), high)`";
    ReversedIntBounds(low: i32, high: i32) if low > high =>
        "`clamp` with reversed bounds is undefined", "the bounds are {low} and {high}",
        "put the lesser bound first, or say which one wins: `min(max(x, low), high)`";
    ReversedUintBounds(low: u32, high: u32) if low > high =>
        "`clamp` with reversed bounds is undefined", "the bounds are {low} and {high}",
        "put the lesser bound first, or say which one wins: `min(max(x, low), high)`";
    ZeroModulus(y: f32, x: f32) if y == 0.0 =>
        "`mod` by zero is undefined", "this is `mod({x}, {y})`",
        "keep the divisor from zero, as in `max(y, 0.0001)`";
    ZeroDivisor(divisor: i32, dividend: i32) if divisor == 0 =>
        "an integer division by zero is undefined", "this divides {dividend} by {divisor}",
        "keep the divisor from zero, as in `max(n, 1)`";
    NegativeRemainder(a: i32, b: i32) if (a < 0) | (b < 0) =>
        "`%` of a negative number is undefined in GLSL", "this is `{a} % {b}`",
        "write `a - b * (a / b)`, or add a multiple of `b` first";
    Shift(count: i32) if !(0..32).contains(&count) =>
        "a shift is undefined unless its count lies from 0 to 31", "the count is {count}",
        "write `count & 31`";
    BeyondInt(x: f32) if !(-2_147_483_648.0..2_147_483_648.0).contains(&x) =>
        "converting a number that no `int` can hold is undefined", "the number is {x}",
        "bring it into range first, with `clamp` or `mod`";
    BeyondUint(x: f32) if (x <= -1.0) | (x >= 4_294_967_296.0) =>
        "converting a number that no `uint` can hold is undefined", "the number is {x}",
        "convert a negative number to `int` first, as in `uint(int(x))`";
    Index(index: i32, length: i32) if !(0..length).contains(&index) =>
        "an index out of range is undefined", "the index is {index}, and the length {length}",
        "keep it in range with `clamp`";
    LoneDerivative(value: f32, has_neighbours: bool) if !has_neighbours =>
        "a derivative is undefined where neighbouring pixels take different paths",
        "the value is {value}, and not all of its neighbours get here",
        "take the derivative before the branch, the loop or the `return`";
}
