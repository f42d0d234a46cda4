//! A whole file at once: its declarations, and the class of each token.

use std::ops::Range;

use sksl_syntax::{PieceKind, scan};

use super::definitions::Definition;
use super::resolve::Meaning;
use super::{Class, Queries};

/// A global declaration, or a field.
#[derive(Clone, Debug, PartialEq)]
pub struct Symbol {
    /// Its name.
    pub name: String,
    /// What it is.
    pub class: Class,
    /// Its declaration, on one line.
    pub detail: String,
    /// The bytes of all of it, and of its name.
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
        let all = &self.definitions.all;
        let global = |(number, it): (usize, &Definition)| {
            let fields = all[number + 1..]
                .iter()
                .take_while(|field| field.parent == Some(number) && field.class == Class::Field);
            Some(Symbol {
                children: fields.filter_map(|it| self.symbol(file, it)).collect(),
                ..self.symbol(file, it)?
            })
        };
        all.iter().enumerate().filter(|(_, it)| it.parent.is_none()).filter_map(global).collect()
    }

    fn symbol(&self, file: &str, it: &Definition) -> Option<Symbol> {
        let range = self.range_in(file, it.span)?;
        let whole = self.range_in(file, it.whole.to(it.span)).unwrap_or(range.clone());
        let detail = if it.class == Class::Struct { String::new() } else { self.declaration(it) };
        Some(Symbol { name: it.name.to_owned(), class: it.class, detail, whole, range, children: Vec::new() })
    }

    /// The tokens of `file` whose class is known, in order.
    pub fn tokens(&self, file: &str) -> Vec<Token> {
        let mut number = 0;
        let token = |piece: sksl_syntax::Piece| {
            number += usize::from(piece.kind != PieceKind::Comment);
            let range = self.range_in(file, piece.span)?;
            let (class, is_builtin) = match piece.kind {
                PieceKind::Comment => (Class::Comment, false),
                PieceKind::Number => (Class::Number, false),
                PieceKind::Symbol => return None,
                PieceKind::Word => match self.meaning(number - 1) {
                    Meaning::Declared(it) => (self.definitions.all[it].class, false),
                    Meaning::Builtin(class) => (class, true),
                    Meaning::Keyword => (Class::Keyword, false),
                    Meaning::Unknown => return None,
                },
            };
            Some(Token {
                range,
                class,
                is_declaration: self.definitions.at(piece.span).is_some(),
                is_builtin,
            })
        };
        scan(self.text, 0).filter_map(token).collect()
    }
}
