//! The names that a text declares.
//!
//! Invariant: they are listed from the syntax alone and in the order of the text, so a declaration that has
//! errors is there too, and two texts that differ only in their names number them alike.

use sksl_syntax::ast::{Ast, Declarator, Function, Ident, Item, Modifiers, Record, StmtKind, Variables};
use sksl_syntax::{Flags, Piece, Span};

use crate::{Expr, Ty};

/// A declaration's number, dense from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct DeclarationId(pub(super) usize);

/// What a declaration declares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeclarationKind {
    /// A global or local variable, or the instance of a block.
    Variable,
    /// A parameter of a prototype or a definition.
    Parameter,
    /// A field of a struct or a block.
    Field,
    /// A prototype or a definition.
    Function,
    /// A struct or an interface block.
    Record,
}

/// One name in a declaration.
#[derive(Clone, Debug)]
pub struct Declaration<'a> {
    /// Its number.
    pub id: DeclarationId,
    /// The first declaration of the same thing: a definition's is its prototype. Most are their own.
    pub first: DeclarationId,
    /// The function, struct or block that it lies in.
    pub parent: Option<DeclarationId>,
    /// What it declares.
    pub kind: DeclarationKind,
    /// The name; empty for a parameter that has none.
    pub name: &'a str,
    /// Where the name stands.
    pub span: Span,
    /// The modifiers and the type. For a function, all but the body.
    pub head: Span,
    /// From the modifiers to the end of the initializer or the body.
    pub whole: Span,
    /// The modifiers as they are written.
    pub flags: Flags,
    /// Whether the name is in the global scope, as the fields of an anonymous block are too.
    pub is_global: bool,
    /// The type of what the bare name stands for, if that is a value and has no error.
    pub ty: Option<Ty<'a>>,
    /// The value of a constant, if it is known.
    pub value: Option<&'a Expr<'a>>,
}

/// The declarations of `ast`, whose `tokens` are given. The checker has yet to link them and type them.
pub(super) fn list<'a>(ast: &Ast<'a, '_>, tokens: &[Piece]) -> Vec<Declaration<'a>> {
    let mut list = List { source: ast.source, tokens, all: Vec::new(), parent: None };
    for item in &ast.items {
        match item {
            Item::Variables(variables) => list.variables(variables, DeclarationKind::Variable),
            Item::Function(function) => list.function(function),
            Item::Struct(record) => list.record(record, false),
            Item::Block(record) => list.record(record, record.declarators.is_empty()),
            Item::Version(..) | Item::Extension(_) | Item::Modifiers(_) => {}
        }
    }
    list.all
}

struct List<'a, 't> {
    source: &'a str,
    tokens: &'t [Piece<'t>],
    all: Vec<Declaration<'a>>,
    parent: Option<DeclarationId>,
}

impl List<'_, '_> {
    /// Adds the name at `span`. Its head ends with `ty`, and all of it with `last`.
    fn add(&mut self, kind: DeclarationKind, modifiers: Modifiers, ty: Span, span: Span, last: Span) {
        let id = DeclarationId(self.all.len());
        let head = modifiers.span.to(ty);
        self.all.push(Declaration {
            id,
            first: id,
            parent: self.parent,
            kind,
            name: &self.source[span.range()],
            span,
            head,
            whole: head.to(last),
            flags: modifiers.flags,
            is_global: self.parent.is_none(),
            ty: None,
            value: None,
        });
    }

    /// Lists what the latest declaration holds.
    fn inside(&mut self, list: impl FnOnce(&mut Self)) {
        self.parent = self.all.last().map(|parent| parent.id);
        list(self);
        self.parent = None;
    }

    fn variables(&mut self, variables: &Variables, kind: DeclarationKind) {
        let ty = variables.ty.dimensions.last().map_or(variables.ty.name.span, |dimension| dimension.span);
        self.declarators(variables.declarators, kind, variables.modifiers, ty);
    }

    fn declarators(&mut self, all: &[Declarator], kind: DeclarationKind, modifiers: Modifiers, ty: Span) {
        for &Declarator { name: Ident { span, .. }, dimensions, value } in all {
            let last = value.map(|value| value.span).or(dimensions.last().map(|dimension| dimension.span));
            self.add(kind, modifiers, ty, span, last.unwrap_or(span));
        }
    }

    fn record(&mut self, record: &Record, is_anonymous: bool) {
        let name = record.name.span;
        let fields = record.fields.iter().flat_map(|group| group.declarators);
        let last_field = fields.last().map_or(name, |field| field.name.span);
        let rest = &self.tokens[self.tokens.partition_point(|token| token.span.start < last_field.end)..];
        let closer = rest.iter().take(16).find(|token| token.text == "}").map(|token| token.span);
        self.add(DeclarationKind::Record, record.modifiers, name, name, closer.unwrap_or(last_field));
        let first_field = self.all.len();
        self.inside(|list| {
            record.fields.iter().for_each(|group| list.variables(group, DeclarationKind::Field))
        });
        self.all[first_field..].iter_mut().for_each(|field| field.is_global = is_anonymous);
        self.declarators(record.declarators, DeclarationKind::Variable, record.modifiers, name);
    }

    fn function(&mut self, function: &Function) {
        let (body, end) = function.body.unwrap_or((&[], function.header));
        self.add(DeclarationKind::Function, function.modifiers, function.header, function.name.span, end);
        self.inside(|list| {
            for parameter in function.parameters {
                let name = parameter.name.map_or(parameter.span.after(), |name| name.span);
                let ty = parameter.ty.name.span;
                list.add(DeclarationKind::Parameter, parameter.modifiers, ty, name, parameter.span);
            }
            for stmt in body {
                stmt.walk(&mut |stmt| {
                    if let StmtKind::Variables(locals) = stmt.kind {
                        list.variables(locals, DeclarationKind::Variable);
                    }
                });
            }
        });
    }
}
