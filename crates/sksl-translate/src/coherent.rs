//! Marks the buffers that a barrier orders, for GLSL, where it orders only `coherent` ones.
//!
//! Invariant: these are the buffers that are `Coherent` in the module; naga drops that from members.

use naga::{AddressSpace, Barrier, MemoryDecorations, Module, Statement, StorageAccess};

use crate::walk;

pub(super) fn mark_buffers(module: &mut Module) {
    let mut has_barrier = false;
    for statement in walk::functions(module).flat_map(|function| function.body.iter()) {
        walk::each_statement(statement, &mut |inner| {
            has_barrier |=
                matches!(inner, Statement::ControlBarrier(barrier) if barrier.contains(Barrier::STORAGE));
        });
    }
    if !has_barrier {
        return;
    }
    for (_, global) in module.global_variables.iter_mut() {
        if matches!(global.space, AddressSpace::Storage { access } if access.contains(StorageAccess::STORE)) {
            global.memory_decorations |= MemoryDecorations::COHERENT;
        }
    }
}
