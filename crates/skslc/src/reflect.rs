//! `skslc reflect`
//!
//! Invariant: every object of one sort has the same fields; what does not apply is `null`.

use serde_json::{Value, json};
use sksl::reflection::{ArrayLength, Binding, Block, Child, Member, Reflection, StageVariable, Type};
use sksl_gpu::translate::{Language, Translation, translate};

use crate::args::Settings;
use crate::files::Stream;
use crate::report::{Failure, Outcome, Stop};
use crate::suffix;

/// The most members that are written. Structs that hold each other can multiply them beyond any use.
const MAX_MEMBERS: usize = 200_000;

/// Writes the interface of the shader, or of its text in `language`.
pub fn reflect(
    settings: &Settings,
    input: &Stream,
    output: &Stream,
    language: Option<Language>,
) -> Result<Outcome, Stop> {
    let source = input.read(settings.ledger())?;
    output.admit(settings.ledger())?;
    suffix::refuse_source(output, "JSON")?;
    let options = settings.prepare(input).options?;
    let translation = language.map(|language| translate(&source, &options, language)).transpose()?;
    let reflection = match &translation {
        Some(translation) => translation.output().reflection().clone(),
        None => sksl::reflect(&source, &options)?,
    };
    let mut writer = Writer { translation: translation.as_ref(), members: 0 };
    let json = writer.reflection(&reflection);
    if writer.members > MAX_MEMBERS {
        let message = format!("the interface of `{}` has more than 200,000 members", input.name("<stdin>"));
        return Err(Failure::usage(message).into());
    }
    output.write(settings.ledger(), format!("{json:#}\n").as_bytes())?;
    Ok(sksl::check(&source, &options).into())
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
        ArrayLength::Fixed(length) => Some(length),
        ArrayLength::Unsized => Some(0),
        _ => None,
    }
}

struct Writer<'a> {
    translation: Option<&'a Translation>,
    members: usize,
}

impl Writer<'_> {
    fn reflection(&mut self, it: &Reflection) -> Value {
        json!({
            "kind": it.kind().to_string(),
            "entry_point": self.translation.map_or("main", Translation::entry_point),
            "uniforms": self.members(it.uniforms()),
            "uniforms_size": it.uniform_block().map_or(0, Block::size),
            "uniforms_skia_size": it.uniform_block().map_or(0, Block::skia_size),
            "children": Value::from_iter(it.children().iter().map(child)),
            "bindings": Value::from_iter(it.bindings().iter().map(|it| self.binding(it))),
            "push_constants": it.push_constants().map(|block| {
                let mut json = self.block(block);
                json["target"] = self.target(block.name());
                json
            }),
            "inputs": Value::from_iter(it.inputs().iter().map(|it| self.stage_variable(it))),
            "outputs": Value::from_iter(it.outputs().iter().map(|it| self.stage_variable(it))),
            "workgroup_size": it.workgroup_size(),
            "extras": Value::from_iter(self.translation.into_iter().flat_map(Translation::extras).map(|(extra, it)| {
                json!({"kind": extra.name(), "name": it.name, "slot": it.slot})
            })),
        })
    }

    fn target(&self, name: &str) -> Value {
        json!(
            self.translation
                .and_then(|it| it.resource(name))
                .map(|it| json!({"name": it.name, "slot": it.slot}))
        )
    }

    fn binding(&mut self, it: &Binding) -> Value {
        json!({
            "name": it.name(), "set": it.set(), "binding": it.binding(), "kind": word(it.kind()),
            "array_length": length(it.array_length()),
            "access": word(it.access()),
            "format": it.format().map(word),
            "input_attachment_index": it.input_attachment_index(), "multisampled": it.is_multisampled(),
            "block": it.block().map(|block| self.block(block)), "target": self.target(it.name()),
        })
    }

    fn block(&mut self, it: &Block) -> Value {
        json!({"name": it.name(), "layout": word(it.layout()), "size": it.size(), "members": self.members(it.members())})
    }

    fn members(&mut self, all: &[Member]) -> Value {
        self.members += all.len();
        let all = if self.members > MAX_MEMBERS { &[] } else { all };
        Value::from_iter(all.iter().map(|it| {
            json!({
                "name": it.name(), "type": it.ty().name(), "array_length": length(it.array_length()),
                "color": it.is_color(), "half_precision": it.is_half_precision(),
                "offset": it.offset(),
                "size": it.size(),
                "skia_offset": it.skia_offset(),
                "skia_size": it.skia_size(),
                "array_stride": it.array_stride(),
                "matrix_stride": it.matrix_stride(),
                "members": self.fields(it.ty()),
            })
        }))
    }

    fn fields(&mut self, ty: &Type) -> Value {
        if ty.scalar().is_some() { Value::Null } else { self.members(ty.members()) }
    }

    fn stage_variable(&mut self, it: &StageVariable) -> Value {
        json!({
            "name": it.name(), "type": it.ty().name(), "array_length": length(it.array_length()),
            "location": it.location(), "index": it.index(), "interpolation": it.interpolation().map(word),
            "builtin": it.is_builtin(), "members": self.fields(it.ty()),
        })
    }
}

fn child(it: &Child) -> Value {
    json!({
        "name": it.name(), "kind": word(it.kind()), "index": it.index(),
        "texture_binding": it.texture_binding(), "sampler_binding": it.sampler_binding(),
    })
}
