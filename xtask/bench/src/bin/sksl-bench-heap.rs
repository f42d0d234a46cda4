//! Prints each compiler's peak heap use in bytes: a line per case, a column per compiler.
//!
//! This is a program of its own so that its counting allocator is absent from the timed one.

use anyhow::Result;
use peak_alloc::PeakAlloc;
use sksl_bench::{Compiler, cases};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

fn main() -> Result<()> {
    for case in cases()? {
        for compiler in Compiler::ALL {
            let before = HEAP.current_usage();
            HEAP.reset_peak_usage();
            compiler.compile(&case)?;
            let peak = HEAP.peak_usage() - before;
            print!("{peak} ");
        }
        println!();
    }
    Ok(())
}
