//! GLSL's texture functions on a playground's channel, which has become a child.
//!
//! Invariant: a child has no size and no levels. A channel is taken to cover the canvas with y turned, and
//! only a lookup at its sharpest level is safe.

use sksl_ir::{Scalar, Ty, playground};
use sksl_syntax::edits::as_operand;
use sksl_syntax::{Diagnostic, Span};

use crate::source::Source;

/// Writes `eval` for the `call` that has these `arguments`.
pub(crate) fn port(source: &Source, error: Diagnostic, call: Span, arguments: &[Span]) -> Option<Diagnostic> {
    let &[child, point, ref levels @ ..] = arguments else { return None };
    let index = source.index();
    let child = source.at(child);
    let (uniform, size) = if source.words.has("iChannelResolution") {
        ("iChannelResolution", format!("iChannelResolution[{}]", playground::channel(child)?))
    } else {
        ("iResolution", "iResolution".to_owned())
    };
    let function = source.at(error.span()?);
    let pixel = in_pixels(function, source.at(point), index.expression(point)?.ty, &size)?;
    let is_sharpest = |&level: &Span| {
        index.expression(level).and_then(|level| level.number()).is_some_and(|level| level <= 0.0)
    };
    let is_hidden = index.in_scope(call.start).any(|other| other.name == uniform && !other.is_global);
    let message = format!("call `eval`, with the position scaled by `{size}` and y turned");
    let is_safe = levels.iter().all(is_sharpest) && !is_hidden;
    Some(error.fix(message, is_safe, [(call, format!("{child}.eval({pixel})"))]))
}

/// The pixel at which `function` reads an image of `size`, given a `point` of type `ty`.
fn in_pixels(function: &str, point: &str, ty: Ty, size: &str) -> Option<String> {
    if function == "texelFetch" {
        let pixel = format!("float2(0.5, {size}.y - 0.5) + float2(1, -1) * float2({point})");
        (ty == Ty::vector(Scalar::Int, 2)).then_some(pixel)
    } else if ty.slots != 2 || function.contains("Proj") || function.contains("Grad") {
        None
    } else if point.chars().all(|character| character.is_ascii_alphanumeric() || character == '_') {
        Some(format!("float2({point}.x, 1.0 - {point}.y) * {size}.xy"))
    } else {
        Some(format!("(float2(0, 1) + float2(1, -1) * {}) * {size}.xy", as_operand(point)))
    }
}
