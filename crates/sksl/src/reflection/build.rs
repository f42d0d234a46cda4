//! Turns the back end's description of a module into the public types.

use std::collections::HashMap;
use std::sync::Arc;

use sksl_ir::layout::{Layouts, Rules};
use sksl_ir::{BuiltinVariable, Field, Opaque, Program, Traits, Ty, TypeKind};
use sksl_spirv::{Contents, Located, Resource};
use sksl_syntax::{Diagnostic, Flags, Qualifier};

use super::*;

pub(crate) fn build<'a>(
    program: &'a Program<'a>,
    kind: Kind,
    options: sksl_spirv::Options<'a>,
) -> Result<Reflection, Vec<Diagnostic>> {
    let description = sksl_spirv::describe(program, options)?;
    let mut builder = Builder { flip_offset: options.rt_flip_offset, ..Builder::default() };
    let (mut uniforms, mut push_constants, mut bindings) = (None, None, Vec::new());
    for resource in &description.resources {
        let block = match resource.contents {
            Contents::Block { name, ref fields, rules, hosts_flip, .. } => {
                builder.block(name, fields, rules, hosts_flip)
            }
            Contents::Handle(..) | Contents::Texture | Contents::Sampler => None,
        };
        if let Contents::Block { variable: None, .. } = resource.contents {
            uniforms.clone_from(&block);
        }
        match resource.slot {
            Some(_) if program.kind().is_mesh() => {}
            Some(slot) => bindings.push(builder.binding(program, resource, slot, block)),
            None => push_constants = block,
        }
    }
    let children = children(program, &bindings);
    bindings.sort_by_key(|binding| (binding.set, binding.binding));
    let [inputs, outputs] =
        [Flags::IN, Flags::OUT].map(|direction| builder.stage_variables(program, &description, direction));
    let workgroup_size = (kind == Kind::Compute).then(|| program.local_size.map(|size| size.unwrap_or(1)));
    Ok(Reflection { kind, uniforms, children, bindings, push_constants, inputs, outputs, workgroup_size })
}

/// The block that holds these uniforms of an effect, unless there are none.
pub(crate) fn uniform_block(fields: &[Field]) -> Option<Block> {
    Builder::default().block("_UniformBuffer", fields, Rules::Std140, false)
}

fn children(program: &Program, bindings: &[Binding]) -> Vec<Child> {
    let of_kind = |kind| bindings.iter().filter(move |it| it.kind == kind).map(|it| it.binding);
    let mut pairs = of_kind(BindingKind::Texture).zip(of_kind(BindingKind::Sampler));
    let declared = program.globals.iter().filter_map(|global| {
        let kind = match global.variable.ty.as_opaque()? {
            Opaque::Shader => ChildKind::Shader,
            Opaque::ColorFilter => ChildKind::ColorFilter,
            Opaque::Blender => ChildKind::Blender,
            _ => return None,
        };
        Some((global.variable.name.to_owned(), kind))
    });
    let child = |((name, kind), index)| {
        let (texture_binding, sampler_binding) =
            (kind == ChildKind::Shader).then(|| pairs.next()).flatten().unzip();
        Child { name, kind, index, texture_binding, sampler_binding }
    };
    declared.zip(0..).map(child).collect()
}

fn array_length(ty: Ty) -> ArrayLength {
    match ty.kind {
        TypeKind::Array(_, length) => length.map_or(ArrayLength::Unsized, ArrayLength::Fixed),
        _ => ArrayLength::Single,
    }
}

fn scalar(ty: Ty) -> Option<Scalar> {
    use sksl_ir::Scalar::*;
    let Some(shape) = ty.shape() else { return ty.as_opaque().map(|_| Scalar::AtomicUint) };
    Some(match shape.scalar {
        Float | FloatLiteral => Scalar::Float,
        Half => Scalar::Half,
        Int | IntLiteral => Scalar::Int,
        Short => Scalar::Short,
        Uint => Scalar::Uint,
        Ushort => Scalar::Ushort,
        Bool => Scalar::Bool,
    })
}

#[derive(Default)]
struct Builder<'a> {
    layouts: Layouts<'a>,
    /// Shared, since structs that hold each other multiply.
    structs: HashMap<(Ty<'a>, Rules), Arc<[Member]>>,
    flip_offset: Option<u32>,
}

impl<'a> Builder<'a> {
    /// The type `ty`, or that of its elements.
    fn ty(&mut self, ty: Ty<'a>, rules: Rules) -> Type {
        let ty = ty.without_array();
        let members = self
            .structs
            .get(&(ty, rules))
            .cloned()
            .unwrap_or_else(|| self.members(ty.fields(), rules).into());
        self.structs.insert((ty, rules), Arc::clone(&members));
        let (columns, rows) = ty.shape().map_or((1, 1), |shape| (shape.columns.into(), shape.rows.into()));
        let name = ty.as_record().map_or_else(|| ty.to_string(), |record| record.name.to_owned());
        Type { name, scalar: scalar(ty), columns, rows, members }
    }

    /// The back end has refused any layout in a block that fails, and no other has offsets that matter.
    fn members(&mut self, fields: &[Field<'a>], rules: Rules) -> Vec<Member> {
        let offsets =
            self.layouts.place(fields, rules).map_or_else(|_| vec![0; fields.len()], |it| it.offsets);
        let mut packed = 0u32;
        let member = |(field, offset): (&Field<'a>, u32)| {
            let (ty, element) = (self.ty(field.ty, rules), field.ty.without_array());
            let element_size = match &*ty.members {
                [.., last] => last.skia_offset + last.skia_size,
                [] => 4 * ty.columns * ty.rows,
            };
            let skia_size =
                element_size.saturating_mul(if field.ty.is_array() { field.ty.part_count() } else { 1 });
            let skia_offset = packed;
            packed = packed.saturating_add(skia_size);
            let stride = self.layouts.extent(element, rules).map_or(0, |extent| rules.stride(extent));
            Member {
                name: field.name.to_owned(),
                ty,
                array_length: array_length(field.ty),
                offset,
                size: self.layouts.extent(field.ty, rules).map_or(0, |extent| extent.size as u32),
                array_stride: field.ty.is_array().then_some(stride as u32),
                matrix_stride: element
                    .shape()
                    .filter(|it| it.is_matrix())
                    .map(|it| rules.column_stride(it) as u32),
                skia_offset,
                skia_size,
                is_color: field.layout.has(Qualifier::Color),
                is_half_precision: element.shape().is_some_and(|it| it.scalar.is_low_precision()),
            }
        };
        fields.iter().zip(offsets).map(member).collect()
    }

    fn block(&mut self, name: &str, fields: &[Field<'a>], rules: Rules, hosts_flip: bool) -> Option<Block> {
        let (mut members, extent) =
            (self.members(fields, rules), self.layouts.place(fields, rules).ok()?.extent);
        let last = members.last_mut()?;
        if hosts_flip {
            // The text that Skia gets does not declare it.
            (last.offset, last.skia_size) = (self.flip_offset.unwrap_or(last.offset), 0);
        }
        let size = match last.array_length {
            ArrayLength::Unsized => last.offset,
            _ => (last.offset + last.size).next_multiple_of(extent.align as u32),
        };
        let layout = if rules == Rules::Std140 { BlockLayout::Std140 } else { BlockLayout::Std430 };
        let skia_size = last.skia_offset.saturating_add(last.skia_size);
        Some(Block { name: name.to_owned(), layout, size, skia_size, members: members.into() })
    }

    fn binding(
        &self,
        program: &Program,
        resource: &Resource<'a>,
        (set, binding): (u32, u32),
        block: Option<Block>,
    ) -> Binding {
        let (variable, input_attachment_index) = match resource.contents {
            Contents::Block { variable, .. } => (variable, None),
            Contents::Handle(variable, attachment) => (Some(variable), attachment),
            Contents::Texture | Contents::Sampler => (None, None),
        };
        let opaque = variable.and_then(|it| it.ty.as_opaque());
        let (kind, access) =
            match (&resource.contents, variable.filter(|it| it.flags.contains(Flags::BUFFER)), opaque) {
                (_, Some(buffer), _)
                    if buffer.flags.contains(Flags::READONLY) && program.usage(buffer).writes == 0 =>
                {
                    (BindingKind::StorageBuffer, Access::Read)
                }
                (_, Some(_), _) => (BindingKind::StorageBuffer, Access::ReadWrite),
                (Contents::Block { .. }, ..) => (BindingKind::UniformBuffer, Access::Read),
                (Contents::Texture, ..) => (BindingKind::Texture, Access::Read),
                (_, _, None | Some(Opaque::Sampler)) => (BindingKind::Sampler, Access::Read),
                (_, _, Some(Opaque::WriteonlyTexture)) => (BindingKind::StorageTexture, Access::Write),
                (_, _, Some(it)) if it.is_storage_texture() => (BindingKind::StorageTexture, Access::Read),
                (_, _, Some(it)) if it.is_subpass_input() => (BindingKind::SubpassInput, Access::Read),
                _ => (BindingKind::CombinedSampler, Access::Read),
            };
        let format = variable.and_then(|it| it.layout.format()).map(|format| match format {
            Qualifier::Rgba8 => TextureFormat::Rgba8,
            Qualifier::Rgba32f => TextureFormat::Rgba32f,
            _ => TextureFormat::R32f,
        });
        let (name, array_length) =
            (resource.name.clone(), variable.map_or(ArrayLength::Single, |it| array_length(it.ty)));
        let is_multisampled = opaque == Some(Opaque::SubpassInputMs);
        Binding {
            name,
            set,
            binding,
            kind,
            array_length,
            access,
            format,
            input_attachment_index,
            is_multisampled,
            block,
        }
    }

    fn stage_variable(&mut self, name: &str, ty: Ty<'a>) -> StageVariable {
        let (name, array_length, ty) = (name.to_owned(), array_length(ty), self.ty(ty, Rules::Std430));
        StageVariable {
            name,
            ty,
            array_length,
            location: None,
            index: 0,
            interpolation: None,
            is_builtin: false,
        }
    }

    fn stage_variables(
        &mut self,
        program: &'a Program<'a>,
        description: &sksl_spirv::Description<'a>,
        direction: Flags,
    ) -> Vec<StageVariable> {
        let (kind, Some(main)) = (program.kind(), program.main) else { return Vec::new() };
        let main = program.function(main);
        if kind.is_mesh() {
            let record = if direction == Flags::IN { main.parameters[0].ty } else { main.decl.returns };
            return record.fields().iter().map(|field| self.stage_variable(field.name, field.ty)).collect();
        }
        let is_interpolated = (direction == Flags::IN) == (kind == sksl_ir::Kind::Fragment);
        let declared = |&Located { variable, name, ty, location, index }: &Located<'a>| {
            let interpolation = is_interpolated.then(|| match variable.flags {
                flags if flags.contains(Flags::FLAT) || ty.has(Traits::INTEGER) && !ty.is_block() => {
                    Interpolation::Flat
                }
                flags if flags.contains(Flags::NOPERSPECTIVE) => Interpolation::Linear,
                _ => Interpolation::Perspective,
            });
            StageVariable { location: Some(location), index, interpolation, ..self.stage_variable(name, ty) }
        };
        let mut all: Vec<_> = description
            .varyings
            .iter()
            .filter(|it| it.variable.flags.contains(direction))
            .map(declared)
            .collect();

        let implied = [
            (BuiltinVariable::FragCoord, !main.parameters.is_empty()),
            (BuiltinVariable::FragColor, !main.decl.returns.is_void()),
        ];
        let implied =
            implied.into_iter().filter(|(it, is_used)| *is_used && !description.builtins.contains(it));
        for builtin in description
            .builtins
            .iter()
            .copied()
            .chain(implied.map(|(it, _)| it))
            .filter(|it| it.direction() == direction)
        {
            let is_second = builtin == BuiltinVariable::SecondaryFragColor;
            let location = (is_second || builtin == BuiltinVariable::FragColor).then_some(0);
            let variable = self.stage_variable(builtin.name(), builtin.ty());
            all.push(StageVariable { location, index: is_second.into(), is_builtin: true, ..variable });
        }
        all
    }
}
