//! No compile leaks. This is a program of its own, so that no other thread allocates meanwhile.

use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

fn main() -> anyhow::Result<()> {
    sksl_stress::footprint::stays_flat(&HEAP, 500)
}
