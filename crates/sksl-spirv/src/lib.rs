//! Lowers a checked SkSL program to SPIR-V for Vulkan.
//!
//! This crate is internal to the `sksl` compiler and has no stable interface; use `sksl`.
//!
//! Invariant: it takes only error-free programs, and gives a valid module or an error. The same
//! program and options always give the same words.

pub mod interface;
mod lower;
mod module;
mod options;
mod plan;

use sksl_ir::{Feature, Field, Function, Program};
use sksl_syntax::{Code, Diagnostic, Span};

use interface::{Interface, Slot};
pub use options::{DebugSource, Options};
use plan::Plan;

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
pub fn describe<'a>(program: &'a Program<'a>, options: Options<'a>) -> Result<Interface, Vec<Diagnostic>> {
    let plan = Plan::new(program, main_of(program)?, &options);
    interface::compute(program, &plan, &options)
}

/// An interface of only a block with these `uniforms`, which the mesh `program` shares with its partner.
pub fn describe_uniforms<'a>(
    program: &'a Program<'a>,
    options: Options<'a>,
    uniforms: &[Field<'a>],
) -> Result<Interface, Vec<Diagnostic>> {
    let plan = Plan::new(program, main_of(program)?, &options);
    let mut builder = interface::Builder::new(program, &plan, &options);
    builder.add_loose_uniforms(uniforms, false, Slot { set: 0, binding: 0 });
    builder.finish()
}

/// The words of the module for `program` and its interface, or why there can be none.
pub fn generate<'a>(
    program: &'a Program<'a>,
    options: Options<'a>,
) -> Result<(Vec<u32>, Interface), Vec<Diagnostic>> {
    let main = main_of(program)?;
    if !program.profile.allows(Feature::SpirvModule) {
        let error = Diagnostic::error(Code::Unsupported, "a mesh program cannot be compiled on its own")
            .primary(main.span, "Skia supplies the rest of its stage")
            .help("`skslc check` checks it");
        return Err(vec![error]);
    }
    let plan = Plan::new(program, main, &options);
    let interface = interface::compute(program, &plan, &options)?;
    // The verdict must not depend on the level, so a module that is too large at one is made at the other.
    let words = lower::run(program, plan, &interface, options).or_else(|reason| {
        let options = Options { optimize: !options.optimize, ..options };
        lower::run(program, Plan::new(program, main, &options), &interface, options).or(Err(reason))
    });
    words.map(|words| (words, interface)).map_err(|reason| {
        let error = Diagnostic::error(Code::ModuleTooLarge, format!("the module is too large: {reason}"));
        vec![error.primary(main.span, "while compiling this program")]
    })
}
