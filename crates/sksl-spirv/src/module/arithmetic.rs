//! Arithmetic, comparisons and conversions on scalars and vectors, folded where the operands allow.
//!
//! Invariant: folding gives what a device would compute. Floating-point operations are never
//! reassociated, and what Vulkan leaves undefined or open to flushing is left to the device.

use smallvec::SmallVec;
use spirv::{Decoration, GlslStd450Op, Op};

use super::builder::{Id, Module, ValueType};
use super::constant::Bits;

const ONE: u32 = 1f32.to_bits();

impl Module {
    /// An operation on one or two values that works by component, or `OpAll` or `OpAny`.
    pub fn apply(&mut self, op: Op, ty: ValueType, operands: &[Id]) -> Id {
        let has_constant = self.optimize && operands.iter().any(|&operand| self.is_constant(operand));
        has_constant
            .then(|| self.fold(op, ty.id, operands))
            .flatten()
            .unwrap_or_else(|| self.pure(op, ty, operands))
    }

    /// A function of `GLSL.std.450`.
    pub fn glsl(&mut self, function: GlslStd450Op, ty: ValueType, arguments: &[Id]) -> Id {
        let mut operands = SmallVec::<[u32; 6]>::from_slice(&[self.glsl, function as u32]);
        operands.extend_from_slice(arguments);
        self.pure(Op::ExtInst, ty, &operands)
    }

    /// Keeps drivers from fusing or reordering any arithmetic on floats. All functions must have ended.
    #[cold]
    pub fn forbid_contraction(&mut self) {
        use Op::*;
        for at in 0..self.functions.len() {
            let (id, op) = (self.functions[at], self.op(self.functions[at]));
            let is_product = (VectorTimesScalar as u32..=Dot as u32).contains(&(op as u32));
            if is_product || matches!(op, FNegate | FAdd | FSub | FMul | FDiv | FMod) {
                self.decorate(&[id], Decoration::NoContraction, None);
            }
        }
    }

    fn fold(&mut self, op: Op, ty: Id, operands: &[Id]) -> Option<Id> {
        let (left, right) = (operands[0], *operands.last()?);
        match (self.is_constant(left), self.is_constant(right)) {
            (true, true) => {}
            (false, _) => return apply_identity(op, self.splatted_bits(right)?, right, left),
            _ if is_commutative(op) => return apply_identity(op, self.splatted_bits(left)?, left, right),
            _ => return None,
        }
        let (a, b) = (self.component_bits(left)?, self.component_bits(right)?);
        let mut bits = Bits::new();
        match op {
            Op::All => bits.push(u32::from(!a.contains(&0))),
            Op::Any => bits.push(u32::from(a.contains(&1))),
            _ => {
                for (&a, &b) in a.iter().zip(b.iter().cycle()) {
                    bits.push(fold_component(op, a, b)?);
                }
            }
        }
        Some(self.constant_from_bits(ty, &bits))
    }
}

fn is_commutative(op: Op) -> bool {
    matches!(op, Op::IAdd | Op::IMul | Op::FMul | Op::LogicalAnd | Op::LogicalOr | Op::LogicalEqual)
}

/// `other op constant`, where that is one of the two. Each component of the constant has these `bits`.
fn apply_identity(op: Op, bits: u32, constant: Id, other: Id) -> Option<Id> {
    match (op, bits) {
        (Op::IAdd | Op::ISub | Op::FSub | Op::LogicalOr, 0)
        | (Op::IMul | Op::SDiv | Op::UDiv | Op::LogicalAnd | Op::LogicalEqual, 1)
        | (Op::FMul | Op::FDiv | Op::VectorTimesScalar, ONE) => Some(other),
        (Op::IMul | Op::LogicalAnd, 0) | (Op::LogicalOr, 1) => Some(constant),
        _ => None,
    }
}

fn fold_component(op: Op, a: u32, b: u32) -> Option<u32> {
    let (i, j, x, y) = (a as i32, b as i32, f32::from_bits(a), f32::from_bits(b));
    let is_plain = |value: f32| value.is_normal() || value == 0.0;
    let float = |value: f32| [x, y, value].into_iter().all(is_plain).then(|| value.to_bits());
    let compare = |holds: bool| (is_plain(x) && is_plain(y)).then_some(u32::from(holds));
    Some(match op {
        Op::FAdd => float(x + y)?,
        Op::FSub => float(x - y)?,
        Op::FMul | Op::VectorTimesScalar => float(x * y)?,
        Op::FDiv => float(x / y)?,
        Op::FNegate => float(-x)?,
        Op::FOrdEqual => compare(x == y)?,
        Op::FUnordNotEqual => compare(x != y)?,
        Op::FOrdLessThan => compare(x < y)?,
        Op::FOrdGreaterThan => compare(x > y)?,
        Op::FOrdLessThanEqual => compare(x <= y)?,
        Op::FOrdGreaterThanEqual => compare(x >= y)?,
        Op::IAdd => a.wrapping_add(b),
        Op::ISub => a.wrapping_sub(b),
        Op::IMul => a.wrapping_mul(b),
        Op::SDiv => i.checked_div(j)? as u32,
        Op::UDiv => a.checked_div(b)?,
        Op::UMod => a.checked_rem(b)?,
        Op::SNegate => a.wrapping_neg(),
        Op::Not => !a,
        Op::ShiftLeftLogical => a.checked_shl(b)?,
        Op::ShiftRightLogical => a.checked_shr(b)?,
        Op::ShiftRightArithmetic => i.checked_shr(b)? as u32,
        Op::BitwiseAnd | Op::LogicalAnd => a & b,
        Op::BitwiseOr | Op::LogicalOr => a | b,
        Op::BitwiseXor | Op::LogicalNotEqual => a ^ b,
        Op::LogicalNot => a ^ 1,
        Op::IEqual | Op::LogicalEqual => u32::from(a == b),
        Op::INotEqual => u32::from(a != b),
        Op::SLessThan => u32::from(i < j),
        Op::SGreaterThan => u32::from(i > j),
        Op::SLessThanEqual => u32::from(i <= j),
        Op::SGreaterThanEqual => u32::from(i >= j),
        Op::ULessThan => u32::from(a < b),
        Op::UGreaterThan => u32::from(a > b),
        Op::ULessThanEqual => u32::from(a <= b),
        Op::UGreaterThanEqual => u32::from(a >= b),
        Op::ConvertSToF => (i as f32).to_bits(),
        Op::ConvertUToF => (a as f32).to_bits(),
        Op::ConvertFToS => i32::try_from(x as i64).ok()? as u32,
        Op::ConvertFToU => u32::try_from(x as i64).ok()?,
        // Only casts between integers come here, so no constant is ever infinite or NaN.
        Op::Bitcast => a,
        _ => return None,
    })
}
