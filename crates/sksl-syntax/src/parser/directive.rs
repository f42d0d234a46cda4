//! `#version` and `#extension`.

use super::builder::Builder;
use crate::ast::Item;
use crate::edits::{line_ending, removal};
use crate::grammar::class;
use crate::lexer::token::{Token, Value};
use crate::{Code, Diagnostic, Span, extension};

impl<'a> Builder<'_, 'a, '_> {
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
                let misplaced = (first > 0).then(|| {
                    invalid("`#version` must come first", "only comments may precede it")
                        .help("move it to the top of the file")
                });
                (Some(Item::Version(version, span)), misplaced)
            }
            ("#version", _) => {
                let profile = Some(self.token().span)
                    .filter(|&next| matches!(text(next), "es" | "core" | "compatibility"));
                let error = invalid("unknown version", "expected `#version 100` or `#version 300`");
                (
                    None,
                    Some(error.safe_fix(
                        "remove it: SkSL needs none",
                        [removal(self.source, span.to(profile.unwrap_or(span)))],
                    )),
                )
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
        let after = rest.trim_start_matches([' ', '\t']);
        // Skia wants a line break at once, but never reads a program with our own extension.
        let is_ours = operands.first().is_some_and(|name| text(name.span) == extension::NAME);
        if !(after.starts_with(['\r', '\n']) || is_ours && (after.is_empty() || after.starts_with('/'))) {
            let line_end = span.end as usize + rest.find(['\r', '\n']).unwrap_or(rest.len());
            error = error
                .or_else(|| Some(unterminated(self.source, span, Span::new(span.end as usize, line_end))));
            while self.class() != class::END && (self.token().span.start as usize) < line_end {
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
fn unterminated(source: &str, directive: Span, trailing: Span) -> Diagnostic {
    let rest = source[trailing.range()].trim_start();
    if let Some(comment) = rest
        .strip_prefix("es")
        .map(str::trim_start)
        .filter(|after| after.is_empty() || after.starts_with('/'))
    {
        let end = trailing.end - comment.len() as u32;
        let gap = if comment.is_empty() { "" } else { line_ending(source) };
        return Diagnostic::error(Code::Directive, "SkSL's `#version` has no `es`")
            .primary(
                Span::new(trailing.end as usize - rest.len(), trailing.end as usize - rest.len() + 2),
                "this is GLSL",
            )
            .note(
                "Android and Skia's CPU back end cannot run `#version 300`, \
                 so an effect that can do without should drop the whole line",
            )
            .safe_fix("remove `es`", [(Span { end, ..trailing }, gap.to_owned())]);
    }
    let gap = Span { end: trailing.end - rest.len() as u32, ..trailing };
    Diagnostic::error(Code::Directive, format!("a line break must follow `{}`", &source[directive.range()]))
        .primary(trailing, "nothing else may stand on its line, not even a comment")
        .fix("break the line", rest.starts_with('/'), [(gap, line_ending(source).to_owned())])
}
