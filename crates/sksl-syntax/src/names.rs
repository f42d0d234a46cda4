//! Interned identifiers.

use rustc_hash::FxHashMap;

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
    excuse: Option<Reported>,
}

/// The identifiers of one source.
#[derive(Clone, Debug, Default)]
pub struct Names<'a> {
    numbers: FxHashMap<&'a str, Name>,
    entries: Vec<Entry<'a>>,
}

impl<'a> Names<'a> {
    pub(crate) fn with_capacity(capacity: usize) -> Self {
        let numbers = FxHashMap::with_capacity_and_hasher(capacity, Default::default());
        Self { numbers, entries: Vec::with_capacity(capacity) }
    }

    /// The name for `text`, and whether it is new.
    pub(crate) fn intern(&mut self, text: &'a str, span: Span) -> (Name, bool) {
        let fresh = Name(self.entries.len() as u32);
        let name = *self.numbers.entry(text).or_insert(fresh);
        if name == fresh {
            self.entries.push(Entry { text, first: span, excuse: None });
        }
        (name, name == fresh)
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
        self.numbers.get(text).copied()
    }

    /// Every name with its text and its first occurrence, by number.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Name, &'a str, Span)> + '_ {
        self.entries.iter().enumerate().map(|(number, entry)| (Name(number as u32), entry.text, entry.first))
    }
}
