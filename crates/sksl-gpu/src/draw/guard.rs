//! Runs wgpu where it can do no harm: naga, inside it, recurses over calls and panics on what it lacks.
//!
//! Invariant: a panic on the drawing thread prints nothing and becomes an error. Panics on other threads
//! are reported as before.

use std::sync::Once;
use std::{panic, thread};

use super::Error;

const THREAD: &str = "sksl-draw";
/// Only the pages that are used count.
const STACK: usize = 256 << 20;

pub(super) fn run<T: Send>(work: impl FnOnce() -> Result<T, Error> + Send) -> Result<T, Error> {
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
        worker.map_err(|error| Error::Device(error.to_string()))?.join().unwrap_or_else(|panic| {
            let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
            Err(Error::Device(one_line(text.unwrap_or("wgpu gave up"))))
        })
    })
}

/// The causes of an error, outermost first.
pub(super) fn causes(error: &dyn std::error::Error) -> String {
    let chain = std::iter::successors(Some(error), |it| it.source());
    // This one says nothing that its cause does not, and dumps a structure of wgpu's.
    let lines = chain.map(ToString::to_string).filter(|it| !it.starts_with("Error matching ShaderStages"));
    Vec::from_iter(lines.map(|it| one_line(&it))).join(": ")
}

fn one_line(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_an_error() {
        assert_eq!(run::<()>(|| panic!("not\n  done")), Err(Error::Device("not done".into())));
    }
}
