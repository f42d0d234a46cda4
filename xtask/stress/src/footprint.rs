//! The library in a long-lived process: no leaks, many threads, and a small stack.

use std::thread;

use anyhow::{Result, anyhow, ensure};
use peak_alloc::PeakAlloc;
use sksl::{OptLevel, Options};

use crate::hostile;

/// Small sources that between them end in every way that a compile can.
fn sources() -> Vec<String> {
    let accepted = "uniform shader s; half4 main(float2 p) { return unpremul(s.eval(p)); }";
    hostile::all()
        .filter(|family| !family.name.starts_with("arrays_"))
        .map(|family| (family.make)(3))
        .chain([accepted.into(), "(".repeat(99)])
        .collect()
}

/// What a compile gives, as text.
fn outcome(source: &str, level: OptLevel) -> String {
    match sksl::compile(source, &Options::new().opt_level(level).debug_info(true)) {
        Ok(output) => format!("{:?} {:?}", output.words(), output.warnings()),
        Err(error) => error.to_string(),
    }
}

/// Checks that `compiles` compiles leave the heap as it was, and that the later ones need no more of it
/// than the first. `heap` must be the global allocator, and no other thread may allocate.
pub fn stays_flat(heap: &PeakAlloc, compiles: usize) -> Result<()> {
    let sources = sources();
    let mut jobs = sources.iter().flat_map(|source| [(source, OptLevel::O0), (source, OptLevel::O1)]).cycle();
    let before = heap.current_usage();
    let peaks = [2 * sources.len(), compiles].map(|count| {
        heap.reset_peak_usage();
        jobs.by_ref().take(count).for_each(|(source, level)| drop(outcome(source, level)));
        heap.peak_usage()
    });
    ensure!(heap.current_usage() == before, "the heap went from {before} to {} bytes", heap.current_usage());
    ensure!(peaks[1] <= peaks[0], "the peak went from {} to {} bytes", peaks[0], peaks[1]);
    Ok(())
}

/// Checks that threads with stacks of `stack_bytes`, all at once, get what one thread gets, on sources
/// that nest as deeply as is allowed and far deeper.
pub fn runs_on_threads(stack_bytes: usize) -> Result<()> {
    let deep = hostile::all().filter(|family| {
        ["nested_", "deepest_"].iter().any(|start| family.name.starts_with(start))
            || family.name.ends_with("_chain")
    });
    let sources: Vec<_> =
        deep.flat_map(|family| [(family.make)(15), family.of_size(20_000)]).chain(sources()).collect();
    let all = || {
        sources
            .iter()
            .flat_map(|source| [outcome(source, OptLevel::O0), outcome(source, OptLevel::O1)])
            .collect::<Vec<_>>()
    };
    thread::scope(|scope| {
        let threads: Vec<_> =
            (0..8).map(|_| thread::Builder::new().stack_size(stack_bytes).spawn_scoped(scope, all)).collect();
        let mut first = None;
        for thread in threads {
            let outcomes = thread?.join().map_err(|_| anyhow!("a thread panicked"))?;
            ensure!(
                *first.get_or_insert_with(|| outcomes.clone()) == outcomes,
                "two threads got different results"
            );
        }
        Ok(())
    })
}
