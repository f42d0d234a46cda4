//! GLSL 4.50 core for OpenGL, and GLSL ES 3.00, in which a host finds resources by their names alone.
//!
//! Invariant: a texture and its sampler are one `sampler2D` again, at the texture's slot. Only the
//! resources that the code uses are declared.

use std::collections::HashMap;

use naga::back::glsl;
use naga::proc::BoundsCheckPolicies;

use crate::images::mend_gathers;
use crate::language::Language;
use crate::names::name_before;
use crate::refusal::Refusal;
use crate::shader::Shader;
use crate::slots::{Class, Resource, Slots, Table};
use crate::translation::{Extra, Slot, Written};

/// OpenGL 4.5 promises this many texture units. Of the other bindings, naga can name 256.
const TEXTURE_UNITS: u32 = 80;
const ES_3: glsl::Version = glsl::Version::Embedded { version: 300, is_webgl: true };

fn table(resource: &Resource) -> Table {
    let (holds, size) = match resource.class {
        Class::Uniforms | Class::PushConstants => ("uniform blocks", 256),
        Class::Buffer { .. } => ("buffers", 256),
        Class::Texture | Class::Sampler => ("textures", TEXTURE_UNITS),
        Class::StorageTexture => ("storage textures", 256),
    };
    Table { holds, space: 0, size }
}

/// In OpenGL a texture is bound with its one sampler, whose type says whether it compares.
fn name_lack(error: glsl::Error) -> Refusal {
    let (word, what) = match &error {
        glsl::Error::ImageMultipleSamplers => ("sampler", "texture that goes with two samplers"),
        glsl::Error::Custom(reason) if reason.contains("from depth textures") => {
            ("texelFetch", "`texelFetch` from a texture that is also compared")
        }
        _ => return error.into(),
    };
    Refusal::lacks(word, format!("GLSL has no {what}"), "bind the texture twice, under two names")
}

pub(super) fn write(shader: &Shader, language: Language) -> Result<Written, Refusal> {
    let is_bound = |resource: &&Resource| {
        !matches!(resource.class, Class::Sampler | Class::PushConstants) && shader.uses(resource)
    };
    let bound: Vec<_> = shader.resources.iter().filter(is_bound).collect();
    let (_, slots) = Slots::assign(language, &bound, table)?;
    let is_embedded = language == Language::Essl;
    let options = glsl::Options {
        version: if is_embedded { ES_3 } else { glsl::Version::Desktop(450) },
        writer_flags: glsl::WriterFlags::empty(),
        binding_map: bound
            .iter()
            .zip(&slots)
            .filter_map(|(resource, &slot)| Some((resource.key?, slot as u8)))
            .collect(),
        zero_initialize_workgroup_memory: false,
    };
    let entry = shader.entry_point();
    let pipeline =
        glsl::PipelineOptions { shader_stage: entry.stage, entry_point: entry.name.clone(), multiview: None };
    let (mut text, unchecked) = (String::new(), BoundsCheckPolicies::default());
    let writer = glsl::Writer::new(&mut text, &shader.module, &shader.info, &options, &pipeline, unchecked);
    let info = writer?.write().map_err(name_lack)?;

    let slots: HashMap<_, _> = bound.iter().map(|resource| resource.global).zip(slots).collect();
    // By global: its name, and the global whose slot it has.
    let mut names: HashMap<_, _> =
        info.uniforms.iter().map(|(&global, name)| (global, (name, global))).collect();
    for (name, pair) in &info.texture_mapping {
        names.insert(pair.texture, (name, pair.texture));
        names.extend(pair.sampler.map(|sampler| (sampler, (name, pair.texture))));
    }
    let resources = shader.resources.iter().filter_map(|resource| {
        if resource.class == Class::PushConstants {
            let name = name_before(&info.immediates_items.first()?.access_path, ".")?;
            return Some(resource.at(name, "uniform".into()));
        }
        let (name, owner) = names.get(&resource.global)?;
        let slot = slots.get(owner)?;
        Some(resource.at(name, if is_embedded { "uniform".into() } else { format!("binding = {slot}") }))
    });
    let first_instance = Slot { name: glsl::FIRST_INSTANCE_BINDING.into(), slot: "uniform".into() };
    let extra =
        shader.has_builtin(naga::BuiltIn::InstanceIndex).then_some((Extra::FirstInstance, first_instance));
    Ok(Written {
        text: text.split_inclusive('\n').map(mend_gathers).collect(),
        entry_point: "main".into(),
        resources: resources.collect(),
        extras: Vec::from_iter(extra),
    })
}
