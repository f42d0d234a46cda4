//! The forms of string literal, and the text that a literal stands for.
//!
//! Invariant: each byte of a decoded text knows the host's bytes that it came from.

use std::ops::Range;
use std::sync::Arc;

use sksl_syntax::{File, Place, SourceMap, Span, Splicer};

use super::Host;

/// How a literal takes the values of expressions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Holes {
    None,
    /// JavaScript's `${x}`.
    Template,
    /// Kotlin's `$x` and `${x}`, with at least this many dollars.
    Dollars(usize),
    /// `{x}`, where `{{` is a brace.
    Braces,
    /// C#'s raw strings, where this many braces open a hole and fewer are text.
    ManyBraces(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Escapes {
    None,
    Backslash,
    /// A backslash keeps the next character from ending the literal, and both stay.
    Kept,
    /// C#'s `""`.
    DoubledQuote,
}

#[derive(Clone, Copy, Debug)]
pub struct Form {
    pub quote: u8,
    pub quotes: usize,
    /// The `#`s that end a raw string of Rust.
    pub hashes: usize,
    pub spans_lines: bool,
    pub escapes: Escapes,
    pub holes: Holes,
}

#[derive(Debug)]
pub struct Literal {
    pub form: Form,
    /// What lies between the delimiters.
    pub body: Range<usize>,
    pub holes: Vec<Range<usize>>,
}

pub struct Decoded {
    /// The value of the literal, without its holes.
    pub map: SourceMap,
    /// Whether it has a hole, or an escape whose value is not known.
    pub is_partial: bool,
}

impl Decoded {
    pub fn new(host: Host, file: &Arc<File>, Literal { form, body, holes }: &Literal) -> Self {
        let place = |start, end| Place { file, span: Span::new(start, end) };
        let mut splicer = Splicer::new(place(body.start, body.start));
        let mut holes = holes.iter().peekable();
        let mut is_partial = false;
        let mut copied = body.start;
        let mut at = body.start;
        while let Some(first) = file.text.get(at..body.end).and_then(|rest| rest.chars().next()) {
            let rest = &file.text[at..body.end];
            let is_doubled = rest[first.len_utf8()..].starts_with(first);
            let (value, length) = match first {
                _ if holes.peek().is_some_and(|hole| hole.start <= at) => {
                    let end = holes.next().map_or(at, |hole| hole.end.max(at));
                    let inside = file.text[at..end].trim_matches(['$', '{', '}', ' ']);
                    let is_dollar =
                        host == Host::Kotlin && matches!(inside, "'$'" | "\"$\"" | "'\\$'" | "\"\\$\"");
                    is_partial |= !is_dollar;
                    (is_dollar.then_some('$'), end - at)
                }
                '\\' if form.escapes == Escapes::Backslash => escape(host, rest).unwrap_or_else(|| {
                    is_partial = true;
                    (None, 1)
                }),
                '"' if is_doubled && form.escapes == Escapes::DoubledQuote => (Some(first), 2),
                '{' | '}' if is_doubled && form.holes == Holes::Braces => (Some(first), 2),
                _ => {
                    at += first.len_utf8();
                    continue;
                }
            };
            splicer.copy(place(copied, at));
            if let Some(value) = value {
                splicer.unescape(place(at, at + length), value);
            }
            at += length;
            copied = at;
        }
        splicer.copy(place(copied, at));
        Self { map: splicer.finish(), is_partial }
    }

    /// As Kotlin's `trimMargin`.
    pub fn trim_margin(&mut self, margin: &str) {
        let mut splicer = Splicer::new(self.map.shader());
        let mut end = 0;
        for line in self.map.text().split_inclusive('\n') {
            let kept = line.trim_start().strip_prefix(margin).unwrap_or(line);
            end += line.len();
            splicer.append(&self.map, Span::new(end - kept.len(), end));
        }
        self.map = splicer.finish();
    }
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
