//! The limit that older releases put on the size of `main`, with every loop and call unrolled.
//!
//! Invariant: the count is that of Skia's own tree, after folding and before inlining. The typed tree has lost a
//! few details of that, so it is not always exact. Each function is walked once, unless the effect is too large.

use sksl_syntax::{Code, Span};

use super::{Judge, first_to_take};
use crate::{Expr, ExprKind, Feature, Function, Intrinsic, Loop, Stmt, StmtKind};

const LIMIT: u64 = 100_000;

/// The size of Skia's `unpremul`, its only built-in whose body counts.
const UNPREMUL: u64 = 12;

/// The most loops that the error shows. Each makes up at least a tenth of the size.
const MAX_SHOWN: usize = 6;

pub(super) fn check(judge: &mut Judge) {
    let program = judge.program;
    let Some(main) = program.main.filter(|_| judge.lacks(Feature::UnlimitedSize)) else { return };
    let mut ruler = Ruler {
        source: judge.source,
        blocks: &program.blocks,
        folds_splats: !judge.lacks(Feature::SplatFolding),
        functions: vec![0; program.bodies.len()],
    };
    let callees_first = || program.call_order.iter().map(|&id| program.function(id));
    for function in callees_first() {
        ruler.functions[function.decl.id.index()] = match function.decl {
            decl if decl.is_builtin && decl.name == "unpremul" => UNPREMUL,
            decl if decl.is_builtin => 1,
            _ => ruler.list(function.body).saturating_add(1),
        };
    }
    let size = ruler.functions[main.index()];
    if size > LIMIT {
        let mut shares = Shares { ruler: &ruler, runs: vec![0; program.bodies.len()], loops: Vec::new() };
        shares.runs[main.index()] = 1;
        for function in callees_first().rev() {
            shares.add_list(function.body, shares.runs[function.decl.id.index()]);
        }
        report(judge, program.function(main), size, shares.loops);
    }
}

#[cold]
fn report(judge: &mut Judge, main: &Function, size: u64, mut loops: Vec<LoopShare>) {
    loops.retain(|share| share.total >= size / 10);
    loops.sort_by_key(|share| std::cmp::Reverse(share.total));
    loops.truncate(MAX_SHOWN);
    let subject = match judge.devices.oldest.is_some() || judge.devices.is_android {
        true => judge.release.to_string(),
        false => format!("Skia before m{}", Feature::UnlimitedSize.first_milestone()),
    };
    let (shown, limit) = (grouped(size), grouped(LIMIT));
    judge.refuse(Code::TooLarge, |found| {
        let mut found = found.message(format!(
            "{subject} refuses this effect as too large: it unrolls to {shown} operations, and the limit is {limit}"
        ));
        found = match loops.split_first() {
            Some((largest, others)) => {
                let found = found.primary(largest.header, largest.label());
                others.iter().fold(found, |found, share| found.secondary(share.header, share.label()))
            }
            None => found.primary(main.span, "each call counts as the whole of its function"),
        };
        found
            .note("every round of a loop counts, even one that a `break` or an `if` skips")
            .note(first_to_take(Feature::UnlimitedSize))
            .help(format!(
                "cut the work to {}: take fewer rounds, or draw in several passes, as a blur can along x and then y",
                if size < 10 * LIMIT { format!("{}%", 100 * LIMIT / size) } else { format!("1/{}", size.div_ceil(LIMIT)) }
            ))
    });
}

/// Measures code as Skia does.
struct Ruler<'r> {
    source: &'r str,
    blocks: &'r [u32],
    folds_splats: bool,
    /// The size of each function that has been measured, by number.
    functions: Vec<u64>,
}

impl Ruler<'_> {
    fn list(&self, statements: &[Stmt]) -> u64 {
        let size_of = |stmt: &Stmt| self.stmt(stmt).saturating_add(self.blocks_opened_by(stmt));
        statements.iter().map(size_of).fold(0, u64::saturating_add)
    }

    fn blocks_opened_by(&self, stmt: &Stmt) -> u64 {
        let from = &self.blocks[self.blocks.partition_point(|&start| start < stmt.span.start)..];
        from.iter().take_while(|&&start| start == stmt.span.start).count() as u64
    }

    fn stmt(&self, stmt: &Stmt) -> u64 {
        let inside = match stmt.kind {
            StmtKind::Loop(looped) => return self.round(looped).saturating_mul(rounds(looped)),
            StmtKind::Expr(_) | StmtKind::Declare(..) | StmtKind::Poison(_) => 0,
            StmtKind::Return(_) | StmtKind::Jump(_) => 1,
            StmtKind::If(_, branches) => {
                branches.iter().map(|branch| self.list(branch)).fold(1, u64::saturating_add)
            }
            StmtKind::Switch(_, cases) => (cases.iter())
                .map(|case| self.list(case.body).saturating_add(if case.body.len() > 1 { 2 } else { 1 }))
                .fold(1, u64::saturating_add),
        };
        let mut size = inside;
        stmt.for_each_expr(|expr| size = size.saturating_add(self.expr(expr)));
        size
    }

    fn round(&self, looped: &Loop) -> u64 {
        let header = looped.test.into_iter().chain(looped.step).map(|expr| self.expr(expr));
        header.fold(self.list(looped.body), u64::saturating_add)
    }

    fn expr(&self, expr: &Expr) -> u64 {
        let mut size = match expr.kind {
            ExprKind::Literal(_) | ExprKind::Variable(_) => return 1,
            ExprKind::Constant(values) => return self.constant(values, expr.span),
            ExprKind::Call(&(function, _)) => self.functions[function.id.index()],
            // The child of `eval` is no operand to Skia.
            ExprKind::Intrinsic(Intrinsic::Eval, _) => 0,
            ExprKind::Splat(scalar) if !self.folds_splats && self.is_spelt_out(expr, scalar) => {
                return self.expr(scalar).saturating_mul(expr.ty.slots.into()).saturating_add(1);
            }
            _ => 1,
        };
        expr.kind.for_each_child(|child| size = size.saturating_add(self.expr(child)));
        size
    }

    /// Skia keeps a known vector or matrix as the constructors that it was written with, which only its text shows.
    fn constant(&self, values: &[f64], span: Span) -> u64 {
        let (is_splat, in_full) = (values.iter().all(|&value| value == values[0]), 1 + values.len() as u64);
        match self.punctuation(span) {
            (_, commas) if is_splat && (commas == 0 || self.folds_splats) => 2,
            (0, _) => in_full,
            (constructors, commas) => in_full.min(u64::from(constructors + commas + 1)),
        }
    }

    /// Whether a vector full of `scalar` is written as `float2(x, x)`.
    fn is_spelt_out(&self, splat: &Expr, scalar: &Expr) -> bool {
        splat.span.start < scalar.span.start && self.punctuation(splat.span) == (1, splat.ty.slots - 1)
    }

    /// How many opening parentheses and how many commas the code at `span` has.
    fn punctuation(&self, span: Span) -> (u32, u32) {
        let count = |wanted| self.source[span.range()].bytes().filter(|&byte| byte == wanted).count() as u32;
        (count(b'('), count(b','))
    }
}

/// A loop whose rounds cannot be counted is taken to run once.
fn rounds(looped: &Loop) -> u64 {
    looped.trips.map_or(1, u64::from)
}

/// What one loop adds to the size of `main`.
struct LoopShare {
    header: Span,
    rounds: u64,
    round: u64,
    total: u64,
}

impl LoopShare {
    fn label(&self) -> String {
        let [rounds, round, total] = [self.rounds, self.round, self.total].map(grouped);
        match self.total / self.rounds.saturating_mul(self.round) {
            0 | 1 => format!("{rounds} rounds of {round} make {total}"),
            runs => format!("{rounds} rounds of {round}, {} times over, make {total}", grouped(runs)),
        }
    }
}

/// Shares the size out among the loops, going from `main` down to what it calls.
struct Shares<'r> {
    ruler: &'r Ruler<'r>,
    /// How many copies of each function the unrolled effect has, by number.
    runs: Vec<u64>,
    loops: Vec<LoopShare>,
}

impl Shares<'_> {
    fn add_list(&mut self, statements: &[Stmt], runs: u64) {
        statements.iter().for_each(|stmt| self.add_stmt(stmt, runs));
    }

    fn add_stmt(&mut self, stmt: &Stmt, mut runs: u64) {
        if let StmtKind::Loop(looped @ &Loop { trips: Some(2..), step: Some(step), .. }) = stmt.kind {
            let (rounds, round) = (rounds(looped), self.ruler.round(looped));
            runs = runs.saturating_mul(rounds);
            let mut header = stmt.span.before().to(step.span);
            header.end += u32::from(self.ruler.source[header.end as usize..].starts_with(')'));
            self.loops.push(LoopShare { header, rounds, round, total: runs.saturating_mul(round) });
        }
        stmt.for_each_expr(|expr| self.add_expr(expr, runs));
        stmt.for_each_child(|child| self.add_stmt(child, runs));
    }

    fn add_expr(&mut self, expr: &Expr, runs: u64) {
        if let ExprKind::Call(&(function, _)) = expr.kind {
            let so_far = &mut self.runs[function.id.index()];
            *so_far = so_far.saturating_add(runs);
        }
        expr.kind.for_each_child(|child| self.add_expr(child, runs));
    }
}

/// `number` with commas between its thousands.
fn grouped(number: u64) -> String {
    match number {
        u64::MAX => "countless".to_owned(),
        1000.. => format!("{},{:03}", grouped(number / 1000), number % 1000),
        _ => number.to_string(),
    }
}
