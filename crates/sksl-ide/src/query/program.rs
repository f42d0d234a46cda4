//! A program that is ready for questions, and how to get from a place in a file to its tokens.

use std::ops::Range;

use sksl_driver::{Settings, View};
use sksl_ir::{Declaration, DeclarationId, Index, Meaning};
use sksl_syntax::{Piece, PieceKind, Span};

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

/// A program that is ready for questions.
pub struct Queries<'a> {
    pub(super) view: &'a View<'a>,
    pub(super) index: &'a Index<'a>,
    pub(super) text: &'a str,
    /// All but the comments.
    pub(super) tokens: &'a [Piece<'a>],
    pub(super) settings: Settings,
}

/// Reads `source` and its other files, and lets `ask` put questions about them.
pub fn inspect<T>(source: &str, options: &sksl::Options, ask: impl FnOnce(&Queries) -> T) -> T {
    sksl_driver::inspect(source, options, |view| {
        ask(&Queries {
            view,
            index: &view.index,
            text: view.ast.source,
            tokens: &view.index.tokens,
            settings: Settings::of(options).clone(),
        })
    })
}

impl<'a> Queries<'a> {
    /// Whether the file of this name is a part of the program.
    pub fn has_file(&self, name: &str) -> bool {
        self.view.map.files().any(|file| file.name == name)
    }

    pub(super) fn offset(&self, at: At) -> Option<u32> {
        self.view.map.offset_of(at.file, at.offset)
    }

    pub(super) fn place(&self, span: Span) -> Option<Place> {
        let place = self.view.map.editable(span)?;
        Some(Place { file: place.file.name.clone(), range: place.span.range() })
    }

    /// The bytes of `span`, if it lies in `file`.
    pub(super) fn range_in(&self, file: &str, span: Span) -> Option<Range<usize>> {
        self.view.map.editable(span).filter(|place| place.file.name == file).map(|place| place.span.range())
    }

    /// The text of the token number `at`; empty if there is none.
    pub(super) fn token(&self, at: usize) -> &str {
        self.tokens.get(at).map_or("", |token| token.text)
    }

    /// The number of the word that `offset` lies in or at either end of.
    pub(super) fn word_at(&self, offset: u32) -> Option<usize> {
        let after = self.index.tokens_before(offset + 1);
        (after.saturating_sub(2)..after)
            .rfind(|&at| self.tokens[at].kind == PieceKind::Word && offset <= self.tokens[at].span.end)
    }

    /// What the token number `at` means, if it is a name that is known.
    pub(super) fn meaning(&self, at: usize) -> Option<Meaning> {
        self.index.meaning(self.tokens[at].span)
    }

    /// The `first` declaration of something, and any others.
    pub(super) fn declarations_of(&self, first: DeclarationId) -> impl Iterator<Item = &'a Declaration<'a>> {
        self.index.declarations.iter().filter(move |declaration| declaration.first == first)
    }

    /// The number of the innermost `(` that is open before the token `at`, and the commas since it.
    pub(super) fn open_parenthesis(&self, at: usize) -> Option<(usize, usize)> {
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
    pub(super) fn is_qualifier(&self, at: usize) -> bool {
        matches!(self.token(at.wrapping_sub(1)), "(" | ",")
            && self.tokens[..at].iter().rev().take(40).any(|token| token.text == "layout")
            && self.open_parenthesis(at).is_some_and(|(open, _)| self.token(open.wrapping_sub(1)) == "layout")
    }

    /// Whether the word number `at` is a keyword, a directive or a layout qualifier.
    pub(super) fn is_keyword(&self, at: usize) -> bool {
        let before = self.token(at.wrapping_sub(1));
        self.meaning(at).is_none()
            && before != "."
            && (before == "#" || sksl_syntax::is_keyword(self.token(at)) || self.is_qualifier(at))
    }
}
