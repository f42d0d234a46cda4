//! Blocks whose bytes lie where Vulkan has them, although naga drops strides and offsets.
//!
//! Invariant: a type's members, placed one after another by their natural alignment, are at their
//! offsets. For that, std140 elements and columns are widened to four components, and gaps are filled
//! with members. Push constants can hold no arrays, so there an array is a struct of its elements.

use std::ops::Range;

use sksl_ir::layout::{Placement, Rules};
use sksl_ir::{Field, Scalar, Traits, Ty};
use spirv::{Decoration, Op};

use crate::lower::context::{Ids, LAID_OUT, Lowering};
use crate::lower::home::{Memory, Place, Step};
use crate::module::{Id, ValueType};

/// Where adding members stops, which is beyond what a struct may have.
const MAX_MEMBERS: usize = 1 << 14;

/// What a struct type is for.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::lower) enum Purpose {
    /// A uniform block or a buffer.
    Block,
    /// A part of one, which is padded at its end too.
    Part,
    /// The push constants, or a part of them.
    PushConstants,
}

/// The type that stands for a field.
fn widened_field(ty: Ty, rules: Rules) -> Ty {
    match ty.shape() {
        Some(shape) if rules == Rules::Std140 && shape.is_matrix() && shape.rows == 2 => {
            Ty::matrix(shape.scalar, shape.columns, 4)
        }
        _ => ty,
    }
}

/// The type that stands for an element of an array.
#[cold]
pub(in crate::lower) fn widened_element(ty: Ty, rules: Rules) -> Ty {
    match ty.shape() {
        Some(shape) if rules == Rules::Std140 && !shape.is_matrix() && shape.rows <= 2 => {
            Ty::vector(shape.scalar, 4)
        }
        _ => widened_field(ty, rules),
    }
}

impl<'a> Lowering<'a> {
    /// A new struct type under `rules`.
    #[cold]
    pub fn padded_struct(
        &mut self,
        name: &str,
        fields: &[Field<'a>],
        rules: Rules,
        placement: &Placement,
        purpose: Purpose,
    ) -> Id {
        // The type and offset of each member.
        let (mut members, mut numbers, mut end, mut widest) = (Vec::new(), Vec::new(), 0u32, 4);
        for (field, &offset) in fields.iter().zip(&placement.offsets) {
            let extent = self.types.layouts.extent(field.ty, rules).expect(LAID_OUT);
            // Only std140 aligns a struct more than its members ask for.
            let is_raised = rules == Rules::Std140 && field.ty.without_array().as_record().is_some();
            let align = if is_raised { 4 } else { extent.align as u32 };
            if end.next_multiple_of(align) != offset {
                self.pad(&mut members, end..offset, rules, purpose);
            }
            numbers.push(members.len() as u32);
            let ty = match purpose == Purpose::PushConstants && field.ty.has(Traits::ARRAY) {
                true => self.unrolled(field.ty, rules),
                false => self.ty_in(widened_field(field.ty, rules), Some(rules)).id,
            };
            members.push((ty, offset));
            (end, widest) = (offset + extent.size as u32, widest.max(align));
        }
        let size = placement.extent.size as u32;
        if purpose == Purpose::Part && end.next_multiple_of(widest) != size {
            self.pad(&mut members, end..size, rules, purpose);
        }

        let types: Vec<_> = members.iter().map(|&(ty, _)| ty).collect();
        let id = self.module.distinct_type(Op::TypeStruct, &types);
        self.module.name(&[id], name);
        if purpose == Purpose::Block {
            self.module.keep_apart(id);
        }
        let mut fields = fields.iter().zip(&numbers).peekable();
        for (&(_, offset), number) in members.iter().zip(0..) {
            let member = [id, number];
            self.module.decorate(&member, Decoration::Offset, Some(offset));
            match fields.next_if(|&(_, &at)| at == number) {
                Some((field, _)) if purpose == Purpose::PushConstants && field.ty.is_array() => {
                    self.module.name(&member, field.name)
                }
                Some((field, _)) => self.describe_member(member, field, Some(rules)),
                None => self.module.name(&member, &format!("sk_padding{offset}")),
            }
        }
        if members.len() != numbers.len() {
            self.types.padded.insert(id, numbers);
        }
        id
    }

    /// The form of `ty` in which each array is a struct.
    fn unrolled(&mut self, ty: Ty<'a>, rules: Rules) -> Id {
        if let Some(&id) = self.types.unrolled.get(&ty) {
            return id;
        }
        let element = Field::implied("element", ty.part(0));
        let (name, fields) = match ty.as_record() {
            Some(record) => (record.name, record.fields.to_vec()),
            None => ("Elements", vec![element; ty.part_count() as usize]),
        };
        let placement = self.types.layouts.place(&fields, rules).expect(LAID_OUT);
        let id = self.padded_struct(name, &fields, rules, &placement, Purpose::PushConstants);
        self.types.unrolled.insert(ty, id);
        id
    }

    /// Adds members that take the bytes of `gap`.
    fn pad(&mut self, members: &mut Vec<(Id, u32)>, gap: Range<u32>, rules: Rules, purpose: Purpose) {
        let (Range { mut start, end }, float) = (gap, Ty::scalar(Scalar::Float));
        let element = widened_element(float, rules);
        let stride = 4 * element.slots;
        while start < end && members.len() < MAX_MEMBERS {
            let count = if start.is_multiple_of(stride) { (end - start) / stride } else { 0 };
            if count == 0 || purpose == Purpose::PushConstants {
                members.push((self.ty(float).id, start));
                start += 4;
                continue;
            }
            let operands = [self.ty(element).id, self.int(count)];
            let array = self.module.distinct_type(Op::TypeArray, &operands);
            self.module.decorate(&[array], Decoration::ArrayStride, Some(stride));
            members.push((array, start));
            start += count * stride;
        }
    }

    /// The part of the type `ty` that holds field or element `index`.
    fn member_number(&self, ty: Id, index: u32) -> u32 {
        self.types.padded.get(&ty).map_or(index, |numbers| numbers[index as usize])
    }

    /// The indices that lead to a place in a block, and the type that is stored there.
    #[cold]
    pub(in crate::lower) fn padded_path(&mut self, memory: Memory, place: &Place<'a>) -> (Ids, Id) {
        let (mut indices, mut ty) = (Ids::new(), self.module.pointee(memory.pointer));
        for &step in &place.path {
            let (index, number) = match step {
                Step::Known(index) => {
                    let number = self.member_number(ty, index);
                    (self.int(number), number)
                }
                Step::Dynamic(index) => (index, 0),
            };
            indices.push(index);
            ty = self.module.part_type(ty, number);
        }
        (indices, ty)
    }

    /// `value`, which was loaded from a block, in the plain form of `ty`.
    #[cold]
    pub(in crate::lower) fn narrow(&mut self, value: Id, ty: Ty<'a>) -> Id {
        let (stored, target) = (self.module.type_of(value).id, self.ty(ty));
        if stored == target.id {
            return value;
        }
        if let Some(shape) = ty.shape().filter(|shape| !shape.is_matrix()) {
            let narrow = self.ty_in(ty, Some(Rules::Std430));
            let picks = &[0, 1][..usize::from(shape.rows).min(2)];
            let value =
                if stored == narrow.id { value } else { self.module.shuffle(narrow, value, value, picks) };
            return self.relayout(value, ty, None);
        }
        let mut parts = Vec::new();
        for index in 0..ty.part_count() {
            if self.has_failed() {
                return self.module.zero(target.id);
            }
            let (part, number) = (ty.part(index), self.member_number(stored, index));
            let wide = self.module.extract(self.is_relaxed(part), value, number);
            parts.push(self.narrow(wide, part));
        }
        self.module.construct(target, &parts)
    }

    /// The value at a place in a block.
    #[cold]
    pub(in crate::lower) fn load_padded(&mut self, memory: Memory, place: &Place<'a>) -> Id {
        let pointer = self.pointer(memory, place);
        let ty = ValueType { id: self.module.pointee(pointer), relaxed: self.is_relaxed(place.ty) };
        let value = match memory.is_constant {
            true => self.module.pure(Op::Load, ty, &[pointer]),
            false => self.module.emit(Op::Load, ty, &[pointer]),
        };
        self.narrow(value, place.ty)
    }

    /// Whether what is stored at `place` may hold bytes that are no part of its value.
    #[cold]
    pub(in crate::lower) fn has_gaps(&mut self, memory: Memory, place: &Place<'a>) -> bool {
        let is_block = place.ty.is_block() && !place.ty.is_array();
        let is_padded = |this: &mut Self| {
            let stored = this.padded_path(memory, place).1;
            place.ty.shape().is_none() || stored != this.ty_in(place.ty, memory.rules).id
        };
        is_block || memory.rules == Some(Rules::Std140) && is_padded(self)
    }

    /// Whether naga may make atomics of some parts of `place`, which it then cannot read or write as a whole.
    #[inline]
    pub(in crate::lower) fn may_hold_atomics(&self, memory: Memory, place: &Place<'a>) -> bool {
        self.plan.has_plain_atomics
            && memory.is_shared
            && place.ty.shape().is_none()
            && place.ty.has(Traits::INTEGER)
    }

    #[cold]
    pub(in crate::lower) fn load_parts(&mut self, place: &Place<'a>) -> Id {
        let (ty, mut parts) = (self.ty(place.ty), Vec::new());
        for index in 0..place.ty.part_count() {
            if self.has_failed() {
                return self.module.zero(ty.id);
            }
            parts.push(self.load(&place.clone().then(Step::Known(index), place.ty.part(index))));
        }
        self.module.construct(ty, &parts)
    }

    /// Writes a place by its parts, which leaves any gaps as they are.
    #[cold]
    pub(in crate::lower) fn store_parts(&mut self, place: &Place<'a>, value: Id) {
        if place.ty.as_scalar().is_some() {
            return self.store(&place.clone().then(Step::Known(0), place.ty), value);
        }
        for index in 0..place.ty.part_count() {
            if self.has_failed() {
                return;
            }
            let part = self.extract(value, place.ty, index);
            self.store(&place.clone().then(Step::Known(index), place.ty.part(index)), part);
        }
    }
}
