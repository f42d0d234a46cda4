//! Textures, samplers, subpass inputs, and the textures that stand for an effect's children.

use sksl_ir::{Kind, Opaque, Scalar, Ty, Variable};
use sksl_syntax::Qualifier;
use spirv::{Decoration, Dim, ImageFormat, Op, StorageClass};

use super::description::Contents;
use super::numbering::{Bindings, set_of};
use crate::lower::{Handle, Home, Lowering};
use crate::module::{Id, NONE};

fn is_combined(variable: &Variable) -> bool {
    variable.ty.as_opaque().is_some_and(Opaque::is_combined_sampler)
}

/// A sampler that gets its binding when all other resources have theirs.
pub(super) struct Unbound {
    variable: Id,
    set: u32,
    /// Its number in the description, if there is one.
    described: usize,
}

impl<'a> Lowering<'a> {
    /// Whether the program names an API without combined samplers, so that all of them are split.
    pub(super) fn are_samplers_split(&self) -> bool {
        self.globals().any(|it| {
            is_combined(it) && (it.layout.has(Qualifier::WebGpu) || it.layout.has(Qualifier::Direct3d))
        })
    }

    fn image_type(&mut self, opaque: Opaque, format: Option<Qualifier>) -> Id {
        let format = match format {
            Some(Qualifier::Rgba8) => ImageFormat::Rgba8,
            Some(Qualifier::Rgba32f) => ImageFormat::Rgba32f,
            Some(Qualifier::R32f) => ImageFormat::R32f,
            _ => ImageFormat::Unknown,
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

    fn descriptor(&mut self, name: &str, ty: Id, set: u32, binding: u32, contents: Contents<'a>) -> Id {
        self.describe(name, Some((set, binding)), || contents);
        let variable = self.module.variable(StorageClass::UniformConstant, ty.into(), NONE);
        self.module.name(&[variable], name);
        self.bind(variable, set, binding);
        variable
    }

    /// `NAME_texture` and `NAME_sampler`.
    fn split_sampler(&mut self, name: &str, set: u32, [texture, sampler]: [u32; 2]) -> Handle {
        let (image_type, sampler_type) =
            (self.image_type(Opaque::Sampler2D, None), self.module.global(Op::TypeSampler, NONE, &[]));
        Handle {
            variable: self.descriptor(
                &format!("{name}_texture"),
                image_type,
                set,
                texture,
                Contents::Texture,
            ),
            sampler: self.descriptor(
                &format!("{name}_sampler"),
                sampler_type,
                set,
                sampler,
                Contents::Sampler,
            ),
            image_type,
        }
    }

    /// Splits a combined sampler for WebGPU, where the program need not number its halves.
    #[cold]
    fn split_for_webgpu(&mut self, variable: &'a Variable<'a>, bindings: &mut Bindings) -> Handle {
        let (layout, set, name) = (variable.layout, set_of(variable), variable.name);
        let binding = layout.get(Qualifier::Texture).or(layout.get(Qualifier::Binding));
        let binding = binding.unwrap_or_else(|| bindings.next(set));
        if let Some(sampler) = layout.get(Qualifier::Sampler) {
            return self.split_sampler(name, set, [binding, sampler]);
        }
        let (image_type, sampler_type) =
            (self.image_type(Opaque::Sampler2D, None), self.module.global(Op::TypeSampler, NONE, &[]));
        let texture =
            self.descriptor(&format!("{name}_texture"), image_type, set, binding, Contents::Texture);
        let name = format!("{name}_sampler");
        let sampler = self.module.variable(StorageClass::UniformConstant, sampler_type.into(), NONE);
        self.module.name(&[sampler], &name);
        let described = self.interface.description.as_ref().map_or(0, |it| it.resources.len());
        self.describe(&name, None, || Contents::Sampler);
        self.interface.unbound.push(Unbound { variable: sampler, set, described });
        Handle { variable: texture, sampler, image_type }
    }

    #[cold]
    pub(super) fn bind_added_samplers(&mut self, bindings: &mut Bindings) {
        for Unbound { variable, set, described } in std::mem::take(&mut self.interface.unbound) {
            let binding = bindings.next(set);
            self.bind(variable, set, binding);
            if let Some(description) = &mut self.interface.description {
                description.resources[described].slot = Some((set, binding));
            }
        }
    }

    pub(super) fn declare_resource(
        &mut self,
        variable: &'a Variable<'a>,
        is_split: bool,
        bindings: &mut Bindings,
    ) -> Home<'a> {
        let (layout, set) = (variable.layout, set_of(variable));
        if self.options.webgpu && is_combined(variable) {
            let handle = self.split_for_webgpu(variable, bindings);
            [handle.variable, handle.sampler].into_iter().for_each(|half| self.module.keep(half));
            return Home::Handle(handle);
        }
        if is_split && is_combined(variable) {
            let Some((texture, sampler)) = layout.get(Qualifier::Texture).zip(layout.get(Qualifier::Sampler))
            else {
                let message =
                    "where one combined sampler is for `webgpu` or `direct3d`, all are split in two";
                self.unsupported(message, variable.span, "this one needs `texture=` and `sampler=`");
                return Home::Undeclared;
            };
            let handle = self.split_sampler(variable.name, set, [texture, sampler]);
            [handle.variable, handle.sampler].into_iter().for_each(|half| self.module.keep(half));
            return Home::Handle(handle);
        }
        let opaque = variable.ty.as_opaque().expect("a resource is opaque");
        let image_type = self.image_type(opaque, layout.format());
        let ty = match opaque {
            Opaque::Sampler => self.module.global(Op::TypeSampler, NONE, &[]),
            _ if opaque.is_combined_sampler() => {
                self.module.global(Op::TypeSampledImage, NONE, &[image_type])
            }
            _ => image_type,
        };
        let attachment = opaque.is_subpass_input().then(|| bindings.attachment_of(variable));
        let id = self.descriptor(
            variable.name,
            ty,
            set,
            bindings.of(variable),
            Contents::Handle(variable, attachment),
        );
        match opaque {
            Opaque::ReadonlyTexture => self.module.decorate(&[id], Decoration::NonWritable, None),
            Opaque::WriteonlyTexture => self.module.decorate(&[id], Decoration::NonReadable, None),
            _ if opaque.is_subpass_input() => {
                self.module.decorate(&[id], Decoration::InputAttachmentIndex, attachment);
            }
            _ => {}
        }
        // Other stages can name a subpass input, but cannot have one.
        if !opaque.is_subpass_input() || self.program.kind() == Kind::Fragment {
            self.module.keep(id);
        }
        Home::Handle(Handle { variable: id, sampler: NONE, image_type })
    }

    /// Child shader `i` has bindings `1 + 2i` and `2 + 2i`. The colours that `main` takes come after them.
    pub(super) fn declare_children(&mut self) {
        let mut bindings = (0..).map(|child: u32| [1 + 2 * child, 2 + 2 * child]);
        let mut next =
            |this: &mut Self, name| this.split_sampler(name, 0, bindings.next().unwrap_or_default());
        for child in self.globals() {
            self.homes[child.id.index()] = Home::Handle(match child.ty.as_opaque() {
                Some(Opaque::Shader) => next(self, child.name),
                Some(_) => Handle { variable: NONE, sampler: NONE, image_type: NONE },
                None => continue,
            });
        }
        let inputs: &[_] = match self.program.kind() {
            Kind::ColorFilter => &["sk_Input"],
            Kind::Blender => &["sk_Src", "sk_Dst"],
            _ => &[],
        };
        self.interface.inputs = inputs.iter().map(|name| next(self, name)).collect();
    }
}
