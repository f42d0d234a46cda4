//! From the builder's instructions to code that is ready to run: sweeps what nothing needs, reads variables
//! where they lie, and shares registers so that few enough are left to stay in the processor's nearest cache.
//!
//! Invariant: a run of registers is one unit here, known by its first.

use rustc_hash::FxHashMap;

use crate::builder::{Builder, Register};
use crate::code::{COLOR, Code, FIXED, Instruction, Op, RETURNED_AT, Reg, ZERO};
use crate::operation::Operation;

/// Testing a mask costs about as much as this many instructions.
const MAX_UNSKIPPED: usize = 2;
const NEVER: usize = usize::MAX;

pub(crate) fn finish(builder: Builder, loops: usize) -> Code {
    let units = Units(&builder.registers);
    let body = Vec::from_iter(builder.body.into_iter().flatten());
    let needed = units.needed(&[&builder.setup[..], &body].concat());
    let is_needed =
        |instruction: &Instruction| instruction.op.has_effect() || needed[units.of(instruction.to)];
    let mut setup = Vec::from_iter(builder.setup.into_iter().filter(is_needed));
    let mut body = units.without_loads(Vec::from_iter(body.into_iter().filter(is_needed)));
    let registers = units.share(&mut setup, &mut body);
    let (body, loops) = link(&body, builder.labels as usize, loops);
    Code { setup, body, loops, registers }
}

struct Units<'b>(&'b [Register]);

impl Units<'_> {
    fn of(&self, register: Reg) -> usize {
        self.0[register as usize].run.map_or(register, |(first, _)| first) as usize
    }

    fn length(&self, unit: usize) -> u32 {
        self.0[unit].run.map_or(1, |(_, length)| length)
    }

    fn named_by(&self, instruction: &Instruction) -> impl Iterator<Item = usize> + use<> {
        let Instruction { to, from: [a, b, c], .. } = *instruction;
        [a, b, c, to].map(|register| self.of(register)).into_iter()
    }

    /// Whether each unit can reach the result or an effect.
    fn needed(&self, code: &[Instruction]) -> Vec<bool> {
        // The instructions that write each unit, as a list that is linked through their positions.
        let mut last_writer = vec![NEVER; self.0.len()];
        let link =
            |(at, writer): (usize, &Instruction)| std::mem::replace(&mut last_writer[self.of(writer.to)], at);
        let earlier_writer = Vec::from_iter(code.iter().enumerate().map(link));

        let effects = code.iter().filter(|instruction| instruction.op.has_effect());
        let mut waiting = Vec::from_iter(effects.flat_map(|effect| self.named_by(effect)));
        waiting.extend(COLOR.iter().chain([&RETURNED_AT]).map(|&result| result as usize));
        let mut needed = vec![false; self.0.len()];
        while let Some(unit) = waiting.pop() {
            let mut writer =
                if std::mem::replace(&mut needed[unit], true) { NEVER } else { last_writer[unit] };
            while writer != NEVER {
                waiting.extend(self.named_by(&code[writer]));
                writer = earlier_writer[writer];
            }
        }
        needed
    }

    /// The last position at which each unit is in use. What a loop gets from before it, every round needs.
    fn ends(&self, code: &[Instruction]) -> Vec<usize> {
        let repeats = code.iter().enumerate().filter(|(_, instruction)| instruction.op == Op::Repeat);
        let loop_ends = FxHashMap::from_iter(repeats.map(|(at, repeat)| (repeat.data, at)));
        let (mut starts, mut ends) = (vec![NEVER; self.0.len()], vec![0; self.0.len()]);
        let mut open = Vec::<[usize; 2]>::new();
        for (at, instruction) in code.iter().enumerate() {
            if instruction.op == Op::Enter {
                open.push([at, loop_ends[&instruction.data]]);
            }
            open.pop_if(|[_, end]| *end == at);
            for unit in self.named_by(instruction) {
                starts[unit] = starts[unit].min(at);
                let outermost = open.get(open.partition_point(|&[start, _]| start < starts[unit]));
                ends[unit] = ends[unit].max(outermost.map_or(at, |&[_, end]| end));
            }
        }
        ends
    }

    /// Drops each copy whose source keeps its value for as long as the copy is in use.
    fn without_loads(&self, code: Vec<Instruction>) -> Vec<Instruction> {
        let ends = self.ends(&code);
        let mut writes = vec![0u32; self.0.len()];
        code.iter().for_each(|instruction| writes[self.of(instruction.to)] += 1);
        let mut next_write = vec![NEVER; self.0.len()];
        let mut sources = Vec::from_iter(0..self.0.len() as Reg);
        for (at, &Instruction { op, to, from: [source, ..], .. }) in code.iter().enumerate().rev() {
            let is_value =
                to as usize >= FIXED && self.0[to as usize].run.is_none() && writes[to as usize] == 1;
            if op == Op::Compute(Operation::Copy)
                && is_value
                && next_write[self.of(source)] >= ends[to as usize]
            {
                // A copy of a copy would have to outlive the first one's source.
                if writes[self.of(source)] > 1 {
                    sources[to as usize] = source;
                }
            }
            next_write[self.of(to)] = at;
        }
        let kept = code.into_iter().filter(|instruction| sources[instruction.to as usize] == instruction.to);
        kept.map(|kept| Instruction { from: kept.from.map(|source| sources[source as usize]), ..kept })
            .collect()
    }

    /// Renumbers the registers, and returns how many are left.
    fn share(&self, setup: &mut [Instruction], body: &mut [Instruction]) -> usize {
        let ends = self.ends(body);
        let is_lasting = |unit: usize| unit < FIXED || self.0[unit].is_invariant;
        let mut by_end = Vec::from_iter(body.iter().flat_map(|instruction| self.named_by(instruction)));
        by_end.retain(|&unit| !is_lasting(unit));
        by_end.sort_unstable_by_key(|&unit| (ends[unit], unit));
        by_end.dedup();
        let mut by_end = by_end.into_iter().peekable();

        let mut file =
            RegisterFile { places: vec![None; self.0.len()], free: FxHashMap::default(), count: 0 };
        (0..FIXED as Reg).for_each(|fixed| _ = file.place(self, fixed));
        for instruction in setup {
            instruction.from = instruction.from.map(|operand| file.place(self, operand));
            instruction.to = file.place(self, instruction.to);
        }
        for (at, instruction) in body.iter_mut().enumerate() {
            instruction.from = instruction.from.map(|operand| file.place(self, operand));
            instruction.to = file.place(self, instruction.to);
            while let Some(unit) = by_end.next_if(|&unit| ends[unit] <= at) {
                file.free.entry(self.length(unit)).or_default().extend(file.places[unit]);
            }
        }
        file.count as usize
    }
}

struct RegisterFile {
    /// Where each unit lies, once it has been met.
    places: Vec<Option<Reg>>,
    /// The places that are no longer in use, by their length. The latest is the likeliest to be in the cache.
    free: FxHashMap<u32, Vec<Reg>>,
    count: Reg,
}

impl RegisterFile {
    fn place(&mut self, units: &Units, register: Reg) -> Reg {
        let unit = units.of(register);
        let length = units.length(unit);
        let first = *self.places[unit].get_or_insert_with(|| {
            self.free.get_mut(&length).and_then(Vec::pop).unwrap_or_else(|| {
                self.count += length;
                self.count - length
            })
        });
        first + (register - unit as Reg)
    }
}

/// Replaces labels by positions, and drops the jumps that save nothing. Also finds the ends of each loop.
fn link(code: &[Instruction], labels: usize, loops: usize) -> (Vec<Instruction>, Vec<[usize; 2]>) {
    let mut linked = Vec::<Instruction>::with_capacity(code.len());
    let (mut positions, mut loops) = (vec![0; labels], vec![[0; 2]; loops]);
    for &instruction in code {
        let Instruction { op, data, .. } = instruction;
        if op == Op::Label {
            let mut latest = linked.iter().rev().take(MAX_UNSKIPPED + 1);
            let jump = latest.position(|earlier| earlier.op.has_effect()).map(|back| linked.len() - 1 - back);
            if let Some(jump) = jump.filter(|&jump| (linked[jump].op, linked[jump].data) == (Op::Skip, data))
            {
                linked.remove(jump);
            }
            positions[data as usize] = linked.len() as u32;
            continue;
        }
        if let Op::Enter | Op::Repeat = op {
            loops[data as usize][usize::from(op == Op::Repeat)] = linked.len();
        }
        linked.push(instruction);
    }
    for jump in linked.iter_mut().filter(|instruction| matches!(instruction.op, Op::Skip | Op::Exit)) {
        debug_assert_eq!(jump.to, ZERO);
        jump.data = positions[jump.data as usize];
    }
    (linked, loops)
}
