//! Interned identifiers.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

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
    first: Span,
    poisoned_by: Option<Reported>,
}

/// The identifiers of one source.
#[derive(Clone, Debug, Default)]
pub struct Names<'a> {
    numbers: HashTable<Name>,
    entries: Vec<Entry<'a>>,
}

fn hash(text: &str) -> u64 {
    FxBuildHasher.hash_one(text.as_bytes())
}

impl<'a> Names<'a> {
    pub(crate) fn with_capacity(capacity: usize) -> Self {
        Self { numbers: HashTable::with_capacity(capacity), entries: Vec::with_capacity(capacity) }
    }

    /// The name for `text`, and whether it is new.
    #[inline]
    pub(crate) fn intern(&mut self, text: &'a str, span: Span) -> (Name, bool) {
        let text_hash = hash(text);
        if let Some(&name) = self.numbers.find(text_hash, |name| self.text(*name) == text) {
            return (name, false);
        }
        let name = Name(self.entries.len() as u32);
        self.entries.push(Entry { text, first: span, poisoned_by: None });
        self.numbers.insert_unique(text_hash, name, |name| hash(self.entries[name.index()].text));
        (name, true)
    }

    pub(crate) fn poison(&mut self, name: Name, reported: Reported) {
        self.entries[name.index()].poisoned_by = Some(reported);
    }

    pub(crate) fn poison_all(&mut self, reported: Reported) {
        self.entries.iter_mut().for_each(|entry| entry.poisoned_by = Some(reported));
    }

    /// The error that already explains why this name may be undeclared: it is reserved, a macro, or in
    /// skipped text.
    pub fn poisoned_by(&self, name: Name) -> Option<Reported> {
        self.entries[name.index()].poisoned_by
    }

    /// The name as written.
    pub fn text(&self, name: Name) -> &'a str {
        self.entries[name.index()].text
    }

    /// The name written as `text`, if the source has it.
    pub fn find(&self, text: &str) -> Option<Name> {
        self.numbers.find(hash(text), |name| self.text(*name) == text).copied()
    }

    /// Every name with its text and its first occurrence, by number.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Name, &'a str, Span)> + '_ {
        self.entries.iter().enumerate().map(|(number, entry)| (Name(number as u32), entry.text, entry.first))
    }
}
