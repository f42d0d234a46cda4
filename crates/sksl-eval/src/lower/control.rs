//! Statements, and control flow as masks.
//!
//! A branch narrows the mask for each of its arms. A jump adds the running lanes to a cell of its
//! [`Target`], and they are missing from every mask until that target ends.
//!
//! Invariant: `mask` is a value that all code after it can use, also where code before was skipped.

use sksl_ir::{Case, Expr, Loop, Stmt, StmtKind};
use sksl_syntax::ast::Jump;

use super::context::Lowering;
use crate::Use;
use crate::builder::Region;
use crate::code::{ALL, Op, Reg, ZERO};
use crate::operation::Operation::{And, AndNot, Copy, IntEqual, Or};
use crate::site::Role;

/// Something that lanes can leave early.
#[derive(Clone, Copy)]
pub(super) struct Target {
    pub kind: Leaves,
    /// The lanes that have.
    pub left: Reg,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Leaves {
    By(Jump),
    /// With the first cell of the result.
    ByReturn(Reg),
}

/// Code that is skipped if no lane runs it, and the label at its end.
struct Skippable(Region, u32);

impl<'a> Lowering<'a> {
    /// Lowers statements up to the first that no lane gets past.
    pub(super) fn statements(&mut self, statements: &'a [Stmt<'a>]) {
        let (mut rests, mut mask, jumps) = (Vec::new(), self.mask, self.jumps.len());
        for statement in statements {
            if self.mask == ZERO {
                break;
            }
            if std::mem::replace(&mut mask, self.mask) != self.mask {
                rests.push((self.begin_skippable(), self.mask));
            }
            self.nested(statement.span, |this| this.statement(statement));
        }
        if let Some(&(_, outermost)) = rests.first() {
            rests.into_iter().rev().for_each(|(rest, _)| self.end_skippable(rest));
            self.resume(outermost, jumps);
        }
    }

    fn statement(&mut self, statement: &'a Stmt<'a>) {
        match statement.kind {
            StmtKind::Expr(expr) => _ = self.value(expr),
            StmtKind::Declare(variable, _) if variable.known.is_some() => {}
            StmtKind::Declare(variable, value) => {
                // An initializer may name its own variable.
                let unset = self.unset(variable);
                self.declare(variable, &unset);
                if let Some(value) = value {
                    let (value, home) = (self.value(value), self.home(variable));
                    self.store(&home, &value);
                    self.starts_unset[variable.id.index()] = false;
                    self.trace_value(variable.span, Role::Assigned, variable.ty, &value);
                }
            }
            StmtKind::If(test, arms) => self.branch(test, &mut |this, arm| this.statements(arms[arm])),
            StmtKind::Loop(looped) => self.repeat(looped),
            StmtKind::Switch(selector, cases) => self.switch(selector, cases),
            StmtKind::Return(result) => {
                let value = self.result(result);
                let target =
                    self.targets.iter().enumerate().rev().find_map(|(number, target)| match target.kind {
                        Leaves::ByReturn(first) => Some((number, first)),
                        Leaves::By(_) => None,
                    });
                let (number, first) = target.expect("a function that returns early is a target");
                (first..).zip(value).for_each(|(cell, scalar)| self.builder.store(cell, scalar, self.mask));
                self.jump(number);
            }
            StmtKind::Jump(jump) => {
                if jump == Jump::Discard {
                    self.trace(statement.span, Role::Discarded, &[]);
                }
                let number = self.targets.iter().rposition(|target| target.kind == Leaves::By(jump));
                self.jump(number.expect("the checker finds a jump without a target"));
            }
            StmtKind::Poison(_) => unreachable!("a program with errors is not lowered"),
        }
    }

    pub(super) fn begin_target(&mut self, kind: Leaves) {
        let left = self.builder.fresh(Op::Compute(Copy), &[ZERO], 0);
        self.targets.push(Target { kind, left });
    }

    /// Ends the innermost target, which began when the list of jumps had this length.
    pub(super) fn end_target(&mut self, jumps: usize) {
        self.targets.pop();
        let outward = self.jumps.split_off(jumps).into_iter().filter(|&number| number < self.targets.len());
        self.jumps.extend(outward);
    }

    fn jump(&mut self, number: usize) {
        let left = self.targets[number].left;
        self.builder.push(Op::Compute(Or), left, &[left, self.mask], 0);
        self.jumps.push(number);
        self.mask = ZERO;
    }

    /// Goes on with the lanes of `mask`, less those that have jumped since the list of jumps had this length.
    pub(super) fn resume(&mut self, mask: Reg, jumps: usize) {
        let mut targets = self.jumps.split_off(jumps);
        targets.sort_unstable();
        targets.dedup();
        self.mask = targets.iter().fold(mask, |mask, &number| {
            self.builder.fresh(Op::Compute(AndNot), &[mask, self.targets[number].left], 0)
        });
        self.jumps.extend(targets);
    }

    fn begin_skippable(&mut self) -> Skippable {
        let end = self.builder.label();
        self.builder.push(Op::Skip, ZERO, &[self.mask], end);
        Skippable(self.builder.open(), end)
    }

    fn end_skippable(&mut self, Skippable(region, end): Skippable) {
        self.builder.close(region);
        self.builder.push(Op::Label, ZERO, &[], end);
    }

    /// Lowers code for the lanes of `mask`.
    fn only_for(&mut self, mask: Reg, lower: impl FnOnce(&mut Self)) {
        self.mask = mask;
        let code = self.begin_skippable();
        lower(self);
        self.end_skippable(code);
    }

    /// The value of an expression that control depends on.
    fn decision(&mut self, expr: &'a Expr<'a>) -> Reg {
        let value = self.value(expr)[0];
        self.used(expr.span, Use::Branch, value)
    }

    /// Has `lower` lower arm 0 for the lanes in which `test` is true, and arm 1 for the others.
    pub(super) fn branch(&mut self, test: &'a Expr<'a>, lower: &mut dyn FnMut(&mut Self, usize)) {
        let test = self.decision(test);
        let (outer, jumps) = (self.mask, self.jumps.len());
        for (arm, narrow) in [And, AndNot].into_iter().enumerate() {
            let mask = self.exact(narrow, &[outer, test]);
            self.only_for(mask, |this| lower(this, arm));
        }
        self.resume(outer, jumps);
    }

    fn repeat(&mut self, looped: &'a Loop<'a>) {
        let (outer, jumps, span) = (self.mask, self.jumps.len(), self.span);
        let (number, end) = (self.loops.len() as u32, self.builder.label());
        self.loops.push(span);
        self.trace(span, Role::LoopBegins, &[]);
        let running = self.builder.fresh(Op::Compute(Copy), &[outer], 0);
        looped.written.iter().for_each(|variable| self.forget(variable.index()));
        if looped.has_calls {
            self.forget_globals();
        }

        self.builder.push(Op::Enter, ZERO, &[], number);
        let round = self.builder.open();
        self.begin_target(Leaves::By(Jump::Break));
        self.mask = self.builder.fresh(Op::Compute(Copy), &[running], 0);
        self.keep_where(looped.test.filter(|_| !looped.tests_last));
        self.builder.push(Op::Exit, ZERO, &[self.mask], end);
        self.trace(span, Role::RoundBegins, &[]);

        let (entered, body) = (self.mask, self.builder.open());
        self.begin_target(Leaves::By(Jump::Continue));
        self.statements(looped.body);
        self.builder.close(body);
        self.end_target(jumps);
        self.resume(entered, jumps);

        looped.step.into_iter().for_each(|step| _ = self.value(step));
        self.keep_where(looped.test.filter(|_| looped.tests_last));
        self.builder.push(Op::Compute(Copy), running, &[self.mask], 0);
        self.builder.push(Op::Repeat, ZERO, &[entered], number);
        self.builder.close(round);
        self.builder.push(Op::Label, ZERO, &[], end);
        self.end_target(jumps);
        self.mask = outer;
        self.trace(span, Role::LoopEnds, &[]);
        self.resume(outer, jumps);
    }

    fn keep_where(&mut self, test: Option<&'a Expr<'a>>) {
        if let Some(test) = test {
            let test = self.decision(test);
            self.mask = self.exact(And, &[self.mask, test]);
        }
    }

    fn switch(&mut self, selector: &'a Expr<'a>, cases: &'a [Case<'a>]) {
        let selector = self.decision(selector);
        let (outer, jumps) = (self.mask, self.jumps.len());
        self.begin_target(Leaves::By(Jump::Break));
        let (mut matched, mut falling) = (ZERO, ZERO);
        for case in cases {
            // `default` is last.
            let is_this = match case.value {
                Some(value) => {
                    let value = self.word(value.cast_unsigned());
                    self.exact(IntEqual, &[selector, value])
                }
                None => self.exact(AndNot, &[ALL, matched]),
            };
            matched = self.exact(Or, &[matched, is_this]);
            let entering = self.exact(And, &[outer, is_this]);
            let (mask, earlier) = (self.exact(Or, &[falling, entering]), self.jumps.len());
            self.only_for(mask, |this| this.statements(case.body));
            self.resume(mask, earlier);
            falling = self.mask;
        }
        self.end_target(jumps);
        self.resume(outer, jumps);
    }
}
