//! `switch`

use rustc_hash::FxHashMap;
use sksl_syntax::ast::{self, Jump};
use sksl_syntax::edits::with_comments_above;
use sksl_syntax::{Code, Diagnostic, Flags, Span};

use super::loops::Start;
use crate::generator::{IrGenerator, Node};
use crate::{Case, Checked, ExprKind, Feature, Loop, Scalar, Stmt, StmtKind, Ty};

impl<'a> IrGenerator<'a, '_> {
    pub(super) fn convert_switch(&mut self, selector: &ast::Expr, syntax: &[ast::Case], span: Span) {
        let converted = self.convert_selector(selector);
        let selector = self.or_poison(converted, selector.span);
        let start = self.loop_start();
        let (mut cases, mut labels, mut failed) =
            (Vec::with_capacity(syntax.len()), FxHashMap::default(), None);
        let mut convert_cases = |this: &mut Self| {
            for (at, case) in syntax.iter().enumerate() {
                let value = match (case.value, syntax.get(at + 1)) {
                    (Some(value), _) => this.convert_label(value, case.label, &mut labels).map(Some),
                    (None, Some(next)) => {
                        let [start, end] = [case, next].map(|case| {
                            with_comments_above(this.unit.source, &this.unit.comments, case.label.start)
                        });
                        Err(this.report(default_not_last(this.unit.source, syntax, at, Span { start, end })))
                    }
                    (None, None) => Ok(None),
                };
                let body = this.collect(|this| this.convert_all(case.body));
                failed = failed.or(value.err());
                cases.push(Case { value: value.unwrap_or(None), body: this.hoist_declarations(body) });
            }
        };
        match self.allows(Feature::SwitchScope) {
            true => self.in_scope(span, convert_cases),
            false => convert_cases(self),
        }
        if syntax.iter().any(declares) {
            self.note_switch_scope(span);
        }
        match selector.number().filter(|_| failed.is_none()).and_then(|value| executed(&cases, value as i32))
        {
            Some(statements) => {
                let mut parts = statements.split(|stmt| matches!(stmt.kind, StmtKind::Jump(Jump::Break)));
                self.statements.extend(parts.next().unwrap_or_default());
                self.push_unreachable(&parts.flatten().copied().collect::<Vec<_>>(), start, span);
            }
            None => self.push(StmtKind::Switch(selector, self.nodes.copy(&cases)), span),
        }
        if let Some(reported) = failed {
            self.push_poison(reported, span);
        }
    }

    /// Keeps what follows the `break` of a folded `switch` where it is checked but never runs.
    ///
    /// Skia deletes just the `break`, so the rest counts as returning and as writing. So does a loop's body,
    /// whatever its condition, but a loop would capture a `continue`.
    fn push_unreachable(&mut self, statements: &[Stmt<'a>], start: Start, span: Span) {
        if statements.is_empty() {
            return;
        }
        let (never, body) = (self.constant(&[0.0], Ty::bool(), span), self.nodes.copy(statements));
        if body.iter().any(|stmt| matches!(stmt.kind, StmtKind::Jump(Jump::Continue))) {
            return self.push(StmtKind::If(never, self.nodes.alloc([body, &[]])), span);
        }
        let made = Loop { test: Some(never), has_calls: true, ..self.new_loop(start, body) };
        self.push(StmtKind::Loop(self.nodes.alloc(made)), span);
    }

    /// A selector or a label as an `int`. GLSL also takes a `uint`, whose bits compare just as well.
    fn convert_selector(&mut self, syntax: &ast::Expr) -> Checked<Node<'a>> {
        let (value, int) = (self.convert_expr(syntax)?, Ty::scalar(Scalar::Int));
        match value.ty.as_scalar().is_some_and(Scalar::is_unsigned) && self.allows(Feature::Wrapping) {
            true => self.make_cast(value, int, value.span),
            false => self.coerce(value, int),
        }
    }

    fn convert_label(
        &mut self,
        value: &ast::Expr,
        label: Span,
        seen: &mut FxHashMap<i32, Span>,
    ) -> Checked<i32> {
        let value = self.convert_selector(value)?;
        let Some(value) = value.number().map(|value| value as i32) else {
            return Err(self.advise(
                Code::NotConstant,
                "a `case` needs a constant",
                value.span,
                "not known at compile time",
                "write a number or a `const int`, or use `if` and `else`",
            ));
        };
        match seen.insert(value, label) {
            None => Ok(value),
            Some(first) => {
                let error = Diagnostic::error(Code::InvalidCase, format!("`case {value}` appears twice"));
                Err(self.report(
                    error
                        .primary(label, "repeated here")
                        .secondary(first, "first here")
                        .help("remove one, or give it another value"),
                ))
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
        self.nodes.copy(&kept)
    }
}

/// `moved` is the text of the case number `at`, with its comments.
#[cold]
fn default_not_last(source: &str, cases: &[ast::Case], at: usize, moved: Span) -> Diagnostic {
    if let Some(second) = cases[at + 1..].iter().find(|case| case.value.is_none()) {
        return Diagnostic::error(Code::InvalidCase, "`default` appears twice")
            .primary(second.label, "repeated here")
            .secondary(cases[at].label, "first here")
            .help("keep one, as the last label");
    }
    let error = Diagnostic::error(Code::InvalidCase, "`default` must be the last label of a `switch`")
        .primary(cases[at + 1].label, "this label follows it")
        .secondary(cases[at].label, "`default` is here");
    let last = &cases[cases.len() - 1];
    let is_closed = at.checked_sub(1).is_none_or(|before| ends_with_exit(cases[before].body))
        && ends_with_exit(cases[at].body);
    if !is_closed || cases[at..].iter().any(declares) {
        return error.help("move the `default` case to the end, and mind the cases that fall through");
    }
    let text = source[moved.range()].trim_end();
    let (gap, end) = (
        &source[moved.range()][text.len()..],
        last.body.last().map_or(last.label, |stmt| stmt.span).end as usize,
    );
    // A comment at the end of the last line stays with that line.
    let trailing = source[end..]
        .split(['\r', '\n'])
        .next()
        .filter(|line| line.trim_start().starts_with("//") && gap.contains('\n'));
    let end = end + trailing.map_or(0, str::len);
    let exit = if ends_with_exit(last.body) { String::new() } else { format!("{gap}break;") };
    let newline = if text.contains("//") { sksl_syntax::edits::line_ending(source) } else { "" };
    let newline = if source[end..].starts_with(['\r', '\n']) { "" } else { newline };
    error.safe_fix(
        "move the `default` case to the end",
        [(moved, String::new()), (Span::new(end, end), format!("{exit}{gap}{text}{newline}"))],
    )
}

fn declares(case: &ast::Case) -> bool {
    case.body.iter().any(|stmt| matches!(stmt.kind, ast::StmtKind::Variables(_)))
}

fn ends_with_exit(body: &[ast::Stmt]) -> bool {
    body.last().is_some_and(|last| match last.kind {
        ast::StmtKind::Block(inner) => ends_with_exit(inner),
        kind => matches!(kind, ast::StmtKind::Jump(_) | ast::StmtKind::Return(_)),
    })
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
        StmtKind::If(..) => Around { is_conditional: true, ..around },
        StmtKind::Expr(_) | StmtKind::Declare(..) | StmtKind::Jump(Jump::Discard) | StmtKind::Poison(_) => {
            return false;
        }
    };
    let mut exits = false;
    stmt.for_each_child(|child| exits |= exits_conditionally(child, inside));
    exits
}
