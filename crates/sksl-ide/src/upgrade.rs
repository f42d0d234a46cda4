//! Porting a source by the safe fixes of its diagnostics.
//!
//! Invariant: it ends on any input, whatever the fixes do, and the diagnostics that it returns are those
//! of the text that it returns.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use sksl::{Diagnostic, Options, Severity};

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
    let diagnostics = sksl::check(source, options);
    let mut state = Upgraded { text: source.to_owned(), fixes: Vec::new(), diagnostics };
    if state.errors() == 0 {
        return state;
    }
    let mut progress = Progress::starting_at(source);
    loop {
        let (text, fixes) =
            one_round(&state.text, &sksl_driver::Settings::of(options).file_name, &state.diagnostics);
        if !progress.admits(&text) {
            return state;
        }
        let diagnostics = sksl::check(&text, options);
        if diagnostics.iter().any(|diagnostic| diagnostic.code() == TOO_LONG) {
            return state;
        }
        state.fixes.extend(fixes);
        (state.text, state.diagnostics) = (text, diagnostics);
    }
}

/// The text after the fixes that go together, and their messages. Only the file called `name` changes.
fn one_round(text: &str, name: &str, diagnostics: &[Diagnostic]) -> (String, Vec<String>) {
    let mut round = Round::default();
    let fixes = diagnostics.iter().filter_map(|diagnostic| {
        diagnostic.fixes().find(|fix| fix.is_safe() && fix.edits().all(|edit| edit.file() == name))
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
