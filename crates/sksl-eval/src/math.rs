//! Elementary functions, built from the operations that IEEE 754 rounds exactly.
//!
//! Invariant: each gives the same bits on every machine, within a few units in the last place of the true
//! value. None has a branch that cannot become a choice of values, so loops over them vectorise.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, LN_2, LOG2_E, PI, SQRT_2};

/// Adding this to a small number rounds it to a whole one, which is left in the low bits of the sum.
const ROUNDER: f32 = 1.5 * (1 << 23) as f32;
const WIDE_ROUNDER: f64 = 1.5 * (1u64 << 52) as f64;

/// The polynomial with these coefficients, highest power first.
#[inline(always)]
fn polynomial<const N: usize>(x: f32, coefficients: [f32; N]) -> f32 {
    coefficients[1..].iter().fold(coefficients[0], |sum, coefficient| sum * x + coefficient)
}

/// `x`, kept from `low` to `high`. NaN stays NaN.
#[inline(always)]
fn confine(x: f32, low: f32, high: f32) -> f32 {
    let x = if x < low { low } else { x };
    if x > high { high } else { x }
}

/// The sine of `turns` times π. Hash functions take the sine of large numbers, hence the wide argument.
#[inline(always)]
fn sin_pi(turns: f64) -> f32 {
    let rounded = turns + WIDE_ROUNDER;
    let angle = (turns - (rounded - WIDE_ROUNDER)) * std::f64::consts::PI;
    // An odd number of half turns changes the sign.
    let angle = f64::from_bits(angle.to_bits() ^ rounded.to_bits() << 63) as f32;
    // Near Taylor's, but fitted to a quarter turn, at whose end they give exactly 1.
    let series = [-2.36e-8, 2.7526e-6, -1.984_09e-4, 8.333_331e-3, -1.0 / 6.0];
    let square = angle * angle;
    confine(angle + angle * square * polynomial(square, series), -1.0, 1.0)
}

/// The sine of an angle in radians.
#[inline(always)]
pub fn sin(x: f32) -> f32 {
    sin_pi(f64::from(x) * std::f64::consts::FRAC_1_PI)
}

/// The cosine of an angle in radians.
#[inline(always)]
pub fn cos(x: f32) -> f32 {
    sin_pi(f64::from(x) * std::f64::consts::FRAC_1_PI + 0.5)
}

/// The angle of the point (x, y).
#[inline(always)]
pub(crate) fn atan2(y: f32, x: f32) -> f32 {
    let is_steep = y.abs() > x.abs();
    let (near, far) = if is_steep { (x.abs(), y.abs()) } else { (y.abs(), x.abs()) };
    // Beyond an eighth of a half turn, the angle is measured from the diagonal.
    let is_wide = near > (SQRT_2 - 1.0) * far;
    let (rise, run) = if is_wide { (near - far, near + far) } else { (near, far) };
    let slope = rise / if run == 0.0 { 1.0 } else { run };
    let series = [-1.0 / 15.0, 1.0 / 13.0, -1.0 / 11.0, 1.0 / 9.0, -1.0 / 7.0, 1.0 / 5.0, -1.0 / 3.0];
    let square = slope * slope;
    let angle = slope + slope * square * polynomial(square, series) + if is_wide { FRAC_PI_4 } else { 0.0 };
    let angle = if is_steep { FRAC_PI_2 - angle } else { angle };
    let angle = if x < 0.0 { PI - angle } else { angle };
    if y < 0.0 { -angle } else { angle }
}

/// `x` times 2 to the power `exponent`, which lies from -252 to 254.
#[inline(always)]
pub(crate) fn scale(x: f32, exponent: i32) -> f32 {
    let power = |exponent: i32| f32::from_bits((exponent.wrapping_add(127) as u32) << 23);
    x * power(exponent >> 1) * power(exponent.wrapping_sub(exponent >> 1))
}

/// e to the power `rest`, which is small, times 2 to the power that `rounded` holds in its low bits.
#[inline(always)]
fn exponential(rest: f32, rounded: f32) -> f32 {
    let series = [1.0 / 5040.0, 1.0 / 720.0, 1.0 / 120.0, 1.0 / 24.0, 1.0 / 6.0, 0.5, 1.0, 1.0];
    let exponent = rounded.to_bits().wrapping_sub(ROUNDER.to_bits()) as i32;
    // As on a GPU, a result too small for a normal float is zero. A CPU is very slow to make any other.
    let significand = if rounded < ROUNDER - 125.0 { 0.0 } else { polynomial(rest, series) };
    scale(significand, exponent)
}

#[inline(always)]
pub(crate) fn exp2(x: f32) -> f32 {
    let x = confine(x, -130.0, 130.0);
    let rounded = x + ROUNDER;
    exponential((x - (rounded - ROUNDER)) * LN_2, rounded)
}

#[inline(always)]
pub(crate) fn exp(x: f32) -> f32 {
    /// The logarithm of 2 in two parts, the first so short that its multiples are exact.
    const PARTS: [f32; 2] = [355.0 / 512.0, -2.121_944_4e-4];
    let x = confine(x, -90.0, 90.0);
    let rounded = x * LOG2_E + ROUNDER;
    let whole = rounded - ROUNDER;
    exponential(x - whole * PARTS[0] - whole * PARTS[1], rounded)
}

#[inline(always)]
pub(crate) fn log2(x: f32) -> f32 {
    let is_tiny = x < f32::MIN_POSITIVE;
    let bits = (x * if is_tiny { (1 << 24) as f32 } else { 1.0 }).to_bits();
    // This leaves a significand from √½ to √2.
    let exponent = bits.wrapping_sub((SQRT_2 / 2.0).to_bits()) as i32 >> 23;
    let significand = f32::from_bits(bits.wrapping_sub((exponent as u32) << 23));
    let ratio = (significand - 1.0) / (significand + 1.0);
    let series = [1.0 / 9.0, 1.0 / 7.0, 1.0 / 5.0, 1.0 / 3.0, 1.0].map(|term| term * 2.0 * LOG2_E);
    let whole = exponent as f32 - if is_tiny { 24.0 } else { 0.0 };
    let result = whole + ratio * polynomial(ratio * ratio, series);
    let result = if x == f32::INFINITY { x } else { result };
    let result = if x == 0.0 { f32::NEG_INFINITY } else { result };
    if x >= 0.0 { result } else { f32::NAN }
}

/// The nearest value of a 16-bit float; of two as near, the even one.
#[inline(always)]
pub fn round_to_half(x: f32) -> f32 {
    // In the sum with a number 2^13 times as large, only eleven bits of `x` are left.
    let binade = f32::from_bits(x.to_bits() & f32::INFINITY.to_bits());
    let rounder = confine(binade, 1.0 / 16384.0, 65536.0) * 8192.0;
    let rounded = x.abs() + rounder - rounder;
    (if rounded > 65504.0 { f32::INFINITY } else { rounded }).copysign(x)
}

/// The distance between the exponent biases of the two formats, as a factor.
const REBIAS: f32 = f32::from_bits((127 + 112) << 23);

#[inline(always)]
pub(crate) fn to_half_bits(x: f32) -> u32 {
    let magnitude = (round_to_half(x).abs() / REBIAS).to_bits() >> 13 & 0x7fff;
    if x.is_nan() { 0x7e00 } else { magnitude | x.to_bits() >> 16 & 0x8000 }
}

#[inline(always)]
pub(crate) fn from_half_bits(bits: u32) -> f32 {
    let shifted = (bits & 0x7fff) << 13;
    let is_special = bits & 0x7c00 == 0x7c00;
    let finite = (f32::from_bits(shifted) * REBIAS).to_bits();
    f32::from_bits(
        if is_special { shifted | f32::INFINITY.to_bits() } else { finite } | (bits & 0x8000) << 16,
    )
}

/// `x` with the one NaN that every machine has. Processors differ in the sign and the payload of theirs.
#[inline(always)]
pub(crate) fn canonical(x: f32) -> u32 {
    if x.is_nan() { 0x7fc0_0000 } else { x.to_bits() }
}

#[cfg(test)]
mod tests {
    use half::f16;

    use super::*;

    /// The largest error from `low` to `high`, relative to the true value or to `floor` if that is larger.
    fn worst(ours: fn(f32) -> f32, truth: fn(f64) -> f64, [low, high]: [f32; 2], floor: f64) -> f64 {
        let error = |step: u32| {
            let x = low + (high - low) * (step as f32 / 20_000.0);
            let wanted = truth(x.into());
            (f64::from(ours(x)) - wanted).abs() / wanted.abs().max(floor)
        };
        (0..=20_000).map(error).max_by(f64::total_cmp).unwrap()
    }

    #[test]
    fn each_function_is_within_four_units_in_the_last_place() {
        let errors = [
            worst(sin, f64::sin, [-7.0, 7.0], 1e-6),
            worst(sin, f64::sin, [-1e6, 1e6], 1e-2),
            worst(cos, f64::cos, [-7.0, 7.0], 1e-6),
            worst(exp, f64::exp, [-85.0, 88.0], 0.0),
            worst(exp2, f64::exp2, [-125.0, 127.9], 0.0),
            worst(log2, f64::log2, [1e-3, 4.0], 1e-6),
            worst(log2, f64::log2, [1e-42, 1e-37], 0.0),
            worst(|y| atan2(y, 1.0), f64::atan, [-9.0, 9.0], 1e-6),
            worst(|x| atan2(-2.0, x), |x| (-2f64).atan2(x), [-9.0, 9.0], 0.0),
        ];
        assert!(errors.iter().all(|&error| error < 4.0 * f64::from(f32::EPSILON)), "{errors:?}");
    }

    #[test]
    fn round_arguments_give_exact_results() {
        assert_eq!([sin(0.0), cos(0.0), exp(0.0), exp2(10.0), log2(0.125)], [0.0, 1.0, 1.0, 1024.0, -3.0]);
        assert_eq!([exp(-1e9), exp(1e9), log2(0.0)], [0.0, f32::INFINITY, f32::NEG_INFINITY]);
        assert_eq!(atan2(f32::INFINITY, 1.0), FRAC_PI_2);
        assert!([sin(f32::INFINITY), exp(f32::NAN), exp2(f32::NAN), log2(-1.0)].iter().all(|x| x.is_nan()));
    }

    #[test]
    fn every_half_and_every_tie_agrees_with_the_crate() {
        for bits in (0..=u16::MAX).filter(|&bits| !f16::from_bits(bits).is_nan()) {
            let value = f16::from_bits(bits).to_f32();
            assert_eq!(from_half_bits(bits.into()).to_bits(), value.to_bits());
            let tie = f32::midpoint(value, f16::from_bits(bits + 1).to_f32().clamp(-65536.0, 65536.0));
            for near in [value, tie, tie.next_up(), tie.next_down(), value * 1e9] {
                let wanted = f16::from_f32(near);
                assert!(near.is_nan() || to_half_bits(near) == u32::from(wanted.to_bits()), "{near}");
            }
        }
    }
}
