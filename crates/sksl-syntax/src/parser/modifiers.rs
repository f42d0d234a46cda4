//! Modifier keywords and `layout(...)`.

use bumpalo::collections::Vec as ArenaVec;

use super::{Builder, Rule};
use crate::ast::{Layout, LayoutEntry, Modifiers};
use crate::lexer::token::{Token, Value, class};
use crate::{Code, Diagnostic, Flags, Qualifier, Span};

impl<'a> Builder<'a, '_> {
    /// The modifiers at the cursor, if there are any.
    pub(super) fn modifiers(&mut self) -> Modifiers<'a> {
        let first = self.token().span;
        if !self.enter(Rule::modifiers) {
            return Modifiers { span: first.before(), ..Modifiers::default() };
        }
        let (mut flags, mut layout) = (Flags::empty(), Layout::default());
        loop {
            let Token { value, span } = self.token();
            if self.enter(Rule::layout) {
                if span != first {
                    let error =
                        Diagnostic::error(Code::InvalidLayout, "`layout` must come first, and only once");
                    self.diagnostics.error(error.primary(span, "other modifiers precede it"));
                }
                layout = self.layout();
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

    fn layout(&mut self) -> Layout<'a> {
        self.bump();
        let mut entries = ArenaVec::<LayoutEntry>::new_in(self.arena);
        if self.expect(b'(').is_ok() {
            while self.enter(Rule::qualifier) {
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
                self.leave();
                self.eat(b',');
            }
            let _ = self.expect(b')');
        }
        self.leave();
        Layout(entries.into_bump_slice())
    }

    fn qualifier(&mut self) -> Option<LayoutEntry> {
        let name = self.ident().ok()?;
        let mut value = None;
        if self.eat(b'=') {
            value = Some(self.token().value);
            self.expect(class::LITERAL).ok()?;
        }
        let (text, span) = (self.names.text(name.name), self.since(name.span));
        let Some(qualifier) = Qualifier::from_text(text) else {
            self.diagnostics.error(unknown_qualifier(text, name.span));
            return None;
        };
        let problem = match (qualifier.takes_value(), value) {
            (true, Some(Value::Int(value))) => return Some(LayoutEntry { qualifier, value, span }),
            (false, None) => return Some(LayoutEntry { qualifier, value: 0, span }),
            (_, Some(Value::Invalid(_))) => return None,
            (true, _) => format!("`{text}` needs an integer, as in `{text}=1`"),
            (false, _) => format!("`{text}` takes no value"),
        };
        self.report(|_| Diagnostic::error(Code::InvalidLayout, problem).primary(span, "in this qualifier"));
        None
    }
}

#[cold]
fn repeated(code: Code, word: &str, span: Span) -> Diagnostic {
    Diagnostic::error(code, format!("`{word}` is given more than once")).primary(span, "repeated here")
}

#[cold]
fn unknown_qualifier(text: &str, span: Span) -> Diagnostic {
    let error = Diagnostic::error(Code::InvalidLayout, format!("unknown layout qualifier `{text}`"))
        .primary(span, "not a qualifier of SkSL");
    match text {
        "std140" | "std430" => {
            error.help("remove it: `uniform` blocks are std140, buffers and push constants std430")
        }
        _ => error,
    }
}
