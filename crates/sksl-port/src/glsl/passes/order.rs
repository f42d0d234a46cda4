//! Assignments whose two sides change each other, as `a[i] = ++i` and `a += (a = b)` do.
//!
//! Invariant: GLSL's compilers find the target's indices first, then run the right side, and read the target last.
//! In SkSL the order differs, so what must come first goes into a variable.

use sksl_syntax::ast::ExprKind;

use crate::glsl::model::{Meaning, Node, Program, Variable, any_part, base};
use crate::glsl::rewriter::Rewriter;

pub(super) fn indices_first<'a>(program: &'a Program<'a>, out: &mut Rewriter<'a, '_>) {
    for &expr in &program.exprs {
        let ExprKind::Assign(_, target, value) = expr.kind else { continue };
        let steps = std::iter::successors(Some(target), |&place| base(place));
        let mut indices = Vec::from_iter(steps.filter_map(|step| match step.kind {
            ExprKind::Index(_, index) => index.filter(|&index| !program.facts(index).is_constant),
            _ => None,
        }));
        if !indices
            .iter()
            .any(|&index| may_change(program, index, value) || may_change(program, value, index))
        {
            continue;
        }
        indices.reverse();
        let mut first = String::new();
        for index in indices {
            let Some(name) = new_local(program, out, index, "index") else { continue };
            first += &format!("{name} = {}, ", out.argument(index));
            out.replace(index.span, name);
        }
        replace_with_sequence(program, out, expr, first + &out.text(expr.span));
    }
}

/// Whether running `writer` may change the value of `reader`.
fn may_change<'a>(program: &'a Program<'a>, writer: Node<'a>, reader: Node<'a>) -> bool {
    let is_call = |part| matches!(program.facts(part).meaning, Meaning::Function(_));
    let is_shared = |variable: &Variable| variable.is_global() && !variable.writes.is_empty();
    let reads_shared = |part| is_call(part) || program.variable(part).is_some_and(is_shared);
    let changes = |part| {
        let is_read = |&(place, _): &(Node<'a>, bool)| {
            let written = program.variable_id(place.root());
            let is_global = program.variable(place.root()).is_some_and(Variable::is_global);
            any_part(reader, |read| program.variable_id(read) == written || is_global && is_call(read))
        };
        has_effects_beyond_arguments(program, part) && any_part(reader, reads_shared)
            || program.targets(part).iter().any(is_read)
    };
    program.facts(writer).has_effects && any_part(writer, changes)
}

fn has_effects_beyond_arguments(program: &Program, expr: Node) -> bool {
    matches!(program.facts(expr).meaning, Meaning::Function(it) if program.functions[it].has_effects)
}

/// Declares a variable for `value` at the start of its function, and gives its name.
fn new_local<'a>(
    program: &'a Program<'a>,
    out: &mut Rewriter,
    value: Node<'a>,
    wanted: &str,
) -> Option<String> {
    let (function, ty) = (program.function_at(value.span)?, program.ty(value));
    let (body, _) = function.body.filter(|_| ty.slots() > 0)?;
    let name = out.port.unique_name(wanted);
    out.start_block_with(program.token_after(function.header.end, "{"), body, &[ty.declaring(&name) + ";"]);
    Some(name)
}

fn replace_with_sequence(program: &Program, out: &mut Rewriter, expr: Node, sequence: String) {
    let is_statement = program.parent(expr).is_none() && program.initialized_by(expr).is_none();
    out.replace(expr.span, if is_statement { sequence } else { format!("({sequence})") });
}

pub(super) fn read_target_last<'a>(program: &'a Program<'a>, out: &mut Rewriter<'a, '_>) {
    for &expr in &program.exprs {
        let ExprKind::Assign(Some(op), target, value) = expr.kind else { continue };
        let (facts, function) = (program.facts(value), program.function_at(expr.span));
        let (Some(id), Some(function)) = (program.variable_id(target.root()), function) else { continue };
        let changes_target = |part: Node<'a>| {
            let may_write_global = has_effects_beyond_arguments(program, part);
            let is_set_earlier =
                || program.variables[id].writes.first().is_some_and(|it| it.span.end < function.header.start);
            may_write_global && is_set_earlier()
                || program
                    .targets(part)
                    .iter()
                    .any(|(place, _)| program.variable_id(place.root()) == Some(id))
        };
        if facts.has_effects
            && any_part(value, changes_target)
            && let Some(name) = new_local(program, out, value, "operand")
        {
            let (value, target) = (out.text(value.span), out.text(target.span));
            replace_with_sequence(
                program,
                out,
                expr,
                format!("{name} = {value}, {target} {}= {name}", op.text()),
            );
        }
    }
}
