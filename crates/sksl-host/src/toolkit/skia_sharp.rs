//! SkiaSharp's `SKRuntimeEffect`, its builders, and its collections of uniforms and children.

use super::{Given, Takes, Toolkit, draw, handles, holder, kind_named, load, numbers, set};
use crate::run::value::{Entry, Value};
use crate::run::{Call, Machine};

pub fn function<'a>(machine: &mut Machine<'a>, call: &Call<'a>) -> Option<Value<'a>> {
    let (length, element) = match (call.qualifier, call.name) {
        ("SKRuntimeEffect", name) => {
            let built = name.strip_prefix("Build").map(|kind| (kind, Takes::Both));
            let (kind, takes) = built.or(name.strip_prefix("Create").map(|kind| (kind, Takes::Nothing)))?;
            return load(machine, Toolkit::SkiaSharp, kind_named(kind)?, takes, call);
        }
        (_, "SKRuntimeEffectUniforms") => return holder(machine, Takes::Uniforms, call),
        (_, "SKRuntimeEffectChildren") => return holder(machine, Takes::Children, call),
        (_, "SKRuntimeShaderBuilder" | "SKRuntimeColorFilterBuilder" | "SKRuntimeBlenderBuilder") => {
            return holder(machine, Takes::Both, call);
        }
        (_, "SKPoint" | "SKSize") => (2, "float"),
        (_, "SKPointI" | "SKSizeI") => (2, "int"),
        (_, "SKPoint3") => (3, "float"),
        _ => return None,
    };
    Some(machine.unknown_numbers(length, element))
}

pub fn method<'a>(machine: &mut Machine<'a>, receiver: Value<'a>, call: &Call<'a>) -> Option<Value<'a>> {
    match (call.name, call.arguments) {
        ("Add", &[name, value]) => set_element(machine, receiver, name, value).then_some(Value::Null),
        ("ToSKPoint" | "ToSKSize", []) => Some(machine.unknown_numbers(2, "float")),
        ("Build" | "ToShader" | "ToColorFilter" | "ToBlender" | "Dispose", given)
            if !handles(receiver).is_empty() =>
        {
            given
                .iter()
                .map(|argument| argument.value)
                .chain([receiver])
                .for_each(|value| draw(machine, value));
            Some(machine.unknown())
        }
        _ => None,
    }
}

/// `receiver[name] = value`, and whether that is the setter of a known shader.
pub fn set_element<'a>(
    machine: &mut Machine<'a>,
    receiver: Value<'a>,
    name: Entry<'a>,
    value: Entry<'a>,
) -> bool {
    let is_of_uniforms =
        name.site.file().text[..name.site.span.range().start].trim_end_matches('[').ends_with("niforms");
    let (ty, count) = numbers(machine, &[value]);
    let is_color =
        ["new SKColor", "SKColors."].iter().any(|start| value.site.place().text().starts_with(start));
    let given = match handles(receiver).first().map(|handle| handle.takes) {
        Some(Takes::Children) => Given::Child,
        Some(_)
            if is_color
                && matches!(value.value, Value::Unknown(_))
                && !value.site.place().text().contains(").") =>
        {
            Given::Color
        }
        Some(_) => Given::Numbers(ty, count),
        None if is_of_uniforms && matches!(receiver, Value::Unknown(_)) => Given::Numbers(ty, count),
        None => return false,
    };
    set(machine, Toolkit::SkiaSharp, receiver, name, given).is_some()
}
