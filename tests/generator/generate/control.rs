//! Branches, loops, switches and jumps.
//!
//! Invariant: every loop ends after a few iterations, by a counter that nothing else writes.

use super::Generator;
use crate::operators::{Binary, Step};
use crate::tree::{Block, Case, Expr, Op, Stmt, Storage};
use crate::types::{Scalar, Type};

impl Generator {
    pub(super) fn branch(&mut self) -> Stmt {
        let test = self.condition(2);
        let then = self.block_or_jump(1..3);
        let otherwise = if self.chance(55) { self.block_or_jump(1..3) } else { Vec::new() };
        Stmt::If(test, then, otherwise)
    }

    /// A block that sometimes ends in a jump.
    fn block_or_jump(&mut self, count: std::ops::Range<usize>) -> Block {
        let mut block = self.block(count);
        if self.chance(10) {
            block.extend(self.jump());
        }
        block
    }

    /// Any jump that is allowed here. The entry never returns early, since it must store the trace.
    pub(super) fn jump(&mut self) -> Option<Stmt> {
        match self.position.returns.clone() {
            _ if self.position.can_continue && self.chance(40) => Some(Stmt::Continue),
            returns if self.position.can_break && (returns.is_none() || self.chance(50)) => Some(Stmt::Break),
            Some(Type::Void) => Some(Stmt::Return(None)),
            Some(ty) => Some(Stmt::Return(Some(self.expr(&ty, 1)))),
            None => None,
        }
    }

    pub(super) fn repeat(&mut self, block: &mut Block) {
        let (scalar, visible) = (self.numeric_scalar(), self.locals.len());
        let (is_up, trips) = (self.chance(70), self.pick(&[0.0, 1.0, 2.0, 2.0, 2.0, 3.0, 3.0]));
        let number = |value| Expr::splat(&scalar.ty(), value);
        let (start, end, op) = match is_up {
            true if scalar.is_integer() && self.chance(35) => {
                (0.0, self.expr(&scalar.ty(), 1).apply_number(Binary::BitAnd, 3.0), Binary::Less)
            }
            true => (0.0, number(trips), self.pick(&[Binary::Less, Binary::LessEqual])),
            false => (trips + 1.0, number(1.0), self.pick(&[Binary::Greater, Binary::GreaterEqual])),
        };
        let counter = self.variable(scalar.ty(), Storage::Counter);
        let declaration = Stmt::Declare(counter.clone(), Some(number(start)));
        self.locals.push(counter.clone());

        let (id, counter) = (counter.id, Expr::variable(&counter));
        let step = match self.chance(75) {
            true => Expr::new(
                Op::Step(Step { is_up, is_prefix: self.rng.bool() }),
                scalar.ty(),
                [counter.clone()],
            ),
            false => counter.clone().assign(Some(if is_up { Binary::Add } else { Binary::Sub }), number(1.0)),
        };
        let compare = |op, left| Expr::new(Op::Binary(op), Scalar::Bool.ty(), [left, end.clone()]);
        if self.chance(50) {
            self.stepped_last.push(id);
            let op = if matches!(end.op, Op::Literal(_)) && self.chance(20) { Binary::NotEqual } else { op };
            let (test, step) = (self.loop_test(compare(op, counter)), self.loop_step(step));
            let body = self.loop_body();
            block.push(Stmt::For { init: vec![declaration], test: Some(test), step: Some(step), body });
            return self.locals.truncate(visible);
        }
        let (test, mut body) = (self.loop_test(compare(op, step)), self.loop_body());
        block.push(declaration);
        block.push(match self.rng.u32(0..5) {
            0..2 => Stmt::While(test, body),
            2..4 => Stmt::Do(body, test),
            _ => {
                body.insert(0, Stmt::If(test, Vec::new(), vec![Stmt::Break]));
                let step = if self.chance(40) { self.effect(1) } else { None };
                Stmt::For { init: Vec::new(), test: None, step, body }
            }
        });
    }

    /// `limit`, sometimes with a further condition or a side effect.
    fn loop_test(&mut self, limit: Expr) -> Expr {
        match self.rng.u32(0..10) {
            0 => limit.apply(Binary::And, self.condition(2)),
            1 => self.condition(2).apply(Binary::And, limit),
            2 => self.after_effect(limit),
            _ => limit,
        }
    }

    fn loop_step(&mut self, step: Expr) -> Expr {
        if self.chance(40) { self.after_effect(step) } else { step }
    }

    fn after_effect(&mut self, value: Expr) -> Expr {
        let effect = if self.chance(50) { self.call(&Type::Void, 1) } else { self.effect(2) };
        match effect.filter(|effect| !effect.ty.has_array()) {
            Some(effect) => Expr::new(Op::Comma, value.ty.clone(), [effect, value]),
            None => value,
        }
    }

    fn loop_body(&mut self) -> Block {
        let outer = self.position.clone();
        (self.position.can_break, self.position.can_continue) = (true, true);
        let body = self.block_or_jump(1..4);
        self.position = outer;
        body
    }

    pub(super) fn switch(&mut self) -> Stmt {
        let scalar = if self.scalar() == Scalar::Short { Scalar::Short } else { Scalar::Int };
        let (op, mut labels) = self.pick(&[(Binary::BitAnd, [0, 1, 2, 3]), (Binary::Rem, [-1, 0, 1, 2])]);
        let selector = self.expr(&scalar.ty(), 1).apply_number(op, 3.0);
        self.rng.shuffle(&mut labels);
        let mut labels: Vec<_> =
            labels.into_iter().take(self.pick(&[0, 1, 2, 2, 3, 3, 4])).map(Some).collect();
        if self.chance(60) {
            labels.push(None);
        }

        let (outer, visible) = (self.position.clone(), self.locals.len());
        (self.position.can_break, self.position.can_continue) = (true, false);
        let mut cases = Vec::new();
        for label in labels {
            let mut body = match self.rng.u32(0..10) {
                0 => Vec::new(),
                1..3 => self.statements(1..3),
                _ => self.block(1..3),
            };
            if self.chance(45) {
                body.extend(self.jump());
            }
            cases.push(Case { label, body });
        }
        self.position = outer;
        self.locals.truncate(visible);
        Stmt::Switch(selector, cases)
    }
}
