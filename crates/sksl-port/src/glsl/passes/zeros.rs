//! The zero that a browser gives every variable and `out` parameter, and a phone does not.
//!
//! Invariant: it is written wherever a read could see it, and nowhere else that can be told apart.

use sksl_ir::Scalar;
use sksl_syntax::ast::StmtKind;

use super::unset::read_early;
use crate::glsl::model::{Program, Type, declarators_of, extent_of};
use crate::glsl::rewriter::Rewriter;

pub(super) fn write<'a>(program: &'a Program<'a>, out: &mut Rewriter<'a, '_>) {
    let found = read_early(program, out.port.dialect.entry());
    let needing =
        |span| program.declared_at(span).filter(|id| found.contains(id)).map(|id| &program.variables[id]);
    for stmt in &program.stmts {
        let StmtKind::Variables(all) = stmt.kind else { continue };
        for (number, declarator) in all.declarators.iter().enumerate() {
            let Some(local) = needing(declarator.name.span) else { continue };
            if program.holds_array(local.ty) {
                let statements = assignments(program, out, local.name, local.ty, 1);
                out.follow_declarator(all, number, &statements);
            } else if let Some(zero) = zero(program, local.ty) {
                out.insert(extent_of(declarator).end, format!(" = {zero}"));
            }
        }
    }
    for item in &program.ast.items {
        for global in declarators_of(item).iter().filter_map(|declarator| needing(declarator.name.span)) {
            if program.holds_array(global.ty) {
                let statements = assignments(program, out, global.name, global.ty, 1);
                out.port.setup.extend(statements);
            } else if let Some(zero) = zero(program, global.ty) {
                out.insert(global.span.end, format!(" = {zero}"));
            }
        }
        if let Some(function) = item.as_function()
            && let Some((body, _)) = function.body
        {
            let outputs = function.parameters.iter().filter_map(|parameter| needing(parameter.name?.span));
            let statements =
                Vec::from_iter(outputs.flat_map(|it| assignments(program, out, it.name, it.ty, 1)));
            if !statements.is_empty() {
                out.start_block_with(program.token_after(function.header.end, "{"), body, &statements);
            }
        }
    }
}

/// The zero of a type that holds no array.
pub(super) fn zero(program: &Program, ty: Type) -> Option<String> {
    match (ty.slots(), program.fields(ty)) {
        (0, []) => None,
        (0, fields) => {
            let zeros: Option<Vec<_>> = fields.iter().map(|&(_, field)| zero(program, field)).collect();
            Some(format!("{ty}({})", zeros?.join(", ")))
        }
        (1, _) => Some(ty.literal(&[0.0])),
        _ => Some(format!("{ty}({})", if ty.is(Scalar::Bool) { "false" } else { "0" })),
    }
}

/// The statements that set `place` to zero, inside `depth - 1` loops of their own.
fn assignments(program: &Program, out: &mut Rewriter, place: &str, ty: Type, depth: usize) -> Vec<String> {
    if let Some(zero) = zero(program, ty) {
        return vec![format!("{place} = {zero};")];
    }
    let Some(length) = ty.length else {
        let fields = program.fields(ty).iter();
        return fields
            .flat_map(|&(name, ty)| assignments(program, out, &format!("{place}.{name}"), ty, depth))
            .collect();
    };
    let at = out.port.name(&"k".repeat(depth));
    let body =
        assignments(program, out, &format!("{place}[{at}]"), Type::of(ty.element), depth + 1).join(" ");
    vec![format!("for (int {at} = 0; {at} < {length}; {at}++) {{ {body} }}")]
}
