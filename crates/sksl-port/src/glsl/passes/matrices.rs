//! Matrices that are not square, as arrays of their columns, with a helper for each operation.
//!
//! Invariant: an index selects a column of either, so one formula serves square and oblong operands alike.

use sksl_syntax::ast::ExprKind;
use sksl_syntax::{BinaryOp, UnaryOp};

use super::functions::{built, definition};
use crate::glsl::model::{Meaning, Node, Program, Type, arguments};
use crate::glsl::rewriter::Rewriter;

pub(super) fn port<'a>(program: &'a Program<'a>, out: &mut Rewriter<'a, '_>) {
    for &expr in &program.exprs {
        let (meaning, result) = (program.facts(expr).meaning, program.ty(expr));
        let operands = match expr.kind {
            ExprKind::Binary(op, ..) if op == BinaryOp::Comma || op.is_equality() => continue,
            ExprKind::Binary(_, left, right) | ExprKind::Assign(Some(_), left, right) => vec![left, right],
            ExprKind::Unary(UnaryOp::Negate, operand) => vec![operand],
            _ => arguments(expr).to_vec(),
        };
        let types = Vec::from_iter(operands.iter().map(|operand| program.ty(operand)));
        if !types.iter().chain([&result]).any(|ty| ty.is_oblong()) || types.iter().any(|ty| ty.slots() == 0) {
            continue;
        }
        let Some((wanted, body)) = formula(expr, meaning, result, &types) else { continue };
        let parameters =
            Vec::from_iter(types.iter().enumerate().map(|(at, &ty)| stored(ty).declaring(&parameter(at))));
        let name = out.helper(expr.span, &wanted, &definition(stored(result), &parameters.join(", "), &body));
        let call = format!("{name}({})", out.arguments(&operands));
        match expr.kind {
            ExprKind::Assign(_, target, _) => {
                out.replace(expr.span, format!("({} = {call})", out.text(target.span)))
            }
            _ => out.replace(expr.span, call),
        }
    }
    for declaration in program.declarations.iter().filter(|declaration| declaration.ty.is_oblong()) {
        out.replace(declaration.type_name.name.span, stored(declaration.ty).to_string());
    }
}

/// The type that stands for `ty`.
fn stored(ty: Type) -> Type {
    match ty.indexed() {
        Some((column, count)) if ty.is_oblong() => column.array(count),
        _ => ty,
    }
}

fn parameter(number: usize) -> String {
    char::from(b'a' + number.min(25) as u8).to_string()
}

/// The name and the body of the helper for `expr`, whose operands have these `types`.
fn formula(expr: Node, meaning: Meaning, result: Type, types: &[Type]) -> Option<(String, String)> {
    let (column, count) = result.indexed()?;
    let by_column = |one: &dyn Fn(usize) -> String| built(stored(result), count as usize, one);
    let by_component = |one: &dyn Fn(usize, usize) -> String| {
        by_column(&|at| built(column, column.slots(), |row| one(at, row)))
    };
    let componentwise = |op: &str| {
        let part =
            |number: usize, at| if types[number].is_matrix() { format!("[{at}]") } else { String::new() };
        by_column(&|at| format!("a{} {op} b{}", part(0, at), part(1, at)))
    };
    let (name, body) = match (expr.kind, meaning, types) {
        (
            ExprKind::Binary(BinaryOp::Mul, ..) | ExprKind::Assign(Some(BinaryOp::Mul), ..),
            _,
            &[left, right],
        ) if left.slots() > 1 && right.slots() > 1 => {
            let terms = left.indexed()?.1;
            let times = |vector: &str| {
                Vec::from_iter((0..terms).map(|at| format!("a[{at}] * {vector}[{at}]"))).join(" + ")
            };
            let body = match (left.is_matrix(), right.is_matrix()) {
                (true, true) => by_column(&|at| times(&format!("b[{at}]"))),
                (true, false) => times("b"),
                (false, _) => by_column(&|at| format!("dot(a, b[{at}])")),
            };
            ("multiply", body)
        }
        (ExprKind::Binary(op, ..) | ExprKind::Assign(Some(op), ..), ..) => {
            let names = [
                (BinaryOp::Add, "add"),
                (BinaryOp::Sub, "subtract"),
                (BinaryOp::Mul, "multiply"),
                (BinaryOp::Div, "divide"),
            ];
            (names.into_iter().find(|&(known, _)| known == op)?.1, componentwise(op.text()))
        }
        (ExprKind::Unary(..), ..) => ("negate", by_column(&|at| format!("-a[{at}]"))),
        (_, Meaning::Builtin("matrixCompMult"), [_, _]) => ("matrixCompMult_", componentwise("*")),
        (_, Meaning::Builtin("transpose"), _) => {
            ("transpose_", by_component(&|at, row| format!("a[{row}][{at}]")))
        }
        (_, Meaning::Builtin("outerProduct"), _) => {
            ("outerProduct_", by_column(&|at| format!("a * b[{at}]")))
        }
        (_, Meaning::Constructor, _) if result.is_matrix() => {
            let body = match *types {
                [only] if only.slots() == 1 => {
                    by_component(&|at, row| if at == row { "a" } else { "0" }.into())
                }
                [only] if only.is_matrix() => {
                    let shape = only.shape()?;
                    by_component(&|at, row| match at < shape.columns.into() && row < shape.rows.into() {
                        true => format!("a[{at}][{row}]"),
                        false => u8::from(at == row).to_string(),
                    })
                }
                _ if types.iter().all(|&ty| ty == column) => by_column(&parameter),
                _ => {
                    let lanes = |(number, ty): (usize, &Type)| {
                        let (name, slots) = (parameter(number), ty.slots());
                        (0..slots)
                            .map(move |at| if slots == 1 { name.clone() } else { format!("{name}[{at}]") })
                    };
                    let all = Vec::from_iter(types.iter().enumerate().flat_map(lanes));
                    all.get(result.slots() - 1)?;
                    by_component(&|at, row| all[at * column.slots() + row].clone())
                }
            };
            return Some((format!("make_{result}"), body));
        }
        _ => return None,
    };
    Some((name.to_owned(), body))
}
