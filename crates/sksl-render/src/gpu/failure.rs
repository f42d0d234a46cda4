//! Turns what wgpu refuses or panics on into an error of one line.

use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::Error;

/// After a panic the device is given up, so nothing sees what `work` has left half done.
pub(super) fn guarded<T>(work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        Error::Device(one_line(text.unwrap_or("it gave up")))
    })?
}

/// The causes of an error, outermost first.
pub(super) fn causes(error: &dyn std::error::Error) -> String {
    let chain = std::iter::successors(Some(error), |error| error.source());
    // This one says nothing that its cause does not, and dumps a structure of wgpu's.
    let texts =
        chain.map(ToString::to_string).filter(|text| !text.starts_with("Error matching ShaderStages"));
    Vec::from_iter(texts.map(|text| one_line(&text))).join(": ")
}

fn one_line(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

#[test]
fn a_panic_becomes_an_error() {
    assert_eq!(guarded::<()>(|| panic!("not\n  done")), Err(Error::Device("not done".into())));
}
