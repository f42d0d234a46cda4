//! A whole file at once: its declarations, and the class of each token.

use std::ops::Range;

use sksl_ir::{Declaration, DeclarationKind, Meaning};
use sksl_syntax::PieceKind;

use super::class::Class;
use super::program::Queries;

/// A global declaration, or a field.
#[derive(Clone, Debug, PartialEq)]
pub struct Symbol {
    /// Its name.
    pub name: String,
    /// What it is.
    pub class: Class,
    /// Its declaration, on one line.
    pub detail: String,
    /// The bytes of all of it.
    pub whole: Range<usize>,
    /// The bytes of its name, which lie in `whole`.
    pub range: Range<usize>,
    /// The fields of a struct or block.
    pub children: Vec<Symbol>,
}

/// A word, a number or a comment. Only a comment can span lines.
#[derive(Clone, Debug, PartialEq)]
pub struct Token {
    /// Its bytes.
    pub range: Range<usize>,
    /// What it is.
    pub class: Class,
    /// Whether it is declared here.
    pub is_declaration: bool,
    /// Whether the language declares it.
    pub is_builtin: bool,
}

impl Queries<'_> {
    /// The global declarations of `file`, in order.
    pub fn symbols(&self, file: &str) -> Vec<Symbol> {
        let globals = self.index.declarations.iter().filter(|declaration| declaration.parent.is_none());
        globals.filter_map(|global| self.symbol(file, global)).collect()
    }

    fn symbol(&self, file: &str, declaration: &Declaration) -> Option<Symbol> {
        let (range, class) = (self.range_in(file, declaration.span)?, Class::of(declaration));
        let fields = self.index.children(declaration.id).filter(|child| child.kind == DeclarationKind::Field);
        Some(Symbol {
            name: declaration.name.to_owned(),
            class,
            detail: if class == Class::Struct { String::new() } else { self.summary(declaration) },
            whole: self.range_in(file, declaration.whole.to(declaration.span)).unwrap_or(range.clone()),
            range,
            children: fields.filter_map(|field| self.symbol(file, field)).collect(),
        })
    }

    /// The tokens of `file` whose class is known, in order.
    pub fn tokens(&self, file: &str) -> Vec<Token> {
        let token = |piece: sksl_syntax::Piece| {
            let (range, meaning) = (self.range_in(file, piece.span)?, self.index.meaning(piece.span));
            let class = match (piece.kind, meaning) {
                (PieceKind::Comment, _) => Class::Comment,
                (PieceKind::Number, _) => Class::Number,
                (_, Some(Meaning::Declared(id))) => Class::of(self.index.declaration(id)),
                (_, Some(Meaning::Builtin(builtin))) => Class::of_builtin(builtin),
                (PieceKind::Word, None) if self.is_keyword(self.index.tokens_before(piece.span.start)) => {
                    Class::Keyword
                }
                (PieceKind::Word | PieceKind::Symbol, None) => return None,
            };
            let is_declaration = self.index.declared_at(piece.span).is_some();
            let is_builtin = matches!(meaning, Some(Meaning::Builtin(_)));
            Some(Token { range, class, is_declaration, is_builtin })
        };
        sksl_syntax::scan(self.text, 0).filter_map(token).collect()
    }
}
