//! The module `wgpu` of a program or a pipeline: its tables in the types of wgpu 31.
//!
//! Invariant: the layouts are constants, which a host can copy and change, and the functions add nothing
//! to them. What wgpu has no type for is an error of the build.

use sksl::reflection::{Access, BindingKind, Dimension, SampleType, Texture};

use super::code::Code;
use super::formats;
use super::names::{self, Scope};
use super::specialization::Specialization;
use super::tables::{Descriptor, Stages, Tables, VertexBuffer};

const SOME: &str = "::core::option::Option::Some";
const NONE: &str = "::core::option::Option::None";

/// Adds what only a program has. `label` names it in wgpu's messages.
pub(super) fn add_program(label: &str, specialization: Option<&Specialization>, code: &mut Code) {
    code.item(
        "Creates the shader module.",
        format!(
            "#[must_use]
            pub fn module(device: &::wgpu::Device) -> ::wgpu::ShaderModule {{
                let source = ::wgpu::ShaderSource::SpirV(::core::convert::From::from(super::SPIRV));
                device.create_shader_module(::wgpu::ShaderModuleDescriptor {{ label: {SOME}({label:?}), source }})
            }}"
        ),
    );
    let Some(Specialization { name, constants }) = specialization else { return };
    code.item(
        "The `constants` of `PipelineCompilationOptions`.",
        format!(
            "#[must_use]\npub fn constants(values: &super::{name}) -> [(&'static str, f64); {}] {{\n[",
            constants.len()
        ),
    );
    for constant in constants {
        let value = format!("values.{}", constant.field);
        let number = if constant.ty == "bool" { format!("u8::from({value})") } else { value };
        code.add(format!("(\"{}\", f64::from({number})),", constant.id));
    }
    code.add("]\n}");
}

/// Adds the layouts.
pub(super) fn add_tables(tables: &Tables, label: &str, code: &mut Code) -> Result<(), String> {
    let sets = tables.sets()?;
    let mut layouts = Vec::new();
    for (number, set) in sets.iter().enumerate() {
        let entries =
            set.iter().map(|it| Ok(layout_entry(it, tables)? + ",\n")).collect::<Result<String, String>>()?;
        let label = format!("{label}, group {number}");
        layouts.push(format!(
            "::wgpu::BindGroupLayoutDescriptor {{\nlabel: {SOME}({label:?}),\nentries: &[\n{entries}],\n}}"
        ));
    }
    let ty = format!("[::wgpu::BindGroupLayoutDescriptor<'static>; {}]", sets.len());
    code.list("The layout of each group.", "BIND_GROUP_LAYOUTS", &ty, layouts);

    let size = tables.push_ranges.iter().map(|range| range.offset + range.size).max().unwrap_or(0);
    code.item("The bytes of the push constants.", format!("pub const IMMEDIATE_SIZE: u32 = {size};"));
    if let Some(buffers) = &tables.vertex_buffers {
        let ty = "&[::core::option::Option<::wgpu::VertexBufferLayout<'static>>]";
        code.list("The `buffers` of `VertexState`.", "VERTEX_BUFFERS", ty, buffers.iter().map(vertex_buffer));
    }

    code.item(
        "Creates the pipeline's layout.",
        "#[must_use]\npub fn layout(device: &::wgpu::Device) -> ::wgpu::PipelineLayout {",
    );
    code.add(format!("let descriptor = ::wgpu::PipelineLayoutDescriptor {{\nlabel: {SOME}({label:?}),\nbind_group_layouts: &["));
    for (number, set) in sets.iter().enumerate() {
        let layout = format!("{SOME}(&device.create_bind_group_layout(&BIND_GROUP_LAYOUTS[{number}]))");
        code.add(format!("{},", if set.is_empty() { NONE } else { &layout }));
    }
    code.add("],\nimmediate_size: IMMEDIATE_SIZE,\n};\ndevice.create_pipeline_layout(&descriptor)\n}");

    sets.iter()
        .enumerate()
        .filter(|(_, set)| !set.is_empty())
        .for_each(|(number, set)| add_group(number, set, code));
    Ok(())
}

fn layout_entry(descriptor: &Descriptor, tables: &Tables) -> Result<String, String> {
    let ty = binding_type(descriptor, tables)
        .ok_or_else(|| format!("wgpu has no type of binding for `{}`", descriptor.name))?;
    let visibility = match descriptor.stages {
        Stages::Vertex => "VERTEX",
        Stages::Fragment => "FRAGMENT",
        // wgpu needs a feature to show what can be written to a vertex stage, even one that only declares it.
        Stages::VertexAndFragment if descriptor.access != Access::Read && !descriptor.is_used_by_vertices => {
            "FRAGMENT"
        }
        Stages::VertexAndFragment => "VERTEX_FRAGMENT",
        Stages::Compute => "COMPUTE",
    };
    Ok(format!(
        "::wgpu::BindGroupLayoutEntry {{
            binding: {},
            visibility: ::wgpu::ShaderStages::{visibility},
            ty: ::wgpu::BindingType::{ty},
            count: {NONE},
        }}",
        descriptor.binding.binding()
    ))
}

fn binding_type(descriptor: &Descriptor, tables: &Tables) -> Option<String> {
    let binding = descriptor.binding;
    let buffer = |ty: &str| {
        // wgpu checks the size of a buffer with an unsized array when it is used.
        let size = match descriptor.tail_stride() {
            Some(_) => NONE.to_owned(),
            None => format!("::wgpu::BufferSize::new({})", descriptor.size()),
        };
        format!(
            "Buffer {{\nty: ::wgpu::BufferBindingType::{ty},\nhas_dynamic_offset: false,\nmin_binding_size: {size},\n}}"
        )
    };
    Some(match binding.kind() {
        _ if descriptor.count().is_some() => return None,
        BindingKind::UniformBuffer => buffer("Uniform"),
        BindingKind::StorageBuffer => {
            buffer(&format!("Storage {{ read_only: {} }}", descriptor.access == Access::Read))
        }
        BindingKind::Sampler => {
            let plain = if tables.is_never_filtering(descriptor) { "NonFiltering" } else { "Filtering" };
            format!(
                "Sampler(::wgpu::SamplerBindingType::{})",
                if binding.is_comparison() { "Comparison" } else { plain }
            )
        }
        BindingKind::Texture => {
            let texture = binding.texture()?;
            let (dimension, multisampled) = (view_dimension(texture)?, texture.is_multisampled());
            let sample_type = match texture.sample_type() {
                SampleType::Int => "Sint".to_owned(),
                SampleType::Uint => "Uint".to_owned(),
                SampleType::Depth => "Depth".to_owned(),
                _ => format!("Float {{ filterable: {} }}", !multisampled),
            };
            format!(
                "Texture {{\nsample_type: ::wgpu::TextureSampleType::{sample_type},\n{dimension},\nmultisampled: {multisampled},\n}}"
            )
        }
        BindingKind::StorageTexture => {
            let (dimension, (format, _)) =
                (view_dimension(binding.texture()?)?, formats::names(binding.format()?)?);
            let access = match descriptor.access {
                Access::Read => "ReadOnly",
                Access::Write => "WriteOnly",
                _ => "ReadWrite",
            };
            format!(
                "StorageTexture {{\naccess: ::wgpu::StorageTextureAccess::{access},\n\
                 format: ::wgpu::TextureFormat::{format},\n{dimension},\n}}"
            )
        }
        _ => return None,
    })
}

fn view_dimension(texture: &Texture) -> Option<String> {
    let name = match (texture.dimension(), texture.is_array()) {
        (Dimension::One, false) => "D1",
        (Dimension::Two, false) => "D2",
        (Dimension::Two, true) => "D2Array",
        (Dimension::Three, false) => "D3",
        (Dimension::Cube, false) => "Cube",
        (Dimension::Cube, true) => "CubeArray",
        _ => return None,
    };
    Some(format!("view_dimension: ::wgpu::TextureViewDimension::{name}"))
}

fn vertex_buffer(VertexBuffer { is_per_instance, stride, attributes }: &VertexBuffer) -> String {
    let attributes = String::from_iter(attributes.iter().map(|it| {
        let (format, offset, location) = (it.format(), it.offset, it.location);
        format!("::wgpu::VertexAttribute {{ format: ::wgpu::VertexFormat::{format}, offset: {offset}, shader_location: {location} }},\n")
    }));
    format!(
        "{SOME}(::wgpu::VertexBufferLayout {{
            array_stride: {stride},
            step_mode: ::wgpu::VertexStepMode::{},
            attributes: &[\n{attributes}],
        }})",
        if *is_per_instance { "Instance" } else { "Vertex" }
    )
}

/// Adds a struct with a field for each resource of a group, so that none can be forgotten or misplaced.
fn add_group(number: usize, set: &[&Descriptor], code: &mut Code) {
    let (mut scope, mut entries) = (Scope::default(), String::new());
    code.item(
        &format!("The resources of group {number}."),
        format!("#[derive(Clone, Debug)]\npub struct Group{number}<'a> {{"),
    );
    for descriptor in set {
        let field = scope.claim_free(&names::identifier(descriptor.name), descriptor.name);
        let (ty, value) = match descriptor.binding.kind() {
            BindingKind::UniformBuffer | BindingKind::StorageBuffer => {
                ("::wgpu::BufferBinding<'a>", format!("Buffer(::core::clone::Clone::clone(&self.{field}))"))
            }
            BindingKind::Sampler => ("&'a ::wgpu::Sampler", format!("Sampler(self.{field})")),
            _ => ("&'a ::wgpu::TextureView", format!("TextureView(self.{field})")),
        };
        let binding = descriptor.binding.binding();
        code.add(format!("/// Binding {binding}.\npub {field}: {ty},"));
        entries += &format!(
            "::wgpu::BindGroupEntry {{ binding: {binding}, resource: ::wgpu::BindingResource::{value} }},\n"
        );
    }
    code.add("}");
    code.text.push('\n');
    code.add(format!("impl Group{number}<'_> {{"));
    code.item("The index for `set_bind_group`.", format!("pub const SET: u32 = {number};"));
    code.item(
        "The `entries` of `BindGroupDescriptor`, for a layout of the host's own.",
        format!(
            "#[must_use]\npub fn entries(&self) -> [::wgpu::BindGroupEntry<'_>; {}] {{\n[\n{entries}]\n}}",
            set.len()
        ),
    );
    code.item(
        "Creates the bind group.",
        format!(
            "#[must_use]
            pub fn create(&self, device: &::wgpu::Device) -> ::wgpu::BindGroup {{
                let descriptor = &BIND_GROUP_LAYOUTS[{number}];
                let (label, layout) = (descriptor.label, &device.create_bind_group_layout(descriptor));
                device.create_bind_group(&::wgpu::BindGroupDescriptor {{ label, layout, entries: &self.entries() }})
            }}"
        ),
    );
    code.add("}");
}
