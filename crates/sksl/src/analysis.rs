//! Runs the front end on a shader and its other files.

use std::sync::Arc;

use sksl_ir::{Arenas, IrGenerator, Program};
use sksl_syntax::{Diagnostics, Pages, Span};

use crate::kind::Choice;
use crate::link::{self, Linked};
use crate::sources::Sources;
use crate::{Diagnostic, Error, Kind, Options, diagnostic};

/// What a later stage gives, or its errors.
pub(crate) type Stage<T> = Result<T, Vec<sksl_syntax::Diagnostic>>;

/// A program without errors, and what the later stage has made of it.
pub(crate) struct Accepted<T> {
    pub value: T,
    pub kind: Kind,
    pub sources: Arc<Sources>,
    pub warnings: Vec<Diagnostic>,
}

/// Checks `source`, and runs `then` on its program, kind and whole text if it has no error.
pub(crate) fn analyze<T>(
    source: &str,
    options: &Options,
    then: impl for<'a> FnOnce(&'a Program<'a>, Kind, &'a str) -> Stage<T>,
) -> Result<Accepted<T>, Error> {
    let (joined, errors, replaced) = match link::link(source, options) {
        Some(Linked { sources, errors, replaced }) => (Some(sources), errors, replaced),
        None => Default::default(),
    };
    let mut sink = Diagnostics::new(options.lint_levels());
    if let Some(sources) = joined.as_ref().filter(|it| it.files.len() > 1) {
        sink.set_files(sources.parts());
    }
    let text = joined.as_ref().map_or(source, Sources::text);
    let (arenas, syntax) = (Arenas::default(), Pages::default());
    let ast = sksl_syntax::parse(text, &syntax, &mut sink);
    for (directive, error) in errors {
        match directive {
            Some(directive) => sink.amend(directive, |_| error),
            None => _ = sink.error(error),
        }
    }
    let is_own = |span| joined.as_ref().is_none_or(|it| it.locate(span).0 == 0);
    let choice = Choice::new(options.kind, &options.file_name, &ast, is_own);
    let program = IrGenerator::run(ast, choice.kind.internal(), &arenas, &mut sink);
    drop(syntax);
    let value = match sink.failure() {
        None => then(&program, choice.kind, text)
            .map_err(|errors| errors.into_iter().for_each(|it| _ = sink.error(it)))
            .ok(),
        Some(_) => None,
    };
    drop(program);
    // A lone source is copied only now, when the most memory has been in use and is free again.
    let sources = Arc::new(joined.unwrap_or_else(|| Sources::single(&options.file_name, source)));
    let explain = |mut found: sksl_syntax::Diagnostic| {
        let is_at = |place: Span| found.span().is_some_and(|span| place.to(span) == place);
        let define = replaced.iter().find(|(place, _)| is_at(*place)).map(|(_, note)| note.clone());
        for note in define.into_iter().chain(found.depends_on_kind.then(|| choice.explanation()).flatten()) {
            found = found.note(note);
        }
        diagnostic::publish(found, &sources)
    };
    let diagnostics = sink.finish().into_iter().map(explain).collect();
    match value {
        Some(value) => {
            Ok(Accepted { value, kind: choice.kind, sources: Arc::clone(&sources), warnings: diagnostics })
        }
        None => Err(Error { diagnostics }),
    }
}
