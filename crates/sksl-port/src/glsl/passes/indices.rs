//! Indices that change, as calls of helpers that try each element; and the arrays that must be boxes.
//!
//! Invariant: a read beyond either end gives the nearest element, as in a browser.

use sksl_syntax::ast::{ExprKind, Item};
use sksl_syntax::{Flags, Span};

use super::boxes::Boxes;
use super::functions::definition;
use crate::glsl::model::{Node, Program, Type};
use crate::glsl::rewriter::{INDENT, Rewriter};

pub(super) fn port<'a>(program: &'a Program<'a>, out: &mut Rewriter<'a, '_>) {
    let boxes = Boxes::of(program);
    boxes.types.iter().for_each(|&ty| declare_box(program, out, ty));
    for &expr in &program.exprs {
        let new = match (expr.kind, boxes.lookup(expr)) {
            (_, Some((list, index))) if program.writer(expr).is_none() => {
                format!(
                    "{}({})",
                    getter(program, out, list, boxes.holds(list)),
                    out.arguments(&[list, index])
                )
            }
            (ExprKind::Assign(None, target, value), _) => {
                let Some((list, index)) = boxes.lookup(target) else { continue };
                format!(
                    "{}({})",
                    setter(program, out, list, boxes.holds(list)),
                    out.arguments(&[list, index, value])
                )
            }
            (ExprKind::Index(list, Some(index)), None) if boxes.holds(list) => {
                format!("{}.e{}", out.text(list.span), program.number(index).unwrap_or(0.0))
            }
            (ExprKind::Call(callee, _), _) if boxes.holds(expr) && program.elements(expr).is_some() => {
                let name = box_name(out, program.ty(expr));
                out.replace(callee.span, name);
                continue;
            }
            _ => continue,
        };
        out.replace(expr.span, new);
    }
}

fn box_name(out: &mut Rewriter, ty: Type) -> String {
    out.port.name(&format!("{}_array{}", Type::of(ty.element), ty.length.unwrap_or(0)))
}

/// Declares the box for the array type `ty`, and writes it wherever that type is written.
fn declare_box(program: &Program, out: &mut Rewriter, ty: Type) {
    let is_uniform = |span: Span| matches!(program.ast.items[program.item_at(span)], Item::Variables(all) if all.modifiers.flags.contains(Flags::UNIFORM));
    let sites = program.declarations.iter().filter(|it| it.ty == ty && !is_uniform(it.type_name.name.span));
    let values = program.exprs.iter().filter(|expr| program.ty(expr) == ty).map(|expr| expr.span);
    let Some(first) = sites.clone().map(|site| site.type_name.name.span).chain(values).min() else { return };
    let name = box_name(out, ty);
    let fields = Vec::from_iter((0..ty.length.unwrap_or(0)).map(|number| format!("e{number}")));
    let fields = Vec::from_iter(fields.chunks(16).map(|line| line.join(", "))).join(&format!(",\n{INDENT}"));
    out.insert_above(first, &format!("struct {name} {{ {} {fields}; }};\n\n", Type::of(ty.element)));
    for site in sites {
        out.replace(site.type_name.name.span, &name);
        site.type_name.dimensions.iter().chain(site.dimensions).for_each(|it| out.replace(it.span, ""));
    }
}

/// The type of the elements of `list`, the number of the last, and the declaration of a parameter for it.
fn described<'a>(
    program: &Program<'a>,
    out: &mut Rewriter,
    list: Node,
    is_box: bool,
) -> (Type<'a>, u32, String) {
    let ty = program.ty(list);
    let (element, count) = ty.indexed().unwrap_or((Type::UNKNOWN, 1));
    (
        element,
        count.max(1) - 1,
        if is_box { format!("{} list", box_name(out, ty)) } else { ty.declaring("list") },
    )
}

fn getter(program: &Program, out: &mut Rewriter, list: Node, is_box: bool) -> String {
    let (element, last, parameter) = described(program, out, list, is_box);
    let body = if is_box {
        String::from_iter((0..last).map(|at| format!("if (at <= {at}) return list.e{at};\n")))
            + &format!("list.e{last}")
    } else {
        format!("for (int i = 0; i < {last}; i++) {{ if (at <= i) return list[i]; }}\nlist[{last}]")
    };
    out.helper(list.span, "element", &definition(element, &format!("{parameter}, int at"), &body))
}

fn setter(program: &Program, out: &mut Rewriter, list: Node, is_box: bool) -> String {
    let (element, last, parameter) = described(program, out, list, is_box);
    let body = if is_box {
        String::from_iter((0..=last).map(|at| format!("if (at == {at}) list.e{at} = value;\n")))
    } else {
        format!("for (int i = 0; i <= {last}; i++) {{ if (at == i) list[i] = value; }}\n")
    };
    let parameters = format!("inout {parameter}, int at, {element} value");
    out.helper(list.span, "setElement", &definition(element, &parameters, &(body + "value")))
}
