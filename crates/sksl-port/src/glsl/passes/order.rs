//! `a += (a = b)`, where the right side changes the target of a compound assignment.
//!
//! Invariant: GLSL's compilers read the target after the right side has run, and Skia before. So that side goes
//! into a variable first.

use sksl_syntax::ast::ExprKind;

use crate::glsl::model::{Meaning, Node, Program, any_part};
use crate::glsl::rewriter::Rewriter;

pub(super) fn keep<'a>(program: &'a Program<'a>, out: &mut Rewriter<'a, '_>) {
    for &expr in &program.exprs {
        let ExprKind::Assign(Some(op), target, value) = expr.kind else { continue };
        let (facts, function) = (program.facts(value), program.function_at(expr.span));
        let (Some(id), Some(function)) = (program.variable_id(target.root()), function) else { continue };
        let changes_target = |part: Node<'a>| {
            let may_write_global = matches!(program.facts(part).meaning, Meaning::Function(it) if program.functions[it].has_effects);
            let is_set_earlier =
                || program.variables[id].writes.first().is_some_and(|it| it.span.end < function.header.start);
            may_write_global && is_set_earlier()
                || program
                    .targets(part)
                    .iter()
                    .any(|(place, _)| program.variable_id(place.root()) == Some(id))
        };
        if let Some((body, _)) = function.body.filter(|_| facts.has_effects && facts.ty.slots() > 0)
            && any_part(value, changes_target)
        {
            let name = out.port.unique_name("operand");
            out.start_block_with(
                program.token_after(function.header.end, "{"),
                body,
                &[facts.ty.declaring(&name) + ";"],
            );
            let new =
                format!("{name} = {}, {} {}= {name}", out.text(value.span), out.text(target.span), op.text());
            let is_statement = program.parent(expr).is_none() && program.initialized_by(expr).is_none();
            out.replace(expr.span, if is_statement { new } else { format!("({new})") });
        }
    }
}
