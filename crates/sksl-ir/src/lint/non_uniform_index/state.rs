//! The value of each variable at one point of a function, through branches, loops and jumps.
//!
//! Invariant: only invocations that reach a point together are compared. So a write under a condition
//! depends on that condition only once control has left the scope that the condition governs.

use rustc_hash::FxHashMap;

use super::graph::{Graph, Node};
use crate::VariableId;

/// The kind of jump that ends a scope.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Exit {
    Return,
    Break,
    Continue,
}

/// An arm of a branch, or what a jump can leave.
struct Scope {
    exit: Option<Exit>,
    /// What decides whether an invocation that began the scope is still running it.
    control: Node,
    has_jumps: bool,
    writes: FxHashMap<VariableId, Writes>,
}

/// What a scope does to one variable.
#[derive(Clone, Copy)]
struct Writes {
    before: Node,
    /// Every value that it is given, and what decides whether it is.
    given: Node,
}

/// Variables and their values.
pub(super) type Values = FxHashMap<VariableId, Node>;

pub(super) struct State {
    pub graph: Graph,
    values: Values,
    pub is_reachable: bool,
    scopes: Vec<Scope>,
}

impl State {
    pub fn new(values: Values) -> Self {
        Self { graph: Graph::new(), values, is_reachable: true, scopes: Vec::new() }
    }

    /// A variable that has been given no value is uniform.
    pub fn read(&self, variable: VariableId) -> Node {
        self.values.get(&variable).copied().unwrap_or(Node::UNIFORM)
    }

    fn replace(&mut self, variable: VariableId, value: Node) -> Node {
        self.values.insert(variable, value).unwrap_or(Node::UNIFORM)
    }

    /// The value of a variable at the start of a loop, to which later rounds can add.
    pub fn carry(&mut self, variable: VariableId) -> Node {
        let value = self.graph.copy(self.read(variable));
        self.values.insert(variable, value);
        value
    }

    /// Makes the innermost scope, a loop, start from `before` again, which the variable was until it was carried.
    pub fn end_carry(&mut self, variable: VariableId, before: Node) {
        match self.scopes.last_mut().and_then(|scope| scope.writes.get_mut(&variable)) {
            Some(writes) => writes.before = before,
            None => _ = self.replace(variable, before),
        }
    }

    pub fn write(&mut self, variable: VariableId, value: Node) {
        let before = self.replace(variable, value);
        self.record(variable, Writes { before, given: value });
    }

    fn record(&mut self, variable: VariableId, Writes { before, given }: Writes) {
        let Some(scope) = self.scopes.last_mut() else { return };
        let given = self.graph.both(given, scope.control);
        let writes = scope.writes.entry(variable).or_insert(Writes { before, given });
        writes.given = self.graph.both(writes.given, given);
    }

    pub fn open(&mut self, exit: Option<Exit>, control: Node) {
        self.scopes.push(Scope { exit, control, has_jumps: false, writes: FxHashMap::default() });
    }

    fn pop(&mut self) -> Scope {
        let scope = self.scopes.pop().expect("scopes open and close in pairs");
        scope.writes.iter().for_each(|(&variable, &writes)| self.record(variable, writes));
        scope
    }

    /// Ends a scope that jumps can leave, and returns what decides where an invocation left it.
    pub fn close(&mut self) -> Node {
        let scope = self.pop();
        if scope.has_jumps {
            self.is_reachable = true;
            for (variable, Writes { before, given }) in scope.writes {
                self.values.insert(variable, self.graph.both(before, given));
            }
        }
        scope.control
    }

    /// Ends an arm and undoes it. Returns its changes, unless control does not reach its end.
    pub fn close_arm(&mut self) -> Option<Values> {
        let writes = self.pop().writes;
        let undo =
            |(variable, writes): (VariableId, Writes)| (variable, self.replace(variable, writes.before));
        let changes = writes.into_iter().map(undo).collect();
        std::mem::replace(&mut self.is_reachable, true).then_some(changes)
    }

    /// Goes on from the ends of the two arms of a branch on `test`.
    pub fn join(&mut self, test: Node, arms: [Option<Values>; 2]) {
        let changes = match arms {
            [None, None] => return self.is_reachable = false,
            [Some(only), None] | [None, Some(only)] => only,
            [Some(then), Some(otherwise)] => {
                let choose = |variable: &VariableId| {
                    let unchanged = &self.read(*variable);
                    let [first, second] =
                        [&then, &otherwise].map(|arm| *arm.get(variable).unwrap_or(unchanged));
                    let either = self.graph.both(first, second);
                    (*variable, self.graph.both(test, either))
                };
                then.keys().chain(otherwise.keys()).map(choose).collect()
            }
        };
        self.values.extend(changes);
    }

    /// Lets invocations leave the innermost scope that `exit` ends, as `test` says. Returns what decides
    /// which of those that began the scope have left it.
    pub fn leave_if(&mut self, exit: Exit, test: Node) -> Node {
        let mut control = test;
        for scope in self.scopes.iter_mut().rev() {
            control = self.graph.both(control, scope.control);
            if scope.exit == Some(exit) {
                scope.control = control;
                scope.has_jumps = true;
                break;
            }
        }
        control
    }
}
