//! GLSL's texture functions, on samplers that become children.
//!
//! Invariant: a child has no size and no levels. A helper for each child scales by a uniform and turns y, and a
//! lookup at another level than the sharpest is reported.

use rustc_hash::FxHashMap;
use sksl_ir::playground;
use sksl_syntax::edits::as_operand;

use super::uniforms::{resolution, size_of_child};
use crate::glsl::dialect::Dialect;
use crate::glsl::model::{Node, Program, Type, is_lookup};
use crate::glsl::rewriter::{INDENT, Rewriter};

pub(super) fn port<'a>(program: &'a Program<'a>, out: &mut Rewriter<'a, '_>) {
    let has_sizes = program.variables.iter().any(|it| it.name == "iChannelResolution" && !it.uses.is_empty())
        || program.exprs.iter().any(|expr| matches!(program.builtin_call(expr), Some(("textureSize", _))));
    let mut sizes = FxHashMap::default();
    let size = |child: &str, dialect| match playground::channel(child) {
        Some(number) if has_sizes && dialect == Dialect::Shadertoy => format!("iChannelResolution[{number}]"),
        _ => size_of_child(program, dialect, child),
    };
    for &call in &program.exprs {
        let dialect = out.port.dialect;
        match program.builtin_call(call) {
            Some((name @ ("getFromColor" | "getToColor"), _)) if dialect == Dialect::Transition => {
                let child = if name == "getFromColor" { "from" } else { "to" };
                let definition = reader(name, child, resolution(program, dialect), dialect);
                if out.port.helpers.insert(definition.clone()) {
                    out.insert_above(call.span, &format!("{definition}\n\n"));
                }
            }
            Some((name, [sampler, rest @ ..])) if is_lookup(name) || name == "textureSize" => {
                let child = program.variable(sampler).filter(|it| it.ty == Type::SAMPLER && it.is_global());
                let Some(child) = child.map(|child| child.name) else { continue };
                let size = sizes.entry(child).or_insert_with(|| size(child, dialect)).clone();
                let lookup = Lookup { program, call, child, size };
                if let Some(new) = lookup.port(out, name, rest) {
                    out.replace(call.span, new);
                }
            }
            _ => {}
        }
    }
}

/// A function that reads `child` at coordinates from 0 to 1.
fn reader(name: &str, child: &str, size: &str, dialect: Dialect) -> String {
    let point = if dialect == Dialect::Flutter { "uv" } else { "vec2(uv.x, 1.0 - uv.y)" };
    format!("vec4 {name}(vec2 uv) {{\n{INDENT}return {child}.eval({point} * {size}.xy);\n}}")
}

struct Lookup<'a> {
    program: &'a Program<'a>,
    call: Node<'a>,
    child: &'a str,
    /// The vector that has its width and height.
    size: String,
}

impl<'a> Lookup<'a> {
    /// The text for a call of `function`, with these `arguments` after the sampler.
    fn port(&self, out: &mut Rewriter, function: &str, arguments: &[Node<'a>]) -> Option<String> {
        let Self { program, call, child, ref size } = *self;
        if function == "textureSize" {
            let name = out.helper(
                call.span,
                &format!("size_{child}"),
                &format!("ivec2 $() {{ return ivec2({size}.xy); }}"),
            );
            let level = arguments.first().filter(|level| program.number(level) != Some(0.0));
            return Some(
                level.map_or(format!("{name}()"), |level| {
                    format!("max({name}() >> {}, 1)", out.operand(level))
                }),
            );
        }
        let (&point, mut levels) = arguments.split_first()?;
        let (mut at, mut components) = (out.argument(point), program.ty(point).slots());
        if function.contains("Proj") && matches!(components, 3 | 4) {
            let last = if components == 3 { 'z' } else { 'w' };
            let definition = format!("vec2 $(vec{components} p) {{ return p.xy / p.{last}; }}");
            (at, components) = (format!("{}({at})", out.helper(call.span, "projected", &definition)), 2);
        }
        let is_fetch = function.starts_with("texelFetch");
        if function.ends_with("Offset") {
            // A bias comes after the offset, and a level or a gradient before it.
            let has_bias = matches!(function, "textureOffset" | "textureProjOffset");
            let offset;
            (offset, levels) = if has_bias { levels.split_first() } else { levels.split_last() }?;
            let offset = out.operand(offset);
            let step = if is_fetch { offset } else { format!("vec2({offset}) / {size}.xy") };
            at = format!("{} + {step}", as_operand(&at));
        }
        let is_flat = components == 2 && !function.contains("Gather");
        if !is_flat || levels.iter().any(|level| program.facts(level).has_effects) {
            return None;
        }
        let name = if is_fetch {
            let y = if out.port.dialect == Dialect::Flutter {
                "float(at.y) +"
            } else {
                &format!("{size}.y - float(at.y) -")
            };
            let definition = format!(
                "vec4 $(ivec2 at) {{\n{INDENT}return {child}.eval(vec2(float(at.x) + 0.5, {y} 0.5));\n}}"
            );
            out.helper(call.span, &format!("fetch_{child}"), &definition)
        } else {
            out.helper(call.span, &format!("sample_{child}"), &reader("$", child, size, out.port.dialect))
        };
        let is_sharpest = |level: &Node| program.number(level).is_some_and(|level| level <= 0.0);
        if !levels.iter().all(is_sharpest) {
            let message = format!("`{child}` is always read at its sharpest level");
            let help = "a child has no levels of detail; if the shader asked for a blurred one, give it a blurred image";
            out.port.assume(&name, message, "this takes no level, bias or gradient", help);
        }
        Some(format!("{name}({at})"))
    }
}
