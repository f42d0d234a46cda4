//! Skiko's `RuntimeEffect` and `RuntimeShaderBuilder`, which Compose uses off Android.

use super::{Given, Takes, Toolkit, draw, handles, holder, load, made_for, numbers, set};
use crate::run::value::{Entry, Value};
use crate::run::{Call, Machine};

pub fn function<'a>(machine: &mut Machine<'a>, call: &Call<'a>) -> Option<Value<'a>> {
    match call.name {
        "RuntimeShaderBuilder" => holder(machine, Takes::Both, call),
        "makeRuntimeShader" => {
            let named = |names: &[&str]| {
                call.arguments.iter().find(|argument| argument.name.is_some_and(|name| names.contains(&name)))
            };
            let builder = named(&["runtimeShaderBuilder"]).or(call.arguments.first())?.value;
            let children = *named(&["shaderName", "shaderNames"]).or(call.arguments.get(1))?;
            let names = if let Value::List(names) = machine.contents(children.value) {
                names
            } else {
                &[children.value]
            };
            draw(machine, builder);
            for &value in names {
                set(machine, Toolkit::Skiko, builder, Entry { value, ..children }, Given::Child);
            }
            Some(machine.unknown())
        }
        name => load(machine, Toolkit::Skiko, made_for(name)?, Takes::Nothing, call),
    }
}

pub fn method<'a>(machine: &mut Machine<'a>, receiver: Value<'a>, call: &Call<'a>) -> Option<Value<'a>> {
    if call.name == "makeShader" && !handles(receiver).is_empty() {
        draw(machine, receiver);
        return Some(machine.unknown());
    }
    let (name, values) =
        call.arguments.split_first().filter(|(name, _)| name.name.is_none_or(|label| label == "name"))?;
    let given = match call.name {
        "uniform" => {
            let (ty, count) = numbers(machine, values);
            Given::Numbers(ty, count)
        }
        "child" => Given::Child,
        _ => return None,
    };
    set(machine, Toolkit::Skiko, receiver, *name, given)
}
