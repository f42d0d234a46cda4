//! The forms of string literal, and the text that a literal stands for.
//!
//! Invariant: each byte of a decoded text knows the host's bytes that it came from, and a character is
//! never longer than those.

use std::ops::Range;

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

#[derive(Clone, Debug, Default)]
pub struct Decoded {
    /// The value of the literal, without its holes.
    pub text: String,
    /// For each byte of `text`, the start and end of its character in the host.
    origins: Vec<(u32, u32)>,
    /// Whether it has a hole, or an escape whose value is not known.
    pub is_partial: bool,
}

impl Decoded {
    pub fn new(host: Host, source: &str, literal: &Literal) -> Self {
        let (mut decoded, mut at) = (Self::default(), literal.body.start);
        let (form, mut holes) = (literal.form, literal.holes.iter().peekable());
        while let Some(first) = source.get(at..literal.body.end).and_then(|rest| rest.chars().next()) {
            let rest = &source[at..literal.body.end];
            let is_doubled = rest[first.len_utf8()..].starts_with(first);
            let (value, length) = match first {
                _ if holes.peek().is_some_and(|hole| hole.start <= at) => {
                    let end = holes.next().map_or(at, |hole| hole.end.max(at));
                    let inside = source[at..end].trim_matches(['$', '{', '}', ' ']);
                    let is_dollar =
                        host == Host::Kotlin && matches!(inside, "'$'" | "\"$\"" | "'\\$'" | "\"\\$\"");
                    decoded.is_partial |= !is_dollar;
                    (is_dollar.then_some('$'), end - at)
                }
                '\\' if form.escapes == Escapes::Backslash => escape(host, rest).unwrap_or_else(|| {
                    decoded.is_partial = true;
                    (None, 1)
                }),
                '"' if is_doubled && form.escapes == Escapes::DoubledQuote => (Some(first), 2),
                '{' | '}' if is_doubled && form.holes == Holes::Braces => (Some(first), 2),
                _ => (Some(first), first.len_utf8()),
            };
            if let Some(value) = value {
                decoded.text.push(value);
                decoded.origins.resize(decoded.text.len(), (at as u32, (at + length) as u32));
            }
            at += length;
        }
        decoded
    }

    /// As Kotlin's `trimMargin`.
    pub fn trim_margin(&mut self, margin: &str) {
        let (old, mut at) = (std::mem::take(self), 0);
        self.is_partial = old.is_partial;
        for line in old.text.split_inclusive('\n') {
            let kept = line.trim_start().strip_prefix(margin).unwrap_or(line);
            at += line.len();
            self.text += kept;
            self.origins.extend(&old.origins[at - kept.len()..at]);
        }
    }

    /// The host's bytes for some of `text`, which is not empty.
    pub fn origin(&self, range: Range<usize>) -> Range<usize> {
        let last = self.origins.last().map_or(0, |it| it.1);
        let start = self.origins.get(range.start).map_or(last, |it| it.0) as usize;
        let end = self.origins.get(range.end.saturating_sub(1)).map_or(last, |it| it.1) as usize;
        start..if range.is_empty() { start } else { end }
    }
}

/// The value and length of the escape that starts `text`. A line continuation has no value.
fn escape(host: Host, text: &str) -> Option<(Option<char>, usize)> {
    let number = |start: usize, most: usize, radix: u32| {
        let end = start + text[start..].chars().take(most).take_while(|it| it.is_digit(radix)).count();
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
            return number(3, 6, 16).filter(|it| text[it.1..].starts_with('}')).map(|it| (it.0, it.1 + 1));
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
