//! The conversions that GLSL makes by itself, and the places where SkSL would choose another.
//!
//! Invariant: an integer literal is an `int` in GLSL, and in SkSL any number. Where that could choose another
//! overload, the literal gets its type.

use rustc_hash::FxHashSet;
use sksl_ir::Scalar;
use sksl_syntax::BinaryOp;
use sksl_syntax::ast::{ExprKind, StmtKind};

use crate::glsl::model::{
    Function, Meaning, Node, Program, Storage, Type, arguments, lane_of, takes_integers, takes_only_floats,
};
use crate::glsl::rewriter::Rewriter;

pub(super) fn port<'a>(program: &'a Program<'a>, out: &mut Rewriter<'a, '_>) {
    // Where an overload takes a `float`, and where one takes an `int`: by name, count and position.
    let mut takers = FxHashSet::default();
    for Function { name, parameters, .. } in &program.functions {
        let scalars = parameters.iter().enumerate().filter(|(_, (ty, _))| ty.slots() == 1);
        takers.extend(scalars.map(|(at, (ty, _))| (*name, parameters.len(), at, *ty == Type::INT)));
    }
    // The extension converts, counts and drops components as GLSL does.
    let is_extended = program.ast.has_vulkan_line;
    for &expr in &program.exprs {
        let facts = program.facts(expr);
        let has_matrix = || arguments(expr).last().is_some_and(|last| program.ty(last).is_matrix());
        match (expr.kind, facts.meaning) {
            (_, Meaning::Builtin(".length") | Meaning::Constructor) if is_extended && !has_matrix() => {}
            (_, Meaning::Builtin(".length")) => fold_length(program, out, expr),
            (_, Meaning::Constructor) => drop_spare_components(program, out, expr),
            (_, Meaning::Function(id)) => {
                let Function { name, parameters, .. } = &program.functions[id];
                for (at, (argument, &(ty, _))) in arguments(expr).iter().zip(parameters).enumerate() {
                    if is_literal(argument) && takers.contains(&(name, parameters.len(), at, ty != Type::INT))
                    {
                        cast(out, argument, ty);
                    }
                }
            }
            (ExprKind::Call(_, all), Meaning::Builtin(name))
                if takes_integers(name) && facts.ty == Type::INT && all.iter().all(|it| is_literal(it)) =>
            {
                cast(out, all[0], Type::INT);
            }
            (
                ExprKind::Binary(BinaryOp::Div, _, divisor)
                | ExprKind::Assign(Some(BinaryOp::Div), _, divisor),
                _,
            ) => {
                hide_zero(program, out, divisor);
            }
            (ExprKind::Member(inner, _), _) => merge_swizzles(program, out, inner, expr),
            (ExprKind::Int(number), _) if facts.ty == Type::INT && number > i32::MAX as u32 => {
                let is_negated =
                    program.parent(expr).is_some_and(|it| matches!(it.kind, ExprKind::Unary(..)));
                if number != 1 << 31 || !is_negated {
                    out.replace(expr.span, format!("({})", number as i32));
                }
            }
            _ => {}
        }
        if !is_extended && facts.ty.is(Scalar::Int) && !is_literal(expr) && wants_floats(program, expr) {
            cast(out, expr, facts.ty.with_scalar(Scalar::Float));
        }
    }
    for declaration in program.declarations.iter().filter(|_| !is_extended) {
        let mut dimensions = declaration.type_name.dimensions.iter().chain(declaration.dimensions);
        if let (Some(empty), Some(length)) = (dimensions.find(|it| it.size.is_none()), declaration.ty.length)
        {
            out.replace(empty.span, format!("[{length}]"));
        }
    }
}

/// Whether SkSL gives `expr` the type of an integer literal.
fn is_literal(expr: Node) -> bool {
    match expr.kind {
        ExprKind::Int(_) => true,
        ExprKind::Unary(_, operand) => is_literal(operand),
        ExprKind::Binary(op, ..) if op.is_ordering() || op.is_equality() => false,
        ExprKind::Binary(_, left, right) | ExprKind::Ternary(&[_, left, right]) => {
            is_literal(left) && is_literal(right)
        }
        _ => false,
    }
}

fn cast(out: &mut Rewriter, expr: Node, ty: Type) {
    match expr.kind {
        ExprKind::Int(number) if ty == Type::FLOAT => out.replace(expr.span, format!("{}.0", number as i32)),
        _ => out.call_on(expr, ty),
    }
}

/// Whether the place in which `expr` stands takes floats.
fn wants_floats<'a>(program: &Program<'a>, expr: Node<'a>) -> bool {
    let is_float = |other: Node| program.ty(other).is(Scalar::Float);
    let Some(parent) = program.parent(expr) else {
        let returned = || Type::named(program.at(program.function_at(expr.span)?.returns.name.span));
        let is_returned = program.owner(expr.span).is_some_and(|it| matches!(it.kind, StmtKind::Return(_)));
        let wanted = if is_returned { returned() } else { program.initialized_by(expr).map(|it| it.ty) };
        return wanted.is_some_and(|ty| ty.is(Scalar::Float));
    };
    let facts = program.facts(parent);
    let position = || arguments(parent).iter().position(|argument| argument.span == expr.span);
    let wanted = match (parent.kind, facts.meaning) {
        (ExprKind::Binary(op, left, right), _) => {
            return op != BinaryOp::Comma && (is_float(left) || is_float(right));
        }
        (ExprKind::Assign(..) | ExprKind::Ternary(_), _) => Some(facts.ty),
        (_, Meaning::Builtin(name)) => return takes_only_floats(name, facts.ty),
        (_, Meaning::Function(id)) => position().map(|at| program.functions[id].parameters[at].0),
        (_, Meaning::Constructor) if facts.ty.is_array() => Some(Type::of(facts.ty.element)),
        (_, Meaning::Constructor) => position().and_then(|at| Some(program.fields(facts.ty).get(at)?.1)),
        _ => None,
    };
    wanted.is_some_and(|ty| ty.is(Scalar::Float))
}

fn fold_length(program: &Program, out: &mut Rewriter, call: Node) {
    if let Some(length) = &program.facts(call).value {
        out.replace(call.span, Type::INT.literal(length));
    }
}

/// `vec2(iResolution)` takes only the components that it needs. An array's constructor needs its size.
fn drop_spare_components<'a>(program: &Program<'a>, out: &mut Rewriter, call: Node<'a>) {
    let (ty, all) = (program.ty(call), arguments(call));
    if let (ExprKind::Call(callee, _), true) = (call.kind, ty.is_array()) {
        if let ExprKind::Index(_, None) = callee.kind {
            out.replace(callee.span, ty.to_string());
        }
        return;
    }
    let Some((&last, earlier)) = all.split_last() else { return };
    let (given, last_type) =
        (earlier.iter().map(|it| program.ty(it).slots()).sum::<usize>(), program.ty(last));
    let needed = ty.slots().saturating_sub(given);
    if needed == 0 || earlier.iter().any(|it| program.ty(it).slots() == 0) {
        return;
    }
    let operand = out.operand(last);
    let new = match last_type.shape() {
        Some(shape) if shape.is_vector() && needed < shape.slots() => {
            format!("{operand}.{}", &"xyzw"[..needed])
        }
        Some(shape)
            if !shape.is_matrix() || all.len() == 1 && (ty.is_matrix() || needed == shape.slots()) =>
        {
            return;
        }
        Some(shape) if !program.facts(last).has_effects => {
            let rows = usize::from(shape.rows);
            let components =
                (0..needed.min(shape.slots())).map(|at| format!("{operand}[{}][{}]", at / rows, at % rows));
            Vec::from_iter(components).join(", ")
        }
        _ => return,
    };
    out.replace(last.span, new);
}

/// With `#define R iResolution.xy`, `R.y` has become `iResolution.xy.y`. That is `iResolution.y`.
fn merge_swizzles(program: &Program, out: &mut Rewriter, inner: Node, outer: Node) {
    if let (ExprKind::Member(base, first), ExprKind::Member(_, second)) = (inner.kind, outer.kind)
        && program.variable(base).is_some_and(|it| it.storage == Storage::Implied && it.ty.slots() > 1)
        && program.ty(outer) != Type::UNKNOWN
        && "xyzw".starts_with(program.at(first.span))
        && program
            .at(second.span)
            .chars()
            .all(|it| lane_of(it).is_some_and(|lane| lane < program.ty(inner).slots()))
    {
        out.replace(inner.span, program.at(base.span));
    }
}

/// Skia refuses a division by a zero that it can see, where GLSL gives an infinity.
fn hide_zero(program: &Program, out: &mut Rewriter, divisor: Node) {
    let is_zero = |expr: Node| program.facts(expr).value.as_ref().is_some_and(|value| value.contains(&0.0));
    let facts = program.facts(divisor);
    let has_zero = is_zero(divisor)
        || facts.meaning == Meaning::Constructor && arguments(divisor).iter().any(|it| is_zero(it));
    if has_zero && facts.ty.is(Scalar::Float) {
        let definition = "float $ = 0.0; // Skia refuses to divide by a constant zero.";
        let zero = out.helper(divisor.span, "zero", definition);
        let sum = format!("({} + {zero})", out.text(divisor.span));
        out.replace(divisor.span, if matches!(divisor.kind, ExprKind::Float(_)) { zero } else { sum });
    }
}
