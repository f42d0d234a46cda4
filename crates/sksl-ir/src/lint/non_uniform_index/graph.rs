//! What each value of one function is computed from.
//!
//! Invariant: an edge may be added after its target is used, as a loop needs. Solving visits an edge at
//! most once for each source.

/// A set of the things that a function's values start from, one bit each.
pub(super) type Sources = u128;

/// A value.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Node(u32);

impl Node {
    /// A value that comes from no source.
    pub const UNIFORM: Self = Self(0);

    /// The value of source number `bit`.
    pub const fn source(bit: u32) -> Self {
        Self(1 + bit)
    }
}

pub(super) struct Graph {
    /// By node: the values that are computed from it.
    users: Vec<Vec<Node>>,
}

/// The sources of each node of a finished graph.
pub(super) struct Solution(Vec<Sources>);

impl Graph {
    pub fn new() -> Self {
        Self { users: vec![Vec::new(); 1 + Sources::BITS as usize] }
    }

    /// A new value, to which more edges may be added.
    pub fn copy(&mut self, value: Node) -> Node {
        let copy = Node(self.users.len() as u32);
        self.users.push(Vec::new());
        self.add_edge(value, copy);
        copy
    }

    pub fn add_edge(&mut self, from: Node, to: Node) {
        self.users[from.0 as usize].push(to);
    }

    /// A value that is computed from two others.
    pub fn both(&mut self, first: Node, second: Node) -> Node {
        if first == Node::UNIFORM || first == second {
            return second;
        }
        if second == Node::UNIFORM {
            return first;
        }
        let both = self.copy(first);
        self.add_edge(second, both);
        both
    }

    pub fn solve(&self) -> Solution {
        let mut sources = vec![0; self.users.len()];
        let mut pending: Vec<_> = (0..Sources::BITS).map(|bit| (Node::source(bit), 1 << bit)).collect();
        while let Some((Node(node), source)) = pending.pop() {
            if sources[node as usize] & source == 0 {
                sources[node as usize] |= source;
                pending.extend(self.users[node as usize].iter().map(|&user| (user, source)));
            }
        }
        Solution(sources)
    }
}

impl Solution {
    pub fn sources(&self, node: Node) -> Sources {
        self.0[node.0 as usize]
    }
}
