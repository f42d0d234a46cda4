//! SkSL types as SPIR-V types.
//!
//! Invariant: values always have the plain form of their type. An array or struct in a buffer has a
//! second form, with offsets and strides, and a `bool` there is a `uint`. They are converted as they are loaded
//! or stored.

use sksl_ir::layout::{Placement, Rules};
use sksl_ir::{Field, Scalar, Shape, Ty, TypeKind};
use smallvec::SmallVec;
use spirv::{Decoration, Op};

use super::context::{Ids, LAID_OUT, Lowering, shape};
use super::webgpu::{self, Purpose};
use crate::module::{Id, NONE, ValueType};

/// Four bits for the scalar, and two each for the columns and the rows, in which 4 is 0.
fn slot(shape: Shape) -> usize {
    usize::from((shape.scalar as u8) << 4 | (shape.columns & 3) << 2 | shape.rows & 3)
}

/// The type that holds a `bool`, or a vector of them, in a block.
fn stored_bool(ty: Ty) -> Ty {
    shape(ty).with_scalar(Scalar::Uint)
}

fn bits_of(scalar: Scalar, value: f64) -> u32 {
    if scalar.is_float() { (value as f32).to_bits() } else { value as i64 as u32 }
}

fn is_low_precision(ty: Ty) -> bool {
    ty.without_array().shape().is_some_and(|shape| shape.scalar.is_low_precision())
}

impl<'a> Lowering<'a> {
    /// The type of a value.
    #[inline]
    pub fn ty(&mut self, ty: Ty<'a>) -> ValueType {
        self.ty_in(ty, None)
    }

    /// The type of memory that is laid out by `rules`.
    #[inline]
    pub fn ty_in(&mut self, ty: Ty<'a>, rules: Option<Rules>) -> ValueType {
        match ty.shape().map(|shape| (self.types.basic[slot(shape)], shape.scalar)) {
            Some((_, Scalar::Bool)) if rules.is_some() => self.other_type(stored_bool(ty), None),
            Some((id, scalar)) if id != NONE => {
                ValueType { id, relaxed: scalar.is_low_precision() && !self.options.high_precision }
            }
            _ => self.other_type(ty, rules),
        }
    }

    #[inline(never)]
    fn other_type(&mut self, ty: Ty<'a>, rules: Option<Rules>) -> ValueType {
        let id = match ty.kind {
            TypeKind::Basic(shape) => self.basic_type(shape),
            TypeKind::Void => self.module.global(Op::TypeVoid, NONE, &[]),
            TypeKind::Array(..) | TypeKind::Record(_) => self.aggregate_type(ty, rules),
            // An atomic is a `uint`. So is the unused field of a resource's type that an effect may have.
            TypeKind::Opaque(_) | TypeKind::Unavailable | TypeKind::Poison(_) => {
                self.ty(Ty::scalar(Scalar::Uint)).id
            }
        };
        ValueType { id, relaxed: self.is_relaxed(ty) }
    }

    pub(super) fn is_relaxed(&self, ty: Ty) -> bool {
        is_low_precision(ty) && !self.options.high_precision
    }

    /// Declares a scalar, vector or matrix that is not in the cache yet.
    fn basic_type(&mut self, shape: Shape) -> Id {
        let (op, operands): (_, &[u32]) = match shape.scalar {
            _ if shape.is_matrix() => {
                (Op::TypeMatrix, &[self.ty(shape.ty().part(0)).id, shape.columns.into()])
            }
            _ if !shape.is_scalar() => (Op::TypeVector, &[self.ty(shape.ty().part(0)).id, shape.rows.into()]),
            scalar if scalar.is_float() => (Op::TypeFloat, &[32]),
            scalar if scalar.is_signed() => (Op::TypeInt, &[32, 1]),
            scalar if scalar.is_unsigned() => (Op::TypeInt, &[32, 0]),
            _ => (Op::TypeBool, &[]),
        };
        let id = self.module.global(op, NONE, operands);
        self.types.basic[slot(shape)] = id;
        id
    }

    fn aggregate_type(&mut self, ty: Ty<'a>, rules: Option<Rules>) -> Id {
        if let Some(&id) = self.types.aggregates.get(&(ty, rules)) {
            return id;
        }
        let id = match (ty.as_record(), rules) {
            (None, _) => self.array_type(ty, rules),
            (Some(record), None) => self.struct_type(record.name, record.fields, None),
            (Some(record), Some(rules)) => {
                let placement = self.types.layouts.place(record.fields, rules).expect(LAID_OUT);
                match self.options.webgpu {
                    true => self.padded_struct(record.name, record.fields, rules, &placement, Purpose::Part),
                    false => self.struct_type(record.name, record.fields, Some((rules, &placement))),
                }
            }
        };
        self.types.aggregates.insert((ty, rules), id);
        id
    }

    fn array_type(&mut self, ty: Ty<'a>, rules: Option<Rules>) -> Id {
        let element = match rules {
            Some(rules) if self.options.webgpu => webgpu::widened_element(ty.part(0), rules),
            _ => ty.part(0),
        };
        let element = self.ty_in(element, rules).id;
        let (op, operands) = match ty.part_count() {
            0 => (Op::TypeRuntimeArray, &[element][..]),
            _ => (Op::TypeArray, &[element, self.array_length(ty)][..]),
        };
        // The blocks in an array are separate buffers, with no distance between them.
        let Some(rules) = rules.filter(|_| !ty.is_block()) else {
            return self.module.global(op, NONE, operands);
        };
        let id = self.module.distinct_type(op, operands);
        let stride = rules.stride(self.types.layouts.extent(ty.part(0), rules).expect(LAID_OUT));
        self.module.decorate(&[id], Decoration::ArrayStride, Some(stride as u32));
        id
    }

    /// A new struct type.
    pub fn struct_type(
        &mut self,
        name: &str,
        fields: &[Field<'a>],
        layout: Option<(Rules, &Placement)>,
    ) -> Id {
        let (rules, placement) = layout.unzip();
        let within = |field| rules.map(|rules| rules.within(field));
        let members: SmallVec<[_; 16]> =
            fields.iter().map(|field| self.ty_in(field.ty, within(field)).id).collect();
        let id = self.module.distinct_type(Op::TypeStruct, &members);
        self.module.name(&[id], name);
        for (index, field) in fields.iter().enumerate() {
            let member = [id, index as u32];
            if let Some(placement) = placement {
                self.module.decorate(&member, Decoration::Offset, Some(placement.offsets[index]));
            }
            self.describe_member(member, field, within(field));
        }
        id
    }

    /// Gives a struct's member the name, matrix layout and precision of its field.
    #[inline]
    pub(super) fn describe_member(&mut self, member: [u32; 2], field: &Field<'a>, rules: Option<Rules>) {
        self.module.name(&member, field.name);
        if let Some(rules) = rules
            && let Some(matrix) = field.ty.without_array().shape().filter(|shape| shape.is_matrix())
        {
            let order = if rules.is_row_major() { Decoration::RowMajor } else { Decoration::ColMajor };
            self.module.decorate(&member, order, None);
            self.module.decorate(&member, Decoration::MatrixStride, Some(rules.column_stride(matrix) as u32));
        }
        if self.is_relaxed(field.ty) {
            self.module.decorate(&member, Decoration::RelaxedPrecision, None);
        }
    }

    /// `value`, of type `ty`, in the form that it has under `rules`.
    pub(super) fn relayout(&mut self, value: Id, ty: Ty<'a>, rules: Option<Rules>) -> Id {
        let target = self.ty_in(ty, rules);
        if self.module.type_of(value).id == target.id {
            return value;
        }
        if ty.shape().is_some() {
            let (from, to) = if rules.is_some() { (ty, stored_bool(ty)) } else { (stored_bool(ty), ty) };
            return self.convert(value, from, to);
        }
        let mut parts = SmallVec::<[Id; 16]>::new();
        for index in 0..ty.part_count() {
            if self.has_failed() {
                return self.module.zero(target.id);
            }
            let part = self.extract(value, ty, index);
            let within =
                |rules: Rules| ty.fields().get(index as usize).map_or(rules, |field| rules.within(field));
            parts.push(self.relayout(part, ty.part(index), rules.map(within)));
        }
        self.module.construct(target, &parts)
    }

    /// A field, element, column or component of `value`, which has type `ty`.
    pub(super) fn extract(&mut self, value: Id, ty: Ty<'a>, index: u32) -> Id {
        self.module.extract(self.is_relaxed(ty.part(index)), value, index)
    }

    /// A constant of a scalar or vector type, with `value` in every component.
    pub(super) fn number(&mut self, ty: Ty<'a>, value: f64) -> Id {
        let scalar = ty.shape().map_or(Scalar::Uint, |shape| shape.scalar);
        let component = self.ty(Ty::scalar(scalar)).id;
        let constant = self.module.scalar_constant(component, bits_of(scalar, value));
        if ty.slots == 1 {
            return constant;
        }
        let ty = self.ty(ty);
        self.module.splat(ty, constant)
    }

    /// A constant vector or matrix.
    pub(super) fn constant(&mut self, ty: Ty<'a>, values: &[f64]) -> Id {
        let (Shape { scalar, rows, .. }, mut parts) = (shape(ty), Ids::new());
        if shape(ty).is_matrix() {
            values.chunks(rows.into()).for_each(|column| parts.push(self.constant(ty.part(0), column)));
        } else {
            let component = self.ty(Ty::scalar(scalar)).id;
            for &value in values {
                parts.push(self.module.scalar_constant(component, bits_of(scalar, value)));
            }
        }
        let ty = self.ty(ty).id;
        self.module.global(Op::ConstantComposite, ty, &parts)
    }

    pub(super) fn int(&mut self, value: u32) -> Id {
        self.number(Ty::scalar(Scalar::Int), value.into())
    }
}
