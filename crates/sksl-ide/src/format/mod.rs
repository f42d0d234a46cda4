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
use sksl_syntax::{Code, Diagnostic, Diagnostics, File, Pages, Severity, SourceMap, Span, includes};

use layout::Layout;
use tokens::Tokens;

/// `source` in the one style, with the line ending of its first line. `name` is for the errors.
///
/// # Errors
///
/// If it has syntax errors. No other error matters, and no other file.
pub fn format(name: &str, source: &str) -> Result<String, sksl::Error> {
    let refuse = |errors| sksl_driver::error_in(SourceMap::of(File::new(name, source)), errors);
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
pub fn syntax_errors(source: &str) -> Vec<Diagnostic> {
    let mut text = source.to_owned();
    for directive in includes(source).filter(|found| found.is_between_declarations && found.path.is_some()) {
        let range = directive.span().range();
        text.replace_range(range.clone(), &" ".repeat(range.len()));
    }
    let (pages, mut found) = (Pages::default(), Diagnostics::default());
    sksl_syntax::parse(&text, &pages, &mut found);
    found.finish().into_iter().filter(|diagnostic| diagnostic.severity == Severity::Error).collect()
}
