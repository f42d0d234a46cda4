//! The constructs of other dialects whose fix needs the whole program.
//!
//! Invariant: the front end only recognises them. `sksl-port` makes their fixes.

use crate::Span;

/// What an error is about. Unless a variant says more, the error's primary label is on it.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "each variant describes its fields")]
pub enum Construct {
    /// A `#define` without parameters.
    Macro,
    /// The first declaration of a reserved word.
    ReservedName,
    /// The first declaration of the `name` of a built-in function or type.
    TakenName { name: Span, is_type: bool },
    /// A variable of GLSL that is `ours` by another name.
    GlVariable { ours: &'static str },
    /// `gl_FragData` in a fragment program.
    FragData,
    /// `gl_FragCoord` in a runtime shader.
    FragCoordInShader,
    /// A playground's entry point.
    MainImage,
    /// The first use of a uniform that a playground would declare.
    ImpliedUniform,
    /// A `call` of one of GLSL's texture functions, the first of whose `arguments` is a playground's channel.
    ChannelLookup { call: Span, arguments: Vec<Span> },
    /// The header of an effect's `main`, which an older Skia may have taken.
    OldMain,
    /// A `call` of `sample` with nothing but a `child`.
    SampleWithoutCoords { call: Span, child: Span },
}
