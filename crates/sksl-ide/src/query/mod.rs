//! The answers that an editor asks for, in bytes and names of files. Nothing here knows a protocol.
//!
//! Invariant: every query works on any text. Names are resolved by the scopes of the syntax tree, so also in
//! code that does not parse; types, values and overloads are the compiler's own, where it found any.

mod colors;
mod completion;
mod definitions;
mod docs;
mod hover;
mod outline;
mod references;
mod resolve;
mod signature;

use std::ops::Range;

use rustc_hash::FxHashMap;
use sksl::internal::View;
use sksl_ir::{Expr, Overload, Variable};
use sksl_syntax::ast::Item;
use sksl_syntax::{Piece, PieceKind, Span, scan};

pub use colors::{Swatch, color_text};
pub use completion::Completion;
use definitions::Definitions;
pub use hover::Hover;
pub use outline::{Symbol, Token};
pub use references::Reference;
pub use signature::{Signature, SignatureHelp};

/// A byte of one of a program's files, which is named as in its diagnostics.
#[derive(Clone, Copy, Debug)]
pub struct At<'a> {
    /// The file.
    pub file: &'a str,
    /// The byte.
    pub offset: usize,
}

/// Some bytes of one of a program's files.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    /// The file.
    pub file: String,
    /// The bytes.
    pub range: Range<usize>,
}

/// What a piece of text is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// A variable that can change.
    Variable,
    /// A `const`.
    Constant,
    /// A uniform, a child or another resource.
    Uniform,
    /// A function's parameter.
    Parameter,
    /// A field, or a swizzle.
    Field,
    /// A function.
    Function,
    /// A child's `eval`.
    Method,
    /// A struct or an interface block.
    Struct,
    /// A built-in type.
    Type,
    /// A keyword, a layout qualifier or a directive.
    Keyword,
    /// A number.
    Number,
    /// A comment.
    Comment,
}

/// A program that is ready for questions.
pub struct Queries<'a> {
    view: &'a View<'a>,
    text: &'a str,
    /// All but the comments.
    tokens: Vec<Piece<'a>>,
    definitions: Definitions<'a>,
    expressions: FxHashMap<Span, &'a Expr<'a>>,
    variables: FxHashMap<Span, &'a Variable<'a>>,
    overloads: FxHashMap<Span, &'a Overload<'a>>,
    is_strict: bool,
}

/// Reads `source` and its other files, and lets `ask` put questions about them.
pub fn inspect<T>(source: &str, options: &sksl::Options, ask: impl FnOnce(&Queries) -> T) -> T {
    sksl::internal::inspect(source, options, |view| {
        let (text, index) = (view.ast.source, &view.index);
        let tokens: Vec<_> = scan(text, 0).filter(|piece| piece.kind != PieceKind::Comment).collect();
        ask(&Queries {
            definitions: Definitions::new(view, &tokens),
            expressions: index.expressions.iter().map(|&it| (it.span, it)).collect(),
            variables: index.variables.iter().map(|&it| (it.span, it)).collect(),
            overloads: index.functions.iter().map(|(span, it)| (*span, it)).collect(),
            is_strict: view.checked_as.is_effect()
                && !view.ast.items.iter().any(|it| matches!(it, Item::Version(300, _))),
            view,
            text,
            tokens,
        })
    })
}

impl Queries<'_> {
    /// Whether the file of this name is a part of the program.
    pub fn has_file(&self, name: &str) -> bool {
        self.view.has_file(name)
    }

    fn offset(&self, at: At) -> Option<u32> {
        self.view.offset_of(at.file, at.offset)
    }

    fn place(&self, span: Span) -> Option<Place> {
        self.view.locate(span).map(|(file, range)| Place { file: file.to_owned(), range })
    }

    /// The bytes of `span`, if it lies in `file`.
    fn range_in(&self, file: &str, span: Span) -> Option<Range<usize>> {
        self.view.locate(span).filter(|(name, _)| *name == file).map(|(_, range)| range)
    }

    /// The text of the token number `at`; empty if there is none.
    fn token(&self, at: usize) -> &str {
        self.tokens.get(at).map_or("", |it| it.text)
    }

    /// The number of the word that `offset` lies in or at either end of.
    fn word_at(&self, offset: u32) -> Option<usize> {
        let after = self.tokens.partition_point(|it| it.span.start <= offset);
        (after.saturating_sub(2)..after)
            .rfind(|&at| self.tokens[at].kind == PieceKind::Word && offset <= self.tokens[at].span.end)
    }

    /// The number of the innermost `(` that is open before the token `at`, and the commas since it.
    fn open_parenthesis(&self, at: usize) -> Option<(usize, usize)> {
        let (mut depth, mut commas) = (0, 0);
        for number in (0..at).rev().take(2000) {
            match self.token(number) {
                ";" | "{" | "}" => return None,
                ")" | "]" => depth += 1,
                "(" if depth == 0 => return Some((number, commas)),
                "[" if depth == 0 => commas = 0,
                "(" | "[" => depth -= 1,
                "," if depth == 0 => commas += 1,
                _ => {}
            }
        }
        None
    }

    /// Whether the token `at` stands where the name of a layout qualifier does.
    fn is_qualifier(&self, at: usize) -> bool {
        matches!(self.token(at.wrapping_sub(1)), "(" | ",")
            && self.tokens[..at].iter().rev().take(40).any(|it| it.text == "layout")
            && self.open_parenthesis(at).is_some_and(|(open, _)| self.token(open.wrapping_sub(1)) == "layout")
    }
}
