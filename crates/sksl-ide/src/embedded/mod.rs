//! Shaders in the string literals of other languages.
//!
//! Invariant: a literal is checked only if its whole value is known, and the compiler sees that value.
//! Every place that leaves this module is a place in the host file.

mod context;
mod host;
mod lexer;
mod literal;
mod shape;

use std::ops::Range;

use rustc_hash::FxHashSet;
use sksl::internal::{self, Placement};
use sksl::{Diagnostic, Kind, Options};

use context::Context;
pub use host::Host;
use literal::{Decoded, Form, Holes};
use shape::Shape;

/// The shaders of a host file.
#[derive(Clone, Debug, Default)]
pub struct Found {
    /// Those whose text is known, in order.
    pub shaders: Vec<Embedded>,
    /// How many are interpolated, concatenated or templates.
    pub skipped: usize,
    /// The offset of each of those, in order.
    pub skipped_at: Vec<usize>,
}

impl Found {
    /// As [`Embedded::check`] for every shader, with one copy of the host's text for all diagnostics.
    pub fn check(&self, host_text: &str, options: &Options) -> Vec<Diagnostic> {
        check(&self.shaders, host_text, options)
    }
}

/// A shader in a string literal.
#[derive(Clone, Debug)]
pub struct Embedded {
    host: Host,
    form: Form,
    range: Range<usize>,
    value: Decoded,
    kind: Kind,
}

/// Finds the literals that define the `main` of an effect, or are marked as SkSL or AGSL.
pub fn find(host: Host, text: &str) -> Found {
    let mut found = Found::default();
    if u32::try_from(text.len()).is_err() {
        return found;
    }
    let lexed = lexer::lex(host, text);
    let context = Context::new(host, text, &lexed);
    let (marks, mut named) = (context.marks(), Vec::new());
    let outer = lexed.tokens.iter().enumerate().map(|(at, token)| (Some(at), token));
    for (at, token) in outer.chain(lexed.spliced.iter().map(|token| (None, token))) {
        let lexer::Kind::Literal(number) = token.kind else { continue };
        let (literal, mark) = (&lexed.literals[number as usize], at.and_then(|at| marks.get(&at)));
        let body = &text[literal.body.clone()];
        let may_count =
            mark.is_some() || ["main", "kind", "lang", "\\\n", "\\\r"].iter().any(|it| body.contains(it));
        if !may_count || at.is_some_and(|at| context.is_comment(at)) {
            continue;
        }
        let (mut value, used) = (Decoded::new(host, text, literal), at.map(|at| context.use_of(at)));
        let has_bar = host == Host::Kotlin && value.text.trim_start().starts_with('|');
        if let Some(margin) = used.as_ref().and_then(|it| it.margin).or(has_bar.then_some("|")) {
            value.trim_margin(margin);
        }
        let (shape, is_one_line) = (Shape::of(&value.text), !text[token.range()].contains('\n'));
        let is_part = value.is_partial || shape.is_template || used.as_ref().is_none_or(|it| it.is_part);
        let counts = match mark {
            // What follows a mark may also be the name of a file.
            Some(_) => is_part || !is_one_line || value.text.contains([';', '{', '(']),
            None if shape.effect.is_some() => shape.is_code || is_part,
            None => shape.is_code && (shape.is_marked || shape.named.is_some()),
        };
        let is_excerpt =
            mark.map_or(is_one_line && !(shape.is_balanced && value.text.contains('}')), |it| it.is_partial);
        if counts && (is_part || is_excerpt) {
            found.skipped_at.push(token.range().start);
        } else if counts {
            let kind = shape.named.or(mark.and_then(|it| it.kind)).or(shape.effect).unwrap_or(Kind::Shader);
            let shader = Embedded { host, form: literal.form, range: literal.body.clone(), value, kind };
            named.push((used.and_then(|it| it.name), token.range().start, shader));
        }
    }
    let names = FxHashSet::from_iter(named.iter().filter_map(|it| it.0));
    let parts = if names.is_empty() { FxHashSet::default() } else { context.parts_among(&names) };
    for (name, start, shader) in named {
        if name.is_some_and(|it| parts.contains(it)) {
            found.skipped_at.push(start);
        } else {
            found.shaders.push(shader);
        }
    }
    found.skipped_at.sort_unstable();
    found.skipped = found.skipped_at.len();
    found
}

impl Embedded {
    /// The bytes of the host file between the literal's delimiters.
    pub fn range(&self) -> Range<usize> {
        self.range.clone()
    }

    /// The value of the literal.
    pub fn text(&self) -> &str {
        &self.value.text
    }

    /// A text as long as [`Self::range`] in which each token of the shader starts where it does there. All
    /// else is blank, but for the ends of lines.
    pub fn masked(&self, host_text: &str) -> String {
        let blank = |byte| if matches!(byte, b'\n' | b'\r') { byte } else { b' ' };
        let mut masked = Vec::from_iter(host_text[self.range()].bytes().map(blank));
        let text = self.text();
        let mut place = |range: Range<usize>| {
            let start = self.value.origin(range.clone()).start - self.range.start;
            if let Some(room) = masked.get_mut(start..start + range.len()) {
                room.copy_from_slice(text[range].as_bytes());
            }
        };
        let mut done = 0;
        for piece in sksl_syntax::scan(text, 0) {
            let mut range = piece.span.range();
            if range.start < done {
                continue;
            }
            text[done..range.start].match_indices('\n').for_each(|(at, _)| place(done + at..done + at + 1));
            if piece.text == "\"" {
                // The path of an include stays in one piece with its quotes.
                range.end += text[range.end..].find(['"', '\n']).map_or(0, |length| length + 1);
            }
            done = range.end;
            place(range);
        }
        String::from_utf8_lossy(&masked).into_owned()
    }

    /// `options` with this shader's kind, unless they name one.
    pub fn options(&self, options: Options) -> Options {
        if internal::has_kind(&options) { options } else { options.kind(self.kind) }
    }

    /// The shader's errors and warnings, at their places in the host file.
    pub fn check(&self, host_text: &str, options: &Options) -> Vec<Diagnostic> {
        check(std::slice::from_ref(self), host_text, options)
    }
}

fn check(shaders: &[Embedded], host_text: &str, options: &Options) -> Vec<Diagnostic> {
    let each = shaders.iter().map(|it| (it, sksl::check(it.text(), &it.options(options.clone()))));
    internal::move_to_host(host_text, each.collect())
}

impl Placement for Embedded {
    fn place(&self, range: Range<usize>) -> Range<usize> {
        self.value.origin(range)
    }

    fn takes(&self, host_text: &str, range: Range<usize>, new: &str) -> bool {
        let place = self.place(range.clone());
        // Each line of a raw string of C# must keep the indentation of the closing quotes.
        let is_indented = self.host == Host::CSharp && self.form.quotes > 1;
        let is_plain = |character: char| match character {
            '\\' | '"' | '\'' | '`' | '$' => false,
            '{' | '}' => !matches!(self.form.holes, Holes::Braces | Holes::ManyBraces(_)),
            '\n' | '\r' => self.form.spans_lines && !is_indented,
            _ => true,
        };
        let (before, old) = (&self.text()[..range.start], &self.text()[range]);
        let is_in_margin =
            before.trim_end_matches([' ', '\t']).chars().next_back().is_none_or(|it| it == '\n')
                && self.text()[before.len()..].starts_with([' ', '\t']);
        host_text.get(place) == Some(old) && new.chars().all(is_plain) && !(is_indented && is_in_margin)
    }
}
