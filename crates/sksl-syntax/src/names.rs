//! Interned identifiers.

use hashbrown::HashTable;

use crate::{Reported, Span};

/// An identifier, numbered densely from 0 so that tables of names are plain vectors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Name(u32);

impl Name {
    /// The name's number.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug)]
struct Entry<'a> {
    text: &'a str,
    key: u64,
    first: Span,
    excuse: Option<Reported>,
}

/// The identifiers of one source.
#[derive(Clone, Debug, Default)]
pub struct Names<'a> {
    numbers: HashTable<Name>,
    entries: Vec<Entry<'a>>,
}

/// A hash of `text`. No two texts of one length share it, unless they are longer than eight bytes.
#[inline]
fn key(text: &str) -> u64 {
    let mix = |key: u64, word: u64| (key.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let bytes = text.as_bytes();
    let key = match (bytes.first_chunk().zip(bytes.last_chunk()), bytes.last_chunk()) {
        (_, Some(&last)) if bytes.len() > 8 => {
            let words = bytes.as_chunks().0.iter().chain([&last]);
            words.map(|&word| u64::from_le_bytes(word)).fold(0, mix)
        }
        (Some((&start, &end)), _) => {
            mix(0, u64::from(u32::from_le_bytes(start)) << 32 | u64::from(u32::from_le_bytes(end)))
        }
        _ => mix(0, bytes.iter().fold(0, |word, &byte| word << 8 | u64::from(byte))),
    };
    key ^ key >> 32
}

impl<'a> Names<'a> {
    pub(crate) fn with_capacity(capacity: usize) -> Self {
        Self { numbers: HashTable::with_capacity(capacity), entries: Vec::with_capacity(capacity) }
    }

    /// The name for `text`, and whether it is new.
    #[inline]
    pub(crate) fn intern(&mut self, text: &'a str, span: Span) -> (Name, bool) {
        let key = key(text);
        match self.find_keyed(text, key) {
            Some(name) => (name, false),
            None => (self.add(Entry { text, key, first: span, excuse: None }), true),
        }
    }

    #[inline(never)]
    fn add(&mut self, entry: Entry<'a>) -> Name {
        let name = Name(self.entries.len() as u32);
        self.numbers.insert_unique(entry.key, name, |name| self.entries[name.index()].key);
        self.entries.push(entry);
        name
    }

    pub(crate) fn set_excuse(&mut self, name: Name, reported: Reported) {
        self.entries[name.index()].excuse = Some(reported);
    }

    pub(crate) fn excuse_all(&mut self, reported: Reported) {
        self.entries.iter_mut().for_each(|entry| entry.excuse = Some(reported));
    }

    /// The error that already explains why this name may be undeclared: it is reserved, a macro, or in
    /// skipped text.
    pub fn excuse(&self, name: Name) -> Option<Reported> {
        self.entries[name.index()].excuse
    }

    /// The name as written.
    pub fn text(&self, name: Name) -> &'a str {
        self.entries[name.index()].text
    }

    /// The name written as `text`, if the source has it.
    pub fn find(&self, text: &str) -> Option<Name> {
        self.find_keyed(text, key(text))
    }

    #[inline]
    fn find_keyed(&self, text: &str, key: u64) -> Option<Name> {
        let is_it =
            |it: &Entry| it.key == key && it.text.len() == text.len() && (text.len() <= 8 || it.text == text);
        self.numbers.find(key, |name| is_it(&self.entries[name.index()])).copied()
    }

    /// Every name with its text and its first occurrence, by number.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Name, &'a str, Span)> + '_ {
        self.entries.iter().enumerate().map(|(number, entry)| (Name(number as u32), entry.text, entry.first))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn texts_that_differ_in_one_byte_or_in_length_are_different_names() {
        let change = |length| {
            (0..=length).map(move |at| (0..length).map(|it| ['a', 'b'][usize::from(it == at)]).collect())
        };
        let texts: Vec<String> = (0..20).flat_map(change).collect();
        let mut names = Names::default();
        for (number, text) in texts.iter().enumerate() {
            assert_eq!(names.intern(text, Span::default()), (Name(number as u32), true), "{text}");
        }
        assert!(texts.iter().all(|text| names.find(text).is_some_and(|name| names.text(name) == text)));
    }
}
