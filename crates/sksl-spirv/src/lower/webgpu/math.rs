//! The built-in functions that naga refuses, or cannot write in some language, as plain arithmetic.
//!
//! Invariant: each follows its definition in GLSL.

use sksl_ir::{Scalar, Ty};
use sksl_syntax::BinaryOp::{self, Add, BitAnd, BitOr, Div, Mul, Shr, Sub};
use spirv::{GlslStd450Op as Glsl, Op};

use crate::lower::context::{Ids, Lowering, Typed, shape};
use crate::lower::instruction::{Instruction, opcode};
use crate::module::Id;

/// The parts of a `float`.
const SIGN: u32 = 1 << 31;
const EXPONENT: u32 = 0xff << FRACTION_BITS;
const FRACTION_BITS: u32 = 23;

impl<'a> Lowering<'a> {
    /// The result, of type `ty`, of an intrinsic whose first argument is a `first`, unless its
    /// instruction will do.
    #[cold]
    pub(in crate::lower) fn webgpu_instruction(
        &mut self,
        instruction: Instruction,
        values: &[Id],
        first: Ty<'a>,
        ty: Ty<'a>,
    ) -> Option<Id> {
        let (x, result) = ((values[0], first), self.ty(ty));
        let (argument, is_unsigned) = (self.ty(first).id.into(), shape(first).scalar.is_unsigned());
        Some(match instruction {
            Instruction::Core(test @ (Op::IsNan | Op::IsInf)) => {
                let bits = self.bits_of(x);
                let magnitude = self.with_bits(BitAnd, bits, !SIGN);
                let op = if test == Op::IsNan { BinaryOp::Greater } else { BinaryOp::Equal };
                self.test(op, magnitude, EXPONENT.into())
            }
            Instruction::Extended(Glsl::MatrixInverse) => self.inverse(x),
            Instruction::Core(Op::OuterProduct) => {
                let columns: Ids = (0..ty.part_count())
                    .map(|at| {
                        let factor = self.module.extract(result.relaxed, values[1], at);
                        self.calculate(Mul, x, (factor, first.part(0))).0
                    })
                    .collect();
                self.module.construct(result, &columns)
            }
            // naga gives these the type of their argument.
            Instruction::Core(Op::BitCount) if is_unsigned => {
                let count = self.module.pure(Op::BitCount, argument, values);
                self.module.pure(Op::Bitcast, result, &[count])
            }
            Instruction::Extended(function @ (Glsl::FindILsb | Glsl::FindUMsb)) if is_unsigned => {
                let bit = self.module.glsl(function, argument, values);
                self.module.pure(Op::Bitcast, result, &[bit])
            }
            Instruction::Extended(function) if shape(first).is_scalar() => {
                self.scalar_geometry(function, values, ty)?.0
            }
            _ => return None,
        })
    }

    /// The geometric functions in one dimension.
    fn scalar_geometry(&mut self, function: Glsl, values: &[Id], ty: Ty<'a>) -> Option<Typed<'a>> {
        let argument = |at: usize| (values[at], ty);
        Some(match function {
            Glsl::Length => self.function(Glsl::FAbs, argument(0)),
            Glsl::Normalize => self.function(Glsl::FSign, argument(0)),
            Glsl::Distance => {
                let difference = self.calculate(Sub, argument(0), argument(1));
                self.function(Glsl::FAbs, difference)
            }
            Glsl::FaceForward => {
                let dot = self.calculate(Mul, argument(2), argument(1));
                let (faces, away) = (self.test(BinaryOp::Less, dot, 0.0), self.negate(argument(0)));
                self.choose(faces, argument(0), away)
            }
            Glsl::Reflect => {
                let (dot, two) = (self.calculate(Mul, argument(1), argument(0)), self.like(ty, 2.0));
                let twice = self.calculate(Mul, two, dot);
                let change = self.calculate(Mul, twice, argument(1));
                self.calculate(Sub, argument(0), change)
            }
            Glsl::Refract => {
                let [incident, normal, eta] = [0, 1, 2].map(argument);
                let [zero, one] = [0.0, 1.0].map(|value| self.like(ty, value));
                let dot = self.calculate(Mul, normal, incident);
                let sine_squared = self.product_difference([one, one], [dot, dot]);
                let eta_squared = self.calculate(Mul, eta, eta);
                let k = self.product_difference([one, one], [eta_squared, sine_squared]);
                let (along, root) = (self.calculate(Mul, eta, dot), self.function(Glsl::Sqrt, k));
                let scale = self.calculate(Add, along, root);
                let refracted = self.product_difference([eta, incident], [scale, normal]);
                let is_reflected = self.test(BinaryOp::Less, k, 0.0);
                self.choose(is_reflected, zero, refracted)
            }
            _ => return None,
        })
    }

    /// What `modf` or `frexp` returns, and what it writes to its argument of type `other`.
    #[cold]
    pub(in crate::lower) fn webgpu_split(&mut self, function: Glsl, x: Typed<'a>, other: Ty<'a>) -> [Id; 2] {
        if function == Glsl::ModfStruct {
            let (whole, zero) = (self.function(Glsl::Trunc, x), self.like(x.1, 0.0));
            // Infinity has no fraction either.
            let lanes = self.ty(shape(x.1).with_scalar(Scalar::Bool));
            let is_whole = self.module.apply(Op::FOrdEqual, lanes, &[x.0, whole.0]);
            let fraction = self.calculate(Sub, x, whole);
            return [self.choose(is_whole, zero, fraction).0, whole.0];
        }
        let bits = self.bits_of(x);
        let biased = self.with_bits(BitAnd, bits, EXPONENT);
        let rest = self.with_bits(BitAnd, bits, !EXPONENT);
        let significand = self.with_bits(BitOr, rest, 0.5f32.to_bits());
        let exponent = self.with_bits(Shr, biased, FRACTION_BITS);
        let [significand, exponent] = [(significand, x.1), (exponent, other)].map(|((value, _), ty)| {
            let result = self.ty(ty);
            (self.module.pure(Op::Bitcast, result, &[value]), ty)
        });
        let bias = self.like(other, (0.5f32.to_bits() >> FRACTION_BITS).into());
        let exponent = self.calculate(Sub, exponent, bias);
        // A denormal number counts as zero, as it may on any device.
        let is_zero = self.test(BinaryOp::Equal, biased, 0.0);
        [significand, exponent].map(|part| {
            let zero = self.like(part.1, 0.0);
            self.choose(is_zero, zero, part).0
        })
    }

    /// The low and the high half of a sum, a difference or a product.
    #[cold]
    pub(in crate::lower) fn webgpu_wide(&mut self, op: Op, x: Typed<'a>, y: Typed<'a>) -> [Id; 2] {
        let lanes = shape(x.1).with_scalar(Scalar::Bool);
        let one_if_less = |this: &mut Self, left: Typed<'a>, right: Typed<'a>| {
            let is_less = this.by_column(Op::ULessThan, lanes, &[left, right]);
            this.convert(is_less, lanes, x.1)
        };
        match op {
            Op::IAddCarry => {
                let sum = self.calculate(Add, x, y);
                [sum.0, one_if_less(self, sum, x)]
            }
            Op::ISubBorrow => [self.calculate(Sub, x, y).0, one_if_less(self, x, y)],
            Op::UMulExtended => [self.calculate(Mul, x, y).0, self.high_product(x, y).0],
            _ => {
                // A negative factor, taken as unsigned, is too large by 2^32.
                let [unsigned_x, unsigned_y] = [x, y].map(|factor| self.bits_of(factor));
                let high = self.high_product(unsigned_x, unsigned_y);
                let high = (self.convert(high.0, high.1, x.1), x.1);
                let high = [(x, y), (y, x)].into_iter().fold(high, |high, (factor, other)| {
                    let sign = self.with_bits(Shr, factor, 31);
                    let excess = self.calculate(BitAnd, sign, other);
                    self.calculate(Sub, high, excess)
                });
                [self.calculate(Mul, x, y).0, high.0]
            }
        }
    }

    /// The high half of an unsigned product, by long multiplication with digits of 16 bits.
    fn high_product(&mut self, x: Typed<'a>, y: Typed<'a>) -> Typed<'a> {
        let digits =
            |this: &mut Self, value| [this.with_bits(BitAnd, value, 0xffff), this.with_bits(Shr, value, 16)];
        let step = |this: &mut Self, a, b, carry| {
            let product = this.calculate(Mul, a, b);
            this.calculate(Add, product, carry)
        };
        let ([x0, x1], [y0, y1]) = (digits(self, x), digits(self, y));
        let lowest = self.calculate(Mul, x0, y0);
        let carry = self.with_bits(Shr, lowest, 16);
        let first = step(self, x1, y0, carry);
        let [middle, upper] = digits(self, first);
        let second = step(self, x0, y1, middle);
        let carry = self.with_bits(Shr, second, 16);
        let high = step(self, x1, y1, upper);
        self.calculate(Add, high, carry)
    }

    /// The adjugate over the determinant.
    fn inverse(&mut self, matrix: Typed<'a>) -> Id {
        let (ty, column) = (matrix.1, matrix.1.part(0));
        let (rows, determinant) = match ty.part_count() {
            2 => {
                let [[a, c], [b, d]] = self.parts(matrix).map(|column| self.parts(column));
                let [minus_b, minus_c] = [b, c].map(|entry| self.negate(entry));
                let rows = [[d, minus_b], [minus_c, a]].map(|row| self.join(column, row));
                (rows.to_vec(), self.product_difference([a, d], [b, c]))
            }
            3 => {
                let [a, b, c] = self.parts(matrix);
                let rows = [(b, c), (c, a), (a, b)].map(|(left, right)| self.cross(left, right));
                (rows.to_vec(), self.dot(a, rows[0]))
            }
            _ => {
                // Each column is split into its first three components and its last.
                let (columns, head) = (self.parts::<4>(matrix), Ty::vector(shape(ty).scalar, 3));
                let head_type = self.ty(head);
                let [a, b, c, d] = columns
                    .map(|(whole, _)| (self.module.shuffle(head_type, whole, whole, &[0, 1, 2]), head));
                let [x, y, z, w] = columns.map(|(whole, _)| (self.extract(whole, column, 3), column.part(0)));
                let (s, t) = (self.cross(a, b), self.cross(c, d));
                let (u, v) =
                    (self.product_difference([a, y], [b, x]), self.product_difference([c, w], [d, z]));
                let rows = [(b, v, t, y), (a, v, t, x), (d, u, s, w), (c, u, s, z)];
                let rows = rows.into_iter().zip([false, true].into_iter().cycle()).map(|(row, is_odd)| {
                    let (first, second, third, factor) = row;
                    let (crossed, scaled) = (self.cross(first, second), self.calculate(Mul, third, factor));
                    let (start, dot) = (self.calculate(Add, crossed, scaled), self.dot(first, third));
                    let parts = if is_odd { [self.negate(start), dot] } else { [start, self.negate(dot)] };
                    self.join(column, parts)
                });
                let (rows, left, right) = (rows.collect(), self.dot(s, v), self.dot(t, u));
                (rows, self.calculate(Add, left, right))
            }
        };
        let rows: Ids = rows.into_iter().map(|row| self.calculate(Div, row, determinant).0).collect();
        let result = self.ty(ty);
        let transposed = self.module.construct(result, &rows);
        self.module.pure(Op::Transpose, result, &[transposed])
    }

    fn like(&mut self, ty: Ty<'a>, value: f64) -> Typed<'a> {
        (self.number(ty, value), ty)
    }

    /// An operation whose result has the type of `left`.
    fn calculate(&mut self, op: BinaryOp, left: Typed<'a>, right: Typed<'a>) -> Typed<'a> {
        (self.arithmetic(op, left, right, left.1), left.1)
    }

    /// `a * b - c * d`
    fn product_difference(&mut self, [a, b]: [Typed<'a>; 2], [c, d]: [Typed<'a>; 2]) -> Typed<'a> {
        let (left, right) = (self.calculate(Mul, a, b), self.calculate(Mul, c, d));
        self.calculate(Sub, left, right)
    }

    fn negate(&mut self, x: Typed<'a>) -> Typed<'a> {
        (self.by_column(Op::FNegate, x.1, &[x]), x.1)
    }

    fn function(&mut self, function: Glsl, (value, ty): Typed<'a>) -> Typed<'a> {
        let result = self.ty(ty);
        (self.module.glsl(function, result, &[value]), ty)
    }

    fn cross(&mut self, (left, ty): Typed<'a>, (right, _): Typed<'a>) -> Typed<'a> {
        let result = self.ty(ty);
        (self.module.glsl(Glsl::Cross, result, &[left, right]), ty)
    }

    fn dot(&mut self, (left, ty): Typed<'a>, (right, _): Typed<'a>) -> Typed<'a> {
        let result = self.ty(ty.part(0));
        (self.module.pure(Op::Dot, result, &[left, right]), ty.part(0))
    }

    fn parts<const N: usize>(&mut self, (value, ty): Typed<'a>) -> [Typed<'a>; N] {
        std::array::from_fn(|at| (self.extract(value, ty, at as u32), ty.part(0)))
    }

    fn join(&mut self, ty: Ty<'a>, parts: [Typed<'a>; 2]) -> Typed<'a> {
        let result = self.ty(ty);
        (self.module.construct(result, &parts.map(|(value, _)| value)), ty)
    }

    /// Compares each component with a number.
    fn test(&mut self, op: BinaryOp, (value, ty): Typed<'a>, other: f64) -> Id {
        let (other, lanes) = (self.number(ty, other), self.ty(shape(ty).with_scalar(Scalar::Bool)));
        self.module.apply(opcode(op, shape(ty).scalar), lanes, &[value, other])
    }

    fn choose(&mut self, test: Id, (then, ty): Typed<'a>, (otherwise, _): Typed<'a>) -> Typed<'a> {
        let result = self.ty(ty);
        (self.module.select(result, test, then, otherwise), ty)
    }

    fn bits_of(&mut self, (value, ty): Typed<'a>) -> Typed<'a> {
        let unsigned = shape(ty).with_scalar(Scalar::Uint);
        let result = self.ty(unsigned);
        (self.module.pure(Op::Bitcast, result, &[value]), unsigned)
    }

    fn with_bits(&mut self, op: BinaryOp, value: Typed<'a>, bits: u32) -> Typed<'a> {
        let other = self.like(value.1, bits.into());
        self.calculate(op, value, other)
    }
}
