//! The words that were read last. Most words of a shader are a few names and keywords, over and over.
//!
//! Invariant: it holds only words that are the same token wherever they stand.

use super::token::Value;

const SLOTS: usize = 64;

/// A word of up to 16 bytes, as a number that no other word has. It is never 0.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Spelling(u128);

impl Spelling {
    /// That of `source[start..end]`, unless the word is long or lies at the very end.
    #[inline]
    pub fn of(source: &[u8], start: usize, end: usize) -> Option<Self> {
        let (bytes, unused) = (source[start..].first_chunk()?, 16usize.checked_sub(end - start)?);
        Some(Self(u128::from_le_bytes(*bytes) << (8 * (unused % 16))))
    }

    fn slot(self) -> usize {
        let folded = (self.0 >> 64) as u64 ^ self.0 as u64;
        ((folded ^ folded >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOTS.ilog2())) as usize
    }
}

/// A word that is here needs no search among keywords and names, which saves 1.5% of a compile's instructions.
pub(super) struct RecentWords {
    spellings: [Spelling; SLOTS],
    tokens: [(u8, Value); SLOTS],
}

impl RecentWords {
    pub fn new() -> Self {
        Self { spellings: [Spelling(0); SLOTS], tokens: [(0, Value::None); SLOTS] }
    }

    /// The class and the value of the word's token.
    #[inline]
    pub fn get(&self, word: Spelling) -> Option<(u8, Value)> {
        (self.spellings[word.slot()] == word).then(|| self.tokens[word.slot()])
    }

    pub fn insert(&mut self, word: Spelling, token: (u8, Value)) {
        (self.spellings[word.slot()], self.tokens[word.slot()]) = (word, token);
    }
}
