//! Draws a scene with the evaluator, on all cores.
//!
//! Invariant: a picture is drawn a few rows at a time, so only the images grow with its size. It is the same
//! however many cores draw it.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use sksl::{Options, Reflection};
use sksl_driver::{Accepted, analyze, error_in};
use sksl_eval::{Block, Endless, Machine, Mode, Precision, Resources, Shader, TILE};
use sksl_syntax::SourceMap;

use crate::{Error, Image, Memory, Pixel, Scene, Size};

/// As on most GPUs.
const MAX_SIDE: u32 = 16_384;
/// About how many pixels each thread gets before the rows are handed on.
const PIXELS_PER_TURN: usize = 1 << 17;

/// `source` as the evaluator takes it.
pub fn compile(
    source: &str,
    options: &Options,
    mode: Mode,
    precision: Precision,
) -> Result<Accepted<Shader>, sksl::Error> {
    analyze(source, options, |program, _, _| {
        sksl_eval::compile(program, mode, precision).map_err(|error| vec![*error])
    })
}

/// The error for a loop in the text of `map` that has not ended.
pub fn out_of_budget(map: &Arc<SourceMap>, endless: &Endless) -> sksl::Error {
    error_in(Arc::clone(map), vec![endless.error().help(crate::BUDGET_ADVICE)])
}

/// What stays the same from one picture of a scene to the next.
pub struct Stage<'a> {
    reflection: &'a Reflection,
    size: Size,
    images: BTreeMap<&'a str, Image>,
    /// How many rounds the loops of some neighbouring pixels may make.
    budget: u64,
}

impl<'a> Stage<'a> {
    /// Takes the images of `scene`.
    pub fn new(scene: &mut Scene<'a>, budget: u64) -> Result<Self, Error> {
        let size @ [width, height] = scene.size();
        if width.max(height) > MAX_SIDE {
            let limit = format!("the limit of the evaluator is {MAX_SIDE}x{MAX_SIDE}");
            return Err(Error::Request(format!("the picture is {width}x{height}, and {limit}")));
        }
        let images = scene.take_images().into_iter().map(|(name, _, image)| (name, image)).collect();
        Ok(Self { reflection: scene.reflection(), size, images, budget })
    }

    /// Calls `run` with all that `shader` reads, given the bytes of its blocks.
    pub fn with_resources<T>(&self, shader: &Shader, memory: &Memory, run: impl FnOnce(Resources) -> T) -> T {
        let words = |block: &Block| {
            let bytes = self.bytes(block, memory).unwrap_or_default();
            Vec::from_iter(bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)))
        };
        let blocks = Vec::from_iter(shader.blocks().iter().map(words));
        let images = Vec::from_iter(shader.images().iter().map(|name| &self.images[name.as_str()]));
        run(Resources { size: self.size, blocks: &blocks, images: &images, budget: self.budget })
    }

    fn bytes<'m>(&self, block: &Block, memory: &'m Memory) -> Option<&'m [u8]> {
        let name = match block {
            Block::Pushed => return Some(&memory.push_constants),
            Block::Loose => self.reflection.uniform_block()?.name(),
            Block::Named(name) => name,
        };
        let binding = self.reflection.binding(name)?;
        Some(memory.buffers.get(&(binding.set(), binding.binding()))?)
    }

    /// Draws one picture with at most this many `threads`, and gives `row` each of its rows from the top.
    pub fn draw(
        &self,
        shader: &Shader,
        memory: &Memory,
        threads: usize,
        mut row: impl FnMut(&[Pixel]),
    ) -> Result<(), Endless> {
        let [width, height] = self.size.map(|side| side as usize);
        let band = TILE as usize * width;
        // Pixels that write a buffer must run in one order.
        let threads =
            if shader.writes_memory() { 1 } else { threads.clamp(1, height.div_ceil(TILE as usize)) };
        let rows = TILE as usize * threads * PIXELS_PER_TURN.div_ceil(band);
        let mut pixels = vec![[0.0; 4]; rows.min(height) * width];
        self.with_resources(shader, memory, |resources| {
            let mut machines = Vec::from_iter((0..threads).map(|_| Machine::new(shader, resources)));
            for top in (0..height).step_by(rows) {
                let pixels = &mut pixels[..rows.min(height - top) * width];
                draw_bands(
                    &mut machines,
                    (top as u32..).step_by(TILE as usize).zip(pixels.chunks_mut(band)),
                )?;
                pixels.chunks(width).for_each(&mut row);
            }
            Ok(())
        })
    }
}

/// Has each machine draw bands, which come with their first rows, until none is left. Of several errors, this
/// gives that of the first band.
fn draw_bands<'p>(
    machines: &mut [Machine],
    bands: impl Iterator<Item = (u32, &'p mut [Pixel])> + Send,
) -> Result<(), Endless> {
    let bands = Mutex::new(bands);
    let work = |machine: &mut Machine| {
        let mut taken = std::iter::from_fn(|| bands.lock().unwrap_or_else(PoisonError::into_inner).next());
        taken.find_map(|(top, pixels)| Some((top, machine.draw(top, pixels).err()?)))
    };
    let (own, others) = machines.split_first_mut().expect("there is at least one thread");
    let first_error = thread::scope(|scope| {
        // If a thread cannot start, the others do its share.
        let spawn = |machine| thread::Builder::new().spawn_scoped(scope, || work(machine)).ok();
        let helpers = Vec::from_iter(others.iter_mut().filter_map(spawn));
        let own = work(own);
        let theirs =
            helpers.into_iter().filter_map(|helper| helper.join().expect("the evaluator does not panic"));
        theirs.chain(own).min_by_key(|&(top, _)| top)
    });
    first_error.map_or(Ok(()), |(_, endless)| Err(endless))
}
