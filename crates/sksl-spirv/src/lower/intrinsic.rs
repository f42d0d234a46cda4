//! The built-in functions that are instructions.

use sksl_ir::{Expr, Intrinsic, Scalar, Ty};
use sksl_syntax::BinaryOp;
use spirv::{Capability, GlslStd450Op as Glsl, Op};

use super::context::Lowering;
use super::instruction::{Form, Instruction, form};
use crate::module::{Id, NONE};

impl<'a> Lowering<'a> {
    pub(super) fn intrinsic(&mut self, intrinsic: Intrinsic, arguments: &[&'a Expr<'a>], ty: Ty<'a>) -> Id {
        match form(intrinsic, arguments) {
            Form::Value(instruction) => self.compute(instruction, arguments, ty),
            Form::Split(function) => self.split(function, arguments),
            Form::Atomic(op) => self.atomic(op, arguments, ty),
            Form::Wide(op) => self.wide(op, arguments),
            Form::Interpolate(function) => self.interpolate(function, arguments, ty),
            Form::ArrayLength => self.unsized_length(arguments[0]),
            Form::Barrier(op, scope, memory) => self.barrier(op, scope, memory),
            Form::Lookup(lookup) => self.look_up(lookup, arguments, ty),
            Form::Gather => self.gather(arguments, ty),
            Form::QueryLevel => self.query_level(arguments, ty),
            Form::Eval => self.eval_child(arguments),
            Form::Image(access) => self.access_image(access, arguments, ty),
        }
    }

    fn compute(&mut self, instruction: Instruction, arguments: &[&'a Expr<'a>], ty: Ty<'a>) -> Id {
        let mut values = self.values(arguments);
        let result = self.ty(ty);
        if self.options.webgpu
            && let Some(value) = self.webgpu_instruction(instruction, &values, arguments[0].ty, ty)
        {
            return value;
        }
        if let Instruction::Widened(_) | Instruction::Modulo = instruction {
            for (value, argument) in values.iter_mut().zip(arguments) {
                *value = self.widen((*value, argument.ty), ty);
            }
        }
        match instruction {
            Instruction::Core(op) => {
                if (Op::DPdxFine as u32..=Op::FwidthCoarse as u32).contains(&(op as u32)) {
                    self.module.require(Capability::DerivativeControl);
                }
                self.module.pure(op, result, &values)
            }
            Instruction::Folding(op) => self.module.apply(op, result, &values),
            Instruction::Extended(function) | Instruction::Widened(function) => {
                self.module.glsl(function, result, &values)
            }
            Instruction::Modulo => self.module.pure(Op::FMod, result, &values),
            Instruction::Saturate => {
                values.extend([0.0, 1.0].map(|bound| self.number(ty, bound)));
                self.module.glsl(Glsl::FClamp, result, &values)
            }
            Instruction::Select => self.module.select(result, values[2], values[1], values[0]),
            Instruction::ByColumn(op) => self.by_column(op, ty, &[(values[0], ty), (values[1], ty)]),
            Instruction::Flipped(op) => {
                if op != Op::DPdy {
                    self.module.require(Capability::DerivativeControl);
                }
                let value = self.module.pure(op, result, &values);
                let Some([_, sign]) = self.rt_flip() else { return value };
                self.arithmetic(BinaryOp::Mul, (value, ty), (sign, Ty::scalar(Scalar::Float)), ty)
            }
        }
    }

    /// `modf` and `frexp`, which return one part and write the other.
    fn split(&mut self, function: Glsl, arguments: &[&'a Expr<'a>]) -> Id {
        let (value, target) = (self.value(arguments[0]), self.place(arguments[1]));
        let [returned, written] = if self.options.webgpu {
            self.webgpu_split(function, (value, arguments[0].ty), arguments[1].ty)
        } else {
            let parts = [self.ty(arguments[0].ty), self.ty(arguments[1].ty)];
            let pair = self.module.global(Op::TypeStruct, NONE, &parts.map(|part| part.id));
            let both = self.module.glsl(function, pair.into(), &[value]);
            [0, 1].map(|at| self.module.extract(parts[at].relaxed, both, at as u32))
        };
        self.store(&target, written);
        returned
    }

    /// A sum or a difference returns its low half and writes the high one. A product writes both, the high one first.
    fn wide(&mut self, op: Op, arguments: &[&'a Expr<'a>]) -> Id {
        let (ty, values) = (arguments[0].ty, self.values(&arguments[..2]));
        let targets = Vec::from_iter(arguments[2..].iter().map(|target| self.place(target)));
        let [low, high] = if self.options.webgpu {
            self.webgpu_wide(op, (values[0], ty), (values[1], ty))
        } else {
            let half = self.ty(ty).id;
            let pair = self.module.global(Op::TypeStruct, NONE, &[half; 2]);
            let both = self.module.pure(op, pair.into(), &values);
            [0, 1].map(|at| self.module.extract(false, both, at))
        };
        targets.iter().zip([high, low]).for_each(|(target, half)| self.store(target, half));
        if targets.len() == 1 { low } else { NONE }
    }

    fn interpolate(&mut self, function: Glsl, arguments: &[&'a Expr<'a>], ty: Ty<'a>) -> Id {
        self.module.require(Capability::InterpolationFunction);
        let input = self.place(arguments[0]);
        let pointer = self.pointer(input.memory().expect("an input is a variable"), &input);
        let mut operands = self.values(&arguments[1..]);
        operands.insert(0, pointer);
        let (whole, result) = (self.ty(input.ty), self.ty(ty));
        let value = self.module.glsl(function, whole, &operands);
        input.mask.map_or(value, |mask| self.module.shuffle(result, value, value, mask.lanes()))
    }

    /// The length of the last array of a buffer, or else of an array of distances.
    fn unsized_length(&mut self, array: &'a Expr<'a>) -> Id {
        let place = self.place(array);
        let memory = place.memory().expect("an unsized array is never copied");
        let whole = self.module.pointee(memory.pointer);
        if memory.rules.is_none() {
            return self.module.operands(whole)[1];
        }
        self.require_indexing(memory, &place);
        let (block, member) = match self.padded_path(memory, &place).0[..] {
            [element, member] => {
                let ty = self.module.pointer_type(memory.class, self.module.part_type(whole, 0));
                (self.module.pure(Op::AccessChain, ty.into(), &[memory.pointer, element]), member)
            }
            ref indices => (memory.pointer, indices[0]),
        };
        let (member, unsigned) =
            (self.module.bits(member).expect("a field is known"), Ty::scalar(Scalar::Uint));
        let ty = self.ty(unsigned);
        let length = self.module.pure(Op::ArrayLength, ty, &[block, member]);
        self.convert(length, unsigned, Ty::scalar(Scalar::Int))
    }
}
