//! From the checked program to instructions.
//!
//! Invariant: a value is a list of registers, one for each scalar in it. Every call is inlined, which always
//! ends, since SkSL has no recursion. Code is emitted for all lanes, and only stores obey the mask.

mod bits;
mod call;
mod context;
mod control;
mod entry;
mod expression;
mod geometry;
mod instrument;
mod intrinsic;
mod operator;
mod place;
mod texture;

use sksl_ir::Program;
use sksl_syntax::{Code, Diagnostic, Span};

use crate::{Mode, Precision, Shader, allocate};
use context::Lowering;

/// Compiles an error-free effect or fragment program. A compute program is run as a workgroup with one
/// invocation for each lane, whose invocations share nothing but buffers.
///
/// # Errors
///
/// If it has no `main`, gives no colour, or is beyond the evaluator's limits.
pub fn compile<'a>(
    program: &'a Program<'a>,
    mode: Mode,
    precision: Precision,
) -> Result<Shader, Box<Diagnostic>> {
    let missing =
        || Diagnostic::error(Code::MissingMain, "there is no `main` to run").primary(Span::default(), "");
    let main = program.function(program.main.ok_or_else(missing)?);
    let mut lowering = Lowering::new(program, mode, precision);
    lowering.entry_point(main);
    let Lowering { builder, sites, loops, blocks, images, has_derivatives, failure, .. } = lowering;
    if let Some(error) = failure {
        return Err(error);
    }
    let blocks = blocks.into_iter().map(|(block, _)| block).collect();
    Ok(Shader { code: allocate::finish(builder, loops.len()), sites, loops, blocks, images, has_derivatives })
}
