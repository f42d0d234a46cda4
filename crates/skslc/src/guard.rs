//! A thread for naga and wgpu, which recurse over calls and blocks, and panic on what they lack.
//!
//! Invariant: a panic that is caught on that thread prints nothing, since its catcher makes an error of it.
//! Any other panic is reported as usual.

use std::sync::Once;
use std::{panic, thread};

use crate::failure::Failure;

const THREAD: &str = "naga";

/// The result of `work`, or why it could not start.
pub fn run<T: Send>(work: impl FnOnce() -> T + Send) -> Result<T, Failure> {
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
        let builder = thread::Builder::new().name(THREAD.into()).stack_size(sksl_translate::STACK_BYTES);
        let worker = builder.spawn_scoped(scope, work);
        let worker = worker.map_err(|error| Failure::usage(format!("cannot start a thread: {error}")))?;
        // Nothing has caught this one, so it is raised again where it can be heard.
        Ok(worker.join().unwrap_or_else(|uncaught| match uncaught.downcast::<String>() {
            Ok(message) => panic!("{message}"),
            Err(other) => panic!("{}", other.downcast_ref::<&str>().unwrap_or(&"a thread has failed")),
        }))
    })
}
