//! Runs naga where it can do no harm: it recurses over calls and blocks, and panics on what it lacks.
//!
//! Invariant: a panic on naga's thread prints nothing and becomes a refusal. Panics on other threads are
//! reported as before.

use std::sync::Once;
use std::{panic, thread};

use super::Refusal;

const THREAD: &str = "sksl-naga";
/// Enough for the longest chain of calls that a source can hold. Only the pages that are used count.
const STACK: usize = 256 << 20;

pub(super) fn run<T: Send>(work: impl FnOnce() -> Result<T, Refusal> + Send) -> Result<T, Refusal> {
    static SILENCE: Once = Once::new();
    SILENCE.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if thread::current().name() != Some(THREAD) {
                report(panic);
            }
        }));
    });
    thread::scope(|scope| {
        let worker =
            thread::Builder::new().name(THREAD.into()).stack_size(STACK).spawn_scoped(scope, work)?;
        worker.join().unwrap_or_else(|_| Err(Refusal::Naga("naga cannot translate part of it".into())))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_refusal() {
        assert!(matches!(run::<()>(|| panic!("not implemented")), Err(Refusal::Naga(_))));
        assert!(matches!(run(|| Ok(7)), Ok(7)));
    }
}
