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
                List::of(&boxes, out, list).get(out, index)
            }
            (ExprKind::Assign(None, target, value), _) => {
                let Some((list, index)) = boxes.lookup(target) else { continue };
                List::of(&boxes, out, list).set(out, index, value)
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

/// What a helper selects from. A global array is not passed to it, since that would copy all its elements.
struct List<'a> {
    expr: Node<'a>,
    element: Type<'a>,
    /// The number of the last element.
    last: u32,
    is_box: bool,
    global: Option<&'a str>,
    /// The declaration of a parameter for it.
    parameter: String,
}

impl<'a> List<'a> {
    fn of(boxes: &Boxes<'a>, out: &mut Rewriter, expr: Node<'a>) -> Self {
        let (ty, is_box) = (boxes.program.ty(expr), boxes.holds(expr));
        let (element, count) = ty.indexed().unwrap_or((Type::UNKNOWN, 1));
        let global =
            boxes.program.variable(expr).filter(|it| it.is_global() && ty.is_array()).map(|it| it.name);
        // The helper's own names must not hide it.
        let global = global.filter(|name| !matches!(*name, "i" | "at" | "value"));
        let parameter = if is_box { format!("{} list", box_name(out, ty)) } else { ty.declaring("list") };
        Self { expr, element, last: count.max(1) - 1, is_box, global, parameter }
    }

    fn get(&self, out: &mut Rewriter, index: Node<'a>) -> String {
        let (list, last) = (self.global.unwrap_or("list"), self.last);
        let body = if self.is_box {
            let choices =
                String::from_iter((1..=last).map(|at| format!("if (at >= {at}) value = {list}.e{at};\n")));
            format!("{} value = {list}.e0;\n{choices}value", self.element)
        } else {
            format!("for (int i = 0; i < {last}; i++) {{ if (at <= i) return {list}[i]; }}\n{list}[{last}]")
        };
        match self.global {
            Some(name) => self.call(out, &format!("get_{name}"), "int at", &body, &[index]),
            None => {
                self.call(out, "element", &format!("{}, int at", self.parameter), &body, &[self.expr, index])
            }
        }
    }

    fn set(&self, out: &mut Rewriter, index: Node<'a>, value: Node<'a>) -> String {
        let (list, last) = (self.global.unwrap_or("list"), self.last);
        let body = if self.is_box {
            String::from_iter((0..=last).map(|at| format!("if (at == {at}) {list}.e{at} = value;\n")))
                + "value"
        } else {
            format!("for (int i = 0; i <= {last}; i++) {{ if (at == i) {list}[i] = value; }}\nvalue")
        };
        let parameters = format!("int at, {} value", self.element);
        match self.global {
            Some(name) => self.call(out, &format!("set_{name}"), &parameters, &body, &[index, value]),
            None => {
                let parameters = format!("inout {}, {parameters}", self.parameter);
                self.call(out, "setElement", &parameters, &body, &[self.expr, index, value])
            }
        }
    }

    fn call(
        &self,
        out: &mut Rewriter,
        wanted: &str,
        parameters: &str,
        body: &str,
        arguments: &[Node],
    ) -> String {
        let name = out.helper(self.expr.span, wanted, &definition(self.element, parameters, body));
        format!("{name}({})", out.arguments(arguments))
    }
}
