//! The conversions that GLSL makes by itself, and the places where SkSL would choose another.
//!
//! Invariant: an integer literal is an `int` in GLSL, and in SkSL any number. Where that could choose another
//! overload, the literal gets its type.

use rustc_hash::FxHashSet;
use sksl_ir::Scalar;
use sksl_syntax::BinaryOp;
use sksl_syntax::ast::{ExprKind, StmtKind};

use crate::glsl::model::{
    Function, Meaning, Node, Program, Storage, Type, arguments, base, lane_of, takes_integers,
    takes_only_floats,
};
use crate::glsl::rewriter::Rewriter;

pub(super) fn port<'a>(program: &'a Program<'a>, out: &mut Rewriter<'a, '_>) {
    // Where an overload takes a `float`, and where one takes an `int`: by name, count and position.
    let mut takers = FxHashSet::default();
    for Function { name, parameters, .. } in &program.functions {
        let scalars = parameters.iter().enumerate().filter(|(_, (ty, _))| ty.slots() == 1);
        takers.extend(scalars.map(|(at, (ty, _))| (*name, parameters.len(), at, *ty == Type::INT)));
    }
    // The extension does most of this by itself, but not for matrices and the inner sizes of arrays.
    let is_extended = program.ast.has_vulkan_line;
    for &expr in &program.exprs {
        let facts = program.facts(expr);
        let has_matrix = || arguments(expr).last().is_some_and(|last| program.ty(last).is_matrix());
        match (expr.kind, facts.meaning) {
            (_, Meaning::Builtin(".length")) if is_extended => {}
            (_, Meaning::Constructor) if is_extended && !has_matrix() && facts.ty.lengths().count() < 2 => {}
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
                if (takes_integers(name) || name == "mix")
                    && facts.ty == Type::INT
                    && all.iter().all(|it| is_literal(it) || program.ty(it) == Type::BOOL) =>
            {
                cast(out, all[0], Type::INT);
            }
            (ExprKind::Binary(op, _, right) | ExprKind::Assign(Some(op), _, right), _) => {
                hide_undefined(program, out, op, right);
            }
            (ExprKind::Member(inner, _), _) => merge_swizzles(program, out, inner, expr),
            (ExprKind::Int(number), _) if facts.ty == Type::INT && number > i32::MAX as u32 => {
                let is_negated =
                    program.parent(expr).is_some_and(|it| matches!(it.kind, ExprKind::Unary(..)));
                if is_extended && !wants(program, expr, Scalar::Uint) {
                    out.call_on(expr, Type::INT);
                } else if !is_extended && (number != 1 << 31 || !is_negated) {
                    out.replace(expr.span, format!("({})", number as i32));
                }
            }
            _ => {}
        }
        if !is_extended
            && facts.ty.is(Scalar::Int)
            && !is_literal(expr)
            && wants(program, expr, Scalar::Float)
        {
            cast(out, expr, facts.ty.with_scalar(Scalar::Float));
        }
    }
    for declaration in &program.declarations {
        let dimensions = declaration.dimensions.iter().chain(declaration.type_name.dimensions);
        for (dimension, length) in dimensions.zip(declaration.ty.lengths()).skip(is_extended.into()) {
            if dimension.size.is_none() && length != Type::OPEN {
                out.replace(dimension.span, format!("[{length}]"));
            }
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

/// Whether the place in which `expr` stands takes components of this `scalar`.
fn wants<'a>(program: &Program<'a>, expr: Node<'a>, scalar: Scalar) -> bool {
    let Some(parent) = program.parent(expr) else {
        let returned = || Type::named(program.at(program.function_at(expr.span)?.returns.name.span));
        let is_returned = program.owner(expr.span).is_some_and(|it| matches!(it.kind, StmtKind::Return(_)));
        let wanted = if is_returned { returned() } else { program.initialized_by(expr).map(|it| it.ty) };
        return wanted.is_some_and(|ty| ty.is(scalar));
    };
    let facts = program.facts(parent);
    let position = || arguments(parent).iter().position(|argument| argument.span == expr.span);
    let wanted = match (parent.kind, facts.meaning) {
        (ExprKind::Binary(op, left, right), _) => {
            let converts = !matches!(op, BinaryOp::Comma | BinaryOp::Shl | BinaryOp::Shr);
            return converts && [left, right].iter().any(|side| program.ty(side).is(scalar));
        }
        (ExprKind::Assign(..) | ExprKind::Ternary(_), _) => Some(facts.ty),
        (_, Meaning::Builtin(name)) => return scalar == Scalar::Float && takes_only_floats(name, facts.ty),
        (_, Meaning::Function(id)) => position().map(|at| program.functions[id].parameters[at].0),
        (_, Meaning::Constructor) if facts.ty.is_array() => Some(Type::of(facts.ty.element)),
        (_, Meaning::Constructor) => position().and_then(|at| Some(program.fields(facts.ty).get(at)?.1)),
        _ => None,
    };
    wanted.is_some_and(|ty| ty.is(scalar))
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
        let mut parts = std::iter::successors(Some(callee), |part| base(part));
        if parts.any(|part| matches!(part.kind, ExprKind::Index(_, None))) {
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

/// Skia refuses a division by a zero that it can see, where GLSL gives an infinity or any integer. So it does with a
/// shift beyond 31. Such code mostly lies in a branch that a constant turns off.
fn hide_undefined(program: &Program, out: &mut Rewriter, op: BinaryOp, right: Node) {
    let is_refused = |&number: &f64| match op {
        BinaryOp::Div | BinaryOp::Rem => number == 0.0,
        _ => matches!(op, BinaryOp::Shl | BinaryOp::Shr) && !(0.0..32.0).contains(&number),
    };
    let has_refused = |expr: &Node| program.facts(expr).value.iter().flatten().any(is_refused);
    let facts = program.facts(right);
    if has_refused(&right)
        || facts.meaning == Meaning::Constructor && arguments(right).iter().any(has_refused)
    {
        let zero = match facts.ty.is(Scalar::Float) {
            true => {
                out.helper(right.span, "zero", "float $ = 0.0; // Skia refuses to divide by a constant zero.")
            }
            false => {
                out.helper(right.span, "intZero", "int $ = 0; // It hides a constant that Skia would refuse.")
            }
        };
        let sum = format!("({} + {zero})", out.text(right.span));
        out.replace(
            right.span,
            if matches!(right.kind, ExprKind::Float(_) | ExprKind::Int(0)) { zero } else { sum },
        );
    }
}
