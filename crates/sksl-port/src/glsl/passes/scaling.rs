//! Loops whose counter is multiplied in each round, as that of octaves is in `for (s = 0.1; s < 2.0; s += s)`.
//!
//! Invariant: a number of rounds is given only if it is proved, and may be too high but never too low.

use sksl_syntax::BinaryOp::{self, Greater, GreaterEqual, Less, LessEqual};
use sksl_syntax::ast::{ExprKind, Stmt, StmtKind};

use super::counters::{Comparison, chain};
use super::ranges::Ranges;
use crate::glsl::model::{Node, Program, VariableId};

/// With a factor that is nearer to 1, rounding could matter.
const LEAST_GROWTH: f64 = 1.01;

/// The most rounds of the `for` loop `stmt`, if one of the writes `in_each_round` scales the counter of `test`.
pub(super) fn rounds<'a>(
    program: &'a Program<'a>,
    stmt: &Stmt<'a>,
    test: &Comparison<'a>,
    in_each_round: &[Node<'a>],
) -> Option<f64> {
    let StmtKind::For(header) = stmt.kind else { return None };
    let variable = &program.variables[test.counter];
    let factor = in_each_round.iter().find_map(|write| factor(program, write, test.counter))?;
    let (first, starting_writes) = match header.init.kind {
        StmtKind::Variables(_) if header.init.span.contains(variable.span) => (variable.initializer?, 0),
        StmtKind::Expr(init) => (
            chain(init, BinaryOp::Comma).into_iter().find_map(|it| assigned(program, it, test.counter))?,
            1,
        ),
        _ => return None,
    };
    let writes =
        variable.writes.iter().filter(|write| variable.is_global() || stmt.span.contains(write.span));
    if writes.count() != starting_writes + 1 || program.variable_id(test.side).is_none() {
        return None;
    }
    let (first, bound) = (Ranges::new(program).of(first), Ranges::new(program).of(test.bound));
    let (growth, from, to) = match test.op {
        Less | LessEqual => (factor, first.low, bound.high),
        Greater | GreaterEqual => (1.0 / factor, bound.low, first.high),
        _ => return None,
    };
    // One round is for the first value, and one for rounding.
    let rounds = ((to / from).ln() / growth.ln()).floor().max(0.0) + 2.0;
    (growth >= LEAST_GROWTH && from >= f64::from(f32::MIN_POSITIVE) && rounds.is_finite()).then_some(rounds)
}

/// The constant by which `write` multiplies `counter`.
fn factor(program: &Program, write: Node, counter: VariableId) -> Option<f64> {
    let is_counter = |expr| program.variable_id(expr) == Some(counter);
    match write.kind {
        ExprKind::Assign(Some(op), target, value) if is_counter(target) => match op {
            BinaryOp::Add => is_counter(value).then_some(2.0),
            BinaryOp::Mul => program.number(value),
            BinaryOp::Div => Some(1.0 / program.number(value)?),
            _ => None,
        },
        _ => None,
    }
}

/// The value that `write` gives to `counter`.
fn assigned<'a>(program: &Program, write: Node<'a>, counter: VariableId) -> Option<Node<'a>> {
    let ExprKind::Assign(None, target, value) = write.kind else { return None };
    (program.variable_id(target)? == counter).then_some(value)
}
