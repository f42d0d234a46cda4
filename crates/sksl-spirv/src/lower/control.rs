//! Blocks, the joins where they meet, and two-way branches.
//!
//! Invariant: control flow is structured, so every edge into a join is known when its block begins, and
//! phis need no dominator computation.

use smallvec::SmallVec;
use spirv::{Op, SelectionControl};

use super::context::{Edge, Join, Lowering};
use super::ssa::Mark;
use crate::module::{Id, NONE, ValueType};

/// The most instructions in both arms of a branch that are run unconditionally to save the branch.
const MAX_FLATTENED: usize = 16;
/// The most values that are then chosen by `OpSelect`.
const MAX_SELECTS: usize = 4;

impl<'a> Lowering<'a> {
    pub(super) fn label(&mut self) -> Id {
        self.module.create(Op::Label, NONE, &[])
    }

    pub(super) fn begin_block(&mut self, label: Id) {
        self.module.code.push(label);
        self.block = label;
    }

    pub(super) fn end_block(&mut self, op: Op, operands: &[u32]) -> Id {
        self.block = NONE;
        self.module.emit(op, NONE, operands)
    }

    pub(super) fn selection_merge(&mut self, label: Id) -> Id {
        self.module.emit(Op::SelectionMerge, NONE, &[label, SelectionControl::NONE.bits()])
    }

    /// Starts collecting edges for a new label, and returns the join's number.
    pub(super) fn open_join(&mut self) -> usize {
        let join = Join {
            label: self.label(),
            mark: self.ssa.mark(),
            declared: self.declared.len(),
            edges: SmallVec::new(),
        };
        self.joins.push(join);
        self.joins.len() - 1
    }

    /// Ends the innermost join, with all variables as they were at its start.
    pub(super) fn close_join(&mut self) -> Join {
        let join = self.joins.pop().expect("joins open and close in pairs");
        self.ssa.release(join.mark);
        self.declared.truncate(join.declared);
        join
    }

    pub(super) fn edge(&mut self, mark: Mark, result: Id) -> Edge {
        let changes = self.ssa.changes(mark);
        self.module.spend(2 * changes.len());
        Edge { from: self.block, result, changes }
    }

    /// Notes that the current block can go to a join, and returns that join's label.
    pub(super) fn add_edge(&mut self, join: usize, result: Id) -> Id {
        let edge = self.edge(self.joins[join].mark, result);
        self.joins[join].edges.push(edge);
        self.joins[join].label
    }

    /// Ends the current block, if there is one, with a branch to a join.
    pub(super) fn jump(&mut self, join: usize, result: Id) {
        if self.block != NONE {
            let label = self.add_edge(join, result);
            self.end_block(Op::Branch, &[label]);
        }
    }

    /// Begins the block at which `edges` meet, and returns their result.
    pub(super) fn meet(&mut self, label: Id, edges: &[Edge], ty: ValueType) -> Id {
        self.begin_block(label);
        if edges.is_empty() {
            self.end_block(Op::Unreachable, &[]);
            return NONE;
        }
        self.merge(edges, ty, |this, ty, values| {
            let operands: SmallVec<[u32; 4]> =
                values.iter().zip(edges).flat_map(|(&value, edge)| [value, edge.from]).collect();
            this.module.emit(Op::Phi, ty, &operands)
        })
    }

    /// Gives each variable, and the result, one value: `choose` makes it where the edges disagree.
    fn merge(
        &mut self,
        edges: &[Edge],
        ty: ValueType,
        choose: impl Fn(&mut Self, ValueType, &[Id]) -> Id,
    ) -> Id {
        let agree = |this: &mut Self, ty, values: &[Id]| match values.iter().all(|&value| value == values[0])
            || this.has_failed()
        {
            true => values[0],
            false => choose(this, ty, values),
        };
        let mut changes = SmallVec::<[_; 8]>::new();
        for (at, edge) in edges.iter().enumerate() {
            changes.extend(edge.changes.iter().map(|&(variable, value)| (variable, at, value)));
        }
        changes.sort_unstable();
        for of_one in changes.chunk_by(|a, b| a.0 == b.0) {
            let variable = of_one[0].0;
            self.module.spend(edges.len());
            let mut values = SmallVec::<[Id; 4]>::from_elem(self.ssa.get(variable), edges.len());
            of_one.iter().for_each(|&(_, at, value)| values[at] = value);
            let value = agree(self, self.ssa.ty(variable), &values);
            self.ssa.set(variable, value);
        }
        agree(self, ty, &edges.iter().map(|edge| edge.result).collect::<SmallVec<[Id; 4]>>())
    }

    /// Runs `arm(true)` or `arm(false)` as `test` says, and returns its value, of type `ty`, if it has one.
    pub(super) fn branch(
        &mut self,
        test: Id,
        ty: ValueType,
        arm: &mut dyn FnMut(&mut Self, bool) -> Id,
    ) -> Id {
        if let Some(known) = self.module.bits(test).filter(|_| self.options.optimize) {
            return arm(self, known != 0);
        }
        let (header, start, join) = (self.block, self.module.code.len(), self.open_join());
        let labels = [self.label(), self.label()];
        self.selection_merge(self.joins[join].label);
        self.end_block(Op::BranchConditional, &[test, labels[0], labels[1]]);
        let mut has_shortcut = false;
        for (label, taken) in labels.into_iter().zip([true, false]) {
            let region = self.module.open_region();
            self.begin_block(label);
            let result = arm(self, taken);
            // One empty arm needs no block: its edge can come straight from the header.
            if !has_shortcut && self.module.code.pop_if(|last| *last == label).is_some() {
                (has_shortcut, self.block) = (true, header);
                let merge = self.add_edge(join, result);
                self.module.dissolve(label, merge);
            } else {
                self.jump(join, result);
            }
            self.module.close_region(region);
            self.ssa.undo(self.joins[join].mark);
        }
        let Join { label, edges, .. } = self.close_join();
        match self.flattened(start, labels, &edges, ty) {
            Some(arms) => {
                self.module.code.truncate(start);
                arms.into_iter().for_each(|id| self.module.adopt(id));
                self.block = header;
                self.merge(&edges, ty, |this, ty, values| this.module.select(ty, test, values[0], values[1]))
            }
            None => self.meet(label, &edges, ty),
        }
    }

    /// The instructions of both arms, if running them all and selecting is cheaper than branching.
    fn flattened(
        &self,
        start: usize,
        labels: [Id; 2],
        edges: &[Edge],
        ty: ValueType,
    ) -> Option<SmallVec<[Id; MAX_FLATTENED]>> {
        let [then, otherwise] = edges else { return None };
        let is_selectable = |ty: ValueType| ty.id == NONE || self.module.is_selectable(ty.id);
        let mut changes = then.changes.iter().chain(&otherwise.changes);
        if !self.options.optimize
            || then.changes.len().max(otherwise.changes.len()) > MAX_SELECTS
            || !(is_selectable(ty) && changes.all(|&(variable, _)| is_selectable(self.ssa.ty(variable))))
        {
            return None;
        }
        // Both arms reach the join, so without a label of its own neither has any other branch.
        let mut arms = SmallVec::new();
        for &id in &self.module.code[start + 2..] {
            match self.module.op(id) {
                Op::Label if labels.contains(&id) => {}
                Op::Branch | Op::Line | Op::Nop => {}
                _ if self.module.can_speculate(id) && arms.len() < MAX_FLATTENED => arms.push(id),
                _ => return None,
            }
        }
        Some(arms)
    }

    /// Runs `body`, which may jump to the join that it is given, and returns the result of that join.
    ///
    /// A `switch` with only a default is the one construct that SPIR-V lets nested branches leave.
    pub(super) fn breakable(&mut self, ty: ValueType, body: &mut dyn FnMut(&mut Self, usize)) -> Id {
        let (header, join, inside, zero) = (self.block, self.open_join(), self.label(), self.int(0));
        let opening =
            [self.selection_merge(self.joins[join].label), self.end_block(Op::Switch, &[zero, inside])];
        let region = self.module.open_region();
        self.begin_block(inside);
        body(self, join);
        self.module.close_region(region);
        let Join { label, edges, .. } = self.close_join();
        let is_last_jump =
            |last: &Id| self.module.op(*last) == Op::Branch && self.module.operands(*last) == [label];
        match &edges[..] {
            [only] if self.module.code.last().is_some_and(is_last_jump) => {
                self.module.code.pop();
                opening.into_iter().for_each(|id| self.module.dissolve(id, NONE));
                self.module.dissolve(inside, header);
                self.block = only.from;
                self.merge(&edges, ty, |_, _, values| values[0])
            }
            _ => self.meet(label, &edges, ty),
        }
    }
}
