//! The built-in functions that are instructions.

use sksl_ir::{Expr, Intrinsic, Scalar, Ty};
use sksl_syntax::BinaryOp;
use spirv::{GlslStd450Op as Glsl, MemorySemantics, Op, Scope, StorageClass};

use super::context::{Ids, Lowering};
use super::instruction::{Form, Instruction, form};
use crate::module::{Id, NONE};

impl<'a> Lowering<'a> {
    pub(super) fn intrinsic(&mut self, intrinsic: Intrinsic, arguments: &[&'a Expr<'a>], ty: Ty<'a>) -> Id {
        match form(intrinsic, arguments) {
            Form::Value(instruction) => self.compute(instruction, arguments, ty),
            Form::Split(function) => self.split(function, arguments),
            Form::Atomic(op) => self.atomic(op, arguments, ty),
            Form::Barrier(memory) => self.barrier(memory),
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
            Instruction::Core(op) => self.module.pure(op, result, &values),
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

    fn atomic(&mut self, op: Op, arguments: &[&'a Expr<'a>], ty: Ty<'a>) -> Id {
        let place = self.place(arguments[0]);
        let memory = place.memory().expect("an atomic is never copied");
        let scope = if memory.class == StorageClass::Workgroup { Scope::Workgroup } else { Scope::Device };
        let mut operands = Ids::from_slice(&[
            self.pointer(memory, &place),
            self.int(scope as u32),
            self.int(MemorySemantics::RELAXED.bits()),
        ]);
        operands.extend(self.values(&arguments[1..]));
        let result = if ty.is_void() { NONE } else { self.ty(ty).id };
        let value = self.module.emit(op, result, &operands);
        if ty.is_void() { NONE } else { value }
    }

    fn barrier(&mut self, memory: MemorySemantics) -> Id {
        let scope = self.int(Scope::Workgroup as u32);
        let semantics = self.int((MemorySemantics::ACQUIRE_RELEASE | memory).bits());
        self.module.emit(Op::ControlBarrier, NONE, &[scope, scope, semantics]);
        NONE
    }
}
