//! Types, and where their values lie in memory.

use std::sync::Arc;

use super::record::record;

/// The type of a component. In memory each takes four bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scalar {
    /// `float`
    Float,
    /// `half`, stored as a 32-bit float.
    Half,
    /// `int`
    Int,
    /// `short`, stored as a 32-bit integer.
    Short,
    /// `uint`
    Uint,
    /// `ushort`, stored as a 32-bit integer.
    Ushort,
    /// `bool`, stored as a `uint` that is 0 or 1.
    Bool,
    /// `atomicUint`
    AtomicUint,
}

/// Whether something is an array.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ArrayLength {
    /// It is not.
    Single,
    /// It has this many elements.
    Fixed(u32),
    /// It takes up the rest of its buffer.
    Unsized,
}

/// The rules by which a block is laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BlockLayout {
    /// For uniforms.
    Std140,
    /// For buffers and push constants.
    Std430,
}

record! {
    /// A scalar, vector, matrix or struct. An array is described by its element and an [`ArrayLength`].
    Type {
        /// As SkSL writes it: `half3`, `float2x2`, or a struct's name.
        name: String as str,
        /// The type of its components; a struct has none.
        scalar: Option<Scalar>,
        /// The columns of a matrix, and otherwise 1.
        columns: u32,
        /// The components of a vector or of a column, and otherwise 1.
        rows: u32,
        /// The fields of a struct, with offsets from its start.
        members: Arc<[Member]> as [Member],
    }
}

record! {
    /// A uniform, or a field of a block or struct. Sizes and offsets are in bytes.
    Member {
        /// Its name.
        name: String as str,
        /// Its type, or that of its elements.
        ty: Type as Type,
        /// Whether it is an array.
        array_length: ArrayLength,
        /// For an array of arrays, the lengths of the dimensions after the first. Their elements lie evenly within
        /// the `array_stride` of the first.
        inner_lengths: Box<[u32]> as [u32],
        /// Its offset under its block's layout: std140 for uniforms.
        offset: u32,
        /// Its size under that layout; 0 for an unsized array.
        size: u32,
        /// The distance between its elements, if it is an array.
        array_stride: Option<u32>,
        /// The distance between its columns, if it is a matrix or an array of them.
        matrix_stride: Option<u32>,
        /// Whether its matrices lie row by row instead, so that `matrix_stride` is between rows.
        is_row_major: bool,
        /// Its offset in Skia's packing, which has four bytes for each component and no padding.
        skia_offset: u32,
        /// Its size in that packing.
        skia_size: u32,
        /// Whether it is declared `layout(color)`.
        is_color: bool,
        /// Whether it is `half`, `short` or `ushort`.
        is_half_precision: bool,
    }
    // The bits of the numbers, which unlike the numbers have an equivalence.
    range: Option<[u64; 2]>,
    default: Option<Arc<[u64]>>,
}

impl Member {
    /// The least and the greatest value of each component, if a comment `// skslc: range(LOW, HIGH)` follows
    /// this uniform.
    pub fn range(&self) -> Option<[f64; 2]> {
        self.range.map(|ends| ends.map(f64::from_bits))
    }

    /// A value for each component, if a comment `// skslc: default(V, ...)` follows this uniform.
    pub fn default_value(&self) -> Option<Vec<f64>> {
        let numbers = self.default.as_ref()?.iter().copied().map(f64::from_bits);
        Some(numbers.cycle().take(self.skia_size as usize / 4).collect())
    }
}

record! {
    /// The contents of a buffer, or the push constants.
    Block {
        /// The name of its type.
        name: String as str,
        /// How it is laid out.
        layout: BlockLayout,
        /// The bytes to allocate. If it ends in an unsized array, the offset of that.
        size: u32,
        /// Its size in Skia's packing.
        skia_size: u32,
        /// Its fields.
        members: Arc<[Member]> as [Member],
    }
}
