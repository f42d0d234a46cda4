//! Turns the interface of a module into the public types.

use std::collections::HashSet;
use std::sync::Arc;

use sksl_driver::Kind;
use sksl_ir::{BuiltinVariable, Form, Geometry, Opaque};
use sksl_spirv::interface::{
    self, BlockAccess, DataType, Direction, Element, Interface, Length, Record, ResourceKind, Slot, Varying,
};
use sksl_syntax::Flags;

use super::data::{ArrayLength, Block, BlockLayout, Member, Scalar, Type};
use super::resources::{
    Access, Binding, BindingKind, Child, ChildKind, Interpolation, SpecializationConstant, StageVariable,
};
use super::shader::Reflection;
use super::texture::{Texture, TextureFormat};

pub(crate) fn build(interface: &Interface, kind: Kind) -> Reflection {
    let mut builder = Builder { interface, structs: Vec::new() };
    for record in &interface.structs {
        builder.structs.push(builder.members(record).into());
    }
    let [inputs, outputs] = [Flags::IN, Flags::OUT].map(|direction| builder.stage_variables(direction));
    let mut reflection = Reflection {
        kind,
        uniforms: None,
        children: Vec::new(),
        bindings: Vec::new(),
        push_constants: None,
        inputs,
        outputs,
        workgroup_size: (kind == Kind::Compute).then_some(interface.workgroup_size),
        workgroup_size_ids: interface.workgroup_size_ids,
        constants: constants(interface),
    };
    for resource in &interface.resources {
        let first = reflection.bindings.len();
        builder.add(resource, &mut reflection);
        reflection.bindings[first..].iter_mut().for_each(|binding| binding.is_used = resource.is_used);
    }
    if interface.mesh_types.is_some() {
        reflection.bindings.clear();
    }
    reflection.bindings.sort_by_key(|binding| (binding.set, binding.binding));
    reflection
}

fn constants(interface: &Interface) -> Vec<SpecializationConstant> {
    let mut ids = HashSet::new();
    let describe = |constant: &interface::Constant| SpecializationConstant {
        name: interface.name(constant.name).to_owned(),
        id: constant.id,
        scalar: scalar(constant.scalar),
        default: constant.default.to_bits(),
    };
    interface.constants.iter().filter(|constant| ids.insert(constant.id)).map(describe).collect()
}

fn array_length(length: Length) -> ArrayLength {
    match length {
        Length::Single => ArrayLength::Single,
        Length::Fixed(length) => ArrayLength::Fixed(length),
        Length::Unsized => ArrayLength::Unsized,
    }
}

fn scalar(scalar: sksl_ir::Scalar) -> Scalar {
    use sksl_ir::Scalar::*;
    match scalar {
        Float | FloatLiteral => Scalar::Float,
        Half => Scalar::Half,
        Int | IntLiteral => Scalar::Int,
        Short => Scalar::Short,
        Uint => Scalar::Uint,
        Ushort => Scalar::Ushort,
        Bool => Scalar::Bool,
    }
}

/// A single descriptor that is only read.
fn binding(name: String, Slot { set, binding }: Slot, kind: BindingKind) -> Binding {
    Binding {
        name,
        set,
        binding,
        kind,
        array_length: ArrayLength::Single,
        access: Access::Read,
        format: None,
        input_attachment_index: None,
        is_multisampled: false,
        is_comparison: false,
        is_used: true,
        block: None,
        texture: None,
    }
}

fn halves(name: &str, texture: interface::Handle, sampler: Slot) -> [Binding; 2] {
    let sampler = interface::Handle { opaque: Opaque::Sampler, slot: sampler, ..texture };
    let texture = handle_binding(format!("{name}_texture"), texture);
    [
        Binding { kind: BindingKind::Texture, is_comparison: false, ..texture },
        handle_binding(format!("{name}_sampler"), sampler),
    ]
}

fn child_halves(name: &str, [texture, sampler]: interface::Pair) -> [Binding; 2] {
    halves(name, interface::Handle::plain(texture), sampler)
}

fn handle_binding(name: String, handle: interface::Handle) -> Binding {
    let texture = handle.opaque.texture();
    let kind = match texture.map(|texture| (texture.form, texture.geometry)) {
        None => BindingKind::Sampler,
        Some((Form::Storage, Geometry::Buffer)) => BindingKind::StorageTexelBuffer,
        Some((_, Geometry::Buffer)) => BindingKind::UniformTexelBuffer,
        Some((Form::Combined, _)) => BindingKind::CombinedSampler,
        Some((Form::Separate, _)) => BindingKind::Texture,
        Some((Form::Storage, _)) => BindingKind::StorageTexture,
        Some((Form::Subpass, _)) => BindingKind::SubpassInput,
    };
    let access = match handle.memory {
        flags if !handle.opaque.is_storage_texture() || flags.contains(Flags::READONLY) => Access::Read,
        flags if flags.contains(Flags::WRITEONLY) => Access::Write,
        _ => Access::ReadWrite,
    };
    Binding {
        access,
        array_length: array_length(handle.length),
        format: handle.format.map(TextureFormat::new),
        input_attachment_index: handle.attachment,
        is_multisampled: texture.is_some_and(|texture| texture.geometry.is_multisampled()),
        is_comparison: handle.compares && kind != BindingKind::Texture,
        texture: texture.map(|texture| Texture::new(texture, handle.compares)),
        ..binding(name, handle.slot, kind)
    }
}

struct Builder<'i> {
    interface: &'i Interface,
    /// The members of each struct. They are shared, since structs that hold each other multiply.
    structs: Vec<Arc<[Member]>>,
}

impl Builder<'_> {
    fn add(&self, resource: &interface::Resource, reflection: &mut Reflection) {
        let name = self.interface.name(resource.name);
        match resource.kind {
            ResourceKind::Block(ref declared) => {
                let block = Some(self.block(declared));
                if resource.global.is_none() {
                    reflection.uniforms.clone_from(&block);
                }
                let Some(slot) = declared.slot else { return reflection.push_constants = block };
                let (kind, access) = match declared.access {
                    BlockAccess::Uniform => (BindingKind::UniformBuffer, Access::Read),
                    BlockAccess::ReadOnly => (BindingKind::StorageBuffer, Access::Read),
                    BlockAccess::ReadWrite => (BindingKind::StorageBuffer, Access::ReadWrite),
                };
                let array_length = array_length(declared.length);
                reflection.bindings.push(Binding {
                    array_length,
                    access,
                    block,
                    ..binding(name.to_owned(), slot, kind)
                });
            }
            ResourceKind::Handle(handle) => reflection.bindings.push(handle_binding(name.to_owned(), handle)),
            ResourceKind::SplitSampler { texture, sampler, .. } => {
                reflection.bindings.extend(halves(name, texture, sampler));
            }
            ResourceKind::InputColor(pair) => reflection.bindings.extend(child_halves(name, pair)),
            ResourceKind::Child(opaque, pair) => {
                let pair = pair.filter(|_| self.interface.mesh_types.is_none());
                reflection.bindings.extend(pair.into_iter().flat_map(|pair| child_halves(name, pair)));
                let kinds = [
                    (Opaque::Shader, ChildKind::Shader),
                    (Opaque::ColorFilter, ChildKind::ColorFilter),
                    (Opaque::Blender, ChildKind::Blender),
                ];
                let Some((_, kind)) = kinds.into_iter().find(|&(child, _)| child == opaque) else { return };
                let (texture_binding, sampler_binding) =
                    pair.map(|[texture, sampler]| (texture.binding, sampler.binding)).unzip();
                let index = reflection.children.len() as u32;
                reflection.children.push(Child {
                    name: name.to_owned(),
                    kind,
                    index,
                    texture_binding,
                    sampler_binding,
                });
            }
            ResourceKind::Workgroup => {}
        }
    }

    fn ty(&self, element: Element) -> Type {
        let named = |name: &str| Type {
            name: name.to_owned(),
            scalar: None,
            columns: 1,
            rows: 1,
            members: Arc::default(),
        };
        match element {
            Element::Basic(shape) => Type {
                scalar: Some(scalar(shape.scalar)),
                columns: shape.columns.into(),
                rows: shape.rows.into(),
                ..named(&shape.to_string())
            },
            Element::Struct(number) => Type {
                members: Arc::clone(&self.structs[number]),
                ..named(self.interface.name(self.interface.structs[number].name))
            },
            Element::Opaque(name) => {
                Type { scalar: Some(Scalar::AtomicUint), ..named(self.interface.name(name)) }
            }
        }
    }

    fn members(&self, record: &Record) -> Vec<Member> {
        let mut packed = 0u32;
        let member = |(member, &offset): (&interface::Member, &u32)| {
            let (element, length) = member.ty;
            let (ty, stride) = (self.ty(element), record.rules.stride(member.element) as u32);
            let (count, size) = match length {
                Length::Single => (1, member.element.size as u32),
                Length::Fixed(count) => (count, stride.saturating_mul(count)),
                Length::Unsized => (0, 0),
            };
            let skia_element =
                ty.members.last().map_or(4 * ty.columns * ty.rows, |last| last.skia_offset + last.skia_size);
            let (skia_offset, skia_size) = (
                packed,
                member
                    .inner_lengths
                    .iter()
                    .fold(skia_element.saturating_mul(count), |size, &length| size.saturating_mul(length)),
            );
            packed = packed.saturating_add(skia_size);
            let shape = if let Element::Basic(shape) = element { Some(shape) } else { None };
            Member {
                name: self.interface.name(member.name).to_owned(),
                ty,
                array_length: array_length(length),
                inner_lengths: member.inner_lengths.clone(),
                offset,
                size,
                array_stride: (length != Length::Single).then_some(stride),
                matrix_stride: shape
                    .filter(|shape| shape.is_matrix())
                    .map(|matrix| member.rules.column_stride(matrix) as u32),
                is_row_major: member.rules.is_row_major() && shape.is_some_and(|shape| shape.is_matrix()),
                skia_offset,
                skia_size,
                is_color: member.is_color,
                is_half_precision: shape.is_some_and(|shape| shape.scalar.is_low_precision()),
                range: None,
                default: None,
            }
        };
        record.members.iter().zip(&record.placement.offsets).map(member).collect()
    }

    fn block(&self, interface::Block { record, hosts_flip, .. }: &interface::Block) -> Block {
        let mut members = self.members(record);
        let last = members.last_mut().expect("a block has a field");
        if *hosts_flip {
            // The text that Skia gets does not declare it.
            last.skia_size = 0;
        }
        let size = match last.array_length == ArrayLength::Unsized {
            true => last.offset,
            false => (last.offset + last.size).next_multiple_of(record.placement.extent.align as u32),
        };
        let layout = if record.rules.is_std140() { BlockLayout::Std140 } else { BlockLayout::Std430 };
        let skia_size = last.skia_offset.saturating_add(last.skia_size);
        Block {
            name: self.interface.name(record.name).to_owned(),
            layout,
            size,
            skia_size,
            members: members.into(),
        }
    }

    fn stage_variable(&self, name: &str, (element, length): DataType) -> StageVariable {
        StageVariable {
            name: name.to_owned(),
            ty: self.ty(element),
            array_length: array_length(length),
            location: None,
            index: 0,
            interpolation: None,
            is_builtin: false,
        }
    }

    fn declared(&self, varying: &Varying) -> StageVariable {
        let interpolation = varying.interpolation.map(|interpolation| match interpolation {
            interface::Interpolation::Perspective => Interpolation::Perspective,
            interface::Interpolation::Linear => Interpolation::Linear,
            interface::Interpolation::Flat => Interpolation::Flat,
        });
        StageVariable {
            location: Some(varying.location),
            index: (varying.direction == Direction::SecondOutput).into(),
            interpolation,
            ..self.stage_variable(self.interface.name(varying.name), varying.ty)
        }
    }

    fn builtin(&self, builtin: BuiltinVariable) -> StageVariable {
        let shape = builtin.ty().shape().expect("a built-in variable is a scalar or a vector");
        let length = builtin
            .distance_array()
            .map_or(Length::Single, |array| Length::Fixed(self.interface.distances[array]));
        let is_second = builtin == BuiltinVariable::SecondaryFragColor;
        StageVariable {
            location: (is_second || builtin == BuiltinVariable::FragColor).then_some(0),
            index: is_second.into(),
            is_builtin: true,
            ..self.stage_variable(builtin.name(), (Element::Basic(shape), length))
        }
    }

    fn stage_variables(&self, direction: Flags) -> Vec<StageVariable> {
        let Interface { varyings, builtins, structs, mesh_types, .. } = self.interface;
        let are_inputs = direction == Flags::IN;
        if let Some([parameter, result]) = *mesh_types {
            let (Element::Struct(number), _) = (if are_inputs { parameter } else { result }) else {
                return Vec::new();
            };
            let fields = structs[number].members.iter();
            return fields
                .map(|field| self.stage_variable(self.interface.name(field.name), field.ty))
                .collect();
        }
        let declared =
            varyings.iter().filter(|varying| are_inputs == (varying.direction == Direction::Input));
        let builtins = builtins.iter().filter(|(builtin, _)| builtin.direction() == direction);
        declared
            .map(|varying| self.declared(varying))
            .chain(builtins.map(|&(builtin, _)| self.builtin(builtin)))
            .collect()
    }
}
