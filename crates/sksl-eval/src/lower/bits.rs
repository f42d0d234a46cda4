//! The built-in functions that take words apart, and put them together.

use sksl_ir::Intrinsic;

use super::context::{Lowering, Value};
use crate::code::{ALL, Reg, ZERO};
use crate::operation::Operation::{self, *};

impl Lowering<'_> {
    /// `operation` on `x` and a constant word.
    fn with_word(&mut self, operation: Operation, x: Reg, word: u32) -> Reg {
        let word = self.word(word);
        self.exact(operation, &[x, word])
    }

    pub(super) fn lowest_bit(&mut self, x: Reg) -> Reg {
        let negated = self.exact(IntSub, &[ZERO, x]);
        let alone = self.exact(And, &[x, negated]);
        self.exact(HighestBit, &[alone])
    }

    /// The highest bit that differs from the sign.
    pub(super) fn highest_bit(&mut self, x: Reg, is_signed: bool) -> Reg {
        let sign = if is_signed { self.with_word(IntShiftRight, x, 31) } else { ZERO };
        let differing = self.exact(Xor, &[x, sign]);
        self.exact(HighestBit, &[differing])
    }

    /// The `count` bits of `x` from `first` on, moved down.
    pub(super) fn extract_bits(&mut self, [x, first, count]: [Reg; 3], is_signed: bool) -> Reg {
        // A shift takes its count modulo 32, so these count from the top.
        let spare = self.exact(IntSub, &[ZERO, count]);
        let above = self.exact(IntSub, &[spare, first]);
        let raised = self.exact(ShiftLeft, &[x, above]);
        let bits = self.exact(if is_signed { IntShiftRight } else { UintShiftRight }, &[raised, spare]);
        let is_empty = self.exact(IntEqual, &[count, ZERO]);
        self.exact(AndNot, &[bits, is_empty])
    }

    pub(super) fn insert_bits(&mut self, [base, bits, first, count]: [Reg; 4]) -> Reg {
        let ones = self.extract_bits([ALL, ZERO, count], false);
        let [mask, placed] = [ones, bits].map(|low| self.exact(ShiftLeft, &[low, first]));
        self.exact(Select, &[mask, placed, base])
    }

    /// The low word of what `uaddCarry` or one of its relatives computes, and the other.
    pub(super) fn wide(&mut self, intrinsic: Intrinsic, [x, y]: [Reg; 2]) -> (Reg, Reg) {
        if let Intrinsic::UmulExtended | Intrinsic::ImulExtended = intrinsic {
            let high = if intrinsic == Intrinsic::UmulExtended { UintMulHigh } else { IntMulHigh };
            return (self.exact(IntMul, &[x, y]), self.exact(high, &[x, y]));
        }
        let adds = intrinsic == Intrinsic::UaddCarry;
        let low = self.exact(if adds { IntAdd } else { IntSub }, &[x, y]);
        let has_wrapped = self.exact(UintLess, &[if adds { low } else { x }, y]);
        (low, self.with_word(And, has_wrapped, 1))
    }

    /// The significand and the exponent.
    pub(super) fn frexp(&mut self, x: Reg) -> (Reg, Reg) {
        let bits = self.exact(ToBits, &[x]);
        let high = self.with_word(UintShiftRight, bits, 23);
        let biased = self.with_word(And, high, 0xff);
        let exponent = self.with_word(IntSub, biased, 126);
        let is_zero = self.exact(IntEqual, &[biased, ZERO]);
        let exponent = self.exact(AndNot, &[exponent, is_zero]);
        let negated = self.exact(IntSub, &[ZERO, exponent]);
        (self.exact(Scale, &[x, negated]), exponent)
    }

    /// One word from the low bits of each of `fields`, the first lowest.
    pub(super) fn join_fields(&mut self, fields: &[Reg]) -> Reg {
        let width = 32 / fields.len() as u32;
        fields.iter().zip(0..).fold(ZERO, |word, (&field, number)| {
            let low = self.with_word(And, field, (1 << width) - 1);
            let placed = self.with_word(ShiftLeft, low, number * width);
            self.exact(Or, &[word, placed])
        })
    }

    /// The `count` equal parts of `word`, the lowest first.
    pub(super) fn fields(&mut self, word: Reg, count: u32, are_signed: bool) -> Value {
        let width = 32 / count;
        let field = |number| {
            let high = self.with_word(ShiftLeft, word, 32 - width * (number + 1));
            self.with_word(if are_signed { IntShiftRight } else { UintShiftRight }, high, 32 - width)
        };
        (0..count).map(field).collect()
    }

    pub(super) fn pack(&mut self, values: &[Reg], are_signed: bool) -> Reg {
        let [low, high] = [if are_signed { -1.0 } else { 0.0 }, 1.0].map(|bound| self.number(bound));
        let fields = self.zip([values], |this, [x]| {
            let held = this.exact(Clamp, &[x, low, high]);
            let scaled = this.by(Mul, held, unit(values.len() as u32, are_signed));
            let whole = this.exact(RoundEven, &[scaled]);
            this.exact(ToInt, &[whole])
        });
        self.join_fields(&fields)
    }

    pub(super) fn unpack(&mut self, word: Reg, count: u32, are_signed: bool) -> Value {
        let fields = self.fields(word, count, are_signed);
        self.zip([&fields], |this, field| {
            let whole = this.exact(FromInt, &field);
            let scaled = this.by(Div, whole, unit(count, are_signed));
            this.by(Max, scaled, -1.0)
        })
    }
}

/// What stands for 1 in each of the `count` fields of a word.
fn unit(count: u32, is_signed: bool) -> f32 {
    ((1 << (32 / count - u32::from(is_signed))) - 1) as f32
}
