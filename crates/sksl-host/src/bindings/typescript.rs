//! TypeScript, for React Native Skia and CanvasKit. It imports neither, so it fits both.
//!
//! Both take all uniforms as one list of numbers, and convert those that are integers themselves.

use sksl::Kind;
use sksl::reflection::ChildKind;

use super::effect::{Effect, Uniform};
use super::{Code, must_escape, unicode_escape};

/// The most numbers whose count the type of a list spells out.
const MAX_TUPLE: u32 = 16;

pub(super) fn write(effect @ Effect { class, uniforms, .. }: &Effect, code: &mut Code) {
    code.lines(0, "\n/** The checked text, for `RuntimeEffect.Make`. */\n// skslc: ignore");
    code.line(0, format!("export const source: string = {};", template(&effect.text)));

    code.lines(0, "\n/** The `uniforms` of React Native Skia's `<Shader>`. */");
    if uniforms.is_empty() {
        code.line(0, format!("export type {class}Uniforms = {{ [name: string]: never }};"));
    } else {
        code.line(0, format!("export type {class}Uniforms = {{"));
        for uniform in uniforms {
            let ty = if uniform.count == 1 && uniform.components().is_some() {
                "number".to_owned()
            } else {
                list_type(uniform)
            };
            code.lines(2, format!("/** `{}` */\n{}: {ty};", uniform.declaration, uniform.name));
        }
        code.line(0, "};");
    }

    let total = uniforms.last().map_or(0, |last| last.first + last.count);
    code.lines(
        0,
        format!(
            "\n/** The uniforms as Skia takes them, with a typed setter for each. */\nexport class {class} {{"
        ),
    );
    code.line(2, "/** All their numbers, in order. Each is 0 until it is set. */");
    code.line(2, format!("readonly values: number[] = new Array<number>({total}).fill(0);"));
    uniforms.iter().for_each(|uniform| write_setter(uniform, code));
    if effect.kind == Kind::Shader && effect.children.iter().all(|child| child.kind == ChildKind::Shader) {
        write_make_shader(effect, code);
    }
    code.line(0, "}");
}

fn list_type(uniform: &Uniform) -> String {
    match uniform.count {
        count @ ..=MAX_TUPLE => format!("readonly [{}]", vec!["number"; count as usize].join(", ")),
        _ => "readonly number[]".to_owned(),
    }
}

fn write_setter(uniform @ Uniform { name, setter, count, first, .. }: &Uniform, code: &mut Code) {
    code.lines(2, format!("\n/** {} */", uniform.summary("`", "`")));
    if let Some(components) = uniform.components() {
        let parameters = Vec::from_iter(components.iter().map(|name| format!("{name}: number")));
        code.line(2, format!("set{setter}({}): this {{", parameters.join(", ")));
        (*first..)
            .zip(components)
            .for_each(|(at, name)| code.line(4, format!("this.values[{at}] = {name};")));
    } else {
        code.line(2, format!("set{setter}(values: readonly number[] | Float32Array): this {{"));
        code.line(
            4,
            format!("if (values.length !== {count}) throw new RangeError(\"{name} takes {count} numbers\");"),
        );
        code.line(
            4,
            format!("values.forEach((value: number, at: number) => (this.values[{first} + at] = value));"),
        );
    }
    code.lines(2, "  return this;\n}");
}

fn write_make_shader(effect: &Effect, code: &mut Code) {
    let names = || effect.children.iter().map(|child| &child.name);
    code.lines(2, "\n/** A shader with the present values, from the `effect` that `source` has made. */");
    code.lines(
        2,
        "makeShader<S>(\n  effect: { makeShaderWithChildren(uniforms: number[], children: S[]): S },",
    );
    if !effect.children.is_empty() {
        code.line(
            4,
            format!(
                "children: {{ {} }},",
                Vec::from_iter(names().map(|name| format!("{name}: S"))).join("; ")
            ),
        );
    }
    let children = Vec::from_iter(names().map(|name| format!("children.{name}"))).join(", ");
    code.lines(2, format!("): S {{\n  return effect.makeShaderWithChildren(this.values, [{children}]);\n}}"));
}

fn template(text: &str) -> String {
    let mut literal = String::from("`");
    for c in text.chars() {
        match c {
            '\\' | '`' | '$' => literal.extend(['\\', c]),
            _ if must_escape(c) => literal += &unicode_escape(c),
            _ => literal.push(c),
        }
    }
    literal + "`"
}
