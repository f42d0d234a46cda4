//! The one style of SkSL.
//!
//! Invariant: only white space changes. The new text is scanned again, and is refused if it has other
//! tokens or comments than the old.

mod expressions;
mod layout;
mod print;
mod statements;
mod tokens;

use sksl_syntax::edits::line_ending;
use sksl_syntax::{Code, Diagnostic, Diagnostics, Pages, PieceKind, Severity, Span};

use layout::Layout;
use tokens::Tokens;

/// `source` in the one style, with the line ending of its first line. `name` is for the errors.
///
/// # Errors
///
/// If it has syntax errors. No other error matters, and no other file.
pub fn format(name: &str, source: &str) -> Result<String, sksl::Error> {
    let refuse = |errors| sksl::internal::error_in(name, source, errors);
    let errors = syntax_errors(source);
    if !errors.is_empty() {
        return Err(refuse(errors));
    }
    let tokens = Tokens::new(source);
    let ending = if source.contains('\r') && !source.contains('\n') { "\r" } else { line_ending(source) };
    let mark = if source.starts_with('\u{feff}') { "\u{feff}" } else { "" };
    let text = mark.to_owned() + &print::print(&tokens, &Layout::new(&tokens), ending);
    if !tokens::content(source).eq(tokens::content(&text)) {
        let error = Diagnostic::error(Code::Unsupported, "formatting would change what this file means");
        return Err(refuse(vec![error.primary(Span::default(), "").note("this is a fault of skslc")]));
    }
    Ok(text)
}

/// The parser's errors, if each `#include` between declarations were not there.
pub(crate) fn syntax_errors(source: &str) -> Vec<Diagnostic> {
    let (mut text, mut depth, mut is_between, mut operands) = (source.to_owned(), 0, true, 0);
    let is_short = source.len() <= sksl_syntax::MAX_SOURCE_BYTES;
    for piece in tokens::pieces(source).take_while(|_| is_short).filter(|it| it.kind != PieceKind::Comment) {
        if operands > 0 {
            operands -= 1;
        } else if !piece.text.starts_with('#') {
            depth += i32::from(piece.text == "{") - i32::from(piece.text == "}");
            is_between = depth == 0 && matches!(piece.text, ";" | "}");
        } else if is_between && piece.text.ends_with('"') {
            text.replace_range(piece.span.range(), &" ".repeat(piece.text.len()));
        } else {
            operands = tokens::operands_of(piece.text);
        }
    }
    let (pages, mut found) = (Pages::default(), Diagnostics::default());
    sksl_syntax::parse(&text, &pages, &mut found);
    found.finish().into_iter().filter(|it| it.severity == Severity::Error).collect()
}
