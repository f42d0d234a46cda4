//! Offers to move the fragment program's loose uniforms into a block with a binding of its own.
//!
//! Invariant: the fix renumbers nothing else. The resources that would slide into the freed binding get their
//! present numbers written down, and the result is compiled to see that they have kept them.

use std::collections::BTreeSet;

use sksl::Reflection;
use sksl::reflection::BindingKind;
use sksl_syntax::{Diagnostic, PieceKind, Qualifier, Span, edits, scan};

use crate::bindings::Resource;
use crate::pair::{Edits, Pair};

/// Adds the fix to `lint`, or else says what to do.
pub(crate) fn offer(lint: Diagnostic, pair: &Pair, binding: u32) -> Diagnostic {
    let text = pair.fragment.outline.map.text();
    let mut name = "FragmentUniforms".to_owned();
    while text.contains(&name) {
        name.push('_');
    }
    let header = format!("layout(binding = {binding}) uniform {name}");
    match fix(pair, &header, &name) {
        Some(edits) => lint.suggest(format!("put these in a block at binding {binding}"), edits),
        None => lint.help(format!("put these in a block: `{header} {{ ... }};`")),
    }
}

fn fix(pair: &Pair, header: &str, name: &str) -> Option<Edits> {
    let (text, before) = (pair.fragment.outline.map.text(), &pair.fragment.reflection);
    let globals = before.uniforms().iter().filter_map(|uniform| pair.fragment.outline.global(uniform.name()));
    let starts = BTreeSet::from_iter(globals.map(|global| global.start));
    let declarations =
        starts.into_iter().map(|start| declaration(text, start)).collect::<Option<Vec<_>>>()?;
    let fields =
        String::from_iter(declarations.iter().map(|&span| format!("    {}\n", as_field(text, span))));
    let block = format!("{header} {{\n{}}};", fields.replace("\r\n", "\n"));
    let pins = pins(pair)?;
    // The block must come after the types that it uses, and before the functions that use it.
    [declarations.first()?, declarations.last()?].into_iter().find_map(|home| {
        let others = declarations.iter().filter(|span| *span != home).map(|&span| edits::removal(text, span));
        let mut all =
            Vec::from_iter(others.chain([(*home, edits::lines_like(text, &block))]).chain(pins.clone()));
        all.sort_by_key(|(span, _)| *span);
        // Removals on one line may claim the same space.
        (1..all.len()).for_each(|at| all[at].0.start = all[at].0.start.max(all[at - 1].0.end));
        keeps_other_bindings(before, &pair.after(&all)?, name).then_some(all)
    })
}

/// The declaration at `start`, with a comment that ends its line.
fn declaration(text: &str, start: u32) -> Option<Span> {
    let mut pieces = scan(text, start as usize).skip_while(|piece| piece.text != ";");
    let end = pieces.next()?.span.end;
    let is_on_the_line = |at: u32| !text[end as usize..at as usize].contains('\n');
    let comment =
        pieces.next().filter(|next| next.kind == PieceKind::Comment && is_on_the_line(next.span.start));
    let whole = &text[start as usize..comment.map_or(end, |comment| comment.span.end) as usize];
    Some(Span::new(start as usize, start as usize + whole.trim_end().len()))
}

/// A declaration without its `uniform`.
fn as_field(text: &str, span: Span) -> String {
    let whole = &text[span.range()];
    let keyword =
        scan(whole, 0).find(|piece| piece.text == "uniform").map_or(0..0, |piece| piece.span.range());
    [&whole[..keyword.start], whole[keyword.end..].trim_start()].concat()
}

/// The edits that write down each binding of set 0 that the compiler has chosen.
fn pins(pair: &Pair) -> Option<Edits> {
    let (reflection, mut pins) = (&pair.fragment.reflection, Edits::new());
    for binding in reflection.bindings().iter().filter(|binding| binding.set() == 0) {
        let resource = Resource::new(&pair.fragment, binding);
        if resource.is_loose() || resource.is_numbered() {
            continue;
        }
        let (global, number) = (resource.global.filter(|global| global.is_alone)?, binding.binding());
        if !resource.is_half() {
            pins.push(global.with_layout(&format!("binding = {number}")));
        } else if binding.kind() == BindingKind::Sampler {
            let texture =
                reflection.binding(&format!("{}texture", binding.name().strip_suffix("sampler")?))?;
            let entries = format!("webgpu, texture = {}, sampler = {number}", texture.binding());
            pins.push(
                global
                    .entry(Qualifier::Binding)
                    .map_or_else(|| global.with_layout(&entries), |old| (old, entries.clone())),
            );
        }
    }
    Some(pins)
}

fn keeps_other_bindings(before: &Reflection, after: &Reflection, block: &str) -> bool {
    let slots = |reflection: &Reflection, except: &str| {
        let others = reflection.bindings().iter().filter(|binding| binding.name() != except);
        Vec::from_iter(others.map(|binding| (binding.name().to_owned(), binding.set(), binding.binding())))
    };
    before.uniform_block().is_some_and(|loose| slots(before, loose.name()) == slots(after, block))
}
