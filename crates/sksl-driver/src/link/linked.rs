//! What linking gives.

use std::sync::Arc;

use sksl_syntax::{Diagnostic, Diagnostics, SourceMap, Span};

/// One text for the checker. All spans point into it.
pub(crate) struct Linked {
    pub map: Arc<SourceMap>,
    pub errors: Vec<LinkError>,
    /// Where defines have put their values, and a note for the diagnostics there.
    pub define_notes: Vec<(Span, String)>,
}

pub(crate) struct LinkError {
    pub error: Diagnostic,
    /// The `#include` that has failed. The lexer refuses that too, and this error takes the place of its.
    pub directive: Option<Span>,
}

impl From<Diagnostic> for LinkError {
    fn from(error: Diagnostic) -> Self {
        Self { error, directive: None }
    }
}

impl LinkError {
    /// Tells a sink that has the lexer's errors already.
    pub fn report(self, sink: &mut Diagnostics) {
        match self.directive {
            Some(directive) => sink.amend(directive, |_| self.error),
            None => _ = sink.error(self.error),
        }
    }

    pub fn spans_mut(&mut self) -> impl Iterator<Item = &mut Span> {
        self.directive.iter_mut().chain(self.error.labels.iter_mut().map(|label| &mut label.span))
    }
}
