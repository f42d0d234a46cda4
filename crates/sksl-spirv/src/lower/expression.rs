//! Expressions: the dispatch, constants, constructors and casts.
//!
//! Invariant: operands are evaluated from left to right, except that `=` evaluates its value first.

use sksl_ir::{Expr, ExprKind, Scalar, Ty};
use sksl_syntax::{BinaryOp, UnaryOp};
use spirv::Op;

use super::context::{Ids, Lowering, shape};
use super::instruction::opcode;
use crate::module::{Id, NONE};

impl<'a> Lowering<'a> {
    /// Evaluates `expr`. The value of a `void` one is `NONE`.
    pub(super) fn value(&mut self, expr: &'a Expr<'a>) -> Id {
        self.module.spend(1);
        match expr.kind {
            ExprKind::Literal(value) => self.number(expr.ty, value),
            ExprKind::Capability(value) => self.number(expr.ty, value.into()),
            ExprKind::Constant(values) => self.constant(expr.ty, values),
            ExprKind::Variable(variable) => self.variable_value(variable),
            // A texture has no value, but its index may have side effects.
            ExprKind::Index(..) | ExprKind::Construct(_) if expr.ty.as_handle().is_some() => {
                self.handle(expr);
                NONE
            }
            ExprKind::Swizzle(..) | ExprKind::Index(..) | ExprKind::Field(..) => self.read(expr),
            ExprKind::Unary(op, operand) => self.unary(op, operand),
            ExprKind::Binary(op, left, right) => self.binary(op, left, right, expr.ty),
            ExprKind::Assign(op, target, value) => self.assign(op, target, value),
            ExprKind::Ternary(&[test, then, otherwise]) => {
                let (test, ty) = (self.value(test), self.ty(expr.ty));
                self.branch(test, ty, &mut |this, taken| this.value(if taken { then } else { otherwise }))
            }
            ExprKind::Call(&(function, arguments)) => {
                self.call(self.program.function(function.id), arguments)
            }
            ExprKind::Intrinsic(intrinsic, arguments) => self.intrinsic(intrinsic, arguments, expr.ty),
            ExprKind::Construct(arguments) if expr.ty.shape().is_some() => self.compound(expr.ty, arguments),
            ExprKind::Construct(arguments) => self.aggregate(expr, arguments),
            ExprKind::Cast(operand) if operand.ty == Ty::scalar(Scalar::IntLiteral) => {
                self.literal_as(operand, expr.ty)
            }
            ExprKind::Cast(operand) => {
                let value = self.value(operand);
                self.convert(value, operand.ty, expr.ty)
            }
            ExprKind::Splat(operand) => {
                let (value, vector) = (self.value(operand), self.ty(expr.ty));
                self.module.splat(vector, value)
            }
            ExprKind::Diagonal(operand) | ExprKind::Resize(operand) => {
                let value = self.value(operand);
                self.matrix_from(value, operand.ty, expr.ty)
            }
            ExprKind::Poison(_) => unreachable!("a program with errors is not lowered"),
        }
    }

    pub(super) fn values(&mut self, exprs: &[&'a Expr<'a>]) -> Ids {
        let mut values = Ids::new();
        exprs.iter().for_each(|expr| values.push(self.value(expr)));
        values
    }

    /// An expression of integer literals as a `to`. A literal may be beyond `int`, so each is
    /// converted itself.
    fn literal_as(&mut self, expr: &'a Expr<'a>, to: Ty<'a>) -> Id {
        if let ExprKind::Literal(value) = expr.kind {
            return self.number(to, value);
        }
        if let ExprKind::Ternary(&[test, then, otherwise]) = expr.kind {
            let (test, ty) = (self.value(test), self.ty(to));
            return self.branch(test, ty, &mut |this, taken| {
                this.literal_as(if taken { then } else { otherwise }, to)
            });
        }
        let value = self.value(expr);
        self.convert(value, expr.ty, to)
    }

    fn assign(&mut self, op: Option<BinaryOp>, target: &'a Expr<'a>, value: &'a Expr<'a>) -> Id {
        let (result, place) = match op {
            None => (self.value(value), self.place(target)),
            Some(op) => {
                let place = self.place(target);
                let (old, operand) = (self.load(&place), self.value(value));
                (self.arithmetic(op, (old, target.ty), (operand, value.ty), target.ty), place)
            }
        };
        self.store(&place, result);
        result
    }

    /// `++` or `--`.
    fn step(&mut self, op: UnaryOp, operand: &'a Expr<'a>) -> Id {
        let (step, scalar) = (op.step().expect("it is a step"), Ty::scalar(shape(operand.ty).scalar));
        let place = self.place(operand);
        let (old, one) = (self.load(&place), self.number(scalar, 1.0));
        let new = self.arithmetic(step, (old, operand.ty), (one, scalar), operand.ty);
        self.store(&place, new);
        if op.is_postfix() { old } else { new }
    }

    fn unary(&mut self, op: UnaryOp, operand: &'a Expr<'a>) -> Id {
        let instruction = match op {
            UnaryOp::Not => Op::LogicalNot,
            UnaryOp::Complement => Op::Not,
            UnaryOp::Negate if shape(operand.ty).scalar.is_float() => Op::FNegate,
            UnaryOp::Negate => Op::SNegate,
            UnaryOp::Plus => unreachable!("`+` is folded away"),
            UnaryOp::PreIncrement
            | UnaryOp::PreDecrement
            | UnaryOp::PostIncrement
            | UnaryOp::PostDecrement => {
                return self.step(op, operand);
            }
        };
        let value = self.value(operand);
        self.by_column(instruction, operand.ty, &[(value, operand.ty)])
    }

    /// An array or a struct. Known ones share their parts, so each is lowered once.
    fn aggregate(&mut self, expr: &'a Expr<'a>, arguments: &'a [&'a Expr<'a>]) -> Id {
        let key = expr.known().map(|_| arguments.as_ptr() as usize);
        if let Some(&constant) = key.and_then(|key| self.constants.get(&key)) {
            return constant;
        }
        let (parts, ty) = (self.values(arguments), self.ty(expr.ty));
        let value = self.module.construct(ty, &parts);
        self.constants.extend(key.map(|key| (key, value)));
        value
    }

    /// A vector or a matrix from the slots of its arguments.
    fn compound(&mut self, ty: Ty<'a>, arguments: &[&'a Expr<'a>]) -> Id {
        let (values, whole) = (self.values(arguments), self.ty(ty));
        if shape(ty).is_vector() {
            let is_matrix = shape(arguments[0].ty).is_matrix();
            let parts = if is_matrix {
                (0..2).map(|at| self.extract(values[0], arguments[0].ty, at)).collect()
            } else {
                values
            };
            return self.module.construct(whole, &parts);
        }
        let (rows, column) = (u32::from(shape(ty).rows), self.ty(ty.part(0)));
        let (mut columns, mut parts, mut filled) = (Ids::new(), Ids::new(), 0);
        for (&value, argument) in values.iter().zip(arguments) {
            // A vector that straddles two columns is taken apart.
            let width = argument.ty.slots;
            let pieces = if filled + width <= rows { 1 } else { width };
            for piece in 0..pieces {
                parts.push(if pieces == 1 { value } else { self.extract(value, argument.ty, piece) });
                filled += width / pieces;
                if filled == rows {
                    columns.push(if let [only] = parts[..] {
                        only
                    } else {
                        self.module.construct(column, &parts)
                    });
                    (parts, filled) = (Ids::new(), 0);
                }
            }
        }
        self.module.construct(whole, &columns)
    }

    /// A matrix from a scalar for its diagonal, or from another matrix.
    fn matrix_from(&mut self, value: Id, from: Ty<'a>, to: Ty<'a>) -> Id {
        let whole = self.ty(to);
        let (source, target, column) = (shape(from), shape(to), self.ty(to.part(0)));
        let [zero, one] = [0.0, 1.0].map(|value| self.number(Ty::scalar(target.scalar), value));
        let diagonal = if source.is_scalar() { value } else { one };
        let columns: Ids = (0..target.columns)
            .map(|at| {
                let kept = if source.is_matrix() && at < source.columns { source.rows } else { 0 };
                let old = if kept > 0 { self.extract(value, from, at.into()) } else { NONE };
                if kept == target.rows {
                    return old;
                }
                if kept > target.rows {
                    return self.module.shuffle(column, old, old, &[0, 1, 2][..target.rows.into()]);
                }
                let padding = (kept..target.rows).map(|row| if row == at { diagonal } else { zero });
                self.module
                    .construct(column, &(kept > 0).then_some(old).into_iter().chain(padding).collect::<Ids>())
            })
            .collect();
        self.module.construct(whole, &columns)
    }

    /// `value` with other components.
    pub(super) fn convert(&mut self, value: Id, from: Ty<'a>, to: Ty<'a>) -> Id {
        let ty = self.ty(to);
        // Precision is no part of a SPIR-V type.
        if self.module.type_of(value).id == ty.id {
            return value;
        }
        let (source, target) = (shape(from).scalar, shape(to).scalar);
        if source == Scalar::Bool {
            let (one, zero) = (self.number(to, 1.0), self.number(to, 0.0));
            return self.module.select(ty, value, one, zero);
        }
        if target == Scalar::Bool {
            let zero = self.number(from, 0.0);
            return self.module.apply(opcode(BinaryOp::NotEqual, source), ty, &[value, zero]);
        }
        let op = match (source.is_float(), target.is_float()) {
            (true, _) if target.is_signed() => Op::ConvertFToS,
            (true, _) => Op::ConvertFToU,
            (false, true) if source.is_signed() => Op::ConvertSToF,
            (false, true) => Op::ConvertUToF,
            (false, false) => Op::Bitcast,
        };
        self.module.apply(op, ty, &[value])
    }
}
