//! What to show for the code under the pointer.

use std::ops::Range;

use sksl_ir::{Expr, ExprKind, Overload, Scalar};
use sksl_syntax::{PieceKind, Span, ast, scan};

use super::definitions::Definition;
use super::resolve::Meaning;
use super::{At, Class, Queries, docs};

/// The most characters of a value that are shown.
const MAX_VALUE: usize = 200;

/// What is known about some code.
#[derive(Clone, Debug, PartialEq)]
pub struct Hover {
    /// The bytes that it is about.
    pub range: Range<usize>,
    /// A line of SkSL: a declaration, or a type and perhaps a value. It holds no backtick.
    pub code: String,
    /// Its documentation, as Markdown.
    pub docs: Option<String>,
}

/// A known value as SkSL would write it, cut short if it is long.
fn value_text(expr: &Expr) -> Option<String> {
    let known = expr.known()?;
    let number = |value: &f64| match known.ty.shape().map(|it| it.scalar) {
        Some(Scalar::Bool) => (*value != 0.0).to_string(),
        Some(scalar) if scalar.is_float() => format!("{:?}", *value as f32),
        _ => value.to_string(),
    };
    let parts: Vec<_> = match known.kind {
        ExprKind::Literal(value) => return Some(number(&value)),
        ExprKind::Constant(values) => values.iter().map(number).collect(),
        ExprKind::Construct(parts) if known.ty.slots <= 64 => {
            parts.iter().filter_map(|it| value_text(it)).collect()
        }
        _ => vec!["...".to_owned()],
    };
    let list = parts.join(", ");
    Some(format!("{}({})", known.ty, if list.len() > MAX_VALUE { "..." } else { &list }))
}

impl Queries<'_> {
    /// For a name, what it is. For a literal or an operator, the type and value of its expression.
    pub fn hover(&self, at: At) -> Option<Hover> {
        let offset = self.offset(at)?;
        let under = self.tokens[..self.tokens.partition_point(|it| it.span.start <= offset)]
            .last()
            .filter(|it| offset < it.span.end);
        let is_operator = under
            .is_some_and(|it| it.kind == PieceKind::Number || it.binary_op().is_some_and(|_| it.text != ","));
        let (span, code, docs) = match self.word_at(offset).filter(|_| !is_operator) {
            Some(word) => self.about_word(word)?,
            None => {
                let around = self
                    .definitions
                    .expressions
                    .iter()
                    .filter(|it| under.is_some_and(|token| it.span.to(token.span) == it.span));
                let span = around.map(|it| it.span).min_by_key(|it| it.range().len())?;
                (span, self.typed_value(span)?, None)
            }
        };
        Some(Hover { range: self.range_in(at.file, span)?, code, docs })
    }

    fn typed_value(&self, span: Span) -> Option<String> {
        let expr = self.expressions.get(&span)?;
        Some(value_text(expr).map_or_else(|| expr.ty.to_string(), |value| format!("{} = {value}", expr.ty)))
    }

    fn about_word(&self, at: usize) -> Option<(Span, String, Option<String>)> {
        let word = self.tokens[at];
        let (code, docs) = match self.meaning(at) {
            Meaning::Declared(first) => {
                let mut same = self
                    .definitions
                    .named(word.text)
                    .iter()
                    .map(|&it| &self.definitions.all[it])
                    .filter(|it| it.first == first);
                (self.declaration(&self.definitions.all[first]), same.find_map(|it| self.doc_comment(it)))
            }
            Meaning::Builtin(Class::Field) if self.token(at.wrapping_sub(2)) != "sk_Caps" => {
                let is_it = |it: &&&ast::Expr| matches!(it.kind, ast::ExprKind::Member(_, name) if name.span == word.span);
                (self.typed_value(self.definitions.expressions.iter().find(is_it)?.span)?, None)
            }
            Meaning::Builtin(class) => (self.builtin_declaration(at, class), docs::builtin(word.text)),
            Meaning::Keyword if self.is_qualifier(at) => {
                (format!("layout({})", word.text), Some(docs::builtin(&format!("layout.{}", word.text))?))
            }
            Meaning::Keyword => (word.text.to_owned(), Some(docs::builtin(word.text)?)),
            Meaning::Unknown => return None,
        };
        Some((word.span, code, docs))
    }

    /// For a call, the overload that it has chosen; or else all that there are.
    fn builtin_declaration(&self, at: usize, class: Class) -> String {
        let name = self.tokens[at].text;
        let variable = sksl_ir::catalogue::variables(self.view.checked_as).find(|it| it.name() == name);
        match (self.overloads.get(&self.tokens[at].span), variable) {
            (Some(overload), _) => self.chosen_signature(name, overload).label,
            (_, Some(it)) => format!("{} {} {name}", it.direction().text(), it.ty()),
            _ if matches!(class, Class::Function | Class::Method) => {
                Vec::from_iter(self.builtin_signatures(at, false).into_iter().map(|it| it.label)).join("\n")
            }
            _ if class == Class::Field => format!("bool {name}"),
            _ => name.to_owned(),
        }
    }

    fn chosen_signature(&self, name: &str, overload: &Overload) -> super::Signature {
        super::signature::of_builtin(name, &super::signature::header_of(overload))
    }

    /// The code at `span` on one line, without its comments.
    pub(super) fn one_line(&self, span: Span) -> String {
        let (mut line, mut end) = (String::new(), 0);
        for piece in scan(&self.text[span.range()], 0).filter(|it| it.kind != PieceKind::Comment).take(300) {
            let is_apart = piece.span.start > end
                && !line.is_empty()
                && !line.ends_with('(')
                && !matches!(piece.text, ")" | ",");
            line.extend(is_apart.then_some(" ").into_iter().chain([piece.text]));
            end = piece.span.end;
        }
        line.replace(|c: char| c == '`' || c.is_control(), "?")
    }

    /// A declaration as it is written, with a constant's value in place of its initializer.
    pub(super) fn declaration(&self, it: &Definition) -> String {
        match it.class {
            Class::Function => self.one_line(it.head),
            Class::Struct | Class::Parameter => self.one_line(it.whole),
            _ => {
                let rest = self.one_line(Span { start: it.span.start, end: it.whole.end });
                let value = self
                    .variables
                    .get(&it.span)
                    .and_then(|it| value_text(it.known?))
                    .map(|value| format!(" = {value}"));
                format!(
                    "{} {}{}",
                    self.one_line(it.head),
                    rest.split('=').next().unwrap_or_default().trim_end(),
                    value.unwrap_or_default()
                )
            }
        }
    }
}
