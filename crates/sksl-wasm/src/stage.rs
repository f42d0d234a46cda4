//! All that WebGL 2 needs to draw a shader as `skslc render` does.
//!
//! Invariant: names, offsets, first values and test pictures are those of the scene, so a page works out none.

use serde_json::{Value, json};
use sksl::reflection::{Binding, Scalar};
use sksl_render::{DEFAULT_FPS, Open, Scene, Slot, check_kind};
use sksl_translate::{Language, Translation, translate};

use crate::reply::{Answer, Reply, diagnostics};
use crate::request::Call;

/// WebGL 2 promises textures of this side.
const MAX_SIDE: u32 = 2048;

pub fn stage(call: &Call) -> Answer {
    check_kind(sksl::reflect(call.source, &call.options)?.kind())?;
    let translation = translate(call.source, &call.options, Language::Essl)?;
    let reflection = translation.output().reflection();
    if let Some(block) = reflection.push_constants() {
        return Err(format!(
            "the live picture has no push constants; make `{}` a uniform block",
            block.name()
        )
        .into());
    }
    let mut scene = call.scene(reflection)?;
    if scene.size().iter().any(|&side| side > MAX_SIDE) {
        return Err(
            format!("the live picture has at most {MAX_SIDE}x{MAX_SIDE} pixels; give a `size`").into()
        );
    }
    let mut bytes = Bytes::default();
    let slots = Vec::from_iter(scene.memory_at(call.time(), DEFAULT_FPS).buffers.keys().copied());
    let value = json!({
        "text": translation.text(),
        "size": scene.size(),
        "controls": Value::from_iter(scene.open_uniforms().iter().map(|uniform| control(uniform, &slots))),
        "blocks": blocks(&mut scene, call.time(), &translation, &mut bytes),
        "textures": textures(&mut scene, &translation, &mut bytes),
        "warnings": diagnostics(translation.output().warnings()),
    });
    Ok(Reply::new(value, bytes.0))
}

/// The bytes of a reply.
#[derive(Default)]
struct Bytes(Vec<u8>);

impl Bytes {
    /// Adds some, and gives their range.
    fn add(&mut self, bytes: impl Iterator<Item = u8>) -> [usize; 2] {
        let start = self.0.len();
        self.0.extend(bytes);
        [start, self.0.len()]
    }
}

/// The name in the text of the resource at `slot`, unless the code does not use it.
fn name_at(translation: &Translation, slot: Slot) -> Option<&str> {
    let is_there = |binding: &&Binding| (binding.set(), binding.binding()) == slot;
    let mut bindings = translation.output().reflection().bindings().iter().filter(is_there);
    bindings.find_map(|binding| Some(&*translation.resource(binding.name())?.name))
}

fn blocks(scene: &mut Scene, time: f64, translation: &Translation, bytes: &mut Bytes) -> Value {
    let buffers = scene.memory_at(time, DEFAULT_FPS).buffers.iter();
    Value::from_iter(buffers.map(|(&slot, contents)| {
        json!({"uniform": name_at(translation, slot), "bytes": bytes.add(contents.iter().copied())})
    }))
}

fn textures(scene: &mut Scene, translation: &Translation, bytes: &mut Bytes) -> Value {
    Value::from_iter(scene.take_images().into_iter().map(|(name, slot, image)| {
        let channels = image.pixels().as_flattened().iter().map(|channel| (channel * 255.0).round() as u8);
        json!({"name": name, "uniform": name_at(translation, slot), "size": image.size(), "pixels": bytes.add(channels)})
    }))
}

/// `slots` are those of the blocks, in their order.
fn control(uniform: &Open, slots: &[Slot]) -> Value {
    let components = uniform.components.iter().map(|&(offset, scalar)| {
        let scalar = match scalar {
            Scalar::Float | Scalar::Half => "float",
            Scalar::Int | Scalar::Short => "int",
            Scalar::Bool => "bool",
            _ => "uint",
        };
        json!({"offset": offset, "scalar": scalar})
    });
    json!({
        "name": uniform.name,
        "type": uniform.member.ty().name(),
        "block": slots.iter().position(|&slot| Some(slot) == uniform.slot),
        "components": Value::from_iter(components),
        "usual": uniform.usual.map(|usual| format!("{usual:?}")),
        "color": uniform.is_color(),
        "range": uniform.member.range(),
        "default": uniform.member.default_value(),
    })
}
