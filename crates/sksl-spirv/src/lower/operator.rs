//! Binary operators.

use sksl_ir::{Expr, Scalar, Ty};
use sksl_syntax::BinaryOp::{self, *};
use spirv::Op;

use super::context::{Ids, Lowering, Typed, shape};
use super::instruction::opcode;
use crate::module::{Id, NONE};

impl<'a> Lowering<'a> {
    pub(super) fn binary(&mut self, op: BinaryOp, left: &'a Expr<'a>, right: &'a Expr<'a>, ty: Ty<'a>) -> Id {
        let first = self.value(left);
        if let And | Or = op {
            let (decided, ty) = (self.number(ty, f64::from(op == Or)), self.ty(ty));
            return self.branch(first, ty, &mut |this, taken| {
                if taken == (op == And) { this.value(right) } else { decided }
            });
        }
        let second = self.value(right);
        match op {
            Comma => second,
            Equal | NotEqual => self.compare(op, first, second, left.ty),
            Add | Sub | Mul | Div | Rem | Shl | Shr | BitAnd | BitXor | BitOr | Less | Greater
            | LessEqual | GreaterEqual | And | Or | Xor => {
                self.arithmetic(op, (first, left.ty), (second, right.ty), ty)
            }
        }
    }

    pub(super) fn arithmetic(&mut self, op: BinaryOp, left: Typed<'a>, right: Typed<'a>, ty: Ty<'a>) -> Id {
        let (a, b) = (shape(left.1), shape(right.1));
        if op == Mul && a.scalar.is_float() && !(a.same_size(b) && a.columns == 1) {
            let (opcode, operands) = match (a.is_matrix(), b.is_matrix()) {
                (true, true) => (Op::MatrixTimesMatrix, [left.0, right.0]),
                (true, _) if b.is_vector() => (Op::MatrixTimesVector, [left.0, right.0]),
                (_, true) if a.is_vector() => (Op::VectorTimesMatrix, [left.0, right.0]),
                (true, _) => (Op::MatrixTimesScalar, [left.0, right.0]),
                (_, true) => (Op::MatrixTimesScalar, [right.0, left.0]),
                _ => {
                    (Op::VectorTimesScalar, if a.is_vector() { [left.0, right.0] } else { [right.0, left.0] })
                }
            };
            let ty = self.ty(ty);
            return self.module.apply(opcode, ty, &operands);
        }
        if op == Rem && a.scalar.is_signed() {
            // Vulkan does not define its remainder instructions for negative operands.
            let [left, right] = [left, right].map(|operand| (self.widen(operand, ty), ty));
            let quotient = self.by_column(Op::SDiv, ty, &[left, right]);
            let product = self.by_column(Op::IMul, ty, &[right, (quotient, ty)]);
            return self.by_column(Op::ISub, ty, &[left, (product, ty)]);
        }
        self.by_column(opcode(op, a.scalar), ty, &[left, right])
    }

    /// A scalar operand spread to the size of `like`, a vector; any other operand as it is.
    pub(super) fn widen(&mut self, (value, ty): Typed<'a>, like: Ty<'a>) -> Id {
        match ty.as_scalar().filter(|_| like.slots > 1) {
            Some(scalar) => {
                let vector = self.ty(shape(like).with_scalar(scalar));
                self.module.splat(vector, value)
            }
            None => value,
        }
    }

    /// Applies `op` to each component, a column at a time. A scalar operand applies to every component.
    pub(super) fn by_column(&mut self, op: Op, ty: Ty<'a>, operands: &[Typed<'a>]) -> Id {
        let (whole, is_matrix) = (self.ty(ty), shape(ty).is_matrix());
        let (column, mut spread) = (if is_matrix { ty.part(0) } else { ty }, [NONE; 2]);
        for (slot, &operand) in spread.iter_mut().zip(operands) {
            *slot = self.widen(operand, column);
        }
        if !is_matrix {
            return self.module.apply(op, whole, &spread[..operands.len()]);
        }
        let (column, mut columns) = (self.ty(column), Ids::new());
        for at in 0..ty.part_count() {
            let pick = |(&(value, of), spread): (&Typed<'a>, Id)| {
                if of.slots == 1 { spread } else { self.extract(value, of, at) }
            };
            let parts: Ids = operands.iter().zip(spread).map(pick).collect();
            columns.push(self.module.apply(op, column, &parts));
        }
        self.module.construct(whole, &columns)
    }

    /// `==` or `!=` on whole values of type `ty`.
    fn compare(&mut self, op: BinaryOp, left: Id, right: Id, ty: Ty<'a>) -> Id {
        let result = self.ty(Ty::bool());
        let (combine, reduce) =
            if op == Equal { (Op::LogicalAnd, Op::All) } else { (Op::LogicalOr, Op::Any) };
        match ty.shape() {
            Some(shape) if shape.is_scalar() => {
                self.module.apply(opcode(op, shape.scalar), result, &[left, right])
            }
            Some(shape) => {
                // The columns of a matrix are combined as vectors, and reduced once.
                let (lanes, mut all) = (self.ty(Ty::vector(Scalar::Bool, shape.rows)), NONE);
                for at in 0..shape.columns.into() {
                    let columns = [left, right]
                        .map(|side| if shape.is_matrix() { self.extract(side, ty, at) } else { side });
                    let one = self.module.apply(opcode(op, shape.scalar), lanes, &columns);
                    all = if at == 0 { one } else { self.module.apply(combine, lanes, &[all, one]) };
                }
                self.module.apply(reduce, result, &[all])
            }
            None if ty.part_count() == 0 && !ty.is_array() => {
                self.module.apply(opcode(op, Scalar::Uint), result, &[left, right])
            }
            None => {
                let mut all = self.number(Ty::bool(), f64::from(op == Equal));
                for at in 0..ty.part_count() {
                    if self.has_failed() {
                        break;
                    }
                    let [a, b] = [left, right].map(|side| self.extract(side, ty, at));
                    let one = self.compare(op, a, b, ty.part(at));
                    all = if at == 0 { one } else { self.module.apply(combine, result, &[all, one]) };
                    all = self.shorten_chain(all, at);
                }
                all
            }
        }
    }
}
