//! Shaders in the string literals of other languages.
//!
//! This crate is internal to the `sksl` compiler and has no stable interface; use `skslc`.
//!
//! Invariant: a literal is checked only if its whole value is known, and the compiler sees that value.
//! Every place that leaves this crate is a place in the host file.

pub mod bindings;
mod context;
mod host;
mod lexer;
mod literal;
mod shape;
mod upgrade;

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashSet;
use sksl_driver::{Diagnostic, Kind, Options, Settings};
use sksl_syntax::edits::indent_before;
use sksl_syntax::{File, Place, SourceMap};

use context::Context;
pub use host::Host;
use literal::{Decoded, Form, Holes};
use shape::Shape;
pub use upgrade::upgrade_literals;

/// The shaders of a host file.
#[derive(Clone, Debug, Default)]
pub struct Found {
    /// Those whose text is known, in order.
    pub shaders: Vec<Embedded>,
    /// The offsets of those that are interpolated, concatenated or templates, in order.
    pub skipped: Vec<usize>,
}

impl Found {
    /// The errors and warnings of every shader, at their places in the host file.
    pub fn check(&self, options: &Options) -> Vec<Diagnostic> {
        self.shaders.iter().flat_map(|shader| shader.check(options)).collect()
    }
}

/// A shader in a string literal.
#[derive(Clone, Debug)]
pub struct Embedded {
    host: Host,
    form: Form,
    range: Range<usize>,
    value: Arc<SourceMap>,
    kind: Kind,
}

/// Finds the literals that define the `main` of an effect, or are marked as SkSL or AGSL.
pub fn find(host: Host, file: &Arc<File>) -> Found {
    let text = &*file.text;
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
            mark.is_some() || ["main", "kind", "lang", "\\\n", "\\\r"].iter().any(|word| body.contains(word));
        if !may_count || at.is_some_and(|at| context.is_comment(at)) {
            continue;
        }
        let (mut value, used) = (Decoded::new(host, file, literal), at.map(|at| context.use_of(at)));
        let has_bar = host == Host::Kotlin && value.map.text().trim_start().starts_with('|');
        if let Some(margin) = used.as_ref().and_then(|used| used.margin).or(has_bar.then_some("|")) {
            value.trim_margin(margin);
        }
        let (shape, is_one_line) = (Shape::of(value.map.text()), !text[token.range()].contains('\n'));
        let is_part = value.is_partial || shape.is_template || used.as_ref().is_none_or(|used| used.is_part);
        let counts = match mark {
            // What follows a mark may also be the name of a file.
            Some(_) => is_part || !is_one_line || value.map.text().contains([';', '{', '(']),
            None if shape.effect.is_some() => shape.is_code || is_part,
            None => shape.is_code && (shape.is_marked || shape.named.is_some()),
        };
        let is_excerpt = mark
            .map_or(is_one_line && !(shape.is_balanced && value.map.text().contains('}')), |mark| {
                mark.is_partial
            });
        if counts && (is_part || is_excerpt) {
            found.skipped.push(token.range().start);
        } else if counts {
            let kind =
                shape.named.or(mark.and_then(|mark| mark.kind)).or(shape.effect).unwrap_or(Kind::Shader);
            let value = Arc::new(value.map);
            let shader = Embedded { host, form: literal.form, range: literal.body.clone(), value, kind };
            named.push((used.and_then(|used| used.name), token.range().start, shader));
        }
    }
    let names = FxHashSet::from_iter(named.iter().filter_map(|&(name, ..)| name));
    let parts = if names.is_empty() { FxHashSet::default() } else { context.parts_among(&names) };
    for (name, start, shader) in named {
        if name.is_some_and(|name| parts.contains(name)) {
            found.skipped.push(start);
        } else {
            found.shaders.push(shader);
        }
    }
    found.skipped.sort_unstable();
    found
}

impl Embedded {
    /// The bytes of the host file between the literal's delimiters.
    pub fn range(&self) -> Range<usize> {
        self.range.clone()
    }

    /// Where each part of its value stands in the host file.
    pub fn map(&self) -> &SourceMap {
        &self.value
    }

    /// The value of the literal.
    pub fn text(&self) -> &str {
        self.value.text()
    }

    /// `options` with the place of this shader, and with its kind unless they name one.
    pub fn options(&self, mut options: Options) -> Options {
        let settings = Settings::of_mut(&mut options);
        settings.kind.get_or_insert(self.kind);
        settings.literal = Some(Arc::clone(&self.value));
        options
    }

    /// The shader's errors and warnings, with the fixes that its literal can take.
    pub fn check(&self, options: &Options) -> Vec<Diagnostic> {
        let mut diagnostics = sksl_driver::check(self.text(), &self.options(options.clone()));
        for diagnostic in &mut diagnostics {
            sksl_driver::retain_fixes(diagnostic, |place, new| self.takes(place, new));
        }
        diagnostics
    }

    /// Whether writing `new` at `place` gives the shader just that text.
    fn takes(&self, place: Place, new: &str) -> bool {
        // Each line of a raw string of C# must keep the indentation of the closing quotes.
        let is_indented = self.host == Host::CSharp && self.form.quotes > 1;
        let is_plain = |character: char| match character {
            '\\' | '"' | '\'' | '`' | '$' => false,
            '{' | '}' => !matches!(self.form.holes, Holes::Braces | Holes::ManyBraces(_)),
            '\n' | '\r' => self.form.spans_lines && !is_indented,
            _ => true,
        };
        let Place { file, span } = place;
        let is_in_margin = indent_before(&file.text, span.start).is_some()
            && file.text[span.start as usize..].starts_with([' ', '\t']);
        Arc::ptr_eq(file, self.value.shader().file)
            && new.chars().all(is_plain)
            && !(is_indented && is_in_margin)
    }
}
