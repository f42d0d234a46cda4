//! Replaces the initializers of global constants.
//!
//! Invariant: a value is one expression on one line, so it can change nothing but its constant.

use sksl_syntax::ast::{Declarator, Item, Variables};
use sksl_syntax::{Code, Diagnostic, Diagnostics, Flags, Pages, PieceKind, Span, closest, scan};

use super::{Define, Linked};
use crate::sources::Segment;

pub(super) fn apply(linked: &mut Linked, defines: &[Define]) {
    let pages = Pages::default();
    let text = linked.sources.joined.clone();
    let ast = sksl_syntax::parse(&text, &pages, &mut Diagnostics::default());
    let globals = ast.items.iter().filter_map(|item| match item {
        Item::Variables(it) => Some((it.modifiers.flags, it.declarators)),
        Item::Struct(it) => Some((it.modifiers.flags, it.declarators)),
        _ => None,
    });
    let globals =
        globals.flat_map(|(flags, all)| all.iter().map(move |it| (flags.contains(Flags::CONST), it)));
    let name_of = |it: &Declarator| ast.names.text(it.name.name);
    let is_defined = |name: &str| defines.iter().any(|it| it.name == name);
    let mut replacements = Vec::new();
    for (at, define @ Define { name, value, is_optional }) in defines.iter().enumerate() {
        let error = |message: String| Diagnostic::error(Code::Define, message);
        let error = match globals.clone().find(|(_, it)| name_of(it) == name) {
            _ if defines[at + 1..].iter().any(|later| later.name == *name) => continue,
            Some((true, Declarator { value: Some(old), .. })) if is_expression(value) => {
                replacements.push((old.span, define));
                continue;
            }
            Some((true, it)) if it.value.is_some() => error(format!("cannot define `{name}` as `{value}`"))
                .primary(it.name.span, "the value must be one expression, on one line and without comments"),
            Some((false, it)) if !is_optional => error(format!("cannot define `{name}`"))
                .primary(it.name.span, "this is not a constant")
                .help("declare it `const`, with a default value"),
            // Another error has cost the constant its value, or its whole declaration.
            Some(_) => continue,
            None if ast.incomplete.is_some() => continue,
            None => {
                let constants = globals
                    .clone()
                    .filter(|(is_const, it)| *is_const && !is_defined(name_of(it)))
                    .map(|(_, it)| it);
                let meant = closest(name, constants.clone().map(name_of).take(1000));
                let error = error(format!("there is no global constant `{name}` to define"));
                match constants.clone().find(|it| Some(name_of(it)) == meant) {
                    _ if *is_optional => continue,
                    Some(it) => error.primary(it.name.span, "did you mean this one?"),
                    None => error
                        .primary(Span::default(), "")
                        .help(format!("declare it with a default value, as in `const int {name} = 1;`")),
                }
            }
        };
        linked.errors.push((None, error));
    }
    replacements.sort_by_key(|(span, _)| std::cmp::Reverse(*span));
    replacements.into_iter().for_each(|(span, define)| replace(linked, span, define));
}

fn is_expression(value: &str) -> bool {
    let (pages, mut sink) = (Pages::default(), Diagnostics::default());
    let declaration = format!("T v = {value};");
    let ast = sksl_syntax::parse(&declaration, &pages, &mut sink);
    let is_whole =
        matches!(ast.items[..], [Item::Variables(Variables { declarators: [_], broken: None, .. })]);
    is_whole
        && !value.contains(['\n', '\r'])
        && scan(value, 0).all(|it| it.kind != PieceKind::Comment && !matches!(it.text, ";" | "#"))
}

/// Puts the value of `define` at `span`, and moves all places after it.
fn replace(linked: &mut Linked, span: Span, Define { name, value, is_optional }: &Define) {
    let sources = &mut linked.sources;
    let at = sources.segments.partition_point(|it| it.start <= span.start) - 1;
    let old = sources.segments[at];
    let origin = Span {
        start: old.origin.start + (span.start - old.start),
        end: old.origin.start + (span.end - old.start),
    };
    if origin.end > old.origin.end {
        let error = Diagnostic::error(Code::Define, format!("cannot define `{name}`"));
        return linked.errors.push((None, error.primary(span, "its initializer does not lie in one file")));
    }
    let new = Span { end: span.start + value.len() as u32, ..span };
    let shift =
        |offset: &mut u32| *offset = if *offset >= span.end { *offset - span.end + new.end } else { *offset };
    sources.joined.replace_range(span.range(), value);
    sources.segments[at + 1..].iter_mut().for_each(|it| shift(&mut it.start));
    let before = Segment { origin: Span { end: origin.start, ..old.origin }, ..old };
    let after = Segment { start: new.end, origin: Span { start: origin.end, ..old.origin }, ..old };
    sources
        .segments
        .splice(at..=at, [before, Segment { start: new.start, origin, is_replaced: true, ..old }, after]);

    let of_errors = linked
        .errors
        .iter_mut()
        .flat_map(|(head, error)| head.iter_mut().chain(error.labels.iter_mut().map(|it| &mut it.span)));
    for place in of_errors.chain(linked.replaced.iter_mut().map(|(span, _)| span)) {
        [&mut place.start, &mut place.end].into_iter().for_each(shift);
    }
    let by = if *is_optional { " by `skslc.toml`" } else { "" };
    linked.replaced.push((new, format!("`{name}` is defined as `{value}`{by}, in place of this")));
}
