//! What a shader reads besides its images.

use std::collections::BTreeMap;

/// A descriptor's set and binding.
pub type Slot = (u32, u32);

/// The bytes of a shader's blocks, laid out as its reflection says.
#[derive(Clone, Debug, Default)]
pub struct Memory {
    /// Each uniform buffer and storage buffer.
    pub buffers: BTreeMap<Slot, Vec<u8>>,
    /// Empty if the shader has none.
    pub push_constants: Vec<u8>,
}
