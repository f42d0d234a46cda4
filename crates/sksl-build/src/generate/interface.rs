//! The tables of a program or a pipeline, in types that the generated file defines itself.
//!
//! Invariant: the enums in `templates/interface.rs` call their variants as reflection and [`Stages`] do.

use sksl::reflection::{Binding, BindingKind, SampleType};

use super::code::Code;
use super::formats::FORMATS;
use super::tables::{Descriptor, Stages, Tables, VertexBuffer};

/// Adds the contents of the module that has the types.
pub(super) fn add_types(code: &mut Code) {
    code.add(include_str!("../../templates/interface.rs"));
    let formats =
        FORMATS.iter().map(|(format, _, vulkan)| (format!("{format:?}"), format!("Vulkan's `{vulkan}`.")));
    let unknown = ("Unknown".to_owned(), "The shader names none.".to_owned());
    add_enum("The format of a storage texture.", "Format", formats.chain([unknown]), code);
    let scalars =
        [("Float32", "f32"), ("Sint32", "i32"), ("Uint32", "u32")].into_iter().flat_map(|(name, rust)| {
            let vectors =
                (2..=4).map(move |count| (format!("{name}x{count}"), format!("`[{rust}; {count}]`")));
            [(name.to_owned(), format!("`{rust}`"))].into_iter().chain(vectors)
        });
    add_enum("How an attribute is stored.", "VertexFormat", scalars, code);
}

fn add_enum(doc: &str, name: &str, variants: impl Iterator<Item = (String, String)>, code: &mut Code) {
    code.item(doc, format!("#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]\npub enum {name} {{"));
    variants.for_each(|(name, doc)| code.add(format!("/// {doc}\n{name},")));
    code.add("}");
}

/// `types` is the path of that module.
pub(super) fn add(tables: &Tables, types: &str, code: &mut Code) {
    let bindings = tables.descriptors.iter().map(|descriptor| binding(descriptor, types));
    code.list("The descriptors, by set and binding.", "BINDINGS", &format!("&[{types}::Binding]"), bindings);

    let ranges = tables.push_ranges.iter().map(|range| {
        let (stages, offset, size) = (stages(range.stages, types), range.offset, range.size);
        format!("{types}::PushConstantRange {{ stages: {stages}, offset: {offset}, size: {size} }}")
    });
    let ty = format!("&[{types}::PushConstantRange]");
    code.list("The ranges of push constants, which do not overlap.", "PUSH_CONSTANT_RANGES", &ty, ranges);

    let Some(buffers) = &tables.vertex_buffers else { return };
    let ty = format!("&[{types}::VertexBuffer]");
    code.list(
        "The vertex buffers, by slot.",
        "VERTEX_BUFFERS",
        &ty,
        buffers.iter().map(|it| vertex_buffer(it, types)),
    );
    for (slot, buffer) in buffers.iter().enumerate() {
        let step = if buffer.is_per_instance { "instance" } else { "vertex" };
        let constant = format!("pub const PER_{}_SLOT: u32 = {slot};", step.to_ascii_uppercase());
        code.item(&format!("Where to bind the buffer with an element for each {step}."), constant);
    }
}

fn stages(stages: Stages, types: &str) -> String {
    format!("{types}::Stages::{stages:?}")
}

fn binding(descriptor: &Descriptor, types: &str) -> String {
    format!(
        "{types}::Binding {{
            name: {:?},
            set: {},
            binding: {},
            count: {},
            stages: {},
            kind: {types}::BindingKind::{},
        }}",
        descriptor.name,
        descriptor.binding.set(),
        descriptor.binding.binding(),
        descriptor.count().unwrap_or(1),
        stages(descriptor.stages, types),
        kind(descriptor, types)
    )
}

fn sample_type(binding: &Binding, types: &str) -> String {
    format!("{types}::SampleType::{:?}", binding.texture().map_or(SampleType::Float, |it| it.sample_type()))
}

fn kind(descriptor: &Descriptor, types: &str) -> String {
    let (binding, size) = (descriptor.binding, descriptor.size());
    let access = format!("access: {types}::Access::{:?}", descriptor.access);
    let format = binding.format().map_or("Unknown".to_owned(), |format| format!("{format:?}"));
    let format = format!("format: {types}::Format::{format}");
    let is_comparison = format!("is_comparison: {}", binding.is_comparison());
    let texture = binding.texture().map_or(String::new(), |texture| {
        format!(
            "{types}::Texture {{ dimension: {types}::Dimension::{:?}, is_array: {}, sample_type: {}, is_multisampled: {} }}",
            texture.dimension(),
            texture.is_array(),
            sample_type(binding, types),
            texture.is_multisampled()
        )
    });
    let fields = match binding.kind() {
        BindingKind::Texture => return format!("Texture({texture})"),
        BindingKind::UniformTexelBuffer => {
            return format!("UniformTexelBuffer({})", sample_type(binding, types));
        }
        BindingKind::UniformBuffer => format!("size: {size}"),
        BindingKind::StorageBuffer => {
            format!("size: {size}, stride: {}, {access}", descriptor.tail_stride().unwrap_or(0))
        }
        BindingKind::CombinedSampler => format!("texture: {texture}, {is_comparison}"),
        BindingKind::StorageTexture => format!("texture: {texture}, {format}, {access}"),
        BindingKind::StorageTexelBuffer => format!("{format}, {access}"),
        BindingKind::SubpassInput => {
            format!("texture: {texture}, index: {}", binding.input_attachment_index().unwrap_or(0))
        }
        _ => is_comparison,
    };
    format!("{:?} {{ {fields} }}", binding.kind())
}

fn vertex_buffer(VertexBuffer { is_per_instance, stride, attributes }: &VertexBuffer, types: &str) -> String {
    let attributes = String::from_iter(attributes.iter().map(|it| {
        let (name, location, offset, format) = (it.name, it.location, it.offset, it.format());
        format!(
            "{types}::VertexAttribute {{ name: {name:?}, location: {location}, offset: {offset}, \
             format: {types}::VertexFormat::{format} }},\n"
        )
    }));
    format!(
        "{types}::VertexBuffer {{\nis_per_instance: {is_per_instance},\nstride: {stride},\nattributes: &[\n{attributes}],\n}}"
    )
}
