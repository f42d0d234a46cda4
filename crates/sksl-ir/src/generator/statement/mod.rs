//! Statements: blocks, branches, jumps, and the dispatch to loops and `switch`.
//!
//! Invariant: converting a statement pushes what is left of it after folding, which may be nothing or
//! several statements, onto `statements`. Dropped code has been type-checked, and is then forgotten.

mod loop_advice;
mod loops;
mod switch;
mod trip_count;

use sksl_syntax::ast::{self, Jump, StmtKind as Syntax};
use sksl_syntax::{Code, Diagnostic, Reported, Span};

use super::{IrGenerator, Node};
use crate::symbols::Symbol;
use crate::{Checked, ExprKind, Feature, Stmt, StmtKind, Storage, Ty};

impl<'a> IrGenerator<'a, '_> {
    pub(super) fn convert_stmt(&mut self, stmt: &ast::Stmt) {
        let span = stmt.span;
        match stmt.kind {
            Syntax::Empty => {}
            Syntax::Block(statements) => self.in_scope(span, |this| this.convert_braces(statements)),
            Syntax::Variables(variables) => {
                let first = self.statements.len();
                self.convert_variables(variables, Storage::Local);
                // Skia wraps the declarations of one statement in a block.
                if variables.declarators.len() > 1 {
                    self.note_block(first);
                }
            }
            Syntax::Expr(expr) => {
                let converted = self.convert_expr(expr);
                let expr = self.or_poison(converted, span);
                self.push_effects(expr);
            }
            Syntax::If(test, then, otherwise) => self.convert_if(test, then, otherwise, span),
            Syntax::For(syntax) => self.in_scope(span, |this| this.convert_for(syntax, span)),
            Syntax::While(test, body) => self.convert_while(test, body, false, span),
            Syntax::Do(body, test) => self.convert_while(test, body, true, span),
            Syntax::Switch(selector, cases) => self.convert_switch(selector, cases, span),
            Syntax::Return(value) => self.convert_return(value, span),
            Syntax::Jump(jump) => {
                if jump == Jump::Discard && !self.allows(Feature::Discard) {
                    self.not_in_this_kind(
                        "`discard`",
                        span,
                        if self.kind().is_effect() {
                            "return a transparent colour instead: `return half4(0);`"
                        } else {
                            "only a fragment program has pixels to discard"
                        },
                    );
                }
                self.push(StmtKind::Jump(jump), span);
            }
            Syntax::Error(reported) => self.push_poison(reported, span),
        }
    }

    fn convert_braces(&mut self, statements: &[ast::Stmt]) {
        let first = self.statements.len();
        self.convert_all(statements);
        self.note_block(first);
    }

    pub(super) fn convert_all(&mut self, statements: &[ast::Stmt]) {
        for stmt in statements {
            match self.diagnostics.failure().filter(|_| self.has_given_up()) {
                Some(reported) => return self.push_poison(reported, stmt.span),
                None => self.convert_stmt(stmt),
            }
        }
    }

    pub(super) fn push(&mut self, kind: StmtKind<'a>, span: Span) {
        self.statements.push(Stmt { kind, span });
    }

    /// Stands in for a statement that could not be understood.
    pub(super) fn push_poison(&mut self, reported: Reported, span: Span) {
        self.unit.body.damaged = Some(reported);
        self.push(StmtKind::Poison(reported), span);
    }

    /// Keeps `expr` as a statement if it has side effects.
    fn push_effects(&mut self, expr: Node<'a>) {
        if expr.has_side_effects() {
            self.push(StmtKind::Expr(expr), expr.span);
        }
    }

    /// Converts the code at `span` in a scope of its own.
    pub(super) fn in_scope<T>(&mut self, span: Span, convert: impl FnOnce(&mut Self) -> T) -> T {
        let scope = self.unit.symbols.open();
        self.record(|index| index.open_scope(span));
        let converted = convert(self);
        self.record(|index| index.close_scope());
        self.unit.symbols.close(scope);
        converted
    }

    /// The statements that `convert` pushes.
    pub(super) fn collect(&mut self, convert: impl FnOnce(&mut Self)) -> &'a [Stmt<'a>] {
        let first = self.statements.len();
        convert(self);
        if let Some(span) = self.statements.get(first).map(|stmt| stmt.span)
            && let Err(reported) = self.spend(self.statements.len() - first, span)
        {
            self.statements.truncate(first);
            self.push_poison(reported, span);
        }
        let collected = self.nodes.copy(&self.statements[first..]);
        self.statements.truncate(first);
        collected
    }

    /// The expression, or poison in its place, so that the statement around it can still be checked.
    pub(super) fn or_poison(&mut self, expr: Checked<Node<'a>>, span: Span) -> Node<'a> {
        expr.unwrap_or_else(|reported| {
            self.unit.body.damaged = Some(reported);
            let ty = self.types.poison(reported);
            self.node(ExprKind::Poison(reported), ty, span)
        })
    }

    fn convert_condition(&mut self, test: &ast::Expr) -> Node<'a> {
        let converted = self.convert_as(test, Ty::bool());
        self.or_poison(converted, test.span)
    }

    /// The body of a branch or loop.
    fn convert_body(&mut self, body: &ast::Stmt) -> &'a [Stmt<'a>] {
        if let Syntax::Variables(ast::Variables { broken: None, declarators, .. }) = body.kind {
            let braces = [(body.span.before(), "{ ".to_owned()), (body.span.after(), " }".to_owned())];
            let error = Diagnostic::error(
                Code::UnscopedDeclaration,
                "a declaration cannot be the body of a branch or loop",
            )
            .primary(body.span, "it needs a scope")
            .safe_fix("put braces around it", braces);
            let reported = self.report(error);
            let statements = self.in_scope(body.span, |this| this.collect(|this| this.convert_stmt(body)));
            declarators.iter().for_each(|declarator| self.declare_poison(declarator.name, reported));
            return statements;
        }
        self.collect(|this| this.convert_stmt(body))
    }

    fn convert_if(&mut self, test: &ast::Expr, then: &ast::Stmt, otherwise: Option<&ast::Stmt>, span: Span) {
        let (test, then) = (self.convert_condition(test), self.convert_body(then));
        let otherwise = otherwise.map_or(&[][..], |otherwise| self.convert_body(otherwise));
        match test.number() {
            Some(value) => self.statements.extend(if value != 0.0 { then } else { otherwise }),
            None if then.is_empty() && otherwise.is_empty() => self.push_effects(test),
            None => self.push(StmtKind::If(test, self.nodes.alloc([then, otherwise])), span),
        }
    }

    /// Skia checks a `return` against its function only after folding, so what is said here is put aside.
    fn convert_return(&mut self, value: Option<&ast::Expr>, span: Span) {
        let uncalled = value.filter(|value| self.is_callee(value));
        let value = value.filter(|_| uncalled.is_none()).map(|value| self.convert_expr(value)).transpose();
        let mut aside = self.diagnostics.fresh();
        std::mem::swap(self.diagnostics, &mut aside);
        let returned = match uncalled {
            Some(callee) => self.convert_expr(callee).map(Some),
            None => value.and_then(|value| self.check_return(value, span)),
        };
        std::mem::swap(self.diagnostics, &mut aside);
        if !aside.is_empty() {
            self.unit.body.deferred.insert(span.start, aside);
        }
        // A failed `return` still returns. It does not damage the body unless its own value failed.
        let value = value.map(|value| returned.unwrap_or(value)).transpose();
        let value = value.map(|value| self.or_poison(value, span));
        self.push(StmtKind::Return(value), span);
    }

    /// Whether `expr` names a function, a type or a child's `eval`, none of which is a value.
    fn is_callee(&mut self, expr: &ast::Expr) -> bool {
        match expr.kind {
            ast::ExprKind::Name(name) => {
                matches!(self.lookup(name), Some(Symbol::Function(_) | Symbol::Type(_) | Symbol::Alias(_)))
            }
            ast::ExprKind::Member(&ast::Expr { kind: ast::ExprKind::Name(base), .. }, member) => {
                let Some(Symbol::Variable(base)) = self.lookup(base) else { return false };
                base.ty.is_child() && self.text(member) == "eval"
            }
            _ => false,
        }
    }

    fn check_return(&mut self, value: Option<Node<'a>>, span: Span) -> Checked<Option<Node<'a>>> {
        let (ty, header) = self.unit.body.returns.unwrap_or((Ty::void(), span));
        let ty = ty.checked()?;
        match value {
            None if ty.is_void() => Ok(None),
            None => Err(self.report(
                Diagnostic::error(Code::InvalidReturn, "this `return` needs a value")
                    .primary(span, format!("expected {ty:#} before the `;`"))
                    .secondary(header, format!("the function returns `{ty}`")),
            )),
            Some(value) if ty.is_void() => Err(self.report(
                Diagnostic::error(Code::InvalidReturn, "a `void` function cannot return a value")
                    .primary(value.span, "returned here")
                    .secondary(header, "declared `void` here")
                    .help(format!("write `return;`, or declare the function to return `{}`", value.ty)),
            )),
            Some(value) => self.coerce_for(value, ty, header, "the result").map(Some),
        }
    }
}
