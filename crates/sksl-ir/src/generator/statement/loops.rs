//! `for`, `while` and `do`.

use sksl_syntax::ast::{self, StmtKind as Syntax};
use sksl_syntax::{BinaryOp, Span, UnaryOp};
use smallvec::SmallVec;

use super::trip_count::{Counted, Fault, MAX_TRIPS};
use crate::generator::{IrGenerator, Node};
use crate::{ExprKind, Feature, Loop, Stmt, StmtKind, Ty, analysis};

/// How much the function had written and called when a loop began.
#[derive(Clone, Copy)]
pub(super) struct Start {
    written: usize,
    calls: u32,
}

impl<'a> IrGenerator<'a, '_> {
    pub(super) fn loop_start(&self) -> Start {
        Start { written: self.unit.body.written.len(), calls: self.unit.body.calls }
    }

    /// A loop around `body` that has all that was written and called since `start`.
    pub(super) fn new_loop(&mut self, start: Start, body: &'a [Stmt<'a>]) -> Loop<'a> {
        let mut written: SmallVec<[_; 16]> = self.unit.body.written.drain(start.written..).collect();
        written.sort_unstable();
        written.dedup();
        self.unit.body.written.extend_from_slice(&written);
        let (written, has_calls) = (self.nodes.copy(&written), self.unit.body.calls > start.calls);
        Loop { test: None, tests_last: false, step: None, body, index: None, trips: None, written, has_calls }
    }

    pub(super) fn convert_while(&mut self, test: &ast::Expr, body: &ast::Stmt, tests_last: bool, span: Span) {
        let keyword = Span { end: span.start + if tests_last { 2 } else { 5 }, ..span };
        let advice =
            "write `for (int i = 0; i < LIMIT; i++)` with a constant limit, and leave it with `break`";
        let _ = self.require(
            Feature::UnboundedLoops,
            format_args!("a `{}` loop", self.source(keyword)),
            keyword,
            advice,
        );
        let start = self.loop_start();
        let (test, body) = (Some(self.convert_condition(test)), self.convert_body(body));
        let made = Loop { test, tests_last, ..self.new_loop(start, body) };
        self.push(StmtKind::Loop(self.nodes.alloc(made)), span);
    }

    /// A `for` loop, inside the scope that its header and its body share.
    pub(super) fn convert_for(&mut self, syntax: &ast::For, span: Span) {
        let damaged_before = self.unit.body.damaged.take();
        let init = self.collect(|this| this.convert_stmt(&syntax.init));
        let start = self.loop_start();
        let test = syntax.test.map(|test| self.convert_condition(test));
        let step = syntax.step.map(|step| {
            let converted = self.convert_expr(step);
            self.or_poison(converted, step.span)
        });
        let header_failed = self.unit.body.damaged;
        self.unit.body.damaged = header_failed.or(damaged_before);
        let body_start = self.unit.body.written.len();
        let body = match syntax.body.kind {
            Syntax::Block(statements) => {
                self.in_body(span, |this| this.collect(|this| this.convert_braces(statements)))
            }
            _ => self.convert_body(&syntax.body),
        };

        let counted = Counted::read(init, test, step, syntax).and_then(|counted| {
            let may_write = self.unit.body.written[body_start..].contains(&counted.index.id);
            match may_write.then(|| analysis::first_write(body, counted.index)).flatten() {
                Some(write) => Err(Fault { span: write, problem: "the body must not change the index" }),
                None => Ok(counted),
            }
        });
        let index = init.iter().find_map(|stmt| {
            if let StmtKind::Declare(variable, _) = stmt.kind { Some(variable.id) } else { None }
        });
        let mut made = Loop { test, step, index, ..self.new_loop(start, body) };
        let fault = match counted {
            Ok(counted) => {
                let (index, bound) = counted.operands;
                let trips = match counted.trips() {
                    1 if counted.starts_at_upper_bound() => self.single_round(index.span.to(bound.span)),
                    trips => trips,
                };
                if trips == 0 || trips < MAX_TRIPS && body.is_empty() {
                    return;
                }
                self.program.usage[counted.index.id.index()].below = counted.index_limit(trips);
                made.trips = Some(trips).filter(|&trips| trips < MAX_TRIPS);
                if let Some(test) =
                    syntax.test.filter(|test| is_negated(test) && !self.allows(Feature::UnboundedLoops))
                {
                    self.note_negated_test(counted.op, counted.operands, test.span);
                }
                made.test = self.ordering_test(&counted).or(test);
                let problem = "it must end within 99,999 rounds";
                (trips >= MAX_TRIPS).then_some(Fault { span: syntax.header, problem })
            }
            Err(fault) => Some(fault),
        };
        if let Some(fault) =
            fault.filter(|_| !self.allows(Feature::UnboundedLoops) && header_failed.is_none())
        {
            self.report(analysis::explain_strict_mode(self.loop_error(fault, init, test, syntax)));
        }
        self.statements.extend(init);
        self.push(StmtKind::Loop(self.nodes.alloc(made)), span);
    }

    /// Rounding could make a floating index miss its bound, so there `!=` becomes `<` or `>`.
    fn ordering_test(&self, counted: &Counted<'a>) -> Option<Node<'a>> {
        (counted.op == BinaryOp::NotEqual && counted.is_float).then(|| {
            let op = if counted.step > 0.0 { BinaryOp::Less } else { BinaryOp::Greater };
            let (index, bound) = counted.operands;
            self.node(ExprKind::Binary(op, index, bound), Ty::bool(), index.span.to(bound.span))
        })
    }
}

/// Whether `test` starts with an odd number of `!`.
fn is_negated(test: &ast::Expr) -> bool {
    matches!(test.kind, ast::ExprKind::Unary(UnaryOp::Not, inner) if !is_negated(inner))
}
