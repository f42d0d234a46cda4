//! Replaces the initializers of global constants.
//!
//! Invariant: a value is one expression on one line, so it can change nothing but its constant.

use std::sync::Arc;

use sksl_syntax::ast::{Ast, Item, Variables};
use sksl_syntax::{Code, Diagnostic, Diagnostics, Flags, Pages, PieceKind, Span, Splicer, closest, scan};

use super::linked::{LinkError, Linked};
use crate::Define;

/// The most constants that a misspelt name is compared with.
const MAX_COMPARED: usize = 1000;

struct Global<'a> {
    name: &'a str,
    name_span: Span,
    is_const: bool,
    initializer: Option<Span>,
}

pub(super) fn apply(mut linked: Linked, defines: &[Define]) -> Linked {
    if defines.is_empty() {
        return linked;
    }
    let map = Arc::clone(&linked.map);
    let pages = Pages::default();
    let ast = sksl_syntax::parse(map.text(), &pages, &mut Diagnostics::default());
    let globals = globals_of(&ast);
    let mut replacements = Vec::new();
    for (number, define @ Define { name, value, is_optional }) in defines.iter().enumerate() {
        if defines[number + 1..].iter().any(|later| later.name == *name) {
            continue;
        }
        let refusal = || Diagnostic::error(Code::Define, format!("cannot define `{name}`"));
        let error = match globals.iter().find(|global| global.name == name) {
            Some(Global { is_const: true, initializer: Some(_), name_span, .. }) if !is_expression(value) => {
                Diagnostic::error(Code::Define, format!("cannot define `{name}` as `{value}`"))
                    .primary(*name_span, "the value must be one expression, on one line and without comments")
            }
            Some(&Global { is_const: true, initializer: Some(old), .. }) => {
                if Arc::ptr_eq(map.file_at(old.start), map.file_at(old.end.saturating_sub(1))) {
                    replacements.push((old, define));
                    continue;
                }
                refusal().primary(old, "its initializer does not lie in one file")
            }
            Some(Global { is_const: false, name_span, .. }) if !is_optional => refusal()
                .primary(*name_span, "this is not a constant")
                .help("declare it `const`, with a default value"),
            None if !is_optional && ast.incomplete.is_none() => no_such_constant(name, &globals, defines),
            // Nothing is asked of this shader, or another error has cost it the constant or its value.
            Some(_) | None => continue,
        };
        linked.errors.push(error.into());
    }
    replacements.sort_by_key(|&(old, _)| old);
    replace(linked, &replacements)
}

fn globals_of<'a>(ast: &'a Ast) -> Vec<Global<'a>> {
    let declarations = ast.items.iter().filter_map(|item| match item {
        Item::Variables(variables) => Some((variables.modifiers.flags, variables.declarators)),
        Item::Struct(record) => Some((record.modifiers.flags, record.declarators)),
        Item::Version(..) | Item::Extension(_) | Item::Modifiers(_) | Item::Function(_) | Item::Block(_) => {
            None
        }
    });
    let globals = declarations.flat_map(|(flags, declarators)| {
        declarators.iter().map(move |declarator| Global {
            name: ast.names.text(declarator.name.name),
            name_span: declarator.name.span,
            is_const: flags.contains(Flags::CONST),
            initializer: declarator.value.as_ref().map(|value| value.span),
        })
    });
    globals.collect()
}

fn no_such_constant(name: &str, globals: &[Global], defines: &[Define]) -> Diagnostic {
    let is_defined = |global: &Global| defines.iter().any(|define| define.name == global.name);
    let mut constants = globals.iter().filter(|global| global.is_const && !is_defined(global));
    let meant = closest(name, constants.clone().map(|constant| constant.name).take(MAX_COMPARED));
    let error = Diagnostic::error(Code::Define, format!("there is no global constant `{name}` to define"));
    match constants.find(|constant| Some(constant.name) == meant) {
        Some(constant) => error.primary(constant.name_span, "did you mean this one?"),
        None => error
            .primary(Span::default(), "")
            .help(format!("declare it with a default value, as in `const int {name} = 1;`")),
    }
}

fn is_expression(value: &str) -> bool {
    let pages = Pages::default();
    let declaration = format!("T v = {value};");
    let ast = sksl_syntax::parse(&declaration, &pages, &mut Diagnostics::default());
    matches!(ast.items[..], [Item::Variables(Variables { declarators: [_], broken: None, .. })])
        && !value.contains(['\n', '\r'])
        && scan(value, 0).all(|piece| piece.kind != PieceKind::Comment && !matches!(piece.text, ";" | "#"))
}

/// Splices the text again, with each define's value in the stead of its span. The spans are in order.
fn replace(Linked { map, mut errors, .. }: Linked, replacements: &[(Span, &Define)]) -> Linked {
    let mut splicer = Splicer::new(map.shader());
    let mut define_notes = Vec::new();
    let mut copied = 0;
    for &(old, Define { name, value, is_optional }) in replacements {
        splicer.append(&map, Span { start: copied, end: old.start });
        let new = splicer.replace(map.locate(old), value);
        let by = if *is_optional { " by `skslc.toml`" } else { "" };
        define_notes.push((new, format!("`{name}` is defined as `{value}`{by}, in place of this")));
        copied = old.end;
    }
    splicer.append(&map, Span::new(copied as usize, map.text().len()));

    let moved = |offset: u32| match replacements.iter().rposition(|(old, _)| old.end <= offset) {
        Some(last) => define_notes[last].0.end + (offset - replacements[last].0.end),
        None => offset,
    };
    for span in errors.iter_mut().flat_map(LinkError::spans_mut) {
        *span = Span { start: moved(span.start), end: moved(span.end) };
    }
    Linked { map: Arc::new(splicer.finish()), errors, define_notes }
}
