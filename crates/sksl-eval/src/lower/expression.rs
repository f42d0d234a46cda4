//! Expressions: the dispatch, constants, constructors and casts.
//!
//! Invariant: operands are evaluated from left to right, except that `=` evaluates its value first.

use sksl_ir::{Expr, ExprKind, Scalar, Ty};
use sksl_syntax::{BinaryOp, UnaryOp};
use smallvec::smallvec;

use super::context::{Lowering, Value, shape};
use crate::code::{ALL, Reg, ZERO};
use crate::operation::Operation::{And, FromInt, FromUint, IntSub, Negate, Select, ToInt, ToUint};
use crate::site::Role;
use crate::{Hazard, math};

impl<'a> Lowering<'a> {
    pub(super) fn value(&mut self, expr: &'a Expr<'a>) -> Value {
        self.spend(expr.ty.slots as usize / 4);
        let value = self.nested(expr.span, |this| {
            this.compute_as(expr.ty);
            this.lower(expr)
        });
        value.unwrap_or_else(|| smallvec![ZERO; expr.ty.slots as usize])
    }

    fn lower(&mut self, expr: &'a Expr<'a>) -> Value {
        match expr.kind {
            ExprKind::Literal(value) => smallvec![self.literal(shape(expr.ty).scalar, value)],
            ExprKind::Capability(value) => smallvec![self.literal(Scalar::Bool, value.into())],
            ExprKind::Constant(all) => {
                all.iter().map(|&value| self.literal(shape(expr.ty).scalar, value)).collect()
            }
            ExprKind::Variable(_) | ExprKind::Swizzle(..) | ExprKind::Index(..) | ExprKind::Field(..) => {
                self.read(expr)
            }
            ExprKind::Unary(op, operand) => self.unary(op, operand),
            ExprKind::Binary(op, left, right) => self.binary(op, left, right),
            ExprKind::Assign(op, target, value) => self.assign(op, target, value),
            ExprKind::Ternary(&[test, then, otherwise]) => {
                let arms = [then, otherwise];
                self.conditional(test, &arms, expr.ty, |this, arm| this.value(arms[arm]))
            }
            ExprKind::Call(&(function, arguments)) => {
                self.call(self.program.function(function.id), arguments)
            }
            ExprKind::Intrinsic(intrinsic, arguments) => self.intrinsic(intrinsic, arguments, expr.ty),
            ExprKind::Construct(parts) => parts.iter().flat_map(|part| self.value(part)).collect(),
            ExprKind::Cast(operand) => self.cast(operand, expr.ty),
            ExprKind::Splat(operand) => smallvec![self.value(operand)[0]; expr.ty.slots as usize],
            ExprKind::Diagonal(operand) | ExprKind::Resize(operand) => self.matrix_from(operand, expr.ty),
            ExprKind::Poison(_) => unreachable!("a program with errors is not lowered"),
        }
    }

    pub(super) fn literal(&mut self, scalar: Scalar, value: f64) -> Reg {
        match scalar {
            Scalar::Bool => [ZERO, ALL][usize::from(value != 0.0)],
            // The checker can blame a rounding only if it is an instruction.
            Scalar::Half if self.rounds && math::round_to_half(value as f32) != value as f32 => {
                let number = self.number(value as f32);
                self.rounded(number)
            }
            _ if scalar.is_float() => self.number(value as f32),
            _ => self.word(value as i64 as u32),
        }
    }

    /// The value of the first arm where `test` is true, and of the second elsewhere. `lower` gives an arm's
    /// value by its number, and runs nothing but `operands`.
    pub(super) fn conditional(
        &mut self,
        test: &'a Expr<'a>,
        operands: &[&Expr],
        ty: Ty,
        mut lower: impl FnMut(&mut Self, usize) -> Value,
    ) -> Value {
        if operands.iter().any(|operand| operand.has_side_effects()) {
            let first = self.builder.cells(&vec![ZERO; ty.slots as usize], ALL);
            self.branch(test, &mut |this, arm| {
                let value = lower(this, arm);
                (first..).zip(value).for_each(|(cell, scalar)| this.builder.store(cell, scalar, this.mask));
            });
            return (first..first + ty.slots).map(|cell| self.builder.load(cell)).collect();
        }
        let test = self.value(test);
        let arms = [lower(self, 0), lower(self, 1)];
        if arms[0].is_empty() {
            return Value::new();
        }
        self.zip([&test, &arms[0], &arms[1]], |this, operands| this.exact(Select, &operands))
    }

    fn assign(&mut self, op: Option<BinaryOp>, target: &'a Expr<'a>, operand: &'a Expr<'a>) -> Value {
        let (value, place) = match op {
            None => (self.value(operand), self.place(target)),
            Some(op) => {
                let place = self.place(target);
                let (old, value) = (self.load_named(&place, target), self.value(operand));
                (self.arithmetic(op, (&old, shape(target.ty)), (&value, shape(operand.ty))), place)
            }
        };
        self.store(&place, &value);
        self.trace_value(target.span, Role::Assigned, target.ty, &value);
        value
    }

    fn unary(&mut self, op: UnaryOp, operand: &'a Expr<'a>) -> Value {
        let form = shape(operand.ty);
        if let Some(step) = op.step() {
            let place = self.place(operand);
            let (old, one) = (self.load_named(&place, operand), self.literal(form.scalar, 1.0));
            let new = self.arithmetic(step, (&old, form), (&[one], shape(Ty::scalar(form.scalar))));
            self.store(&place, &new);
            self.trace_value(operand.span, Role::Assigned, operand.ty, &new);
            return if op.is_postfix() { old } else { new };
        }
        let value = self.value(operand);
        self.zip([&value], |this, [x]| match op {
            UnaryOp::Negate if form.scalar.is_float() => this.exact(Negate, &[x]),
            UnaryOp::Negate => this.exact(IntSub, &[ZERO, x]),
            _ => this.not(x),
        })
    }

    fn cast(&mut self, operand: &'a Expr<'a>, ty: Ty<'a>) -> Value {
        let (Some(from), Some(to)) = (operand.ty.without_array().shape(), ty.without_array().shape()) else {
            return self.value(operand);
        };
        // A literal may be beyond `int`, so each is converted itself.
        match (from.scalar, operand.kind) {
            (Scalar::IntLiteral, ExprKind::Literal(value)) => smallvec![self.literal(to.scalar, value)],
            (Scalar::IntLiteral, ExprKind::Ternary(&[test, then, otherwise])) => {
                let arms = [then, otherwise];
                self.conditional(test, &arms, ty, |this, arm| this.cast(arms[arm], ty))
            }
            _ => {
                let value = self.value(operand);
                self.zip([&value], |this, [x]| this.convert(x, from.scalar, to.scalar))
            }
        }
    }

    fn convert(&mut self, x: Reg, from: Scalar, to: Scalar) -> Reg {
        match (from, to) {
            _ if from == to => x,
            (Scalar::Bool, _) => {
                let one = self.literal(to, 1.0);
                self.exact(And, &[x, one])
            }
            (_, Scalar::Bool) => self.componentwise(BinaryOp::NotEqual, from, x, ZERO),
            _ if from.is_float() && to.is_float() => self.rounded(x),
            _ if to.is_float() => self.float(if from.is_signed() { FromInt } else { FromUint }, &[x]),
            _ if from.is_float() => {
                let (hazard, operation) =
                    if to.is_signed() { (Hazard::BeyondInt, ToInt) } else { (Hazard::BeyondUint, ToUint) };
                let x = self.guard(hazard, &[x]);
                self.exact(operation, &[x])
            }
            _ => x,
        }
    }

    /// A matrix from a scalar for its diagonal, or from another matrix.
    fn matrix_from(&mut self, operand: &'a Expr<'a>, ty: Ty<'a>) -> Value {
        let (value, from, to) = (self.value(operand), shape(operand.ty), shape(ty));
        let diagonal = if from.is_scalar() { value[0] } else { self.number(1.0) };
        let entry =
            |(column, row): (u8, u8)| match from.is_matrix() && column < from.columns && row < from.rows {
                true => value[usize::from(column * from.rows + row)],
                false if column == row => diagonal,
                false => ZERO,
            };
        (0..to.columns).flat_map(|column| (0..to.rows).map(move |row| (column, row))).map(entry).collect()
    }
}
