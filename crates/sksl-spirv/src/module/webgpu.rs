//! A last pass over each function of a `webgpu` module, for single instructions that naga mistranslates.
//!
//! Invariant: no operation that can fail has operands that WGSL would evaluate while it compiles. There,
//! an overflow or a division by zero is an error in the shader, even on a path that never runs.

use rustc_hash::FxHashSet;
use spirv::{GlslStd450Op as Glsl, Op, StorageClass};

use super::builder::{Id, Module, NONE, ValueType};
use super::opcode::is_id;

/// The largest exponent that WGSL lets a constant give `ldexp`.
const MAX_EXPONENT: i32 = 128;

/// What WGSL does with an operation on constants.
#[derive(PartialEq)]
enum Evaluation {
    /// It leaves it to the device.
    Never,
    /// It evaluates it, which cannot fail.
    Total,
    /// It evaluates it, and reports a result that is out of range or undefined.
    Partial,
}

fn evaluation(op: Op) -> Evaluation {
    let is_in = |first: Op, last: Op| (first as u32..=last as u32).contains(&(op as u32));
    match op {
        Op::ConvertSToF | Op::ConvertUToF | Op::FNegate => Evaluation::Total,
        _ if is_in(Op::VectorExtractDynamic, Op::Transpose)
            || is_in(Op::Any, Op::FUnordGreaterThanEqual)
            || is_in(Op::BitwiseOr, Op::BitCount) =>
        {
            Evaluation::Total
        }
        _ if op == Op::ExtInst || is_in(Op::ConvertFToU, Op::Dot) => Evaluation::Partial,
        _ if is_in(Op::ShiftRightLogical, Op::ShiftLeftLogical) => Evaluation::Partial,
        _ => Evaluation::Never,
    }
}

impl Module {
    /// The type that `pointer` points to.
    pub fn pointee(&self, pointer: Id) -> Id {
        self.operands(self.type_of(pointer).id)[1]
    }

    /// `value`, stored and loaded again, which ends an expression in the languages that naga writes.
    #[cold]
    pub fn through_memory(&mut self, value: Id) -> Id {
        let ty = self.type_of(value);
        let pointer = self.variable(StorageClass::Function, ty, NONE);
        self.emit(Op::Store, NONE, &[pointer, value]);
        self.emit(Op::Load, ty, &[pointer])
    }

    /// Names a struct in a stripped module too. naga merges equal types, and would then take one block
    /// for the kind of buffer that another is.
    #[cold]
    pub fn keep_apart(&mut self, ty: Id) {
        if !self.keeps_names {
            let name = self.create_with_text(Op::Name, &[ty], &format!("b{ty}"));
            self.names.push(name);
        }
    }

    /// Rewrites the code of `function`, which is complete but has not been ended.
    #[cold]
    pub fn adapt_to_webgpu(&mut self, function: Id) {
        // The results that WGSL evaluates while it compiles.
        let mut evaluated = FxHashSet::default();
        for id in std::mem::take(&mut self.code) {
            let (op, ty) = (self.op(id), self.type_of(id));
            let is_known = |this: &Self, at: usize| {
                let operand = this.resolve(this.operands(id)[at]);
                this.is_constant(operand) || evaluated.contains(&operand)
            };
            let first = if op == Op::ExtInst { 2 } else { 0 };
            let mut values = (first..self.operands(id).len()).filter(|&at| is_id(op, at));
            let are_known = evaluation(op) != Evaluation::Never && values.all(|at| is_known(self, at));
            let mut hidden = self.operands_invalid_if_constant(id);
            hidden.retain(|&at| is_known(self, at));
            if are_known && hidden.is_empty() && evaluation(op) == Evaluation::Partial {
                hidden.push(first);
            }
            for &at in &hidden {
                let value = self.through_memory(self.resolve(self.operands(id)[at]));
                self.set_operand(id, at, value);
            }

            let replacement = match (op, self.operands(id)) {
                // naga writes nothing for this, so a case would fall through and a function lack a result.
                (Op::Unreachable, _) => {
                    let returns = self.type_of(function).id;
                    let result = (self.op(returns) != Op::TypeVoid).then(|| self.zero(returns));
                    let op = if result.is_some() { Op::ReturnValue } else { Op::Return };
                    self.create(op, NONE, result.as_slice())
                }
                // It writes `&&` and `||` for vectors too.
                (Op::LogicalAnd, &[a, b]) if self.is_vector(ty.id) => self.create(Op::Select, ty, &[a, b, a]),
                (Op::LogicalOr, &[a, b]) if self.is_vector(ty.id) => self.create(Op::Select, ty, &[a, a, b]),
                (Op::SNegate, &[value]) if self.is_unsigned(ty.id) => {
                    let zero = self.zero(ty.id);
                    self.create(Op::ISub, ty, &[zero, value])
                }
                // It would write the whole constant for each component that is taken from it.
                (Op::VectorShuffle, &[vector, constants, ref picks @ ..]) if self.is_constant(constants) => {
                    let (width, picks) =
                        (self.width(self.type_of(self.resolve(vector)).id) as u32, picks.to_vec());
                    let scalar = ValueType { id: self.part_type(ty.id, 0), ..ty };
                    let mut part = |pick: u32| match pick.checked_sub(width) {
                        Some(at) => self.operands(constants)[at as usize],
                        None => self.emit(Op::CompositeExtract, scalar, &[vector, pick]),
                    };
                    let parts: Vec<_> = picks.into_iter().map(&mut part).collect();
                    self.create(Op::CompositeConstruct, ty, &parts)
                }
                _ => id,
            };
            if replacement != id {
                self.dissolve(id, replacement);
            }
            self.code.push(replacement);
            evaluated.extend((are_known && hidden.is_empty()).then_some(replacement));
        }
    }

    fn is_unsigned(&self, ty: Id) -> bool {
        let scalar = if self.is_vector(ty) { self.part_type(ty, 0) } else { ty };
        self.operands(scalar) == [32, 0]
    }

    /// The operands that make an instruction an error if they are constant, whatever the others are.
    fn operands_invalid_if_constant(&self, id: Id) -> Vec<usize> {
        let operands = self.operands(id);
        let bits = |at: usize| self.component_bits(self.resolve(operands[at]));
        let unless = |at: usize, is_fine: fn(u32) -> bool| {
            Vec::from_iter((!bits(at).is_some_and(|all| all.into_iter().all(is_fine))).then_some(at))
        };
        let unless_rising = |low: usize, rises: fn(u32, u32) -> bool| match (bits(low), bits(low + 1)) {
            (Some(lows), Some(highs)) if lows.iter().zip(&highs).all(|(&a, &b)| rises(a, b)) => Vec::new(),
            // A bound that is loaded or passed in is no constant.
            _ if operands[low..low + 2].iter().any(|&bound| self.is_left_to_device(bound)) => Vec::new(),
            _ => vec![low + 1],
        };
        match self.op(id) {
            Op::SDiv | Op::UDiv | Op::UMod => unless(1, |divisor| divisor != 0),
            Op::FDiv | Op::FMod => unless(1, |divisor| f32::from_bits(divisor) != 0.0),
            Op::ShiftLeftLogical | Op::ShiftRightLogical | Op::ShiftRightArithmetic => {
                unless(1, |amount| amount < 32)
            }
            // naga divides by the last coordinate.
            Op::ImageSampleProjImplicitLod
            | Op::ImageSampleProjExplicitLod
            | Op::ImageSampleProjDrefImplicitLod
            | Op::ImageSampleProjDrefExplicitLod => vec![1],
            // Lowering has kept an index in range if it saw that it is constant.
            Op::AccessChain => (1..operands.len()).filter(|&at| bits(at).is_none()).collect(),
            Op::ExtInst => match Glsl::from_u32(operands[1]) {
                Some(Glsl::FClamp) => unless_rising(3, |a, b| f32::from_bits(a) <= f32::from_bits(b)),
                Some(Glsl::SClamp) => unless_rising(3, |a, b| a as i32 <= b as i32),
                Some(Glsl::UClamp) => unless_rising(3, |a, b| a <= b),
                Some(Glsl::SmoothStep) => unless_rising(2, |a, b| f32::from_bits(a) < f32::from_bits(b)),
                Some(Glsl::Ldexp) => unless(3, |exponent| exponent as i32 <= MAX_EXPONENT),
                _ => Vec::new(),
            },
            _ => Vec::new(),
        }
    }

    fn is_left_to_device(&self, value: Id) -> bool {
        let value = self.resolve(value);
        !self.is_constant(value) && evaluation(self.op(value)) == Evaluation::Never
    }
}
