//! What a stage declares of its built-in variables, and the names of its blocks.
//!
//! Invariant: the host sees the same bindings, locations and offsets afterwards.

use rustc_hash::FxHashSet;
use sksl_driver::{Kind, Settings};
use sksl_syntax::ast::{ExprKind, Item, Record};
use sksl_syntax::{Flags, Qualifier, Span};

use crate::glsl::model::{Program, Type, extent_of};
use crate::glsl::rewriter::Rewriter;

pub(super) fn port<'a>(program: &'a Program<'a>, out: &mut Rewriter<'a, '_>) {
    let variables = program.variables.iter().filter(|variable| variable.is_global());
    let functions = program.functions.iter().map(|function| function.name);
    let mut names = FxHashSet::from_iter(variables.map(|variable| variable.name).chain(functions));
    for (number, item) in program.ast.items.iter().enumerate() {
        match item {
            Item::Block(block) if program.at(block.name.span) == "gl_PerVertex" => {
                per_vertex(program, out, number, block)
            }
            // Each interface has its own names of blocks in GLSL. No code can use one.
            Item::Block(block) if !names.insert(program.at(block.name.span)) => {
                let name = out.port.unique_name(program.at(block.name.span));
                out.replace(block.name.span, name);
            }
            Item::Variables(all) if all.declarators.iter().all(|it| is_mask(program.at(it.name.span))) => {
                out.remove(program.extents[number]);
            }
            Item::Block(_) | Item::Variables(_) | Item::Function(_) | Item::Struct(_) => {}
            Item::Version(..) | Item::Extension(_) | Item::Modifiers(_) => {}
        }
    }
    workgroup_size(program, out);
    sample_masks(program, out);
    size_arrays(program, out);
}

/// GLSL for Vulkan takes members in any order if each has an offset.
pub(super) fn sort_members<'a>(program: &'a Program<'a>, out: &mut Rewriter<'a, '_>) {
    for item in &program.ast.items {
        let Item::Block(block) = item else { continue };
        let placed = block.fields.iter().map(|field| {
            let span = field.modifiers.span.to(extent_of(field.declarators.last()?));
            Some((field.modifiers.layout.get(Qualifier::Offset)?, span))
        });
        let Some(placed) = placed.collect::<Option<Vec<_>>>().filter(|placed| !placed.is_sorted()) else {
            continue;
        };
        let mut sorted = placed.clone();
        sorted.sort();
        for ((_, old), (_, new)) in placed.into_iter().zip(sorted) {
            out.replace(old, program.at(new));
        }
    }
}

/// SkSL has no such block. Only the members that say more than their defaults are declared, each by itself.
fn per_vertex(program: &Program, out: &mut Rewriter, number: usize, block: &Record) {
    let mut kept = Vec::new();
    for field in block.fields {
        for declarator in field.declarators {
            if declarator.dimensions.iter().any(|dimension| dimension.size.is_some()) {
                kept.push(format!(
                    "{} float {};",
                    block.modifiers.flags.text(),
                    program.at(extent_of(declarator))
                ));
            } else if program.at(declarator.name.span) == "sk_Position"
                && (field.modifiers.flags | block.modifiers.flags).contains(Flags::INVARIANT)
            {
                kept.push("invariant sk_Position;".to_owned());
            }
        }
    }
    if kept.is_empty() {
        out.remove_item(number);
    } else {
        out.replace(program.extents[number], kept.join("\n"));
    }
}

/// GLSL takes the same size twice, and none for a size of 1.
fn workgroup_size(program: &Program, out: &mut Rewriter) {
    let mut sizes = FxHashSet::default();
    for (number, item) in program.ast.items.iter().enumerate() {
        let Item::Modifiers(modifiers) = item else { continue };
        let mut qualifiers = Qualifier::LOCAL_SIZES.into_iter().chain(Qualifier::LOCAL_SIZE_IDS);
        if qualifiers.any(|size| modifiers.layout.has(size)) && !sizes.insert(program.at(modifiers.span)) {
            out.remove(program.extents[number]);
        }
    }
    let first = program.ast.items.iter().position(|item| !matches!(item, Item::Extension(_)));
    let is_missing = sizes.is_empty() && Settings::of(&out.port.options).kind == Some(Kind::Compute);
    if let Some(first) = first.filter(|_| is_missing) {
        out.insert_above(program.extents[first], "layout(local_size_x = 1) in;\n");
    }
}

fn is_mask(name: &str) -> bool {
    matches!(name, "sk_SampleMask" | "sk_SampleMaskIn")
}

/// GLSL's masks are arrays of `int`, of which Vulkan's 32 samples need only the first. SkSL's are one `uint`.
fn sample_masks<'a>(program: &'a Program<'a>, out: &mut Rewriter) {
    for &used in
        program.variables.iter().filter(|variable| is_mask(variable.name)).flat_map(|mask| &mask.uses)
    {
        let Some(element) = program.parent(used).filter(|it| !program.facts(it).has_effects) else {
            continue;
        };
        let name = program.at(used.span);
        match element.kind {
            ExprKind::Index(..) if program.writer(element).is_some() => out.replace(element.span, name),
            ExprKind::Index(..) => out.replace(element.span, format!("int({name})")),
            _ if matches!(program.builtin_call(element), Some((".length", _))) => {
                out.replace(element.span, "1")
            }
            _ => {}
        }
    }
}

/// A global array without a size is as long as its constant indices need.
fn size_arrays(program: &Program, out: &mut Rewriter) {
    for item in &program.ast.items {
        let Item::Variables(all) = item else { continue };
        for declarator in all.declarators.iter().filter(|declarator| declarator.value.is_none()) {
            let mut dimensions = declarator.dimensions.iter().chain(all.ty.dimensions);
            let open: Option<Span> =
                dimensions.next().filter(|first| first.size.is_none()).map(|first| first.span);
            let Some((open, id)) = open.zip(program.declared_at(declarator.name.span)) else { continue };
            let array = &program.variables[id];
            let length = |used| match program.parent(used)?.kind {
                ExprKind::Index(_, index) => Some(program.number(index?)? + 1.0),
                _ => None,
            };
            let longest = array.uses.iter().try_fold(1.0, |longest, &used| Some(length(used)?.max(longest)));
            if let Some(longest) = longest.filter(|_| !is_mask(array.name)) {
                out.replace(open, format!("[{}]", Type::INT.literal(&[longest])));
            }
        }
    }
}
