//! Blocks, declarations, and the statements that make a program's state show in its result.

use std::rc::Rc;

use super::{Generator, Mode};
use crate::operators::Binary;
use crate::tree::{Block, Expr, Lane, Op, Stmt, Storage, Variable};
use crate::types::{Scalar, Type};

const MAX_NESTING: usize = 3;

impl Generator {
    /// Appends a statement, or a few that belong together.
    pub(super) fn statement(&mut self, block: &mut Block) {
        self.budget -= 1;
        let depth = self.pick(&[1, 2, 2, 3]);
        let can_nest = self.position.nesting < MAX_NESTING && self.budget > 0;
        match self.rng.u32(0..100) {
            0..14 => self.declaration(block, depth),
            14..25 if can_nest => block.push(self.branch()),
            25..36 if can_nest => self.repeat(block),
            36..42 if can_nest => block.push(self.switch()),
            42..43 if can_nest => block.push(Stmt::Block(self.block(1..3))),
            43..52 if self.position.can_break || self.position.returns.is_some() => {
                let (test, mut then) = (self.condition(1), self.block(0..2));
                then.extend(self.jump());
                block.push(Stmt::If(test, then, Vec::new()));
            }
            52..68 => {
                let ty = self.ty();
                let ty = self.part_type(&ty);
                let value = self.expr(&ty, depth);
                let variable = self.variable(ty, Storage::Local);
                block.push(Stmt::Declare(variable.clone(), Some(value)));
                block.extend(self.observe(Expr::variable(&variable)));
            }
            _ => block.extend(self.effect(depth).map(Stmt::Expr)),
        }
    }

    /// Statements in a scope of their own.
    pub(super) fn block(&mut self, count: std::ops::Range<usize>) -> Block {
        let visible = self.locals.len();
        let block = self.statements(count);
        self.locals.truncate(visible);
        block
    }

    /// Nested statements whose variables stay visible.
    pub(super) fn statements(&mut self, count: std::ops::Range<usize>) -> Block {
        let (mut block, visible) = (Vec::new(), self.locals.len());
        self.position.nesting += 1;
        for done in 0..self.rng.usize(count) {
            if done == 0 || self.budget > 0 {
                self.statement(&mut block);
            }
        }
        self.position.nesting -= 1;
        self.observe_some(visible, &mut block);
        block
    }

    pub(super) fn declaration(&mut self, block: &mut Block, depth: usize) {
        let ty = self.ty();
        let (storage, mode) = match self.rng.u32(0..100) {
            0..8 => (Storage::Const, Mode::Constant),
            8..22 => (Storage::Derived, Mode::Derived),
            _ => (Storage::Local, Mode::Any),
        };
        let variable = self.variable(ty, storage);
        if storage == Storage::Local && self.chance(15) {
            block.push(Stmt::Declare(variable.clone(), None));
            return self.initialize(&variable, block);
        }
        let value = self.in_mode(mode, |this| this.expr(&variable.ty, depth));
        block.push(Stmt::Declare(variable.clone(), Some(value)));
        self.locals.push(variable);
    }

    /// Writes all of a variable that has no value yet, and then makes it visible.
    pub(super) fn initialize(&mut self, variable: &Rc<Variable>, block: &mut Block) {
        let whole = Expr::variable(variable);
        let write = |this: &mut Self, target: Expr| {
            let value = this.expr(&target.ty, 1);
            Stmt::Expr(target.assign(None, value))
        };
        match self.rng.u32(0..10) {
            0..2 => {
                let test = self.condition(1);
                block.push(Stmt::If(test, vec![write(self, whole.clone())], vec![write(self, whole)]));
            }
            2..4 if variable.ty.slots() > 1 => {
                block.extend(parts(&whole).into_iter().map(|part| write(self, part)))
            }
            _ => block.push(write(self, whole)),
        }
        self.locals.push(variable.clone());
    }

    /// Observes some of the locals from number `first` on, or just that control came this way.
    pub(super) fn observe_some(&mut self, first: usize, block: &mut Block) {
        for variable in self.locals.clone().drain(first..) {
            if self.chance(50) {
                let ty = self.part_type(&variable.ty);
                let part = self.descend(Expr::variable(&variable), &ty, 0);
                block.extend(self.observe(part));
            }
        }
        if self.chance(30) {
            let mark = Expr::splat(&Scalar::Int.ty(), self.id() as f64);
            block.extend(self.observe(mark));
        }
    }

    /// Hashes every scalar of `value`, which has no side effects, into the trace.
    pub(super) fn observe(&mut self, value: Expr) -> Block {
        let Some(shape) = value.ty.as_shape().filter(|shape| !shape.is_matrix()) else {
            return parts(&value).into_iter().flat_map(|part| self.observe(part)).collect();
        };
        self.budget -= 1;
        let integers = match shape.scalar {
            Scalar::Float | Scalar::Half => {
                value.cast(shape.with(Scalar::Float)).apply_number(Binary::Mul, 64.0)
            }
            Scalar::Uint => value.apply_number(Binary::Rem, 65521.0),
            _ => value,
        };
        let first = self.rng.usize(0..=4 - shape.rows);
        let lanes =
            Expr::variable(&self.trace).swizzle((first..first + shape.rows).map(Lane::Component).collect());
        let hash = lanes.clone().apply_number(Binary::Mul, 31.0);
        vec![Stmt::Expr(lanes.assign(None, hash.apply(Binary::Add, integers.cast(shape.with(Scalar::Int)))))]
    }
}

/// Each field, element, column or component of `whole`.
fn parts(whole: &Expr) -> Vec<Expr> {
    let part = |(at, ty)| match whole.ty {
        Type::Struct(_) => Expr::new(Op::Field(at), ty, [whole.clone()]),
        _ => Expr::new(Op::Index, ty, [whole.clone(), Expr::splat(&Scalar::Int.ty(), at as f64)]),
    };
    whole.ty.parts().into_iter().enumerate().map(part).collect()
}
