//! The macros that a fix could replace.
//!
//! Invariant: each means one thing from its definition on. It has no parameters, it is the only one of its
//! name, and no condition involves it.

use rustc_hash::FxHashSet;
use sksl_syntax::{Directive, Piece, PieceKind, Span, scan};

use crate::source::Source;

pub(super) struct Macro<'a> {
    pub name: Piece<'a>,
    /// The `#define`, at which its error points.
    pub head: Span,
    /// All of it, less a comment at the end.
    pub span: Span,
    /// The text that the name stands for.
    pub body: Span,
    /// Whether it is used where the tokens around it are not final: in a macro, or in a skipped branch.
    pub is_nested: bool,
}

#[derive(Default)]
struct Survey<'a> {
    macros: Vec<Macro<'a>>,
    open_conditions: usize,
    defined: FxHashSet<&'a str>,
    /// The names whose meaning no single `#define` gives.
    ambiguous: FxHashSet<&'a str>,
    /// The words in the text of a macro or of a skipped branch.
    nested: FxHashSet<&'a str>,
}

/// Those of `source`, in order.
pub(super) fn replaceable<'a>(source: &Source<'a>) -> Vec<Macro<'a>> {
    let mut survey = Survey::default();
    let branches = &source.ast.skipped;
    let mut rest = scan(source.text, 0);
    while let Some(piece) = rest.next() {
        let branch = branches.get(branches.partition_point(|branch| branch.end <= piece.span.start));
        let is_skipped = branch.is_some_and(|branch| branch.contains(piece.span));
        if piece.text == "#" {
            let directive = Directive::read(source.text, piece.span.start as usize);
            rest = scan(source.text, directive.span.end as usize);
            match directive.name {
                _ if is_skipped => {}
                "version" | "extension" => continue,
                "define" => {
                    survey.define(&directive);
                    continue;
                }
                "if" | "ifdef" | "ifndef" => survey.open_conditions += 1,
                "endif" => survey.open_conditions = survey.open_conditions.saturating_sub(1),
                _ => {}
            }
            survey.ambiguous.extend(directive.words());
        } else if is_skipped {
            survey.nested.insert(piece.text);
        }
    }
    let Survey { mut macros, ambiguous, nested, .. } = survey;
    macros.retain(|definition| !ambiguous.contains(definition.name.text));
    macros.iter_mut().for_each(|definition| definition.is_nested = nested.contains(definition.name.text));
    macros
}

impl<'a> Survey<'a> {
    fn define(&mut self, directive: &Directive<'a>) {
        let &[name @ Piece { kind: PieceKind::Word, .. }, ref body @ ..] = &directive.operands[..] else {
            return;
        };
        if directive.has_parameters() {
            self.ambiguous.extend(body.iter().map(|piece| piece.text).take_while(|&text| text != ")"));
        }
        // A macro that names this one, be it earlier or itself, must be written out first.
        self.nested.extend(directive.words().skip(1));
        let is_only = self.defined.insert(name.text) && self.open_conditions == 0;
        if is_only && !directive.has_parameters() && !self.nested.contains(name.text) {
            let Directive { head, span, .. } = *directive;
            let body = body.first().map_or(name.span.after(), |first| Span { end: span.end, ..first.span });
            self.macros.push(Macro { name, head, span, body, is_nested: false });
        } else {
            self.ambiguous.insert(name.text);
        }
    }
}
