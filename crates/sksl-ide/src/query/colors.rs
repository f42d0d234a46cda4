//! Colours that are written as constructors of literals.

use std::ops::Range;

use sksl_ir::catalogue::basic_type;
use sksl_ir::{Builtin, Meaning, Scalar};
use sksl_syntax::ast::{Expr, ExprKind};

use super::program::Queries;

/// Parts of the names that tell a `float` colour from a position.
const COLOR_WORDS: [&str; 12] =
    ["col", "tint", "rgb", "albedo", "paint", "ink", "palette", "shade", "hue", "ambient", "diffuse", "glow"];

/// A colour in the text.
#[derive(Clone, Debug, PartialEq)]
pub struct Swatch {
    /// The bytes of the constructor.
    pub range: Range<usize>,
    /// Its components as they are written, from 0 to 1. Alpha is 1 if there are three.
    pub rgba: [f32; 4],
}

/// The text for `rgba`, in place of the constructor `old`: the same type, with three decimals at most.
pub fn color_text(old: &str, rgba: [f32; 4]) -> String {
    let name = old.split('(').next().unwrap_or_default().trim();
    let (name, count) = basic_type(name).map_or(("half4", 4), |ty| (name, ty.slots.clamp(3, 4) as usize));
    let number = |value: &f32| format!("{:?}", (value.clamp(0.0, 1.0) * 1000.0).round() / 1000.0);
    format!("{name}({})", Vec::from_iter(rgba[..count].iter().map(number)).join(", "))
}

/// The value of a literal from 0 to 1.
fn unit_literal(expr: &Expr) -> Option<f32> {
    if let ExprKind::Int(value @ (0 | 1)) = expr.kind {
        return Some(value as f32);
    }
    if let ExprKind::Float(value @ 0.0..=1.0) = expr.kind { Some(value) } else { None }
}

impl Queries<'_> {
    /// The colours of `file`: each `half3` or `half4` of literals from 0 to 1, and each such vector of `float`
    /// that is returned as four components, or whose statement names a colour.
    pub fn colors(&self, file: &str) -> Vec<Swatch> {
        let mut all = Vec::new();
        self.walk_expressions(|expr| all.extend(self.swatch(file, expr)));
        all.sort_by_key(|swatch| swatch.range.start);
        all
    }

    fn swatch(&self, file: &str, expr: &Expr) -> Option<Swatch> {
        let ExprKind::Call(callee, arguments @ ([_, _, _] | [_, _, _, _])) = expr.kind else { return None };
        let is_type = self.index.meaning(callee.span) == Some(Meaning::Builtin(Builtin::Type));
        let shape = basic_type(&self.text[callee.span.range()])?
            .shape()
            .filter(|shape| is_type && shape.is_vector() && shape.scalar.is_float())?;
        let mut rgba = [1.0; 4];
        for (channel, argument) in rgba.iter_mut().zip(*arguments) {
            *channel = unit_literal(argument)?;
        }
        let earlier = self.tokens[..self.tokens_before(callee.span.start)].iter().rev();
        let mut statement = earlier
            .take(40)
            .take_while(|token| !matches!(token.text, ";" | "{" | "}"))
            .map(|token| token.text.to_ascii_lowercase());
        let is_color = shape.scalar == Scalar::Half
            || statement.any(|word| {
                word == "return" && shape.rows == 4 || COLOR_WORDS.iter().any(|part| word.contains(part))
            });
        let is_whole = shape.slots() == arguments.len()
            && expr.span.start == callee.span.start
            && self.text[expr.span.range()].ends_with(')');
        Some(Swatch { range: self.range_in(file, expr.span).filter(|_| is_color && is_whole)?, rgba })
    }
}
