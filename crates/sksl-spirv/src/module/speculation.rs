//! Which instructions may run where the program would have skipped them.
//!
//! Invariant: such an instruction can neither trap, race nor be undefined, whatever its operands turn out
//! to be. An opcode that is not listed here is never speculated.

use spirv::{GlslStd450Op as Glsl, Op, StorageClass};

use super::builder::{Id, Module};

impl Module {
    pub fn can_speculate(&self, id: Id) -> bool {
        let (op, operands) = (self.op(id), self.operands(id));
        let is_in = |first: Op, last: Op| (first as u32..=last as u32).contains(&(op as u32));
        match op {
            Op::Load => self.is_own_variable(operands[0]),
            // The lowest integer overflows when it is divided by -1.
            Op::SDiv => self.is_constant_where(operands[1], |divisor| !matches!(divisor as i32, 0 | -1)),
            Op::UDiv | Op::UMod => self.is_constant_where(operands[1], |divisor| divisor != 0),
            Op::FDiv | Op::FMod => {
                self.is_constant_where(operands[1], |divisor| f32::from_bits(divisor).is_normal())
            }
            Op::ShiftLeftLogical | Op::ShiftRightLogical | Op::ShiftRightArithmetic => {
                self.is_constant_where(operands[1], |amount| amount < u32::BITS)
            }
            Op::ExtInst => {
                Glsl::from_u32(operands[1]).is_some_and(|function| self.is_total(function, &operands[2..]))
            }
            Op::ConvertSToF | Op::ConvertUToF | Op::Bitcast | Op::BitCount => true,
            _ => {
                is_in(Op::VectorShuffle, Op::Transpose)
                    || is_in(Op::SNegate, Op::FMul)
                    || is_in(Op::VectorTimesScalar, Op::Dot)
                    || is_in(Op::Any, Op::FUnordGreaterThanEqual)
                    || is_in(Op::BitwiseOr, Op::Not)
            }
        }
    }

    /// Whether `pointer` is a whole variable that always has a value, and that no other invocation writes.
    fn is_own_variable(&self, pointer: Id) -> bool {
        use StorageClass::{Function, Input, Private};
        self.op(pointer) == Op::Variable
            && matches!(StorageClass::from_u32(self.operands(pointer)[0]), Some(Function | Private | Input))
    }

    /// Whether `function` is defined for every value that its `arguments` can have.
    fn is_total(&self, function: Glsl, arguments: &[Id]) -> bool {
        use Glsl::*;
        let float = f32::from_bits;
        match function {
            FClamp => self.are_constants_where(&arguments[1..], |low, high| float(low) <= float(high)),
            SClamp => self.are_constants_where(&arguments[1..], |low, high| low as i32 <= high as i32),
            UClamp => self.are_constants_where(&arguments[1..], |low, high| low <= high),
            SmoothStep => self.are_constants_where(arguments, |low, high| float(low) < float(high)),
            RoundEven | Trunc | Floor | Ceil | Fract | FAbs | SAbs | FSign | SSign => true,
            Radians | Degrees | Sin | Cos | Tan | Atan | Sinh | Cosh | Tanh | Asinh | Exp | Exp2 => true,
            FMin | SMin | UMin | FMax | SMax | UMax | FMix | Step | Fma => true,
            Length | Distance | Cross | FaceForward | Reflect | Refract | Determinant => true,
            FindILsb | FindSMsb | FindUMsb => true,
            _ => false,
        }
    }

    /// Whether `value` is a constant, and `holds` for the bits of each component.
    fn is_constant_where(&self, value: Id, holds: impl Fn(u32) -> bool) -> bool {
        self.component_bits(value).is_some_and(|bits| bits.into_iter().all(holds))
    }

    /// Whether the first two `values` are constants, and `holds` for each pair of components.
    fn are_constants_where(&self, values: &[Id], holds: impl Fn(u32, u32) -> bool) -> bool {
        let both = self.component_bits(values[0]).zip(self.component_bits(values[1]));
        both.is_some_and(|(first, second)| first.into_iter().zip(second).all(|(a, b)| holds(a, b)))
    }
}
