//! The module `ash` of a program or a pipeline: its tables in the types of ash 0.38.
//!
//! Invariant: it holds only constants, so it needs no `unsafe`, and leaves every handle to the host.

use std::collections::BTreeMap;

use sksl::reflection::BindingKind;

use super::code::Code;
use super::formats;
use super::layout::SCALAR_SIZE;
use super::names::{self, Scope};
use super::specialization::Specialization;
use super::tables::{Attribute, Component, Descriptor, Stages, Tables, VertexBuffer};

const VK: &str = "::ash::vk";

fn stage_flags(stages: Stages) -> String {
    let flag = |name| format!("{VK}::ShaderStageFlags::{name}");
    match stages {
        Stages::Vertex => flag("VERTEX"),
        Stages::Fragment => flag("FRAGMENT"),
        Stages::Compute => flag("COMPUTE"),
        Stages::VertexAndFragment => {
            flag(&format!("from_raw({}.as_raw() | {}.as_raw())", flag("VERTEX"), flag("FRAGMENT")))
        }
    }
}

/// Adds what only a program has.
pub(super) fn add_program(stage: Stages, specialization: Option<&Specialization>, code: &mut Code) {
    code.item(
        "The program's stage.",
        format!("pub const STAGE: {VK}::ShaderStageFlags = {};", stage_flags(stage)),
    );
    let Some(Specialization { name, constants }) = specialization else { return };
    let entries = constants.iter().map(|it| {
        format!(
            "{VK}::SpecializationMapEntry {{ constant_id: {}, offset: {}, size: {SCALAR_SIZE} }}",
            it.id, it.offset
        )
    });
    let doc = format!("Where `{name}::to_bytes` puts each constant.");
    code.list(&doc, "SPECIALIZATION_MAP", &format!("&[{VK}::SpecializationMapEntry]"), entries);
}

/// Adds the layouts.
pub(super) fn add_tables(tables: &Tables, code: &mut Code) -> Result<(), String> {
    let sets = Vec::from_iter(tables.sets()?.into_iter().map(without_further_views));
    let layouts =
        sets.iter().map(|set| format!("&[\n{}]", String::from_iter(set.iter().map(layout_binding))));
    let ty = format!("[&[{VK}::DescriptorSetLayoutBinding<'static>]; {}]", sets.len());
    code.list("The bindings of each descriptor set.", "SET_LAYOUT_BINDINGS", &ty, layouts);

    let (mut counts, mut scope) = (BTreeMap::new(), Scope::default());
    for descriptor in sets.iter().flatten() {
        let count: &mut u32 = counts.entry(descriptor_type(descriptor)).or_default();
        *count = count.saturating_add(descriptor.count().unwrap_or(1));
    }
    tables.descriptors.iter().for_each(|descriptor| add_constants(descriptor, &mut scope, code));
    let sizes = counts
        .iter()
        .map(|(ty, count)| format!("{VK}::DescriptorPoolSize {{ ty: {ty}, descriptor_count: {count} }}"));
    code.list(
        "What a pool needs for one of each set.",
        "POOL_SIZES",
        &format!("&[{VK}::DescriptorPoolSize]"),
        sizes,
    );

    let ranges = tables.push_ranges.iter().map(|range| {
        let (stages, offset, size) = (stage_flags(range.stages), range.offset, range.size);
        format!("{VK}::PushConstantRange {{\nstage_flags: {stages},\noffset: {offset},\nsize: {size},\n}}")
    });
    let ty = format!("&[{VK}::PushConstantRange]");
    code.list("The ranges of push constants, which do not overlap.", "PUSH_CONSTANT_RANGES", &ty, ranges);

    tables.vertex_buffers.iter().for_each(|buffers| add_vertex_input(buffers, code));
    Ok(())
}

/// Adds what writing a descriptor takes beside its numbers.
fn add_constants(descriptor: &Descriptor, scope: &mut Scope, code: &mut Code) {
    let name = descriptor.name;
    let mut define = |suffix: &str, meaning: &str, ty: &str, value: String| {
        let constant = scope.claim_free(&names::constant(name, suffix), name);
        code.item(
            &format!("The {meaning} of `{name}`."),
            format!("pub const {constant}: {VK}::{ty} = {value};"),
        );
    };
    define("TYPE", "type of descriptor", "DescriptorType", descriptor_type(descriptor));
    if let Some((_, format)) = descriptor.binding.format().and_then(formats::names) {
        define("FORMAT", "format", "Format", format!("{VK}::Format::{format}"));
    }
}

fn descriptor_type(descriptor: &Descriptor) -> String {
    let name = match descriptor.binding.kind() {
        BindingKind::UniformBuffer => "UNIFORM_BUFFER",
        BindingKind::StorageBuffer => "STORAGE_BUFFER",
        BindingKind::CombinedSampler => "COMBINED_IMAGE_SAMPLER",
        BindingKind::Texture => "SAMPLED_IMAGE",
        BindingKind::StorageTexture => "STORAGE_IMAGE",
        BindingKind::UniformTexelBuffer => "UNIFORM_TEXEL_BUFFER",
        BindingKind::StorageTexelBuffer => "STORAGE_TEXEL_BUFFER",
        BindingKind::SubpassInput => "INPUT_ATTACHMENT",
        _ => "SAMPLER",
    };
    format!("{VK}::DescriptorType::{name}")
}

/// In Vulkan one entry serves all views of a binding that have the same type of descriptor.
fn without_further_views<'r>(set: Vec<&Descriptor<'r>>) -> Vec<Descriptor<'r>> {
    let mut set = Vec::from_iter(set.into_iter().copied());
    let entry = |it: &Descriptor| (it.binding.binding(), descriptor_type(it), it.count());
    set.dedup_by(|view, first| {
        let is_served = entry(view) == entry(first);
        if is_served {
            first.stages = first.stages.with(view.stages);
        }
        is_served
    });
    set
}

fn layout_binding(descriptor: &Descriptor) -> String {
    format!(
        "{VK}::DescriptorSetLayoutBinding {{
            binding: {},
            descriptor_type: {},
            descriptor_count: {},
            stage_flags: {},
            p_immutable_samplers: ::core::ptr::null(),
            _marker: ::core::marker::PhantomData,
        }},\n",
        descriptor.binding.binding(),
        descriptor_type(descriptor),
        descriptor.count().unwrap_or(1),
        stage_flags(descriptor.stages)
    )
}

fn add_vertex_input(buffers: &[VertexBuffer], code: &mut Code) {
    let bindings = buffers.iter().enumerate().map(|(slot, VertexBuffer { is_per_instance, stride, .. })| {
        let rate = if *is_per_instance { "INSTANCE" } else { "VERTEX" };
        format!("{VK}::VertexInputBindingDescription {{ binding: {slot}, stride: {stride}, input_rate: {VK}::VertexInputRate::{rate} }}")
    });
    code.list(
        "The vertex buffers.",
        "VERTEX_BINDINGS",
        &format!("&[{VK}::VertexInputBindingDescription]"),
        bindings,
    );

    let attribute = |slot: usize, &Attribute { location, offset, scalar, components, .. }: &Attribute| {
        let channels = &"R32G32B32A32"[..3 * components as usize];
        let number = match scalar {
            Component::Float => "SFLOAT",
            Component::Sint => "SINT",
            Component::Uint => "UINT",
        };
        format!(
            "{VK}::VertexInputAttributeDescription {{ location: {location}, binding: {slot}, \
             format: {VK}::Format::{channels}_{number}, offset: {offset} }}"
        )
    };
    let all = buffers
        .iter()
        .enumerate()
        .flat_map(|(slot, it)| it.attributes.iter().map(move |it| attribute(slot, it)));
    code.list(
        "Their attributes.",
        "VERTEX_ATTRIBUTES",
        &format!("&[{VK}::VertexInputAttributeDescription]"),
        all,
    );
}
