//! Variables that count the rounds of a loop.
//!
//! Invariant: a number of rounds is given only if it is proved, and may be too high but never too low.

use sksl_syntax::BinaryOp;
use sksl_syntax::ast::{ExprKind, For, Jump, Stmt, StmtKind};

use super::loops::jumps;
use super::ranges::Ranges;
use super::scaling;
use crate::glsl::model::{Meaning, Node, Program, Type, VariableId, arguments, statements_of};

/// The most rounds that Skia takes.
pub(super) const MAX_ROUNDS: f64 = 99_999.0;

/// A write that adds a constant to a scalar variable.
pub(super) struct Step {
    pub counter: VariableId,
    pub amount: f64,
}

impl Step {
    pub fn of(program: &Program, write: Node) -> Option<Self> {
        let (target, op, amount) = match write.kind {
            ExprKind::Unary(op, target) => (target, op.step()?, 1.0),
            ExprKind::Assign(Some(op), target, value) => (target, op, program.number(value)?),
            ExprKind::Assign(None, target, value) => {
                let ExprKind::Binary(op, left, right) = value.kind else { return None };
                (program.variable_id(left)? == program.variable_id(target)?).then_some((
                    target,
                    op,
                    program.number(right)?,
                ))?
            }
            _ => return None,
        };
        let sign = [(BinaryOp::Add, 1.0), (BinaryOp::Sub, -1.0)].into_iter().find(|it| it.0 == op)?.1;
        let is_step = amount != 0.0 && amount.is_finite() && program.ty(target).slots() == 1;
        is_step.then_some(Self { counter: program.variable_id(target)?, amount: sign * amount })
    }
}

/// `counter op bound`, in whichever order it is written.
pub(super) struct Comparison<'a> {
    pub counter: VariableId,
    pub op: BinaryOp,
    pub bound: Node<'a>,
    /// The counter as it is written there: bare, stepped or converted.
    pub side: Node<'a>,
    pub whole: Node<'a>,
}

/// The operands of a chain of `op`.
pub(super) fn chain(expr: Node<'_>, op: BinaryOp) -> Vec<Node<'_>> {
    match expr.kind {
        ExprKind::Binary(own, left, right) if own == op => [chain(left, op), chain(right, op)].concat(),
        _ => vec![expr],
    }
}

/// The comparisons of a variable that all hold if `test` does.
pub(super) fn comparisons<'a>(program: &Program<'a>, test: Node<'a>) -> Vec<Comparison<'a>> {
    let counter_in = |side: Node<'a>| match arguments(side) {
        [only] if program.facts(side).meaning == Meaning::Constructor && program.ty(side) == Type::FLOAT => {
            program.variable_id(only)
        }
        _ => program.variable_id(side).or_else(|| Some(Step::of(program, side)?.counter)),
    };
    let mut all = Vec::new();
    for whole in chain(test, BinaryOp::And) {
        let ExprKind::Binary(op, left, right) = whole.kind else { continue };
        let mirrored = match op {
            BinaryOp::Less => BinaryOp::Greater,
            BinaryOp::Greater => BinaryOp::Less,
            BinaryOp::LessEqual => BinaryOp::GreaterEqual,
            BinaryOp::GreaterEqual => BinaryOp::LessEqual,
            BinaryOp::NotEqual => op,
            _ => continue,
        };
        for (side, op, bound) in [(left, op, right), (right, mirrored, left)] {
            all.extend(counter_in(side).map(|counter| Comparison { counter, op, bound, side, whole }));
        }
    }
    all
}

/// The rounds in which a counter goes from `first` by `step`, while it stands in the relation `op` to `bound`.
pub(super) fn rounds(first: f64, op: BinaryOp, bound: f64, step: f64) -> Option<f64> {
    let steps = (bound - first) / step;
    let rounds = match op {
        BinaryOp::NotEqual if steps >= 0.0 && steps.fract() == 0.0 && step.fract() == 0.0 => steps,
        BinaryOp::Less | BinaryOp::LessEqual if step < 0.0 => return None,
        BinaryOp::Greater | BinaryOp::GreaterEqual if step > 0.0 => return None,
        BinaryOp::Less | BinaryOp::Greater => steps.ceil(),
        BinaryOp::LessEqual | BinaryOp::GreaterEqual => steps.floor() + 1.0,
        _ => return None,
    };
    (rounds <= MAX_ROUNDS).then_some(rounds.max(0.0))
}

/// The index of a `for` that declares just that, and changes it only by its step.
pub(super) struct Index {
    pub id: VariableId,
    pub first: f64,
    pub step: f64,
}

impl Index {
    pub fn of<'a>(program: &'a Program<'a>, header: &For<'a>) -> Option<Self> {
        let StmtKind::Variables(all) = header.init.kind else { return None };
        let [only] = all.declarators else { return None };
        let (id, step) = (program.declared_at(only.name.span)?, Step::of(program, header.step?)?);
        let first = match only.value {
            Some(value) if program.facts(value).has_effects => return None,
            Some(value) => Some(Ranges::new(program).of(value)).filter(|range| range.low == range.high)?.low,
            None => 0.0,
        };
        let is_index = step.counter == id && program.variables[id].writes.len() == 1 && first.is_finite();
        is_index.then_some(Self { id, first, step: step.amount })
    }

    /// The rounds that `test` allows, if a strict loop can have it as its condition.
    pub fn rounds(&self, program: &Program, test: &Comparison) -> Option<f64> {
        let ty = program.variables[self.id].ty;
        let is_plain = program.variable_id(test.side) == Some(self.id)
            && [ty, Type::INT].contains(&program.ty(test.bound));
        rounds(self.first, test.op, program.number(test.bound).filter(|_| is_plain)?, self.step)
    }
}

/// What is proved of a loop.
pub(super) struct Proof<'a> {
    /// The most rounds that it takes.
    pub rounds: f64,
    /// The bound of its counter, if raising that by one adds exactly one round.
    pub bound: Option<Node<'a>>,
}

/// The most rounds of the loop `stmt`, which has this `test`, `step` and `body`.
pub(super) fn proved_rounds<'a>(
    program: &'a Program<'a>,
    stmt: &Stmt<'a>,
    (test, step, body): (Option<Node<'a>>, Option<Node<'a>>, &'a Stmt<'a>),
) -> Option<Proof<'a>> {
    let mut continues = Vec::new();
    jumps(body, Jump::Continue, &mut continues);
    let statements = statements_of(body);
    let reached = statements
        .iter()
        .take_while(|it| continues.first().is_none_or(|jump| it.span.end <= jump.span.start));
    let of_body = reached.filter_map(|it| if let StmtKind::Expr(expr) = it.kind { Some(expr) } else { None });
    let in_each_round = Vec::from_iter(of_body.chain(step).flat_map(|expr| chain(expr, BinaryOp::Comma)));

    let mut ranges = Ranges::new(program);
    let limit = |test: Comparison<'a>| {
        if let Some(rounds) = scaling::rounds(program, stmt, &test, &in_each_round) {
            return Some(Proof { rounds, bound: None });
        }
        let variable = &program.variables[test.counter];
        let mut steps = in_each_round.iter().chain([&test.side]).filter_map(|it| Step::of(program, it));
        let amount = steps.find(|step| step.counter == test.counter)?.amount;
        let may_run_inside = |write: &&Node| variable.is_global() || stmt.span.contains(write.span);
        let is_first_clause =
            |write: &Node| matches!(stmt.kind, StmtKind::For(it) if it.init.span.contains(write.span));
        let goes_on = |write: &Node| Step::of(program, write).is_some_and(|step| step.amount * amount > 0.0);
        if !variable
            .writes
            .iter()
            .filter(may_run_inside)
            .all(|write| goes_on(write) || is_first_clause(write))
        {
            return None;
        }
        let (first, bound) = (ranges.start_of(test.counter, amount).low, ranges.of(test.bound));
        let count = rounds(first, test.op, if amount > 0.0 { bound.high } else { bound.low }, amount)?;
        // Sums of fractions are rounded, and so may take a little longer.
        let is_exact = amount.fract() == 0.0 && first.fract() == 0.0;
        let rounds = if is_exact { count } else { (count * 1.01).ceil() + 1.0 };
        let bound = (is_exact && amount == 1.0 && count > 0.0).then_some(test.bound);
        (test.op != BinaryOp::NotEqual).then_some(Proof { rounds, bound })
    };
    comparisons(program, test?).into_iter().filter_map(limit).min_by(|a, b| a.rounds.total_cmp(&b.rounds))
}
