//! `#version` and `#extension`.

use super::Builder;
use crate::ast::Item;
use crate::lexer::token::{Token, Value};
use crate::{Code, Diagnostic, Span};

impl<'a> Builder<'a, '_> {
    /// A `directive` that has been entered. What else stands on its line is reported and skipped.
    pub(super) fn directive(&mut self) -> Option<Item<'a>> {
        let (first, keyword) = (self.cursor, self.token().span);
        self.leave();
        let (span, operands) = (self.since(keyword), &self.tokens[first + 1..self.cursor]);
        let text = |span: Span| &self.source[span.range()];
        let invalid =
            |message: &str, label: &str| Diagnostic::error(Code::Directive, message).primary(span, label);
        let (item, mut error) = match (text(keyword), operands) {
            ("#version", &[Token { value: Value::Int(version @ (100 | 300)), .. }]) => {
                let misplaced = (first > 0)
                    .then(|| invalid("`#version` must come first", "only comments may precede it"));
                (Some(Item::Version(version, span)), misplaced)
            }
            ("#version", _) => {
                (None, Some(invalid("unknown version", "expected `#version 100` or `#version 300`")))
            }
            (_, [_, _, behaviour])
                if matches!(text(behaviour.span), "require" | "enable" | "warn" | "disable") =>
            {
                (Some(Item::Extension(span)), None)
            }
            _ => {
                let form =
                    "expected `#extension name : behaviour`, with `require`, `enable`, `warn` or `disable`";
                (None, Some(invalid("malformed `#extension`", form)))
            }
        };
        let rest = &self.source[span.end as usize..];
        if !rest.trim_start_matches([' ', '\t']).starts_with(['\r', '\n']) {
            let line_end = span.end as usize + rest.find(['\r', '\n']).unwrap_or(rest.len());
            error = error
                .or_else(|| Some(unterminated(text(span), Span::new(span.end as usize, line_end), rest)));
            while self.class() != 0 && (self.token().span.start as usize) < line_end {
                self.bump();
            }
        }
        if let Some(error) = error {
            self.diagnostics.error(error);
        }
        item
    }
}

#[cold]
fn unterminated(directive: &str, trailing: Span, rest: &str) -> Diagnostic {
    if rest[..trailing.range().len()].trim() == "es" {
        return Diagnostic::error(Code::Directive, "SkSL's `#version` has no `es`")
            .primary(trailing, "expected the end of the line")
            .safe_fix("remove `es`", [(trailing, String::new())]);
    }
    Diagnostic::error(Code::Directive, format!("a line break must follow `{directive}`"))
        .primary(trailing, "nothing else may stand on its line, not even a comment")
        .suggest("break the line", [(trailing.before(), "\n".to_owned())])
}
