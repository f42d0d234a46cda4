//! Where the members of uniform blocks and buffers lie in memory.
//!
//! Invariant: every offset that the compiler emits or reports comes from here.

use rustc_hash::FxHashMap;
use sksl_syntax::{Code, Diagnostic, Flags, Qualifier};

use crate::{Field, Shape, Ty, TypeKind, Variable};

/// The largest block, in bytes.
const MAX_SIZE: u64 = i32::MAX as u64;

/// A standard for laying out a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rules {
    /// For uniforms: arrays, matrices and structs align to 16 bytes.
    Std140,
    /// For buffers and push constants.
    Std430,
    /// std140 within a member whose matrices lie row by row.
    Std140Rows,
    /// The same for std430.
    Std430Rows,
}

/// The room that a type takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    /// Its bytes; those of an unsized array do not count.
    pub size: u64,
    /// What its offset must be a multiple of.
    pub align: u64,
}

/// The offsets of some fields, and the room that they take together.
#[derive(Clone, Debug)]
pub struct Placement {
    /// The offset of each field.
    pub offsets: Vec<u32>,
    /// The room of all.
    pub extent: Extent,
}

impl Rules {
    /// Those of a uniform block, of the push constants or of a buffer.
    pub fn of(block: &Variable) -> Self {
        let is_uniform = block.flags.contains(Flags::UNIFORM) && !block.layout.has(Qualifier::PushConstant);
        if is_uniform || block.layout.has(Qualifier::Std140) { Self::Std140 } else { Self::Std430 }
    }

    /// Those within `field`.
    #[inline]
    pub fn within(self, field: &Field) -> Self {
        match (field.layout.has(Qualifier::RowMajor), self.is_std140()) {
            (false, _) => self,
            (true, true) => Self::Std140Rows,
            (true, false) => Self::Std430Rows,
        }
    }

    /// Whether arrays, matrices and structs align to 16 bytes.
    pub fn is_std140(self) -> bool {
        matches!(self, Self::Std140 | Self::Std140Rows)
    }

    /// Whether matrices lie row by row.
    pub fn is_row_major(self) -> bool {
        matches!(self, Self::Std140Rows | Self::Std430Rows)
    }

    fn aggregate_align(self, align: u64) -> u64 {
        if self.is_std140() { align.max(16) } else { align }
    }

    /// The distance between the elements of an array.
    pub fn stride(self, element: Extent) -> u64 {
        element.size.next_multiple_of(self.aggregate_align(element.align))
    }

    /// The distance between the columns of a matrix, or between its rows if it lies by those.
    pub fn column_stride(self, matrix: Shape) -> u64 {
        self.stride(self.vectors_of(matrix).0)
    }

    /// The room of each vector of a matrix, and how many it has.
    fn vectors_of(self, Shape { columns, rows, .. }: Shape) -> (Extent, u32) {
        if self.is_row_major() { (vector(columns), rows.into()) } else { (vector(rows), columns.into()) }
    }

    fn array(self, element: Extent, length: u32) -> Extent {
        let size = (self.stride(element) * u64::from(length)).min(MAX_SIZE + 1);
        Extent { size, align: self.aggregate_align(element.align) }
    }
}

/// Every scalar takes four bytes, `half`, `short` and `bool` too.
fn vector(rows: u8) -> Extent {
    Extent { size: 4 * u64::from(rows), align: 4 * u64::from(rows.next_power_of_two()) }
}

/// Lays out types, and remembers the structs that it has seen.
#[derive(Debug, Default)]
pub struct Layouts<'a> {
    records: FxHashMap<(Ty<'a>, Rules), Extent>,
}

impl<'a> Layouts<'a> {
    /// The room that `ty` takes.
    pub fn extent(&mut self, ty: Ty<'a>, rules: Rules) -> Result<Extent, Box<Diagnostic>> {
        Ok(match ty.kind {
            TypeKind::Basic(shape) if shape.is_matrix() => {
                let (each, count) = rules.vectors_of(shape);
                rules.array(each, count)
            }
            TypeKind::Basic(shape) => vector(shape.rows),
            TypeKind::Array(element, length) => {
                rules.array(self.extent(element, rules)?, length.unwrap_or(0))
            }
            TypeKind::Record(record) => match self.records.get(&(ty, rules)) {
                Some(&extent) => extent,
                None => {
                    let extent = self.place(record.fields, rules)?.extent;
                    self.records.insert((ty, rules), extent);
                    extent
                }
            },
            TypeKind::Opaque(_) | TypeKind::Void | TypeKind::Unavailable | TypeKind::Poison(_) => vector(1),
        })
    }

    /// Places `fields` one after another, or where their `offset=` and `align=` say.
    pub fn place(&mut self, fields: &[Field<'a>], rules: Rules) -> Result<Placement, Box<Diagnostic>> {
        let (mut offsets, mut end, mut align) =
            (Vec::with_capacity(fields.len()), 0u64, rules.aggregate_align(4));
        for field in fields {
            let extent = self.extent(field.ty, rules.within(field))?;
            let next = end.next_multiple_of(extent.align);
            let offset = field.layout.get(Qualifier::Offset).map_or(next, u64::from);
            if offset < end || offset % extent.align != 0 {
                return Err(invalid_offset(field, offset, extent.align, end));
            }
            let offset = offset.next_multiple_of(field.layout.get(Qualifier::Align).map_or(1, u64::from));
            (end, align) = (offset + extent.size, align.max(extent.align));
            if end > MAX_SIZE {
                let error = Diagnostic::error(Code::ModuleTooLarge, "this block is larger than 2 GB");
                return Err(error.primary(field.span, "the limit is passed here").into());
            }
            offsets.push(offset as u32);
        }
        Ok(Placement { offsets, extent: Extent { size: end.next_multiple_of(align), align } })
    }
}

#[cold]
fn invalid_offset(field: &Field, offset: u64, align: u64, end: u64) -> Box<Diagnostic> {
    let reason = match offset < end {
        true => format!("the member before it ends at {end}"),
        false => format!("{:#} needs a multiple of {align}", field.ty),
    };
    let span = field.layout.entry(Qualifier::Offset).map_or(field.span, |entry| entry.span);
    Diagnostic::error(Code::InvalidOffset, format!("`{}` cannot be at offset {offset}", field.name))
        .primary(span, reason)
        .help(format!("the next offset that works is {}", offset.max(end).next_multiple_of(align)))
        .into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Scalar::{Float, Half};
    use crate::types::Interner;

    #[test]
    fn the_two_standards_differ_in_arrays_and_two_row_matrices() {
        let arena = typed_arena::Arena::new();
        let floats = Interner::new(&arena).array(Ty::scalar(Float), Some(3));
        let types = [
            Ty::scalar(Half),
            Ty::vector(Float, 3),
            Ty::scalar(Float),
            floats,
            Ty::matrix(Half, 3, 2),
            floats,
        ];
        let fields = types.map(|ty| Field::implied("", ty));
        let offsets = |rules| Layouts::default().place(&fields, rules).unwrap().offsets;
        assert_eq!(offsets(Rules::Std140), [0, 16, 28, 32, 80, 128]);
        assert_eq!(offsets(Rules::Std430), [0, 16, 28, 32, 48, 72]);
    }
}
