//! Functions that pack a vector into a `uint`, first component lowest, and unpack it again.

use super::case::Case;
use super::case::Scalar::{Float, Uint};

pub fn cases() -> Vec<Case> {
    let mut cases = Vec::new();
    for (suffix, bits) in [("2x16", 16), ("4x8", 8)] {
        normalized(&mut cases, &format!("Unorm{suffix}"), bits, false);
        normalized(&mut cases, &format!("Snorm{suffix}"), bits, true);
    }
    for (pair, word) in
        [([1.0, -2.5], 0xC100_3C00_u32), ([0.0, 65504.0], 0x7BFF_0000), ([-0.15625, 0.5], 0x3800_B100)]
    {
        cases.push(Case::new("packHalf2x16", [Float.of(&pair)], Uint.of(&[word.into()])));
        cases.push(Case::new("unpackHalf2x16", [Uint.of(&[word.into()])], Float.of(&pair)));
    }
    cases
}

fn normalized(cases: &mut Vec<Case>, format: &str, bits: u32, signed: bool) {
    let shifts = || (0..32).step_by(bits as usize);
    let mask = (1_u32 << bits) - 1;
    let (lowest, scale) = if signed { (-1.0, f64::from(mask >> 1)) } else { (0.0, f64::from(mask)) };

    // Some are out of range, and none is near a tie.
    for vector in [0.25, 1.0, -0.75, 0.0, 2.0, -3.0, 0.125, 0.875].chunks(shifts().len()) {
        let field = |x: f64| (x.clamp(lowest, 1.0) * scale).round() as i32 as u32 & mask;
        let word: u32 = vector.iter().zip(shifts()).map(|(&x, shift)| field(x) << shift).sum();
        cases.push(Case::new(format!("pack{format}"), [Float.of(vector)], Uint.of(&[word.into()])));
    }

    // The most negative field unpacks to -1, not below it.
    for word in [0x8000_7FFF_u32, 0xFFFF_0000, 0xC321_40A7] {
        let component = |shift: u32| {
            let field = word >> shift & mask;
            let wrapped = if signed && field > mask >> 1 { f64::from(mask) + 1.0 } else { 0.0 };
            ((f64::from(field) - wrapped) / scale).max(lowest)
        };
        let vector: Vec<_> = shifts().map(component).collect();
        cases.push(Case::new(format!("unpack{format}"), [Uint.of(&[word.into()])], Float.of(&vector)));
    }
}
