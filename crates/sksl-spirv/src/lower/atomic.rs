//! Atomics and barriers.
//!
//! Invariant: an atomic orders nothing but itself, as in GLSL. Only barriers order other accesses.

use sksl_ir::{Expr, Ty};
use spirv::{MemorySemantics, Op, Scope, StorageClass};

use super::context::{Ids, Lowering};
use crate::module::{Id, NONE};

impl<'a> Lowering<'a> {
    /// `op` on memory, or on the texel of an image.
    pub(super) fn atomic(&mut self, op: Op, arguments: &[&'a Expr<'a>], ty: Ty<'a>) -> Id {
        let (pointer, class, rest) = match arguments[0].ty.as_texture() {
            Some(texture) => {
                let (texel, rest) = arguments.split_at(2 + usize::from(texture.geometry.is_multisampled()));
                (self.texel_pointer(texel, ty), StorageClass::Image, rest)
            }
            None => {
                let whole = self.place(arguments[0]);
                let place = whole.mask.map_or(whole.clone(), |mask| whole.component(mask.lanes()[0]));
                let memory = place.memory().expect("an atomic is never copied");
                (self.pointer(memory, &place), memory.class, &arguments[1..])
            }
        };
        let scope = if class == StorageClass::Workgroup { Scope::Workgroup } else { Scope::Device };
        let mut operands =
            Ids::from_slice(&[pointer, self.int(scope as u32), self.int(MemorySemantics::RELAXED.bits())]);
        match self.values(rest)[..] {
            // It has a second ordering, for when the comparison fails.
            [expected, value] => operands.extend([operands[2], value, expected]),
            ref values => operands.extend_from_slice(values),
        }
        let result = if ty.is_void() { NONE } else { self.ty(ty).id };
        let value = self.module.emit(op, result, &operands);
        if ty.is_void() { NONE } else { value }
    }

    /// The `arguments` are an image of `component`s, an address and any sample.
    fn texel_pointer(&mut self, arguments: &[&'a Expr<'a>], component: Ty<'a>) -> Id {
        let (handle, _, values) = self.texture_and_values(arguments);
        let (image, component) = (self.descriptor_pointer(handle.own), self.ty(component).id);
        let sample = values.get(1).copied().unwrap_or_else(|| self.int(0));
        let ty = self.module.pointer_type(StorageClass::Image, component);
        self.module.emit(Op::ImageTexelPointer, ty, &[image, values[0], sample])
    }

    /// Orders `memory` for all within `scope`. A `ControlBarrier` also waits for them.
    pub(super) fn barrier(&mut self, op: Op, scope: Scope, memory: MemorySemantics) -> Id {
        let scope = self.int(scope as u32);
        let operands = [scope, scope, self.int((MemorySemantics::ACQUIRE_RELEASE | memory).bits())];
        self.module.emit(op, NONE, &operands[usize::from(op == Op::MemoryBarrier)..]);
        NONE
    }
}
