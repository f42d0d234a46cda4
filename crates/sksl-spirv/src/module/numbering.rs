//! The table that finds an instruction by its hash.
//!
//! Invariant: at most half of its slots are taken, so a search ends soon. A general hash table, which must also
//! handle removal, costs 2% more of a compile's instructions.

use super::builder::{Id, NONE};

#[derive(Default)]
pub(super) struct Numbering {
    /// Each hash with its instruction, in its own slot or in the next one that was free. The length is a power of 2.
    slots: Vec<(u32, Id)>,
    room: usize,
}

impl Numbering {
    pub fn with_capacity(entries: usize) -> Self {
        let room = entries.next_power_of_two();
        Self { slots: vec![(0, NONE); 2 * room], room }
    }

    /// The entry for the instruction that has this `hash` and `is_wanted`. If there is none, this adds one that
    /// is `NONE`, which the caller must fill.
    #[inline(always)]
    pub fn entry(&mut self, hash: u32, is_wanted: impl Fn(Id) -> bool) -> &mut Id {
        if self.room == 0 {
            self.grow();
        }
        let (mut at, mask) = (hash as usize, self.slots.len() - 1);
        loop {
            at &= mask;
            match self.slots[at] {
                (_, NONE) => break (self.slots[at].0, self.room) = (hash, self.room - 1),
                (other, id) if other == hash && is_wanted(id) => break,
                _ => at += 1,
            }
        }
        &mut self.slots[at].1
    }

    #[cold]
    fn grow(&mut self) {
        let old = std::mem::replace(self, Self::with_capacity(self.slots.len()));
        for (hash, id) in old.slots.into_iter().filter(|&(_, id)| id != NONE) {
            *self.entry(hash, |_| false) = id;
        }
    }
}
