//! The statements that GLSL takes and SkSL does not.

use sksl_syntax::BinaryOp;
use sksl_syntax::ast::{ExprKind, Jump, Stmt, StmtKind};

use super::loops::jumps;
use super::zeros::zero;
use crate::glsl::model::{Node, Program, Type, any_part};
use crate::glsl::rewriter::Rewriter;

pub(super) fn port<'a>(program: &'a Program<'a>, out: &mut Rewriter<'a, '_>) {
    for &stmt in &program.stmts {
        match stmt.kind {
            _ if program.is_first_clause(stmt) => {}
            StmtKind::Variables(_) if out.is_bare_body(stmt) => out.wrap(stmt.span, "{ ", " }"),
            StmtKind::Expr(expr) if any_part(expr, |part| is_void_choice(program, part)) => {
                out.replace(stmt.span, format!("{{ {} }}", as_statements(out, expr)));
            }
            StmtKind::Return(Some(value)) if program.ty(value) == Type::VOID => {
                out.replace_statement(stmt, &[as_statements(out, value), "return;".to_owned()]);
            }
            _ => {}
        }
    }
}

/// GLSL lets a function end without its value.
pub(super) fn end_with_return<'a>(program: &'a Program<'a>, out: &mut Rewriter<'a, '_>) {
    for function in program.functions.iter().filter(|function| function.returns != Type::VOID) {
        if let Some((body, end)) = function.definition().and_then(|definition| definition.body)
            && !returns(body)
            && let Some(zero) = zero(program, function.returns)
        {
            out.end_block_with(end, body, &[format!("return {zero};")]);
        }
    }
}

fn is_void_choice(program: &Program, expr: Node) -> bool {
    matches!(expr.kind, ExprKind::Ternary(_)) && program.ty(expr) == Type::VOID
}

/// `expr` as statements, with an `if` for each `?:` that has no value.
fn as_statements(out: &Rewriter, expr: Node) -> String {
    let inner = |part| as_statements(out, part);
    match expr.kind {
        ExprKind::Binary(BinaryOp::Comma, first, second) => format!("{} {}", inner(first), inner(second)),
        ExprKind::Ternary(&[test, then, otherwise]) => {
            format!("if ({}) {{ {} }} else {{ {} }}", out.argument(test), inner(then), inner(otherwise))
        }
        _ => format!("{};", out.text(expr.span)),
    }
}

/// Whether Skia sees that every path through `list` returns. A loop is not counted on.
fn returns(list: &[Stmt]) -> bool {
    let one = |stmt: &Stmt| returns(std::slice::from_ref(stmt));
    list.iter().any(|stmt| match stmt.kind {
        StmtKind::Return(_) => true,
        StmtKind::Block(inner) => returns(inner),
        StmtKind::If(_, then, Some(otherwise)) => one(then) && one(otherwise),
        StmtKind::Switch(_, cases) => {
            let mut breaks = Vec::new();
            cases.iter().flat_map(|case| case.body).for_each(|it| jumps(it, Jump::Break, &mut breaks));
            breaks.is_empty() && cases.last().is_some_and(|last| last.value.is_none() && returns(last.body))
        }
        _ => false,
    })
}
