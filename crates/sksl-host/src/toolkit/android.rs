//! Android's `RuntimeShader`, `RuntimeColorFilter` and `RuntimeXfermode`.

use sksl_driver::Kind;

use super::{Given, Takes, Toolkit, draw, load, numbers, set};
use crate::number::NumberType;
use crate::run::value::Value;
use crate::run::{Call, Machine};

pub fn function<'a>(machine: &mut Machine<'a>, path: &[&str], call: &Call<'a>) -> Option<Value<'a>> {
    // An app may have a class of its own by one of these names.
    let is_androids = matches!(path, [_] | ["android", "graphics", _]) || call.qualifier == "graphics";
    let kind = match call.name {
        "RuntimeShader" if is_androids => Kind::Shader,
        "RuntimeColorFilter" if is_androids => Kind::ColorFilter,
        "RuntimeXfermode" if is_androids => Kind::Blender,
        "createRuntimeShaderEffect" => {
            let named = |name| call.arguments.iter().find(|argument| argument.name == Some(name));
            let (shader, child) = (
                named("shader").or(call.arguments.first())?,
                named("uniformShaderName").or(call.arguments.get(1))?,
            );
            set(machine, Toolkit::Android, shader.value, *child, Given::Child)?;
            return Some(machine.unknown());
        }
        "ShaderBrush" | "setShader" => {
            draw(machine, call.value(0)?);
            return Some(machine.unknown());
        }
        _ => return None,
    };
    load(machine, Toolkit::Android, kind, Takes::Both, call)
}

pub fn is_setter(name: &str) -> bool {
    matches!(name, "setFloatUniform" | "setIntUniform" | "setColorUniform") || is_input(name)
}

fn is_input(name: &str) -> bool {
    matches!(name, "setInputShader" | "setInputBuffer" | "setInputColorFilter" | "setInputXfermode")
}

pub fn method<'a>(machine: &mut Machine<'a>, receiver: Value<'a>, call: &Call<'a>) -> Option<Value<'a>> {
    let (name, values) = call.arguments.split_first()?;
    let given = match call.name {
        "setFloatUniform" => Given::Numbers(Some(NumberType::Float), numbers(machine, values).1),
        "setIntUniform" => Given::Numbers(Some(NumberType::Int), numbers(machine, values).1),
        "setColorUniform" => Given::Color,
        name if is_input(name) => {
            draw(machine, values.first()?.value);
            Given::Child
        }
        _ => return None,
    };
    set(machine, Toolkit::Android, receiver, *name, given)
}
