//! Modifier keywords and `layout(...)`.

use super::builder::{Builder, List};
use crate::ast::{Ident, Layout, LayoutEntry, Modifiers};
use crate::edits::removal;
use crate::grammar::{Rule, class};
use crate::lexer::token::{Token, Value};
use crate::{Code, Diagnostic, Flags, Qualifier, Span, closest};

impl<'a> Builder<'_, 'a, '_> {
    /// The modifiers at the cursor, if there are any.
    pub(super) fn modifiers(&mut self) -> Modifiers<'a> {
        let first = self.token().span;
        if !self.enter(Rule::modifiers) {
            return Modifiers { span: first.before(), ..Modifiers::default() };
        }
        let (mut flags, mut layout) = (Flags::empty(), Layout::default());
        loop {
            let Token { value, span } = self.token();
            if self.eat(class::LAYOUT) {
                if span != first && !self.has_vulkan_line {
                    let error =
                        Diagnostic::error(Code::InvalidLayout, "`layout` must come first, and only once");
                    self.diagnostics.error(
                        error
                            .primary(span, "other modifiers precede it")
                            .help("put all qualifiers into one `layout(...)` at the start"),
                    );
                }
                layout = self.layout(if self.has_vulkan_line { layout } else { Layout::default() });
            } else if let Value::Modifier(flag) = value
                && self.eat(class::MODIFIER)
            {
                if flags.intersects(flag) {
                    self.diagnostics.error(repeated(Code::InvalidModifier, &(flags & flag).text(), span));
                }
                flags |= flag;
            } else {
                break;
            }
        }
        self.leave();
        Modifiers { flags, layout, span: self.since(first) }
    }

    /// The entries at the cursor, after the `earlier` ones.
    fn layout(&mut self, earlier: Layout) -> Layout<'a> {
        let mut entries = List::from_slice(earlier.0);
        if self.expect(class::L_PAREN).is_ok() {
            loop {
                match self.qualifier() {
                    Some(entry) if Layout(&entries).has(entry.qualifier) => {
                        self.diagnostics.error(repeated(
                            Code::InvalidLayout,
                            entry.qualifier.text(),
                            entry.span,
                        ));
                    }
                    entry => entries.extend(entry),
                }
                if !self.eat(class::COMMA) {
                    break;
                }
            }
            let _ = self.expect(class::R_PAREN);
        }
        Layout(self.arena.copy(&entries))
    }

    fn qualifier(&mut self) -> Option<LayoutEntry> {
        let name = self.ident().ok()?;
        let mut value = None;
        if self.eat(class::EQUALS) {
            value = Some(self.token());
            if !self.eat(class::NAME) {
                self.expect(class::LITERAL).ok()?;
            }
        }
        let (text, span) = (self.names.text(name.name), self.since(name.span));
        let Some(qualifier) = Qualifier::from_text(text).filter(|&qualifier| self.knows(qualifier)) else {
            let error = self.unknown_qualifier(name.span, span);
            self.diagnostics.error(error);
            return None;
        };
        let entry = LayoutEntry { qualifier, value: 0, constant: None, span };
        let problem = match (qualifier.takes_value(), value.map(|token| (token.value, token.span))) {
            (true, Some((Value::Int(value) | Value::Uint(value), _))) => {
                return Some(LayoutEntry { value, ..entry });
            }
            (true, Some((Value::Name(name), span))) if self.has_vulkan_line => {
                return Some(LayoutEntry { constant: Some(Ident { name, span }), ..entry });
            }
            (false, None) => return Some(entry),
            (_, Some((Value::Invalid(_), _))) => return None,
            (true, _) => format!("`{text}` needs an integer literal, as in `{text}=1`"),
            (false, _) => format!("`{text}` takes no value"),
        };
        self.report(|_| Diagnostic::error(Code::InvalidLayout, problem).primary(span, "in this qualifier"));
        None
    }

    fn knows(&self, qualifier: Qualifier) -> bool {
        self.has_vulkan_line || !qualifier.needs_extension()
    }

    /// The error for the `entry` that has just been read, and whose `name` is no qualifier.
    #[cold]
    fn unknown_qualifier(&self, name: Span, entry: Span) -> Diagnostic {
        let text = &self.source[name.range()];
        let error = Diagnostic::error(Code::InvalidLayout, format!("unknown layout qualifier `{text}`"))
            .primary(name, "not a qualifier of SkSL");
        if let Some(stage) = other_stage(text) {
            return error.note(format!(
                "it is for {stage}, and skslc has only vertex, fragment and compute programs"
            ));
        }
        let first = self.tokens.partition_point(|token| token.span.start < entry.start);
        let (before, after) = (self.tokens[first - 1].span, self.token().span);
        let without = match (self.classes[first - 1], self.class()) {
            (_, class::COMMA) => removal(self.source, entry.to(after)),
            (class::COMMA, _) => (before.to(entry), String::new()),
            (_, class::R_PAREN) => removal(self.source, self.tokens[first - 2].span.to(after)),
            _ => return error,
        };
        let is_buffer = || {
            self.tokens[self.cursor..]
                .iter()
                .take(16)
                .any(|token| &self.source[token.span.range()] == "buffer")
        };
        let known = Qualifier::ALL.iter().filter(|&&qualifier| self.knows(qualifier));
        match (text, closest(text, known.map(|qualifier| qualifier.text()))) {
            ("std140" | "std430", _) => error
                .note("`uniform` blocks are always std140, and buffers and push constants std430")
                .fix("remove it", is_buffer() == (text == "std430"), [without]),
            ("component", _) => {
                error.help("give each variable a location of its own, or join them in one vector")
            }
            ("srgb_unpremul", _) => error.safe_fix("it is now called `color`", [(name, "color".to_owned())]),
            ("ctype" | "tracked", _) => error.safe_fix("remove it: it only shaped generated C++", [without]),
            (_, Some(meant)) => error.did_you_mean(name, meant),
            _ => error.suggest("remove it", [without]),
        }
    }
}

/// The stage that alone has this `qualifier` in GLSL.
fn other_stage(qualifier: &str) -> Option<&'static str> {
    Some(match qualifier {
        "points" | "lines" | "lines_adjacency" | "triangles_adjacency" | "line_strip" | "triangle_strip" => {
            "geometry shaders"
        }
        "invocations" | "max_vertices" | "stream" => "geometry shaders",
        "triangles" => "geometry and tessellation shaders",
        "vertices" | "quads" | "isolines" | "cw" | "ccw" | "point_mode" => "tessellation shaders",
        "equal_spacing" | "fractional_even_spacing" | "fractional_odd_spacing" => "tessellation shaders",
        "max_primitives" => "mesh shaders",
        _ => return None,
    })
}

#[cold]
fn repeated(code: Code, word: &str, span: Span) -> Diagnostic {
    Diagnostic::error(code, format!("`{word}` is given more than once"))
        .primary(span, "repeated here")
        .help("remove one")
}
