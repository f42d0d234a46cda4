//! Where a name is declared and used.

use sksl_syntax::Span;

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
        let reference = |span: Span| {
            Some(Reference {
                place: self.place(span)?,
                is_declaration: self.index.declared_at(span).is_some(),
                is_write: self.index.is_written(span),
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
}
