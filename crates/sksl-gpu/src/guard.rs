//! Runs naga and wgpu where they can do no harm: naga recurses over calls and blocks, and panics on what
//! it lacks.
//!
//! Invariant: a panic on the guarded thread prints nothing and becomes an error. Panics on other threads
//! are reported as before.

use std::sync::Once;
use std::{panic, thread};

const THREAD: &str = "sksl-gpu";
/// Enough for the longest chain of calls that a source can hold. Only the pages that are used count.
const STACK: usize = 256 << 20;

/// The result of `work`, or the message of its panic, or why it could not start.
pub(crate) fn run<T: Send>(work: impl FnOnce() -> T + Send) -> Result<T, String> {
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
        let worker = thread::Builder::new().name(THREAD.into()).stack_size(STACK).spawn_scoped(scope, work);
        worker.map_err(|error| error.to_string())?.join().map_err(|panic| {
            let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
            one_line(text.unwrap_or("it gave up"))
        })
    })
}

pub(crate) fn one_line(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_an_error() {
        assert_eq!(run::<()>(|| panic!("not\n  done")), Err("not done".into()));
        assert_eq!(run(|| 7), Ok(7));
    }
}
