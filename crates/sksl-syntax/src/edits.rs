//! Writing SkSL: tokens that stay apart, operands that stay whole, and edits that keep the layout.
//!
//! Invariant: new text has the line ending of the source's first line.

use crate::{Fix, Flags, PieceKind, Span, scan};

const BLANK: [char; 2] = [' ', '\t'];

/// The line ending of `source`.
pub fn line_ending(source: &str) -> &'static str {
    if source.split_once('\n').is_some_and(|(first, _)| first.ends_with('\r')) { "\r\n" } else { "\n" }
}

/// `text`, whose lines end in LF, with the line ending of `source`.
pub fn lines_like(source: &str, text: &str) -> String {
    text.replace('\n', line_ending(source))
}

/// The white space before `at`, if nothing else stands before it on its line.
pub fn indent_before(source: &str, at: u32) -> Option<&str> {
    let before = &source[..at as usize];
    let rest = before.trim_end_matches(BLANK);
    (matches!(rest, "" | "\u{feff}") || rest.ends_with('\n')).then(|| &before[rest.len()..])
}

/// Where the code at `start` begins with the lines of `comments` that stand right above it.
pub fn with_comments_above(source: &str, comments: &[Span], start: u32) -> u32 {
    let mut at = start;
    for comment in comments[..comments.partition_point(|comment| comment.end <= start)].iter().rev() {
        let gap = &source[comment.end as usize..at as usize];
        if !gap.trim().is_empty()
            || gap.matches('\n').count() > 1
            || indent_before(source, comment.start).is_none()
        {
            break;
        }
        at = comment.start;
    }
    at
}

/// What must stand between `token` and the `code` after it, so that they do not run together.
pub fn gap_between(token: &str, code: &str) -> &'static str {
    let joined = format!("{token}{code}");
    if token.is_empty() || scan(&joined, 0).next().is_some_and(|first| first.text == token) {
        ""
    } else {
        " "
    }
}

/// Whether the expression `text` has no operator outside brackets, so that it can be any operand.
pub fn is_primary(text: &str) -> bool {
    let mut depth = 0;
    scan(text, 0).filter(|piece| piece.kind == PieceKind::Symbol).all(|piece| {
        depth += i32::from(matches!(piece.text, "(" | "[")) - i32::from(matches!(piece.text, ")" | "]"));
        depth > 0 || matches!(piece.text, ")" | "]" | ".")
    })
}

/// The expression `text`, in parentheses unless it needs none as an operand.
pub fn as_operand(text: &str) -> String {
    if is_primary(text) { text.to_owned() } else { format!("({text})") }
}

/// Removes `span` and the spaces after it, or its whole line if it has that to itself.
pub fn removal(source: &str, span: Span) -> (Span, String) {
    let rest = source[span.end as usize..].trim_start_matches(BLANK);
    let next_line = rest.strip_prefix("\r\n").or(rest.strip_prefix('\n')).or(rest.is_empty().then_some(""));
    let (start, rest) = match (indent_before(source, span.start), next_line) {
        (Some(indent), Some(next)) => (span.start as usize - indent.len(), next),
        (None, Some(_)) => (source[..span.start as usize].trim_end_matches(BLANK).len(), rest),
        (_, None) => (span.start as usize, rest),
    };
    (Span::new(start, source.len() - rest.len()), String::new())
}

/// Removes the keywords of `flags` from the modifiers at `span`.
pub fn modifier_removals(source: &str, span: Span, flags: Flags) -> Vec<(Span, String)> {
    let words = scan(source, span.start as usize).take_while(|word| word.span.end <= span.end);
    let flag_of = |word| Flags::from_keyword(word).or(Flags::from_vulkan_keyword(word));
    let unwanted = words.filter(|word| flag_of(word.text).is_some_and(|flag| flags.contains(flag)));
    unwanted.map(|word| removal(source, word.span)).collect()
}

/// Puts `statement` before the code at `at`: on a line of its own, if that code starts a line.
pub fn insertion_before(source: &str, at: u32, statement: &str) -> (Span, String) {
    let gap =
        indent_before(source, at).map_or(" ".to_owned(), |indent| format!("{}{indent}", line_ending(source)));
    (Span::at(at), format!("{statement}{gap}"))
}

/// Puts a call of `function` around the expression at `span`.
pub fn wrapped(span: Span, function: impl std::fmt::Display) -> [(Span, String); 2] {
    [(span.before(), format!("{function}(")), (span.after(), ")".to_owned())]
}

/// Puts each comment that `fix` would drop before the text that takes its place.
pub fn keep_comments(source: &str, fix: &mut Fix) {
    for at in 0..fix.edits.len() {
        let span = fix.edits[at].span;
        let pieces = scan(&source[span.range()], 0);
        let mut kept = String::new();
        for comment in pieces.filter(|piece| piece.kind == PieceKind::Comment) {
            let mut texts = fix.edits[at..].iter().take(2).chain(fix.edits.first()).chain(fix.edits.last());
            if !texts.any(|edit| edit.text.contains(comment.text)) {
                kept.extend([
                    comment.text,
                    if comment.text.starts_with("//") || source[span.range()].ends_with('\n') {
                        line_ending(source)
                    } else {
                        " "
                    },
                ]);
            }
        }
        // After a `/`, the comment's own would start another.
        let gap = if !kept.is_empty() && source[..span.start as usize].ends_with('/') { " " } else { "" };
        fix.edits[at].text.insert_str(0, &format!("{gap}{kept}"));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_removal_takes_its_line_only_if_nothing_else_is_there() {
        let cases =
            [("a\r\n  X \r\nb", "a\r\nb"), ("a X\nb", "a\nb"), ("  X // b", "  // b"), ("a\nX", "a\n")];
        for (before, after) in cases {
            let at = before.find('X').unwrap();
            let mut text = before.to_owned();
            text.replace_range(removal(before, Span::new(at, at + 1)).0.range(), "");
            assert_eq!(text, after);
        }
    }
}
