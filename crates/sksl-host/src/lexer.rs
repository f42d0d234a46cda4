//! Splits a host file into words, symbols, comments and string literals.
//!
//! Invariant: any text is split in linear time and with bounded recursion, and every range lies on the
//! boundaries of characters.

use std::ops::Range;

use super::Host;
use super::literal::{Escapes, Form, Holes, Literal};

/// How deep literals may lie in each other's holes.
const MAX_NESTING: usize = 48;
const MAX_REGEX_BYTES: usize = 16 << 10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Word,
    /// The end of a statement of Python is a `;` too.
    Symbol(u8),
    /// By its number in `Lexed::literals`.
    Literal(u32),
    /// A character, a regular expression, or a literal without an end.
    Other,
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Kind,
    start: u32,
    end: u32,
}

impl Token {
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

#[derive(Default)]
pub struct Lexed {
    pub tokens: Vec<Token>,
    /// The tokens in the holes of literals.
    pub spliced: Vec<Token>,
    pub literals: Vec<Literal>,
    pub comments: Vec<Range<usize>>,
}

pub fn lex(host: Host, text: &str) -> Lexed {
    let at = if text.starts_with('\u{feff}') { 3 } else { 0 };
    let mut lexer = Lexer { host, text, bytes: text.as_bytes(), at, nesting: 0, out: Lexed::default() };
    let tokens = lexer.code();
    Lexed { tokens, ..lexer.out }
}

struct Lexer<'a> {
    host: Host,
    text: &'a str,
    bytes: &'a [u8],
    at: usize,
    nesting: usize,
    out: Lexed,
}

fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii()
}

/// Whether an operand follows this word of JavaScript.
fn is_operator(word: &str) -> bool {
    matches!(word, "return" | "typeof" | "case" | "in" | "of" | "instanceof" | "void" | "delete" | "throw")
        || matches!(word, "new" | "do" | "else" | "yield" | "await" | "default" | "from" | "import" | "as")
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a [u8] {
        &self.bytes[self.at..]
    }

    fn run(&self, from: usize, test: impl Fn(u8) -> bool) -> usize {
        self.bytes[from..].iter().take_while(|&&byte| test(byte)).count()
    }

    fn advance(&mut self, count: usize) {
        self.at = (self.at + count).min(self.bytes.len());
    }

    /// The tokens up to the end of the file, or in a hole to just after its closing brace.
    fn code(&mut self) -> Vec<Token> {
        let mut tokens: Vec<Token> = Vec::new();
        // For each open bracket, whether it holds the condition of a statement.
        let (mut open, mut is_after_condition) = (Vec::new(), false);
        while let Some(&byte) = self.rest().first() {
            let (start, last) = (self.at, tokens.last().copied());
            let word =
                last.filter(|last| last.kind == Kind::Word).map_or("", |last| &self.text[last.range()]);
            let is_python = self.host == Host::Python;
            let ends_statement = byte == b'\n'
                && is_python
                && open.is_empty()
                && last.is_some_and(|last| last.kind != Kind::Symbol(b';'));
            if byte.is_ascii_whitespace() && !ends_statement {
                self.at += 1;
                continue;
            }
            if byte == b'\\' && is_python {
                self.advance(1);
                self.advance(self.run(self.at, |byte| byte == b'\r'));
                self.advance(usize::from(self.rest().starts_with(b"\n")));
                continue;
            }
            if self.comment() {
                self.out.comments.push(start..self.at);
                continue;
            }
            let is_script = self.host == Host::JavaScript;
            let touches_word = !word.is_empty() && last.is_some_and(|last| last.range().end == start);
            // An apostrophe in the text of JSX opens nothing.
            let is_apostrophe = is_script && byte == b'\'' && touches_word && !is_operator(word);
            let kind = if let Some(form) = if is_apostrophe { None } else { self.opening(word) } {
                self.literal(form)
            } else if is_word(byte) || byte == b'$' && is_script {
                self.at += self.run(start, |byte| is_word(byte) || byte == b'$' && is_script);
                Kind::Word
            } else if self.quoted_other()
                || is_script
                    && byte == b'/'
                    && self.expects_operand(&tokens, is_after_condition)
                    && self.regex()
            {
                Kind::Other
            } else {
                // A run of these is no literal's prefix from any later start either.
                self.at +=
                    if matches!(byte, b'$' | b'@') { self.run(start, |byte| byte == b'$').max(1) } else { 1 };
                match byte {
                    b'(' | b'[' | b'{' => open.push(matches!(word, "if" | "while" | "for")),
                    b'}' if open.is_empty() && self.nesting > 0 => break,
                    b')' | b']' | b'}' => is_after_condition = open.pop().unwrap_or(false),
                    // What follows is a format, such as `#,##0`, and no code.
                    b':' if open.is_empty()
                        && self.nesting > 0
                        && (is_python || self.host == Host::CSharp) =>
                    {
                        self.at +=
                            self.run(self.at, |byte| !matches!(byte, b'{' | b'}' | b'"' | b'\n' | b'('));
                    }
                    _ => {}
                }
                Kind::Symbol(if ends_statement { b';' } else { byte })
            };
            tokens.push(Token { kind, start: start as u32, end: self.at as u32 });
        }
        tokens
    }

    fn comment(&mut self) -> bool {
        let is_line = match (self.host, self.rest()) {
            (Host::Python, rest) => rest.starts_with(b"#"),
            (_, [b'/', b'/', ..]) | (Host::CSharp, [b'#', ..]) => true,
            (Host::JavaScript | Host::Kotlin, [b'#', b'!', ..]) => true,
            (_, [b'/', b'*', ..]) => {
                let mut depth = 0;
                loop {
                    match self.rest() {
                        [b'/', b'*', ..] if depth == 0 || matches!(self.host, Host::Kotlin | Host::Rust) => {
                            (depth, self.at) = (depth + 1, self.at + 2);
                        }
                        [b'*', b'/', ..] => (depth, self.at) = (depth - 1, self.at + 2),
                        [] => depth = 0,
                        _ => self.at += 1,
                    }
                    if depth == 0 {
                        return true;
                    }
                }
            }
            _ => false,
        };
        if is_line {
            // Only in Rust does a carriage return alone end no line.
            let ends_line = |byte| byte == b'\n' || byte == b'\r' && self.host != Host::Rust;
            self.at += self.run(self.at, |byte| !ends_line(byte));
        }
        is_line
    }

    /// Passes a character literal, or a name of Kotlin in backticks. A lifetime is neither.
    fn quoted_other(&mut self) -> bool {
        let rest = self.rest();
        let closed = |from: usize, most: usize| {
            let length =
                rest.iter().take(most).skip(from).position(|&byte| byte == rest[0] || byte == b'\n')?;
            (rest[from + length] == rest[0]).then_some(from + length + 1)
        };
        let length = match (self.host, rest) {
            (Host::JavaScript, _) => None,
            (Host::Kotlin, [b'`', ..]) => closed(1, 512),
            (_, [b'\'', b'\\', ..]) => closed(3, 12),
            (_, [b'\'', ..]) => self.text[self.at + 1..]
                .chars()
                .next()
                .and_then(|character| closed(1 + character.len_utf8(), 2 + character.len_utf8())),
            _ => None,
        };
        self.at += length.unwrap_or(0);
        length.is_some()
    }

    /// Whether a `/` after `tokens` starts a regular expression, and is no division and no part of a tag.
    fn expects_operand(&self, tokens: &[Token], is_after_condition: bool) -> bool {
        let Some(last) = tokens.last() else { return true };
        let before = &self.bytes[..last.range().start];
        match last.kind {
            Kind::Word => is_operator(&self.text[last.range()]) && !before.ends_with(b"."),
            Kind::Symbol(b')') => is_after_condition,
            Kind::Symbol(b'}') => !matches!(self.rest(), [_, b'>' | b' ' | b'{', ..]),
            Kind::Symbol(sign @ (b'+' | b'-')) => !before.ends_with(&[sign]),
            Kind::Symbol(b'!') => {
                before.ends_with(b"return")
                    || !before.last().is_some_and(|&byte| is_word(byte) || byte == b']')
            }
            Kind::Symbol(symbol) => !matches!(symbol, b']' | b'<'),
            Kind::Literal(_) | Kind::Other => false,
        }
    }

    /// Passes a regular expression, if one ends on this line.
    fn regex(&mut self) -> bool {
        let (mut is_in_class, mut is_escaped) = (false, false);
        for (offset, &byte) in self.rest().iter().enumerate().take(MAX_REGEX_BYTES).skip(1) {
            match byte {
                b'\n' => break,
                _ if std::mem::take(&mut is_escaped) => {}
                b'\\' => is_escaped = true,
                b'[' | b']' => is_in_class = byte == b'[',
                b'/' if !is_in_class => {
                    self.at += offset + 1;
                    return true;
                }
                _ => {}
            }
        }
        false
    }

    /// Passes the prefix and the quotes that open a literal. `tag` is the word before it.
    fn opening(&mut self, tag: &str) -> Option<Form> {
        let host = self.host;
        let letters: &[u8] = match host {
            Host::Kotlin => b"$",
            Host::CSharp => b"$@",
            Host::Python => b"rRbBfFuUtT",
            Host::Rust => b"rbc",
            Host::Java | Host::JavaScript => b"",
        };
        let length = self.rest().iter().take(8).take_while(|byte| letters.contains(byte)).count();
        let prefix = &self.rest()[..length];
        let count = |letter: u8| prefix.iter().filter(|byte| byte.eq_ignore_ascii_case(&letter)).count();
        let is_raw = count(b'r') > 0;
        let hashes =
            if host == Host::Rust && is_raw { self.run(self.at + length, |byte| byte == b'#') } else { 0 };
        let start = self.at + length + hashes;
        let quote = *self.bytes.get(start)?;
        match (host, quote) {
            (Host::Python | Host::Rust, _) if length > 2 => return None,
            (_, b'"') | (Host::Python | Host::JavaScript, b'\'') | (Host::JavaScript, b'`') => {}
            _ => return None,
        }
        let quotes = match host {
            Host::JavaScript | Host::Rust => 1,
            _ if count(b'@') > 0 || !self.bytes[start..].starts_with(&[quote; 3]) => 1,
            Host::CSharp => self.run(start, |byte| byte == quote),
            Host::Kotlin | Host::Java | Host::Python => 3,
        };
        let escapes = match host {
            Host::Kotlin | Host::CSharp if quotes > 1 => Escapes::None,
            Host::CSharp if count(b'@') > 0 => Escapes::DoubledQuote,
            Host::Rust if is_raw => Escapes::None,
            _ if is_raw || quote == b'`' && tag == "raw" => Escapes::Kept,
            _ => Escapes::Backslash,
        };
        let holes = match (host, count(b'$')) {
            _ if self.nesting >= MAX_NESTING => Holes::None,
            (Host::Kotlin, dollars) => Holes::Dollars(dollars.max(1)),
            (Host::CSharp, dollars @ 1..) if quotes > 1 => Holes::ManyBraces(dollars),
            (Host::CSharp, 1..) => Holes::Braces,
            (Host::Python, _) if count(b'f') + count(b't') > 0 => Holes::Braces,
            _ if quote == b'`' => Holes::Template,
            _ => Holes::None,
        };
        let spans_lines = quotes > 1 || quote == b'`' || host == Host::Rust || count(b'@') > 0;
        self.at = start + quotes;
        Some(Form { quote, quotes, hashes, spans_lines, escapes, holes })
    }

    /// Passes the rest of a literal.
    fn literal(&mut self, form: Form) -> Kind {
        let (start, mut holes) = (self.at, Vec::new());
        let end = loop {
            let at = self.at;
            match (self.rest(), form.holes) {
                ([], _) => return Kind::Other,
                ([b'\n', ..], _) if !form.spans_lines => return Kind::Other,
                ([b'\\', b'{', ..], Holes::Braces) => self.at += 1,
                ([b'\\', rest @ ..], _) if matches!(form.escapes, Escapes::Backslash | Escapes::Kept) => {
                    self.advance(if rest.starts_with(b"\r\n") { 3 } else { 2 });
                }
                ([b'"', b'"', ..], _) if form.escapes == Escapes::DoubledQuote => self.at += 2,
                ([quote, ..], _) if *quote == form.quote => {
                    // Kotlin gives the literal any quotes before the last three.
                    let most =
                        if self.host == Host::Kotlin && form.quotes > 1 { usize::MAX } else { form.quotes };
                    let quotes = self.rest().iter().take(most).take_while(|byte| *byte == quote).count();
                    self.at += quotes;
                    if quotes >= form.quotes && self.run(self.at, |byte| byte == b'#') >= form.hashes {
                        self.at += form.hashes;
                        break at + quotes - form.quotes;
                    }
                }
                ([b'$', b'{', ..], Holes::Template) => holes.push(self.hole(at, 2)),
                ([b'$', ..], Holes::Dollars(needed)) => {
                    self.at += self.run(at, |byte| byte == b'$');
                    let name = self.at;
                    let is_name = |character: char| character.is_alphanumeric() || character == '_';
                    let length = self.text[name..].find(|character| !is_name(character)).unwrap_or(0);
                    match self.rest() {
                        _ if name - at < needed => {}
                        [b'{', ..] => holes.push(self.hole(name - needed, 1)),
                        [first, ..] if length > 0 && !first.is_ascii_digit() => {
                            self.at += length;
                            self.out.spliced.push(Token {
                                kind: Kind::Word,
                                start: name as u32,
                                end: self.at as u32,
                            });
                            holes.push(name - needed..self.at);
                        }
                        _ => {}
                    }
                }
                ([b'{', b'{', ..], Holes::Braces) => self.at += 2,
                ([b'{', ..], Holes::Braces) => holes.push(self.hole(at, 1)),
                ([b'{', ..], Holes::ManyBraces(needed)) => {
                    self.at += self.run(at, |byte| byte == b'{');
                    if self.at - at >= needed {
                        let start = self.hole(self.at - needed, 0).start;
                        self.at += self.run(self.at, |byte| byte == b'}').min(needed - 1);
                        holes.push(start..self.at);
                    }
                }
                _ => self.at += 1,
            }
        };
        let mut body = start..end;
        // The line of the opening quotes is no part of a text block, nor in C# that of the closing ones.
        if form.quotes > 1 && matches!(self.host, Host::Java | Host::CSharp) {
            let blank = self.run(start, |byte| matches!(byte, b' ' | b'\t' | b'\r'));
            if self.bytes[start + blank] == b'\n' {
                body.start += blank + 1;
                if self.host == Host::CSharp {
                    body.end = body.start + self.text[body.clone()].trim_end().len();
                }
            }
        }
        self.out.literals.push(Literal { form, body, holes });
        Kind::Literal(self.out.literals.len() as u32 - 1)
    }

    /// Passes `opening` more bytes, and the code of the hole that began at `start`.
    fn hole(&mut self, start: usize, opening: usize) -> Range<usize> {
        (self.at, self.nesting) = (self.at + opening, self.nesting + 1);
        let tokens = self.code();
        self.out.spliced.extend(tokens);
        self.nesting -= 1;
        start..self.at
    }
}
