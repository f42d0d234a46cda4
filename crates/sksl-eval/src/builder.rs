//! Collects instructions over as many registers as they like.
//!
//! A register is a *value*, which one instruction sets, or a *cell*, which holds one scalar of a variable.
//! The builder remembers what each cell holds, so straight code never loads one, and its stores are swept.
//!
//! Invariant: what is remembered holds for the lanes that are running, and is forgotten at the end of the
//! [`Region`] that learnt it, since that may have been skipped.

use rustc_hash::FxHashMap;

use crate::code::{ALL, FIXED, Instruction, Op, Reg, SIZE, ZERO};
use crate::operation::Operation;

#[derive(Clone, Copy, Default)]
pub(crate) struct Register {
    /// Whether the setup computes it.
    pub is_invariant: bool,
    /// The first register and the length of a run that must stay together, if it lies in one.
    pub run: Option<(Reg, u32)>,
    /// The factors, if it is a product that the body computes.
    factors: Option<[Reg; 2]>,
    /// For a cell, the lanes that can see it.
    scope: Reg,
    /// For a cell, the value in it.
    content: Option<Reg>,
    /// For a cell, the position and the mask of the store that put `content` there.
    store: Option<(usize, Reg)>,
}

/// Code that may be skipped or repeated.
#[must_use]
pub(crate) struct Region {
    numbered: usize,
    learnt: usize,
}

pub(crate) struct Builder {
    pub setup: Vec<Instruction>,
    /// A store that a later one has made useless is `None`.
    pub body: Vec<Option<Instruction>>,
    pub registers: Vec<Register>,
    pub labels: u32,
    /// Whether operations may be moved to the setup, and merged. A checker must see each where it stands.
    rearranges: bool,
    /// The result of each instruction that need not be run again.
    results: FxHashMap<Instruction, Reg>,
    /// Those of the body, in order.
    numbered: Vec<Instruction>,
    /// The cells whose content has been noted, in order.
    learnt: Vec<Reg>,
    /// No store before this position is useless, since a `Gather` may have read it.
    last_gather: usize,
}

impl Builder {
    pub fn new(rearranges: bool) -> Self {
        let mut registers = vec![Register::default(); FIXED];
        [ZERO, ALL, SIZE[0], SIZE[1]].iter().for_each(|&fixed| registers[fixed as usize].is_invariant = true);
        Self {
            setup: Vec::new(),
            body: Vec::new(),
            registers,
            labels: 0,
            rearranges,
            results: FxHashMap::default(),
            numbered: Vec::new(),
            learnt: Vec::new(),
            last_gather: 0,
        }
    }

    fn register(&mut self, register: Reg) -> &mut Register {
        &mut self.registers[register as usize]
    }

    /// The first of `count` new registers.
    pub fn reserve(&mut self, count: u32) -> Reg {
        let first = self.registers.len();
        self.registers.resize(first + count as usize, Register::default());
        first as Reg
    }

    /// Keeps `count` registers from `first` side by side, so that they can be indexed.
    pub fn keep_together(&mut self, first: Reg, count: u32) {
        if self.register(first).run.is_none() {
            (first..first + count).for_each(|member| self.register(member).run = Some((first, count)));
        }
    }

    pub fn push(&mut self, op: Op, to: Reg, from: &[Reg], data: u32) {
        self.body.push(Some(Instruction { op, to, from: padded(from), data }));
    }

    /// Adds an instruction whose result may differ from one time to the next.
    pub fn fresh(&mut self, op: Op, from: &[Reg], data: u32) -> Reg {
        let to = self.reserve(1);
        self.push(op, to, from, data);
        to
    }

    /// The first of the `count` results of an instruction that depends on nothing but its operands.
    pub fn pure(&mut self, op: Op, count: u32, from: &[Reg], data: u32) -> Reg {
        let key = Instruction { op, to: ZERO, from: padded(from), data };
        if let Some(&known) = self.results.get(&key) {
            return known;
        }
        let to = self.reserve(count);
        if count > 1 {
            self.keep_together(to, count);
        }
        self.results.insert(key, to);
        if op == Op::Constant || self.rearranges && self.are_invariant(from) {
            (to..to + count).for_each(|result| self.register(result).is_invariant = true);
            self.setup.push(Instruction { to, ..key });
        } else {
            self.numbered.push(key);
            self.push(op, to, from, data);
            self.register(to).factors =
                (op == Op::Compute(Operation::Mul)).then_some([key.from[0], key.from[1]]);
        }
        to
    }

    pub fn are_invariant(&self, values: &[Reg]) -> bool {
        values.iter().all(|&value| self.registers[value as usize].is_invariant)
    }

    pub fn constant(&mut self, word: u32) -> Reg {
        match word {
            0 => ZERO,
            u32::MAX => ALL,
            _ => self.pure(Op::Constant, 1, &[], word),
        }
    }

    pub fn compute(&mut self, operation: Operation, from: &[Reg], site: u32) -> Reg {
        use Operation::{Add, And, AndNot, IntAdd, MulAdd, Or, Select};
        match (operation, from) {
            (And, &[ALL, same] | &[same, ALL]) | (AndNot, &[same, ZERO]) | (Select, &[ALL, same, _]) => {
                return same;
            }
            (Or | IntAdd, &[ZERO, same] | &[same, ZERO]) => return same,
            (Add, &[a, b]) if self.rearranges => {
                for (product, other) in [(b, a), (a, b)] {
                    if let Some([x, y]) = self.register(product).factors {
                        return self.pure(Op::Compute(MulAdd), 1, &[x, y, other], site);
                    }
                }
            }
            _ => {}
        }
        self.pure(Op::Compute(operation), 1, from, site)
    }

    /// The first register of a run that the setup fills with `values`, which are invariant.
    pub fn table(&mut self, values: &[Reg]) -> Reg {
        let first = self.reserve(values.len() as u32);
        self.keep_together(first, values.len() as u32);
        for (to, &value) in (first..).zip(values) {
            self.register(to).is_invariant = true;
            self.setup.push(Instruction {
                op: Op::Compute(Operation::Copy),
                to,
                from: padded(&[value]),
                data: 0,
            });
        }
        first
    }

    /// The first of some cells that start with `values`, and that only the lanes in `scope` will read.
    pub fn cells(&mut self, values: &[Reg], scope: Reg) -> Reg {
        let first = self.reserve(values.len() as u32);
        for (cell, &value) in (first..).zip(values) {
            self.register(cell).scope = scope;
            self.store(cell, value, scope);
        }
        first
    }

    pub fn load(&mut self, cell: Reg) -> Reg {
        if let Some(content) = self.register(cell).content {
            return content;
        }
        let value = self.fresh(Op::Compute(Operation::Copy), &[cell], 0);
        self.learn(cell, value, None);
        value
    }

    pub fn store(&mut self, cell: Reg, value: Reg, mask: Reg) {
        let Register { scope, store, .. } = *self.register(cell);
        if let Some((position, _)) = store.filter(|&(at, earlier)| earlier == mask && at >= self.last_gather)
        {
            self.body[position] = None;
        }
        self.learn(cell, value, Some((self.body.len(), mask)));
        match mask == scope {
            true => self.push(Op::Compute(Operation::Copy), cell, &[value], 0),
            false => self.push(Op::Compute(Operation::Select), cell, &[mask, value, cell], 0),
        }
    }

    fn learn(&mut self, cell: Reg, content: Reg, store: Option<(usize, Reg)>) {
        *self.register(cell) = Register { content: Some(content), store, ..*self.register(cell) };
        self.learnt.push(cell);
    }

    /// Says that `cell` may have changed.
    pub fn forget(&mut self, cell: Reg) {
        *self.register(cell) = Register { content: None, store: None, ..*self.register(cell) };
    }

    /// The content of the register that lies `offset` places after `first`, in a run.
    pub fn gather(&mut self, first: Reg, offset: Reg) -> Reg {
        self.last_gather = self.body.len();
        self.fresh(Op::Gather, &[first, offset], 0)
    }

    pub fn label(&mut self) -> u32 {
        self.labels += 1;
        self.labels - 1
    }

    pub fn open(&self) -> Region {
        Region { numbered: self.numbered.len(), learnt: self.learnt.len() }
    }

    pub fn close(&mut self, region: Region) {
        for key in self.numbered.drain(region.numbered..) {
            self.results.remove(&key);
        }
        for cell in self.learnt.split_off(region.learnt) {
            self.forget(cell);
        }
    }
}

fn padded(from: &[Reg]) -> [Reg; 3] {
    std::array::from_fn(|at| from.get(at).copied().unwrap_or(ZERO))
}
