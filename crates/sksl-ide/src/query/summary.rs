//! Declarations and values, each as one short line of SkSL.

use sksl_ir::{Declaration, DeclarationKind, Expr, ExprKind, Scalar};
use sksl_syntax::{PieceKind, Span, scan};

use super::program::Queries;

/// The most characters of a value that are shown.
const MAX_VALUE: usize = 200;

/// A known value as SkSL would write it, cut short if it is long.
pub(super) fn value_text(expr: &Expr) -> Option<String> {
    let known = expr.known()?;
    let number = |value: &f64| match known.ty.shape().map(|shape| shape.scalar) {
        Some(Scalar::Bool) => (*value != 0.0).to_string(),
        Some(scalar) if scalar.is_float() => format!("{:?}", *value as f32),
        Some(_) | None => value.to_string(),
    };
    if let ExprKind::Literal(value) = known.kind {
        return Some(number(&value));
    }
    let parts: Vec<_> = if let ExprKind::Constant(values) = known.kind {
        values.iter().map(number).collect()
    } else if let ExprKind::Construct(parts) = known.kind
        && known.ty.slots <= 64
    {
        parts.iter().filter_map(|part| value_text(part)).collect()
    } else {
        vec!["...".to_owned()]
    };
    let list = parts.join(", ");
    Some(format!("{}({})", known.ty, if list.len() > MAX_VALUE { "..." } else { &list }))
}

impl Queries<'_> {
    /// The code at `span` on one line, without its comments.
    pub(super) fn one_line(&self, span: Span) -> String {
        let (mut line, mut end) = (String::new(), 0);
        let tokens = scan(&self.text[span.range()], 0).filter(|piece| piece.kind != PieceKind::Comment);
        for token in tokens.take(300) {
            let is_apart = token.span.start > end
                && !line.is_empty()
                && !line.ends_with('(')
                && !matches!(token.text, ")" | ",");
            line.extend(is_apart.then_some(" ").into_iter().chain([token.text]));
            end = token.span.end;
        }
        line.replace(|c: char| c == '`' || c.is_control(), "?")
    }

    /// A declaration as it is written, with a constant's value in place of its initializer.
    pub(super) fn summary(&self, declaration: &Declaration) -> String {
        match declaration.kind {
            DeclarationKind::Function => self.one_line(declaration.head),
            DeclarationKind::Record | DeclarationKind::Parameter => self.one_line(declaration.whole),
            DeclarationKind::Variable | DeclarationKind::Field => {
                let declarator = self.one_line(Span { end: declaration.whole.end, ..declaration.span });
                let name = declarator.split('=').next().unwrap_or_default().trim_end();
                let value = declaration.value.and_then(value_text).map(|value| format!(" = {value}"));
                format!("{} {name}{}", self.one_line(declaration.head), value.unwrap_or_default())
            }
        }
    }
}
