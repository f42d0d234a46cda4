//! Lowers a checked SkSL program to SPIR-V for Vulkan.
//!
//! This crate is internal to the `sksl` compiler and has no stable interface; use `sksl`.
//!
//! Invariant: it takes only error-free programs, and gives a valid module or an error. The same
//! program and options always give the same words.

mod interface;
mod lower;
mod module;
mod plan;

use sksl_ir::{Function, Program};
use sksl_syntax::{Code, Diagnostic, LineIndex, Rule, Span};

pub use interface::description::{Contents, Description, Located, Resource};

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

/// The entry point, or the error that there is none.
pub fn main_of<'a>(program: &'a Program<'a>) -> Result<&'a Function<'a>, Vec<Diagnostic>> {
    let kind = program.kind();
    program.main.map(|main| program.function(main)).ok_or_else(|| {
        let error = Diagnostic::error(Code::MissingMain, "there is no `main` to compile")
            .primary(Span::default(), "")
            .help(format!("{} starts at `{}`", kind.describe(), kind.main_header()));
        vec![error.kind_dependent()]
    })
}

/// The interface that [`generate`] gives `program`. A mesh program has one too, as if it were a shader.
pub fn describe<'a>(
    program: &'a Program<'a>,
    options: Options<'a>,
) -> Result<Description<'a>, Vec<Diagnostic>> {
    let mut lowering = lower::Lowering::new(program, main_of(program)?, options);
    lowering.interface.description = Some(Description::default());
    lowering.declare_interface();
    lowering.interface.description.filter(|_| lowering.errors.is_empty()).ok_or(lowering.errors)
}

/// The module for `program`, or why there can be none.
pub fn generate<'a>(program: &'a Program<'a>, options: Options<'a>) -> Result<Vec<u32>, Vec<Diagnostic>> {
    let main = main_of(program)?;
    if !program.profile.allows(sksl_ir::Feature::SpirvModule) {
        let error = unsupported(
            "a mesh program cannot be compiled on its own",
            main.span,
            "Skia supplies the rest of its stage",
        );
        return Err(vec![error.help("`skslc check` checks it")]);
    }
    let at_level = |optimize| lower::Lowering::new(program, main, Options { optimize, ..options }).run();
    // The verdict must not depend on the level, so a module that is too large at one is made at the other.
    at_level(options.optimize).or_else(|errors| match errors[0].rule {
        Rule::Code(Code::ModuleTooLarge) => at_level(!options.optimize).or(Err(errors)),
        _ => Err(errors),
    })
}

/// The error for valid SkSL that has no valid SPIR-V.
#[cold]
fn unsupported(message: impl Into<String>, span: Span, label: impl Into<String>) -> Diagnostic {
    Diagnostic::error(Code::Unsupported, message).primary(span, label)
}
