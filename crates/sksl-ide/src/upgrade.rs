//! Porting a source by the safe fixes of its diagnostics.
//!
//! Invariant: it ends on any input, whatever the fixes do, and the diagnostics that it returns are those
//! of the text that it returns.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::Range;

use sksl::{Diagnostic, Options, Severity};
use sksl_driver::Settings;
use sksl_host::{Embedded, Found, Host};
use sksl_syntax::File;

use crate::edits::{self, Round};

/// A check reports up to 1,000 errors, so this many rounds port files far larger than any real shader.
const MAX_ROUNDS: usize = 200;
/// The error for a source that is too long.
const TOO_LONG: &str = "E0107";

/// What came of [`upgrade`].
#[derive(Clone, Debug)]
pub struct Upgraded {
    text: String,
    fixes: Vec<String>,
    diagnostics: Vec<Diagnostic>,
    skipped: usize,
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

    /// The errors and warnings that are left. They point into [`text`](Self::text).
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// How many shaders of a host file were left alone, since their text is not known.
    pub fn skipped(&self) -> usize {
        self.skipped
    }

    /// How many of the diagnostics are errors.
    pub fn errors(&self) -> usize {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.severity() == Severity::Error).count()
    }
}

/// Applies the first safe fix of every diagnostic, warnings included, and checks again, until no safe fix
/// is left. A source without errors stays as it is.
///
/// ```
/// let upgraded = sksl_ide::upgrade("const float half_pi = 1.57f;", &sksl::Options::new());
/// assert_eq!(upgraded.text(), "const float half_pi = 1.57;");
/// ```
pub fn upgrade(source: &str, options: &Options) -> Upgraded {
    let first = Checked::whole(source, options);
    settle(source, first, options, |text| Some(Checked::whole(text, options)))
}

/// As [`upgrade`], for each shader with errors in the string literals of `source`. A fix is applied only
/// if the literal can hold its text as it stands, and all else in the file stays as it is.
pub fn upgrade_literals(host: Host, source: &str, options: &Options) -> Upgraded {
    let name = &*Settings::of(options).file_name;
    let found = sksl_host::find(host, &File::new(name, source));
    let (literals, diagnostics) = (literals_of(&found), found.check(options));
    let errors = diagnostics.iter().filter(|diagnostic| diagnostic.severity() == Severity::Error);
    let places = errors.filter_map(|error| error.labels().find(|label| label.is_primary()));
    let own_places = places.filter(|label| label.file() == name);
    let broken: HashSet<usize> =
        own_places.filter_map(|label| enclosing(&literals, &label.range())).collect();
    let only_broken = |literals: Vec<Range<usize>>| {
        let numbered = literals.into_iter().enumerate();
        numbered.filter(|(number, _)| broken.contains(number)).map(|(_, literal)| literal).collect()
    };

    let frame = outside(source, &literals);
    let first = Checked { diagnostics, editable: only_broken(literals) };
    let upgraded = settle(source, first, options, |text| {
        let found = sksl_host::find(host, &File::new(name, text));
        let literals = literals_of(&found);
        (outside(text, &literals) == frame)
            .then(|| Checked { diagnostics: found.check(options), editable: only_broken(literals) })
    });
    Upgraded { skipped: found.skipped, ..upgraded }
}

/// The bodies of the shaders' literals, in order.
fn literals_of(found: &Found) -> Vec<Range<usize>> {
    let mut literals = Vec::from_iter(found.shaders.iter().map(Embedded::range));
    literals.sort_by_key(|literal| literal.start);
    literals
}

/// The texts before, between and after `literals`.
fn outside<'t>(text: &'t str, literals: &[Range<usize>]) -> Vec<Option<&'t str>> {
    let starts = [0].into_iter().chain(literals.iter().map(|literal| literal.end));
    let ends = literals.iter().map(|literal| literal.start).chain([text.len()]);
    starts.zip(ends).map(|(start, end)| text.get(start..end)).collect()
}

/// Which of the sorted `ranges` holds all of `inner`.
fn enclosing(ranges: &[Range<usize>], inner: &Range<usize>) -> Option<usize> {
    let number = ranges.partition_point(|range| range.start <= inner.start).checked_sub(1)?;
    (inner.end <= ranges[number].end).then_some(number)
}

/// What a check says of a text.
struct Checked {
    diagnostics: Vec<Diagnostic>,
    /// The parts that fixes may change, in order.
    editable: Vec<Range<usize>>,
}

impl Checked {
    fn whole(text: &str, options: &Options) -> Self {
        let everything = 0..text.len();
        Self { diagnostics: sksl::check(text, options), editable: vec![everything] }
    }
}

/// Applies rounds of fixes until nothing changes, or `check` rejects the text of a round.
fn settle(
    source: &str,
    mut checked: Checked,
    options: &Options,
    check: impl Fn(&str) -> Option<Checked>,
) -> Upgraded {
    let (mut text, mut fixes) = (source.to_owned(), Vec::new());
    if checked.diagnostics.iter().any(|diagnostic| diagnostic.severity() == Severity::Error) {
        let fits =
            |checked: &Checked| checked.diagnostics.iter().all(|diagnostic| diagnostic.code() != TOO_LONG);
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
    Upgraded { text, fixes, diagnostics: checked.diagnostics, skipped: 0 }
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
    let taken = fixes.filter(|&fix| round.take(edits::edits_of(fix)));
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
