//! Collects what Vulkan's validation layers say.
//!
//! Invariant: no warning or error of theirs goes unnoticed. vk-graph logs each on the thread that caused it. After
//! an error it ends the process, unless it has the variables that `cargo xtask test` sets.

use std::cell::RefCell;
use std::sync::Once;

use anyhow::{Result, ensure};
use log::{Level, LevelFilter, Log, Metadata, Record};

/// The module of vk-graph that has the layers' callback.
const CALLBACK: &str = "vk_graph::driver::instance";

thread_local!(static MESSAGES: RefCell<Vec<String>> = RefCell::default());

struct Collector;

impl Log for Collector {
    fn enabled(&self, _: &Metadata) -> bool {
        true
    }

    fn log(&self, record: &Record) {
        let message = record.args().to_string();
        if record.target() == CALLBACK && message.starts_with("Validation") {
            if record.level() == Level::Error && std::env::var_os("RUST_LOG").is_none() {
                eprintln!("{message}");
            }
            MESSAGES.with_borrow_mut(|messages| messages.push(message));
        }
    }

    fn flush(&self) {}
}

/// The result of `work`, unless the layers have something to say about it that does not hold the `excused` words.
pub(super) fn silently<T>(excused: Option<&str>, work: impl FnOnce() -> Result<T>) -> Result<T> {
    static START: Once = Once::new();
    START.call_once(|| {
        log::set_logger(&Collector).expect("nothing else logs");
        log::set_max_level(LevelFilter::Warn);
    });
    let result = work();
    let mut messages = MESSAGES.take();
    messages.retain(|message| excused.is_none_or(|excused| !message.contains(excused)));
    ensure!(messages.is_empty(), "the validation layers report:\n{}", messages.join("\n"));
    result
}
