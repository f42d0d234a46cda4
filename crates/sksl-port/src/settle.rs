//! Porting a source by the safe fixes of its diagnostics.
//!
//! Invariant: it ends on any input, whatever the fixes do, and the diagnostics that it returns are those
//! of the text that it returns.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::Range;

use sksl_driver::{Diagnostic, Options, Settings, Severity, rule_of};
use sksl_syntax::{Code, Rule};

use crate::glsl::Assumption;
use crate::playground::TRANSLATION;
use crate::ports::with_ports;
use crate::round::{Round, edits_of};

/// A check reports up to 1,000 errors, so this many rounds port files far larger than any real shader.
const MAX_ROUNDS: usize = 200;

/// What came of a port.
#[derive(Clone, Debug, Default)]
pub struct Upgraded {
    pub(crate) text: String,
    pub(crate) fixes: Vec<String>,
    pub(crate) notes: Vec<String>,
    pub(crate) assumed: Vec<Assumption>,
    pub(crate) diagnostics: Vec<Diagnostic>,
}

impl Upgraded {
    /// The new source.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The message of each fix that was applied, in the order of the rounds.
    pub fn fixes(&self) -> &[String] {
        &self.fixes
    }

    /// What the port has dropped or renamed.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The errors and warnings that are left. They point into [`text`](Self::text).
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// How many of the diagnostics are errors.
    pub fn errors(&self) -> usize {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.severity() == Severity::Error).count()
    }
}

/// Which of the sorted `ranges` holds all of `inner`.
pub fn enclosing(ranges: &[Range<usize>], inner: &Range<usize>) -> Option<usize> {
    let number = ranges.partition_point(|range| range.start <= inner.start).checked_sub(1)?;
    (inner.end <= ranges[number].end).then_some(number)
}

/// What a check says of a text.
pub struct Checked {
    /// Its errors and warnings.
    pub diagnostics: Vec<Diagnostic>,
    /// The parts that fixes may change, in order.
    pub editable: Vec<Range<usize>>,
}

/// Applies the first safe fix of every diagnostic, warnings included, and checks again, until none is left.
pub(crate) fn fixed(source: &str, options: &Options) -> Upgraded {
    let options = &with_ports(options.clone());
    let check = |text: &str| {
        let everything = 0..text.len();
        Checked { diagnostics: sksl_driver::check(text, options), editable: vec![everything] }
    };
    settle(source, check(source), options, |text| Some(check(text)))
}

/// Applies rounds of fixes until nothing changes, or `check` rejects the text of a round.
pub fn settle(
    source: &str,
    mut checked: Checked,
    options: &Options,
    check: impl Fn(&str) -> Option<Checked>,
) -> Upgraded {
    let mut text = source.to_owned();
    let mut fixes = Vec::new();
    if checked.diagnostics.iter().any(|diagnostic| diagnostic.severity() == Severity::Error) {
        let is_too_long = |error: &Diagnostic| rule_of(error) == Rule::Code(Code::SourceTooLong);
        let fits = |checked: &Checked| !checked.diagnostics.iter().any(is_too_long);
        let name = &Settings::of(options).file_name;
        let mut progress = Progress::starting_at(source);
        loop {
            let (next, applied) = one_round(&text, name, &checked);
            let Some(rechecked) = progress.admits(&next).then(|| check(&next)).flatten().filter(fits) else {
                break;
            };
            fixes.extend(applied);
            text = next;
            checked = rechecked;
        }
    }
    Upgraded { text, fixes, diagnostics: checked.diagnostics, ..Upgraded::default() }
}

/// The text after the fixes that go together, and their messages. Only the file called `name` changes.
fn one_round(text: &str, name: &str, checked: &Checked) -> (String, Vec<String>) {
    let mut round = Round::default();
    let fixes = checked.diagnostics.iter().filter_map(|diagnostic| {
        diagnostic.fixes().find(|fix| {
            fix.is_safe()
                && fix
                    .edits()
                    .all(|edit| edit.file() == name && enclosing(&checked.editable, &edit.range()).is_some())
        })
    });
    let mut fixes = Vec::from_iter(fixes);
    // A translation has made all other fixes needless, or wrong.
    if fixes.iter().any(|fix| fix.message() == TRANSLATION) {
        fixes.retain(|fix| fix.message() == TRANSLATION);
    }
    let taken = fixes.into_iter().filter(|&fix| round.take(edits_of(fix)));
    let messages = taken.map(|fix| fix.message().to_owned()).collect();
    (round.apply(text), messages)
}

/// The hashes of the texts so far.
struct Progress(HashSet<u64>);

impl Progress {
    fn starting_at(source: &str) -> Self {
        let mut progress = Self(HashSet::new());
        progress.admits(source);
        progress
    }

    /// Whether `text` is new, and a round is left for it.
    fn admits(&mut self, text: &str) -> bool {
        let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(text);
        self.0.len() <= MAX_ROUNDS && self.0.insert(hash)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fixes_that_undo_each_other_end() {
        let mut progress = Progress::starting_at("a");
        assert_eq!(["b", "c", "a"].map(|text| progress.admits(text)), [true, true, false]);
    }

    #[test]
    fn fixes_that_never_settle_end() {
        let mut progress = Progress::starting_at("");
        assert_eq!((1..).take_while(|&length| progress.admits(&"a".repeat(length))).count(), MAX_ROUNDS);
    }
}
