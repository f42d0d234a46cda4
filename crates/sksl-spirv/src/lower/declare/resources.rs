//! The variables of blocks, textures, samplers and the children of effects.

use sksl_ir::{Kind, Opaque, Scalar, Traits, Ty, Variable};
use sksl_syntax::Qualifier;
use spirv::{Decoration, Dim, ImageFormat, Op, StorageClass};

use crate::interface::{self, Block, BlockAccess, Length, Pair, ResourceKind, Slot};
use crate::lower::context::Lowering;
use crate::lower::home::{Bounds, Handle, Home, Memory, Place, Step};
use crate::lower::webgpu::Purpose;
use crate::module::{Id, NONE};

impl<'a> Lowering<'a> {
    pub fn declare_interface(&mut self) {
        let mut bound_last = Vec::new();
        for resource in &self.interface.resources {
            let name = self.interface.name(resource.name);
            let variable = resource.global.map(|global| self.program.globals[global].variable);
            let home = match resource.kind {
                ResourceKind::Block(ref block) => Home::Place(self.declare_block(block, variable)),
                ResourceKind::Handle(handle) => Home::Handle(self.declare_handle(name, handle)),
                ResourceKind::SplitSampler { pair: [texture, sampler], is_numbered_last } => {
                    let handle = self.declare_halves(name, texture);
                    match is_numbered_last {
                        true => bound_last.push((handle.sampler, sampler)),
                        false => self.bind(handle.sampler, sampler),
                    }
                    self.module.keep(handle.variable);
                    self.module.keep(handle.sampler);
                    Home::Handle(handle)
                }
                ResourceKind::Child(_, Some(pair)) => Home::Handle(self.declare_pair(name, pair)),
                ResourceKind::Child(_, None) => {
                    Home::Handle(Handle { variable: NONE, sampler: NONE, image_type: NONE })
                }
                ResourceKind::InputColor(pair) => {
                    let handle = self.declare_pair(name, pair);
                    self.input_colors.push(handle);
                    continue;
                }
                ResourceKind::Workgroup => {
                    let ty = variable.map_or(Ty::void(), |variable| variable.ty);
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

    fn bind(&mut self, variable: Id, slot: Slot) {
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
        let of_members = match block.access {
            BlockAccess::Uniform => None,
            BlockAccess::ReadOnly => Some(Decoration::NonWritable),
            // A barrier orders only coherent memory. That is said of the members, since naga would turn it
            // on the variable into an attribute that WGSL does not have.
            BlockAccess::ReadWrite => self.plan.orders_buffers.then_some(Decoration::Coherent),
        };
        if let Some(decoration) = of_members {
            (0..fields.len() as u32)
                .for_each(|member| self.module.decorate(&[block_type, member], decoration, None));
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

    fn image_type(&mut self, opaque: Opaque, format: Option<Qualifier>) -> Id {
        let format = match format {
            Some(Qualifier::Rgba8) => ImageFormat::Rgba8,
            Some(Qualifier::Rgba32f) => ImageFormat::Rgba32f,
            Some(Qualifier::R32f) => ImageFormat::R32f,
            Some(_) | None => ImageFormat::Unknown,
        };
        let dim = if opaque.is_subpass_input() { Dim::DimSubpassData } else { Dim::Dim2D };
        let (depth, arrayed, multisampled) = (0, 0, u32::from(opaque == Opaque::SubpassInputMs));
        let sampled = if opaque.is_storage_texture() || opaque.is_subpass_input() { 2 } else { 1 };
        let texel = self.ty(Ty::scalar(Scalar::Float)).id;
        self.module.global(
            Op::TypeImage,
            NONE,
            &[texel, dim as u32, depth, arrayed, multisampled, sampled, format as u32],
        )
    }

    fn descriptor(&mut self, name: &str, ty: Id) -> Id {
        let variable = self.module.variable(StorageClass::UniformConstant, ty.into(), NONE);
        self.module.name(&[variable], name);
        variable
    }

    /// `NAME_texture`, which is bound to `slot`, and `NAME_sampler`, which is not bound yet.
    fn declare_halves(&mut self, name: &str, slot: Slot) -> Handle {
        let image_type = self.image_type(Opaque::Sampler2D, None);
        let sampler_type = self.module.global(Op::TypeSampler, NONE, &[]);
        let variable = self.descriptor(&[name, "_texture"].concat(), image_type);
        self.bind(variable, slot);
        Handle { variable, sampler: self.descriptor(&[name, "_sampler"].concat(), sampler_type), image_type }
    }

    fn declare_pair(&mut self, name: &str, [texture, sampler]: Pair) -> Handle {
        let handle = self.declare_halves(name, texture);
        self.bind(handle.sampler, sampler);
        handle
    }

    fn declare_handle(&mut self, name: &str, handle: interface::Handle) -> Handle {
        let image_type = self.image_type(handle.opaque, handle.format);
        let ty = if handle.opaque == Opaque::Sampler {
            self.module.global(Op::TypeSampler, NONE, &[])
        } else if handle.opaque.is_combined_sampler() {
            self.module.global(Op::TypeSampledImage, NONE, &[image_type])
        } else {
            image_type
        };
        let variable = self.descriptor(name, ty);
        self.bind(variable, handle.slot);
        if handle.opaque == Opaque::ReadonlyTexture {
            self.module.decorate(&[variable], Decoration::NonWritable, None);
        } else if handle.opaque == Opaque::WriteonlyTexture {
            self.module.decorate(&[variable], Decoration::NonReadable, None);
        } else if handle.attachment.is_some() {
            self.module.decorate(&[variable], Decoration::InputAttachmentIndex, handle.attachment);
        }
        // Other stages can name a subpass input, but cannot have one.
        if handle.attachment.is_none() || self.program.kind() == Kind::Fragment {
            self.module.keep(variable);
        }
        Handle { variable, sampler: NONE, image_type }
    }
}
