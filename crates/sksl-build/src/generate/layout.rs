//! A Rust struct, and where each packing puts its fields.
//!
//! Invariant: all offsets in blocks are reflection's.

use std::collections::BTreeMap;

use sksl::reflection::{ArrayLength, Member, Scalar, StageVariable, Type};

/// The bytes of every scalar.
pub(super) const SCALAR_SIZE: u32 = 4;

/// A way to turn a struct into bytes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Packing {
    Std140,
    Std430,
    Skia,
    /// As tight as Skia's, for vertex buffers.
    Vertex,
}

/// A Rust struct.
pub(super) struct Record<'r> {
    /// The modules that lead to its definition.
    pub home: Vec<String>,
    /// Its name there.
    pub name: String,
    pub doc: String,
    pub fields: Vec<Field<'r>>,
    pub layouts: BTreeMap<Packing, Layout>,
}

pub(super) struct Field<'r> {
    /// As the shader has it.
    pub name: &'r str,
    pub ty: &'r Type,
    pub length: ArrayLength,
    /// Those of the arrays inside that.
    pub inner_lengths: &'r [u32],
    /// The Rust type of the components, or of the struct.
    pub base_type: String,
    /// The number of that struct.
    pub record: Option<usize>,
    pub is_row_major: bool,
    /// Whether each component is stored as one byte, in which 255 stands for 1.
    pub is_normalized: bool,
}

#[derive(PartialEq)]
pub(super) struct Layout {
    /// Without an unsized array.
    pub size: u32,
    /// One for each field.
    pub places: Vec<Place>,
}

#[derive(PartialEq)]
pub(super) struct Place {
    pub offset: u32,
    /// The distance between the elements of the innermost array; for a field that is no array, its size.
    pub stride: u32,
    pub column_stride: u32,
    pub row_stride: u32,
}

/// The Rust type of a component.
pub(super) fn rust_scalar(scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::Float | Scalar::Half => "f32",
        Scalar::Int | Scalar::Short => "i32",
        Scalar::Bool => "bool",
        _ => "u32",
    }
}

impl<'r> Field<'r> {
    fn new(name: &'r str, ty: &'r Type, length: ArrayLength) -> Self {
        let base_type = ty.scalar().map_or("", rust_scalar).to_owned();
        Self {
            name,
            ty,
            length,
            inner_lengths: &[],
            base_type,
            record: None,
            is_row_major: false,
            is_normalized: false,
        }
    }

    /// It lacks what is known of its struct, if it is one.
    pub fn of_member(member: &'r Member) -> Self {
        let plain = Self::new(member.name(), member.ty(), member.array_length());
        Self { inner_lengths: member.inner_lengths(), is_row_major: member.is_row_major(), ..plain }
    }

    pub fn of_input(input: &'r StageVariable, is_of_mesh: bool) -> Self {
        // The only `half` attribute of a mesh is `half4`, which is Skia's `kUByte4_unorm`.
        let is_normalized = is_of_mesh && input.ty().scalar() == Some(Scalar::Half);
        Self { is_normalized, ..Self::new(input.name(), input.ty(), input.array_length()) }
    }

    /// How many elements its sized arrays hold in all.
    pub fn elements(&self) -> u32 {
        let outer = if let ArrayLength::Fixed(count) = self.length { count } else { 1 };
        outer * self.inner_lengths.iter().product::<u32>()
    }
}

impl Layout {
    /// Vertex inputs, one after another.
    pub fn tight(fields: &[Field]) -> Self {
        let mut layout = Self { size: 0, places: Vec::new() };
        for field in fields {
            let mut place = Place::tight(layout.size, field.ty);
            if field.is_normalized {
                (place.stride, place.row_stride) = (field.ty.rows(), 1);
            }
            layout.size += place.stride * field.elements();
            layout.places.push(place);
        }
        layout
    }
}

impl Place {
    fn tight(offset: u32, ty: &Type) -> Self {
        let stride = match ty.members() {
            [.., last] => last.skia_offset() + last.skia_size(),
            [] => SCALAR_SIZE * ty.columns() * ty.rows(),
        };
        Self { offset, stride, column_stride: SCALAR_SIZE * ty.rows(), row_stride: SCALAR_SIZE }
    }

    pub fn of(member: &Member, packing: Packing) -> Self {
        if matches!(packing, Packing::Skia | Packing::Vertex) {
            return Self::tight(member.skia_offset(), member.ty());
        }
        let inner: u32 = member.inner_lengths().iter().product();
        let (column_stride, row_stride) = match member.matrix_stride() {
            Some(stride) if member.is_row_major() => (SCALAR_SIZE, stride),
            stride => (stride.unwrap_or(0), SCALAR_SIZE),
        };
        let stride = member.array_stride().map_or(member.size(), |outer| outer / inner);
        Self { offset: member.offset(), stride, column_stride, row_stride }
    }
}
