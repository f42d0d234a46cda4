//! The forms of string literal, and the text that a literal stands for.
//!
//! Invariant: each byte of a decoded text knows the host's bytes that it came from.

use std::ops::Range;
use std::sync::Arc;

use sksl_syntax::{File, Place, SourceMap, Span, Splicer};

use crate::Host;

const BLANKS: [char; 3] = [' ', '\t', '\x0c'];

/// What a brace means in a literal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Braces {
    Text,
    /// One opens a hole, and `{{` is a brace.
    Doubled,
    /// C#'s raw strings, where as many as there are dollars open a hole.
    Counted,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Escapes {
    None,
    Backslash,
    /// C#'s `""`.
    DoubledQuote,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lines {
    One,
    Many,
    /// Java's, which loses its indentation and the blanks at the end of each line.
    TextBlock,
    /// C#'s, whose lines lose the indentation of the closing quotes.
    RawBlock,
}

#[derive(Clone, Copy, Debug)]
pub struct Form {
    pub lines: Lines,
    pub escapes: Escapes,
    pub braces: Braces,
}

impl Form {
    /// The form of the literal `text`, and what lies between its delimiters.
    pub fn of(host: Host, text: &str) -> Option<(Self, Range<usize>)> {
        let (prefix, quoted) = text.split_at(text.find(['"', '\'', '`'])?);
        let quote = quoted.chars().next()?;
        let (run, has) =
            (quoted.len() - quoted.trim_start_matches(quote).len(), |letters| prefix.contains(letters));
        let is_verbatim = host == Host::CSharp && has(&['@'][..]);
        let quotes = match host {
            Host::CSharp if run >= 3 && !is_verbatim => run,
            Host::Kotlin | Host::Java | Host::Python if run >= 3 => 3,
            _ => 1,
        };
        let lines = match host {
            Host::Java if quotes > 1 => Lines::TextBlock,
            Host::CSharp if quotes > 1 && text.contains(['\n', '\r']) => Lines::RawBlock,
            Host::CSharp if !is_verbatim => Lines::One,
            _ if quotes > 1 || is_verbatim || quote == '`' || host == Host::Rust => Lines::Many,
            _ => Lines::One,
        };
        let escapes = match host {
            Host::Kotlin | Host::CSharp if quotes > 1 => Escapes::None,
            _ if is_verbatim => Escapes::DoubledQuote,
            _ if has(&['r', 'R']) => Escapes::None,
            _ => Escapes::Backslash,
        };
        let braces = match host {
            Host::CSharp if has(&['$']) && quotes > 1 => Braces::Counted,
            Host::CSharp | Host::Python if has(&['$', 'f', 'F']) => Braces::Doubled,
            _ => Braces::Text,
        };
        let start = prefix.len() + quotes;
        // A literal with a syntax error may lack its end.
        let end = text[start..].rfind(&quoted[..quotes]).map_or(text.len(), |length| start + length);
        Some((Self { lines, escapes, braces }, start..end))
    }
}

/// The value of a literal, without its holes.
pub struct Decoded {
    pub map: SourceMap,
    /// Where in that each hole belongs.
    pub holes: Vec<usize>,
    /// An escape whose value is not known.
    pub unknown_escape: Option<Span>,
}

/// Decodes `body`, of which `holes` are the interpolated parts, in order.
pub fn decode(host: Host, file: &Arc<File>, form: Form, body: Range<usize>, holes: &[Span]) -> Decoded {
    let place = |start, end| Place { file, span: Span::new(start, end) };
    let mut splicer = Splicer::new(place(body.start, body.start));
    let (mut offsets, mut unknown_escape) = (Vec::new(), None);
    // Blocks lose their margins before escapes are read, so a line that is continued gets no indentation.
    let margins = margins(&file.text[body.clone()], form.lines);
    let mut margins =
        margins.iter().map(|margin| body.start + margin.start..body.start + margin.end).peekable();
    let (mut copied, mut at) = (body.start, body.start);
    while let Some(first) = file.text.get(at..body.end).and_then(|rest| rest.chars().next()) {
        let rest = &file.text[at..body.end];
        let is_doubled = rest[first.len_utf8()..].starts_with(first);
        let hole = holes.get(offsets.len()).map(|hole| hole.range()).filter(|hole| hole.start <= at);
        let (value, length) =
            match (hole.clone().or_else(|| margins.next_if(|margin| margin.start <= at)), first) {
                (Some(left_out), _) => (None, left_out.end.clamp(at, body.end) - at),
                (None, '\\') if form.escapes == Escapes::Backslash => {
                    escape(host, rest).unwrap_or_else(|| {
                        unknown_escape = Some(Span::new(at, at + 1));
                        (None, 1)
                    })
                }
                (None, '"') if is_doubled && form.escapes == Escapes::DoubledQuote => (Some(first), 2),
                (None, '{' | '}') if is_doubled && form.braces == Braces::Doubled => (Some(first), 2),
                (None, '\r') if host != Host::CSharp && !rest.starts_with("\r\n") => (Some('\n'), 1),
                (None, _) => {
                    at += first.len_utf8();
                    continue;
                }
            };
        splicer.copy(place(copied, at));
        if let Some(value) = value {
            splicer.unescape(place(at, at + length), value);
        }
        offsets.extend(hole.map(|_| splicer.text().len()));
        at += length;
        copied = at;
    }
    splicer.copy(place(copied, at));
    Decoded { map: splicer.finish(), holes: offsets, unknown_escape }
}

/// The parts of a block that are only layout, in order.
fn margins(body: &str, lines: Lines) -> Vec<Range<usize>> {
    if matches!(lines, Lines::One | Lines::Many) {
        return Vec::new();
    }
    let rows = rows(body);
    let [_, content @ .., last] = &rows[..] else { return Vec::new() };
    let indent_of = |row: &Range<usize>| row.len() - body[row.clone()].trim_start_matches(BLANKS).len();
    let mut indent = indent_of(last);
    if lines == Lines::TextBlock {
        let filled = content.iter().filter(|row| indent_of(row) < row.len());
        indent = filled.map(indent_of).fold(indent, usize::min);
    }
    let mut margins = Vec::from_iter(std::iter::once(0..rows[1].start));
    for row in &rows[1..] {
        margins.push(row.start..row.start + indent.min(indent_of(row)));
        if lines == Lines::TextBlock {
            margins.push(row.start + body[row.clone()].trim_end_matches(BLANKS).len()..row.end);
        }
    }
    if let (Lines::RawBlock, Some(row)) = (lines, content.last()) {
        margins.insert(margins.len() - 1, row.end..last.start);
    }
    margins
}

/// The lines of `text`, without what ends them.
pub fn rows(text: &str) -> Vec<Range<usize>> {
    let (mut rows, mut start) = (Vec::new(), 0);
    while let Some(length) = text[start..].find(['\n', '\r']) {
        rows.push(start..start + length);
        start += length + if text[start + length..].starts_with("\r\n") { 2 } else { 1 };
    }
    rows.push(start..text.len());
    rows
}

/// The value and length of the escape that starts `text`. A line continuation has no value.
fn escape(host: Host, text: &str) -> Option<(Option<char>, usize)> {
    let number = |start: usize, most: usize, radix: u32| {
        let end = start + text[start..].chars().take(most).take_while(|digit| digit.is_digit(radix)).count();
        let value = u32::from_str_radix(&text[start..end], radix).ok()?;
        Some((Some(char::from_u32(value).unwrap_or(char::REPLACEMENT_CHARACTER)), end))
    };
    let letter = text[1..].chars().next()?;
    let value = match letter {
        '\r' | '\n' if host == Host::Rust => {
            return Some((None, text.len() - text[1..].trim_start_matches([' ', '\t', '\r', '\n']).len()));
        }
        '\r' | '\n' => return Some((None, if text[1..].starts_with("\r\n") { 3 } else { 2 })),
        'u' if text[2..].starts_with('{') => {
            let (value, end) = number(3, 6, 16)?;
            return text[end..].starts_with('}').then_some((value, end + 1));
        }
        'u' => return number(2, 4, 16),
        'U' if host != Host::JavaScript => return number(2, 8, 16),
        'x' => return number(2, if host == Host::CSharp { 4 } else { 2 }, 16),
        '0'..='7' => return number(1, if matches!(host, Host::Java | Host::Python) { 3 } else { 1 }, 8),
        'N' if host == Host::Python => return None,
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        'b' => '\x08',
        'f' => '\x0c',
        'v' => '\x0b',
        'a' if host != Host::JavaScript => '\x07',
        's' if host == Host::Java => ' ',
        '\\' | '\'' | '"' => letter,
        _ if host == Host::Python => return Some((Some('\\'), 1)),
        _ => letter,
    };
    Some((Some(value), 1 + letter.len_utf8()))
}
