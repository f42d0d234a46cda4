//! The variables of textures, samplers and the children of effects, and the capabilities that their types need.

use sksl_ir::{Form, Geometry, Kind, Texture, Ty};
use sksl_syntax::{Flags, PixelFormat};
use spirv::{Capability, Decoration, Dim, Op, StorageClass};

use crate::interface::{self, Pair};
use crate::lower::context::Lowering;
use crate::lower::home::Handle;
use crate::module::{Id, NONE};

/// What stands for the modifiers of a buffer or an image.
pub(super) fn memory_decorations(flags: Flags) -> impl Iterator<Item = Decoration> {
    let all = [
        (Flags::READONLY, Decoration::NonWritable),
        (Flags::WRITEONLY, Decoration::NonReadable),
        (Flags::COHERENT | Flags::VOLATILE, Decoration::Coherent),
        (Flags::VOLATILE, Decoration::Volatile),
        (Flags::RESTRICT, Decoration::Restrict),
    ];
    all.into_iter().filter(move |&(causes, _)| flags.intersects(causes)).map(|(_, decoration)| decoration)
}

fn dimension(texture: Texture) -> Dim {
    use Geometry::*;
    match texture.geometry {
        _ if texture.form == Form::Subpass => Dim::DimSubpassData,
        Line | Lines => Dim::Dim1D,
        Plane | Planes | Multisampled | MultisampledPlanes => Dim::Dim2D,
        Volume => Dim::Dim3D,
        Cube | Cubes => Dim::DimCube,
        Buffer => Dim::DimBuffer,
    }
}

fn geometry_needs(texture: Texture) -> &'static [Capability] {
    use Geometry::*;
    match (texture.geometry, texture.form == Form::Storage) {
        (Line | Lines, false) => &[Capability::Sampled1D],
        (Line | Lines, true) => &[Capability::Image1D],
        (Cubes, false) => &[Capability::SampledCubeArray],
        (Cubes, true) => &[Capability::ImageCubeArray],
        (Buffer, false) => &[Capability::SampledBuffer],
        (Buffer, true) => &[Capability::ImageBuffer],
        (Multisampled, true) => &[Capability::StorageImageMultisample],
        (MultisampledPlanes, true) => &[Capability::StorageImageMultisample, Capability::ImageMSArray],
        (Multisampled | MultisampledPlanes, false) | (Plane | Planes | Volume | Cube, _) => &[],
    }
}

/// What a storage image with this `format` needs.
fn format_needs(format: Option<PixelFormat>) -> Option<Capability> {
    use PixelFormat::*;
    match format {
        None => Some(Capability::StorageImageWriteWithoutFormat),
        Some(Rgba32f | Rgba16f | R32f | Rgba8 | Rgba8Snorm) => None,
        Some(Rgba32i | Rgba16i | Rgba8i | R32i | Rgba32ui | Rgba16ui | Rgba8ui | R32ui) => None,
        Some(_) => Some(Capability::StorageImageExtendedFormats),
    }
}

impl<'a> Lowering<'a> {
    fn image_type(&mut self, texture: Texture, handle: interface::Handle) -> Id {
        let of_format = format_needs(handle.format).filter(|_| texture.form == Form::Storage);
        geometry_needs(texture)
            .iter()
            .chain(&of_format)
            .for_each(|&capability| self.module.require(capability));
        let operands = [
            self.ty(Ty::scalar(texture.texel.scalar())).id,
            dimension(texture) as u32,
            handle.compares.into(),
            texture.geometry.has_layers().into(),
            texture.geometry.is_multisampled().into(),
            if matches!(texture.form, Form::Storage | Form::Subpass) { 2 } else { 1 },
            handle.format.map_or(0, |format| format as u32 + 1),
        ];
        self.module.global(Op::TypeImage, NONE, &operands)
    }

    /// A variable of the type `element`, or of an array of it if the `declared` type is one.
    fn descriptor(&mut self, name: &str, mut element: Id, declared: Ty<'a>) -> Id {
        if declared.is_array() {
            let length = self.array_length(declared);
            element = self.module.global(Op::TypeArray, NONE, &[element, length]);
        }
        let variable = self.module.variable(StorageClass::UniformConstant, element.into(), NONE);
        self.module.name(&[variable], name);
        variable
    }

    /// `NAME_texture`, which is bound; and the variable of `NAME_sampler`, which is not bound yet.
    pub(super) fn declare_halves(
        &mut self,
        name: &str,
        handle: interface::Handle,
        declared: Ty<'a>,
    ) -> (Handle, Id) {
        let image_type = self.image_type(handle.opaque.texture().expect("only a texture is split"), handle);
        let sampler_type = self.module.global(Op::TypeSampler, NONE, &[]);
        let texture = self.descriptor(&[name, "_texture"].concat(), image_type, declared);
        self.bind(texture, handle.slot);
        let sampler = self.descriptor(&[name, "_sampler"].concat(), sampler_type, declared);
        (Handle { own: texture.into(), sampler: Some(sampler.into()), image_type }, sampler)
    }

    /// The texture and the sampler that stand for a child or a colour.
    pub(super) fn declare_pair(&mut self, name: &str, [texture, sampler]: Pair) -> Handle {
        let (handle, variable) = self.declare_halves(name, interface::Handle::plain(texture), Ty::void());
        self.bind(variable, sampler);
        handle
    }

    pub(super) fn declare_handle(
        &mut self,
        name: &str,
        handle: interface::Handle,
        declared: Ty<'a>,
    ) -> Handle {
        let texture = handle.opaque.texture();
        let image_type = texture.map_or(NONE, |texture| self.image_type(texture, handle));
        let element = match texture {
            None => self.module.global(Op::TypeSampler, NONE, &[]),
            // A buffer never had a use for a sampler, and since SPIR-V 1.6 cannot have one.
            Some(Texture { geometry: Geometry::Buffer, .. }) if self.options.minor_version >= 6 => image_type,
            Some(Texture { form: Form::Combined, .. }) => {
                self.module.global(Op::TypeSampledImage, NONE, &[image_type])
            }
            Some(_) => image_type,
        };
        let variable = self.descriptor(name, element, declared);
        self.bind(variable, handle.slot);
        memory_decorations(handle.memory)
            .for_each(|decoration| self.module.decorate(&[variable], decoration, None));
        if handle.attachment.is_some() {
            self.module.decorate(&[variable], Decoration::InputAttachmentIndex, handle.attachment);
        }
        // Other stages can name a subpass input, but cannot have one.
        if handle.attachment.is_none() || self.program.kind() == Kind::Fragment {
            self.module.keep(variable);
        }
        Handle { own: variable.into(), sampler: None, image_type }
    }
}
