//! Decisions that are made before lowering: what is reachable, and what is inlined.
//!
//! Invariant: `reachable` and all that follows from it are the same at every level, so the errors that
//! rest on them do not depend on the optimiser.

use sksl_ir::{Function, Program, Ty, Variable, VariableId};
use sksl_syntax::{Flags, Span};
use smallvec::{SmallVec, smallvec};

use crate::options::Options;

/// The deepest that statements and expressions may nest through inlining, which bounds the recursion.
const MAX_INLINE_HEIGHT: u32 = 100;
/// The most statements and expressions that are lowered again at each of several calls.
const MAX_COPIED_NODES: u64 = 200;
/// The most operations in a function that is inlined everywhere because it says `inline`.
const MAX_HINTED_SIZE: u64 = 60;

/// Whether an argument of this type cannot be copied, so that its function is lowered once for each.
pub(crate) fn is_bound(ty: Ty) -> bool {
    ty.as_opaque().is_some() || !ty.is_copyable()
}

/// A flag for each function or variable, of which most programs have few.
type Marks = SmallVec<[bool; 64]>;

pub(crate) struct Plan<'a> {
    pub main: &'a Function<'a>,
    /// `main` and all that it calls, each before its callees.
    pub reachable: Vec<&'a Function<'a>>,
    /// By function: whether its body is lowered again at each call.
    inlined: Marks,
    /// By variable: whether a function that stays apart from `main` uses it.
    shared: Marks,
    /// The globals that a call may write.
    pub written_by_calls: Vec<VariableId>,
    /// About how many operations the reachable functions have.
    pub size: usize,
    /// Whether reachable code has a `storageBarrier`.
    pub orders_buffers: bool,
    /// For WebGPU: whether an atomic changes a plain `int` or `uint`. naga then gives that another type.
    pub has_plain_atomics: bool,
}

impl<'a> Plan<'a> {
    pub fn new(program: &'a Program<'a>, main: &'a Function<'a>, options: &Options) -> Self {
        let mut calls: SmallVec<[u32; 16]> = smallvec![0; program.bodies.len()];
        let mut reachable = Vec::with_capacity(program.bodies.len());
        for function in program.call_order.iter().rev().map(|&id| program.function(id)) {
            if calls[function.decl.id.index()] > 0 || function.decl.id == main.decl.id {
                function.facts.calls.iter().for_each(|(callee, _)| calls[callee.id.index()] += 1);
                reachable.push(function);
            }
        }
        let mut plan = Self {
            main,
            size: reachable.iter().map(|function| function.facts.size as usize).sum(),
            orders_buffers: reachable.iter().any(|function| function.facts.orders_buffers),
            has_plain_atomics: options.webgpu
                && reachable.iter().flat_map(|function| &function.facts.all_calls).any(|call| {
                    matches!(call.kind, sksl_ir::ExprKind::Intrinsic(intrinsic, [target, ..])
                        if intrinsic.is_atomic_update() && target.ty.shape().is_some())
                }),
            reachable,
            inlined: smallvec![false; program.bodies.len()],
            shared: smallvec![false; program.usage.len()],
            written_by_calls: Vec::new(),
        };
        if options.optimize && plan.reachable.len() > 1 {
            if options.inline {
                plan.choose_inlining(&calls);
            }
            plan.find_shared_globals(program);
        }
        plan
    }

    fn choose_inlining(&mut self, calls: &[u32]) {
        let mut is_in_step: Marks = smallvec![false; self.inlined.len()];
        for function in &self.reachable {
            let (facts, inherited) = (&function.facts, is_in_step[function.decl.id.index()]);
            facts.calls.iter().for_each(|(callee, _)| is_in_step[callee.id.index()] |= inherited);
            facts.called_from_steps.iter().for_each(|callee| is_in_step[callee.index()] = true);
        }

        // The size, nodes and height of each function with its inlined callees.
        let mut expanded = vec![(0, 0, 0); self.inlined.len()];
        for function in self.reachable[1..].iter().rev() {
            let (facts, id) = (&function.facts, function.decl.id.index());
            let (mut size, mut nodes, mut height) = (u64::from(facts.size), u64::from(facts.nodes), 0);
            for inner in facts.calls.iter().map(|(callee, _)| expanded[callee.id.index()]) {
                (size, nodes, height) = (size + inner.0, nodes + inner.1, inner.2.max(height));
            }
            height += facts.height + 1;

            // A call takes one instruction, and three for each result that it passes through memory.
            let parameters = &function.decl.parameters;
            let results = parameters.iter().filter(|parameter| parameter.flags.contains(Flags::OUT));
            let per_call = 1 + 3 * results.count() as u64;
            let (count, overhead) = (u64::from(calls[id]), 4 + parameters.len() as u64);
            let shrinks = size * (count - 1) <= overhead + per_call * count;
            let is_wanted = shrinks || function.decl.flags == Flags::INLINE && size <= MAX_HINTED_SIZE;
            // SPIR-V cannot leave two constructs at once, and an expression must end in a live block. In the
            // step of a loop it allows no dead end either, which jumps can leave behind.
            let has_dead_ends = facts.discards || is_in_step[id] && (facts.jumps || facts.returns_early);
            let is_possible = !facts.returns_from_nest && !has_dead_ends && height <= MAX_INLINE_HEIGHT;
            if is_wanted
                && is_possible
                && (count == 1 || nodes <= MAX_COPIED_NODES)
                && function.decl.flags != Flags::NOINLINE
            {
                (self.inlined[id], expanded[id]) = (true, (size, nodes, height));
            }
        }
    }

    fn find_shared_globals(&mut self, program: &Program) {
        let mut is_apart: Marks = smallvec![false; self.inlined.len()];
        for function in &self.reachable[1..] {
            let (facts, id) = (&function.facts, function.decl.id.index());
            if is_apart[id] || !self.inlined[id] {
                facts.calls.iter().for_each(|(callee, _)| is_apart[callee.id.index()] = true);
                facts.globals.iter().for_each(|(variable, _)| self.shared[variable.id.index()] = true);
            }
            let written = facts.globals.iter().filter(|(variable, _)| program.usage(variable).writes > 0);
            self.written_by_calls.extend(written.map(|(variable, _)| variable.id));
        }
        self.written_by_calls.sort_unstable();
        self.written_by_calls.dedup();
    }

    pub fn is_inlined(&self, function: &Function) -> bool {
        self.inlined[function.decl.id.index()]
    }

    pub fn is_shared(&self, variable: &Variable) -> bool {
        self.shared[variable.id.index()]
    }

    /// Each use of a global or built-in variable by reachable code, once for each function.
    pub fn used_globals(&self) -> impl Iterator<Item = (&'a Variable<'a>, Span)> + use<'a, '_> {
        self.reachable.iter().flat_map(|function| function.facts.globals.iter().copied())
    }
}
