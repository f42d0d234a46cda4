//! The built-in functions that have no SkSL body.
//!
//! Invariant: [`Lowering::intrinsic`] has an arm for each, so a new one does not compile until it has its own.
//! A `half` function that GPUs have an instruction for is rounded once, and any other after each step.

use std::f32::consts::{LN_2, PI};

use sksl_ir::{Expr, Intrinsic, Scalar, Ty};
use sksl_syntax::BinaryOp;
use smallvec::smallvec;

use super::context::{Lowering, Value, shape};
use super::operator::by_group;
use super::place::Root;
use crate::Hazard;
use crate::code::{ALL, Op, Reg, ZERO};
use crate::operation::Operation::{self, *};
use crate::site::Role;

impl<'a> Lowering<'a> {
    pub(super) fn intrinsic(
        &mut self,
        intrinsic: Intrinsic,
        arguments: &[&'a Expr<'a>],
        ty: Ty<'a>,
    ) -> Value {
        use Intrinsic as I;
        if let I::AtomicLoad | I::AtomicStore | I::AtomicAdd = intrinsic {
            return self.atomic(intrinsic, arguments);
        }
        if intrinsic == I::ArrayLength {
            return smallvec![self.unsized_length(arguments[0])];
        }
        let read = &arguments[..arguments.len() - intrinsic.out_parameters()];
        let values = Vec::from_iter(read.iter().map(|argument| self.value(argument)));
        let [a, b, c] = [0, 1, 2].map(|number| values.get(number).map_or(&[][..], |value| value));
        let scalar_of = |number: usize| Some(arguments.get(number)?.ty.shape()?.scalar);
        let scalar = scalar_of(0).unwrap_or(Scalar::Float);
        let compare =
            |this: &mut Self, op| this.zip([a, b], |this, [a, b]| this.componentwise(op, scalar, a, b));
        let each = |this: &mut Self, operation| this.zip([a], |this, x| this.float(operation, &x));
        // These give a value that their type can hold, so it needs no rounding.
        let exactly = |this: &mut Self, operation| this.zip([a], |this, x| this.exact(operation, &x));
        let map = |this: &mut Self, function: fn(&mut Self, Reg) -> Reg| {
            this.zip([a], |this, [x]| {
                let result = function(this, x);
                this.rounded(result)
            })
        };
        match intrinsic {
            I::Radians => map(self, |this, x| this.by(Mul, x, PI / 180.0)),
            I::Degrees => map(self, |this, x| this.by(Mul, x, 180.0 / PI)),
            I::Sin => each(self, Sin),
            I::Cos => each(self, Cos),
            I::Tan => map(self, |this, x| {
                this.ratio(x, [|this, x| this.exact(Sin, &[x]), |this, x| this.exact(Cos, &[x])])
            }),
            I::Asin => map(self, |this, x| this.arc(x, false)),
            I::Acos => map(self, |this, x| this.arc(x, true)),
            I::Atan if b.is_empty() => map(self, |this, x| this.by(Atan2, x, 1.0)),
            I::Atan => self.zip([a, b], |this, [y, x]| {
                let y = this.guard(Hazard::AngleOfOrigin, &[y, x]);
                this.float(Atan2, &[y, x])
            }),
            I::Sinh => map(self, |this, x| this.hyperbolic(Sub, x)),
            I::Cosh => map(self, |this, x| this.hyperbolic(Add, x)),
            I::Tanh => map(self, Self::tanh),
            I::Asinh => map(self, Self::asinh),
            I::Acosh => map(self, Self::acosh),
            I::Atanh => map(self, Self::atanh),
            I::Exp => each(self, Exp),
            I::Exp2 => each(self, Exp2),
            I::Log => map(self, |this, x| {
                let x = this.guard(Hazard::Logarithm, &[x]);
                this.ln(x)
            }),
            I::Log2 => map(self, |this, x| this.guarded(Hazard::Logarithm, Log2, x)),
            I::Sqrt => map(self, |this, x| this.guarded(Hazard::NegativeRoot, Sqrt, x)),
            I::InverseSqrt => map(self, |this, x| {
                let (one, root) = (this.number(1.0), this.guarded(Hazard::InverseRoot, Sqrt, x));
                this.exact(Div, &[one, root])
            }),
            I::Pow => self.zip([a, b], Self::pow),
            I::Floor => exactly(self, Floor),
            I::Ceil => exactly(self, Ceil),
            I::Trunc => exactly(self, Trunc),
            I::Round | I::RoundEven => exactly(self, RoundEven),
            I::Fract => each(self, Fract),
            I::Abs if scalar.is_float() => exactly(self, Abs),
            I::Abs => map(self, |this, x| {
                let negated = this.exact(IntSub, &[ZERO, x]);
                this.exact(IntMax, &[x, negated])
            }),
            I::Sign if scalar.is_float() => exactly(self, Sign),
            I::Sign => map(self, |this, x| {
                let one = this.word(1);
                this.clamp(Scalar::Int, [x, ALL, one])
            }),
            I::Mod => self.zip([a, b], Self::modulo),
            I::Min => {
                self.zip([a, b], |this, both| this.exact(by_group(scalar, [Min, IntMin, UintMin]), &both))
            }
            I::Max => {
                self.zip([a, b], |this, both| this.exact(by_group(scalar, [Max, IntMax, UintMax]), &both))
            }
            I::Clamp => self.zip([a, b, c], |this, operands| this.clamp(scalar, operands)),
            I::Saturate => self.zip([a], |this, [x]| this.saturate(x)),
            I::Mix if scalar_of(2) == Some(Scalar::Bool) => {
                self.zip([c, b, a], |this, all| this.exact(Select, &all))
            }
            I::Mix => self.zip([a, b, c], |this, all| this.float(Mix, &all)),
            I::Step => self.zip([a, b], |this, both| this.exact(Step, &both)),
            I::Smoothstep => self.zip([a, b, c], Self::smoothstep),
            I::Fma => self.zip([a, b, c], |this, all| this.float(MulAdd, &all)),
            I::Ldexp => self.zip([a, b], |this, both| this.float(Scale, &both)),
            I::IsNan => exactly(self, IsNan),
            I::IsInf => exactly(self, IsInf),
            I::Modf | I::Frexp => self.split(intrinsic, a, arguments[1]),

            I::Length => smallvec![self.length(a)],
            I::Distance => smallvec![self.distance(a, b)],
            I::Dot => smallvec![self.dot(a, b)],
            I::Cross => self.cross(a, b),
            I::Normalize => self.normalize(a),
            I::FaceForward => self.face_forward(a, b, c),
            I::Reflect => self.reflect(a, b),
            I::Refract => self.refract(a, b, c[0]),
            I::MatrixCompMult => compare(self, BinaryOp::Mul),
            I::OuterProduct => {
                b.iter().flat_map(|&y| self.zip([a], |this, [x]| this.float(Mul, &[x, y]))).collect()
            }
            I::Transpose => {
                let columns = usize::from(shape(ty).columns);
                (0..columns).flat_map(|row| a.iter().copied().skip(row).step_by(columns)).collect()
            }
            I::Determinant => smallvec![self.determinant(a)],
            I::Inverse => self.inverse(a),

            I::LessThan => compare(self, BinaryOp::Less),
            I::LessThanEqual => compare(self, BinaryOp::LessEqual),
            I::GreaterThan => compare(self, BinaryOp::Greater),
            I::GreaterThanEqual => compare(self, BinaryOp::GreaterEqual),
            I::Equal => compare(self, BinaryOp::Equal),
            I::NotEqual => compare(self, BinaryOp::NotEqual),
            I::Any => smallvec![a.iter().fold(ZERO, |any, &next| self.exact(Or, &[any, next]))],
            I::All => smallvec![a.iter().fold(ALL, |all, &next| self.exact(And, &[all, next]))],
            I::Not => map(self, Self::not),

            I::FloatBitsToInt | I::FloatBitsToUint => exactly(self, ToBits),
            I::IntBitsToFloat | I::UintBitsToFloat => a.into(),
            I::BitCount => exactly(self, CountOnes),
            I::FindLsb => map(self, Self::lowest_bit),
            I::FindMsb => self.zip([a], |this, [x]| this.highest_bit(x, scalar.is_signed())),
            I::BitfieldExtract => self.zip([a, b, c], |this, all| this.extract_bits(all, scalar.is_signed())),
            I::BitfieldInsert => self.zip([a, b, c, &values[3]], Self::insert_bits),
            I::BitfieldReverse => exactly(self, ReverseBits),
            I::UaddCarry | I::UsubBorrow | I::UmulExtended | I::ImulExtended => {
                let (low, high): (Value, Value) =
                    a.iter().zip(b).map(|(&x, &y)| self.wide(intrinsic, [x, y])).unzip();
                self.write_outs(&arguments[2..], &[&high, &low]);
                if ty.is_void() { Value::new() } else { low }
            }
            I::PackUnorm2x16 | I::PackUnorm4x8 => smallvec![self.pack(a, false)],
            I::PackSnorm2x16 | I::PackSnorm4x8 => smallvec![self.pack(a, true)],
            I::UnpackUnorm2x16 | I::UnpackUnorm4x8 => self.unpack(a[0], ty.slots, false),
            I::UnpackSnorm2x16 | I::UnpackSnorm4x8 => self.unpack(a[0], ty.slots, true),
            I::PackHalf2x16 => {
                let halves = exactly(self, ToHalfBits);
                smallvec![self.join_fields(&halves)]
            }
            I::UnpackHalf2x16 => {
                let halves = self.fields(a[0], 2, false);
                self.zip([&halves], |this, bits| this.exact(FromHalfBits, &bits))
            }

            I::DFdx | I::DFdxFine | I::DFdxCoarse => self.zip([a], |this, [x]| this.derivative(DeltaX, x)),
            I::DFdy | I::DFdyFine | I::DFdyCoarse => self.zip([a], |this, [x]| this.derivative(DeltaY, x)),
            I::Fwidth | I::FwidthFine | I::FwidthCoarse => self.zip([a], |this, [x]| {
                let changes = [DeltaX, DeltaY].map(|delta| this.derivative(delta, x));
                let sizes = changes.map(|change| this.exact(Abs, &[change]));
                this.float(Add, &sizes)
            }),
            I::Eval => self.eval_child(&values, arguments[arguments.len() - 1]),
            // A pixel has one sample, at its centre.
            I::InterpolateAtCentroid | I::InterpolateAtSample => a.into(),
            I::Sample
            | I::SampleLod
            | I::SampleGrad
            | I::TextureRead
            | I::SubpassLoad
            | I::Texture
            | I::TextureLod
            | I::TextureGrad
            | I::TextureProj
            | I::TextureProjLod
            | I::TextureProjGrad
            | I::TexelFetch
            | I::TextureSize
            | I::TextureWidth
            | I::TextureHeight => self.access(intrinsic, arguments[0], b, ty),

            I::TextureWrite | I::WorkgroupBarrier | I::StorageBarrier => self.lacks(intrinsic, ty),
            I::InterpolateAtOffset | I::TextureOffset | I::TextureLodOffset | I::TextureGradOffset => {
                self.lacks(intrinsic, ty)
            }
            I::TextureProjOffset | I::TextureProjLodOffset | I::TextureProjGradOffset => {
                self.lacks(intrinsic, ty)
            }
            I::TextureGather | I::TextureGatherOffset | I::TextureGatherOffsets => self.lacks(intrinsic, ty),
            I::TexelFetchOffset | I::TextureQueryLod | I::TextureQueryLevels => self.lacks(intrinsic, ty),
            I::TextureSamples | I::ImageLoad | I::ImageStore | I::ImageSize | I::ImageSamples => {
                self.lacks(intrinsic, ty)
            }
            I::AtomicMin | I::AtomicMax | I::AtomicAnd | I::AtomicOr | I::AtomicXor => {
                self.lacks(intrinsic, ty)
            }
            I::AtomicExchange | I::AtomicCompSwap | I::ImageAtomicAdd | I::ImageAtomicMin => {
                self.lacks(intrinsic, ty)
            }
            I::ImageAtomicMax | I::ImageAtomicAnd | I::ImageAtomicOr | I::ImageAtomicXor => {
                self.lacks(intrinsic, ty)
            }
            I::ImageAtomicExchange | I::ImageAtomicCompSwap | I::Barrier => self.lacks(intrinsic, ty),
            // One invocation sees its own accesses in order.
            I::MemoryBarrier | I::MemoryBarrierBuffer | I::MemoryBarrierImage => Value::new(),
            I::MemoryBarrierShared | I::GroupMemoryBarrier => Value::new(),
            I::AtomicLoad | I::AtomicStore | I::AtomicAdd | I::ArrayLength => {
                unreachable!("these have been lowered above")
            }
        }
    }

    /// Refuses `intrinsic`, and gives a stand-in for its result.
    fn lacks(&mut self, intrinsic: Intrinsic, ty: Ty<'a>) -> Value {
        self.refuse(format!("the evaluator has no `{}`", intrinsic.name()), "only a GPU can run this");
        smallvec![ZERO; ty.slots as usize]
    }

    fn atomic(&mut self, intrinsic: Intrinsic, arguments: &[&'a Expr<'a>]) -> Value {
        let mut place = self.place(arguments[0]);
        place.offset += place.swizzle.map_or(0, |mask| mask.lanes()[0].into());
        let Root::Memory(block, _) = place.root else {
            self.refuse("the evaluator has atomics only in buffers", "this lies in a workgroup");
            return smallvec![ZERO];
        };
        let Some(operand) = arguments.get(1) else {
            return smallvec![self.read_word(block, &place, place.offset)];
        };
        let word = self.value(operand)[0];
        match intrinsic == Intrinsic::AtomicAdd {
            true => smallvec![self.write_word(Op::Increase, block, &place, place.offset, word)],
            false => {
                self.write_word(Op::Write, block, &place, place.offset, word);
                Value::new()
            }
        }
    }

    /// `modf` and `frexp`, which return one part of `value` and write the other to `target`.
    fn split(&mut self, intrinsic: Intrinsic, value: &[Reg], target: &'a Expr<'a>) -> Value {
        let parts = |&x: &Reg| {
            if intrinsic == Intrinsic::Frexp {
                return self.frexp(x);
            }
            let whole = self.exact(Trunc, &[x]);
            (self.exact(Sub, &[x, whole]), whole)
        };
        let (returned, written): (Value, Value) = value.iter().map(parts).unzip();
        self.write_outs(&[target], &[&written]);
        returned
    }

    /// Finds all the `out` arguments, and then writes them in order.
    fn write_outs(&mut self, targets: &[&'a Expr<'a>], values: &[&Value]) {
        let places = Vec::from_iter(targets.iter().map(|target| self.place(target)));
        for ((target, place), value) in targets.iter().zip(&places).zip(values) {
            self.store(place, value);
            self.trace_value(target.span, Role::Assigned, target.ty, value);
        }
    }

    /// `operation` on `x` and a constant.
    pub(super) fn by(&mut self, operation: Operation, x: Reg, constant: f32) -> Reg {
        let constant = self.number(constant);
        self.exact(operation, &[x, constant])
    }

    fn guarded(&mut self, hazard: Hazard, operation: Operation, x: Reg) -> Reg {
        let x = self.guard(hazard, &[x]);
        self.exact(operation, &[x])
    }

    fn ratio(&mut self, x: Reg, parts: [fn(&mut Self, Reg) -> Reg; 2]) -> Reg {
        let parts = parts.map(|part| part(self, x));
        self.exact(Div, &parts)
    }

    fn ln(&mut self, x: Reg) -> Reg {
        let binary = self.exact(Log2, &[x]);
        self.by(Mul, binary, LN_2)
    }

    fn pow(&mut self, [x, y]: [Reg; 2]) -> Reg {
        let x = self.guard(Hazard::NegativeBase, &[x, y]);
        let x = self.guard(Hazard::ZeroBase, &[x, y]);
        let logarithm = self.exact(Log2, &[x]);
        let exponent = self.exact(Mul, &[logarithm, y]);
        self.float(Exp2, &[exponent])
    }

    /// `asin`, or `acos`.
    fn arc(&mut self, x: Reg, is_cosine: bool) -> Reg {
        let (x, one) = (self.guard(Hazard::Arc, &[x]), self.number(1.0));
        let factors = [Sub, Add].map(|operation| self.exact(operation, &[one, x]));
        let square = self.exact(Mul, &factors);
        let other = self.exact(Sqrt, &[square]);
        self.exact(Atan2, &if is_cosine { [other, x] } else { [x, other] })
    }

    /// Half the sum or the difference of `exp(x)` and `exp(-x)`.
    fn hyperbolic(&mut self, combine: Operation, x: Reg) -> Reg {
        let powers = [x, self.exact(Negate, &[x])].map(|x| self.exact(Exp, &[x]));
        let twice = self.exact(combine, &powers);
        self.by(Mul, twice, 0.5)
    }

    fn tanh(&mut self, x: Reg) -> Reg {
        // Beyond this it is 1, and the powers would overflow.
        let [low, high] = [-20.0, 20.0].map(|bound| self.number(bound));
        let x = self.exact(Clamp, &[x, low, high]);
        self.ratio(x, [|this, x| this.hyperbolic(Sub, x), |this, x| this.hyperbolic(Add, x)])
    }

    /// `log(x + sqrt(x * x + addend))`
    fn area(&mut self, x: Reg, addend: f32) -> Reg {
        let square = self.exact(Mul, &[x, x]);
        let radicand = self.by(Add, square, addend);
        let root = self.exact(Sqrt, &[radicand]);
        let sum = self.exact(Add, &[x, root]);
        self.ln(sum)
    }

    fn asinh(&mut self, x: Reg) -> Reg {
        let [size, sign] = [Abs, Sign].map(|operation| self.exact(operation, &[x]));
        let area = self.area(size, 1.0);
        self.exact(Mul, &[area, sign])
    }

    fn acosh(&mut self, x: Reg) -> Reg {
        let x = self.guard(Hazard::AreaCosine, &[x]);
        self.area(x, -1.0)
    }

    fn atanh(&mut self, x: Reg) -> Reg {
        let (x, one) = (self.guard(Hazard::AreaTangent, &[x]), self.number(1.0));
        let parts = [Add, Sub].map(|operation| self.exact(operation, &[one, x]));
        let ratio = self.exact(Div, &parts);
        let twice = self.ln(ratio);
        self.by(Mul, twice, 0.5)
    }

    fn modulo(&mut self, [x, y]: [Reg; 2]) -> Reg {
        let y = self.guard(Hazard::ZeroModulus, &[y, x]);
        let ratio = self.float(Div, &[x, y]);
        let times = self.exact(Floor, &[ratio]);
        let whole = self.exact(Mul, &[y, times]);
        self.float(Sub, &[x, whole])
    }

    fn clamp(&mut self, scalar: Scalar, [x, low, high]: [Reg; 3]) -> Reg {
        let hazards = [Hazard::ReversedBounds, Hazard::ReversedIntBounds, Hazard::ReversedUintBounds];
        let low = self.guard(by_group(scalar, hazards), &[low, high]);
        if scalar.is_float() {
            return self.exact(Clamp, &[x, low, high]);
        }
        let [min, max] = if scalar.is_signed() { [IntMin, IntMax] } else { [UintMin, UintMax] };
        let raised = self.exact(max, &[x, low]);
        self.exact(min, &[raised, high])
    }

    fn saturate(&mut self, x: Reg) -> Reg {
        let one = self.number(1.0);
        self.exact(Clamp, &[x, ZERO, one])
    }

    fn smoothstep(&mut self, [low, high, x]: [Reg; 3]) -> Reg {
        let low = self.guard(Hazard::ReversedEdges, &[low, high]);
        let low = self.guard(Hazard::EqualEdges, &[low, high]);
        let distances = [x, high].map(|end| self.float(Sub, &[end, low]));
        let part = self.float(Div, &distances);
        let part = self.saturate(part);
        self.float(Ease, &[part])
    }
}
