//! What the caller chooses.

use sksl_syntax::LineIndex;

/// How to generate code.
#[derive(Clone, Copy, Debug)]
pub struct Options<'a> {
    /// Whether to build SSA, simplify and inline. Otherwise every variable is loaded and stored.
    pub optimize: bool,
    /// Whether optimising includes inlining.
    pub inline: bool,
    /// The minor version of SPIR-V 1.
    pub minor_version: u8,
    /// Whether to avoid all that naga, and so wgpu, cannot read.
    pub webgpu: bool,
    /// Whether the module only serves to write another language, which can add what naga does not read.
    pub is_translated: bool,
    /// Whether resources, members and functions keep their names.
    pub names: bool,
    /// The source to embed and to take line numbers from.
    pub debug: Option<DebugSource<'a>>,
    /// Whether to add Skia's `u_skRTFlip` uniform.
    pub rt_flip: bool,
    /// Where `u_skRTFlip` lies in its block. Otherwise it follows the other members.
    pub rt_flip_offset: Option<u32>,
    /// Whether `sample` without a bias gets Skia's sharpening bias.
    pub sharpen: bool,
    /// Whether to leave out `RelaxedPrecision`.
    pub high_precision: bool,
}

/// A source, for debug information.
#[derive(Clone, Copy, Debug)]
pub struct DebugSource<'a> {
    /// The file's name.
    pub name: &'a str,
    /// Its text.
    pub text: &'a str,
    /// Its lines.
    pub lines: &'a LineIndex,
}
