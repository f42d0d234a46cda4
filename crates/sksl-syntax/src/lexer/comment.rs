//! Where comments end, by Skia's rules, with a warning where that is not where they seem to.

use crate::{Diagnostics, Lint, Span};

/// The end of the `//` comment at `start`: the next LF.
pub(super) fn line_end(source: &str, start: usize, diagnostics: &mut Diagnostics) -> usize {
    let end = source[start..].find('\n').map_or(source.len(), |length| start + length);
    let text = source[start..end].trim_end_matches('\r');
    if let Some(at) = text.find('\r') {
        let span = Span::new(start + at, start + at + 1);
        diagnostics.lint(Lint::RunawayComment, |lint| {
            lint.message("a carriage return alone does not end a `//` comment")
                .primary(span, "the text after this is still part of the comment")
                .help("save the file with LF or CRLF line endings")
        });
    }
    start + text.len()
}

/// The end of the `/*` comment at `start`, in which a `*` swallows the next character unless that is `/`.
pub(super) fn block_end(source: &str, start: usize, diagnostics: &mut Diagnostics) -> usize {
    let bytes = source.as_bytes();
    let (mut at, mut warned) = (start + 2, false);
    // After a star that swallows the first byte of a character, the search starts at the next one.
    let rest = |at: usize| (at..at + 4).find_map(|at| Some((at, source.get(at..)?)));
    while let Some(star) = rest(at).and_then(|(at, rest)| Some(at + rest.find('*')?)) {
        at = star;
        match bytes[at + 1..] {
            [b'/', ..] => return at + 2,
            [b'*', b'/', ..] if !warned => {
                warned = true;
                missed_end(Span::new(at, at + 3), Span::new(start, start + 2), diagnostics);
            }
            _ => {}
        }
        at += 2;
    }
    if !warned {
        diagnostics.lint(Lint::RunawayComment, |lint| {
            lint.message("this comment is never closed")
                .primary(Span::new(start, start + 2), "the rest of the file is ignored")
                .help("end it with `*/`")
        });
    }
    source.len()
}

#[cold]
fn missed_end(end: Span, start: Span, diagnostics: &mut Diagnostics) {
    diagnostics.lint(Lint::RunawayComment, |lint| {
        lint.message("`**/` does not close this comment")
            .primary(end, "the comment goes on after this")
            .secondary(start, "it starts here")
            .note("Skia reads the stars of a comment in pairs, so an even run of them hides the closing `*/`")
            .safe_fix("put a space before the last `*`", [(Span::at(end.start + 1), " ".to_owned())])
    });
}
