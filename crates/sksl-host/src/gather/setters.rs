//! From what a run has seen done with handles to what is expected of shaders.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use sksl_syntax::Span;

use super::{Gatherer, MAX_WORLDS};
use crate::Embedded;
use crate::run::When;
use crate::run::value::{Site, Value};
use crate::text::{MAX_SIZE, Worlds, spell};
use crate::toolkit::{Claim, Handle, Log, Toolkit, Use};
use crate::uniforms::Expectation;

impl<'a> Gatherer<'a, '_> {
    pub(super) fn expect(&mut self) {
        let (log, toolkits) = (self.log, &self.log.toolkits);
        let complete =
            toolkits.holders.iter().filter_map(|&(handle, when)| all_given(toolkits, handle, when));
        let complete = Vec::from_iter(complete);
        // Each with the number of its file. It becomes `None` once some receiver is not known.
        let (mut expectations, mut numbers) = (Vec::new(), FxHashMap::default());
        for used in toolkits.uses.iter().chain(&complete).filter(|used| !log.is_superseded(used.when)) {
            let Some(owner) = self.owner(&[used.site]) else { continue };
            // Code that is guarded may be meant for only some of the shaders that reach it.
            let is_for_each = !used.when.is_guarded || matches!(used.claim, Claim::NeedsOnly(..));
            let group = (used.site.key(), used.claim.clone(), is_for_each.then(|| used.receiver.key()));
            let number = *numbers.entry(group).or_insert_with(|| {
                let (file, span, claim) = (Arc::clone(used.site.file()), used.site.span, used.claim.clone());
                expectations.push((owner, Some(Expectation { file, span, claim, shaders: Vec::new() })));
                expectations.len() - 1
            });
            let expectation = &mut expectations[number].1;
            expectation.take_if(|expectation| self.add_receivers(used, &mut expectation.shaders).is_none());
        }
        for (owner, expectation) in expectations {
            let expectation = expectation.filter(|expectation| !expectation.shaders.is_empty());
            self.gathered.found[owner].expectations.extend(expectation);
        }
    }

    /// Adds each shader that the receiver may be. `None` if it may be anything else.
    fn add_receivers(&mut self, used: &Use<'a>, shaders: &mut Vec<(Toolkit, Arc<Embedded>)>) -> Option<()> {
        let mut worlds = Worlds::default();
        for _ in 0..MAX_WORLDS {
            match worlds.resolve(used.receiver) {
                Value::Null | Value::Never => {}
                Value::Handle(handle) => {
                    let size = handle.text.value.traits().map_or(0, |traits| traits.size);
                    self.budget = self.budget.checked_sub(size).filter(|_| size <= MAX_SIZE)?;
                    if let Some(form) =
                        spell(handle.text, &mut worlds).filter(|_| worlds.allows(used.when.path))
                    {
                        let home = form.home().filter(|_| form.unknowns.is_empty())?;
                        let shader =
                            self.shaders.get(&(home.key(), form.map.text().to_owned(), handle.kind))?;
                        if shaders.iter().all(|(_, other)| !Arc::ptr_eq(other, shader)) {
                            shaders.push((handle.toolkit, Arc::clone(shader)));
                        }
                    }
                }
                _ if worlds.allows(used.when.path) => return None,
                _ => {}
            }
            if !worlds.advance() {
                return (!worlds.is_cut_short).then_some(());
            }
        }
        None
    }
}

/// The claim that a shader needs no more than it is given, if it is used and all its uses are in sight.
fn all_given<'a>(log: &Log<'a>, handle: &'a Handle<'a>, when: When<'a>) -> Option<Use<'a>> {
    let is_in_sight =
        !log.exposed.contains(&handle.key()) && log.in_fields.get(&handle.key()) != Some(&false);
    let given = log.given.get(&handle.key()).filter(|_| is_in_sight)?;
    let mut names = Vec::from_iter(given.union(&log.given_to_others).cloned());
    names.sort_unstable();
    // It is the call's name that is marked, and not a text in it.
    let (name, start) = (handle.site.place().text().split('(').next()?, handle.site.span.range().start);
    let site = Site { span: Span::new(start, start + name.len()), ..handle.site };
    Some(Use { receiver: Value::Handle(handle), claim: Claim::NeedsOnly(handle.takes, names), site, when })
}
