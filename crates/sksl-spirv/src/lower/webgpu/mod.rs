//! What is lowered differently for the `webgpu` target, whose modules naga reads.
//!
//! Invariant: a shader computes the same from the same bytes as for Vulkan, and nothing here runs for a
//! Vulkan target.
//!
//! Variables stay in memory. naga writes a loop's step ahead of its body in Metal, HLSL and GLSL, where a
//! phi's value from the body does not exist yet; and it nests a chain of values into one expression, by
//! recursion. A variable avoids both, and keeps its name in the text.

mod layout;
mod math;
mod switch;
mod varyings;

use sksl_ir::Variable;
use spirv::{Op, StorageClass};

use super::context::Lowering;
use super::home::{Home, Place};
use crate::module::Id;
pub(super) use layout::{Purpose, widened_element};
pub(super) use switch::falls_through;

/// How many operations that the compiler itself chains may nest before their value is stored.
const MAX_CHAIN: u32 = 16;

impl<'a> Lowering<'a> {
    /// The home of a local variable that starts as `value`.
    #[cold]
    pub(super) fn webgpu_local(&mut self, variable: &'a Variable<'a>, value: Id) -> Home<'a> {
        let usage = self.program.usage(variable);
        let is_leaf = matches!(self.module.op(value), Op::FunctionParameter | Op::Load) && !usage.indexed;
        if self.options.optimize && usage.writes == 0 && (is_leaf || self.module.is_constant(value)) {
            return Home::Value(value);
        }
        let ty = self.ty(variable.ty);
        let pointer = self.temporary(ty, value);
        self.module.name(&[pointer], variable.name);
        Home::Place(Place::at(pointer, StorageClass::Function, variable.ty))
    }

    /// `value`, which is link number `link` of a chain of any length.
    pub(super) fn shorten_chain(&mut self, value: Id, link: u32) -> Id {
        match self.options.webgpu && link % MAX_CHAIN == MAX_CHAIN - 1 {
            true => self.module.through_memory(value),
            false => value,
        }
    }
}
