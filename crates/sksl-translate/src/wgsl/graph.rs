//! What the values and the control flow of one function depend on.
//!
//! Invariant: a variable's node stands for all that it may hold at the point being analysed. A join looks
//! only at the variables that have changed since the last way into it, so the graph grows with the code.

use std::collections::HashMap;

/// A value, or the control flow at some point.
pub(super) type Node = usize;
/// A parameter or a local variable, by its number in the function.
pub(super) type Variable = usize;

/// A point at which several ways meet, or from which they part.
pub(super) struct Join {
    /// The node of each variable that may differ between the ways.
    values: HashMap<Variable, Node>,
    /// How many changes it has taken into account, once it has been reached.
    seen: Option<usize>,
}

pub(super) struct Graph {
    /// By node: those that it depends on.
    edges: Vec<Vec<Node>>,
    /// By variable.
    values: Vec<Node>,
    /// Each variable that has been set, in order.
    changes: Vec<Variable>,
}

impl Graph {
    /// A graph of `nodes` without edges, and of variables that start as `values`.
    pub fn new(nodes: usize, values: Vec<Node>) -> Self {
        Self { edges: vec![Vec::new(); nodes], values, changes: Vec::new() }
    }

    pub fn node(&mut self, sources: impl Into<Vec<Node>>) -> Node {
        self.edges.push(sources.into());
        self.edges.len() - 1
    }

    pub fn depend(&mut self, node: Node, source: Node) {
        self.edges[node].push(source);
    }

    /// `node` and all that it depends on, the nearest first.
    pub fn sources(&self, node: Node) -> Vec<Node> {
        let mut is_found = vec![false; self.edges.len()];
        is_found[node] = true;
        let (mut found, mut next) = (vec![node], 0);
        while let Some(&node) = found.get(next) {
            for &source in &self.edges[node] {
                if !std::mem::replace(&mut is_found[source], true) {
                    found.push(source);
                }
            }
            next += 1;
        }
        found
    }

    pub fn get(&self, variable: Variable) -> Node {
        self.values[variable]
    }

    pub fn set(&mut self, variable: Variable, value: Node) {
        self.values[variable] = value;
        self.changes.push(variable);
    }

    /// A join for `variables` that nothing has reached.
    pub fn join(&mut self, variables: &[Variable]) -> Join {
        Join { values: variables.iter().map(|&variable| (variable, self.node([]))).collect(), seen: None }
    }

    /// The variables of `join` that it has not seen as they are now, with its nodes for them.
    fn catch_up(&self, join: &mut Join) -> Vec<(Variable, Node)> {
        match join.seen.replace(self.changes.len()) {
            Some(seen) => {
                let with_node = |variable: &Variable| Some((*variable, *join.values.get(variable)?));
                self.changes[seen..].iter().filter_map(with_node).collect()
            }
            None => join.values.iter().map(|(&variable, &node)| (variable, node)).collect(),
        }
    }

    /// Notes a way from the current point into `join`.
    pub fn arrive(&mut self, join: &mut Join) {
        for (variable, node) in self.catch_up(join) {
            self.depend(node, self.values[variable]);
        }
    }

    /// Goes on from `join`.
    pub fn resume(&mut self, join: &Join) {
        for (&variable, &node) in &join.values {
            self.set(variable, node);
        }
    }

    /// The current point, for `variables`, to [`Self::rewind`] to.
    pub fn fork(&self, variables: &[Variable]) -> Join {
        let values = variables.iter().map(|&variable| (variable, self.values[variable])).collect();
        Join { values, seen: Some(self.changes.len()) }
    }

    /// Goes back to `fork`, to take another way from it.
    pub fn rewind(&mut self, fork: &mut Join) {
        for (variable, node) in self.catch_up(fork) {
            if self.values[variable] != node {
                self.set(variable, node);
            }
        }
        fork.seen = Some(self.changes.len());
    }
}
