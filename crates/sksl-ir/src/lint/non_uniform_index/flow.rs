//! Follows values through one function, and sums up what its callers need to know.
//!
//! Invariant: a function is walked once, after all that it calls. Its summary is in terms of its own
//! sources, so a call with uniform arguments gives a uniform result whatever other calls pass.

use sksl_syntax::ast::Jump;
use sksl_syntax::{BinaryOp, Flags, Qualifier, Span};

use super::graph::{Node, Sources};
use super::state::{Exit, State};
use crate::{
    BuiltinVariable, Expr, ExprKind, Function, FunctionDecl, FunctionId, Intrinsic, Loop, Stmt, StmtKind,
    Storage, Variable, VariableId,
};

/// Source 0 is whatever differs between invocations. The globals that are followed come next, and then the
/// parameters, as far as there are bits.
pub(super) const VARYING: Sources = 1;
pub(super) const MAX_GLOBALS: usize = 63;
const VARYING_VALUE: Node = Node::source(0);

/// An index that must be the same for all invocations.
pub(super) struct Index<'a> {
    pub array: &'a Variable<'a>,
    pub span: Span,
}

#[derive(Default)]
pub(super) struct Summary<'a> {
    result: Sources,
    /// By source: what the global or parameter holds at the end.
    outputs: Vec<Sources>,
    pub indices: Vec<(Index<'a>, Sources)>,
    /// Each callee, and what is passed for each of its sources.
    pub calls: Vec<(FunctionId, Vec<Sources>)>,
}

/// Whether Vulkan wants uniform indices into `variable`, or into arrays that it holds.
pub(super) fn needs_uniform_indices(variable: &Variable) -> bool {
    let is_bound_block = variable.ty.is_block() && variable.flags.intersects(Flags::UNIFORM | Flags::BUFFER);
    (is_bound_block || variable.ty.as_handle().is_some())
        && (variable.ty.is_array() || variable.layout.has(Qualifier::PushConstant))
}

/// `globals` are those that are followed, in rising order. `summaries` are by function.
pub(super) fn summarize<'a>(
    function: &Function<'a>,
    globals: &[VariableId],
    summaries: &[Summary<'a>],
) -> Summary<'a> {
    let inputs = globals.iter().copied().chain(function.parameters.iter().map(|parameter| parameter.id));
    let inputs = inputs.zip(1..Sources::BITS);
    let mut walk = Walk {
        globals,
        summaries,
        state: State::new(inputs.clone().map(|(variable, bit)| (variable, Node::source(bit))).collect()),
        result: Node::UNIFORM,
        indices: Vec::new(),
        calls: Vec::new(),
    };
    walk.state.open(Some(Exit::Return), Node::UNIFORM);
    walk.statements(function.body);
    if function.facts.returns_early {
        walk.state.close();
    }

    let solution = walk.state.graph.solve();
    let outputs = inputs.map(|(variable, _)| solution.sources(walk.state.read(variable)));
    let solve_all = |nodes: Vec<Node>| nodes.into_iter().map(|node| solution.sources(node)).collect();
    Summary {
        result: solution.sources(walk.result),
        outputs: std::iter::once(VARYING).chain(outputs).collect(),
        indices: walk.indices.into_iter().map(|(index, value)| (index, solution.sources(value))).collect(),
        calls: walk.calls.into_iter().map(|(callee, passed)| (callee, solve_all(passed))).collect(),
    }
}

struct Walk<'a, 'w> {
    globals: &'w [VariableId],
    summaries: &'w [Summary<'a>],
    state: State,
    result: Node,
    indices: Vec<(Index<'a>, Node)>,
    calls: Vec<(FunctionId, Vec<Node>)>,
}

impl<'a> Walk<'a, '_> {
    fn statements(&mut self, statements: &'a [Stmt<'a>]) {
        for stmt in statements {
            if self.state.is_reachable {
                self.statement(stmt);
            }
        }
    }

    fn statement(&mut self, stmt: &'a Stmt<'a>) {
        match stmt.kind {
            StmtKind::Expr(expr) => _ = self.value(expr),
            StmtKind::Declare(variable, value) => {
                let value = self.optional_value(value);
                self.state.write(variable.id, value);
            }
            StmtKind::If(test, &[then, otherwise]) => {
                let test = self.value(test);
                self.conditional(test, [then, otherwise]);
            }
            StmtKind::Loop(body) => self.repeat(body),
            StmtKind::Switch(selector, cases) => {
                let selector = self.value(selector);
                self.state.open(Some(Exit::Break), Node::UNIFORM);
                cases.iter().for_each(|case| self.conditional(selector, [case.body, &[]]));
                self.state.close();
            }
            StmtKind::Return(value) => {
                let value = self.optional_value(value);
                let control = self.jump(Exit::Return);
                let returned = self.state.graph.both(value, control);
                self.result = self.state.graph.both(self.result, returned);
            }
            StmtKind::Jump(Jump::Break) => _ = self.jump(Exit::Break),
            StmtKind::Jump(Jump::Continue) => _ = self.jump(Exit::Continue),
            StmtKind::Jump(Jump::Discard) | StmtKind::Poison(_) => self.state.is_reachable = false,
        }
    }

    fn jump(&mut self, exit: Exit) -> Node {
        self.state.is_reachable = false;
        self.state.leave_if(exit, Node::UNIFORM)
    }

    fn conditional(&mut self, test: Node, arms: [&'a [Stmt<'a>]; 2]) {
        let ends = arms.map(|arm| {
            self.state.open(None, test);
            self.statements(arm);
            self.state.close_arm()
        });
        self.state.join(test, ends);
    }

    /// The value of one of two expressions, of which only that one runs.
    fn choice(&mut self, test: &'a Expr<'a>, arms: [Option<&'a Expr<'a>>; 2]) -> Node {
        let test = self.value(test);
        let mut result = test;
        let ends = arms.map(|arm| {
            self.state.open(None, test);
            let value = self.optional_value(arm);
            result = self.state.graph.both(result, value);
            self.state.close_arm()
        });
        self.state.join(test, ends);
        result
    }

    fn repeat(&mut self, repeated: &'a Loop<'a>) {
        // A round begins with what the last one left, and runs only if that one did not leave the loop.
        let mut carried = Vec::new();
        for &variable in repeated.written.iter().chain(self.globals) {
            carried.push((variable, self.state.read(variable), self.state.carry(variable)));
        }
        let is_running = self.state.graph.copy(Node::UNIFORM);
        self.state.open(Some(Exit::Break), is_running);
        self.loop_test(repeated.test.filter(|_| !repeated.tests_last));
        self.state.open(Some(Exit::Continue), Node::UNIFORM);
        self.statements(repeated.body);
        self.state.close();
        if self.state.is_reachable {
            self.optional_value(repeated.step);
            self.loop_test(repeated.test.filter(|_| repeated.tests_last));
            for &(variable, _, first) in &carried {
                self.state.graph.add_edge(self.state.read(variable), first);
            }
        }
        carried.into_iter().rev().for_each(|(variable, before, _)| self.state.end_carry(variable, before));
        let has_left = self.state.close();
        self.state.graph.add_edge(has_left, is_running);
    }

    fn loop_test(&mut self, test: Option<&'a Expr<'a>>) {
        if let Some(test) = test {
            let test = self.value(test);
            self.state.leave_if(Exit::Break, test);
        }
    }

    fn optional_value(&mut self, expr: Option<&'a Expr<'a>>) -> Node {
        expr.map_or(Node::UNIFORM, |expr| self.value(expr))
    }

    fn value(&mut self, expr: &'a Expr<'a>) -> Node {
        match expr.kind {
            _ if expr.known().is_some() => Node::UNIFORM,
            ExprKind::Variable(variable) if is_varying(variable) => VARYING_VALUE,
            ExprKind::Variable(variable) => self.state.read(variable.id),
            ExprKind::Index(base, index) => self.element(base, index),
            ExprKind::Ternary(&[test, then, otherwise]) => self.choice(test, [Some(then), Some(otherwise)]),
            ExprKind::Binary(BinaryOp::And | BinaryOp::Or, left, right) => {
                self.choice(left, [Some(right), None])
            }
            ExprKind::Binary(BinaryOp::Comma, left, right) => {
                self.value(left);
                self.value(right)
            }
            ExprKind::Assign(None, target, value) => {
                let value = self.value(value);
                let old = self.value(target);
                self.store(target, old, value);
                value
            }
            ExprKind::Call(&(callee, arguments)) => self.call(callee, arguments),
            kind => {
                let is_own = matches!(kind, ExprKind::Intrinsic(intrinsic, _) if gives_own_value(intrinsic));
                let mut result = if is_own { VARYING_VALUE } else { Node::UNIFORM };
                kind.for_each_child(|operand| {
                    let operand = self.value(operand);
                    result = self.state.graph.both(result, operand);
                });
                expr.for_each_target(|target| self.store(target, result, result));
                result
            }
        }
    }

    fn element(&mut self, base: &'a Expr<'a>, index: &'a Expr<'a>) -> Node {
        let whole = self.value(base);
        let value = self.value(index);
        if let Some(array) = base.root_variable()
            && needs_uniform_indices(array)
            && base.ty.is_array()
            && (base.ty.is_block()
                || base.ty.as_handle().is_some()
                || array.layout.has(Qualifier::PushConstant))
        {
            self.indices.push((Index { array, span: index.span }, value));
        }
        self.state.graph.both(whole, value)
    }

    /// Buffers and `workgroup` variables are not: without a race, one address holds one value for all.
    fn is_followed(&self, variable: &Variable) -> bool {
        match variable.storage {
            Storage::Local | Storage::Parameter => true,
            Storage::Global | Storage::Builtin(_) => self.globals.binary_search(&variable.id).is_ok(),
        }
    }

    /// Writes `value` to `target`, which was `old`.
    fn store(&mut self, target: &Expr<'a>, old: Node, value: Node) {
        if let Some(variable) = target.root_variable().filter(|variable| self.is_followed(variable)) {
            let is_whole = matches!(target.kind, ExprKind::Variable(_));
            let value = if is_whole { value } else { self.state.graph.both(old, value) };
            self.state.write(variable.id, value);
        }
    }

    fn call(&mut self, callee: &FunctionDecl<'a>, arguments: &[&'a Expr<'a>]) -> Node {
        let arguments: Vec<_> = arguments.iter().map(|&argument| (argument, self.value(argument))).collect();
        let mut passed = vec![VARYING_VALUE];
        passed.extend(self.globals.iter().map(|&global| self.state.read(global)));
        passed.extend(arguments.iter().map(|&(_, value)| value));

        let summary = &self.summaries[callee.id.index()];
        let mut outputs = summary.outputs.iter().zip(0..Sources::BITS).skip(1);
        for (&global, (&sources, own)) in self.globals.iter().zip(&mut outputs) {
            if sources != 1 << own {
                let value = self.substitute(sources, &passed);
                self.state.write(global, value);
            }
        }
        for ((parameter, (argument, old)), (&sources, _)) in
            callee.parameters.iter().zip(arguments).zip(outputs)
        {
            if parameter.flags.contains(Flags::OUT) {
                let value = self.substitute(sources, &passed);
                self.store(argument, old, value);
            }
        }
        let result = self.substitute(summary.result, &passed);
        self.calls.push((callee.id, passed));
        result
    }

    /// The value that a callee computes from `sources`, where it is `passed` these.
    fn substitute(&mut self, sources: Sources, passed: &[Node]) -> Node {
        let used = passed.iter().zip(0..Sources::BITS).filter(|&(_, bit)| sources >> bit & 1 == 1);
        used.fold(Node::UNIFORM, |all, (&value, _)| self.state.graph.both(all, value))
    }
}

/// Whether its result differs between invocations even if its arguments do not.
fn gives_own_value(intrinsic: Intrinsic) -> bool {
    intrinsic == Intrinsic::SubpassLoad || intrinsic.is_atomic_update() || intrinsic.is_image_atomic()
}

/// Whether each invocation has its own. Those of a compute program are compared within a workgroup.
fn is_varying(variable: &Variable) -> bool {
    match variable.storage {
        Storage::Local | Storage::Parameter => false,
        Storage::Global => variable.flags.contains(Flags::IN),
        Storage::Builtin(BuiltinVariable::NumWorkgroups | BuiltinVariable::WorkgroupId) => false,
        Storage::Builtin(builtin) => builtin.direction() == Flags::IN,
    }
}
