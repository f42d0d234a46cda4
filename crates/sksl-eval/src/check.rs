//! Finds the undefined values that matter.
//!
//! Beside each register lies a shadow, which says for each lane where its value became undefined, or that it
//! has not. Shadows flow as values do, and are reported only where a value decides a branch or is the result.
//!
//! Invariant: a shadow names the first thing that went wrong. An infinity is no longer undefined once
//! arithmetic has made a finite number of it, as `exp(-x)` and `min(x, 1)` do.

use rustc_hash::FxHashMap;
use sksl_syntax::Span;

use crate::code::{Instruction, Op, RETURNED_AT, Reg};
use crate::lanes::{LANES, Lanes};
use crate::machine::{Observer, gather, scatter};
use crate::operation::Operation;
use crate::points::{ACROSS, DOWN};
use crate::site::{Role, Site};
use crate::{Endless, Hazard, Machine, Number, Pixel, Point, Use, math};

/// A shadow is the number of a site, which is never 0, and these flags.
const ONLY_INFINITE: u32 = 1 << 31;
/// The value is that of a variable that is not set, and has not been read yet.
const UNREAD: u32 = 1 << 30;
const SITE: u32 = UNREAD - 1;

/// Why a value is undefined.
#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    /// A specification says so. The text gives the operands.
    Hazard(Hazard, String),
    /// A division by zero, of this number.
    Division(Number),
    /// Other arithmetic gave an infinity or NaN, from these operands.
    NotFinite(Number, Vec<Number>),
    /// This number is too large for 16 bits.
    Overflow(Number),
    /// A variable was read before it was set.
    Unset,
    /// A call did not set its `out` argument.
    NotHandedBack,
    /// A fragment program did not set all of its output.
    NoOutput,
}

/// An undefined value that matters.
#[derive(Clone, Debug)]
pub struct Finding {
    /// Where it arose.
    pub origin: Span,
    /// Why.
    pub cause: Cause,
    /// Where it matters, and how.
    pub used: (Span, Use),
}

/// What a shader did at one point.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// Its result.
    pub color: Pixel,
    /// The value of the `return` in `main` that gave it.
    pub returned: Option<Span>,
    /// One for each place at which something arose.
    pub findings: Vec<Finding>,
}

impl Machine<'_> {
    /// Runs a shader for [`Mode::Check`](crate::Mode::Check) at each of `points`.
    pub fn check(&mut self, points: &[Point]) -> Result<Vec<Outcome>, Endless> {
        let (sites, count) = (&self.shader.sites[..], self.registers.len());
        let mut checker = Checker {
            sites,
            shadows: vec![Lanes::ZERO; count],
            is_shadowed: vec![false; count],
            causes: FxHashMap::default(),
            uses: vec![Vec::new(); LANES],
        };
        let mut outcomes = Vec::with_capacity(points.len());
        for (batch, lanes) in self.batches(points) {
            checker.causes.clear();
            checker.uses.iter_mut().for_each(Vec::clear);
            self.run(&batch, Some(&mut checker))?;
            outcomes.extend(lanes.into_iter().map(|lane| {
                let returned = Some(self.registers[RETURNED_AT as usize].0[lane]).filter(|&site| site != 0);
                let returned = returned.map(|site| sites[site as usize].span);
                Outcome { color: self.color(lane), returned, findings: checker.findings(lane) }
            }));
        }
        Ok(outcomes)
    }

    /// Of the numbers that the expression at `span` rounds to 16 bits at `point`, the one that moves furthest.
    pub fn worst_rounding(&mut self, span: Span, point: Point) -> Option<f32> {
        let (batch, lanes) = self.batches(&[point]).next()?;
        let mut watch = RoundingWatch { sites: &self.shader.sites, span, lane: lanes[0], worst: None };
        self.run(&batch, Some(&mut watch)).ok().and(watch.worst)
    }
}

/// An instruction with the words of its three operands and of its result.
type Step = (Op, [u32; 4]);

struct RoundingWatch<'s> {
    sites: &'s [Site],
    span: Span,
    lane: usize,
    worst: Option<f32>,
}

impl Observer for RoundingWatch<'_> {
    fn before(&mut self, &Instruction { op, from, data, .. }: &Instruction, registers: &[Lanes]) {
        if op == Op::Compute(Operation::RoundToHalf) && self.sites[data as usize].span == self.span {
            let value =
                Some(registers[from[0] as usize].get::<f32>(self.lane)).filter(|value| value.is_finite());
            let error = |value: f32| (math::round_to_half(value) - value).abs();
            self.worst = self.worst.into_iter().chain(value).max_by(|&a, &b| error(a).total_cmp(&error(b)));
        }
    }
}

struct Checker<'s> {
    sites: &'s [Site],
    /// By register.
    shadows: Vec<Lanes>,
    /// Whether each shadow has a lane that is not 0. Most have none, and cost nothing.
    is_shadowed: Vec<bool>,
    /// How each site first went wrong in each lane.
    causes: FxHashMap<u32, Box<[Option<Step>; LANES]>>,
    /// For each lane, the sites at which its undefined values arose, and those at which they mattered.
    uses: Vec<Vec<[u32; 2]>>,
}

impl Observer for Checker<'_> {
    fn before(&mut self, instruction: &Instruction, registers: &[Lanes]) {
        let Instruction { op, to, from, .. } = *instruction;
        let value = |number: usize| &registers[from[number] as usize];
        match op {
            Op::Gather => {
                let picked = gather(&self.shadows, from[0] as usize, value(1));
                self.set(to, either(self.shadow(from[1]), &picked));
            }
            Op::Scatter => {
                let written = either(self.shadow(from[0]), self.shadow(from[1]));
                scatter(&mut self.shadows, to as usize, [*value(0), written, *value(2)]);
                for lane in written.active() {
                    self.is_shadowed[(to + value(0).0[lane]) as usize] = true;
                }
            }
            Op::Sample => (to..to + 4).for_each(|channel| self.inherit(channel, from)),
            Op::Measure => (to..to + 2).for_each(|side| self.inherit(side, from)),
            Op::Constant | Op::Count | Op::Read | Op::Write | Op::Increase => self.inherit(to, from),
            Op::Mark | Op::Report => self.pass(instruction, registers),
            Op::Compute(operation) => self.propagate(operation, instruction, registers),
            Op::Label | Op::Skip | Op::Exit | Op::Enter | Op::Repeat => {}
        }
    }

    /// Only a store has its result among its operands, and it gives no float, so they are still there.
    fn after(&mut self, instruction: &Instruction, registers: &[Lanes]) {
        let Op::Compute(operation) = instruction.op else { return };
        let (to, result) = (instruction.to as usize, &registers[instruction.to as usize]);
        let is_finite = |lane| result.get::<f32>(lane).is_finite();
        if !operation.gives_float()
            || !self.is_shadowed[to] && (0..LANES).fold(true, |all, lane| all & is_finite(lane))
        {
            return;
        }
        let mut shadow = self.shadows[to];
        for (lane, shadow) in shadow.0.iter_mut().enumerate() {
            let value: f32 = result.get(lane);
            if *shadow == 0 && !value.is_finite() {
                *shadow = self.blame(instruction, registers, lane) | ONLY_INFINITE;
            }
            if *shadow & ONLY_INFINITE != 0 && !value.is_infinite() {
                *shadow = if value.is_nan() { *shadow & !ONLY_INFINITE } else { 0 };
            }
        }
        self.set(instruction.to, shadow);
    }
}

impl Checker<'_> {
    fn shadow(&self, register: Reg) -> &Lanes {
        &self.shadows[register as usize]
    }

    fn set(&mut self, register: Reg, shadow: Lanes) {
        (self.shadows[register as usize], self.is_shadowed[register as usize]) = (shadow, shadow.any());
    }

    fn clear(&mut self, register: Reg) {
        if std::mem::take(&mut self.is_shadowed[register as usize]) {
            self.shadows[register as usize] = Lanes::ZERO;
        }
    }

    fn are_defined(&self, operands: [Reg; 3]) -> bool {
        !operands.iter().any(|&operand| self.is_shadowed[operand as usize])
    }

    /// Makes `to` undefined wherever an operand is.
    fn inherit(&mut self, to: Reg, from: [Reg; 3]) {
        if self.are_defined(from) {
            return self.clear(to);
        }
        let [a, b, c] = from.map(|operand| self.shadow(operand));
        self.set(to, either(&either(a, b), c));
    }

    /// Notes the operands with which `instruction` has gone wrong in `lane`, and gives its shadow.
    fn blame(&mut self, instruction: &Instruction, registers: &[Lanes], lane: usize) -> u32 {
        let Instruction { op, to, from: [a, b, c], .. } = *instruction;
        let words = [a, b, c, to].map(|register| registers[register as usize].0[lane]);
        let causes = self.causes.entry(instruction.data).or_insert_with(|| Box::new([None; LANES]));
        causes[lane].get_or_insert((op, words));
        instruction.data
    }

    fn propagate(&mut self, operation: Operation, instruction: &Instruction, registers: &[Lanes]) {
        let Instruction { to, from, .. } = *instruction;
        if self.are_defined(from) || matches!(operation, Operation::IsNan | Operation::IsInf) {
            return self.clear(to);
        }
        let [a, b, c] = from.map(|operand| self.shadow(operand).0);
        let word = |number: usize, lane: usize| registers[from[number] as usize].0[lane];
        // One operand that is defined and has this value settles the result.
        let unless_either_is = |value: u32| {
            let settles =
                |lane| a[lane] == 0 && word(0, lane) == value || b[lane] == 0 && word(1, lane) == value;
            Lanes::from_fn(|lane| if settles(lane) { 0 } else { first(a[lane], b[lane]) })
        };
        let shadow = match operation {
            Operation::Select => {
                Lanes::from_fn(|lane| first(a[lane], if word(0, lane) != 0 { b[lane] } else { c[lane] }))
            }
            Operation::And => unless_either_is(0),
            Operation::Or => unless_either_is(u32::MAX),
            Operation::DeltaX => Lanes::from_fn(|lane| first(a[lane], a[lane ^ ACROSS])),
            Operation::DeltaY => Lanes::from_fn(|lane| first(a[lane], a[lane ^ DOWN])),
            Operation::Copy => Lanes(a),
            // What is no float cannot become finite again.
            _ => {
                let kept = if operation.gives_float() { u32::MAX } else { !ONLY_INFINITE };
                Lanes::from_fn(|lane| first(first(a[lane], b[lane]), c[lane]) & kept)
            }
        };
        self.set(to, shadow);
    }

    /// Lets a value pass a site.
    fn pass(&mut self, instruction: &Instruction, registers: &[Lanes]) {
        let Instruction { to, from, data: site, .. } = *instruction;
        let mut shadow = *self.shadow(from[0]);
        match self.sites[site as usize].role {
            Role::Guard(hazard) => {
                for lane in hazard.lanes(from.map(|operand| &registers[operand as usize])).active() {
                    let earlier = from.map(|operand| self.shadow(operand).0[lane]).into_iter().fold(0, first);
                    let cause = if earlier == 0 { self.blame(instruction, registers, lane) } else { earlier };
                    shadow.0[lane] = cause & !ONLY_INFINITE;
                }
            }
            Role::Unset => shadow = Lanes::from_fn(|_| site | UNREAD),
            Role::Read | Role::HandedBack | Role::Output => {
                shadow =
                    Lanes::from_fn(|lane| if shadow.0[lane] & UNREAD != 0 { site } else { shadow.0[lane] });
            }
            Role::Use(_) => {
                for lane in shadow.active().filter(|&lane| registers[from[1] as usize].get(lane)) {
                    let (origin, uses) = (shadow.0[lane] & SITE, &mut self.uses[lane]);
                    if uses.iter().all(|&[known, _]| known != origin) {
                        uses.push([origin, site]);
                    }
                }
                // It has been told, and must not spread to all that the branch assigns.
                shadow = Lanes::ZERO;
            }
            Role::Arithmetic | Role::Assigned(_) | Role::Returned(_) | Role::Discarded => {}
            Role::LoopBegins | Role::RoundBegins | Role::LoopEnds => {}
        }
        self.set(to, shadow);
    }

    fn findings(&self, lane: usize) -> Vec<Finding> {
        let finding = |&[origin, used]: &[u32; 2]| {
            let (Site { span, role }, used) = (&self.sites[origin as usize], &self.sites[used as usize]);
            // Through a derivative, the value may have come from another lane of the quad.
            let causes = self.causes.get(&origin);
            let quad = [0, ACROSS, DOWN, ACROSS | DOWN].map(|step| causes.and_then(|all| all[lane ^ step]));
            let cause = match (role, quad.into_iter().flatten().next()) {
                (&Role::Guard(hazard), Some((_, [a, b, c, _]))) => {
                    Cause::Hazard(hazard, hazard.describe([a, b, c]))
                }
                (_, Some((Op::Compute(operation), words))) => {
                    arithmetic_cause(operation, words.map(f32::from_bits))
                }
                (Role::HandedBack, _) => Cause::NotHandedBack,
                (Role::Output, _) => Cause::NoOutput,
                _ => Cause::Unset,
            };
            let how = if let Role::Use(how) = used.role { how } else { Use::Result };
            Finding { origin: *span, cause, used: (used.span, how) }
        };
        self.uses[lane].iter().map(finding).collect()
    }
}

fn arithmetic_cause(operation: Operation, [a, b, c, result]: [f32; 4]) -> Cause {
    match operation {
        Operation::RoundToHalf => Cause::Overflow(a.into()),
        Operation::Div if b == 0.0 => Cause::Division(a.into()),
        _ => Cause::NotFinite(
            result.into(),
            [a, b, c][..operation.arity()].iter().map(|&x| x.into()).collect(),
        ),
    }
}

/// Of two shadows, the one to keep: the first, unless it is none or may yet be cleared.
#[inline(always)]
fn first(a: u32, b: u32) -> u32 {
    if a == 0 || a & ONLY_INFINITE != 0 && b != 0 && b & ONLY_INFINITE == 0 { b } else { a }
}

fn either(a: &Lanes, b: &Lanes) -> Lanes {
    Lanes::from_fn(|lane| first(a.0[lane], b.0[lane]))
}
