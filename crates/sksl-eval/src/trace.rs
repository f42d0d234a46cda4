//! Follows one pixel through a shader.
//!
//! Invariant: of each loop only the first rounds and the last are kept, so a trace stays short however long
//! the shader runs.

use std::fmt;

use sksl_ir::Scalar;
use sksl_syntax::Span;

use crate::code::{Instruction, Op};
use crate::lanes::{Lanes, Word};
use crate::machine::Observer;
use crate::site::{Role, Site, Traced};
use crate::{Endless, Machine, Pixel, Point};

const FIRST_ROUNDS: u64 = 2;
/// Once a trace has this many events, the loops that begin keep only their last round.
const LONG: usize = 2000;

/// A component of a value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    /// A `float` or a `half`.
    Float(f32),
    /// Any integer.
    Integer(i64),
    /// A `bool`.
    Bool(bool),
}

macro_rules! numbers {
    ($($ty:ty: $variant:ident,)*) => {$(
        impl From<$ty> for Number {
            fn from(value: $ty) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}
numbers!(f32: Float, i32: Integer, u32: Integer, bool: Bool,);

/// A float has as many digits as tell it from its neighbours.
impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Float(value)
                if value.is_finite() && value != 0.0 && !(1e-4..1e9).contains(&value.abs()) =>
            {
                write!(f, "{value:e}")
            }
            Self::Float(value) => write!(f, "{value}"),
            Self::Integer(value) => write!(f, "{value}"),
            Self::Bool(value) => write!(f, "{value}"),
        }
    }
}

/// Something that a pixel did.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// It gave a value to the variable, or the part of one, that is written there. With whether the value has
    /// more components than are listed.
    Assigned(Span, Vec<Number>, bool),
    /// The same for a `return`.
    Returned(Span, Vec<Number>, bool),
    /// It ran this loop. Each round that is kept comes with its number, from 1.
    Looped(Span, Vec<(u64, Vec<Event>)>),
    /// It met this `discard`.
    Discarded(Span),
}

impl Machine<'_> {
    /// What a shader for [`Mode::Trace`](crate::Mode::Trace) does at `point`, and its result.
    pub fn trace(&mut self, point: Point) -> (Vec<Event>, Result<Pixel, Endless>) {
        let (batch, lanes) = self.batches(&[point]).next().expect("a point makes a batch");
        let mut tracer = Tracer { sites: &self.shader.sites, lane: lanes[0], ..Tracer::default() };
        let ended = self.run(&batch, Some(&mut tracer));
        while !tracer.loops.is_empty() {
            tracer.end_loop();
        }
        (tracer.events, ended.map(|()| self.color(lanes[0])))
    }
}

struct OpenLoop {
    span: Span,
    /// How many rounds to keep from its start.
    first_rounds: u64,
    rounds: Vec<(u64, Vec<Event>)>,
}

#[derive(Default)]
struct Tracer<'s> {
    sites: &'s [Site],
    lane: usize,
    events: Vec<Event>,
    /// From the outermost.
    loops: Vec<OpenLoop>,
    /// The components so far of the value that is being traced.
    numbers: Vec<Number>,
    count: usize,
}

impl Observer for Tracer<'_> {
    fn before(&mut self, instruction: &Instruction, registers: &[Lanes]) {
        let [word, mask, _] = instruction.from.map(|operand| registers[operand as usize].0[self.lane]);
        if instruction.op != Op::Report || mask == 0 {
            return;
        }
        let Site { span, ref role } = self.sites[instruction.data as usize];
        match role {
            Role::Assigned(form) => self.component(form, word, |all| Event::Assigned(span, all, form.is_cut)),
            Role::Returned(form) => self.component(form, word, |all| Event::Returned(span, all, form.is_cut)),
            Role::Discarded => self.add(Event::Discarded(span)),
            Role::LoopBegins => {
                let first_rounds = if self.count < LONG { FIRST_ROUNDS } else { 0 };
                self.loops.push(OpenLoop { span, first_rounds, rounds: Vec::new() });
            }
            Role::RoundBegins => {
                let Some(OpenLoop { first_rounds, rounds, .. }) = self.loops.last_mut() else { return };
                let number = rounds.last().map_or(1, |(last, _)| last + 1);
                let dropped = rounds.pop_if(|(last, _)| last > first_rounds);
                self.count -= dropped.map_or(0, |(_, events)| count(&events));
                rounds.push((number, Vec::new()));
            }
            Role::LoopEnds => self.end_loop(),
            Role::Arithmetic
            | Role::Guard(_)
            | Role::Unset
            | Role::Read
            | Role::HandedBack
            | Role::Output
            | Role::Use(_) => {}
        }
    }
}

impl Tracer<'_> {
    /// Adds to the latest round. What a loop's first test assigns stands before the loop.
    fn add(&mut self, event: Event) {
        let round = self.loops.iter_mut().rev().find_map(|open| open.rounds.last_mut());
        round.map_or(&mut self.events, |(_, events)| events).push(event);
        self.count += 1;
    }

    fn component(&mut self, form: &Traced, word: u32, event: impl FnOnce(Vec<Number>) -> Event) {
        self.numbers.extend(form.scalars.get(self.numbers.len()).map(|&scalar| match scalar {
            Scalar::Bool => bool::from_word(word).into(),
            _ if scalar.is_float() => f32::from_word(word).into(),
            _ if scalar.is_signed() => i32::from_word(word).into(),
            _ => Number::from(word),
        }));
        if self.numbers.len() == form.scalars.len() {
            let numbers = std::mem::take(&mut self.numbers);
            self.add(event(numbers));
        }
    }

    fn end_loop(&mut self) {
        if let Some(OpenLoop { span, rounds, .. }) = self.loops.pop() {
            self.add(Event::Looped(span, rounds));
        }
    }
}

fn count(events: &[Event]) -> usize {
    let within = |event: &Event| match event {
        Event::Looped(_, rounds) => rounds.iter().map(|(_, events)| count(events)).sum(),
        Event::Assigned(..) | Event::Returned(..) | Event::Discarded(_) => 0,
    };
    events.len() + events.iter().map(within).sum::<usize>()
}
