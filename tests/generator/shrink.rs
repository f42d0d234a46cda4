//! Makes a program smaller while it keeps some property.
//!
//! Invariant: every candidate that is offered has defined behaviour. It may not compile, so the property
//! must tell the fault that it is after from other errors.

use crate::interpret;
use crate::tree::{Expr, Op, Program, Stmt, address};
use crate::types::Type;

/// Makes edit number `n` of its kind, and returns whether there are that many.
type Pass = fn(&mut Program, usize) -> bool;

const PASSES: [Pass; 5] = [remove_statement, remove_declaration, unwrap_statement, remove_case, simplify];

/// A program for which `keeps` holds, as it must for `program`, and fails after any one more edit.
pub fn shrink(mut program: Program, mut keeps: impl FnMut(&Program) -> bool) -> Program {
    let mut has_shrunk = true;
    while std::mem::take(&mut has_shrunk) {
        for pass in PASSES {
            let mut n = 0;
            loop {
                let mut candidate = program.clone();
                if !pass(&mut candidate, n) {
                    break;
                }
                if interpret::run(&candidate).is_ok() && keeps(&candidate) {
                    (program, has_shrunk) = (candidate, true);
                } else {
                    n += 1;
                }
            }
        }
    }
    program
}

/// Counts the edits that a pass could make, to find the one that it should.
struct Countdown(Option<usize>);

impl Countdown {
    /// Which of the next `count` edits is the one, if any is.
    fn among(&mut self, count: usize) -> Option<usize> {
        let left = self.0?;
        self.0 = left.checked_sub(count);
        self.is_done().then_some(left)
    }

    /// Removes the one, if it is among `items`. Later items go first, since they use earlier ones.
    fn remove_from<T>(&mut self, items: &mut Vec<T>) {
        if let Some(at) = self.among(items.len()) {
            items.remove(items.len() - 1 - at);
        }
    }

    fn is_done(&self) -> bool {
        self.0.is_none()
    }
}

fn remove_statement(program: &mut Program, n: usize) -> bool {
    let mut countdown = Countdown(Some(n));
    program.visit_blocks(&mut |block| countdown.remove_from(block));
    countdown.is_done()
}

fn remove_declaration(program: &mut Program, n: usize) -> bool {
    let mut countdown = Countdown(Some(n));
    countdown.remove_from(&mut program.functions);
    countdown.remove_from(&mut program.interface);
    countdown.remove_from(&mut program.structs);
    countdown.is_done()
}

fn remove_case(program: &mut Program, n: usize) -> bool {
    let mut countdown = Countdown(Some(n));
    program.visit_blocks(&mut |block| {
        for stmt in block {
            if let Stmt::Switch(_, cases) = stmt {
                countdown.remove_from(cases);
            }
        }
    });
    countdown.is_done()
}

/// Replaces a statement by one of its blocks, by all of them, or by a part of it that has a side effect.
fn unwrap_statement(program: &mut Program, n: usize) -> bool {
    let mut countdown = Countdown(Some(n));
    program.visit_blocks(&mut |block| {
        for at in 0..block.len() {
            let is_expression = matches!(block[at], Stmt::Expr(_));
            let (exprs, blocks) = block[at].parts_mut();
            let mut choices: Vec<_> = blocks.into_iter().map(|inner| inner.clone()).collect();
            if choices.len() > 1 {
                choices.push(choices.concat());
            }
            let inner = exprs.iter().flat_map(|expr| expr.nodes()).skip(is_expression.into());
            let effects = inner.filter(|expr| matches!(expr.op, Op::Assign(_) | Op::Step(_) | Op::Call(_)));
            choices.extend(effects.map(|effect| vec![Stmt::Expr(effect.clone())]));
            if let Some(choice) = countdown.among(choices.len()) {
                block.splice(at..=at, choices.swap_remove(choice));
                return;
            }
        }
    });
    countdown.is_done()
}

/// Replaces an expression by the value that it had, or by a part of it with the same type.
fn simplify(program: &mut Program, n: usize) -> bool {
    let (mut countdown, run) = (Countdown(Some(n)), interpret::run(program).unwrap_or_default());
    program.visit_exprs(&mut |expr| {
        if matches!(expr.op, Op::Literal(_)) || expr.ty == Type::Void {
            return;
        }
        if countdown.among(1).is_some() {
            let value = run.values.get(&address(expr)).cloned().unwrap_or_else(|| vec![1.0; expr.ty.slots()]);
            return *expr = Expr::new(Op::Literal(value), expr.ty.clone(), []);
        }
        let parts: Vec<_> = expr.nodes().into_iter().skip(1).filter(|part| part.ty == expr.ty).collect();
        if let Some(at) = countdown.among(parts.len()) {
            *expr = parts[at].clone();
        }
    });
    countdown.is_done()
}
