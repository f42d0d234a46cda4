//! HLSL for shader model 5.1.
//!
//! Invariant: a set is a register space, and a sampler has a register like any other resource.
//! naga writes the text, and each of the passes in this folder then mends one thing in it.

mod arrays;
mod builtins;
mod distances;
mod initializers;
mod matrices;
mod text;

use std::collections::HashMap;

use naga::back::hlsl::{self, BindTarget};

use crate::language::Language;
use crate::names::name_before;
use crate::refusal::Refusal;
use crate::shader::Shader;
use crate::slots::{Class, Resource, Slots, Table};
use crate::translation::{Extra, Slot, Written};

/// The letter of a resource's registers.
fn letter(class: Class) -> &'static str {
    match class {
        Class::Uniforms | Class::PushConstants => "b",
        Class::Buffer { is_writable: false } | Class::Texture => "t",
        Class::Buffer { is_writable: true } | Class::StorageTexture => "u",
        Class::Sampler => "s",
    }
}

fn registers(class: Class, space: u8) -> Table {
    Table { holds: letter(class), space, size: u32::MAX }
}

/// naga has 256 spaces, so a higher set shares the first.
fn table(resource: &Resource) -> Table {
    registers(resource.class, resource.declared.and_then(|(set, _)| set.try_into().ok()).unwrap_or(0))
}

fn spell(table: Table, register: u32) -> String {
    format!("register({}{register}, space{})", table.holds, table.space)
}

pub(super) fn write(shader: &Shader) -> Result<Written, Refusal> {
    shader.refuse_point_size(Language::Hlsl)?;
    let all: Vec<_> = shader.resources.iter().collect();
    let (mut free, slots) = Slots::assign(Language::Hlsl, &all, table)?;
    let mut options = hlsl::Options {
        shader_model: hlsl::ShaderModel::V5_1,
        zero_initialize_workgroup_memory: false,
        restrict_indexing: false,
        force_loop_bounding: false,
        ..Default::default()
    };
    let mut samplers = Vec::new();
    for (resource, &register) in all.iter().zip(&slots) {
        let target = BindTarget { space: table(resource).space, register, ..Default::default() };
        match resource.key {
            Some(key) => drop(options.binding_map.insert(key, target)),
            None => options.immediates_target = Some(target),
        }
        samplers.extend((resource.class == Class::Sampler).then(|| spell(table(resource), register)));
    }
    // Direct3D does not tell a shader the size of its dispatch.
    let (constants, mut workgroups) = (registers(Class::Uniforms, 0), None);
    if shader.has_builtin(naga::BuiltIn::NumWorkGroups) {
        let register = free.lowest(constants, "sk_NumWorkgroups")?;
        options.special_constants_binding = Some(BindTarget { register, ..Default::default() });
        workgroups = Some(spell(constants, register));
    }

    let (mut text, pipeline) = (String::new(), hlsl::PipelineOptions::default());
    let mut info =
        hlsl::Writer::new(&mut text, &options, &pipeline).write(&shader.module, &shader.info, None)?;
    let entry_point = info.entry_point_names.swap_remove(0)?;
    let text = bind_samplers(&text, samplers);
    let text = matrices::join_columns(&text, &entry_point);
    let text = arrays::remove_casts(&text);
    let text = initializers::give_calls_a_caller(&text, &entry_point);
    let text = distances::pack_in_vectors(builtins::mend(&text));
    let names: HashMap<_, _> = text.lines().filter_map(declaration).collect();
    let resources = all.iter().zip(slots).filter_map(|(resource, register)| {
        let slot = spell(table(resource), register);
        Some(resource.at(names.get(&slot)?, slot))
    });
    let workgroups = workgroups.and_then(|slot| Some(Slot { name: (*names.get(&slot)?).to_owned(), slot }));
    Ok(Written {
        entry_point,
        resources: resources.collect(),
        extras: workgroups.map(|slot| (Extra::NumWorkgroups, slot)).into_iter().collect(),
        text,
    })
}

/// The register that a line declares, with its space, and the name that it gives it.
fn declaration(line: &str) -> Option<(String, &str)> {
    let (register, _) = line.split_once(": register(")?.1.split_once(')')?;
    let space = if register.contains(',') { "" } else { ", space0" };
    Some((format!("register({register}{space})"), name_before(line, ": register(")?))
}

/// naga picks each sampler from a heap through a buffer of indices, as wgpu wants. This declares them at
/// `registers` instead, and drops the heap and the buffers.
fn bind_samplers(text: &str, registers: Vec<String>) -> String {
    const OF_THE_HEAP: [&str; 3] =
        ["SamplerState nagaSamplerHeap[", "SamplerComparisonState ", "StructuredBuffer<uint> nagaGroup"];
    let (mut bound, mut registers) = (String::with_capacity(text.len()), registers.into_iter());
    for line in
        text.split_inclusive('\n').filter(|line| !OF_THE_HEAP.iter().any(|start| line.starts_with(start)))
    {
        let declarator = line.strip_prefix("static const ").and_then(|rest| rest.split_once(" = naga"));
        let declarator = declarator.filter(|(_, heap)| {
            heap.starts_with("SamplerHeap[") || heap.starts_with("ComparisonSamplerHeap[")
        });
        match declarator.and_then(|(declarator, _)| Some((declarator, registers.next()?))) {
            Some((declarator, register)) => bound += &format!("{declarator} : {register};\n"),
            None => bound += line,
        }
    }
    bound
}
