//! Metal 2.0, or the first later version that has what the shader needs.
//!
//! Invariant: only the resources that the code uses are arguments of the entry point, and take slots.

use naga::back::msl::{self, BindSamplerTarget, BindTarget, EntryPointResources};

use crate::language::Language;
use crate::names::name_before;
use crate::refusal::Refusal;
use crate::shader::Shader;
use crate::slots::{Class, Resource, Slots, Table};
use crate::translation::{Extra, Slot, Written};

const BUFFERS: Table = Table { holds: "buffers", space: 0, size: 31 };
const TEXTURES: Table = Table { holds: "textures", space: 0, size: 128 };
const SAMPLERS: Table = Table { holds: "samplers", space: 0, size: 16 };

/// A resource's table, and the attribute that names a slot of it.
fn table(resource: &Resource) -> (Table, &'static str) {
    match resource.class {
        Class::Uniforms | Class::PushConstants | Class::Buffer { .. } => (BUFFERS, "buffer"),
        Class::Texture | Class::StorageTexture => (TEXTURES, "texture"),
        Class::Sampler => (SAMPLERS, "sampler"),
    }
}

fn version(shader: &Shader) -> (u8, u8) {
    let needs =
        [(naga::BuiltIn::PrimitiveIndex, (2, 3)), (naga::BuiltIn::Position { invariant: true }, (2, 1))];
    needs.into_iter().find(|&(builtin, _)| shader.has_builtin(builtin)).map_or((2, 0), |(_, version)| version)
}

pub(super) fn write(shader: &Shader) -> Result<Written, Refusal> {
    let module = &shader.module;
    let used: Vec<_> = shader.resources.iter().filter(|resource| shader.uses(resource)).collect();
    let (mut free, slots) = Slots::assign(Language::Metal, &used, |resource| table(resource).0)?;
    let mut targets = EntryPointResources::default();
    for (resource, &slot) in used.iter().zip(&slots) {
        let (slot, mut target) = (Some(slot as msl::Slot), BindTarget::default());
        match resource.class {
            Class::PushConstants => targets.immediates_buffer = slot,
            Class::Uniforms => target.buffer = slot,
            Class::Buffer { is_writable } => (target.buffer, target.mutable) = (slot, is_writable),
            Class::Texture => target.texture = slot,
            Class::StorageTexture => (target.texture, target.mutable) = (slot, true),
            Class::Sampler => target.sampler = slot.map(BindSamplerTarget::Resource),
        }
        targets.resources.extend(resource.key.map(|key| (key, target)));
    }
    let type_of = |resource: &Resource| &module.types[module.global_variables[resource.global].ty].inner;
    if let Some(buffer) = used.iter().find(|resource| type_of(resource).is_dynamically_sized(&module.types)) {
        targets.sizes_buffer = Some(free.lowest(BUFFERS, buffer.word())? as msl::Slot);
    }

    let sizes = targets.sizes_buffer.map(|slot| format!("buffer({slot})"));
    let options = msl::Options {
        lang_version: version(shader),
        per_entry_point_map: [(shader.entry_point().name.clone(), targets)].into(),
        fake_missing_bindings: false,
        zero_initialize_workgroup_memory: false,
        force_loop_bounding: false,
        emit_int_div_checks: false,
        ..Default::default()
    };
    let pipeline = msl::PipelineOptions {
        allow_and_force_point_size: shader.has_builtin(naga::BuiltIn::PointSize),
        ..Default::default()
    };
    let (text, mut info) = msl::write_string(module, &shader.info, &options, &pipeline)?;
    let text = own_workgroup_memory(&text).unwrap_or(text);
    let name_at = |slot: &str| name_before(&text, &format!("[[{slot}]]"));
    let resources = used.iter().zip(slots).filter_map(|(resource, slot)| {
        let slot = format!("{}({slot})", table(resource).1);
        Some(resource.at(name_at(&slot)?, slot))
    });
    let sizes = sizes.and_then(|slot| Some(Slot { name: name_at(&slot)?.to_owned(), slot }));
    Ok(Written {
        entry_point: info.entry_point_names.swap_remove(0)?,
        resources: resources.collect(),
        extras: sizes.map(|slot| (Extra::BufferSizes, slot)).into_iter().collect(),
        text,
    })
}

/// naga makes each workgroup variable an argument of the kernel, whose size the host would have to set.
/// This declares them in its body instead, if there are any.
fn own_workgroup_memory(text: &str) -> Option<String> {
    let (kernel, _) =
        text.match_indices("kernel void ").find(|&(at, _)| text[..at].ends_with(['\n', ' ']))?;
    let start = kernel + text[kernel..].find('\n')? + 1;
    let (arguments, body) = text[start..].split_once(") {\n")?;
    let arguments = arguments.lines().map(|line| line.trim_start_matches([',', ' ']));
    let (variables, others): (Vec<_>, Vec<_>) =
        arguments.partition(|argument| argument.starts_with("threadgroup "));
    let variables: String =
        variables.iter().map(|variable| format!("    {};\n", variable.replace('&', ""))).collect();
    (!variables.is_empty())
        .then(|| format!("{}  {}\n) {{\n{variables}{body}", &text[..start], others.join("\n, ")))
}
