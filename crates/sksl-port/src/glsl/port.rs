//! What one translation knows beyond its text: its target, the names that it has added, and what it has to say.
//!
//! Invariant: a name that it gives out is no word of the source and no built-in's, so nothing can hide it.

use rustc_hash::{FxHashMap, FxHashSet};
use sksl_driver::{Diagnostic, Options, Settings, Severity};
use sksl_ir::is_builtin_name;
use sksl_syntax::Span;

use super::dialect::Dialect;
use super::preprocess::is_taken;

/// Something that the port had to assume.
#[derive(Clone, Debug)]
pub(crate) struct Assumption {
    /// The warning points at the first place of this name in the port.
    pub name: String,
    pub message: String,
    pub label: &'static str,
    pub help: String,
}

pub(crate) struct Port {
    pub dialect: Dialect,
    /// Whether the text has GLSL's meaning. Otherwise it is SkSL with some of GLSL's habits.
    pub is_glsl: bool,
    /// Whether the target is a strict effect.
    pub is_strict: bool,
    /// The rounds of a loop whose end cannot be proved.
    pub loop_limit: u32,
    /// Those with which the result is checked.
    pub options: Options,
    /// What each edit was for.
    pub fixes: Vec<String>,
    /// What was dropped or changed, and the owner should know of.
    pub notes: Vec<String>,
    pub assumptions: Vec<Assumption>,
    /// The statements that must run before the shader's own code.
    pub setup: Vec<String>,
    /// The text of each helper that has been added.
    pub helpers: FxHashSet<String>,
    /// The words of the files that are put before the shader, and that no pass sees.
    pub prelude: FxHashSet<String>,
    words: FxHashSet<String>,
    added: FxHashSet<String>,
    /// The shared names, by the name that was wanted.
    shared: FxHashMap<String, String>,
    /// The last number that each wanted name has been given with.
    numbers: FxHashMap<String, u32>,
}

impl Port {
    pub fn new(dialect: Dialect, is_glsl: bool, is_strict: bool, loop_limit: u32) -> Self {
        Self {
            dialect,
            is_glsl,
            is_strict,
            loop_limit,
            options: Options::new(),
            fixes: Vec::new(),
            notes: Vec::new(),
            assumptions: Vec::new(),
            setup: Vec::new(),
            helpers: FxHashSet::default(),
            prelude: FxHashSet::default(),
            words: FxHashSet::default(),
            added: FxHashSet::default(),
            shared: FxHashMap::default(),
            numbers: FxHashMap::default(),
        }
    }

    /// Tells it of words that the shader has.
    pub fn reserve<'w>(&mut self, words: impl Iterator<Item = &'w str>) {
        for word in words {
            if !self.words.contains(word) {
                self.words.insert(word.to_owned());
            }
        }
    }

    /// `wanted`, or that with a number: a name that nothing else has.
    pub fn unique_name(&mut self, wanted: &str) -> String {
        // No number would free a name with such a prefix.
        let wanted = wanted.trim_start_matches("sk_");
        let mut name = wanted.to_owned();
        while self.words.contains(&name)
            || self.prelude.contains(&name)
            || is_taken(&name)
            || is_builtin_name(&name)
            || self.has_added(&name)
        {
            let number = self.numbers.entry(wanted.to_owned()).or_insert(1);
            *number += 1;
            name = format!("{wanted}{number}");
        }
        self.added.insert(name.clone());
        name
    }

    /// A name that nothing of the source has, and that is the same each time it is `wanted`.
    pub fn name(&mut self, wanted: &str) -> String {
        if !self.shared.contains_key(wanted) {
            let name = self.unique_name(wanted);
            self.shared.insert(wanted.to_owned(), name);
        }
        self.shared[wanted].clone()
    }

    pub fn has_added(&self, name: &str) -> bool {
        self.added.contains(name)
    }

    /// Records that the port declares `name`, which the dialect has fixed.
    pub fn add(&mut self, name: &str) {
        self.added.insert(name.to_owned());
    }

    /// The errors that the checker finds in `text`, by their place.
    pub fn errors_in(&self, text: &str) -> Vec<(Span, Diagnostic)> {
        let name = &Settings::of(&self.options).file_name;
        let placed = |error: Diagnostic| {
            let range = error.labels().find(|label| label.is_primary() && label.file() == name)?.range();
            (error.severity() == Severity::Error).then_some((Span::new(range.start, range.end), error))
        };
        sksl_driver::check(text, &self.options).into_iter().filter_map(placed).collect()
    }

    /// Records an assumption, once for each name.
    pub fn assume(&mut self, name: &str, message: String, label: &'static str, help: impl Into<String>) {
        if !self.assumptions.iter().rev().any(|known| known.name == name) {
            self.assumptions.push(Assumption { name: name.to_owned(), message, label, help: help.into() });
        }
    }
}
