//! Reflection as JSON.
//!
//! Invariant: every object of one sort has the same fields; what does not apply is `null`.

use serde_json::{Value, json};

use super::data::{ArrayLength, Block, Member, Scalar, Type};
use super::resources::{Binding, Child, SpecializationConstant, StageVariable};
use super::shader::Reflection;
use super::texture::{Texture, TextureFormat};

/// The most members that are written. Structs that hold each other can multiply them beyond any use.
const MAX_MEMBERS: usize = 200_000;

impl Reflection {
    /// The text that `skslc reflect` prints, unless it would list more than 200,000 members. Needs the
    /// feature `json`.
    pub fn to_json(&self) -> Option<String> {
        let mut writer = Writer { members: 0 };
        let json = writer.reflection(self);
        (writer.members <= MAX_MEMBERS).then(|| format!("{json:#}"))
    }
}

/// The name of an enum's variant, as in `storage-buffer`.
fn word(variant: impl std::fmt::Debug) -> String {
    let words = format!("{variant:?}").chars().fold(String::new(), |text, c| {
        format!("{text}{}{}", if c.is_uppercase() { "-" } else { "" }, c.to_ascii_lowercase())
    });
    words.trim_start_matches('-').to_owned()
}

/// `null` for no array, and 0 for an unsized one.
fn length(length: ArrayLength) -> Option<u32> {
    match length {
        ArrayLength::Single => None,
        ArrayLength::Fixed(length) => Some(length),
        ArrayLength::Unsized => Some(0),
    }
}

struct Writer {
    /// How many have been met.
    members: usize,
}

impl Writer {
    /// A translation to another language fills in `entry_point`, each `target`, and `extras`.
    fn reflection(&mut self, shader: &Reflection) -> Value {
        json!({
            "kind": shader.kind().to_string(),
            "entry_point": "main",
            "uniforms": self.members(shader.uniforms()),
            "uniforms_size": shader.uniform_block().map_or(0, Block::size),
            "uniforms_skia_size": shader.uniform_block().map_or(0, Block::skia_size),
            "children": Value::from_iter(shader.children().iter().map(child)),
            "bindings": Value::from_iter(shader.bindings().iter().map(|binding| self.binding(binding))),
            "push_constants": shader.push_constants().map(|block| {
                let mut json = self.block(block);
                json["target"] = Value::Null;
                json
            }),
            "inputs": self.stage_variables(shader.inputs()),
            "outputs": self.stage_variables(shader.outputs()),
            "workgroup_size": shader.workgroup_size(),
            "workgroup_size_ids": shader.workgroup_size_ids(),
            "specialization_constants": Value::from_iter(shader.specialization_constants().iter().map(constant)),
            "extras": [],
        })
    }

    fn binding(&mut self, binding: &Binding) -> Value {
        json!({
            "name": binding.name(), "set": binding.set(), "binding": binding.binding(),
            "kind": word(binding.kind()), "array_length": length(binding.array_length()),
            "access": word(binding.access()), "format": binding.format().map(TextureFormat::name),
            "input_attachment_index": binding.input_attachment_index(),
            "multisampled": binding.is_multisampled(),
            "texture": binding.texture().map(texture), "comparison": binding.is_comparison(),
            "block": binding.block().map(|block| self.block(block)), "target": null,
        })
    }

    fn block(&mut self, block: &Block) -> Value {
        let members = self.members(block.members());
        json!({"name": block.name(), "layout": word(block.layout()), "size": block.size(), "members": members})
    }

    fn members(&mut self, all: &[Member]) -> Value {
        // The numbers of a default count too, since one in the source can stand for a whole array.
        let defaults = all
            .iter()
            .filter(|member| member.default.is_some())
            .map(|member| member.skia_size() as usize / 4);
        self.members += all.len() + defaults.sum::<usize>();
        let all = if self.members > MAX_MEMBERS { &[] } else { all };
        Value::from_iter(all.iter().map(|member| {
            json!({
                "name": member.name(), "type": member.ty().name(),
                "array_length": length(member.array_length()),
                "color": member.is_color(), "half_precision": member.is_half_precision(),
                "offset": member.offset(), "size": member.size(),
                "skia_offset": member.skia_offset(), "skia_size": member.skia_size(),
                "array_stride": member.array_stride(), "matrix_stride": member.matrix_stride(),
                "inner_lengths": member.inner_lengths(), "row_major": member.is_row_major(),
                "range": member.range(), "default": member.default_value(),
                "members": self.fields(member.ty()),
            })
        }))
    }

    fn fields(&mut self, ty: &Type) -> Value {
        if ty.scalar().is_some() { Value::Null } else { self.members(ty.members()) }
    }

    fn stage_variables(&mut self, all: &[StageVariable]) -> Value {
        Value::from_iter(all.iter().map(|variable| {
            json!({
                "name": variable.name(), "type": variable.ty().name(),
                "array_length": length(variable.array_length()),
                "location": variable.location(), "index": variable.index(),
                "interpolation": variable.interpolation().map(word),
                "builtin": variable.is_builtin(), "members": self.fields(variable.ty()),
            })
        }))
    }
}

fn child(child: &Child) -> Value {
    json!({
        "name": child.name(), "kind": word(child.kind()), "index": child.index(),
        "texture_binding": child.texture_binding(), "sampler_binding": child.sampler_binding(),
    })
}

fn texture(texture: &Texture) -> Value {
    json!({
        "dimension": word(texture.dimension()), "array": texture.is_array(),
        "sample_type": word(texture.sample_type()),
    })
}

fn constant(constant: &SpecializationConstant) -> Value {
    let number = constant.default_value();
    let default = match constant.scalar() {
        Scalar::Float | Scalar::Half => json!(number),
        Scalar::Bool => json!(number != 0.0),
        Scalar::Int | Scalar::Short | Scalar::Uint | Scalar::Ushort | Scalar::AtomicUint => {
            json!(number as i64)
        }
    };
    json!({"name": constant.name(), "id": constant.id(), "type": word(constant.scalar()), "default": default})
}
