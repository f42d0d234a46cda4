//! Colours that are written as constructors of literals.

use std::ops::Range;

use sksl_ir::catalogue::basic_type;
use sksl_ir::{Builtin, Meaning, Scalar};
use sksl_syntax::PieceKind;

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

impl Queries<'_> {
    /// The colours of `file`: each `half3` or `half4` of literals from 0 to 1, and each such vector of `float`
    /// that is returned as four components, or whose statement names a colour.
    pub fn colors(&self, file: &str) -> Vec<Swatch> {
        let is_type = |at: &usize| self.meaning(*at) == Some(Meaning::Builtin(Builtin::Type));
        (0..self.tokens.len()).filter(is_type).filter_map(|at| self.swatch(file, at)).collect()
    }

    /// The colour that the type at token number `at` constructs.
    fn swatch(&self, file: &str, at: usize) -> Option<Swatch> {
        let shape = basic_type(self.token(at))?.shape()?;
        let (closer, arguments) = self.tokens.get(at + 1..=at + 2 * shape.slots() + 1)?.split_last()?;
        if !(shape.is_vector() && shape.rows >= 3 && shape.scalar.is_float() && closer.text == ")") {
            return None;
        }
        let mut rgba = [1.0; 4];
        for (channel, &[before, literal]) in arguments.as_chunks().0.iter().enumerate() {
            let is_literal =
                literal.kind == PieceKind::Number && before.text == if channel == 0 { "(" } else { "," };
            let value = self.index.expression(literal.span)?.number()?;
            rgba[channel] = (is_literal && value <= 1.0).then_some(value as f32)?;
        }
        let earlier = self.tokens[..at].iter().rev().take(40);
        let mut statement = earlier
            .take_while(|token| !matches!(token.text, ";" | "{" | "}"))
            .map(|token| token.text.to_ascii_lowercase());
        let is_color = shape.scalar == Scalar::Half
            || statement.any(|word| {
                word == "return" && shape.rows == 4 || COLOR_WORDS.iter().any(|part| word.contains(part))
            });
        let range = self.range_in(file, self.tokens[at].span.to(closer.span))?;
        is_color.then_some(Swatch { range, rgba })
    }
}
