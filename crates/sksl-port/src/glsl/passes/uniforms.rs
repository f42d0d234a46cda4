//! The uniforms of a port: those that its dialect implies, and those that an effect declares in another way.
//!
//! Invariant: the shader's own uniforms keep their names and their order. Only those that are used are added.

use sksl_ir::{Kind, Scalar, playground};
use sksl_syntax::ast::{Declarator, Item, Variables};
use sksl_syntax::{Flags, Span};

use crate::glsl::dialect::Dialect;
use crate::glsl::model::{Program, Storage, Type, extent_of};
use crate::glsl::rewriter::Rewriter;

/// The name of the uniform that has the size of the picture.
pub(super) fn resolution<'a>(program: &Program<'a>, dialect: Dialect) -> &'a str {
    let is_size = |name: &str| {
        matches!(&*name.replace('_', "").to_lowercase(), "resolution" | "uresolution" | "iresolution")
    };
    let mut uniforms = program.variables.iter().filter(|it| it.flags.contains(Flags::UNIFORM));
    let own = uniforms.find(|it| is_size(it.name) && (it.storage == Storage::Global || !it.uses.is_empty()));
    let is_global = |name| program.variables.iter().any(|it| it.name == name && it.is_global());
    match (dialect, own) {
        (Dialect::Shadertoy | Dialect::Vulkan | Dialect::Plain, _) => "iResolution",
        (_, Some(own)) => own.name,
        (Dialect::Transition, None) if !is_global("resolution") => "resolution",
        (Dialect::Transition | Dialect::Canvas | Dialect::Flutter, None) => "u_resolution",
    }
}

/// The name of the uniform that has the size of `child`. Flutter's and glslCanvas's own names are used.
pub(super) fn size_of_child(program: &Program, dialect: Dialect, child: &str) -> String {
    let of_canvas = format!("{child}Resolution");
    match dialect {
        Dialect::Flutter => format!("{child}_size"),
        Dialect::Canvas if program.variables.iter().any(|it| it.name == of_canvas && it.is_global()) => {
            of_canvas
        }
        Dialect::Shadertoy | Dialect::Transition | Dialect::Canvas | Dialect::Vulkan | Dialect::Plain => {
            resolution(program, dialect).to_owned()
        }
    }
}

pub(super) fn declare<'a>(program: &'a Program<'a>, out: &mut Rewriter<'a, '_>) {
    let (dialect, words) = (out.port.dialect, program.words());
    let kind = if out.port.is_strict { Kind::Shader } else { Kind::Fragment };
    let is_declared =
        |name: &str| program.variables.iter().any(|it| it.name == name && it.storage == Storage::Global);
    let implied = program.variables.iter().filter(|it| it.storage == Storage::Implied && !it.uses.is_empty());
    let of_playground = |name: &'a str| Some((name.to_owned(), playground::implied_declaration(name, kind)?));
    let mut added = Vec::from_iter(
        implied.clone().filter(|it| it.span == Span::default()).filter_map(|it| of_playground(it.name)),
    );
    let mut add = |ty: &str, name: &str| {
        if !is_declared(name) && added.iter().all(|(other, _)| other != name) {
            added.push((name.to_owned(), format!("uniform {ty} {name};")));
        }
    };
    if dialect == Dialect::Transition {
        [("shader", "from"), ("shader", "to"), ("float", "progress")]
            .into_iter()
            .for_each(|(ty, name)| add(ty, name));
    }
    for channel in implied.filter(|it| it.ty == Type::SAMPLER && dialect == Dialect::Flutter) {
        add("vec2", &size_of_child(program, dialect, channel.name));
    }
    let size = resolution(program, dialect);
    if matches!(dialect, Dialect::Transition | Dialect::Canvas) && words.has(size) {
        add("vec2", size);
    }
    for item in &program.ast.items {
        if let Item::Variables(all) = item
            && all.modifiers.flags.contains(Flags::UNIFORM)
            && out.port.is_strict
            && out.port.is_glsl
        {
            port_own(program, out, all);
        }
    }
    added.retain(|(name, _)| !out.port.prelude.contains(name));
    added.iter().for_each(|(name, _)| out.port.add(name));
    let first =
        program.ast.items.iter().position(|item| !matches!(item, Item::Version(..) | Item::Extension(_)));
    if let (Some(first), false) = (first, added.is_empty()) {
        let lines = String::from_iter(added.iter().flat_map(|(_, line)| [line, "\n"]));
        let above = program.text[..out.start_of_item(first) as usize].trim_end_matches([' ', '\t']);
        let gap = if above.trim().is_empty() || above.ends_with("\n\n") { "" } else { "\n" };
        out.insert_above(program.extents[first], &format!("{gap}{lines}\n"));
    }
}

/// Moves the value that a uniform starts with into a comment: one that `render` reads, if the line has room for it.
fn drop_value(program: &Program, out: &mut Rewriter, all: &Variables, declarator: &Declarator) {
    let Some(value) = declarator.value else { return };
    let (name, written) = (program.at(declarator.name.span), program.at(value.span));
    out.port
        .notes
        .push(format!("an effect's uniform has no value of its own, so set `{name}` to `{written}`"));
    let end = program.extents[program.item_at(value.span)].end;
    let is_alone = all.declarators.len() == 1 && program.text[end as usize..].starts_with('\n');
    let span = Span { start: extent_of(&Declarator { value: None, ..*declarator }).end, ..value.span };
    match program.facts(value).value.as_ref().filter(|_| is_alone) {
        Some(numbers) => {
            let numbers = Vec::from_iter(numbers.iter().map(|&number| (number as f32).to_string()));
            out.replace(span, "");
            out.insert(end, format!(" // skslc: default({})", numbers.join(", ")));
        }
        None => out.overwrite(span, format!(" /* = {} */", written.replace("*/", "* /"))),
    }
}

/// An effect's uniform has no layout and no value, and is neither a sampler nor a `bool`.
fn port_own<'a>(program: &'a Program<'a>, out: &mut Rewriter<'a, '_>, all: &Variables) {
    if !all.modifiers.layout.0.is_empty() && !all.modifiers.layout.has(sksl_syntax::Qualifier::Color) {
        out.replace(all.modifiers.span, "uniform");
    }
    let declared = all.declarators.iter().filter_map(|declarator| program.declared_at(declarator.name.span));
    for (number, uniform) in declared.map(|id| &program.variables[id]).enumerate() {
        let is_flag = uniform.ty.is(Scalar::Bool);
        drop_value(program, out, all, &all.declarators[number]);
        if number == 0 && (is_flag || uniform.ty == Type::SAMPLER) {
            let ty =
                if is_flag { uniform.ty.with_scalar(Scalar::Int).to_string() } else { "shader".to_owned() };
            out.replace(all.ty.name.span, ty);
        }
        if is_flag {
            uniform.uses.iter().for_each(|used| out.call_on(used, uniform.ty));
            out.port
                .notes
                .push(format!("the uniform `{}` is now an `int`: 0 is false, and 1 is true", uniform.name));
        }
        let size = size_of_child(program, out.port.dialect, uniform.name);
        let is_new = program.variables.iter().all(|other| other.name != size);
        if uniform.ty == Type::SAMPLER
            && out.port.dialect == Dialect::Flutter
            && program.words().has(&size)
            && is_new
        {
            let end = program.extents[program.item_at(uniform.span)].end;
            let rest =
                program.text[end as usize..].lines().next().filter(|rest| rest.trim().starts_with("//"));
            out.insert(end + rest.map_or(0, str::len) as u32, format!("\nuniform vec2 {size};"));
            out.port
                .notes
                .push(format!("set the new uniform `{size}` to the size of `{}` in pixels", uniform.name));
        }
    }
}
