//! The current value of each variable in SSA form, with an undo log for branches.
//!
//! Invariant: the log has at most one entry for a variable since the innermost mark, so the changes of a
//! branch cost no more than the variables that it writes.

use sksl_ir::VariableId;
use smallvec::SmallVec;

use crate::module::{Id, NONE, ValueType};

#[derive(Clone, Copy, Default)]
struct Slot {
    value: Id,
    ty: ValueType,
    /// The length of the log just after this variable's latest entry.
    logged: u32,
}

/// Variables and their new values.
pub(super) type Changes = SmallVec<[(VariableId, Id); 4]>;

/// A point in the log to come back to.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    len: u32,
    outer: u32,
}

pub(super) struct Ssa {
    slots: Vec<Slot>,
    /// What each variable was before it changed.
    log: Vec<(VariableId, Slot)>,
    innermost: u32,
}

impl Ssa {
    pub fn new(variables: usize) -> Self {
        Self { slots: vec![Slot::default(); variables], log: Vec::with_capacity(variables + 8), innermost: 0 }
    }

    /// The variable's value; `NONE` where it is not declared.
    pub fn get(&self, variable: VariableId) -> Id {
        self.slots[variable.index()].value
    }

    pub fn ty(&self, variable: VariableId) -> ValueType {
        self.slots[variable.index()].ty
    }

    pub fn declare(&mut self, variable: VariableId, ty: ValueType, value: Id) {
        self.set(variable, value);
        self.slots[variable.index()].ty = ty;
    }

    pub fn set(&mut self, variable: VariableId, value: Id) {
        let slot = &mut self.slots[variable.index()];
        if slot.logged <= self.innermost {
            self.log.push((variable, *slot));
            slot.logged = self.log.len() as u32;
        }
        slot.value = value;
    }

    pub fn mark(&mut self) -> Mark {
        let len = self.log.len() as u32;
        Mark { len, outer: std::mem::replace(&mut self.innermost, len) }
    }

    /// The variables that were declared at `mark` and have been set since, with their values.
    pub fn changes(&self, mark: Mark) -> Changes {
        let is_first_change = |old: &Slot| old.logged <= mark.len && old.value != NONE;
        let changed = self.log[mark.len as usize..].iter().filter(|(_, old)| is_first_change(old));
        changed.map(|&(variable, _)| (variable, self.get(variable))).collect()
    }

    /// Restores every variable to what it was at `mark`, which stays in force.
    pub fn undo(&mut self, mark: Mark) {
        for (variable, old) in self.log.drain(mark.len as usize..).rev() {
            self.slots[variable.index()] = old;
        }
    }

    /// Restores every variable to what it was at `mark`, and gives the mark up.
    pub fn release(&mut self, mark: Mark) {
        self.undo(mark);
        self.innermost = mark.outer;
    }
}
