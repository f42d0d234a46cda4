//! Operands with a restricted range: indices, divisors, shift counts and what is converted.
//!
//! Invariant: none can fold to a value that is a compile error, even in code that never runs. Each is a
//! fitting literal, an expression forced into range, or a variable whose value the front end cannot know.

use super::{Generator, Mode};
use crate::operators::{Binary, Intrinsic};
use crate::tree::{Expr, Op, Storage};
use crate::types::{Scalar, Shape};

impl Generator {
    pub(super) fn unknown(&mut self, shape: Shape, depth: usize) -> Option<Expr> {
        self.place(&shape.ty(), depth, |storage| !storage.may_be_known())
    }

    pub(super) fn index(&mut self, length: usize, depth: usize) -> Expr {
        if depth == 0 || self.chance(35) {
            let counter = self.visible(|variable| {
                variable.storage == Storage::Counter && variable.ty.shape().scalar.is_integer()
            });
            return match counter {
                Some(counter) if self.chance(40) => match self.stepped_last.contains(&counter.id) {
                    true => Expr::variable(&counter),
                    // Mesa 22.3 misreads `a[i]` in `while (++i < n)`. The mask hides the pattern.
                    false => Expr::variable(&counter).apply_number(Binary::BitAnd, 7.0),
                },
                _ => Expr::splat(&Scalar::Int.ty(), self.rng.usize(..length) as f64),
            };
        }
        let scalar = Some(self.scalar()).filter(|scalar| scalar.is_integer()).unwrap_or(Scalar::Int);
        let any = self.expr(&scalar.ty(), depth - 1);
        match length as f64 {
            count if length.is_power_of_two() => any.apply_number(Binary::BitAnd, count - 1.0),
            count if scalar.is_unsigned() => any.apply_number(Binary::Rem, count),
            count => any.apply_number(Binary::BitAnd, 7.0).apply_number(Binary::Rem, count),
        }
    }

    /// The right operand of `op`.
    pub(super) fn right_operand(&mut self, op: Binary, shape: Shape, depth: usize) -> Expr {
        let is_short = shape.scalar != shape.scalar.widened();
        match op {
            Binary::Div if shape.scalar.is_float() => {
                let [first, second] =
                    [(); 2].map(|()| self.literal_among(shape, &[1.0, 2.0, -1.0, 0.5, -2.0, 4.0]));
                match self.chance(40) {
                    true => Expr::new(Op::Ternary, shape.ty(), [self.condition(depth), first, second]),
                    false => first,
                }
            }
            Binary::Div | Binary::Rem => match self.unknown(shape, depth) {
                Some(unknown) if self.chance(20) => unknown,
                _ if self.chance(50) => self.expr(&shape.ty(), depth).apply_number(Binary::BitOr, 1.0),
                _ => self.literal_among(shape, &[1.0, 2.0, 3.0, 4.0, 7.0, -1.0, -2.0, -3.0]),
            },
            Binary::Shl | Binary::Shr if self.chance(50) => {
                self.expr(&shape.ty(), depth).apply_number(Binary::BitAnd, if is_short { 3.0 } else { 15.0 })
            }
            Binary::Shl | Binary::Shr if is_short || op == Binary::Shl && shape.scalar == Scalar::Int => {
                self.literal_among(shape, &[0.0, 1.0, 2.0, 5.0])
            }
            Binary::Shl | Binary::Shr => self.literal_among(shape, &[0.0, 1.0, 2.0, 3.0, 16.0, 30.0, 31.0]),
            _ => self.expr(&shape.ty(), depth),
        }
    }

    /// An expression of type `from` that can be converted to components of type `to`.
    pub(super) fn convertible(&mut self, from: Shape, to: Scalar, depth: usize) -> Expr {
        if [from.scalar, from.scalar.widened(), Scalar::Bool].contains(&to) || from.scalar == Scalar::Bool {
            return self.expr(&from.ty(), depth);
        }
        if self.chance(40)
            && let Some(unknown) = self.unknown(from, depth)
        {
            return unknown;
        }
        if from.scalar.is_integer() {
            let (op, bound) = if to.is_unsigned() { (Binary::BitAnd, 31.0) } else { (Binary::Rem, 23.0) };
            return self.expr(&from.ty(), depth).apply_number(op, bound);
        }
        if from.is_matrix() || self.mode >= Mode::Derived {
            return self.literal_among(from, &[0.0, 0.5, 1.0, 2.5, 7.0]);
        }
        let [low, high] = [if to.is_unsigned() { 0.0 } else { -50.0 }, 50.0]
            .map(|bound| Expr::splat(&from.scalar.ty(), bound));
        Expr::new(Op::Intrinsic(Intrinsic::Clamp), from.ty(), [self.expr(&from.ty(), depth), low, high])
    }
}
