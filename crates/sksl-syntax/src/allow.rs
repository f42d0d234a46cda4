//! The comments that allow lints: `// skslc: allow(NAME, ...)` and `// skslc: allow-file(NAME, ...)`.
//!
//! Invariant: the sink knows every such comment before the first lint is reported, so what is allowed is
//! never counted. Only a source that mentions `skslc:` pays for that, by being scanned up to the last mention.

use crate::sink::Allowed;
use crate::{Code, Diagnostic, Diagnostics, Lint, Lints, Piece, PieceKind, Span, closest, scan};

const MARK: &str = "skslc:";

/// Tells `diagnostics` what the comments of `source` allow, and reports those that make no sense.
pub(crate) fn read_comments(source: &str, diagnostics: &mut Diagnostics) {
    if let Some(last_mark) = source.rfind(MARK) {
        read(source, last_mark, diagnostics);
    }
}

#[cold]
fn read(source: &str, last_mark: usize, diagnostics: &mut Diagnostics) {
    let (mut code, mut comments) = (Vec::new(), Vec::new());
    for Piece { kind, span, .. } in scan(source, 0) {
        if kind == PieceKind::Comment { &mut comments } else { &mut code }.push(span);
        if kind != PieceKind::Comment && span.start as usize > last_mark {
            break;
        }
    }
    let line_ends: Vec<_> =
        source.match_indices('\n').map(|(at, _)| at as u32).chain([source.len() as u32]).collect();

    let (mut allowed, mut mistakes) = (Allowed::default(), Vec::new());
    for &comment in &comments {
        let Some(Directive { is_for_file, names }) = Directive::read(source, comment) else { continue };
        let Some(names) = names else {
            mistakes.push((comment, malformed as Describe));
            continue;
        };
        let range = covered(comment, &code, &line_ends);
        for span in words(source, names) {
            let name = &source[span.range()];
            let Some((_, named)) = Lints::named().find(|&(known, _)| known == name) else {
                mistakes.push((span, unknown_name));
                continue;
            };
            for &lint in Lint::ALL.iter().filter(|&&lint| named.contains(lint)) {
                if is_for_file {
                    diagnostics.allow_in_file_of(comment, lint, &mut allowed);
                } else {
                    allowed.add(lint, range);
                }
            }
        }
    }
    diagnostics.allow_within(allowed);
    for (span, describe) in mistakes {
        diagnostics.lint_at(Lint::UnknownLint, span, |lint| describe(lint, &source[span.range()], span));
    }
}

/// A comment that starts with `skslc: allow`.
struct Directive {
    is_for_file: bool,
    /// The text between the parentheses, unless that is missing or blank.
    names: Option<Span>,
}

impl Directive {
    fn read(source: &str, comment: Span) -> Option<Self> {
        let text =
            source[comment.range()].trim_start_matches(|c: char| "/*!".contains(c) || c.is_whitespace());
        let rest = text.strip_prefix(MARK)?.trim_start().strip_prefix("allow")?;
        let for_file = rest.strip_prefix("-file");
        let names = for_file.unwrap_or(rest).trim_start().strip_prefix('(').and_then(|list| {
            let (start, length) = (comment.end as usize - list.len(), list.find(')')?);
            Some(Span::new(start, start + length)).filter(|&names| words(source, names).next().is_some())
        });
        Some(Self { is_for_file: for_file.is_some(), names })
    }
}

/// The entries of a list, without the commas and spaces between them.
fn words(source: &str, list: Span) -> impl Iterator<Item = Span> {
    let mut next = list.start as usize;
    source[list.range()].split(',').filter_map(move |entry| {
        let start = next + entry.len() - entry.trim_start().len();
        next += entry.len() + 1;
        Some(Span::new(start, start + entry.trim().len())).filter(|word| word.start < word.end)
    })
}

/// The comment's own line if it follows code, or else all from it to the end of the next line of code.
fn covered(comment: Span, code: &[Span], line_ends: &[u32]) -> Span {
    let line_of = |at: u32| line_ends.partition_point(|&end| end < at);
    let line = line_of(comment.start);
    let start = line.checked_sub(1).map_or(0, |above| line_ends[above] + 1);
    let (before, after) = code.split_at(code.partition_point(|token| token.start < comment.start));
    let last_line = match before.last() {
        Some(token) if token.start >= start => line,
        _ => after.first().map_or(line_ends.len() - 1, |token| line_of(token.start)),
    };
    Span { start, end: line_ends[last_line] }
}

type Describe = fn(Diagnostic, &str, Span) -> Diagnostic;

fn malformed(lint: Diagnostic, _: &str, comment: Span) -> Diagnostic {
    lint.message("this comment names no lint to allow")
        .primary(comment, "it has no effect")
        .help("write `skslc: allow(NAME, ...)` or `skslc: allow-file(NAME, ...)`")
}

fn unknown_name(lint: Diagnostic, name: &str, span: Span) -> Diagnostic {
    let lint = lint.message(format!("unknown lint `{name}`")).primary(span, "this allows nothing");
    match closest(name, Lints::names()) {
        Some(meant) => lint.did_you_mean(span, meant),
        None if Code::from_name(name).is_some() => lint.note("an error cannot be allowed"),
        None => lint.help(format!("write any of {}", Vec::from_iter(Lints::names()).join(", "))),
    }
}
