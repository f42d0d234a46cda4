//! `not-premultiplied`
//!
//! Invariant: only a known colour that an effect's `main` returns is judged. With an alpha of 1 or more,
//! a brighter channel is taken for a colour of extended range.

use sksl_syntax::{Diagnostic, Diagnostics, Lint, Span};

use super::syntax::Syntax;
use crate::{Expr, ExprKind, Kind, Program, StmtKind};

pub(super) const EXPLANATION: &str = "
Skia takes an effect's result as premultiplied: red, green and blue have already
been multiplied by alpha, and so are no larger than it. A colour that breaks the
rule adds light to what lies behind it, and comes out too bright. With an alpha
of 0 it is not even invisible.

Multiply the first three components by the fourth.

This warns:

```glsl
half4 main(float2 p) {
    return half4(1, 0, 0, 0.5);
}
```

This works:

```glsl
half4 main(float2 p) {
    return half4(0.5, 0, 0, 0.5);
}
```
";

/// Half a step of an 8-bit channel: a smaller excess comes from rounding.
const TOLERANCE: f64 = 0.5 / 255.0;

pub(super) fn check(program: &Program, _: &Syntax, diagnostics: &mut Diagnostics) {
    if let (Kind::Shader | Kind::ColorFilter | Kind::Blender, Some(main)) = (program.kind(), program.main) {
        for stmt in program.function(main).body {
            stmt.walk(&mut |stmt| {
                if let StmtKind::Return(Some(value)) = stmt.kind {
                    check_result(value, stmt.span, diagnostics);
                }
            });
        }
    }
}

fn check_result(value: &Expr, statement: Span, diagnostics: &mut Diagnostics) {
    if let ExprKind::Ternary([_, arms @ ..]) = value.kind {
        arms.iter().for_each(|arm| check_result(arm, statement, diagnostics));
    } else if let Some(&[red, green, blue, alpha]) = value.numbers()
        && alpha < 1.0
        && let Some(channel) = [red, green, blue].iter().position(|&value| value > alpha.max(0.0) + TOLERANCE)
    {
        // Folding can leave the value of a constant with the span of its declaration.
        let text = Some(value.span).filter(|&span| statement.contains(span));
        let span = text.unwrap_or(statement);
        diagnostics.lint_at(Lint::NotPremultiplied, span, |lint| {
            let color = [red, green, blue, alpha];
            let (lint, fixed) = (describe(lint, span, color, channel), premultiplied(color));
            let message = format!("multiply the colour by its alpha: `{fixed}`");
            match text {
                // The space keeps `return(...)` apart from its new value.
                Some(text) if text.start == statement.start + "return".len() as u32 => {
                    lint.suggest(message, [(text, format!(" {fixed}"))])
                }
                Some(text) => lint.suggest(message, [(text, fixed)]),
                None => lint.help(message),
            }
        });
    }
}

#[cold]
fn describe(lint: Diagnostic, span: Span, color: [f64; 4], channel: usize) -> Diagnostic {
    let name = ["red", "green", "blue"][channel];
    lint.message("`main` returns a colour that is not premultiplied")
        .primary(
            span,
            format!("its {name}, {}, is above its alpha, {}", short(color[channel]), short(color[3])),
        )
        .note("Skia takes the result as already multiplied by its alpha, so this one blends too brightly")
}

fn premultiplied([red, green, blue, alpha]: [f64; 4]) -> String {
    let channels = [red, green, blue, 1.0].map(|value| short(value.min(1.0) * alpha.max(0.0)).to_string());
    format!("half4({})", channels.join(", "))
}

/// `value` to four decimals.
fn short(value: f64) -> f32 {
    ((value * 1e4).round() / 1e4) as f32
}
