//! Expressions of a given type.
//!
//! A `depth` is how many more levels of operations may follow. A form that does not fit gives `None`.

use super::{Generator, Mode};
use crate::operators::{Binary, Step, Unary};
use crate::tree::{Expr, Op, Storage};
use crate::types::{Scalar, Shape, Type};

impl Generator {
    pub(super) fn expr(&mut self, ty: &Type, depth: usize) -> Expr {
        if depth == 0 || self.budget < -10 || self.chance(15) {
            return self.leaf(ty, depth.min(1));
        }
        self.budget -= 1 + ty.slots() as i32 / 4;
        for _ in 0..6 {
            if let Some(expr) = self.operation(ty, depth - 1) {
                self.history.push((expr.clone(), depth));
                return expr;
            }
        }
        self.leaf(ty, 1)
    }

    pub(super) fn condition(&mut self, depth: usize) -> Expr {
        if self.chance(50) {
            self.comparison(depth.saturating_sub(1))
        } else {
            self.expr(&Scalar::Bool.ty(), depth)
        }
    }

    fn leaf(&mut self, ty: &Type, depth: usize) -> Expr {
        match self.place(ty, depth, |_| true) {
            Some(place) if self.chance(85) => place,
            None if *ty == Scalar::Bool.ty() && self.chance(85) => self.comparison(0),
            _ => self.literal(ty),
        }
    }

    fn operation(&mut self, ty: &Type, depth: usize) -> Option<Expr> {
        let has_effects = self.mode == Mode::Any;
        if self.program.is_extended && self.chance(25) {
            return self.extended_operation(ty.as_shape()?, depth);
        }
        match self.rng.u32(0..100) {
            0..32 => self.binary(ty.as_shape()?, depth),
            32..37 => self.unary(ty.as_shape()?, depth),
            37..48 => Some(self.constructor(ty, depth)),
            48..56 => self.selection(ty, depth),
            56..63 if self.program.is_extended || !ty.has_array() => {
                let operands = [self.condition(depth), self.expr(ty, depth), self.expr(ty, depth)];
                Some(Expr::new(Op::Ternary, ty.clone(), operands))
            }
            63..74 if self.mode <= Mode::Pure => self.intrinsic(ty.as_shape()?, depth),
            74..83 if has_effects => {
                let target = self.place(ty, depth, Storage::is_writable)?;
                Some(self.update(target, depth))
            }
            83..92 if has_effects => self.call(ty, depth),
            92..94 if has_effects && !ty.has_array() => {
                let effect = self.effect(depth).filter(|effect| !effect.ty.has_array())?;
                Some(Expr::new(Op::Comma, ty.clone(), [effect, self.expr(ty, depth)]))
            }
            94.. if has_effects => self.repetition(ty, depth + 1),
            _ => None,
        }
    }

    /// An earlier expression whose variables are all still visible.
    fn repetition(&mut self, ty: &Type, depth: usize) -> Option<Expr> {
        let fits = |node: &&Expr| match &node.op {
            Op::Variable(variable) => {
                self.globals.iter().chain(&self.locals).any(|visible| visible.id == variable.id)
            }
            Op::Call(_) => false,
            _ => true,
        };
        let earlier = self.history.iter().filter(|(expr, own)| expr.ty == *ty && *own <= depth);
        let candidates: Vec<_> = earlier.filter(|(expr, _)| expr.nodes().iter().all(fits)).collect();
        self.rng.choice(candidates).map(|(expr, _)| expr.clone())
    }

    /// An expression of any type that is there for its side effect.
    pub(super) fn effect(&mut self, depth: usize) -> Option<Expr> {
        if self.program.is_extended && self.chance(15) {
            return self.extended_product(depth);
        }
        if self.chance(25) {
            let ty = if self.chance(60) { Type::Void } else { self.ty() };
            return self.call(&ty, depth);
        }
        let target = self.target(depth)?;
        Some(self.update(target, depth))
    }

    /// An assignment, `++` or `--`.
    fn update(&mut self, target: Expr, depth: usize) -> Expr {
        let numeric = target.ty.as_shape().filter(|shape| shape.scalar != Scalar::Bool);
        let Some(shape) = numeric.filter(|_| self.chance(60)) else {
            let value = self.expr(&target.ty, depth);
            return target.assign(None, value);
        };
        if self.chance(30) {
            let step = Step { is_up: self.rng.bool(), is_prefix: self.rng.bool() };
            return Expr::new(Op::Step(step), shape.ty(), [target]);
        }
        let op = self.arithmetic_operator(shape.scalar);
        let right = match op {
            _ if self.chance(35) => shape.scalar.vector(1),
            Binary::Mul if shape.is_matrix() => Shape { rows: shape.columns, ..shape },
            Binary::Mul if shape.scalar.is_float() && self.chance(30) => {
                Shape { columns: shape.rows, ..shape }
            }
            _ => shape,
        };
        let value = self.right_operand(op, right, depth);
        target.assign(Some(op), value)
    }

    fn arithmetic_operator(&mut self, scalar: Scalar) -> Binary {
        use Binary::*;
        match scalar.is_float() || self.chance(30) {
            true => self.pick(&[Add, Add, Sub, Sub, Mul, Mul, Div]),
            false => self.pick(&Binary::ARITHMETIC),
        }
    }

    fn binary(&mut self, shape: Shape, depth: usize) -> Option<Expr> {
        if shape.scalar == Scalar::Bool {
            return shape.is_scalar().then(|| self.logic(depth));
        }
        let (op, scalar) = (self.arithmetic_operator(shape.scalar), shape.scalar.vector(1));
        let is_product = op == Binary::Mul && shape.scalar.is_float() && !shape.is_scalar();
        let inner = self.rng.usize(2..5);
        let (left, right) = match self.rng.u32(0..10) {
            0..2 => (shape, scalar),
            2..4 => (scalar, shape),
            4..6 if is_product && !shape.is_matrix() => {
                (shape.scalar.vector(inner), Shape { columns: shape.rows, rows: inner, ..shape })
            }
            choice if is_product && (shape.is_matrix() || choice < 8) => {
                (Shape { columns: inner, ..shape }, Shape { rows: inner, ..shape })
            }
            _ => (shape, shape),
        };
        let operands = [self.expr(&left.ty(), depth), self.right_operand(op, right, depth)];
        Some(Expr::new(Op::Binary(op), shape.ty(), operands))
    }

    fn logic(&mut self, depth: usize) -> Expr {
        if self.chance(35) {
            return self.comparison(depth);
        }
        let op = self.pick(&[Binary::And, Binary::And, Binary::Or, Binary::Or, Binary::Xor]);
        self.condition(depth).apply(op, self.condition(depth))
    }

    fn comparison(&mut self, depth: usize) -> Expr {
        use Binary::*;
        self.budget -= 1;
        let op = self.pick(&[Less, LessEqual, Greater, GreaterEqual, Equal, NotEqual]);
        let is_equality = matches!(op, Equal | NotEqual);
        let ty = if is_equality { self.ty() } else { self.numeric_scalar().ty() };
        let left = self.expr(&ty, depth);
        // The same tree on both sides folds to one answer, unless it has a side effect.
        let right = if is_equality && self.chance(15) { left.clone() } else { self.expr(&ty, depth) };
        Expr::new(Op::Binary(op), Scalar::Bool.ty(), [left, right])
    }

    fn unary(&mut self, shape: Shape, depth: usize) -> Option<Expr> {
        let op = match shape.scalar {
            Scalar::Bool => shape.is_scalar().then_some(Unary::Not)?,
            scalar if scalar == Scalar::Ushort || self.chance(15) => Unary::Plus,
            scalar if scalar.is_integer() && self.chance(50) => Unary::Complement,
            _ => Unary::Negate,
        };
        let operand = match shape.scalar {
            Scalar::Uint if !self.program.is_extended => self.unknown(shape, depth)?,
            _ => self.expr(&shape.ty(), depth),
        };
        Some(Expr::new(Op::Unary(op), shape.ty(), [operand]))
    }

    fn constructor(&mut self, ty: &Type, depth: usize) -> Expr {
        let Some(shape) = ty.as_shape() else {
            let arguments: Vec<_> = ty.parts().iter().map(|part| self.expr(part, depth)).collect();
            return Expr::new(Op::Construct, ty.clone(), arguments);
        };
        let floating = self.pick(&[Scalar::Float, Scalar::Half]);
        let sources = match self.rng.u32(0..10) {
            0..2 => vec![self.scalar().vector(1)],
            2..5 if shape.is_matrix() => {
                vec![Shape { scalar: floating, columns: self.rng.usize(2..5), rows: self.rng.usize(2..5) }]
            }
            2 if shape.rows == 4 => vec![Shape { scalar: floating, columns: 2, rows: 2 }],
            choice if choice < 5 || shape.is_scalar() => vec![shape.with(self.scalar())],
            _ => self.pieces(shape),
        };
        let arguments: Vec<_> =
            sources.into_iter().map(|source| self.convertible(source, shape.scalar, depth)).collect();
        Expr::new(Op::Construct, ty.clone(), arguments)
    }

    /// Two or more scalars and vectors that fill `shape`.
    fn pieces(&mut self, shape: Shape) -> Vec<Shape> {
        let (mut pieces, mut left) = (Vec::new(), shape.slots());
        while left > 0 {
            let rows = self.rng.usize(1..=left.min(4).min(shape.slots() - 1));
            pieces.push(if self.chance(20) { self.scalar() } else { shape.scalar }.vector(rows));
            left -= rows;
        }
        pieces
    }
}
