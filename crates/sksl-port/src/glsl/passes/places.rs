//! Writes through an index that only a helper can follow, as loops or as assignments of whole elements.
//!
//! Invariant: each side effect still happens once. One run changes one place in each statement.

use rustc_hash::FxHashSet;
use sksl_syntax::BinaryOp;
use sksl_syntax::ast::{ExprKind, Stmt, StmtKind};

use super::boxes::{Boxes, is_statement};
use super::counters::chain;
use crate::glsl::model::{Node, Program, any_part, base};
use crate::glsl::rewriter::Rewriter;

pub(super) fn split<'a>(program: &'a Program<'a>, out: &mut Rewriter<'a, '_>) {
    let boxes = Boxes::of(program);
    let mut done = FxHashSet::default();
    for &write in &program.exprs {
        for (target, _) in program.targets(write) {
            let places = std::iter::successors(Some(target), |place| base(place));
            let Some(element) = places.filter(|place| boxes.lookup(place).is_some()).last() else { continue };
            let is_whole = element.span == target.span;
            let whole = program.whole(write);
            if is_whole && matches!(write.kind, ExprKind::Assign(None, ..)) || !done.insert(whole.span) {
                continue;
            }
            if !(is_whole && assign(program, out, write, target) || in_loop(&boxes, out, write, element)) {
                program.owner(whole.span).inspect(|stmt| through_copy(program, out, stmt, write, element));
            }
        }
    }
}

/// Writes `a[i] += b` as `a[i] = a[i] + b`, unless that would repeat or reorder a side effect.
fn assign(program: &Program, out: &mut Rewriter, write: Node, target: Node) -> bool {
    let (op, value) = match write.kind {
        _ if program.facts(target).has_effects => return false,
        ExprKind::Assign(Some(op), _, value) => (Some(op), out.operand(value)),
        ExprKind::Unary(op, _) if !op.is_postfix() || is_statement(program, write) => {
            (op.step(), "1".to_owned())
        }
        _ => return false,
    };
    let (place, op) = (out.text(target.span), op.map_or("", BinaryOp::text));
    let new = format!("{place} = {place} {op} {value}");
    out.replace(write.span, if program.parent(write).is_some() { format!("({new})") } else { new });
    true
}

/// Writes the statement `a[i].x = b;` as a loop that tries each index, unless its parts have side effects.
fn in_loop<'a>(boxes: &Boxes<'a>, out: &mut Rewriter, write: Node<'a>, element: Node<'a>) -> bool {
    let program = boxes.program;
    let (ExprKind::Assign(_, target, value), Some((list, index))) = (write.kind, boxes.lookup(element))
    else {
        return false;
    };
    let is_changed = any_part(index, |part| program.variable_id(part) == program.variable_id(list.root()));
    let has_effects = [target, value].iter().any(|side| program.facts(side).has_effects);
    let Some((stmt, (_, count))) = program.owner(write.span).zip(program.ty(list).indexed()) else {
        return false;
    };
    if !is_statement(program, write) || boxes.holds(list) || is_changed || has_effects {
        return false;
    }
    let (at, wanted) = (out.port.unique_name("slot"), out.operand(index));
    out.overwrite(index.span, at.clone());
    let body = format!("if ({at} == {wanted}) {}", out.text(stmt.span));
    out.overwrite(stmt.span, format!("for (int {at} = 0; {at} < {count}; {at}++) {{ {body} }}"));
    true
}

/// Copies `element` before `stmt`, lets the `write` change the copy, and stores that afterwards.
fn through_copy<'a>(
    program: &'a Program<'a>,
    out: &mut Rewriter,
    stmt: &Stmt<'a>,
    write: Node<'a>,
    element: Node<'a>,
) {
    let (ExprKind::Index(list, Some(index)), whole) = (element.kind, program.whole(write)) else { return };
    match stmt.kind {
        StmtKind::Expr(expr) if matches!(expr.kind, ExprKind::Binary(BinaryOp::Comma, ..)) => {
            let parts =
                chain(expr, BinaryOp::Comma).into_iter().map(|part| format!("{};", out.text(part.span)));
            return out.replace_statement(stmt, &Vec::from_iter(parts));
        }
        StmtKind::Expr(_) => {}
        StmtKind::Variables(all) if all.declarators.len() == 1 => {}
        _ => return,
    }
    let has_effects = program.facts(element).has_effects;
    let is_choice = |part: Node| {
        matches!(part.kind, ExprKind::Ternary(_) | ExprKind::Binary(BinaryOp::And | BinaryOp::Or, ..))
    };
    if has_effects && std::iter::successors(program.parent(write), |it| program.parent(it)).any(is_choice) {
        return;
    }
    let mut statements = Vec::new();
    let mut at = out.argument(index);
    let is_changed = |part: Node| {
        program
            .variable(part)
            .is_some_and(|it| it.is_global() || it.writes.iter().any(|it| whole.span.contains(it.span)))
    };
    if has_effects || any_part(index, is_changed) {
        let name = out.port.unique_name("at");
        statements.push(format!("int {name} = {at};"));
        at = name;
    }
    let (copy, place) = (out.port.unique_name("item"), format!("{}[{at}]", out.text(list.span)));
    whole.walk(&mut |part| {
        if part.span == element.span || !has_effects && program.at(part.span) == program.at(element.span) {
            out.replace(part.span, &copy);
        }
    });
    let declaration = format!("{} = {place};", program.ty(element).declaring(&copy));
    statements.extend([declaration, out.text(stmt.span), format!("{place} = {copy};")]);
    out.replace_statement(stmt, &statements);
}
