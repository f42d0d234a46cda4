//! Runs a shader's instructions on a batch of pixels.
//!
//! Invariant: a pixel's colour does not depend on what the machine ran before, unless the shader writes a
//! buffer. So a picture is the same however its rows are shared among machines.

use std::borrow::Cow;

use fearless_simd::{Level, dispatch};
use sksl_syntax::{Code, Diagnostic, Span};

use crate::code::{ALL, COLOR, Instruction, Op, POINT, SIZE, WANTED};
use crate::lanes::{LANES, Lanes};
use crate::points::{Batch, DOWN};
use crate::{Image, Pixel, Point, Shader, Size, TILE};

/// How many rounds the loops of one batch may make, unless the user asks for more.
pub const DEFAULT_BUDGET: u64 = 1_000_000;

/// What a shader reads.
#[derive(Clone, Copy)]
pub struct Resources<'a> {
    /// That of the picture.
    pub size: Size,
    /// The words of each of [`Shader::blocks`]. Those that are missing at the end are 0.
    pub blocks: &'a [Vec<u32>],
    /// One for each of [`Shader::images`].
    pub images: &'a [&'a Image],
    /// How many rounds all loops together may make for one batch.
    pub budget: u64,
}

/// The loops have used up their budget.
#[derive(Clone, Debug)]
pub struct Endless {
    /// Of the loops that were running, the one that had made the most rounds.
    pub span: Span,
    /// How many those were.
    pub rounds: u64,
    /// A pixel for which it was running.
    pub point: Point,
    /// The budget.
    pub budget: u64,
}

impl Endless {
    /// The error, without advice on how to raise the budget.
    pub fn error(&self) -> Diagnostic {
        let Self { span, rounds, point: [x, y], budget } = self;
        Diagnostic::error(
            Code::Budget,
            format!("this loop has not ended within the budget of {budget} rounds"),
        )
        .primary(*span, format!("it has made {rounds} rounds at ({x}, {y})"))
    }
}

/// Sees each instruction with the registers, before it is run and after.
pub(crate) trait Observer {
    fn before(&mut self, instruction: &Instruction, registers: &[Lanes]);

    fn after(&mut self, _: &Instruction, _: &[Lanes]) {}
}

/// How far a batch has come.
struct Progress {
    /// The position of the next instruction.
    next: usize,
    rounds_left: u64,
}

/// A shader with its resources and the registers to run it in. Each thread needs its own.
pub struct Machine<'a> {
    pub(crate) shader: &'a Shader,
    resources: Resources<'a>,
    blocks: Cow<'a, [Vec<u32>]>,
    pub(crate) registers: Vec<Lanes>,
    /// The registers as the setup left them, if the shader can see what an earlier batch did to them.
    pristine: Option<Vec<Lanes>>,
    /// Of each loop since it was entered.
    rounds: Vec<u64>,
    level: Level,
}

impl<'a> Machine<'a> {
    /// Computes what is the same for all pixels.
    pub fn new(shader: &'a Shader, resources: Resources<'a>) -> Self {
        let mut registers = vec![Lanes::ZERO; shader.code.registers];
        registers[ALL as usize] = Lanes::from_fn(|_| true);
        (0..2).for_each(|axis| {
            registers[SIZE[axis] as usize] = Lanes::from_fn(|_| resources.size[axis] as f32)
        });
        let mut machine = Self {
            shader,
            resources,
            blocks: Cow::Borrowed(resources.blocks),
            registers,
            pristine: None,
            rounds: vec![0; shader.loops.len()],
            level: Level::new(),
        };
        machine
            .advance(&shader.code.setup, &mut Progress { next: 0, rounds_left: 0 })
            .expect("the setup has no loop");
        // A derivative may look at a lane that has not run, and so has not set its registers.
        machine.pristine = shader.has_derivatives.then(|| machine.registers.clone());
        machine
    }

    /// The words of the blocks, with what the shader has written to them.
    pub fn blocks(&self) -> &[Vec<u32>] {
        &self.blocks
    }

    /// Fills `rows` with whole rows of the picture, from the row `top`, which is a multiple of [`TILE`].
    pub fn draw(&mut self, top: u32, rows: &mut [Pixel]) -> Result<(), Endless> {
        let (size, side) = (self.resources.size, TILE as usize);
        let width = size[0] as usize;
        for (band, y) in rows.chunks_mut(width * side).zip((top..).step_by(side)) {
            for x in (0..width).step_by(side) {
                self.run(&Batch::tile([x as u32, y], size), None)?;
                let channels = COLOR.map(|channel| &self.registers[channel as usize]);
                let colors: [Pixel; LANES] =
                    std::array::from_fn(|lane| channels.map(|channel| channel.get(lane)));
                for (row, colors) in band.chunks_mut(width).zip(colors.as_chunks::<DOWN>().0) {
                    match row[x..].first_chunk_mut() {
                        Some(whole) => *whole = *colors,
                        None => row[x..].copy_from_slice(&colors[..width - x]),
                    }
                }
            }
        }
        Ok(())
    }

    /// The colour at each of `points`.
    pub fn colors_at(&mut self, points: &[Point]) -> Result<Vec<Pixel>, Endless> {
        let mut colors = Vec::with_capacity(points.len());
        for (batch, lanes) in self.batches(points) {
            self.run(&batch, None)?;
            colors.extend(lanes.into_iter().map(|lane| self.color(lane)));
        }
        Ok(colors)
    }

    pub(crate) fn batches<'p>(
        &self,
        points: &'p [Point],
    ) -> impl Iterator<Item = (Batch, Vec<usize>)> + use<'p> {
        let needs_quads = self.shader.has_derivatives;
        points.chunks(Batch::capacity(needs_quads)).map(move |points| Batch::scattered(points, needs_quads))
    }

    pub(crate) fn color(&self, lane: usize) -> Pixel {
        COLOR.map(|channel| self.registers[channel as usize].get(lane))
    }

    pub(crate) fn run(&mut self, batch: &Batch, observer: Option<&mut dyn Observer>) -> Result<(), Endless> {
        if let Some(pristine) = &self.pristine {
            self.registers.copy_from_slice(pristine);
        }
        (0..2).for_each(|axis| self.registers[POINT[axis] as usize] = batch.coordinates[axis]);
        self.registers[WANTED as usize] = batch.wanted;
        let (body, mut progress) =
            (&self.shader.code.body, Progress { next: 0, rounds_left: self.resources.budget });
        let Some(observer) = observer else { return self.advance(body, &mut progress) };
        while let Some(instruction) = body.get(progress.next) {
            observer.before(instruction, &self.registers);
            self.advance(std::slice::from_ref(instruction), &mut progress)?;
            observer.after(instruction, &self.registers);
        }
        Ok(())
    }

    /// Runs `code`, whose first instruction is the next one, until control leaves it. `dispatch!` compiles the
    /// loop for each instruction set, and takes the widest that this processor has.
    #[inline(never)]
    fn advance(&mut self, code: &[Instruction], progress: &mut Progress) -> Result<(), Endless> {
        dispatch!(self.level, _ => self.execute(code, progress))
    }

    #[inline(always)]
    fn execute(&mut self, code: &[Instruction], progress: &mut Progress) -> Result<(), Endless> {
        let (registers, images) = (&mut self.registers[..], self.resources.images);
        let (first, mut next) = (progress.next, progress.next);
        while let Some(instruction) = code.get(next.wrapping_sub(first)) {
            let (to, data) = (instruction.to as usize, instruction.data as usize);
            let operand = |number: usize| instruction.from[number] as usize;
            next += 1;
            match instruction.op {
                Op::Compute(operation) => operation.apply(registers, to, instruction.from),
                Op::Constant => registers[to] = Lanes::from_fn(|_| instruction.data),
                Op::Mark | Op::Report => registers[to] = registers[operand(0)],
                Op::Gather => registers[to] = gather(registers, operand(0), &registers[operand(1)]),
                Op::Scatter => scatter(registers, to, [0, 1, 2].map(|number| registers[operand(number)])),
                Op::Read => registers[to] = read(&self.blocks[data], &registers[operand(0)]),
                Op::Write | Op::Increase => {
                    let operands = [0, 1, 2].map(|number| &registers[operand(number)]);
                    registers[to] =
                        write(&mut self.blocks.to_mut()[data], operands, instruction.op == Op::Increase);
                }
                Op::Sample => {
                    let channels = images[data].sample(&registers[operand(0)], &registers[operand(1)]);
                    registers[to..to + 4].copy_from_slice(&channels);
                }
                Op::Measure => {
                    let sides = images[data].size().map(|side| Lanes::from_fn(|_| side));
                    registers[to..to + 2].copy_from_slice(&sides);
                }
                Op::Count => registers[to] = Lanes::from_fn(|_| self.blocks[data].len() as u32),
                Op::Skip | Op::Exit if !registers[operand(0)].any() => next = data,
                Op::Skip | Op::Exit | Op::Label => {}
                Op::Enter => self.rounds[data] = 0,
                Op::Repeat if progress.rounds_left == 0 => return Err(self.endless(next - 1, operand(0))),
                Op::Repeat => {
                    (progress.rounds_left, next) =
                        (progress.rounds_left - 1, self.shader.code.loops[data][0] + 1);
                    self.rounds[data] += 1;
                }
            }
        }
        progress.next = next;
        Ok(())
    }

    /// What is known when the budget ends at this `position`, with the lanes of the register `mask` running.
    #[cold]
    fn endless(&self, position: usize, mask: usize) -> Endless {
        let loops = self.shader.code.loops.iter().enumerate();
        let running = loops.filter(|(_, [enter, repeat])| (*enter..=*repeat).contains(&position));
        let longest =
            running.map(|(number, _)| number).max_by_key(|&number| self.rounds[number]).unwrap_or(0);
        let lane = self.registers[mask].active().next().unwrap_or(0);
        Endless {
            span: self.shader.loops[longest],
            rounds: self.rounds[longest],
            point: POINT.map(|axis| self.registers[axis as usize].get(lane)),
            budget: self.resources.budget,
        }
    }
}

pub(crate) fn gather(registers: &[Lanes], first: usize, offsets: &Lanes) -> Lanes {
    Lanes::from_fn(|lane| registers[first + offsets.0[lane] as usize].0[lane])
}

pub(crate) fn scatter(registers: &mut [Lanes], first: usize, [offsets, values, mask]: [Lanes; 3]) {
    mask.active().for_each(|lane| registers[first + offsets.0[lane] as usize].0[lane] = values.0[lane]);
}

fn read(block: &[u32], places: &Lanes) -> Lanes {
    Lanes::from_fn(|lane| block.get(places.0[lane] as usize).copied().unwrap_or(0))
}

/// Writes the lanes one after another, and gives what each found there.
fn write(block: &mut [u32], [places, values, mask]: [&Lanes; 3], adds: bool) -> Lanes {
    let mut found = read(block, places);
    for lane in mask.active() {
        if let Some(word) = block.get_mut(places.0[lane] as usize) {
            found.0[lane] = *word;
            *word = values.0[lane].wrapping_add(if adds { *word } else { 0 });
        }
    }
    found
}
