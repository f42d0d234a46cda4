//! Kotlin, for Android.

use sksl::Kind;
use sksl::reflection::ChildKind;

use super::effect::{Child, Effect, Form, Uniform};
use super::{Code, must_escape, unicode_escape};

/// The words that a package's name must quote.
const KEYWORDS: &str = "as break class continue do else false for fun if in interface is null object package \
    return super this throw true try typealias typeof val var when while";

pub(super) fn write(effect: &Effect, code: &mut Code) {
    let (ty, property) = match effect.kind {
        Kind::ColorFilter => ("RuntimeColorFilter", "colorFilter"),
        Kind::Blender => ("RuntimeXfermode", "xfermode"),
        _ => ("RuntimeShader", "shader"),
    };
    if let Some(package) = effect.package {
        let is_keyword = |part: &str| KEYWORDS.split_whitespace().any(|keyword| keyword == part);
        let parts = package
            .split('.')
            .map(|part| if is_keyword(part) { format!("`{part}`") } else { part.to_owned() });
        code.lines(0, format!("\npackage {}", Vec::from_iter(parts).join(".")));
    }
    code.line(0, "");
    let mut imports = Vec::from_iter(effect.children.iter().map(|child| child_api(child).0).chain([ty]));
    imports.sort_unstable();
    imports.dedup();
    imports.iter().for_each(|import| code.line(0, format!("import android.graphics.{import}")));

    code.lines(
        0,
        format!("\n/** A [{ty}] with a typed setter for each uniform. */\npublic class {} {{", effect.class),
    );
    code.lines(4, format!("/** What to draw with. */\npublic val {property}: {ty} = {ty}(SOURCE)"));
    effect.uniforms.iter().for_each(|uniform| write_setters(uniform, property, code));
    for child @ Child { name, setter, .. } in &effect.children {
        let (ty, method) = child_api(child);
        code.lines(4, format!("\n/** Sets `{}`. */", child.declaration()));
        code.line(
            4,
            format!("public fun set{setter}(child: {ty}): Unit = {property}.{method}(\"{name}\", child)"),
        );
    }

    code.lines(4, "\npublic companion object {");
    for Child { name, setter, .. } in &effect.children {
        code.line(8, "/** The name of a child, as `RenderEffect.createRuntimeShaderEffect` takes it. */");
        code.lines(8, format!("public const val child{setter}: String = \"{name}\"\n"));
    }
    code.lines(8, "/** The checked text. */\n// skslc: ignore");
    code.line(8, format!("public val SOURCE: String = {}", raw_string(&effect.text)));
    code.lines(0, "    }\n}");
}

/// The class of a child, and the method that sets it.
fn child_api(child: &Child) -> (&'static str, &'static str) {
    match child.kind {
        ChildKind::ColorFilter => ("ColorFilter", "setInputColorFilter"),
        ChildKind::Blender => ("RuntimeXfermode", "setInputXfermode"),
        _ => ("Shader", "setInputShader"),
    }
}

fn write_setters(uniform @ Uniform { name, setter, .. }: &Uniform, property: &str, code: &mut Code) {
    let mut write = |summary: &str, parameters: &str, kind: &str, arguments: &str| {
        code.lines(4, format!("\n/** {summary} */"));
        let call = format!("{property}.set{kind}Uniform(\"{name}\", {arguments})");
        code.line(4, format!("public fun set{setter}({parameters}): Unit = {call}"));
    };
    let (summary, number) = (uniform.summary("`", "`"), if uniform.is_integer { "Int" } else { "Float" });
    match (uniform.form, uniform.components()) {
        (Form::Color | Form::ColorList, _) if uniform.count == 4 => {
            write(&format!("Sets `{}` to a `@ColorInt`.", uniform.declaration), "argb: Int", "Color", "argb");
            write(
                &format!("Sets `{}` to a `@ColorLong`.", uniform.declaration),
                "color: Long",
                "Color",
                "color",
            );
        }
        (Form::Color | Form::ColorList, _) => {
            code.lines(4, format!("\n// Android has no way to set `{}`.", uniform.declaration));
        }
        (_, Some(components)) => {
            let parameters = Vec::from_iter(components.iter().map(|name| format!("{name}: {number}")));
            write(&summary, &parameters.join(", "), number, &components.join(", "));
        }
        (_, None) => write(&summary, &format!("values: {number}Array"), number, "values"),
    }
}

fn raw_string(text: &str) -> String {
    let mut literal = String::from("\"\"\"");
    for c in text.chars() {
        match c {
            '$' | '"' => literal += &format!("${{'{c}'}}"),
            _ if must_escape(c) => literal += &format!("${{'{}'}}", unicode_escape(c)),
            _ => literal.push(c),
        }
    }
    literal + "\"\"\""
}
