//! What the project's other crates need. It is not part of the stable interface.

use std::sync::Arc;

use sksl_syntax::{Code, Piece, PieceKind, scan};

pub use crate::inspect::{View, inspect};
use crate::sources::Sources;
use crate::{Error, Options, Output, diagnostic};

/// The error for a file that is no shader, such as `skslc.toml`. Its spans point into `text`.
pub fn error_in(name: &str, text: &str, errors: Vec<sksl_syntax::Diagnostic>) -> Error {
    let sources = Arc::new(Sources::single(name, text));
    Error { diagnostics: errors.into_iter().map(|error| diagnostic::publish(error, &sources)).collect() }
}

/// The error that a target cannot express something. It points at the first `word` of the program, or at `main`.
pub fn unsupported(output: &Output, word: &str, message: String, help: &str) -> Error {
    let find = |word: &str| {
        scan(output.sources.text(), 0).find(|it: &Piece| it.kind == PieceKind::Word && it.text == word)
    };
    let span = find(word).or_else(|| find("main")).map(|piece| piece.span).unwrap_or_default();
    let mut error = sksl_syntax::Diagnostic::error(Code::Unsupported, message).primary(span, "");
    if !help.is_empty() {
        error = error.help(help);
    }
    Error { diagnostics: vec![diagnostic::publish(error, &output.sources)] }
}

/// The name that the shader has in diagnostics.
pub fn file_name(options: &Options) -> &str {
    &options.file_name
}

/// `options` on top of the lint levels of `project`, which they outrank. Allowing all lints outranks them all.
pub fn with_lints_below(mut options: Options, project: &Options) -> Options {
    let allows_all = options.lints.iter().rfind(|(lint, _)| *lint == crate::Lint::WARNINGS);
    if !matches!(allows_all, Some((_, sksl_syntax::Level::Allow))) {
        options.lints.splice(..0, project.lints.iter().copied());
    }
    options
}

/// As [`Options::define`], for a value that many shaders share: one without the constant ignores it.
pub fn define_if_declared(mut options: Options, name: &str, value: &str) -> Options {
    options
        .linking
        .defines
        .insert(0, crate::link::Define { name: name.to_owned(), value: value.to_owned(), is_optional: true });
    options
}
