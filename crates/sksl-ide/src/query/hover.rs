//! What to show for the code under the pointer.

use std::ops::Range;

use sksl_ir::{Builtin, Expr, Meaning, catalogue};
use sksl_syntax::{Piece, PieceKind};

use super::program::{At, Queries};
use super::summary::value_text;
use super::{docs, signature};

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

fn typed_value(expr: &Expr) -> String {
    value_text(expr).map_or_else(|| expr.ty.to_string(), |value| format!("{} = {value}", expr.ty))
}

fn is_number_or_operator(token: &Piece) -> bool {
    token.kind == PieceKind::Number || token.binary_op().is_some() && token.text != ","
}

impl Queries<'_> {
    /// For a name, what it is. For a literal or an operator, the type and value of its expression.
    pub fn hover(&self, at: At) -> Option<Hover> {
        let offset = self.offset(at)?;
        let under = self.tokens[..self.index.tokens_before(offset + 1)]
            .last()
            .filter(|token| offset < token.span.end);
        if let Some(word) = self.word_at(offset).filter(|_| !under.is_some_and(is_number_or_operator)) {
            let (code, docs) = self.about_word(word)?;
            return Some(Hover { range: self.range_in(at.file, self.tokens[word].span)?, code, docs });
        }
        let expr = self.index.expression_around(under?.span)?;
        Some(Hover { range: self.range_in(at.file, expr.span)?, code: typed_value(expr), docs: None })
    }

    /// The code and the documentation for the word number `at`.
    fn about_word(&self, at: usize) -> Option<(String, Option<String>)> {
        let word = self.token(at);
        match self.meaning(at) {
            Some(Meaning::Declared(first)) => {
                let docs = self.declarations_of(first).find_map(|declaration| self.doc_comment(declaration));
                Some((self.summary(self.index.declaration(first)), docs))
            }
            Some(Meaning::Builtin(Builtin::Method)) if word == "length" => Some((
                signature::LENGTH.to_owned(),
                Some("The number of elements, columns or components.".to_owned()),
            )),
            Some(Meaning::Builtin(builtin)) => {
                let docs = docs::builtin(word).filter(|_| builtin != Builtin::Component);
                Some((self.builtin_code(at, builtin)?, docs))
            }
            None if !self.is_keyword(at) => None,
            None if self.is_qualifier(at) => {
                Some((format!("layout({word})"), Some(docs::builtin(&format!("layout.{word}"))?)))
            }
            None => Some((word.to_owned(), Some(docs::builtin(word)?))),
        }
    }

    /// For a call, the overload that it has chosen, or else all that there are.
    fn builtin_code(&self, at: usize, builtin: Builtin) -> Option<String> {
        let Piece { text: name, span, .. } = self.tokens[at];
        Some(match builtin {
            Builtin::Variable => {
                let variable = catalogue::variables(self.view.profile).find(|known| known.name() == name);
                variable.map_or(name.to_owned(), |known| {
                    format!("{} {} {name}", known.direction().text(), known.ty())
                })
            }
            Builtin::Type => name.to_owned(),
            Builtin::Function | Builtin::Method => match self.index.overload(span) {
                Some(chosen) => signature::of_builtin(name, &signature::header_of(chosen)).label,
                None => {
                    let all = self.builtin_signatures(at, self.view.profile.in_latest_version());
                    Vec::from_iter(all.into_iter().map(|signature| signature.label)).join("\n")
                }
            },
            Builtin::Component => typed_value(self.index.expression_around(span)?),
            Builtin::Capability => format!("bool {name}"),
        })
    }
}
