//! The variables of all resources, and those of blocks in particular.

use sksl_ir::{Traits, Ty, Variable};
use sksl_syntax::Flags;
use spirv::{Decoration, StorageClass};

use super::descriptors::memory_decorations;
use crate::interface::{self, Block, BlockAccess, Length, ResourceKind, Slot};
use crate::lower::context::Lowering;
use crate::lower::home::{Bounds, Handle, Home, Memory, Place, Step};
use crate::lower::webgpu::Purpose;
use crate::module::{Id, NONE};

impl<'a> Lowering<'a> {
    pub fn declare_interface(&mut self) {
        if !self.interface.constants.is_empty() {
            self.declare_constants();
        }
        let mut bound_last = Vec::new();
        for resource in &self.interface.resources {
            let name = self.interface.name(resource.name);
            let variable = resource.global.map(|global| self.program.globals[global].variable);
            let ty = variable.map_or(Ty::void(), |variable| variable.ty);
            let home = match resource.kind {
                ResourceKind::Block(ref block) => Home::Place(self.declare_block(block, variable)),
                ResourceKind::Handle(handle) => Home::Handle(self.declare_handle(name, handle, ty)),
                ResourceKind::SplitSampler { texture, sampler: slot, is_numbered_last } => {
                    let (handle, sampler) = self.declare_halves(name, texture, ty);
                    match is_numbered_last {
                        true => bound_last.push((sampler, slot)),
                        false => self.bind(sampler, slot),
                    }
                    self.module.keep(handle.own.variable);
                    self.module.keep(sampler);
                    Home::Handle(handle)
                }
                ResourceKind::Child(_, Some(pair)) => Home::Handle(self.declare_pair(name, pair)),
                ResourceKind::Child(_, None) => {
                    Home::Handle(Handle { own: NONE.into(), sampler: None, image_type: NONE })
                }
                ResourceKind::InputColor(pair) => {
                    let handle = self.declare_pair(name, pair);
                    self.input_colors.push(handle);
                    continue;
                }
                ResourceKind::Workgroup => {
                    Home::Place(self.declare_plain(name, StorageClass::Workgroup, ty).1)
                }
            };
            if let Some(variable) = variable {
                self.homes[variable.id.index()] = home;
            }
        }
        self.declare_stage_variables();
        bound_last.into_iter().for_each(|(sampler, slot)| self.bind(sampler, slot));
        if self.options.webgpu {
            self.complete_webgpu_outputs();
        }
    }

    pub(super) fn bind(&mut self, variable: Id, slot: Slot) {
        self.module.decorate(&[variable], Decoration::DescriptorSet, Some(slot.set));
        self.module.decorate(&[variable], Decoration::Binding, Some(slot.binding));
    }

    /// Declares the block that is `variable`, or else that of the loose uniforms.
    fn declare_block(&mut self, block: &Block, variable: Option<&'a Variable<'a>>) -> Place<'a> {
        // SPIR-V 1.3 gave buffers a storage class of their own.
        let (class, decoration) = match block.access {
            BlockAccess::Uniform if block.slot.is_none() => (StorageClass::PushConstant, Decoration::Block),
            BlockAccess::Uniform => (StorageClass::Uniform, Decoration::Block),
            BlockAccess::ReadOnly | BlockAccess::ReadWrite => match self.options.minor_version {
                ..3 => (StorageClass::Uniform, Decoration::BufferBlock),
                3.. => (StorageClass::StorageBuffer, Decoration::Block),
            },
        };
        let fields = interface::block_fields(self.program, variable, block.hosts_flip);
        let interface::Record { name, rules, ref placement, .. } = block.record;
        let name = self.interface.name(name);
        let block_type = if self.options.webgpu {
            let purpose = if block.slot.is_some() { Purpose::Block } else { Purpose::PushConstants };
            self.padded_struct(name, &fields, rules, placement, purpose)
        } else {
            self.struct_type(name, &fields, Some((rules, placement)))
        };
        self.module.decorate(&[block_type], decoration, None);
        let of_all = match block.access {
            BlockAccess::Uniform => Flags::empty(),
            BlockAccess::ReadOnly => Flags::READONLY,
            // A barrier orders only coherent memory. That is said of the members, since naga would turn it
            // on the variable into an attribute that WGSL does not have.
            BlockAccess::ReadWrite if self.plan.orders_buffers => Flags::COHERENT,
            BlockAccess::ReadWrite => Flags::empty(),
        };
        if let Some(buffer) = variable.filter(|_| block.access != BlockAccess::Uniform) {
            for (field, member) in fields.iter().zip(0..) {
                // The language does not enforce the access that a buffer is declared with.
                let flags = ((buffer.flags | field.flags) - Flags::ACCESS) | of_all;
                memory_decorations(flags)
                    .for_each(|it| self.module.decorate(&[block_type, member], it, None));
            }
        }

        let ty = variable.map_or(block_type.into(), |variable| {
            self.types.aggregates.insert((variable.ty.without_array(), Some(rules)), block_type);
            self.ty_in(variable.ty, Some(rules))
        });
        let pointer = self.module.variable(class, ty, NONE);
        self.module.name(&[pointer], variable.map_or("", |variable| variable.name));
        self.module.keep(pointer);
        if let Some(slot) = block.slot {
            self.bind(pointer, slot);
        }

        let ty = variable.map_or(Ty::void(), |variable| variable.ty);
        let bounds = match block.length {
            Length::Fixed(_) | Length::Unsized => Bounds::Descriptors,
            Length::Single if ty.has(Traits::UNSIZED) => Bounds::Unsized,
            Length::Single => Bounds::Known,
        };
        let is_constant = block.access == BlockAccess::Uniform;
        let is_shared = block.access == BlockAccess::ReadWrite;
        let memory = Memory { pointer, class, rules: Some(rules), is_constant, is_shared, bounds };
        let member = |at: usize| Place::in_memory(memory, ty).then(Step::Known(at as u32), fields[at].ty);
        if variable.is_none() {
            for (at, uniform) in interface::loose_uniforms(self.program).enumerate() {
                self.homes[uniform.id.index()] = Home::Place(member(at));
            }
        }
        if block.hosts_flip {
            self.flip_uniform = Some(member(fields.len() - 1));
        }
        Place::in_memory(memory, ty)
    }
}
