//! Constants, and questions about the types of a module.

use smallvec::SmallVec;
use spirv::Op;

use super::builder::{Id, Module, NONE};

/// The bits of each component of a constant scalar or vector; 0 or 1 for a `bool`.
pub(super) type Bits = SmallVec<[u32; 4]>;

impl Module {
    pub fn is_constant(&self, id: Id) -> bool {
        matches!(
            self.op(id),
            Op::Constant | Op::ConstantTrue | Op::ConstantFalse | Op::ConstantComposite | Op::ConstantNull
        )
    }

    /// The bits of a constant scalar.
    #[inline]
    pub fn bits(&self, id: Id) -> Option<u32> {
        match self.op(id) {
            Op::Constant => Some(self.operands(id)[0]),
            Op::ConstantTrue => Some(1),
            Op::ConstantFalse => Some(0),
            _ => None,
        }
    }

    /// The bits of a constant scalar or vector.
    pub(super) fn component_bits(&self, id: Id) -> Option<Bits> {
        let mut bits = Bits::new();
        for &component in self.components(&id) {
            bits.push(self.bits(component)?);
        }
        Some(bits)
    }

    /// The bits of a constant scalar, or of a constant vector whose components are all the same.
    pub(super) fn splatted_bits(&self, id: Id) -> Option<u32> {
        let (first, others) = self.components(&id).split_first()?;
        self.bits(*first).filter(|_| others.iter().all(|other| other == first))
    }

    /// The components of a constant vector, or else the value itself.
    fn components<'m>(&'m self, id: &'m Id) -> &'m [Id] {
        let is_vector = self.op(*id) == Op::ConstantComposite && self.is_vector(self.type_of(*id).id);
        if is_vector { self.operands(*id) } else { std::slice::from_ref(id) }
    }

    #[inline(always)]
    pub fn scalar_constant(&mut self, ty: Id, bits: u32) -> Id {
        match self.op(ty) {
            Op::TypeBool => {
                self.global(if bits != 0 { Op::ConstantTrue } else { Op::ConstantFalse }, ty, &[])
            }
            _ => self.inlined_global(Op::Constant, ty, &[bits]),
        }
    }

    /// A new specialisation constant whose default is this constant scalar.
    pub fn specializable(&mut self, default: Id) -> Id {
        let op = match self.op(default) {
            Op::ConstantTrue => Op::SpecConstantTrue,
            Op::ConstantFalse => Op::SpecConstantFalse,
            _ => Op::SpecConstant,
        };
        let id = self.create(op, self.type_of(default), &Bits::from_slice(self.operands(default)));
        self.globals.push(id);
        id
    }

    /// A constant scalar or vector.
    pub(super) fn constant_from_bits(&mut self, ty: Id, bits: &[u32]) -> Id {
        if !self.is_vector(ty) {
            return self.scalar_constant(ty, bits[0]);
        }
        let scalar = self.part_type(ty, 0);
        let components: Bits = bits.iter().map(|&bits| self.scalar_constant(scalar, bits)).collect();
        self.global(Op::ConstantComposite, ty, &components)
    }

    /// The value that is zero all through. Vectors and matrices spell it out, so that it folds like
    /// any other.
    pub fn zero(&mut self, ty: Id) -> Id {
        match self.op(ty) {
            Op::TypeVector | Op::TypeMatrix => {
                let part = self.zero(self.part_type(ty, 0));
                self.global(Op::ConstantComposite, ty, &[part; 4][..self.width(ty)])
            }
            Op::TypeArray | Op::TypeStruct => self.global(Op::ConstantNull, ty, &[]),
            _ => self.scalar_constant(ty, 0),
        }
    }

    pub fn bool_type(&mut self) -> Id {
        self.global(Op::TypeBool, NONE, &[])
    }

    pub fn is_vector(&self, ty: Id) -> bool {
        self.op(ty) == Op::TypeVector
    }

    /// Whether `ty` is a scalar or a vector.
    pub fn is_selectable(&self, ty: Id) -> bool {
        matches!(self.op(ty), Op::TypeBool | Op::TypeInt | Op::TypeFloat | Op::TypeVector)
    }

    /// The components of a vector or the columns of a matrix; 1 for anything else.
    #[inline]
    pub fn width(&self, ty: Id) -> usize {
        if matches!(self.op(ty), Op::TypeVector | Op::TypeMatrix) { self.operands(ty)[1] as usize } else { 1 }
    }

    /// The type of a member, element, column or component.
    #[inline]
    pub fn part_type(&self, ty: Id, index: u32) -> Id {
        self.operands(ty)[if self.op(ty) == Op::TypeStruct { index as usize } else { 0 }]
    }
}
