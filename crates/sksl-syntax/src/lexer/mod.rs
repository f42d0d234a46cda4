//! Text to tokens.
//!
//! Invariant: brackets and `?` never nest deeper than `MAX_OPEN` in the tokens handed on, which
//! bounds the grammar's recursion inside expressions. What is no token is reported and dropped.

mod characters;
mod comment;
pub(crate) mod number;
mod operators;
pub(crate) mod preprocessor;
mod recent;
pub(crate) mod scan;
pub(crate) mod token;
pub(crate) mod words;

use crate::depth::too_deep;
use crate::grammar::class;
use crate::{BinaryOp, Code, Diagnostic, Diagnostics, Flags, Names, Reported, Span};
use characters::word_end;
use operators::operator;
use preprocessor::DirectiveReader;
use recent::{RecentWords, Spelling};
use scan::{PieceKind, Words};
use token::{Token, Tokens, Value};

/// Above any nesting that Skia's parse depth allows, which the parser checks exactly.
const MAX_OPEN: u32 = 60;
/// Some 4 MB of ordinary code. It bounds the memory of every later stage.
const MAX_TOKENS: usize = 1_000_000;

struct Lexer<'a, 'd> {
    source: &'a str,
    has_vulkan_line: bool,
    out: Tokens<'a>,
    diagnostics: &'d mut Diagnostics,
    /// The open brackets and `?` of this statement: a stack of bits under a leading 1, set for `?`.
    open: u64,
    /// What was open before the last `{`, unless a `;` or a `}` has followed that.
    open_outside: u64,
    conditions: Vec<preprocessor::Condition>,
    /// All words, once a fix has needed them.
    words: Option<Words<'a>>,
    /// The reserved words that the program uses as names of its own.
    own_names: Vec<(&'a str, Reported)>,
    recent: RecentWords,
}

pub(crate) fn lex<'a>(source: &'a str, has_vulkan_line: bool, diagnostics: &mut Diagnostics) -> Tokens<'a> {
    let expected = (source.len() / 3 + 8).min(MAX_TOKENS + 1);
    let out = Tokens {
        classes: Vec::with_capacity(expected),
        tokens: Vec::with_capacity(expected),
        names: Names::with_capacity((48 + expected / 32).min(1024)),
        comments: Vec::with_capacity(16),
        ..Tokens::default()
    };
    let mut lexer = Lexer {
        source,
        has_vulkan_line,
        out,
        diagnostics,
        open: 1,
        open_outside: 1,
        conditions: Vec::new(),
        words: None,
        own_names: Vec::new(),
        recent: RecentWords::new(),
    };
    lexer.run();
    if let Some(reported) = lexer.out.missing_file {
        lexer.out.names.poison_all(reported);
    }
    let end = lexer.out.tokens.last().map_or(Span::at(source.len() as u32), |last| last.span.after());
    lexer.out.tokens.push(Token { value: Value::None, span: end });
    // The room that comments did not need is better used for pest's queue.
    lexer.out.tokens.shrink_to_fit();
    lexer.out
}

impl<'a> Lexer<'a, '_> {
    #[inline(never)]
    fn run(&mut self) {
        let bytes = self.source.as_bytes();
        let mut at = if self.source.starts_with('\u{feff}') { 3 } else { 0 };
        while let Some(&byte) = bytes.get(at) {
            if matches!(byte, b' ' | b'\t' | b'\r' | b'\n') {
                at += 1;
                continue;
            }
            if self.diagnostics.is_full() {
                return self.give_up();
            }
            let next = move || bytes.get(at + 1).copied().unwrap_or(0);
            let (class, value, end) = match byte {
                b'p' if bytes[at..].starts_with(b"precision") && self.skip_precision(&mut at) => {
                    continue;
                }
                b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'$' => self.word(at),
                b'0'..=b'9' if !number::goes_on(next()) => {
                    (class::LITERAL, Value::Int((byte - b'0').into()), at + 1)
                }
                b'0'..=b'9' => {
                    let (value, end) = number::read(self.source, at, self.has_vulkan_line, self.diagnostics);
                    (class::LITERAL, value, end)
                }
                b'.' if next().is_ascii_digit() => {
                    (class::DOT_NUMBER, Value::DotNumber, number::token_end(bytes, at))
                }
                b'.' => (class::DOT, Value::None, at + 1),
                b',' => (class::COMMA, Value::Binary(BinaryOp::Comma), at + 1),
                // Each of these is its own class.
                b'(' | b'[' | b'?' | b')' | b']' | b':' | b';' | b'{' | b'}' => {
                    if !self.nest(byte) {
                        let error = too_deep(Span::new(at, at + 1));
                        self.out.cut_short = Some(self.fault(error));
                        return;
                    }
                    (byte, Value::None, at + 1)
                }
                b'/' if matches!(next(), b'/' | b'*') => {
                    let find_end = if next() == b'/' { comment::line_end } else { comment::block_end };
                    let end = find_end(self.source, at, self.diagnostics);
                    self.out.comments.push(Span::new(at, end));
                    at = end;
                    continue;
                }
                b'#' if matches!(&bytes[at + 1..word_end(bytes, at + 1)], b"version" | b"extension") => {
                    (class::DIRECTIVE, Value::None, word_end(bytes, at + 1))
                }
                _ => match operator(&bytes[at..]) {
                    Some((class, value, length)) => (class, value, at + length),
                    None if self.source[at..].starts_with(char::is_alphabetic) => self.foreign_name(&mut at),
                    None => {
                        at = if byte == b'#' {
                            self.foreign_directive(at)
                        } else {
                            let (error, span) = characters::invalid(self.source, at);
                            self.fault(error);
                            span.end as usize
                        };
                        continue;
                    }
                },
            };
            if self.out.tokens.len() == MAX_TOKENS {
                return self.too_many_tokens(Span::new(at, end));
            }
            self.out.classes.push(class);
            self.out.tokens.push(Token { value, span: Span::new(at, end) });
            at = end;
        }
    }

    #[cold]
    fn foreign_directive(&mut self, start: usize) -> usize {
        let Self { source, out, diagnostics, conditions, .. } = self;
        DirectiveReader { source, out, diagnostics, conditions }.foreign_directive(start)
    }

    fn word(&mut self, start: usize) -> (u8, Value, usize) {
        let end = word_end(self.source.as_bytes(), start + 1);
        let spelling = Spelling::of(self.source.as_bytes(), start, end);
        match spelling.and_then(|spelling| self.recent.get(spelling)) {
            Some((class, value)) => (class, value, end),
            None => self.other_word(Span::new(start, end), spelling),
        }
    }

    #[inline(never)]
    fn other_word(&mut self, span: Span, spelling: Option<Spelling>) -> (u8, Value, usize) {
        let (class, value, end) = self.classify(span);
        let is_always_so = match value {
            Value::Name(name) => {
                let word = self.out.names.text(name);
                self.own_names.is_empty()
                    && self.out.names.poisoned_by(name).is_none()
                    && !(self.has_vulkan_line && Flags::from_vulkan_keyword(word).is_some())
            }
            _ => class != class::MODIFIER,
        };
        if let Some(spelling) = spelling.filter(|_| is_always_so) {
            self.recent.insert(spelling, (class, value));
        }
        (class, value, end)
    }

    /// The token that the word at `span` starts, and its end.
    fn classify(&mut self, span: Span) -> (u8, Value, usize) {
        let (word, end) = (&self.source[span.range()], span.end as usize);
        if let Some((class, value)) = words::keyword(word)
            && !(class == class::MODIFIER && self.is_modifier_as_name(span))
        {
            return (class, value, end);
        }
        if self.has_vulkan_line
            && let Some((flag, end)) = words::vulkan_modifier(self.source, span)
        {
            return (class::MODIFIER, Value::Modifier(flag), end);
        }
        let (name, is_new) = self.out.names.intern(word, span);
        if (is_new || self.out.names.poisoned_by(name).is_some())
            && words::is_reserved(word)
            && !(self.has_vulkan_line && words::is_vulkan_type(word))
        {
            let reported = self.reserved_word(span);
            self.out.names.poison(name, reported);
        }
        (class::NAME, Value::Name(name), end)
    }

    /// Reads a name with letters beyond ASCII, and reports it once. `at` moves back to its start.
    #[cold]
    fn foreign_name(&mut self, at: &mut usize) -> (u8, Value, usize) {
        let (error, _) = characters::invalid(self.source, *at);
        let rest = &self.source[*at..];
        let end = *at + rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
        if let Some(&Token { span, .. }) = self.out.tokens.last()
            && span.end as usize == *at
            && self.source[span.range()].starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        {
            *at = span.start as usize;
            self.out.tokens.pop();
            self.out.classes.pop();
        }
        let (name, _) = self.out.names.intern(&self.source[*at..end], Span::new(*at, end));
        let reported = self.out.names.poisoned_by(name).unwrap_or_else(|| self.diagnostics.error(error));
        self.out.faults.push((self.out.tokens.len(), reported));
        self.out.names.poison(name, reported);
        (class::NAME, Value::Name(name), end)
    }

    /// Whether the program has the modifier at `span`, such as `buffer`, as a name of its own.
    #[inline]
    fn is_modifier_as_name(&mut self, span: Span) -> bool {
        (self.out.classes.last() == Some(&class::NAME) || !self.own_names.is_empty())
            && self.own_name(span).is_some()
    }

    /// Reports a reserved word: once if the program has it as a name of its own, and otherwise each time.
    #[cold]
    fn reserved_word(&mut self, span: Span) -> Reported {
        self.own_name(span).unwrap_or_else(|| {
            let error = words::reserved_word(
                self.source,
                span,
                self.words.get_or_insert_with(|| Words::new(self.source)),
            );
            self.fault(error)
        })
    }

    /// The error for the word at `span`, if it is declared there or has been, although it cannot be a name.
    #[cold]
    fn own_name(&mut self, span: Span) -> Option<Reported> {
        let word: &'a str = &self.source[span.range()];
        let next =
            scan::scan(self.source, span.end as usize).find(|piece| piece.kind != PieceKind::Comment)?;
        if let Some(&(_, reported)) = self.own_names.iter().find(|(name, _)| *name == word) {
            return (next.kind != PieceKind::Word || words::is_reserved(word)).then_some(reported);
        }
        let follows_type = matches!(self.out.classes[..], [.., class::NAME | class::STRUCT | class::COMMA]);
        (follows_type && matches!(next.text, "=" | ";" | "," | ")" | "(" | "[" | "{")).then(|| {
            let reported = self.diagnostics.error(words::reserved_name(word, span));
            self.own_names.push((word, reported));
            reported
        })
    }

    /// Reports GLSL's `precision mediump float;` and moves past it, if that stands at `at`.
    #[cold]
    fn skip_precision(&mut self, at: &mut usize) -> bool {
        let Some(statement) = words::precision_statement(self.source, *at) else { return false };
        self.diagnostics.error(words::default_precision(self.source, statement));
        *at = statement.end as usize;
        true
    }

    /// Tracks what is open; false if that is too much. No expression spans a `;`, and the only braces that
    /// one spans are those of the grammar's `braced_values`.
    fn nest(&mut self, byte: u8) -> bool {
        match byte {
            b'(' | b'[' => self.open <<= 1,
            b'?' => self.open = self.open << 1 | 1,
            b':' => self.open = (self.open >> (self.open & 1)).max(1),
            b')' | b']' => self.open = (self.open >> self.open.trailing_ones() >> 1).max(1),
            b'{' => (self.open, self.open_outside) = (1, self.open),
            b'}' => (self.open, self.open_outside) = (self.open_outside, 1),
            _ => (self.open, self.open_outside) = (1, 1),
        }
        self.open >> MAX_OPEN == 0
    }

    #[cold]
    fn too_many_tokens(&mut self, span: Span) {
        let error = Diagnostic::error(Code::SourceTooLong, "the source has more than 1,000,000 tokens");
        self.diagnostics.error(
            error
                .primary(span, "this is the first beyond the limit")
                .help("pass large tables as uniforms or textures"),
        );
        self.give_up();
    }

    /// Drops all tokens, since nothing more is worth saying about this source.
    #[cold]
    fn give_up(&mut self) {
        self.out.classes.clear();
        self.out.tokens.clear();
        self.out.cut_short = self.diagnostics.failure();
    }

    fn fault(&mut self, error: Diagnostic) -> Reported {
        let reported = self.diagnostics.error(error);
        self.out.faults.push((self.out.tokens.len(), reported));
        reported
    }
}
