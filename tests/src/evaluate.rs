//! Runs a program in the evaluator, which shares nothing with the back end but the checked program.

use std::collections::HashMap;

use anyhow::{Result, anyhow};
use sksl_eval::{Block, DEFAULT_BUDGET, Machine, Mode, Pixel, Precision, Resources};

use crate::compile::Source;

/// The words of blocks, by their names. The uniforms outside blocks have the empty name.
pub type Blocks = HashMap<String, Vec<u32>>;

/// The colour of the first of some `invocations`, which run side by side, and the `blocks` after them.
pub fn run(source: &Source, blocks: &[(&str, &[u32])], invocations: u32) -> Result<(Pixel, Blocks)> {
    let options = sksl::Options::new().file_name(&source.name).allow(sksl::Lint::WARNINGS);
    let compiled = sksl_driver::analyze(&source.text, &options, |program, _, _| {
        sksl_eval::compile(program, Mode::Draw, Precision::Full).map_err(|error| vec![*error])
    });
    let shader = compiled?.value;
    let name = |block: &Block| if let Block::Named(name) = block { name.clone() } else { String::new() };
    let names = Vec::from_iter(shader.blocks().iter().map(name));
    let words =
        |name: &String| blocks.iter().find(|(given, _)| given == name).map_or(&[][..], |&(_, words)| words);
    let blocks = Vec::from_iter(names.iter().map(|name| words(name).to_vec()));
    let resources =
        Resources { size: [invocations, 1], blocks: &blocks, images: &[], budget: DEFAULT_BUDGET };
    let mut machine = Machine::new(&shader, resources);
    let points = Vec::from_iter((0..invocations).map(|number| [number as f32 + 0.5, 0.5]));
    let colors = machine.colors_at(&points).map_err(|endless| anyhow!(endless.error().message))?;
    Ok((colors[0], names.into_iter().zip(machine.blocks().to_vec()).collect()))
}
