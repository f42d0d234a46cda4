//! `switch`

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use sksl_syntax::ast::{self, Jump};
use sksl_syntax::{Code, Diagnostic, Flags, Span};

use crate::generator::IrGenerator;
use crate::{Case, Checked, ExprKind, Loop, Scalar, Stmt, StmtKind, Ty};

impl<'a> IrGenerator<'a, '_> {
    pub(super) fn convert_switch(
        &mut self,
        selector: &'a ast::Expr<'a>,
        syntax: &'a [ast::Case<'a>],
        span: Span,
    ) {
        let converted = self.convert_as(selector, Ty::scalar(Scalar::Int));
        let selector = self.or_poison(converted, selector.span);
        let first_write = self.unit.body.written.len();
        let (mut cases, mut labels, mut failed) =
            (Vec::with_capacity(syntax.len()), FxHashMap::default(), None);
        self.in_scope(|this| {
            for (at, case) in syntax.iter().enumerate() {
                let value = match (case.value, syntax.get(at + 1)) {
                    (Some(value), _) => this.convert_label(value, case.label, &mut labels).map(Some),
                    (None, Some(next)) => Err(this.report(default_not_last(case.label, next.label))),
                    (None, None) => Ok(None),
                };
                let body = this.collect(|this| this.convert_all(case.body));
                failed = failed.or(value.err());
                cases.push(Case { value: value.unwrap_or(None), body: this.hoist_declarations(body) });
            }
        });
        match selector.number().filter(|_| failed.is_none()).and_then(|value| executed(&cases, value as i32))
        {
            Some(statements) => {
                let mut parts = statements.split(|stmt| matches!(stmt.kind, StmtKind::Jump(Jump::Break)));
                self.statements.extend(parts.next().unwrap_or_default());
                self.push_unreachable(&parts.flatten().copied().collect::<Vec<_>>(), first_write, span);
            }
            None => self.push(StmtKind::Switch(selector, self.arenas.nodes.alloc_slice_copy(&cases)), span),
        }
        if let Some(reported) = failed {
            self.push_poison(reported, span);
        }
    }

    /// Keeps what follows the `break` of a folded `switch` where it is checked but never runs.
    ///
    /// Skia deletes just the `break`, so the rest counts as returning and as writing. So does a loop's body,
    /// whatever its condition, but a loop would capture a `continue`.
    fn push_unreachable(&mut self, statements: &[Stmt<'a>], first_write: usize, span: Span) {
        if statements.is_empty() {
            return;
        }
        let (never, body) =
            (self.constant(&[0.0], Ty::bool(), span), self.arenas.nodes.alloc_slice_copy(statements));
        if body.iter().any(|stmt| matches!(stmt.kind, StmtKind::Jump(Jump::Continue))) {
            return self.push(StmtKind::If(never, body, &[]), span);
        }
        let written = BTreeSet::from_iter(self.unit.body.written[first_write..].iter().copied());
        let written = self.arenas.nodes.alloc_slice_fill_iter(written);
        let made = Loop {
            test: Some(never),
            tests_last: false,
            step: None,
            body,
            index: None,
            written,
            has_calls: true,
        };
        self.push(StmtKind::Loop(self.arenas.nodes.alloc(made)), span);
    }

    fn convert_label(
        &mut self,
        value: &'a ast::Expr<'a>,
        label: Span,
        seen: &mut FxHashMap<i32, Span>,
    ) -> Checked<i32> {
        let value = self.convert_as(value, Ty::scalar(Scalar::Int))?;
        let Some(value) = value.number().map(|value| value as i32) else {
            return Err(self.error(
                Code::NotConstant,
                "a `case` needs a constant",
                value.span,
                "not known at compile time",
            ));
        };
        match seen.insert(value, label) {
            None => Ok(value),
            Some(first) => {
                let error = Diagnostic::error(Code::InvalidCase, format!("`case {value}` appears twice"));
                Err(self.report(error.primary(label, "repeated here").secondary(first, "first here")))
            }
        }
    }

    /// Declares a case's variables before the `switch`, since later cases see them even when it is skipped.
    fn hoist_declarations(&mut self, body: &'a [Stmt<'a>]) -> &'a [Stmt<'a>] {
        let mut kept = Vec::with_capacity(body.len());
        for &stmt in body {
            match stmt.kind {
                StmtKind::Declare(variable, Some(value)) if !variable.flags.contains(Flags::CONST) => {
                    self.push(StmtKind::Declare(variable, None), stmt.span);
                    self.unit.body.written.push(variable.id);
                    let target = self.node(ExprKind::Variable(variable), variable.ty, variable.span);
                    let assignment = self.node(ExprKind::Assign(None, target, value), variable.ty, stmt.span);
                    kept.push(Stmt { kind: StmtKind::Expr(assignment), ..stmt });
                }
                StmtKind::Declare(..) => self.statements.push(stmt),
                _ => kept.push(stmt),
            }
        }
        self.arenas.nodes.alloc_slice_copy(&kept)
    }
}

#[cold]
fn default_not_last(default: Span, next: Span) -> Diagnostic {
    Diagnostic::error(Code::InvalidCase, "`default` must be the last label of a `switch`")
        .primary(next, "this label follows it")
        .secondary(default, "`default` is here")
        .help("move the `default` case to the end")
}

/// The statements of the cases that run for a known selector, unless one of those exits conditionally.
fn executed<'a>(cases: &[Case<'a>], selector: i32) -> Option<Vec<Stmt<'a>>> {
    let mut statements = Vec::new();
    for case in cases.iter().skip_while(|case| case.value.is_some_and(|value| value != selector)) {
        if case.body.iter().any(|stmt| exits_conditionally(stmt, Around::default())) {
            return None;
        }
        let is_exit = |stmt: &Stmt| {
            matches!(stmt.kind, StmtKind::Return(_) | StmtKind::Jump(Jump::Break | Jump::Continue))
        };
        statements.extend(case.body);
        if case.body.iter().any(is_exit) {
            break;
        }
    }
    Some(statements)
}

/// The constructs between a case and a statement in it.
#[derive(Clone, Copy, Default)]
struct Around {
    is_conditional: bool,
    takes_break: bool,
    takes_continue: bool,
}

fn exits_conditionally(stmt: &Stmt, around: Around) -> bool {
    let inside = match stmt.kind {
        StmtKind::Return(_) => return around.is_conditional,
        StmtKind::Jump(Jump::Break) => return around.is_conditional && !around.takes_break,
        StmtKind::Jump(Jump::Continue) => return around.is_conditional && !around.takes_continue,
        // What `push_unreachable` makes has no condition in the text, and none for Skia.
        StmtKind::Loop(&Loop { test: Some(test), .. }) | StmtKind::If(test, ..) if test.span == stmt.span => {
            around
        }
        StmtKind::Loop(_) => Around { is_conditional: true, takes_break: true, takes_continue: true },
        StmtKind::Switch(..) => Around { takes_break: true, ..around },
        _ => Around { is_conditional: true, ..around },
    };
    let mut exits = false;
    stmt.for_each_child(|child| exits |= exits_conditionally(child, inside));
    exits
}
