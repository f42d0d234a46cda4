//! Finds the binding of the block that RTFlip added, since Skia's hosts expect it at 0.
//!
//! Invariant: the words are a valid module that has kept its names.

const HEADER_WORDS: usize = 5;
const OP_NAME: u32 = 5;
const OP_TYPE_POINTER: u32 = 32;
const OP_FUNCTION: u32 = 54;
const OP_VARIABLE: u32 = 59;
const OP_DECORATE: u32 = 71;
const BINDING: u32 = 33;

/// The binding of `sksl_synthetic_uniforms`, if the module has that block.
pub fn own_binding(words: &[u32]) -> Option<u32> {
    let is_its_name = |name: &[u32]| {
        name.iter()
            .flat_map(|word| word.to_le_bytes())
            .take_while(|&byte| byte != 0)
            .eq(*b"sksl_synthetic_uniforms")
    };
    let block = operands(words, OP_NAME).find(|it| is_its_name(&it[1..]))?[0];
    let pointer = operands(words, OP_TYPE_POINTER).find(|it| it[2] == block)?[0];
    let variable = operands(words, OP_VARIABLE).find(|it| it[0] == pointer)?[1];
    operands(words, OP_DECORATE).find(|it| it[..2] == [variable, BINDING]).map(|it| it[2])
}

/// The operands of each instruction with this opcode, before the first function.
fn operands(words: &[u32], opcode: u32) -> impl Iterator<Item = &[u32]> {
    let mut rest = &words[HEADER_WORDS..];
    let instructions = std::iter::from_fn(move || {
        let instruction = rest.split_off(..(rest.first()? >> 16) as usize)?;
        Some((instruction[0] & 0xffff, &instruction[1..]))
    });
    instructions.take_while(|it| it.0 != OP_FUNCTION).filter(move |it| it.0 == opcode).map(|it| it.1)
}
