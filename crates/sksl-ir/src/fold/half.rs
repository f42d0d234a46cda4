//! 16-bit floats, for `packHalf2x16` and its inverse.
//!
//! The crate `half` would add a fifth to the cold build of every build script, so it only checks these.

const INFINITY: u16 = 0x7c00;
const SIGN: u16 = 0x8000;

/// The bits of the 16-bit float nearest to the finite `value`; of two as near, the even one.
pub(super) fn to_bits(value: f64) -> u16 {
    let exponent = ((value.abs().to_bits() >> 52) as i32 - 1023).clamp(-14, 16);
    // From 1024 for a normal number, so it supplies the lowest bit of the exponent, and carries into it.
    let significand = (value.abs() * 2f64.powi(10 - exponent)).round_ties_even();
    let magnitude = (f64::from((exponent + 14) << 10) + significand).min(INFINITY.into()) as u16;
    if value.is_sign_negative() { magnitude | SIGN } else { magnitude }
}

/// The value of a 16-bit float.
pub(super) fn from_bits(bits: u16) -> f64 {
    let (exponent, fraction) = (i32::from((bits & INFINITY) >> 10), f64::from(bits & 0x3ff));
    let magnitude = match exponent {
        0 => fraction * 2f64.powi(-24),
        31 if fraction == 0.0 => f64::INFINITY,
        31 => f64::NAN,
        _ => (1024.0 + fraction) * 2f64.powi(exponent - 25),
    };
    if bits & SIGN == 0 { magnitude } else { -magnitude }
}

#[cfg(test)]
mod tests {
    use ::half::f16;

    #[test]
    fn every_value_and_every_tie_agrees_with_the_crate() {
        for bits in (0..=u16::MAX).filter(|&bits| f16::from_bits(bits).is_finite()) {
            let value = f16::from_bits(bits).to_f32();
            assert_eq!(super::from_bits(bits).to_bits(), f64::from(value).to_bits());
            let tie = f32::midpoint(value, f16::from_bits(bits + 1).to_f32().clamp(-65536.0, 65536.0));
            for near in [value, tie, tie.next_up(), tie.next_down(), value * 1e9] {
                assert_eq!(super::to_bits(near.into()), f16::from_f32(near).to_bits(), "{near}");
            }
        }
    }
}
