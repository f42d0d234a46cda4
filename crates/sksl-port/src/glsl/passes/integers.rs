//! The remainder, shifts and bit operators on `int`, by arithmetic that gives the same 32 bits.
//!
//! Invariant: nothing goes through a `float`. A `uint` is ported only where an `int` holds the same values.

use sksl_ir::Scalar;
use sksl_syntax::ast::ExprKind;
use sksl_syntax::{BinaryOp, PieceKind, UnaryOp, scan};

use super::functions::{definition, each, write_value};
use super::ranges::Ranges;
use crate::glsl::model::{Meaning, Node, Program, Type, arguments};
use crate::glsl::rewriter::Rewriter;

/// From a small number, small steps cannot reach 2^31 in the time that one pixel may take.
const SMALL_NUMBER: f64 = (1 << 30) as f64;
const SMALL_STEP: f64 = 16.0;

pub(super) fn port<'a>(program: &'a Program<'a>, out: &mut Rewriter<'a, '_>) {
    for &expr in program.exprs.iter().filter(|expr| program.ty(expr).is(Scalar::Int)) {
        let new = match expr.kind {
            ExprKind::Unary(UnaryOp::Complement, operand) => format!("(-1 - {})", out.operand(operand)),
            ExprKind::Binary(op, left, right) if op.is_integral() => {
                if write_value(program, out, expr) {
                    continue;
                }
                operation(program, out, op, left, right)
            }
            ExprKind::Assign(Some(op), target, value)
                if op.is_integral() && !program.facts(target).has_effects =>
            {
                let assignment =
                    format!("{} = {}", out.text(target.span), operation(program, out, op, target, value));
                if program.parent(expr).is_some() { format!("({assignment})") } else { assignment }
            }
            _ => continue,
        };
        out.replace(expr.span, new);
    }
}

/// `left op right`, as an operand.
fn operation(program: &Program, out: &mut Rewriter, op: BinaryOp, left: Node, right: Node) -> String {
    let known =
        program.number(right).map(|number| number as i64).filter(|number| (0..1 << 30).contains(number));
    let (op, second) = match (op, known) {
        (BinaryOp::Shl, Some(count @ ..=30)) => return format!("({} * {})", out.operand(left), 1 << count),
        (BinaryOp::BitAnd, Some(mask)) if (mask as u64 + 1).is_power_of_two() => {
            (BinaryOp::Rem, (mask + 1).to_string())
        }
        _ => (op, out.argument(right)),
    };
    let mut name = scalar_helper(out, left, op);
    let [first_type, second_type] = [left, right].map(|operand| program.ty(operand).with_scalar(Scalar::Int));
    let result = if first_type.slots() > 1 { first_type } else { second_type };
    if result.slots() > 1 {
        let part = |ty: Type, lane: &str| if ty.slots() > 1 { lane.to_owned() } else { String::new() };
        let body =
            each(result, |lane| format!("$(a{}, b{})", part(first_type, lane), part(second_type, lane)));
        name = out.helper(
            left.span,
            wanted_name(op),
            &definition(result, &format!("{first_type} a, {second_type} b"), &body),
        );
    }
    format!("{name}({}, {second})", out.argument(left))
}

fn wanted_name(op: BinaryOp) -> &'static str {
    match op {
        BinaryOp::Shl => "shiftLeft",
        BinaryOp::Shr => "shiftRight",
        BinaryOp::BitAnd => "bitAnd",
        BinaryOp::BitOr => "bitOr",
        BinaryOp::BitXor => "bitXor",
        _ => "imod",
    }
}

fn scalar_helper(out: &mut Rewriter, place: Node, op: BinaryOp) -> String {
    let body = match op {
        BinaryOp::Shl => "for (int i = 0; i < 31; i++) { if (i < b) a *= 2; }\na".to_owned(),
        BinaryOp::Shr => "int scale = 1;\n\
                          for (int i = 0; i < 30; i++) { if (i < b) scale *= 2; }\n\
                          int low = a < 0 ? 1 : 0;\n\
                          b > 30 ? -low : (a + low) / scale - low"
            .to_owned(),
        // The sign bit weighs -2^31, so it is dealt with first.
        BinaryOp::BitAnd => "int bits = a < 0 && b < 0 ? -2147483647 - 1 : 0, bit = 1073741824;\n\
                             if (a < 0) a = a + 2147483647 + 1;\n\
                             if (b < 0) b = b + 2147483647 + 1;\n\
                             for (int i = 0; i < 31; i++) {\n    \
                                 if (a >= bit && b >= bit) bits += bit;\n    \
                                 if (a >= bit) a -= bit;\n    \
                                 if (b >= bit) b -= bit;\n    \
                                 bit /= 2;\n\
                             }\n\
                             bits"
            .to_owned(),
        BinaryOp::BitOr => format!("a - {}(a, b) + b", scalar_helper(out, place, BinaryOp::BitAnd)),
        BinaryOp::BitXor => {
            format!(
                "int both = {}(a, b);\n(a - both) + (b - both)",
                scalar_helper(out, place, BinaryOp::BitAnd)
            )
        }
        // GLSL leaves a negative operand open. With this choice, it also masks low bits.
        _ => "int rest = a - b * (a / b);\nrest < 0 ? rest + b : rest".to_owned(),
    };
    out.helper(place.span, wanted_name(op), &definition(Type::INT, "int a, int b", &body))
}

/// Writes `int` for `uint` everywhere, if no unsigned value can wrap around or need its top bit.
pub(super) fn sign_small_numbers<'a>(program: &'a Program<'a>, out: &mut Rewriter<'a, '_>) {
    let mut ranges = Ranges::new(program);
    let mut unsigned = program.exprs.iter().filter(|expr| program.ty(expr).is(Scalar::Uint));
    if !unsigned.all(|expr| stays_small(program, &mut ranges, expr)) {
        return;
    }
    for piece in scan(program.text, 0) {
        match (piece.kind, Type::named(piece.text)) {
            (PieceKind::Word, Some(ty)) if ty.is(Scalar::Uint) => {
                out.replace(piece.span, ty.with_scalar(Scalar::Int).to_string())
            }
            (PieceKind::Number, _) if piece.text.ends_with(['u', 'U']) => {
                out.replace(piece.span, piece.text.trim_end_matches(['u', 'U']))
            }
            _ => {}
        }
    }
}

/// Whether `expr` lies from 0 to 2^31, given that its unsigned operands do.
fn stays_small<'a>(program: &'a Program<'a>, ranges: &mut Ranges<'a>, expr: Node<'a>) -> bool {
    use BinaryOp::*;
    let mut lies_in = |expr, high: f64| {
        let range = ranges.of(expr);
        range.low >= 0.0 && range.high <= high
    };
    match (expr.kind, program.facts(expr).meaning) {
        (ExprKind::Unary(UnaryOp::PreIncrement | UnaryOp::PostIncrement, _), _) => true,
        (ExprKind::Assign(Some(Add), _, step) | ExprKind::Binary(Add, _, step), _)
            if lies_in(step, SMALL_STEP) =>
        {
            true
        }
        (ExprKind::Binary(op, ..) | ExprKind::Assign(Some(op), ..), _)
            if !matches!(op, Add | Sub | Mul | Shl) =>
        {
            true
        }
        (ExprKind::Int(_) | ExprKind::Binary(..), _) => lies_in(expr, SMALL_NUMBER),
        (ExprKind::Unary(..) | ExprKind::Assign(Some(_), ..), _) => false,
        (_, Meaning::Builtin(name)) => matches!(name, "min" | "max" | "clamp"),
        (_, Meaning::Constructor) => {
            arguments(expr).iter().all(|&it| program.ty(it).is(Scalar::Uint) || lies_in(it, SMALL_NUMBER))
        }
        _ => true,
    }
}
