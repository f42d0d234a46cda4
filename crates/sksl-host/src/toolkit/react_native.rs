//! React Native Skia's `RuntimeEffect`, `<Shader>` and `<RuntimeShader>`, and the same functions of CanvasKit.

use sksl_driver::Kind;

use super::{Claim, Count, Given, Takes, Toolkit, claim, handles, holder, load, made_for, set};
use crate::run::value::{Entry, Site, Value};
use crate::run::{Call, Machine, number_type};

/// How deep the arrays of one value are counted.
const MAX_NESTING: usize = 3;

pub fn function<'a>(machine: &mut Machine<'a>, call: &Call<'a>) -> Option<Value<'a>> {
    match (call.qualifier, call.name) {
        ("RuntimeEffect", name) => {
            let kind = if name == "Make" { Kind::Shader } else { made_for(name)? };
            load(machine, Toolkit::ReactNative, kind, Takes::Nothing, call)
        }
        ("Skia", "RuntimeShaderBuilder") => {
            // The filter that is made of it gives it children, and may be made anywhere.
            let builder = holder(machine, Takes::Both, call)?;
            machine.expose(builder);
            Some(builder)
        }
        ("", "vec") | ("Skia", "Point") => Some(machine.unknown_numbers(2, "double")),
        ("Skia", "Color") => Some(machine.unknown_numbers(4, "double")),
        _ => None,
    }
}

pub fn method<'a>(machine: &mut Machine<'a>, receiver: Value<'a>, call: &Call<'a>) -> Option<Value<'a>> {
    match (call.name, call.arguments) {
        ("setUniform", &[name, value]) => {
            let given = Given::Numbers(None, count(machine, value.value, 0));
            set(machine, Toolkit::ReactNative, receiver, name, given)
        }
        ("makeShader" | "makeShaderWithChildren" | "makeBlender", [values, ..])
            if !handles(receiver).is_empty() =>
        {
            // These take one flat array.
            if let Value::List(items) = machine.contents(values.value) {
                claim(machine, receiver, Claim::Holds(Count::Exactly(items.len())), values.site);
            }
            Some(machine.unknown())
        }
        _ => None,
    }
}

/// Whether the JSX element of this name draws a shader.
pub fn is_element(name: &str) -> bool {
    matches!(name.rsplit('.').next(), Some("Shader" | "RuntimeShader"))
}

/// A JSX element with its attributes.
pub fn element<'a>(machine: &mut Machine<'a>, name: &str, attributes: Value<'a>, site: Site<'a>) {
    let Value::Record(attributes) = attributes else { return };
    let Some(source) = last(attributes, "source").filter(|_| is_element(name)) else {
        return attributes.iter().for_each(|attribute| machine.lose(attribute.value, Value::Null, site));
    };
    machine.wait_for(source.value);
    let lacks = |wanted| attributes.iter().all(|attribute| attribute.name.is_some_and(|name| name != wanted));
    if !name.ends_with("RuntimeShader") && lacks("children") {
        claim(machine, source.value, Claim::NeedsOnly(Takes::Children, Vec::new()), source.site);
    }
    if lacks("uniforms") {
        claim(machine, source.value, Claim::NeedsOnly(Takes::Uniforms, Vec::new()), source.site);
    }
    let Some(uniforms) = last(attributes, "uniforms") else { return };
    let Value::Record(entries) = machine.contents(uniforms.value.if_present()) else { return };
    for name in entries.iter().filter_map(|entry| entry.name) {
        if let Some(entry) = last(entries, name) {
            let given = Given::Numbers(None, count(machine, entry.value, 0));
            claim(machine, source.value, Claim::Has(name.to_owned(), given), entry.site);
        }
    }
    if let Some(names) = entries.iter().map(|entry| entry.name.map(str::to_owned)).collect() {
        claim(machine, source.value, Claim::NeedsOnly(Takes::Uniforms, names), uniforms.site);
    }
}

/// The entry with this name, unless a spread after it may replace it.
fn last<'a>(entries: &[Entry<'a>], name: &str) -> Option<Entry<'a>> {
    entries
        .iter()
        .rfind(|entry| entry.name.is_none_or(|key| key == name))
        .filter(|entry| entry.name.is_some())
        .copied()
}

/// How many numbers a value gives. Arrays and points are flattened.
fn count<'a>(machine: &Machine<'a>, value: Value<'a>, depth: usize) -> Count {
    match machine.contents(value) {
        Value::List(items) if depth < MAX_NESTING => items
            .iter()
            .map(|&item| count(machine, item, depth + 1))
            .fold(Count::Exactly(0), |sum, next| match (sum, next) {
                (Count::Exactly(sum), Count::Exactly(next)) => Count::Exactly(sum + next),
                (Count::Exactly(sum) | Count::AtLeast(sum), Count::Exactly(next) | Count::AtLeast(next)) => {
                    Count::AtLeast(sum + next)
                }
            }),
        Value::Record(entries) if last(entries, "x").and(last(entries, "y")).is_some() => Count::Exactly(2),
        value if number_type(value).is_some() => Count::Exactly(1),
        _ => Count::AtLeast(usize::from(depth > 0)),
    }
}
