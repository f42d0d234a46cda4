//! Skia's limit on nesting. The lexer bounds it roughly, and the parser exactly.

use crate::{Code, Diagnostic, Span};

/// The most constructs that may be open at one point.
pub(crate) const MAX_DEPTH: u32 = 50;

#[cold]
pub(crate) fn too_deep(span: Span) -> Diagnostic {
    Diagnostic::error(Code::TooDeep, "this is nested or chained too deeply")
        .primary(span, format!("more than {MAX_DEPTH} constructs are open here"))
        .note(
            "Skia counts each open statement, block, parenthesis and \
             call, and each operator or `else if` of a chain",
        )
        .help("move a part into a variable or a function")
}
