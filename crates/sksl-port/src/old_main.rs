//! The signatures that `main` had in older runtime effects.
//!
//! Invariant: a shader was once given the paint's colour, and today has none. So its port is safe only if
//! it never looks at the red, green or blue that it was given. Skia still applies the alpha, afterwards.

use sksl_ir::Kind;
use sksl_syntax::ast::{Parameter, Stmt, StmtKind, TypeName};
use sksl_syntax::edits::{indent_before, insertion_before, line_ending};
use sksl_syntax::{Diagnostic, Flags, Span, Words, scan};

use crate::glsl::Assumption;
use crate::paint_color::ColorFlow;
use crate::source::{Edit, Source};

/// Gives today's signature to the `main` that has this `header`, if that is an older one.
pub(crate) fn port(source: &Source, mut error: Diagnostic, header: Span) -> Option<Diagnostic> {
    let main = source.functions().find(|function| function.header == header)?;
    let (body, end) = main.body?;
    let is_color = |ty: &TypeName| matches!(source.name(ty.name), "half4" | "float4" | "vec4");
    let typed = |parameter: &Parameter| Some((source.name(parameter.ty.name), source.name(parameter.name?)));
    let color = main.parameters.last().filter(|last| is_color(&last.ty));
    let is_in_place = color.is_some_and(|color| color.modifiers.flags.contains(Flags::OUT));
    let mut returns = source.name(main.returns.name);
    let has_result = if is_in_place { returns == "void" } else { is_color(&main.returns) };
    let mut coords: Vec<_> =
        main.parameters.iter().map(typed).collect::<Option<_>>().filter(|_| has_result)?;
    let declared = coords.pop_if(|_| color.is_some());

    let mut setup = Vec::new();
    let parameter = match (source.kind, &coords[..], declared) {
        (Kind::ColorFilter, [], Some((ty, name))) => format!("{ty} {name}"),
        (Kind::ColorFilter, [], None) => format!("half4 {}", source.invent("inputColor")),
        (Kind::Shader, [(ty @ ("float2" | "vec2"), name)], Some(_)) => format!("{ty} {name}"),
        (Kind::Shader, [], _) if color.is_none() || is_in_place => {
            format!("float2 {}", source.invent("coords"))
        }
        (Kind::Shader, [("float", x), ("float", y)], _) => {
            let name = source.invent("coords");
            setup.push(format!("float {x} = {name}.x, {y} = {name}.y;"));
            format!("float2 {name}")
        }
        _ => return None,
    };
    error = error.note("this is the signature of an older Skia");
    let mut is_safe = !source.words.has("define");
    let mut returning = Vec::new();
    if let Some((ty, name)) = declared {
        let flow = ColorFlow::through(body, &source.ast.names, color?.name?.name, is_in_place);
        let needs_paint = flow.needs_input && source.kind == Kind::Shader;
        is_safe &= !needs_paint && !flow.is_unclear;
        if needs_paint {
            error = error.help(
                "a shader is no longer given the paint's colour, which this one uses; pass it as a uniform",
            );
        }
        if source.kind == Kind::Shader {
            setup.push(format!("{ty} {name} = {ty}(0, 0, 0, 1);"));
        }
        if is_in_place {
            returns = ty;
            returning = returning_color(source.text, body, end, name);
        }
    }
    let new_header = format!("{returns} main({parameter})");
    let start = body.first().map_or(end, |first| first.span).start;
    let setup = setup.iter().map(|statement| insertion_before(source.text, start, statement));
    let message = format!("write `{new_header}`");
    Some(error.fix(message, is_safe, [(header, new_header)].into_iter().chain(setup).chain(returning)))
}

/// What is assumed of an old effect whose `main` takes no coordinates, but which has a child.
pub(crate) fn assumed_kind(old: &str) -> Option<Assumption> {
    let words = Words::new(old);
    let parameters = scan(old, words.find("main").next()?.after?.span.end as usize);
    let mut parameters = parameters.take_while(|piece| piece.text != ")");
    let has_coords = parameters.any(|piece| matches!(piece.text, "float" | "float2" | "vec2"));
    let has_child = words.has("shader") || words.has("fragmentProcessor");
    (has_child && !has_coords && !words.has("eval")).then(|| Assumption {
        name: "main".to_owned(),
        message: "this effect is taken as a shader, but could be a colour filter".to_owned(),
        label: "the old `main` took no coordinates, and so fits both",
        help: "say which it is, with `--kind shader` or `--kind color-filter`".to_owned(),
    })
}

/// The edits that make `body` return `color` wherever it ends.
fn returning_color(text: &str, body: &[Stmt], end: Span, color: &str) -> Vec<Edit> {
    let mut edits = Vec::new();
    for stmt in body {
        stmt.walk(&mut |stmt| {
            if let StmtKind::Return(None) = stmt.kind {
                let at = stmt.span.start + "return".len() as u32;
                edits.push((Span::at(at), format!(" {color}")));
            }
        });
    }
    if !body.last().is_some_and(|last| matches!(last.kind, StmtKind::Return(_))) {
        edits.push(match indent_before(text, end.start) {
            Some(outer) => {
                let inner =
                    body.last().and_then(|last| indent_before(text, last.span.start)).unwrap_or("    ");
                let at = if body.is_empty() { end.start } else { end.start - outer.len() as u32 };
                (Span::at(at), format!("{inner}return {color};{}", line_ending(text)))
            }
            None => (end.before(), format!("return {color}; ")),
        });
    }
    edits
}
