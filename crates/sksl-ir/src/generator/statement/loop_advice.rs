//! What to write for a `for` loop that strict ES2 mode refuses.

use sksl_syntax::ast::{self, ExprKind as Syntax};
use sksl_syntax::edits::{as_operand, insertion_before};
use sksl_syntax::{BinaryOp, Code, Diagnostic, Flags, Span};

use super::trip_count::Fault;
use crate::generator::{IrGenerator, Node};
use crate::{ExprKind, Stmt, StmtKind, Variable};

/// A variable in `expr` that is neither a constant nor the `index`.
fn varying_part<'a>(expr: Node<'a>, index: &Variable) -> Option<&'a Variable<'a>> {
    let mut found = expr.root_variable().filter(|root| root.known.is_none() && root.id != index.id);
    expr.kind.for_each_child(|child| found = found.or_else(|| varying_part(child, index)));
    found
}

impl<'a> IrGenerator<'a, '_> {
    #[cold]
    pub(super) fn loop_error(
        &self,
        fault: Fault,
        init: &[Stmt<'a>],
        test: Option<Node<'a>>,
        syntax: &ast::For,
    ) -> Diagnostic {
        let error = Diagnostic::error(Code::StrictLoop, "this loop is not allowed in strict ES2 mode");
        if let Some(&ast::Expr { kind: Syntax::Binary(BinaryOp::And, left, right), span }) = syntax.test
            && span == fault.span
        {
            let exit = format!("if (!{}) break;", as_operand(self.source(right.span)));
            let edits = self
                .opening(syntax, &exit)
                .into_iter()
                .chain([(left.span.after().to(right.span), String::new())]);
            return error
                .primary(span, fault.problem)
                .safe_fix(format!("test the last condition in the body: `{exit}`"), edits);
        }
        let varying = match init {
            &[Stmt { kind: StmtKind::Declare(index, first), .. }] => first
                .into_iter()
                .chain(test)
                .filter(|clause| clause.span.contains(fault.span))
                .find_map(|clause| varying_part(clause, index)),
            _ => None,
        };
        let Some(variable) = varying else {
            let advice = "write `for (int i = START; i < END; i++)` with \
                constant bounds, and leave early with `break`";
            return error.primary(fault.span, fault.problem).help(advice);
        };
        let reason = match variable.flags.contains(Flags::UNIFORM) {
            true => "a uniform is known only when the effect is drawn",
            false => "this is not a constant",
        };
        let error = error
            .message("the bounds of a loop must be constants in strict ES2 mode")
            .primary(fault.span, "not a constant")
            .secondary(variable.span, reason);
        match test.map(|test| test.kind) {
            Some(ExprKind::Binary(op @ (BinaryOp::Less | BinaryOp::LessEqual), index, bound))
                if bound.span == fault.span =>
            {
                let opposite = if op == BinaryOp::Less { ">=" } else { ">" };
                let exit =
                    format!("if ({} {opposite} {}) break;", self.source(index.span), self.source(bound.span));
                let edits = self.opening(syntax, &exit).into_iter().chain([(bound.span, "100".to_owned())]);
                error
                    .help(format!(
                        "loop to a constant that the bound never \
                         passes, and start the body with `{exit}`"
                    ))
                    .suggest("do so, with a limit of 100", edits)
            }
            _ => error.help(format!(
                "loop between constants that `{0}` never passes, and \
                 skip the other rounds, as in `for (int i = -8; i <= \
                 8; i++) {{ if (i < -{0} || i > {0}) continue; ... }}`",
                variable.name
            )),
        }
    }

    /// The edits that make `statement` the first of the loop's body.
    fn opening(&self, syntax: &ast::For, statement: &str) -> Vec<(Span, String)> {
        let body = syntax.body.span;
        match syntax.body.kind {
            ast::StmtKind::Block([first, ..]) => {
                vec![insertion_before(self.unit.source, first.span.start, statement)]
            }
            _ => vec![(body.before(), format!("{{ {statement} ")), (body.after(), " }".to_owned())],
        }
    }
}
