//! The expressions that only the Vulkan extension has.

use super::{Generator, Mode};
use crate::operators::{Binary, Intrinsic};
use crate::tree::{Expr, Op, Storage};
use crate::types::{Scalar, Shape, Type};

impl Generator {
    pub(super) fn extended_operation(&mut self, shape: Shape, depth: usize) -> Option<Expr> {
        use Intrinsic::*;
        let is_word = matches!(shape.scalar, Scalar::Int | Scalar::Uint);
        match self.rng.u32(0..10) {
            0..4 => self.conversion(shape, depth),
            4 if shape == Scalar::Int.vector(1) => {
                let ty = Some(self.ty()).filter(|ty| ty.is_indexable())?;
                let whole = self.in_mode(Mode::Pure, |this| this.expr(&ty, depth.min(1)));
                Some(Expr::new(Op::Length, shape.ty(), [whole]))
            }
            4..8 if is_word && self.mode <= Mode::Pure => {
                let (function, words) =
                    self.pick(&[(BitfieldExtract, 1), (BitfieldInsert, 2), (BitfieldReverse, 1)]);
                let mut arguments = Vec::from_iter((0..words).map(|_| self.expr(&shape.ty(), depth)));
                if function != BitfieldReverse {
                    arguments.extend(self.bit_range(depth));
                }
                Some(Expr::new(Op::Intrinsic(function), shape.ty(), arguments))
            }
            8.. if shape.scalar == Scalar::Uint && self.mode == Mode::Any => {
                let function = self.pick(&[UaddCarry, UsubBorrow]);
                Some(Expr::new(
                    Op::Intrinsic(function),
                    shape.ty(),
                    self.wide_arguments(function, shape, depth)?,
                ))
            }
            _ => None,
        }
    }

    /// A call of `umulExtended` or `imulExtended`.
    pub(super) fn extended_product(&mut self, depth: usize) -> Option<Expr> {
        let shape =
            self.ty().as_shape().filter(|shape| matches!(shape.scalar, Scalar::Int | Scalar::Uint))?;
        let function =
            if shape.scalar == Scalar::Int { Intrinsic::ImulExtended } else { Intrinsic::UmulExtended };
        let arguments = self.wide_arguments(function, shape, depth)?;
        Some(Expr::new(Op::Intrinsic(function), Type::Void, arguments))
    }

    /// One that wraps round, or that can go without its constructor.
    fn conversion(&mut self, to: Shape, depth: usize) -> Option<Expr> {
        let value = match to.scalar {
            Scalar::Int => self.expr(&to.with(Scalar::Uint).ty(), depth),
            Scalar::Uint => self.expr(&to.with(Scalar::Int).ty(), depth),
            Scalar::Float if !to.is_matrix() => {
                let from = self.pick(&[Scalar::Int, Scalar::Uint]);
                self.convertible(to.with(from), Scalar::Float, depth)
            }
            _ => return None,
        };
        Some(value.cast(to))
    }

    /// The first bit and the number of bits, which lie within a word.
    fn bit_range(&mut self, depth: usize) -> [Expr; 2] {
        let int = Scalar::Int.ty();
        match self.chance(50) {
            true => [(); 2].map(|()| self.expr(&int, depth).apply_number(Binary::BitAnd, 15.0)),
            false => {
                let range =
                    self.pick(&[[0.0, 32.0], [0.0, 0.0], [31.0, 1.0], [16.0, 16.0], [1.0, 3.0], [0.0, 8.0]]);
                range.map(|number| Expr::splat(&int, number))
            }
        }
    }

    fn wide_arguments(&mut self, function: Intrinsic, shape: Shape, depth: usize) -> Option<Vec<Expr>> {
        let mut arguments = vec![self.expr(&shape.ty(), depth), self.expr(&shape.ty(), depth)];
        for _ in 0..function.out_parameters() {
            arguments.push(self.place(&shape.ty(), depth, Storage::is_writable)?);
        }
        Some(arguments)
    }
}
