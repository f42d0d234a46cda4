//! Memory barriers in Metal, which has only barriers that wait for the whole workgroup.
//!
//! Invariant: a memory barrier becomes one of those only where all invocations reach it together.

use naga::{Barrier, Block, Module, Statement};

use crate::refusal::Refusal;
use crate::{walk, wgsl};

pub(super) fn adapt(module: &mut Module) -> Result<(), Refusal> {
    let mut has_fence = false;
    for (_, function) in module.functions.iter_mut() {
        walk::rewrite_blocks(&mut function.body, &mut |block| has_fence |= join_with_barriers(block));
    }
    if has_fence && wgsl::adapt(&mut module.clone()).is_err() {
        let message = "Metal has no memory barrier that only some invocations reach".to_owned();
        let help = "put it right before a `barrier()`, or let only constants and uniforms decide whether it is reached";
        return Err(Refusal::lacks("memoryBarrier", message, help));
    }
    Ok(())
}

/// Makes the memory barriers right before a waiting one part of that. Returns whether any other is left.
fn join_with_barriers(block: &mut Block) -> bool {
    let (mut joined, mut waiting): (_, Option<&mut Barrier>) = (Vec::new(), None);
    let mut has_fence = false;
    for (at, statement) in block.iter_mut().enumerate().rev() {
        match (statement, &mut waiting) {
            (Statement::ControlBarrier(memory), _) => waiting = Some(memory),
            (Statement::MemoryBarrier(memory), Some(barrier)) => {
                **barrier |= *memory;
                joined.push(at);
            }
            (other, _) => {
                (has_fence, waiting) = (has_fence || matches!(other, Statement::MemoryBarrier(_)), None)
            }
        }
    }
    joined.into_iter().for_each(|at| block.cull(at..=at));
    has_fence
}
