//! The instructions of a module, for what must be known before naga reads it, or what naga does not read.

const HEADER_WORDS: usize = 5;

/// The opcode and the operands of each instruction.
pub(super) fn instructions(module: &[u32]) -> impl Iterator<Item = (u32, &[u32])> {
    let mut rest = &module[HEADER_WORDS..];
    std::iter::from_fn(move || {
        let first = *rest.first()?;
        let instruction = rest.split_off(..first as usize >> 16)?;
        Some((first & 0xffff, &instruction[1..]))
    })
}
