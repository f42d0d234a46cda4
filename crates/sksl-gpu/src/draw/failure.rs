//! Turns what wgpu refuses or panics on into an error of one line.

use super::Error;
use crate::guard::{self, one_line};

pub(super) fn guarded<T: Send>(work: impl FnOnce() -> Result<T, Error> + Send) -> Result<T, Error> {
    guard::run(work).map_err(Error::Device)?
}

/// The causes of an error, outermost first.
pub(super) fn causes(error: &dyn std::error::Error) -> String {
    let chain = std::iter::successors(Some(error), |it| it.source());
    // This one says nothing that its cause does not, and dumps a structure of wgpu's.
    let lines = chain.map(ToString::to_string).filter(|it| !it.starts_with("Error matching ShaderStages"));
    Vec::from_iter(lines.map(|it| one_line(&it))).join(": ")
}
