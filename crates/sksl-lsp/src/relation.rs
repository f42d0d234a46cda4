//! A relation of many to many, such as which files read which.
//!
//! Invariant: a change or a look-up costs as much as the pairs that it concerns, however many there are in all.

use std::collections::BTreeSet;
use std::hash::Hash;

use rustc_hash::FxHashMap;

#[derive(Clone, Default)]
pub(crate) struct Relation<Source, Target> {
    targets: FxHashMap<Source, Vec<Target>>,
    sources: FxHashMap<Target, BTreeSet<Source>>,
}

impl<Source: Clone + Hash + Ord, Target: Clone + Hash + Eq> Relation<Source, Target> {
    /// Relates `source` to just these targets.
    pub fn set(&mut self, source: &Source, targets: Vec<Target>) {
        for old in self.targets.remove(source).unwrap_or_default() {
            if let Some(sources) = self.sources.get_mut(&old)
                && sources.remove(source)
                && sources.is_empty()
            {
                self.sources.remove(&old);
            }
        }
        for target in &targets {
            self.sources.entry(target.clone()).or_default().insert(source.clone());
        }
        if !targets.is_empty() {
            self.targets.insert(source.clone(), targets);
        }
    }

    /// In order.
    pub fn sources_of(&self, target: &Target) -> impl Iterator<Item = &Source> + use<'_, Source, Target> {
        self.sources.get(target).into_iter().flatten()
    }
}
