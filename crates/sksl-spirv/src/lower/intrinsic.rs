//! The built-in functions that are instructions.

use sksl_ir::Intrinsic::{self, *};
use sksl_ir::{Expr, Scalar, Ty};
use sksl_syntax::BinaryOp;
use spirv::{GlslStd450Op as Glsl, MemorySemantics, Op, Scope, StorageClass};

use super::Lowering;
use super::expression::{Ids, shape};
use super::operator::{by_group, opcode};
use crate::module::{Id, NONE};

enum Instruction {
    Core(Op),
    /// An operation that the module can fold.
    Folding(Op),
    Extended(Glsl),
}

/// The one instruction that does all of an intrinsic, on arguments with these components.
fn instruction(intrinsic: Intrinsic, scalar: Scalar, arguments: usize) -> Option<Instruction> {
    let pick = by_group(scalar);
    let compare = |op| Some(Instruction::Folding(opcode(op, scalar)));
    Some(Instruction::Extended(match intrinsic {
        LessThan => return compare(BinaryOp::Less),
        LessThanEqual => return compare(BinaryOp::LessEqual),
        GreaterThan => return compare(BinaryOp::Greater),
        GreaterThanEqual => return compare(BinaryOp::GreaterEqual),
        Equal => return compare(BinaryOp::Equal),
        NotEqual => return compare(BinaryOp::NotEqual),
        Any => return Some(Instruction::Folding(Op::Any)),
        All => return Some(Instruction::Folding(Op::All)),
        Not => return Some(Instruction::Folding(Op::LogicalNot)),
        FloatBitsToInt | FloatBitsToUint | IntBitsToFloat | UintBitsToFloat => {
            return Some(Instruction::Core(Op::Bitcast));
        }
        Mod => return Some(Instruction::Core(Op::FMod)),
        Dot => return Some(Instruction::Core(Op::Dot)),
        IsNan => return Some(Instruction::Core(Op::IsNan)),
        IsInf => return Some(Instruction::Core(Op::IsInf)),
        Transpose => return Some(Instruction::Core(Op::Transpose)),
        OuterProduct => return Some(Instruction::Core(Op::OuterProduct)),
        BitCount => return Some(Instruction::Core(Op::BitCount)),
        DFdx => return Some(Instruction::Core(Op::DPdx)),
        DFdy => return Some(Instruction::Core(Op::DPdy)),
        Fwidth => return Some(Instruction::Core(Op::Fwidth)),
        Radians => Glsl::Radians,
        Degrees => Glsl::Degrees,
        Sin => Glsl::Sin,
        Cos => Glsl::Cos,
        Tan => Glsl::Tan,
        Asin => Glsl::Asin,
        Acos => Glsl::Acos,
        Atan if arguments == 1 => Glsl::Atan,
        Atan => Glsl::Atan2,
        Sinh => Glsl::Sinh,
        Cosh => Glsl::Cosh,
        Tanh => Glsl::Tanh,
        Asinh => Glsl::Asinh,
        Acosh => Glsl::Acosh,
        Atanh => Glsl::Atanh,
        Pow => Glsl::Pow,
        Exp => Glsl::Exp,
        Log => Glsl::Log,
        Exp2 => Glsl::Exp2,
        Log2 => Glsl::Log2,
        Sqrt => Glsl::Sqrt,
        InverseSqrt => Glsl::InverseSqrt,
        Floor => Glsl::Floor,
        Ceil => Glsl::Ceil,
        Fract => Glsl::Fract,
        Trunc => Glsl::Trunc,
        // Folding takes ties to even, and code means the same folded or not.
        Round | RoundEven => Glsl::RoundEven,
        Abs => pick(Glsl::FAbs, Glsl::SAbs, Glsl::SAbs),
        Sign => pick(Glsl::FSign, Glsl::SSign, Glsl::SSign),
        Min => pick(Glsl::FMin, Glsl::SMin, Glsl::UMin),
        Max => pick(Glsl::FMax, Glsl::SMax, Glsl::UMax),
        Clamp | Saturate => pick(Glsl::FClamp, Glsl::SClamp, Glsl::UClamp),
        Mix => Glsl::FMix,
        Step => Glsl::Step,
        Smoothstep => Glsl::SmoothStep,
        Fma => Glsl::Fma,
        Ldexp => Glsl::Ldexp,
        Length => Glsl::Length,
        Distance => Glsl::Distance,
        Cross => Glsl::Cross,
        Normalize => Glsl::Normalize,
        FaceForward => Glsl::FaceForward,
        Reflect => Glsl::Reflect,
        Refract => Glsl::Refract,
        Inverse => Glsl::MatrixInverse,
        Determinant => Glsl::Determinant,
        FindLsb => Glsl::FindILsb,
        FindMsb => pick(Glsl::FindSMsb, Glsl::FindSMsb, Glsl::FindUMsb),
        PackUnorm2x16 => Glsl::PackUnorm2x16,
        PackSnorm2x16 => Glsl::PackSnorm2x16,
        PackHalf2x16 => Glsl::PackHalf2x16,
        PackUnorm4x8 => Glsl::PackUnorm4x8,
        PackSnorm4x8 => Glsl::PackSnorm4x8,
        UnpackUnorm2x16 => Glsl::UnpackUnorm2x16,
        UnpackSnorm2x16 => Glsl::UnpackSnorm2x16,
        UnpackHalf2x16 => Glsl::UnpackHalf2x16,
        UnpackUnorm4x8 => Glsl::UnpackUnorm4x8,
        UnpackSnorm4x8 => Glsl::UnpackSnorm4x8,
        _ => return None,
    }))
}

impl<'a> Lowering<'a> {
    pub(super) fn intrinsic(&mut self, intrinsic: Intrinsic, arguments: &[&'a Expr<'a>], ty: Ty<'a>) -> Id {
        match intrinsic {
            Eval => self.eval_child(arguments),
            Sample | SampleLod | SampleGrad | SubpassLoad | TextureRead | TextureWrite | TextureSize
            | TextureWidth | TextureHeight => self.image_intrinsic(intrinsic, arguments, ty),
            AtomicLoad => self.atomic(Op::AtomicLoad, arguments, ty),
            AtomicStore => self.atomic(Op::AtomicStore, arguments, ty),
            AtomicAdd => self.atomic(Op::AtomicIAdd, arguments, ty),
            WorkgroupBarrier => self.barrier(MemorySemantics::WORKGROUP_MEMORY),
            StorageBarrier => self.barrier(MemorySemantics::UNIFORM_MEMORY),
            Modf => self.split(Glsl::ModfStruct, arguments),
            Frexp => self.split(Glsl::FrexpStruct, arguments),
            _ => {
                let values = self.values(arguments);
                self.compute(intrinsic, arguments, values, ty)
            }
        }
    }

    /// An intrinsic that depends on the values of its arguments alone.
    fn compute(
        &mut self,
        intrinsic: Intrinsic,
        arguments: &[&'a Expr<'a>],
        mut values: Ids,
        ty: Ty<'a>,
    ) -> Id {
        let (first, result) = (shape(arguments[0].ty), self.ty(ty));
        if self.options.webgpu
            && let Some(value) = self.webgpu_intrinsic(intrinsic, &values, arguments[0].ty, ty)
        {
            return value;
        }
        match intrinsic {
            Mix if shape(arguments[2].ty).scalar == Scalar::Bool => {
                return self.module.select(result, values[2], values[1], values[0]);
            }
            Dot if first.is_scalar() => return self.module.apply(Op::FMul, result, &values),
            MatrixCompMult => return self.by_column(Op::FMul, ty, &[(values[0], ty), (values[1], ty)]),
            Saturate => values.extend([0.0, 1.0].map(|bound| self.number(ty, bound))),
            Mod | Min | Max | Clamp | Mix | Step | Smoothstep => {
                values
                    .iter_mut()
                    .zip(arguments)
                    .for_each(|(value, argument)| *value = self.widen((*value, argument.ty), ty));
            }
            _ => {}
        }
        let value = match instruction(intrinsic, first.scalar, values.len())
            .expect("the other intrinsics are handled apart")
        {
            Instruction::Core(op) => self.module.pure(op, result, &values),
            Instruction::Folding(op) => self.module.apply(op, result, &values),
            Instruction::Extended(function) => self.module.glsl(function, result, &values),
        };
        match (intrinsic == DFdy).then(|| self.rt_flip()).flatten() {
            Some([_, sign]) => {
                self.arithmetic(BinaryOp::Mul, (value, ty), (sign, Ty::scalar(Scalar::Float)), ty)
            }
            None => value,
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
        let (scope, semantics) =
            (self.int(Scope::Workgroup as u32), self.int((MemorySemantics::ACQUIRE_RELEASE | memory).bits()));
        self.module.emit(Op::ControlBarrier, NONE, &[scope, scope, semantics]);
        NONE
    }
}
