//! The lint `stage-mismatch`: what the vertex and the fragment program of one pipeline must agree on.
//!
//! This crate is internal to the `sksl` compiler and has no stable interface; use `sksl-build`.
//!
//! Invariant: it compares the reflections, so it sees the numbers that the modules really have. Every report
//! is about the fragment program, and there is none while either program has errors of its own.

mod bindings;
mod block_fix;
mod outline;
mod pair;
mod shape;
mod varyings;

use sksl::{Diagnostic, Kind, Options};

pub use bindings::is_one_descriptor;
pub use outline::Outline;
use pair::Pair;

/// The kinds of program that become a fragment stage.
pub const FRAGMENT_KINDS: [Kind; 4] = [Kind::Fragment, Kind::Shader, Kind::ColorFilter, Kind::Blender];

/// A program as it is given to the compiler.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    /// Its own text.
    pub text: &'a str,
    /// Its name, its other files and its target.
    pub options: &'a Options,
}

/// Where `fragment`, which may be an effect, disagrees with `vertex`. Its options give the lint's level.
pub fn check(vertex: Source, fragment: Source) -> Vec<Diagnostic> {
    let Some(pair) = Pair::new(vertex, fragment) else { return Vec::new() };
    let mut sink = pair.fragment.outline.sink();
    varyings::check(&pair, &mut sink);
    bindings::check(&pair, &mut sink);
    pair.publish(sink)
}
