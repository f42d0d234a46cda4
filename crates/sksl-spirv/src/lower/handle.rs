//! Finds the descriptors that an expression stands for, and loads them.
//!
//! Invariant: a texture is never a value of the module between two uses. It is loaded, and joined with its
//! sampler, where it is used.

use sksl_ir::{Expr, ExprKind, Opaque};
use spirv::{Capability, Op, StorageClass};

use super::context::Lowering;
use super::home::{Descriptor, Handle, Home, Step};
use crate::module::{Id, NONE};

impl<'a> Lowering<'a> {
    /// The resource that `expr` stands for, if it is one. This evaluates its index.
    pub(super) fn handle(&mut self, expr: &'a Expr<'a>) -> Option<Handle> {
        let opaque = expr.ty.as_handle()?;
        match expr.kind {
            ExprKind::Variable(variable) => {
                if let Home::Handle(handle) = self.homes[variable.id.index()] {
                    Some(handle)
                } else {
                    None
                }
            }
            ExprKind::Index(array, index) => {
                let (whole, step) = (self.handle(array)?, self.index_step(index, array.ty.fixed_length()));
                if let Step::Dynamic(_) = step {
                    self.module.require(dynamic_indexing(opaque));
                }
                let element = |half| Descriptor { index: Some(step), ..half };
                Some(Handle { own: element(whole.own), sampler: whole.sampler.map(element), ..whole })
            }
            ExprKind::Construct(&[texture, sampler]) => {
                let texture = self.handle(texture)?;
                Some(Handle { sampler: Some(self.handle(sampler)?.own), ..texture })
            }
            _ => None,
        }
    }

    pub(super) fn descriptor_pointer(&mut self, Descriptor { variable, index }: Descriptor) -> Id {
        let Some(step) = index else { return variable };
        let (index, element) = (self.index_of(step), self.module.part_type(self.module.pointee(variable), 0));
        let ty = self.module.pointer_type(StorageClass::UniformConstant, element);
        self.module.pure(Op::AccessChain, ty.into(), &[variable, index])
    }

    fn load_descriptor(&mut self, descriptor: Descriptor) -> Id {
        let pointer = self.descriptor_pointer(descriptor);
        let ty = self.module.pointee(pointer).into();
        match descriptor.index {
            None => self.module.invariant(Op::Load, ty, &[pointer]),
            Some(_) => self.module.pure(Op::Load, ty, &[pointer]),
        }
    }

    /// The texture without any sampler.
    pub(super) fn image(&mut self, handle: Handle) -> Id {
        let loaded = self.load_descriptor(handle.own);
        let is_combined = self.module.type_of(loaded).id != handle.image_type;
        if is_combined { self.module.emit(Op::Image, handle.image_type, &[loaded]) } else { loaded }
    }

    /// The texture with its sampler. It must be in the block that uses it, so it is never reused.
    pub(super) fn sampled_image(&mut self, handle: Handle) -> Id {
        let own = self.load_descriptor(handle.own);
        let Some(sampler) = handle.sampler else { return own };
        let sampler = self.load_descriptor(sampler);
        let ty = self.module.global(Op::TypeSampledImage, NONE, &[handle.image_type]);
        self.module.emit(Op::SampledImage, ty, &[own, sampler])
    }
}

fn dynamic_indexing(element: Opaque) -> Capability {
    match element.is_storage_texture() {
        true => Capability::StorageImageArrayDynamicIndexing,
        false => Capability::SampledImageArrayDynamicIndexing,
    }
}
