//! `inliner-hazard`
//!
//! Skia departs from left-to-right evaluation in two ways. It does not copy an argument whose parameter is
//! never written, but reads it where the callee uses it. And it moves the statements of an inlined call in
//! front of the whole statement in which the call stands.
//!
//! Invariant: a statement is reported at most once, and only if such a move passes a write to the same place.

mod effects;

use sksl_syntax::{BinaryOp, Diagnostic, Diagnostics, Flags, Lint, Span};
use smallvec::SmallVec;

use super::place::{Place, for_each_index};
use super::syntax::Syntax;
use crate::{Expr, ExprKind, FunctionDecl, Program, Stmt, StmtKind};
use effects::{Effects, Places, Set, Summary, Timed};

pub(super) const EXPLANATION: &str = "
By the rules of the language, arguments are evaluated from left to right and
copied, and skslc's code does just that. When Skia inlines a call, it may read a
variable late instead of copying it, and it runs the function's statements ahead
of the whole statement that holds the call. If one part of that statement writes
a variable that another part uses, the result depends on what Skia inlined.

Copy the value into a local first, or make the change in a statement of its own.

This warns:

```glsl
float difference(float a, float b) { return a - b; }

half4 main(float2 p) {
    float x = p.x;
    return half4(difference(x, x *= 0.5) / 100);
}
```

This works:

```glsl
float difference(float a, float b) { return a - b; }

half4 main(float2 p) {
    float x = p.x;
    float before = x;
    x *= 0.5;
    return half4(difference(before, x) / 100);
}
```
";

pub(super) fn check(program: &Program, _: &Syntax, diagnostics: &mut Diagnostics) {
    let mut is_stateful = vec![false; program.bodies.len()];
    for &id in &program.call_order {
        let facts = &program.function(id).facts;
        is_stateful[id.index()] = facts.globals.iter().any(|(global, _)| program.usage(global).writes > 0)
            || facts.calls.iter().any(|(callee, _)| is_stateful[callee.id.index()]);
    }
    let mut search = Search { program, is_stateful, model: None, diagnostics };
    for function in program.own_functions().filter(|function| !function.facts.calls.is_empty()) {
        function.body.iter().for_each(|stmt| search.stmt(stmt));
    }
}

/// Finds the few statements that are worth a closer look.
struct Search<'a, 'b> {
    program: &'b Program<'a>,
    /// By function, whether it uses a global that is written somewhere.
    is_stateful: Vec<bool>,
    /// Made for the first such statement.
    model: Option<(Places<'a>, Vec<Summary>)>,
    diagnostics: &'b mut Diagnostics,
}

impl<'a> Search<'a, '_> {
    fn stmt(&mut self, stmt: &Stmt<'a>) {
        stmt.for_each_expr(|expr| {
            if self.writes_midway(expr, true) {
                // Skia inlines nothing into the header of a loop.
                self.examine(expr, !matches!(stmt.kind, StmtKind::Loop(_)));
            }
        });
        stmt.for_each_child(|child| self.stmt(child));
    }

    /// Whether `expr` may write anything before its last step.
    fn writes_midway(&self, expr: &Expr, is_root: bool) -> bool {
        if !expr.has_side_effects() {
            return false;
        }
        let mut found =
            matches!(expr.kind, ExprKind::Call(&(callee, _)) if self.is_stateful[callee.id.index()]);
        expr.for_each_target(|_| found |= !is_root);
        expr.kind.for_each_child(|child| found = found || self.writes_midway(child, false));
        found
    }

    fn examine(&mut self, expr: &'a Expr<'a>, inlines: bool) {
        let program = self.program;
        let (places, summaries) = self.model.get_or_insert_with(|| {
            let places = Places::of_globals(program);
            let summaries = effects::summarize(program, &places);
            (places, summaries)
        });
        places.focus(expr);
        let mut walk = Walk { program, places, summaries, hazard: None };
        walk.expr(expr, inlines);
        if let Some(hazard) = walk.hazard {
            let name = places.variable(hazard.places).display_name();
            self.diagnostics.lint_at(Lint::InlinerHazard, hazard.moved, |lint| hazard.describe(lint, name));
        }
    }
}

#[derive(Clone, Copy)]
enum Cause<'a> {
    /// An argument of this function is read after a later one has changed it.
    LaterArgument(&'a str),
    /// An argument of this function is read after its body has changed it.
    Body(&'a str),
    /// An inlined call runs before an operand to its left.
    Hoisted,
}

#[derive(Clone, Copy)]
struct Hazard<'a> {
    cause: Cause<'a>,
    places: Set,
    /// What Skia evaluates at the wrong time, and what it thereby passes.
    moved: Span,
    passed: Span,
}

impl Hazard<'_> {
    #[cold]
    fn describe(self, lint: Diagnostic, name: &str) -> Diagnostic {
        let (callee, culprit, label) = match self.cause {
            Cause::LaterArgument(callee) => (callee, "a later argument", format!("this changes `{name}`")),
            Cause::Body(callee) => {
                (callee, "the function", format!("it changes `{name}`, then uses the argument"))
            }
            Cause::Hoisted => {
                return lint
                    .message(format!("Skia may change the order in which this statement uses `{name}`"))
                    .primary(self.moved, "Skia may run this first")
                    .secondary(self.passed, format!("this uses `{name}` too, and should come first"))
                    .note("Skia's inliner moves a function's body in front of the statement that calls it")
                    .help("compute each of the two in a statement of its own");
            }
        };
        lint.message(format!(
            "Skia may read this argument of `{callee}` after {culprit} has changed `{name}`"
        ))
        .primary(self.moved, format!("this should see the old value of `{name}`"))
        .secondary(self.passed, label)
        .note("Skia does not copy such an argument, but reads it where the function uses it")
        .help("copy the argument into a local variable first, and pass that")
    }
}

struct Walk<'a, 'b> {
    program: &'b Program<'a>,
    places: &'b Places<'a>,
    summaries: &'b [Summary],
    hazard: Option<Hazard<'a>>,
}

/// The operands of one node, each with its effects.
type Operands<'a> = SmallVec<[(&'a Expr<'a>, Timed); 3]>;

impl<'a> Walk<'a, '_> {
    /// The effects of `expr`. `inlines` says whether Skia inlines calls where it stands.
    fn expr(&mut self, expr: &'a Expr<'a>, inlines: bool) -> Timed {
        let (mut operands, mut own) = (Operands::new(), Effects::default());
        let mut add = |operand, inlines| operands.push((operand, self.expr(operand, inlines)));
        let place = Place::of(expr);
        match expr.kind {
            _ if place.is_some() => for_each_index(expr, &mut |index| add(index, inlines)),
            ExprKind::Assign(None, target, value) => {
                for_each_index(target, &mut |index| add(index, inlines));
                add(value, inlines);
            }
            ExprKind::Binary(BinaryOp::And | BinaryOp::Or, left, right) => {
                add(left, inlines);
                add(right, false);
            }
            ExprKind::Ternary([test, arms @ ..]) => {
                add(test, inlines);
                arms.iter().for_each(|arm| add(arm, false));
            }
            kind => kind.for_each_child(|child| add(child, inlines)),
        }
        own.reads = place.map_or(0, |place| self.places.read(place));
        expr.for_each_target(|target| own.writes |= self.places.written(target));

        let mut timed = match expr.kind {
            ExprKind::Call(&(callee, _)) if !callee.is_builtin => self.call(callee, &mut operands, inlines),
            _ => self.in_order(&operands),
        };
        timed.late |= own;
        timed
    }

    /// The effects of operands that should run from left to right.
    fn in_order(&mut self, operands: &Operands<'a>) -> Timed {
        let mut all = Timed::default();
        for &(operand, timed) in operands {
            if self.hazard.is_none() && all.late.conflicts(timed.early) != 0 {
                self.hazard = operands.iter().find_map(|(earlier, effects)| {
                    let (places, moved, passed) =
                        (effects.late.conflicts(timed.early), operand.span, earlier.span);
                    (places != 0).then_some(Hazard { cause: Cause::Hoisted, places, moved, passed })
                });
            }
            all = Timed { early: all.early | timed.early, late: all.late | timed.late };
        }
        all
    }

    fn call(&mut self, callee: &'a FunctionDecl<'a>, arguments: &mut Operands<'a>, inlines: bool) -> Timed {
        let (function, summary) = (self.program.function(callee.id), &self.summaries[callee.id.index()]);
        let is_inlined = inlines && summary.can_inline;
        let (mut inlined, mut later_writes) = (summary.effects, 0);
        for (at, parameter) in function.parameters.iter().enumerate().rev() {
            if parameter.flags.is_out_only() {
                arguments[at].1.late.reads = 0;
            }
            let ((argument, timed), reads) = (arguments[at], summary.parameters[at]);
            let (usage, effects) = (self.program.usage(parameter), timed.all());
            let is_pasted = is_inlined
                && if usage.reads > 1 { is_trivial(argument) } else { !argument.has_side_effects() };
            // The CPU back end passes a plain variable by reference, even where it does not inline.
            let is_shared =
                matches!(argument.kind, ExprKind::Variable(_)) && !parameter.flags.contains(Flags::OUT);
            if usage.writes == 0 && (is_pasted || is_shared) {
                inlined.early |= if reads.early { effects } else { Effects::default() };
                inlined.late |= if reads.late { effects } else { Effects::default() };
                if self.hazard.is_none()
                    && usage.reads > 0
                    && effects.reads & (later_writes | reads.after) != 0
                {
                    let later = arguments[at + 1..].iter().map(|(argument, timed)| {
                        (Cause::LaterArgument(callee.name), timed.all().writes, argument.span)
                    });
                    let mut culprits = later.chain([(Cause::Body(callee.name), reads.after, function.span)]);
                    self.hazard = culprits.find_map(|(cause, writes, passed)| {
                        let places = effects.reads & writes;
                        (places != 0).then_some(Hazard { cause, places, moved: argument.span, passed })
                    });
                }
            } else {
                inlined.early |= effects;
            }
            later_writes |= effects.writes;
        }
        let mut called = self.in_order(arguments);
        called.late |= summary.effects.all();
        if is_inlined { inlined } else { called }
    }
}

/// Whether Skia thinks `expr` so cheap that it repeats it for each use of a parameter.
fn is_trivial(expr: &Expr) -> bool {
    match expr.kind {
        ExprKind::Variable(_) => true,
        ExprKind::Unary(op, operand) => op.step().is_none() && is_trivial(operand),
        ExprKind::Swizzle(only, _)
        | ExprKind::Field(only, _)
        | ExprKind::Splat(only)
        | ExprKind::Diagonal(only)
        | ExprKind::Cast(only) => is_trivial(only),
        ExprKind::Index(base, index) => index.known().is_some() && is_trivial(base),
        _ => expr.known().is_some(),
    }
}
