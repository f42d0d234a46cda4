//! What the checker has found, and the questions that it answers.
//!
//! Invariant: a name that has a declaration always means the first one, so two names mean the same thing
//! exactly if their meanings are equal.

use rustc_hash::{FxHashMap, FxHashSet};
use sksl_syntax::{Piece, Span};

use super::declarations::{Declaration, DeclarationId};
use crate::{Expr, FunctionDecl, Intrinsic, Ty};

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    /// Something that the program declares.
    Declared(DeclarationId),
    /// Something that the language declares.
    Builtin(Builtin),
}

/// The kinds of name that the language declares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Builtin {
    /// A variable, or `sk_Caps`.
    Variable,
    /// A type.
    Type,
    /// A function.
    Function,
    /// A child's `eval`.
    Method,
    /// A swizzle, or a field of a built-in struct.
    Component,
    /// A field of `sk_Caps`.
    Capability,
}

/// The overload that a call has chosen.
#[derive(Clone, Debug)]
pub enum Overload<'a> {
    /// One with a declaration, which may be a built-in's.
    Declared(&'a FunctionDecl<'a>),
    /// A member of a built-in's family: its result, and its parameters.
    Intrinsic(Intrinsic, Ty<'a>, Vec<Ty<'a>>),
}

/// A declaration, and the offsets at which its bare name is in scope, both ends included.
#[derive(Clone, Copy, Debug)]
pub(super) struct InScope {
    pub declaration: DeclarationId,
    pub reach: Span,
}

impl InScope {
    pub fn covers(self, offset: u32) -> bool {
        (self.reach.start..=self.reach.end).contains(&offset)
    }
}

/// The findings about one text. A name is known by the span of its token.
#[derive(Debug, Default)]
pub struct Index<'a> {
    /// The tokens of the text, without its comments.
    pub tokens: Vec<Piece<'a>>,
    /// Every name that it declares, in order.
    pub declarations: Vec<Declaration<'a>>,
    pub(super) meanings: FxHashMap<Span, Meaning>,
    pub(super) guesses: FxHashSet<Span>,
    pub(super) overloads: FxHashMap<Span, Overload<'a>>,
    /// In the order in which the checker bound them.
    pub(super) scopes: Vec<InScope>,
    pub(super) expressions: FxHashMap<Span, &'a Expr<'a>>,
    /// The type of the innermost expression that ends at each offset.
    pub(super) types_by_end: FxHashMap<u32, Ty<'a>>,
    /// Where the variables and fields that are written to end.
    pub(super) written_ends: FxHashSet<u32>,
}

impl<'a> Index<'a> {
    /// The number of tokens that start before `offset`.
    pub fn tokens_before(&self, offset: u32) -> usize {
        self.tokens.partition_point(|token| token.span.start < offset)
    }

    /// What the name at `name` means, whether it is declared or used there.
    pub fn meaning(&self, name: Span) -> Option<Meaning> {
        self.meanings.get(&name).copied()
    }

    /// Whether an error has kept the checker from this name, so that its meaning is only the likeliest.
    pub fn is_guess(&self, name: Span) -> bool {
        self.guesses.contains(&name)
    }

    /// Whether what the name at `name` stands for is assigned there, or passed to be.
    pub fn is_written(&self, name: Span) -> bool {
        self.written_ends.contains(&name.end)
    }

    /// The declaration with this number.
    pub fn declaration(&self, id: DeclarationId) -> &Declaration<'a> {
        &self.declarations[id.0]
    }

    /// The first declaration of what the name at `name` means, unless that is built in or unknown.
    pub fn declaration_of(&self, name: Span) -> Option<&Declaration<'a>> {
        match self.meaning(name)? {
            Meaning::Declared(id) => Some(self.declaration(id)),
            Meaning::Builtin(_) => None,
        }
    }

    /// The declaration whose own name stands at `name`.
    pub fn declared_at(&self, name: Span) -> Option<&Declaration<'a>> {
        let at = self.declarations.binary_search_by_key(&name, |declaration| declaration.span).ok()?;
        Some(&self.declarations[at])
    }

    /// The fields of a struct or a block, or the parameters and then the locals of a function.
    pub fn children(&self, parent: DeclarationId) -> impl Iterator<Item = &Declaration<'a>> {
        self.declarations[parent.0 + 1..].iter().take_while(move |child| child.parent == Some(parent))
    }

    /// The declarations that are in scope at `offset`. Each comes before those that it hides.
    pub fn in_scope(&self, offset: u32) -> impl Iterator<Item = &Declaration<'a>> {
        let around = self.scopes.iter().rev().filter(move |scope| scope.covers(offset));
        around.map(|scope| self.declaration(scope.declaration))
    }

    /// The overload that the call of the name at `name` has chosen, if one fits.
    pub fn overload(&self, name: Span) -> Option<&Overload<'a>> {
        self.overloads.get(&name)
    }

    /// The expression whose text is `span`, with any parentheses, unless it has an error.
    pub fn expression(&self, span: Span) -> Option<&'a Expr<'a>> {
        self.expressions.get(&span).copied()
    }

    /// The smallest expression without an error that `span` lies in.
    pub fn expression_around(&self, span: Span) -> Option<&'a Expr<'a>> {
        let around = self.expressions.values().filter(|expr| expr.span.contains(span));
        around.min_by_key(|expr| expr.span.range().len()).copied()
    }

    /// The type of what stands before the `.` that is token number `dot`.
    pub fn receiver(&self, dot: usize) -> Option<Ty<'a>> {
        self.types_by_end.get(&self.tokens[dot.checked_sub(1)?].span.end).copied()
    }

    /// What the member `name` of a `ty` means. `field` is the number of the field that has the name.
    pub(super) fn member(&self, ty: Ty<'a>, name: &str, field: Option<usize>) -> Option<Meaning> {
        match field {
            Some(field) => {
                self.meaning(ty.fields()[field].span).or(Some(Meaning::Builtin(Builtin::Component)))
            }
            None if ty.is_child() && name == "eval" => Some(Meaning::Builtin(Builtin::Method)),
            None => ty.shape().map(|_| Meaning::Builtin(Builtin::Component)),
        }
    }
}
