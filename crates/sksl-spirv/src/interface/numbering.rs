//! Hands out the lowest locations and bindings that the program has not taken itself.

use std::collections::BTreeMap;

use sksl_ir::Variable;
use sksl_syntax::{Qualifier, Span};

use super::role::role;
use super::value::Slot;

const BINDING_QUALIFIERS: [Qualifier; 3] = [Qualifier::Binding, Qualifier::Texture, Qualifier::Sampler];

/// Numbers, taken in runs.
#[derive(Default)]
pub(super) struct Numbers {
    /// By the first number of a run: its end, and who took it.
    taken: BTreeMap<u64, (u64, Span)>,
    /// All below this are taken.
    first_gap: u64,
}

impl Numbers {
    fn overlap(&self, first: u64, count: u64) -> Option<(u64, Span)> {
        self.taken.range(..first + count).next_back().map(|(_, &run)| run).filter(|&(end, _)| end > first)
    }

    /// Takes `count` numbers from `first`, or says who has one of them.
    pub fn take(&mut self, first: u64, count: u64, owner: Span) -> Result<(), Span> {
        if let Some((_, other)) = self.overlap(first, count) {
            return Err(other);
        }
        self.taken.insert(first, (first + count, owner));
        Ok(())
    }

    /// Takes the lowest `count` numbers in a row that are free, and returns the first.
    pub fn take_lowest(&mut self, count: u64, owner: Span) -> u64 {
        while let Some(&(end, _)) = self.taken.get(&self.first_gap) {
            self.first_gap = end;
        }
        let mut first = self.first_gap;
        while let Some((end, _)) = self.overlap(first, count) {
            first = end;
        }
        self.taken.insert(first, (first + count, owner));
        first
    }
}

/// The bindings of each descriptor set, and the indices of input attachments.
#[derive(Default)]
pub(super) struct Bindings {
    sets: BTreeMap<u32, Numbers>,
    attachments: Numbers,
}

pub(super) fn set_of(variable: &Variable) -> u32 {
    variable.layout.get(Qualifier::Set).unwrap_or(0)
}

/// An array is one binding, but each of its elements is an attachment.
fn attachments_in(variable: &Variable) -> u64 {
    variable.ty.part_count().max(1).into()
}

impl Bindings {
    /// Sets aside the numbers that resources ask for. Two may ask for the same; a lint has said so.
    pub fn new<'a>(globals: impl Iterator<Item = &'a Variable<'a>>) -> Self {
        let mut this = Self::default();
        for variable in globals.filter(|global| role(global).has_binding()) {
            for entry in variable.layout.0 {
                let (numbers, count) = if BINDING_QUALIFIERS.contains(&entry.qualifier) {
                    (this.sets.entry(set_of(variable)).or_default(), 1)
                } else if entry.qualifier == Qualifier::InputAttachmentIndex {
                    (&mut this.attachments, attachments_in(variable))
                } else {
                    continue;
                };
                let _ = numbers.take(entry.value.into(), count, entry.span);
            }
        }
        this
    }

    /// The lowest free binding of a set.
    pub fn next(&mut self, set: u32) -> Slot {
        Slot { set, binding: self.sets.entry(set).or_default().take_lowest(1, Span::default()) as u32 }
    }

    /// The binding that `variable` asks for, or else the lowest free one of its set.
    pub fn of(&mut self, variable: &Variable) -> Slot {
        let set = set_of(variable);
        let asked = BINDING_QUALIFIERS.into_iter().find_map(|qualifier| variable.layout.get(qualifier));
        asked.map_or_else(|| self.next(set), |binding| Slot { set, binding })
    }

    pub fn attachment_of(&mut self, variable: &Variable) -> u32 {
        let asked = variable.layout.get(Qualifier::InputAttachmentIndex);
        asked.unwrap_or_else(|| self.attachments.take_lowest(attachments_in(variable), variable.span) as u32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_fill_the_lowest_gap_that_fits() {
        let (mut numbers, owner) = (Numbers::default(), Span::new(1, 2));
        assert_eq!(numbers.take(1, 2, owner), Ok(()));
        assert_eq!(numbers.take(2, 4, Span::default()), Err(owner));
        assert_eq!([2, 1, 1].map(|count| numbers.take_lowest(count, owner)), [3, 0, 5]);
    }
}
