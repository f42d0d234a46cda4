//! `undefined-result`, where constants alone prove it. `skslc sanitize` finds the rest by running the shader.
//!
//! Invariant: it looks at the calls that folding has left, so at least one argument is not known, or the call
//! has no finite value. A call that folds has the same value on every device.

use sksl_syntax::{Diagnostics, Lint, PieceKind, Span, scan};

use super::syntax::Syntax;
use crate::{Expr, ExprKind, Intrinsic, Program};

pub(super) const EXPLANATION: &str = "
The specifications of GLSL, Metal and Vulkan leave some results undefined: `pow`
or `sqrt` of a negative number, `normalize` of zero, `smoothstep` and `clamp`
with their bounds the wrong way round, and more. One device gives what you hoped
for, and another black or noise.

`skslc check` reports the calls whose constant arguments prove it.
`skslc sanitize` runs the shader, and reports any such value, NaN or infinity
that reaches the result or decides a branch.

This warns:

```glsl
half4 main(float2 p) {
    return half4(smoothstep(80, 20, p.x));
}
```

This works:

```glsl
half4 main(float2 p) {
    return half4(1 - smoothstep(20, 80, p.x));
}
```
";

pub(super) fn check(program: &Program, syntax: &Syntax, diagnostics: &mut Diagnostics) {
    for function in program.own_functions() {
        for stmt in function.body {
            stmt.walk(&mut |stmt| stmt.for_each_expr(|expr| visit(expr, syntax.source, diagnostics)));
        }
    }
}

fn visit(expr: &Expr, source: &str, diagnostics: &mut Diagnostics) {
    if let ExprKind::Intrinsic(intrinsic, arguments) = expr.kind
        && let Some((message, label, cure)) = fault(intrinsic, arguments)
    {
        diagnostics.lint_at(Lint::UndefinedResult, expr.span, |lint| {
            let lint = lint.message(message).primary(expr.span, label);
            let lint = lint.note("some devices give the value that you expect, and others do not");
            match exchange(intrinsic, arguments, expr.span, source) {
                Some(edits) => lint.suggest(cure, edits),
                None => lint.help(cure),
            }
        });
    }
    expr.kind.for_each_child(|child| visit(child, source, diagnostics));
}

/// The known components of two arguments, side by side. A scalar stands for all.
fn pairs<'e>(a: &'e Expr, b: &'e Expr) -> impl Iterator<Item = (f32, f32)> + 'e {
    let both = a.numbers().zip(b.numbers());
    let pair = |(a, b): (&'e [f64], &'e [f64])| {
        (0..a.len().max(b.len())).map(move |at| (a[at % a.len()] as f32, b[at % b.len()] as f32))
    };
    both.into_iter().flat_map(pair)
}

/// The headline, the label and the cure, if the known arguments of this call leave it undefined.
fn fault(intrinsic: Intrinsic, arguments: &[&Expr]) -> Option<(String, String, &'static str)> {
    use Intrinsic::*;
    let name = intrinsic.name();
    let outside = |domain: &str, is_outside: fn(f64) -> bool| {
        let value = *arguments[0].numbers()?.iter().find(|&&value| is_outside(value))? as f32;
        Some((
            format!("`{name}` is undefined {domain}"),
            format!("the argument is {value}"),
            "give it another argument",
        ))
    };
    match (intrinsic, arguments) {
        (Smoothstep, &[low, high, _]) => {
            let (low, high) = pairs(low, high).find(|(low, high)| low >= high)?;
            let (how, cure) = match low > high {
                true => ("reversed", "put the lesser edge first, and subtract from 1"),
                false => ("equal", "move the edges apart, or write `step(edge, x)`"),
            };
            Some((
                format!("`smoothstep` with {how} edges is undefined"),
                format!("the edges are {low} and {high}"),
                cure,
            ))
        }
        (Clamp, &[_, low, high]) => {
            let (low, high) = pairs(low, high).find(|(low, high)| low > high)?;
            let message = "`clamp` with reversed bounds is undefined".to_owned();
            Some((message, format!("the bounds are {low} and {high}"), "put the lesser bound first"))
        }
        (Pow, &[base, exponent]) => {
            let negative = base.numbers()?.iter().find(|&&base| base < 0.0).map(|&base| {
                let message = "`pow` of a negative number is undefined".to_owned();
                (
                    message,
                    format!("the base is {}", base as f32),
                    "raise its magnitude, and choose the sign yourself",
                )
            });
            let zero = pairs(base, exponent).find(|&(base, exponent)| base == 0.0 && exponent <= 0.0);
            negative.or(zero.map(|(_, exponent)| {
                let message = "`pow` of zero is undefined unless the exponent is positive".to_owned();
                (message, format!("the exponent is {exponent}"), "give it another base")
            }))
        }
        (Mod, &[_, divisor]) if divisor.numbers()?.contains(&0.0) => Some((
            "`mod` by zero is undefined".to_owned(),
            "the divisor is 0".to_owned(),
            "give it another divisor",
        )),
        (Normalize, &[vector]) if vector.numbers()?.iter().all(|&value| value == 0.0) => {
            outside("for a zero vector", |_| true)
        }
        (Sqrt, _) => outside("below zero", |value| value < 0.0),
        (InverseSqrt | Log | Log2, _) => outside("unless its argument is positive", |value| value <= 0.0),
        (Asin | Acos, _) => outside("outside -1 to 1", |value| value.abs() > 1.0),
        (Acosh, _) => outside("below 1", |value| value < 1.0),
        (Atanh, _) => outside("unless its argument lies between -1 and 1", |value| value.abs() >= 1.0),
        _ => None,
    }
}

/// The edits that exchange the bounds of the `smoothstep` or `clamp` at `call`, if all are reversed.
fn exchange(
    intrinsic: Intrinsic,
    arguments: &[&Expr],
    call: Span,
    source: &str,
) -> Option<Vec<(Span, String)>> {
    let first = [Intrinsic::Smoothstep, Intrinsic::Clamp].iter().position(|&it| it == intrinsic)?;
    let mut tokens =
        scan(&source[..call.end as usize], call.start as usize).filter(|it| it.kind != PieceKind::Comment);
    let name = tokens.find(|token| token.text != "(").filter(|token| token.text == intrinsic.name())?.span;
    let (mut written, mut depth, mut end) = (vec![None::<Span>], 0, name);
    for token in tokens.skip(1) {
        depth += i32::from(matches!(token.text, "(" | "[")) - i32::from(matches!(token.text, ")" | "]"));
        end = token.span;
        match (token.text, depth) {
            (_, -1) => break,
            (",", 0) => written.push(None),
            _ => *written.last_mut()? = Some(written.last()?.map_or(end, |start| start.to(end))),
        }
    }
    let (low, high) = ((*written.get(first)?)?, (*written.get(first + 1)?)?);
    let mut edits = vec![(low, source[high.range()].to_owned()), (high, source[low.range()].to_owned())];
    if intrinsic == Intrinsic::Smoothstep {
        let (before, after) =
            (source[..name.start as usize].trim_end(), source[end.end as usize..].trim_start());
        let stands_alone = (before.ends_with(['=', '(', ',']) || before.ends_with("return"))
            && after.starts_with([';', ',', ')']);
        edits.push((name.before(), if stands_alone { "1.0 - " } else { "(1.0 - " }.to_owned()));
        edits.extend((!stands_alone).then(|| (end.after(), ")".to_owned())));
    }
    pairs(arguments[first], arguments[first + 1]).all(|(low, high)| low > high).then_some(edits)
}
