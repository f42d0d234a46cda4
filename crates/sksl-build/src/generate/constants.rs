//! The numbers of a shader's interface: bindings, children, locations and the workgroup size.
//!
//! Invariant: each name ends in a word that says what it counts, so none can be `SPIRV` or `SOURCE`.

use sksl::Reflection;
use sksl::reflection::{ArrayLength, Binding};

use super::code::Code;
use super::names::{self, Scope};

/// What generated code calls a binding.
pub(super) fn name_of<'r>(binding: &'r Binding, reflection: &Reflection) -> &'r str {
    let is_loose = binding.block().is_some() && binding.block() == reflection.uniform_block();
    if is_loose { "uniforms" } else { binding.name() }
}

pub(super) fn add(reflection: &Reflection, code: &mut Code, collisions: &mut Vec<String>) {
    let mut scope = Scope::default();
    // Each number has the suffix of its name, and its meaning. One collision is enough for all of them.
    let mut define = |name: &str, owner: &str, numbers: &[(&str, &str, Option<u32>)]| {
        let mut collision = None;
        for (suffix, meaning, value) in numbers {
            let (Some(value), name) = (value, names::constant(name, suffix)) else { continue };
            collision = collision.or(scope.claim(&name, owner).err());
            code.item(&format!("The {meaning} of {owner}."), format!("pub const {name}: u32 = {value};"));
        }
        collisions.extend(collision);
    };
    for binding in reflection.bindings() {
        let name = name_of(binding, reflection);
        let owner = if name == binding.name() {
            format!("`{name}`")
        } else {
            "the uniforms outside blocks".to_owned()
        };
        let count = if let ArrayLength::Fixed(count) = binding.array_length() { Some(count) } else { None };
        let numbers = [
            ("BINDING", "binding", Some(binding.binding())),
            ("SET", "descriptor set, or group,", Some(binding.set())),
            ("COUNT", "number of descriptors", count),
            ("ATTACHMENT_INDEX", "input attachment", binding.input_attachment_index()),
        ];
        define(name, &owner, &numbers);
    }
    for child in reflection.children() {
        let index = ("CHILD_INDEX", "place, among Skia's children,", Some(child.index()));
        define(child.name(), &format!("`{}`", child.name()), &[index]);
    }
    for (direction, variables) in [("input", reflection.inputs()), ("output", reflection.outputs())] {
        for variable in variables.iter().filter(|variable| !variable.is_builtin()) {
            let owner = format!("the {direction} `{}`", variable.name());
            define(variable.name(), &owner, &[("LOCATION", "first location", variable.location())]);
        }
    }
    if let Some(size) = reflection.workgroup_size() {
        let doc = "The invocations of one workgroup in x, y and z.";
        code.item(doc, format!("pub const WORKGROUP_SIZE: [u32; 3] = {size:?};"));
    }
}
