//! The interface: the variables through which a module meets its host and the other stages.
//!
//! Invariant: it and its errors follow from the declarations and from what `main` can reach, never from
//! what the optimiser leaves. It is complete before lowering starts, and owns all that it holds.

mod builder;
mod constants;
mod numbering;
mod resources;
mod role;
mod stage;
mod unsupported;
mod value;
mod webgpu;

use sksl_ir::Program;
use sksl_syntax::Diagnostic;

use crate::options::Options;
use crate::plan::Plan;
pub(crate) use builder::Builder;
pub(crate) use role::{block_fields, loose_uniforms};
pub(crate) use stage::modifiers_of;
pub use value::*;

pub(crate) fn compute<'a>(
    program: &'a Program<'a>,
    plan: &Plan<'a>,
    options: &Options<'a>,
) -> Result<Interface, Vec<Diagnostic>> {
    let mut builder = Builder::new(program, plan, options);
    if !program.kind().is_mesh() {
        builder.check_reachable_code();
    }
    if options.webgpu {
        builder.check_for_webgpu();
    }
    builder.add_constants();
    builder.add_resources();
    builder.add_stage_variables();
    if options.webgpu {
        builder.check_constants_for_webgpu();
        builder.check_dual_source_blending();
    }
    builder.finish()
}
