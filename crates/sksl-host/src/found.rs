//! What one host file holds, and the diagnostics of that.
//!
//! Invariant: a mistake is told once, however many shaders share its piece.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use sksl_driver::{Diagnostic, Options, Settings, rule_of};
use sksl_syntax::{Code, Diagnostics, File, Lint, Lints, Rule, SourceMap, Span, clipped, scan};

use crate::Embedded;
use crate::shape::Shape;
use crate::uniforms::{self, Expectation};

const SKIPPED_HELP: &str = "pass values as uniforms, and keep pieces in constants; \
    `// skslc: ignore` before the literal silences this";

/// The shaders of a host file, and what it expects of shaders.
#[derive(Clone, Debug, Default)]
pub struct Found {
    /// Those whose text is known, in order.
    pub shaders: Vec<Arc<Embedded>>,
    /// Those whose text is not.
    pub skipped: Vec<Skipped>,
    /// Whether `// skslc: ignore` has left one out, as it does in bindings.
    pub has_ignored: bool,
    pub(crate) expectations: Vec<Expectation>,
    /// The names that the app puts around some text with a `main`, of which it is not known which that is.
    pub(crate) framed: Arc<FxHashSet<String>>,
}

/// A shader that cannot be checked, and the code that is the reason.
#[derive(Clone, Debug)]
pub struct Skipped {
    pub(crate) file: Arc<File>,
    pub(crate) span: Span,
    pub(crate) reason: String,
    /// If only numbers are unknown, the shader with various stand-ins for them.
    pub(crate) trials: Vec<Embedded>,
}

impl Skipped {
    /// The errors that it has whatever its numbers are.
    fn sure_errors(&self, options: &Options) -> Vec<Diagnostic> {
        let Some((first, others)) = self.trials.split_first() else { return Vec::new() };
        let mut errors = first.check(options);
        // A text that is not seen to go to Skia may get its declarations elsewhere.
        errors.retain(|error| {
            matches!(rule_of(error), Rule::Code(_)) && (first.is_loaded || !is_unknown_name(error))
        });
        for other in others {
            let theirs = FxHashSet::from_iter(other.check(options).iter().map(Diagnostic::to_string));
            errors.retain(|error| theirs.contains(&error.to_string()));
        }
        errors
    }
}

/// The outcome of checking a host file.
#[derive(Debug, Default)]
pub struct Report {
    /// The errors and warnings, at their places in host files.
    pub diagnostics: Vec<Diagnostic>,
    /// How many shaders were checked.
    pub checked: usize,
    /// How many were not.
    pub skipped: usize,
}

impl Found {
    /// Whether the file has nothing to do with shaders.
    pub fn is_empty(&self) -> bool {
        self.shaders.is_empty() && self.skipped.is_empty() && self.expectations.is_empty()
    }

    /// Leaves only the shader that `line` of the file called `file` stands for, with all its forms.
    pub fn keep_line(&mut self, file: &str, line: usize) {
        let is_there = |shader: &Embedded| shader.lines_in(file).iter().any(|lines| lines.contains(&line));
        let skipped = if self.shaders.iter().any(|shader| is_there(shader)) {
            Vec::new()
        } else {
            self.skipped.clone()
        };
        self.keep(is_there);
        self.skipped = skipped;
    }

    pub(crate) fn keep(&mut self, is_wanted: impl Fn(&Embedded) -> bool) {
        self.shaders.retain(|shader| is_wanted(shader));
        self.expectations
            .retain(|expectation| expectation.shaders.iter().any(|(_, shader)| is_wanted(shader)));
        self.skipped.clear();
    }

    /// Checks every shader, and every setter.
    pub fn check(&self, options: &Options) -> Report {
        let (mut report, mut skipped) = (Report::default(), self.skipped.clone());
        for shader in &self.shaders {
            let mut diagnostics = shader.check(options);
            if let Some(reason) = awaits_rework(shader, &diagnostics) {
                skipped.push(reason);
                continue;
            }
            match lacks_declarations(shader, &diagnostics, &self.framed) {
                Some(reason) => {
                    diagnostics.retain(|diagnostic| {
                        !is_unknown_name(diagnostic) && matches!(rule_of(diagnostic), Rule::Code(_))
                    });
                    skipped.push(reason);
                }
                None => report.checked += 1,
            }
            report.diagnostics.extend(diagnostics);
        }
        report.skipped = skipped.len();
        report.diagnostics.extend(skipped.iter().flat_map(|skipped| skipped.sure_errors(options)));
        for Skipped { file, span, reason, .. } in skipped {
            report.diagnostics.extend(lint(Lint::SkippedShader, &file, span, options, |lint| {
                lint.message(format!("this shader is not checked: {reason}"))
                    .primary(span, "")
                    .help(SKIPPED_HELP)
            }));
        }
        report.diagnostics.extend(uniforms::check(&self.expectations, options));
        let mut told = FxHashSet::default();
        report.diagnostics.retain(|diagnostic| told.insert(diagnostic.to_string()));
        report.diagnostics.sort_by_cached_key(|diagnostic| {
            diagnostic.labels().next().map(|label| (label.file().to_owned(), label.range().start))
        });
        report
    }
}

fn is_unknown_name(diagnostic: &Diagnostic) -> bool {
    rule_of(diagnostic) == Rule::Code(Code::UnknownName)
}

/// Unknown code that stands between a text and Skia may add the names or the braces that it lacks, and resolve its
/// directives.
fn awaits_rework(shader: &Embedded, diagnostics: &[Diagnostic]) -> Option<Skipped> {
    let has_errors = diagnostics.iter().any(|diagnostic| matches!(rule_of(diagnostic), Rule::Code(_)));
    let home = shader.pieces.first().filter(|_| has_errors && shader.is_reworked && !shader.is_loaded)?;
    let is_unfinished = diagnostics.iter().any(is_unknown_name)
        || !Shape::of(shader.text()).is_balanced
        || scan(shader.text(), 0).any(|piece| piece.text == "#");
    is_unfinished.then(|| Skipped {
        file: Arc::clone(&home.file),
        span: home.body.before(),
        reason: "code that is out of sight completes it before Skia gets it".to_owned(),
        trials: Vec::new(),
    })
}

/// Some apps write a shader's declarations for it. Such a text is not handed to Skia as it stands, and lacks one of
/// the names that are `framed`. Or it has no uniforms, and either lacks several names or goes to the app's code.
fn lacks_declarations(
    shader: &Embedded,
    diagnostics: &[Diagnostic],
    framed: &FxHashSet<String>,
) -> Option<Skipped> {
    let mut places = Vec::new();
    for label in diagnostics
        .iter()
        .filter(|diagnostic| is_unknown_name(diagnostic))
        .filter_map(|error| error.labels().next())
    {
        let file = &shader.pieces.iter().find(|piece| piece.file.name == label.file())?.file;
        places.push((file, label.range()));
    }
    let mut seen = FxHashSet::default();
    let names = Vec::from_iter(
        places.iter().map(|(file, range)| &file.text[range.clone()]).filter(|&name| seen.insert(name)),
    );
    let lacks_uniforms = names.len() >= if shader.is_kept { 1 } else { 2 }
        && scan(shader.text(), 0).all(|piece| piece.text != "uniform");
    if shader.is_loaded || !lacks_uniforms && !names.iter().any(|&name| framed.contains(name)) {
        return None;
    }
    let listed = Vec::from_iter(names.iter().take(3).map(|name| format!("`{}`", clipped(name)))).join(", ");
    let reason =
        format!("other code must declare {listed}{}", if names.len() > 3 { " and more" } else { "" });
    let (file, range) = places.first()?;
    Some(Skipped {
        file: Arc::clone(file),
        span: Span::new(range.start, range.end),
        reason,
        trials: Vec::new(),
    })
}

/// A lint about the host's own code, unless its level or a comment allows it.
pub(crate) fn lint(
    lint: Lint,
    file: &Arc<File>,
    span: Span,
    options: &Options,
    describe: impl FnOnce(sksl_syntax::Diagnostic) -> sksl_syntax::Diagnostic,
) -> Vec<Diagnostic> {
    let mut sink = Diagnostics::new(Settings::of(options).lint_levels());
    if !is_allowed_by_comment(lint, file, span) {
        sink.lint(lint, describe);
    }
    sksl_driver::error_in(SourceMap::of(Arc::clone(file)), sink.finish()).diagnostics().to_vec()
}

/// Whether `skslc: allow(...)` names it, on the line of `span` or in a comment on the line before.
fn is_allowed_by_comment(lint: Lint, file: &File, span: Span) -> bool {
    let line_at = |line| file.lines().range(&file.text, line).map(|range| &file.text[range]);
    let line = file.lines().line(span.start as usize);
    let before = line
        .checked_sub(1)
        .and_then(line_at)
        .filter(|before| before.trim_start().starts_with(['/', '#', '{']));
    let lists = line_at(line)
        .into_iter()
        .chain(before)
        .filter_map(|text| text.split_once("skslc:")?.1.trim_start().strip_prefix("allow(")?.split_once(')'));
    let mut names = lists.flat_map(|(list, _)| list.split(',').map(str::trim));
    names.any(|name| Lints::named().any(|(known, lints)| known == name && lints.contains(lint)))
}
