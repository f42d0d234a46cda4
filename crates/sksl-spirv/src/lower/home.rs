//! Where values are found: the home of a variable, and places in variables and values.

use sksl_ir::layout::Rules;
use sksl_ir::{BuiltinVariable, Field, Mask, Ty, VariableId};
use smallvec::SmallVec;
use spirv::StorageClass;

use crate::module::Id;

/// Where a variable's value is found.
#[derive(Clone, Default)]
pub(super) enum Home<'a> {
    #[default]
    Undeclared,
    /// It never changes.
    Value(Id),
    /// It is the latest value in `ssa`.
    Ssa,
    /// It lies in memory.
    Place(Place<'a>),
    /// It is a texture or a sampler.
    Handle(Handle),
    /// It is a built-in input that `u_skRTFlip` adjusts.
    Flipped(BuiltinVariable),
}

impl Home<'_> {
    /// The selections that lead to a place, or to elements of arrays of descriptors.
    pub fn steps(&mut self) -> SmallVec<[&mut Step; 4]> {
        match self {
            Self::Place(place) => place.path.iter_mut().collect(),
            Self::Handle(Handle { own, sampler, .. }) => {
                [Some(own), sampler.as_mut()].into_iter().filter_map(|half| half?.index.as_mut()).collect()
            }
            Self::Undeclared | Self::Value(_) | Self::Ssa | Self::Flipped(_) => SmallVec::new(),
        }
    }
}

/// A texture, with its sampler if it has one.
#[derive(Clone, Copy)]
pub(super) struct Handle {
    /// The image, the combined sampler, or a lone sampler. Its variable is `NONE` for a child colour filter or
    /// blender, which has no resource.
    pub own: Descriptor,
    /// The sampler, if it is separate.
    pub sampler: Option<Descriptor>,
    pub image_type: Id,
}

/// A variable that holds a texture or a sampler, or one element of an array of them.
#[derive(Clone, Copy)]
pub(super) struct Descriptor {
    pub variable: Id,
    pub index: Option<Step>,
}

impl From<Id> for Descriptor {
    fn from(variable: Id) -> Self {
        Self { variable, index: None }
    }
}

/// A variable of the module.
#[derive(Clone, Copy)]
pub(super) struct Memory {
    pub pointer: Id,
    pub class: StorageClass,
    pub rules: Option<Rules>,
    /// Whether it holds the same all through the shader.
    pub is_constant: bool,
    /// Whether other invocations may be writing it, so that only what the program names may be touched.
    pub is_shared: bool,
    pub bounds: Bounds,
}

/// Which parts of a variable are sure to exist.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Bounds {
    /// All that its type has.
    Known,
    /// It ends in an unsized array.
    Unsized,
    /// It is an array of blocks, of which the host may leave some unbound.
    Descriptors,
}

impl Memory {
    /// A variable without an explicit layout.
    pub fn plain(pointer: Id, class: StorageClass) -> Self {
        Self {
            pointer,
            class,
            rules: None,
            is_constant: class == StorageClass::Input,
            is_shared: class == StorageClass::Workgroup,
            bounds: Bounds::Known,
        }
    }

    /// Whether the place at `path` is the same all through the function, and exists even if it is not used.
    pub fn can_hoist(self, path: &[Step]) -> bool {
        self.bounds == Bounds::Known && path.iter().all(|step| matches!(step, Step::Known(_)))
    }
}

#[derive(Clone, Copy)]
pub(super) enum Root {
    Memory(Memory),
    Ssa(VariableId),
    Value(Id),
}

/// One selection of a field, element, column or component.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Step {
    Known(u32),
    Dynamic(Id),
}

#[derive(Clone)]
pub(super) struct Place<'a> {
    pub root: Root,
    pub path: SmallVec<[Step; 3]>,
    /// The type at the end of the path.
    pub ty: Ty<'a>,
    /// The components picked from that.
    pub mask: Option<Mask>,
}

impl<'a> Place<'a> {
    pub fn new(root: Root, ty: Ty<'a>) -> Self {
        Self { root, path: SmallVec::new(), ty, mask: None }
    }

    pub fn in_memory(memory: Memory, ty: Ty<'a>) -> Self {
        Self::new(Root::Memory(memory), ty)
    }

    /// A whole variable without an explicit layout.
    pub fn at(pointer: Id, class: StorageClass, ty: Ty<'a>) -> Self {
        Self::in_memory(Memory::plain(pointer, class), ty)
    }

    pub fn then(mut self, step: Step, ty: Ty<'a>) -> Self {
        self.path.push(step);
        Self { ty, mask: None, ..self }
    }

    /// The place of `field`, which has this `number` here.
    pub fn field(mut self, number: u32, field: &Field<'a>) -> Self {
        if let Root::Memory(Memory { rules: Some(rules), .. }) = &mut self.root {
            *rules = rules.within(field);
        }
        self.then(Step::Known(number), field.ty)
    }

    /// Whether it is a swizzle that leaves out a component of its vector.
    pub fn omits_components(&self) -> bool {
        self.mask
            .is_some_and(|mask| (0..self.ty.part_count() as u8).any(|lane| !mask.lanes().contains(&lane)))
    }

    pub fn component(&self, lane: u8) -> Self {
        self.clone().then(Step::Known(lane.into()), self.ty.part(0))
    }

    pub fn memory(&self) -> Option<Memory> {
        if let Root::Memory(memory) = self.root { Some(memory) } else { None }
    }
}
