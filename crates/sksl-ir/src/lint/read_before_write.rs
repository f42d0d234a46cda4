//! `read-before-write`
//!
//! One walk tracks, for each local without an initializer and each `out` parameter, the parts that some
//! path has written. A read of other parts is early. Loops are walked once: a later write in a loop
//! makes up for a read in it, since the next round may be the one that reads, unless that write itself needs
//! the old value, as `sum += x` does.
//!
//! Invariant: a part that may have been written counts as written.

use sksl_syntax::ast::Jump;
use sksl_syntax::{BinaryOp, Diagnostic, Diagnostics, Lint, Span};

use super::place::{Parts, Place, for_each_index};
use super::syntax::Syntax;
use crate::{Case, Expr, ExprKind, Loop, Program, Stmt, StmtKind, Storage, Variable};

pub(super) const EXPLANATION: &str = "
In Skia, a variable without an initializer has no defined value until it is
written. Many GPUs happen to give zero, and skslc's SPIR-V always does, so the
shader may look right to you and show noise on another device. `+=` and `++`
read their target too.

Give the variable a value where it is declared.

This warns:

```glsl
uniform shader image;

half4 main(float2 p) {
    half4 sum;
    for (int i = 0; i < 4; i++) {
        sum += image.eval(p + float2(i, 0));
    }
    return sum / 4;
}
```

This works:

```glsl
uniform shader image;

half4 main(float2 p) {
    half4 sum = half4(0);
    for (int i = 0; i < 4; i++) {
        sum += image.eval(p + float2(i, 0));
    }
    return sum / 4;
}
```
";

pub(super) fn check(program: &Program, syntax: &Syntax, diagnostics: &mut Diagnostics) {
    let mut walk = Walk { variables: program.usage.len(), ..Walk::default() };
    for function in program.own_functions() {
        for parameter in function.parameters {
            if parameter.flags.is_out_only() {
                walk.track(parameter);
            }
        }
        walk.list(function.body);
        walk.log.clear();
        for Tracked { variable, early_read, .. } in walk.tracked.drain(..) {
            if let Some(early_read) = early_read {
                diagnostics.lint_at(Lint::ReadBeforeWrite, early_read.span, |lint| {
                    describe(lint, variable, early_read, syntax)
                });
            }
        }
    }
}

/// A read of parts that no path has written.
#[derive(Clone, Copy)]
struct EarlyRead<'a> {
    /// The parts that it misses.
    place: Place<'a>,
    span: Span,
    /// The outermost loop around it in which the variable keeps its value from round to round.
    within: Option<Span>,
}

struct Tracked<'a> {
    variable: &'a Variable<'a>,
    /// The number of loops around its declaration.
    depth: usize,
    written: Parts,
    /// The unwritten parts that are sure to have been read since an assignment to it began.
    needed: Parts,
    early_read: Option<EarlyRead<'a>>,
}

/// A number in `Walk::tracked`, and the parts that a write added there.
type Write = (usize, Parts);

#[derive(Default)]
struct Walk<'a> {
    variables: usize,
    /// By variable, its number in `tracked`, if it is in that list. Empty until one is.
    numbers: Vec<u32>,
    tracked: Vec<Tracked<'a>>,
    /// The writes so far, so that those of one branch can be hidden from the other.
    log: Vec<Write>,
    loops: Vec<Span>,
    /// Whether the operand being walked may be skipped, as an arm of `?:` may.
    is_optional: bool,
}

impl<'a> Walk<'a> {
    fn track(&mut self, variable: &'a Variable<'a>) {
        self.numbers.resize(self.variables, u32::MAX);
        self.numbers[variable.id.index()] = self.tracked.len() as u32;
        self.tracked.push(Tracked {
            variable,
            depth: self.loops.len(),
            written: 0,
            needed: 0,
            early_read: None,
        });
    }

    /// Walks statements up to the first that is sure to jump, and gives that one.
    fn list(&mut self, list: &'a [Stmt<'a>]) -> Option<StmtKind<'a>> {
        for stmt in list {
            match stmt.kind {
                StmtKind::Declare(variable, None) => self.track(variable),
                StmtKind::Expr(expr) | StmtKind::Declare(_, Some(expr)) => self.root(Some(expr)),
                StmtKind::If(test, &[then, otherwise]) => {
                    self.root(Some(test));
                    let hidden = self.branch(then);
                    let other = self.branch(otherwise);
                    self.restore(hidden.into_iter().chain(other));
                }
                StmtKind::Loop(looped) => self.repeat(looped, stmt.span),
                StmtKind::Switch(selector, cases) => {
                    self.root(Some(selector));
                    self.switch(cases);
                }
                StmtKind::Return(value) => {
                    self.root(value);
                    return Some(stmt.kind);
                }
                StmtKind::Jump(_) | StmtKind::Poison(_) => return Some(stmt.kind),
            }
        }
        None
    }

    /// Walks one branch, and gives the writes that it hands on to what follows.
    fn branch(&mut self, list: &'a [Stmt<'a>]) -> Vec<Write> {
        let start = self.log.len();
        let exit = self.list(list);
        let hidden = self.hide(start);
        if matches!(exit, Some(StmtKind::Return(_) | StmtKind::Jump(Jump::Discard))) {
            vec![]
        } else {
            hidden
        }
    }

    /// Takes back the writes since `start`, but not those that an earlier round of a loop may have made.
    fn hide(&mut self, start: usize) -> Vec<Write> {
        if start == self.log.len() {
            return Vec::new();
        }
        let is_fresh = |(number, _): &mut Write| self.tracked[*number].depth >= self.loops.len();
        let hidden: Vec<_> = self.log.extract_if(start.., is_fresh).collect();
        hidden.iter().for_each(|&(number, parts)| self.tracked[number].written &= !parts);
        hidden
    }

    fn restore(&mut self, writes: impl IntoIterator<Item = Write>) {
        writes.into_iter().for_each(|(number, parts)| self.mark(number, parts));
    }

    fn mark(&mut self, number: usize, parts: Parts) {
        let new = parts & !self.tracked[number].written;
        if new != 0 {
            self.tracked[number].written |= new;
            self.log.push((number, new));
        }
    }

    fn repeat(&mut self, looped: &'a Loop<'a>, span: Span) {
        let (first, last) = if looped.tests_last { (None, looped.test) } else { (looped.test, None) };
        if first.and_then(Expr::number) == Some(0.0) {
            return;
        }
        self.loops.push(span);
        self.root(first);
        self.list(looped.body);
        self.root(looped.step.or(last));
        self.loops.pop();
    }

    fn switch(&mut self, cases: &'a [Case<'a>]) {
        let (mut start, mut hidden) = (self.log.len(), Vec::new());
        for case in cases {
            if self.list(case.body).is_some() {
                hidden.append(&mut self.hide(start));
                start = self.log.len();
            }
        }
        self.restore(hidden);
    }

    fn root(&mut self, expr: Option<&'a Expr<'a>>) {
        if let Some(expr) = expr.filter(|_| !self.tracked.is_empty()) {
            self.expr(expr);
        }
    }

    fn expr(&mut self, expr: &'a Expr<'a>) {
        match expr.kind {
            ExprKind::Variable(_) | ExprKind::Swizzle(..) | ExprKind::Field(..) | ExprKind::Index(..)
                if expr.root_variable().is_some() =>
            {
                self.indices(expr);
                self.read(expr);
            }
            ExprKind::Assign(op, target, value) => self.assign(target, op.is_some(), Some(value)),
            ExprKind::Unary(op, target) if op.step().is_some() => self.assign(target, true, None),
            ExprKind::Binary(BinaryOp::And | BinaryOp::Or, left, right) => self.choice(left, &[right]),
            ExprKind::Ternary([test, arms @ ..]) => self.choice(test, arms),
            ExprKind::Call(..) | ExprKind::Intrinsic(..) if expr.has_side_effects() => self.call(expr),
            kind => kind.for_each_child(|child| self.expr(child)),
        }
    }

    fn indices(&mut self, place: &'a Expr<'a>) {
        for_each_index(place, &mut |index| self.expr(index));
    }

    fn choice(&mut self, test: &'a Expr<'a>, arms: &[&'a Expr<'a>]) {
        self.expr(test);
        let outer = std::mem::replace(&mut self.is_optional, true);
        arms.iter().for_each(|arm| self.expr(arm));
        self.is_optional = outer;
    }

    /// An `inout` argument is no read, since the callee may well write it first.
    fn call(&mut self, call: &'a Expr<'a>) {
        let mut targets = smallvec::SmallVec::<[_; 4]>::new();
        call.for_each_target(|target| targets.push(target));
        let mut pending = targets.iter().peekable();
        call.kind.for_each_child(|argument| {
            match pending.next_if(|&&target| std::ptr::eq(target, argument)) {
                Some(_) => self.indices(argument),
                None => self.expr(argument),
            }
        });
        for target in targets {
            if let Some((number, place)) = self.find(target) {
                self.write(number, place.parts, 0);
            }
        }
    }

    fn assign(&mut self, target: &'a Expr<'a>, is_update: bool, value: Option<&'a Expr<'a>>) {
        self.indices(target);
        let found = self.find(target);
        if let Some((number, _)) = found {
            self.tracked[number].needed = 0;
        }
        let outer = std::mem::replace(&mut self.is_optional, false);
        if is_update {
            self.read(target);
        }
        value.into_iter().for_each(|value| self.expr(value));
        self.is_optional = outer;
        if let Some((number, place)) = found {
            self.write(number, place.parts, self.tracked[number].needed);
        }
    }

    /// The place that `expr` names, if it is in a tracked variable, and the number of that.
    fn find(&self, expr: &Expr<'a>) -> Option<(usize, Place<'a>)> {
        let number = self.numbers[expr.root_variable()?.id.index()] as usize;
        self.tracked.get(number).and_then(|_| Some((number, Place::of(expr)?)))
    }

    fn read(&mut self, expr: &Expr<'a>) {
        let Some((number, place)) = self.find(expr) else { return };
        let tracked = &mut self.tracked[number];
        let missing = place.parts & !tracked.written;
        // It is ordinary to copy a struct or an array of which only some is filled.
        if missing == place.parts || missing != 0 && place.is_exact {
            tracked.needed |= if self.is_optional { 0 } else { missing };
            tracked.early_read.get_or_insert(EarlyRead {
                place: Place { parts: missing, ..place },
                span: expr.span,
                within: self.loops.get(tracked.depth).copied(),
            });
        }
    }

    /// Writes `parts`, of which the `stale` ones are computed from their own unwritten values.
    fn write(&mut self, number: usize, parts: Parts, stale: Parts) {
        let (tracked, parts) = (&mut self.tracked[number], parts & !stale);
        if let Some(early_read) = &mut tracked.early_read
            && early_read.within.is_some_and(|within| self.loops.get(tracked.depth) == Some(&within))
            && early_read.place.parts & parts != 0
        {
            early_read.place.parts &= !parts;
            if early_read.place.parts == 0 || !early_read.place.is_exact {
                tracked.early_read = None;
            }
        }
        self.mark(number, parts);
    }
}

#[cold]
fn describe(lint: Diagnostic, variable: &Variable, early_read: EarlyRead, syntax: &Syntax) -> Diagnostic {
    let (Place { parts, is_exact, .. }, name, ty) = (early_read.place, variable.name, variable.ty);
    let lanes =
        "xyzw".chars().enumerate().filter(|(lane, _)| parts >> lane & 1 != 0).map(|(_, letter)| letter);
    let what = match ty.fields() {
        _ if parts == Place::whole(variable).parts => format!("`{name}`"),
        _ if is_exact => format!("`{name}.{}`", String::from_iter(lanes)),
        fields @ [_, ..] if fields.len() <= Parts::BITS as usize => {
            format!("`{name}.{}`", fields[parts.trailing_zeros() as usize].name)
        }
        _ => format!("this part of `{name}`"),
    };
    let lint = lint
        .message(format!("{what} is read before anything has written it"))
        .primary(early_read.span, "its value is undefined here");
    if variable.storage == Storage::Parameter {
        return lint
            .secondary(variable.span, "an `out` parameter starts without a value")
            .help("write it first, or declare it `inout` to receive the caller's value");
    }
    let lint = lint.secondary(variable.span, "declared here without a value");
    match ty.shape().filter(|_| syntax.local(variable.span).is_some()) {
        Some(shape) => {
            let zero = if shape.scalar == crate::Scalar::Bool { "false" } else { "0" };
            let value = if shape.is_scalar() { zero.to_owned() } else { format!("{ty}({zero})") };
            lint.suggest(format!("start it at `{value}`"), [(variable.span.after(), format!(" = {value}"))])
        }
        None => lint.help("assign it before this"),
    }
}
