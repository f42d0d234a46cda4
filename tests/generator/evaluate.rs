//! Runs a module in the evaluator, which shares nothing with the back end but the checked program.

use sksl_eval::{Block, DEFAULT_BUDGET, Machine, Mode, Precision, Resources};

/// The words of the buffer after this many `invocations` of the module `text`. `blocks` has the words of the
/// buffer, and those of the uniforms.
pub fn buffer_after(text: &str, blocks: [Vec<u32>; 2], invocations: u32) -> Result<Vec<u32>, String> {
    let options = sksl::Options::new().kind(sksl::Kind::Compute).allow(sksl::Lint::WARNINGS);
    let compiled = sksl_driver::analyze(text, &options, |program, _, _| {
        sksl_eval::compile(program, Mode::Draw, Precision::Full).map_err(|error| vec![*error])
    });
    let shader = compiled.map_err(|error| error.to_string())?.value;
    let results = Block::Named("Results".to_owned());
    let words = |block| blocks[usize::from(block != &results)].clone();
    let blocks = Vec::from_iter(shader.blocks().iter().map(words));
    let resources =
        Resources { size: [invocations, 1], blocks: &blocks, images: &[], budget: DEFAULT_BUDGET };
    let mut machine = Machine::new(&shader, resources);
    let points = Vec::from_iter((0..invocations).map(|number| [number as f32 + 0.5, 0.5]));
    machine.colors_at(&points).map_err(|endless| endless.error().message)?;
    let buffer = shader.blocks().iter().position(|block| *block == results).ok_or("there is no buffer")?;
    Ok(machine.blocks()[buffer].clone())
}
