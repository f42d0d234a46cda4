//! Statements.

use sksl_ir::{Case, Expr, Loop, Stmt, StmtKind, Traits, Variable};
use sksl_syntax::Span;
use sksl_syntax::ast::Jump;
use smallvec::SmallVec;
use spirv::{LoopControl, Op, StorageClass};

use super::context::{Edge, Exit, Lowering};
use super::home::{Home, Place};
use super::webgpu;
use crate::module::{Id, NONE, ValueType};

/// The most scalars in a variable that changes and still is kept as one SSA value.
const MAX_SSA_SLOTS: u32 = 64;
/// The most variables in SSA form at one point. Each may need a phi at every join, so the rest stay in memory.
const MAX_SSA_VARIABLES: usize = 128;

impl<'a> Lowering<'a> {
    pub(super) fn statements(&mut self, statements: &'a [Stmt<'a>]) {
        for stmt in statements {
            if self.block == NONE || self.has_failed() {
                return;
            }
            self.module.spend(1);
            self.mark_line(stmt.span);
            self.statement(stmt);
        }
    }

    pub(super) fn mark_line(&mut self, span: Span) {
        if let Some(source) = self.options.debug.filter(|_| !self.scope.is_builtin) {
            // Columns are left out: counting characters along a long line would take quadratic time.
            let line = source.lines.line(span.start as usize) as u32 + 1;
            self.module.emit(Op::Line, NONE, &[self.file, line, 0]);
        }
    }

    fn statement(&mut self, stmt: &'a Stmt<'a>) {
        match stmt.kind {
            StmtKind::Expr(expr) => drop(self.value(expr)),
            StmtKind::Declare(variable, _) if variable.known.is_some() => {}
            StmtKind::Declare(variable, value) => {
                let value = value.map(|value| self.value(value));
                self.declare_local(variable, value);
            }
            StmtKind::If(test, &[then, otherwise]) => {
                let test = self.value(test);
                self.branch(test, ValueType::default(), &mut |this, taken| {
                    this.statements(if taken { then } else { otherwise });
                    NONE
                });
            }
            StmtKind::Loop(repeated) => self.lower_loop(repeated),
            StmtKind::Switch(selector, cases) => self.lower_switch(selector, cases),
            StmtKind::Return(value) => {
                let value = value.map_or(NONE, |value| self.value(value));
                self.leave_function(value);
            }
            StmtKind::Jump(Jump::Break) => self.jump(self.scope.break_join, NONE),
            StmtKind::Jump(Jump::Continue) => self.jump(self.scope.continue_join, NONE),
            StmtKind::Jump(Jump::Discard) => drop(self.end_block(Op::Kill, &[])),
            StmtKind::Poison(_) => unreachable!("a program with errors is not lowered"),
        }
    }

    pub(super) fn leave_function(&mut self, value: Id) {
        match self.scope.exit {
            Exit::EntryPoint => self.leave_entry_point(value),
            Exit::Join(join) => self.jump(join, value),
            Exit::Function | Exit::Tail if value == NONE => drop(self.end_block(Op::Return, &[])),
            Exit::Function | Exit::Tail => drop(self.end_block(Op::ReturnValue, &[value])),
        }
    }

    /// Gives a variable of the current function its home. Without a value it starts as zero.
    pub(super) fn declare_local(&mut self, variable: &'a Variable<'a>, value: Option<Id>) {
        let (usage, ty) = (self.program.usage(variable), self.ty(variable.ty));
        if variable.ty.has(Traits::SPECIALIZED) && !self.options.webgpu {
            // It gets no zero, since SPIRV-Cross, and so MoltenVK, cannot read one of such a length.
            let (_, place) = self.declare_plain(variable.name, StorageClass::Function, variable.ty);
            return self.homes[variable.id.index()] = Home::Place(place);
        }
        let value = value.unwrap_or_else(|| self.module.zero(ty.id));
        let is_indexed = usage.indexed && (usage.writes > 0 || !self.module.is_constant(value));
        self.homes[variable.id.index()] = if self.options.webgpu {
            self.webgpu_local(variable, value)
        } else if self.options.optimize && !is_indexed && usage.writes == 0 {
            Home::Value(value)
        } else if self.options.optimize
            && !is_indexed
            && variable.ty.slots <= MAX_SSA_SLOTS
            && self.declared.len() < MAX_SSA_VARIABLES
        {
            self.ssa.declare(variable.id, ty, value);
            self.declared.push(variable.id);
            Home::Ssa
        } else {
            let pointer = self.temporary(ty, value);
            self.module.name(&[pointer], variable.name);
            Home::Place(Place::at(pointer, StorageClass::Function, variable.ty))
        };
    }

    /// A new variable of the current function that holds `value`.
    pub(super) fn temporary(&mut self, ty: ValueType, value: Id) -> Id {
        let pointer = self.module.variable(StorageClass::Function, ty, NONE);
        self.module.emit(Op::Store, NONE, &[pointer, value]);
        pointer
    }

    /// A loop's condition. That of an endless one is `None`, except in an inlined call, whose
    /// expression needs a block to go on in, and for WGSL, where a loop must have a way out.
    fn loop_test(&mut self, test: Option<&'a Expr<'a>>) -> Option<Id> {
        let test = match test {
            Some(test) => self.value(test),
            None => self.number(sksl_ir::Ty::bool(), 1.0),
        };
        let needs_exit = || self.options.webgpu || matches!(self.scope.exit, Exit::Join(_) | Exit::Tail);
        (self.module.bits(test) != Some(1) || needs_exit()).then_some(test)
    }

    /// Branches to `target` while `test` holds, and otherwise leaves the loop.
    fn continue_if(&mut self, test: Option<Id>, target: Id, exit: usize) {
        match test {
            Some(test) => {
                let merge = self.add_edge(exit, NONE);
                self.end_block(Op::BranchConditional, &[test, target, merge])
            }
            None => self.end_block(Op::Branch, &[target]),
        };
    }

    fn lower_loop(&mut self, repeated: &'a Loop<'a>) {
        let (before, [header, test_block, body]) = (self.block, [(); 3].map(|()| self.label()));
        self.end_block(Op::Branch, &[header]);
        let region = self.module.open_region();
        self.begin_block(header);
        let mut carried = SmallVec::<[_; 8]>::new();
        let by_calls = if repeated.has_calls { &self.plan.written_by_calls[..] } else { &[] };
        let only_by_calls = by_calls.iter().filter(|global| repeated.written.binary_search(global).is_err());
        for &variable in repeated.written.iter().chain(only_by_calls) {
            let first = self.module.resolve(self.ssa.get(variable));
            if first != NONE {
                let phi = self.module.emit(Op::Phi, self.ssa.ty(variable), &[first, before, NONE, NONE]);
                self.ssa.set(variable, phi);
                carried.push((variable, phi));
            }
        }

        // The condition gets a block of its own only if it turns out to branch.
        let exit = self.open_join();
        let declaration = [self.joins[exit].label, NONE, LoopControl::NONE.bits()];
        let mut loop_merge = self.module.emit(Op::LoopMerge, NONE, &declaration);
        let to_test = self.end_block(Op::Branch, &[test_block]);
        self.begin_block(test_block);
        // For WebGPU the step reuses no value of the condition, since some languages have it first.
        let test_region = self.options.webgpu.then(|| self.module.open_region());
        let test = if repeated.tests_last { None } else { self.loop_test(repeated.test) };
        if self.block == test_block {
            self.module.dissolve(loop_merge, NONE);
            self.module.dissolve(to_test, NONE);
            self.module.dissolve(test_block, header);
            loop_merge = self.module.emit(Op::LoopMerge, NONE, &declaration);
        }
        self.continue_if(test, body, exit);

        let (outer, next, body_region) = (self.scope, self.open_join(), self.module.open_region());
        (self.scope.break_join, self.scope.continue_join) = (exit, next);
        self.begin_block(body);
        self.statements(repeated.body);
        self.jump(next, NONE);
        self.scope = outer;
        self.module.close_region(body_region);
        if let Some(test_region) = test_region {
            self.module.close_region(test_region);
        }

        let next = self.close_join();
        self.module.set_operand(loop_merge, 1, next.label);
        let mut test = None;
        if next.edges.is_empty() {
            self.begin_block(next.label);
            carried.iter().for_each(|&(variable, phi)| self.ssa.set(variable, phi));
        } else {
            self.meet(next.label, &next.edges, ValueType::default());
            repeated.step.map(|step| self.value(step));
            test = if repeated.tests_last { self.loop_test(repeated.test) } else { None };
        }
        for (variable, phi) in carried {
            match (self.module.operands(phi)[0], self.module.resolve(self.ssa.get(variable))) {
                (first, last) if last == phi || last == first => self.module.dissolve(phi, first),
                (_, last) => {
                    self.module.set_operand(phi, 2, last);
                    self.module.set_operand(phi, 3, self.block);
                }
            }
        }
        self.continue_if(test, header, exit);
        self.module.close_region(region);
        let exit = self.close_join();
        self.meet(exit.label, &exit.edges, ValueType::default());
    }

    fn lower_switch(&mut self, selector: &'a Expr<'a>, cases: &'a [Case<'a>]) {
        let (selector, outer) = (self.value(selector), self.scope);
        if let Some(known) = self.module.bits(selector).filter(|_| self.options.optimize) {
            self.breakable(ValueType::default(), &mut |this, join| {
                this.scope.break_join = join;
                let executed =
                    cases.iter().skip_while(|case| case.value.is_some_and(|value| value as u32 != known));
                executed.for_each(|case| this.statements(case.body));
                this.jump(join, NONE);
            });
            return self.scope = outer;
        }
        if self.options.webgpu && webgpu::falls_through(cases) {
            return self.switch_as_tests(selector, cases);
        }

        // Empty cases share the block of the next one. Those that share the default's need no entry.
        let (header, exit) = (self.block, self.open_join());
        let mut operands = vec![selector, self.joins[exit].label];
        let mut blocks = Vec::new();
        for group in cases.split_inclusive(|case| !case.body.is_empty()) {
            let Some(last) = group.last().filter(|last| !last.body.is_empty()) else { break };
            let label = self.label();
            match last.value {
                Some(_) => operands.extend(
                    group.iter().filter_map(|case| case.value).flat_map(|value| [value as u32, label]),
                ),
                None => operands[1] = label,
            }
            blocks.push((label, last.body));
        }
        if operands[1] == self.joins[exit].label {
            self.add_edge(exit, NONE);
        }
        self.selection_merge(self.joins[exit].label);
        self.end_block(Op::Switch, &operands);

        self.scope.break_join = exit;
        let mark = self.joins[exit].mark;
        for (label, body) in blocks {
            let mut edges = SmallVec::<[Edge; 2]>::from_iter([Edge {
                from: header,
                result: NONE,
                changes: SmallVec::new(),
            }]);
            if self.block != NONE {
                edges.push(self.edge(mark, NONE));
                self.end_block(Op::Branch, &[label]);
            }
            self.ssa.undo(mark);
            let region = self.module.open_region();
            self.meet(label, &edges, ValueType::default());
            self.statements(body);
            self.module.close_region(region);
        }
        self.jump(exit, NONE);
        self.scope = outer;
        let exit = self.close_join();
        self.meet(exit.label, &exit.edges, ValueType::default());
    }
}
