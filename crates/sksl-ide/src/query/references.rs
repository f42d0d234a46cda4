//! Where a name is declared and used.

use rustc_hash::FxHashSet;
use sksl_ir::Overload;
use sksl_syntax::ast::{Expr, ExprKind};
use sksl_syntax::{Flags, Span};

use super::program::{At, Place, Queries};

/// One place of a name.
#[derive(Clone, Debug, PartialEq)]
pub struct Reference {
    /// The name's bytes.
    pub place: Place,
    /// Whether it is declared here.
    pub is_declaration: bool,
    /// Whether it is assigned here, or passed to be.
    pub is_write: bool,
}

impl Queries<'_> {
    /// Where the name at `at` is declared; for a function, where its body is.
    pub fn definition(&self, at: At) -> Option<Place> {
        let word = self.word_at(self.offset(at)?)?;
        let first = self.index.declaration_of(self.tokens[word].span)?;
        self.place(self.declarations_of(first.id).last()?.span)
    }

    /// Every place, in all of this program's files, of the name at `at`.
    pub fn references(&self, at: At) -> Vec<Reference> {
        let word = self.offset(at).and_then(|offset| self.word_at(offset));
        let Some(word) = word.filter(|&word| self.meaning(word).is_some()) else { return Vec::new() };
        let written = self.ends_of_written();
        let reference = |span: Span| {
            Some(Reference {
                place: self.place(span)?,
                is_declaration: self.index.declared_at(span).is_some(),
                is_write: written.contains(&span.end),
            })
        };
        self.same_as(word).filter_map(reference).collect()
    }

    /// The words that have the text and the meaning of the word number `word`.
    pub(super) fn same_as(&self, word: usize) -> impl Iterator<Item = Span> {
        let (text, meaning) = (self.token(word), self.meaning(word));
        let alike = self.tokens.iter().filter(move |token| token.text == text).map(|token| token.span);
        alike.filter(move |&span| self.index.meaning(span) == meaning)
    }

    /// The ends of the variables and fields that are written to.
    fn ends_of_written(&self) -> FxHashSet<u32> {
        let mut ends = FxHashSet::default();
        self.walk_expressions(|expr| {
            for mut target in self.targets(expr) {
                ends.insert(target.span.end);
                while let ExprKind::Member(base, _) | ExprKind::Index(base, _) = target.kind {
                    ends.insert(base.span.end);
                    target = base;
                }
            }
        });
        ends
    }

    /// The operands that `expr` itself writes to.
    fn targets<'e>(&self, expr: &Expr<'e>) -> Vec<&'e Expr<'e>> {
        match expr.kind {
            ExprKind::Assign(_, target, _) => vec![target],
            ExprKind::Unary(op, target) => Vec::from_iter(op.step().map(|_| target)),
            ExprKind::Call(callee, arguments) => match self.index.overload(callee.span) {
                Some(Overload::Declared(function)) => {
                    let pairs = function.parameters.iter().zip(*arguments);
                    let written = pairs.filter(|(parameter, _)| parameter.flags.contains(Flags::OUT));
                    written.map(|(_, &argument)| argument).collect()
                }
                Some(Overload::Intrinsic(intrinsic, ..)) => {
                    Vec::from_iter(arguments.last().copied().filter(|_| intrinsic.has_out_parameter()))
                }
                None => Vec::new(),
            },
            ExprKind::Int(_)
            | ExprKind::Float(_)
            | ExprKind::Bool(_)
            | ExprKind::Name(_)
            | ExprKind::Binary(..)
            | ExprKind::Ternary(_)
            | ExprKind::Index(..)
            | ExprKind::Member(..)
            | ExprKind::Error(_) => Vec::new(),
        }
    }
}
