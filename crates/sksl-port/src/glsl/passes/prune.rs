//! Drops what cannot be ported, if the picture does not need it.
//!
//! Invariant: code that can be ported stays, reached or not, unless it needs something that is dropped.

use rustc_hash::FxHashMap;
use sksl_ir::{Arenas, IrGenerator, Kind, Scalar};
use sksl_syntax::ast::{Item, StmtKind};
use sksl_syntax::{Diagnostics, Flags, Severity, Span, scan};

use crate::glsl::model::{Meaning, Program, Storage, Type};
use crate::glsl::rewriter::Rewriter;

/// Drops the unused code that has a `uint`.
pub(super) fn unsigned<'a>(program: &'a Program<'a>, out: &mut Rewriter<'a, '_>) {
    let is_fault = |ty: Type| Type::of(ty.element).is(Scalar::Uint);
    let values = program.exprs.iter().filter(|expr| is_fault(program.ty(expr))).map(|expr| expr.span);
    let declarations =
        program.declarations.iter().filter(|it| is_fault(it.ty)).map(|it| it.type_name.name.span);
    drop_faulty(program, out, &Vec::from_iter(values.chain(declarations)), out.port.dialect.entry());
}

/// Drops the unused code that the checker refuses.
pub(super) fn refused<'a>(program: &'a Program<'a>, out: &mut Rewriter<'a, '_>) {
    if !out.port.prelude.is_empty() {
        // The checker would refuse each use of the prelude.
        return;
    }
    let (arenas, mut diagnostics) = (Arenas::default(), Diagnostics::default());
    IrGenerator::run(program.ast.clone(), Kind::Shader, &arenas, &mut diagnostics);
    let errors = diagnostics.finish().into_iter().filter(|found| found.severity == Severity::Error);
    let lasting = errors.filter(|error| error.fixes.iter().all(|fix| !fix.safe));
    drop_faulty(program, out, &Vec::from_iter(lasting.filter_map(|error| error.span())), "main");
}

/// Drops the code around `faults` that the function `entry` does not reach, and the helpers that only it used.
fn drop_faulty<'a>(program: &'a Program<'a>, out: &mut Rewriter<'a, '_>, faults: &[Span], entry: &str) {
    let roots = program.functions.iter().filter(|it| it.name == entry).flat_map(|it| &it.declarations);
    let roots = Vec::from_iter(roots.map(|root| program.item_at(root.header)));
    if roots.is_empty() || faults.is_empty() {
        return;
    }
    let (needs, users) = references(program);
    let is_reached = closure(&needs, roots);
    let faulty = faults.iter().map(|&fault| program.item_at(fault)).filter(|&item| !is_reached[item]);
    let mut is_dropped = closure(&users, faulty.collect());
    for item in (0..is_dropped.len()).rev() {
        let name = name_of(program, item);
        let is_left_over = !users[item].is_empty() && users[item].iter().all(|&user| is_dropped[user]);
        if is_dropped[item] && !out.port.has_added(name) {
            let note = format!("dropped `{name}`, which cannot be ported and is never used");
            if out.port.notes.last() != Some(&note) {
                out.port.notes.push(note);
            }
        }
        is_dropped[item] |= is_left_over && !is_reached[item] && out.port.has_added(name);
    }
    (0..is_dropped.len()).filter(|&item| is_dropped[item]).for_each(|item| out.remove_item(item));
    drop_unused_locals(program, out, faults, &is_dropped);
}

/// A derivative that only chose a texture's level is left in a variable that nothing reads.
fn drop_unused_locals(program: &Program, out: &mut Rewriter, faults: &[Span], is_dropped: &[bool]) {
    for stmt in program.stmts.iter().filter(|stmt| !is_dropped[program.item_at(stmt.span)]) {
        let StmtKind::Variables(all) = stmt.kind else { continue };
        let locals = all
            .declarators
            .iter()
            .filter_map(|it| program.declared_at(it.name.span))
            .map(|id| &program.variables[id]);
        let (idle, needed): (Vec<_>, Vec<_>) = locals.partition(|local| {
            let is_faulty = |value: Span| faults.iter().any(|&fault| value.contains(fault));
            local.uses.is_empty()
                && local.initializer.is_some_and(|it| !program.facts(it).has_effects && is_faulty(it.span))
        });
        if needed.is_empty() && !out.is_bare_body(stmt) {
            out.remove(stmt.span);
        } else if !all.modifiers.flags.contains(Flags::CONST) {
            idle.iter()
                .filter_map(|it| Some(Span { start: it.span.end, ..it.initializer?.span }))
                .for_each(|it| out.replace(it, ""));
        }
        let notes = idle.iter().map(|local| {
            format!("dropped the value of `{}`, which cannot be ported and is never used", local.name)
        });
        out.port.notes.extend(notes);
    }
}

fn name_of<'a>(program: &Program<'a>, item: usize) -> &'a str {
    program.at(match program.ast.items[item] {
        Item::Function(function) => function.name.span,
        Item::Variables(all) => all.declarators.first().map_or(all.ty.name.span, |first| first.name.span),
        Item::Struct(record) | Item::Block(record) => record.name.span,
        Item::Version(..) | Item::Extension(_) | Item::Modifiers(_) => program.extents[item],
    })
}

/// For each item, those that it needs, and those that need it.
fn references(program: &Program) -> (Vec<Vec<usize>>, Vec<Vec<usize>>) {
    let mut pairs = Vec::new();
    for expr in &program.exprs {
        match program.facts(expr).meaning {
            Meaning::Variable(id) if program.variables[id].storage == Storage::Global => {
                pairs.push((expr.span, program.variables[id].span))
            }
            Meaning::Function(id) => pairs.push((expr.span, program.functions[id].declarations[0].header)),
            _ => {}
        }
    }
    for pair in program.functions.iter().flat_map(|function| function.declarations.windows(2)) {
        pairs.extend([(pair[0].header, pair[1].header), (pair[1].header, pair[0].header)]);
    }
    let structs: FxHashMap<_, _> =
        program.structs.iter().map(|(&name, record)| (name, record.span)).collect();
    pairs.extend(scan(program.text, 0).filter_map(|word| Some((word.span, *structs.get(word.text)?))));
    let (mut needs, mut users) =
        (vec![Vec::new(); program.extents.len()], vec![Vec::new(); program.extents.len()]);
    for [user, needed] in
        pairs.into_iter().map(|(user, needed)| [user, needed].map(|span| program.item_at(span)))
    {
        if user != needed {
            needs[user].push(needed);
            users[needed].push(user);
        }
    }
    (needs, users)
}

/// Which items the `edges` lead to from those that are `waiting`.
fn closure(edges: &[Vec<usize>], mut waiting: Vec<usize>) -> Vec<bool> {
    let mut is_found = vec![false; edges.len()];
    while let Some(item) = waiting.pop() {
        if !std::mem::replace(&mut is_found[item], true) {
            waiting.extend(&edges[item]);
        }
    }
    is_found
}
