//! The built-in functions that ES2 lacks, and the steps that an older Skia does, as helpers.
//!
//! Invariant: a helper takes each argument once, and has an overload only for the types that are used.

use sksl_ir::Scalar;
use sksl_syntax::BinaryOp;
use sksl_syntax::ast::ExprKind;

use super::boxes::is_statement;
use crate::glsl::model::{Node, Program, Type, takes_integers};
use crate::glsl::rewriter::{INDENT, Rewriter};

pub(super) fn port<'a>(program: &'a Program<'a>, out: &mut Rewriter<'a, '_>) {
    for &call in &program.exprs {
        let Some((name, arguments)) = program.builtin_call(call) else { continue };
        let result = program.ty(call);
        let types = Vec::from_iter(arguments.iter().map(|argument| program.ty(argument)));
        if name.ends_with("BitsToFloat") && !write_value(program, out, call) && result == Type::FLOAT {
            // An infinity or a NaN, by its bits.
            let numerator = |value: &Vec<f64>| if value[0].is_nan() { 0.0 } else { value[0].signum() };
            program
                .facts(call)
                .value
                .as_ref()
                .map(numerator)
                .inspect(|it| out.replace(call.span, format!("({it:?} / 0.0)")));
        }
        let Some(body) = body(name, result, &types).filter(|_| result.slots() > 0) else { continue };
        if !write_value(program, out, call) {
            let parameter = |(at, ty): (usize, &Type)| match (name, at) {
                ("modf", 1) => format!("out {ty} y"),
                _ if ty.is(Scalar::Int) && result.is(Scalar::Float) => {
                    ty.with_scalar(Scalar::Float).declaring(&"xyz"[at..=at])
                }
                _ => ty.declaring(&"xyz"[at..=at]),
            };
            let parameters = Vec::from_iter(types.iter().enumerate().map(parameter)).join(", ");
            let wanted = if result.is(Scalar::Int) { format!("i{name}") } else { format!("{name}_") };
            let helper = out.helper(call.span, &wanted, &definition(result, &parameters, &body));
            out.replace(program.name_in(call), helper);
        }
    }
}

/// Skia takes `++` and `--` on a vector or a matrix only from m128 on, which Android 13 and 14 lack.
pub(super) fn step_vectors<'a>(program: &'a Program<'a>, out: &mut Rewriter<'a, '_>) {
    for &expr in &program.exprs {
        let ExprKind::Unary(op, target) = expr.kind else { continue };
        let ty = program.ty(target);
        let Some(sign) = op.step().filter(|_| ty.slots() > 1) else { continue };
        let step = format!("{}= {}", sign.text(), if ty.is(Scalar::Float) { "1.0" } else { "1" });
        let new = if is_statement(program, expr) {
            format!("{} {step}", out.text(target.span))
        } else if op.is_postfix() {
            let wanted = if sign == BinaryOp::Add { "postIncrement" } else { "postDecrement" };
            let body = format!("{ty} old = x;\nx {step};\nold");
            let name = out.helper(expr.span, wanted, &definition(ty, &format!("inout {ty} x"), &body));
            format!("{name}({})", out.argument(target))
        } else {
            format!("({} {step})", out.text(target.span))
        };
        out.replace(expr.span, new);
    }
}

/// Writes the value of `expr` in its place, if that is known, so that it stays a constant.
pub(super) fn write_value(program: &Program, out: &mut Rewriter, expr: Node) -> bool {
    let facts = program.facts(expr);
    let Some(value) = facts.value.as_ref().filter(|value| value.iter().all(|it| it.is_finite())) else {
        return false;
    };
    let (literal, old) = (facts.ty.literal(value), program.at(expr.span));
    let literal = if literal.starts_with('-') { format!("({literal})") } else { literal };
    let is_quotable = !old.contains('\n') && program.comments_in(expr.span).is_empty();
    out.replace(expr.span, if is_quotable { format!("{literal} /* {old} */") } else { literal });
    true
}

/// A helper called `$`. The last line of its `body` is the value that it returns.
pub(super) fn definition(result: Type, parameters: &str, body: &str) -> String {
    match body.rsplit_once('\n') {
        None if body.len() + parameters.len() < 80 => {
            format!("{result} $({parameters}) {{ return {body}; }}")
        }
        None => format!("{result} $({parameters}) {{\n{INDENT}return {body};\n}}"),
        Some((steps, value)) => {
            let steps = String::from_iter(steps.lines().flat_map(|line| [INDENT, line, "\n"]));
            format!("{result} $({parameters}) {{\n{steps}{INDENT}return {value};\n}}")
        }
    }
}

/// The constructor of `ty` with one argument for each number below `count`.
pub(super) fn built(ty: Type, count: usize, one: impl Fn(usize) -> String) -> String {
    format!("{ty}({})", Vec::from_iter((0..count).map(one)).join(", "))
}

/// The body of the helper for `name`, whose parameters are `x`, `y` and `z`, if ES2 lacks this overload.
fn body(name: &str, result: Type, types: &[Type]) -> Option<String> {
    let floats = result.with_scalar(Scalar::Float);
    let size = types.first()?.shape()?.rows.into();
    Some(match (name, types) {
        (_, [_] | [_, _] | [_, _, _]) if takes_integers(name) && result.is(Scalar::Int) => on_integers(name, result, types),
        // GLSL lets `round` take a half either way, but GPUs take it to the even number.
        ("round" | "roundEven", [_]) => {
            format!("{result} up = floor(x + 0.5);\nup - mod(up, 2.0) * step(0.5, up - x)")
        }
        ("trunc", [_]) => "sign(x) * floor(abs(x))".into(),
        ("modf", [_, _]) => "y = sign(x) * floor(abs(x));\nx - y".into(),
        ("fma", [_, _, _]) => "x * y + z".into(),
        // Beyond ±10 the result is ±1. The exponential could overflow, and on Skia's CPU that of -5e9 does too.
        ("tanh", [_]) => "1.0 - 2.0 / (exp(2.0 * clamp(x, -10.0, 10.0)) + 1.0)".into(),
        ("sinh", [_]) => "0.5 * (exp(x) - exp(-x))".into(),
        ("cosh", [_]) => "0.5 * (exp(x) + exp(-x))".into(),
        ("asinh", [_]) => "sign(x) * log(abs(x) + sqrt(x * x + 1.0))".into(),
        ("acosh", [_]) => "log(x + sqrt(x * x - 1.0))".into(),
        ("atanh", [_]) => "0.5 * log((1.0 + x) / (1.0 - x))".into(),
        ("isnan", [_]) => each(result, |lane| format!("!(x{lane} < 1.0 || x{lane} > 0.0)")),
        ("isinf", [_]) => each(result, |lane| format!("abs(x{lane}) > 3.4028234e38")),
        ("mix", [_, _, choice]) if choice.is(Scalar::Bool) => each(floats, |lane| format!("z{lane} ? y{lane} : x{lane}")),
        ("transpose", [_]) => built(result, size * size, |at| format!("x[{}][{}]", at % size, at / size)),
        ("outerProduct", [_, _]) => built(result, size, |column| format!("x * y[{column}]")),
        ("determinant", [_]) => match size {
            2 => "x[0][0] * x[1][1] - x[1][0] * x[0][1]".into(),
            3 => "dot(x[0], cross(x[1], x[2]))".into(),
            _ => "vec3 s = cross(x[0].xyz, x[1].xyz), t = cross(x[2].xyz, x[3].xyz);\n\
                  vec3 u = x[0].xyz * x[1].w - x[1].xyz * x[0].w, v = x[2].xyz * x[3].w - x[3].xyz * x[2].w;\n\
                  dot(s, v) + dot(t, u)"
                .into(),
        },
        _ => return None,
    })
}

/// A scalar or a vector `ty`, each component of which is made from its swizzle.
pub(super) fn each(ty: Type, one: impl Fn(&str) -> String) -> String {
    if ty.slots() == 1 {
        one("")
    } else {
        built(ty, ty.slots().min(4), |at| one([".x", ".y", ".z", ".w"][at]))
    }
}

fn on_integers(name: &str, result: Type, types: &[Type]) -> String {
    each(result, |lane| {
        let [x, y, z] = [0, 1, 2].map(|at| {
            let is_vector = types.get(at).is_some_and(|ty| ty.slots() > 1);
            format!("{}{}", &"xyz"[at..=at], if is_vector { lane } else { "" })
        });
        match name {
            "min" => format!("{x} < {y} ? {x} : {y}"),
            "max" => format!("{x} > {y} ? {x} : {y}"),
            "clamp" => format!("{x} < {y} ? {y} : {x} > {z} ? {z} : {x}"),
            "abs" => format!("{x} < 0 ? -{x} : {x}"),
            _ => format!("int({x} > 0) - int({x} < 0)"),
        }
    })
}
