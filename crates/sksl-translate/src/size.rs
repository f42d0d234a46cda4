//! The limits that all four languages share, where naga's reader is not linear.
//!
//! Invariant: they are checked before naga reads the module.

use crate::refusal::Refusal;
use crate::words::instructions;

/// naga searches the list of functions once for each of them.
const MAX_FUNCTIONS: u64 = 5_000;
/// For each struct, naga steps over all earlier types.
const MAX_STRUCTS: u64 = 5_000;
/// naga gives each function an expression for every constant and global variable.
const MAX_PRODUCT: u64 = 4_000_000;

const OP_TYPE_STRUCT: u32 = 30;
const OP_CONSTANT_TRUE: u32 = 41;
const OP_CONSTANT_NULL: u32 = 46;
const OP_FUNCTION: u32 = 54;
const OP_VARIABLE: u32 = 59;

pub(super) fn check(words: &[u32]) -> Result<(), Refusal> {
    let (mut functions, mut structs, mut globals) = (0, 0, 0);
    for (opcode, _) in instructions(words) {
        match opcode {
            OP_FUNCTION => functions += 1,
            OP_TYPE_STRUCT => structs += 1,
            OP_CONSTANT_TRUE..=OP_CONSTANT_NULL | OP_VARIABLE if functions == 0 => globals += 1,
            _ => {}
        }
    }
    let excess = if functions > MAX_FUNCTIONS {
        format!("it has more than {MAX_FUNCTIONS} functions")
    } else if structs > MAX_STRUCTS {
        format!("it has more than {MAX_STRUCTS} types of structs and blocks")
    } else if functions * globals > MAX_PRODUCT {
        format!("its {functions} functions times its {globals} constants and globals exceed {MAX_PRODUCT}")
    } else {
        return Ok(());
    };
    let message = format!("this shader is too large to translate: {excess}");
    Err(Refusal::lacks("main", message, "SPIR-V for Vulkan has no such limit"))
}
