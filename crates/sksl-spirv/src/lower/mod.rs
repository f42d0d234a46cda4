//! Lowers the typed tree to instructions, building SSA on the way.
//!
//! Invariant: each variable has one home, set before its first use. `block` is `NONE` exactly where
//! control cannot reach, and then no statement is lowered; an expression always ends in a live block.

mod atomic;
mod call;
mod context;
mod control;
mod declare;
mod entry;
mod expression;
mod handle;
mod home;
mod image;
mod instruction;
mod intrinsic;
mod operator;
mod place;
mod sampling;
mod specialization;
mod ssa;
mod statement;
mod types;
mod webgpu;

use sksl_ir::Program;

use crate::interface::Interface;
use crate::options::Options;
use crate::plan::Plan;

/// The module's words, or which limit it exceeds.
pub(crate) fn run<'a>(
    program: &'a Program<'a>,
    plan: Plan<'a>,
    interface: &'a Interface,
    options: Options<'a>,
) -> Result<Vec<u32>, &'static str> {
    // Encoding is when the most memory is in use, so all but the module is freed first.
    let (mut module, entry) = {
        let mut lowering = context::Lowering::new(program, plan, interface, options);
        lowering.declare_interface();
        let entry = lowering.lower_entry_point();
        while !lowering.has_failed() && lowering.lower_next_instance() {}
        (lowering.module, entry)
    };
    if module.is_too_large() {
        return Err("its code grows beyond what the compiler builds");
    }
    if program.stage.is_precise {
        module.forbid_contraction();
    }
    module.end_building();
    module.encode(&entry, options.minor_version)
}
