//! Shaders from GLSL playgrounds: `mainImage`, with y pointing up, and uniforms that nobody declares.
//!
//! Invariant: the playground's own functions stay as they are. A new `main` stands in for the playground.

use sksl_ir::playground::{implied_declaration, implied_uniforms};
use sksl_syntax::edits::lines_like;
use sksl_syntax::{Diagnostic, Span};

use crate::source::Source;

/// Declares the implied uniform at `name`, and all others that the program uses.
pub(crate) fn declare_uniforms(source: &Source, error: Diagnostic, name: Span) -> Option<Diagnostic> {
    let own = implied_declaration(source.at(name), source.kind)?;
    let all = missing_uniforms(source, source.at(name));
    let others = if all.trim_end() == own { "" } else { ", and the others like it" };
    let edit = source.insertion_of_globals(&all).filter(|_| all.contains(&own))?;
    Some(error.safe_fix(format!("declare `{own}`{others}"), [edit]))
}

/// The declarations of the implied uniforms that the program names, and of the one that is `needed`.
fn missing_uniforms(source: &Source, needed: &str) -> String {
    let names = &source.ast.names;
    let is_missing = |&name: &&str| {
        let is_macro = names.find(name).is_some_and(|name| names.poisoned_by(name).is_some());
        let mut globals = source.index().declarations.iter().filter(|declaration| declaration.is_global);
        (name == needed || source.words.has(name)) && !is_macro && !globals.any(|global| global.name == name)
    };
    let missing = implied_uniforms().filter(is_missing);
    missing.filter_map(|name| Some(implied_declaration(name, source.kind)? + "\n")).collect()
}

/// Adds a `main` that calls `mainImage` as a playground does.
pub(crate) fn add_main(source: &Source, error: Diagnostic) -> Diagnostic {
    let mut globals = missing_uniforms(source, "iResolution");
    let mut edits = Vec::new();
    let mut position = "float2(coords.x, iResolution.y - coords.y)".to_owned();
    let mut setup = String::new();
    if source.words.has("gl_FragCoord") {
        let name = source.invent("pixelCoord");
        edits = source.replacing("gl_FragCoord", &name);
        globals += &format!("float4 {name};\n");
        setup = format!("{name} = float4({position}, 0.5, 1.0);\n    ");
        position = format!("{name}.xy");
    }
    edits.extend(source.insertion_of_globals(&globals).filter(|_| !globals.is_empty()));
    let gap = if source.text.ends_with('\n') { "\n" } else { "\n\n" };
    // A playground shows no alpha, and nothing outside 0 to 1.
    let mut main = format!(
        "{gap}half4 main(float2 coords) {{
    float4 color = float4(0.0);
    {setup}mainImage(color, {position});
    return half4(half3(clamp(color.rgb, 0.0, 1.0)), 1.0);
}}
"
    );
    for local in ["coords", "color"] {
        if source.words.find(local).any(|word| word.before.is_some_and(|before| before.text == "define")) {
            main = main.replace(local, &source.invent(local));
        }
    }
    edits.push((Span::at(source.text.len() as u32), lines_like(source.text, &main)));
    let message = "add a `main` that calls it with y pointing up, and declare the uniforms that it implies";
    // Turning y round would change the sign of the derivative.
    let is_safe = !source.words.has("dFdy");
    error.help("`skslc upgrade` ports the whole file").fix(message, is_safe, edits)
}
