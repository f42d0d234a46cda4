//! The passes that make SkSL of GLSL. Each reads the model of one text, and makes the edits that give the next.
//!
//! Invariant: a pass keeps the meaning, and leaves alone what it cannot port, for the checker to report.

mod arrays;
mod boxes;
mod conversions;
mod counters;
mod entry;
mod functions;
mod globals;
mod indices;
mod integers;
mod interface;
mod loops;
pub(super) mod macros;
mod matrices;
mod names;
mod order;
mod places;
mod prune;
mod ranges;
mod samplers;
mod scaling;
mod statements;
mod switches;
mod tables;
mod textures;
mod uniforms;
mod unset;
mod zeros;

use super::dialect::Dialect;
use super::model::Program;
use super::port::Port;
use super::rewriter::Rewriter;

/// Which ports need a pass.
#[derive(Clone, Copy)]
enum Needed {
    Always,
    FromGlsl,
    ForStrict,
    FromGlslForStrict,
    ForVulkan,
}

pub(super) struct Pass {
    /// What its edits do.
    pub purpose: &'static str,
    pub run: for<'a> fn(&'a Program<'a>, &mut Rewriter<'a, '_>),
    /// Whether it does one layer at a time, and so runs until it changes nothing.
    pub repeats: bool,
    needed: Needed,
}

impl Pass {
    pub fn is_needed(&self, port: &Port) -> bool {
        match self.needed {
            Always => true,
            FromGlsl => port.is_glsl,
            ForStrict => port.is_strict,
            FromGlslForStrict => port.is_glsl && port.is_strict,
            ForVulkan => port.dialect == Dialect::Vulkan,
        }
    }

    const fn repeated(self) -> Self {
        Self { repeats: true, ..self }
    }
}

const fn pass(
    needed: Needed,
    run: for<'a> fn(&'a Program<'a>, &mut Rewriter<'a, '_>),
    purpose: &'static str,
) -> Pass {
    Pass { purpose, run, repeats: false, needed }
}

use Needed::*;

/// In order. Each may write what only a later one makes strict.
pub(super) const PASSES: &[Pass] = &[
    pass(FromGlsl, names::rename, "rename what SkSL has built in"),
    pass(FromGlsl, names::match_prototypes, "make a prototype agree with its definition"),
    pass(ForVulkan, interface::port, "declare a stage's variables as SkSL does"),
    pass(ForVulkan, interface::sort_members, "declare a block's members in the order of their offsets"),
    pass(FromGlslForStrict, samplers::specialise, "name the child that a function reads").repeated(),
    pass(FromGlslForStrict, textures::port, "read a child in place of a texture"),
    // Before the loops, whose bounds may be unsigned, and before such a global's value moves into `main`.
    pass(FromGlslForStrict, prune::unsigned, "drop unused code that cannot be ported"),
    pass(FromGlslForStrict, integers::sign_small_numbers, "write `int` for a `uint` that stays small"),
    // Before the helpers, which would hide the range of a bound.
    pass(ForStrict, loops::bound, "give a loop a constant limit"),
    pass(FromGlsl, order::indices_first, "keep the order of side effects"),
    pass(FromGlsl, order::read_target_last, "keep the order of side effects"),
    pass(Always, statements::port, "write a statement as SkSL takes it"),
    pass(Always, switches::port, "write a `switch` as SkSL takes it"),
    pass(ForStrict, matrices::port, "write a matrix that is not square as its columns"),
    pass(ForStrict, integers::port, "compute with integers as ES2 can"),
    pass(ForStrict, functions::port, "define a function that ES2 lacks"),
    pass(FromGlslForStrict, functions::step_vectors, "step a vector as every Skia can"),
    // After the helpers, whose overloads a literal must choose among too.
    pass(FromGlsl, conversions::port, "write a conversion that GLSL makes by itself"),
    pass(ForStrict, tables::port, "write a constant table as a function"),
    pass(FromGlslForStrict, zeros::write, "start a variable at zero, as a browser does"),
    pass(ForStrict, globals::port, "compute a value that is not constant when the shader runs"),
    pass(ForVulkan, globals::port, "compute a value that is not constant when the shader runs"),
    pass(ForStrict, places::split, "write to an element through a copy").repeated(),
    pass(ForStrict, indices::port, "reach an element without a changing index"),
    pass(ForStrict, arrays::port, "set an array element by element"),
    // After the boxes, which give every result a zero.
    pass(FromGlsl, statements::end_with_return, "return a value on every path"),
    pass(Always, entry::add_main, "add a `main`"),
    pass(Always, uniforms::declare, "declare a uniform"),
    // One error may hide another.
    pass(FromGlslForStrict, prune::refused, "drop unused code that cannot be ported").repeated(),
];
