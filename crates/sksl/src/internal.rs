//! What the project's other crates need. It is not part of the stable interface.

use std::ops::Range;
use std::sync::Arc;

use sksl_syntax::{Code, Piece, PieceKind, Span, scan};

pub use crate::inspect::{View, inspect};
use crate::sources::{File, Segment, Sources};
use crate::{Diagnostic, Error, Options, Output, diagnostic};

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

/// Whether the caller has chosen the kind.
pub fn has_kind(options: &Options) -> bool {
    options.kind.is_some()
}

/// Where a shader lies in a file of another language.
pub trait Placement {
    /// The host's bytes for these of the shader.
    fn place(&self, range: Range<usize>) -> Range<usize>;
    /// Whether writing `new` in the place of `range` gives the shader just that text.
    fn takes(&self, host_text: &str, range: Range<usize>, new: &str) -> bool;
}

/// The diagnostics of shaders that lie in one file, at their places there and with the fixes that fit there.
pub fn move_to_host<P: Placement>(host_text: &str, shaders: Vec<(&P, Vec<Diagnostic>)>) -> Vec<Diagnostic> {
    let Some(first) = shaders.iter().find_map(|it| it.1.first()) else { return Vec::new() };
    let mut sources = Sources { files: Vec::new(), joined: String::new(), segments: Vec::new() };
    let mut start_of = |name: &str, text: &str| {
        let file = sources.files.iter().position(|it| it.name == name).unwrap_or(sources.files.len());
        if file == sources.files.len() {
            let (start, origin) = (sources.joined.len() as u32, Span::new(0, text.len()));
            sources.segments.push(Segment { start, file, origin, is_replaced: false });
            sources.files.push(File::new(name.to_owned(), text.to_owned()));
            sources.joined.extend([text, "\n"]);
        }
        sources.segments[file].start as usize
    };
    let host = &first.sources.files[0].name;
    start_of(host, host_text);
    let mut moved = Vec::new();
    for (shader, old) in shaders.iter().flat_map(|(shader, all)| all.iter().map(move |it| (shader, it))) {
        let labels = old.labels().map(|label| {
            let (file, range) = (&old.sources.files[label.number], label.range());
            let (start, range) = if label.number == 0 {
                (0, shader.place(range))
            } else {
                (start_of(&file.name, &file.text), range)
            };
            let span = Span::new(start + range.start, start + range.end);
            sksl_syntax::Label { primary: label.is_primary(), span, message: label.message().to_owned() }
        });
        let fixes = old.fixes().filter_map(|fix| {
            let edits = fix.edits().map(|edit| {
                (edit.file() == host && shader.takes(host_text, edit.range(), edit.text())).then(|| {
                    let range = shader.place(edit.range());
                    sksl_syntax::Edit {
                        span: Span::new(range.start, range.end),
                        text: edit.text().to_owned(),
                    }
                })
            });
            let edits = edits.collect::<Option<_>>()?;
            Some(sksl_syntax::Fix { message: fix.message().to_owned(), safe: fix.is_safe(), edits })
        });
        let lints = sksl_syntax::Lint::ALL.iter().map(|&it| (it.name(), sksl_syntax::Rule::Lint(it)));
        let mut rules = Code::ALL.iter().map(|&it| (it.name(), sksl_syntax::Rule::Code(it))).chain(lints);
        let mut new = sksl_syntax::Diagnostic::error(Code::Unsupported, old.message().to_owned());
        new.rule = rules.find(|it| it.0 == old.code()).map_or(new.rule, |it| it.1);
        if old.severity() == crate::Severity::Warning {
            new.severity = sksl_syntax::Severity::Warning;
        }
        (new.labels, new.fixes) = (labels.collect(), fixes.collect());
        new.notes = old.notes().map(str::to_owned).collect();
        moved.push(new);
    }
    let sources = Arc::new(sources);
    moved.into_iter().map(|it| diagnostic::publish(it, &sources)).collect()
}
