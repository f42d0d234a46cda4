//! What a language lacks, or naga fails at.

use std::sync::Arc;

use sksl_syntax::{Code, Diagnostic, SourceMap, scan};

use crate::language::Language;

/// Why there is no text.
pub(crate) enum Refusal {
    /// The language lacks what the source has at `word`.
    Lacks { word: String, message: String, help: &'static str },
    /// naga has failed, for this reason.
    Naga(String),
}

impl Refusal {
    pub fn lacks(word: &str, message: String, help: &'static str) -> Self {
        Self::Lacks { word: word.to_owned(), message, help }
    }

    /// The error for the program of `map`. It points at the first place of its word, or else at `main`.
    pub fn into_error(self, language: Language, map: Arc<SourceMap>) -> sksl::Error {
        let find = |word: &str| scan(map.text(), 0).find(|piece| piece.text == word).map(|piece| piece.span);
        let (span, message, help) = match self {
            Self::Lacks { word, message, help } => (find(&word), message, help),
            Self::Naga(reason) => {
                let message = format!("this shader cannot be written as {}: {reason}", language.name());
                (None, message, "SPIR-V for Vulkan has no such limit")
            }
        };
        let span = span.or_else(|| find("main")).unwrap_or_default();
        let error = Diagnostic::error(Code::Unsupported, message).primary(span, "").help(help);
        sksl_driver::error_in(map, vec![error])
    }
}

impl<E: std::error::Error> From<E> for Refusal {
    fn from(error: E) -> Self {
        let causes = std::iter::successors(Some(&error as &dyn std::error::Error), |cause| (*cause).source());
        Self::Naga(causes.map(ToString::to_string).collect::<Vec<_>>().join(": "))
    }
}
