//! The ways in which an app's unknown conditions can turn out, one after another.
//!
//! Invariant: in one world a condition has one outcome, and a value equals at most one other. Only conditions
//! that have been asked about are decided, so those that do not matter make no further worlds.

use crate::run::value::{Unknown, Value};

/// The most conditions that are decided, and the most steps that are taken, for one value.
const MAX_DECISIONS: usize = 256;
const MAX_STEPS: usize = 1 << 18;
/// How deep conditions may depend on conditions.
const MAX_DEPTH: usize = 200;

#[derive(Default)]
pub struct Worlds<'a> {
    /// Each is tried as true first.
    decisions: Vec<(&'a Unknown<'a>, bool)>,
    steps: usize,
    depth: usize,
    /// The names whose declarations might settle some condition.
    pub wants: Vec<&'a str>,
    /// Which of the stand-ins is written for each unknown number, if any is.
    pub stand_in: Option<usize>,
    /// Whether a limit has left some worlds out.
    pub is_cut_short: bool,
}

impl<'a> Worlds<'a> {
    pub fn with_stand_in(number: usize) -> Self {
        Self { stand_in: Some(number), ..Self::default() }
    }

    pub fn has_chosen(&self) -> bool {
        !self.decisions.is_empty()
    }

    /// Goes on to the next world, if there is one.
    pub fn advance(&mut self) -> bool {
        self.advance_beyond(0)
    }

    fn advance_beyond(&mut self, fixed: usize) -> bool {
        self.is_cut_short |= self.steps > MAX_STEPS;
        while self.decisions.len() > fixed {
            if let Some((condition, true)) = self.decisions.pop().filter(|_| !self.is_cut_short) {
                self.decisions.push((condition, false));
                return true;
            }
        }
        false
    }

    /// Whether `path` can hold, given what has been decided. This decides nothing more.
    pub fn allows(&mut self, path: Value<'a>) -> bool {
        let (fixed, wants) = (self.decisions.len(), self.wants.len());
        let mut holds = self.holds(path);
        while !holds && self.advance_beyond(fixed) {
            holds = self.holds(path);
        }
        self.decisions.truncate(fixed);
        self.wants.truncate(wants);
        holds
    }

    /// What `value` is in this world.
    pub fn resolve(&mut self, mut value: Value<'a>) -> Value<'a> {
        while let Value::Either(either) = value {
            self.steps += 1;
            if self.depth == MAX_DEPTH || self.steps > MAX_STEPS {
                self.is_cut_short = true;
                return Value::Never;
            }
            self.depth += 1;
            value = if self.holds(either.condition) { either.then } else { either.otherwise };
            self.depth -= 1;
        }
        value
    }

    fn holds(&mut self, condition: Value<'a>) -> bool {
        match self.resolve(condition) {
            Value::Unknown(unknown) => self.decide(unknown),
            known => known.truth().unwrap_or(true),
        }
    }

    fn decide(&mut self, condition: &'a Unknown<'a>) -> bool {
        self.steps += 1;
        if let Some(&(_, holds)) = self.decisions.iter().find(|(decided, _)| decided.key == condition.key) {
            return holds;
        }
        let excludes = |&(decided, holds): &(&Unknown, bool)| {
            holds && decided.compares.zip(condition.compares).is_some_and(|(theirs, ours)| theirs.0 == ours.0)
        };
        if self.decisions.iter().any(excludes) {
            return false;
        }
        self.is_cut_short |= self.decisions.len() == MAX_DECISIONS;
        if self.is_cut_short {
            self.steps += MAX_STEPS;
        }
        self.wants.extend(condition.wants);
        self.decisions.push((condition, true));
        true
    }
}
