//! Functions that take a sampler. A child cannot be a parameter, so each gets a copy for each child that it reads.
//!
//! Invariant: callers come first, so a function is copied only once all its calls name globals.

use rustc_hash::FxHashSet;
use sksl_syntax::Span;

use crate::glsl::model::{Function, Meaning, Node, Program, Type, arguments};
use crate::glsl::rewriter::Rewriter;

/// Copies of copies multiply, so they end at this length of the program.
const MAX_LENGTH: usize = 1_000_000;

pub(super) fn specialise<'a>(program: &'a Program<'a>, out: &mut Rewriter<'a, '_>) {
    let takes_sampler = |function: &Function| function.parameters.iter().any(|&(ty, _)| ty == Type::SAMPLER);
    let all = program.functions.iter().filter(|function| takes_sampler(function));
    let waiting = FxHashSet::from_iter(
        all.clone().filter_map(Function::definition).map(|it| program.item_at(it.header)),
    );
    let is_ready =
        |it: &&Function| it.calls.iter().all(|call| !waiting.contains(&program.item_at(call.span)));
    let mut ready = Vec::new();
    for function in all.filter(is_ready).filter(|_| program.text.len() <= MAX_LENGTH) {
        ready.extend(Copies::of(program, function, out).map(|copies| (function, copies)));
    }
    // One call may be an argument of another.
    for &call in &program.exprs {
        let Meaning::Function(id) = program.facts(call).meaning else { continue };
        if let Some((_, copies)) = ready.iter().find(|(it, _)| std::ptr::eq(*it, &program.functions[id])) {
            let (samplers, others): (Vec<Node>, Vec<Node>) =
                arguments(call).iter().copied().partition(|it| program.ty(it) == Type::SAMPLER);
            let children = Vec::from_iter(samplers.iter().map(|it| program.at(program.name_in(it))));
            let name = copies.0.iter().find(|(list, _)| *list == children).map_or("", |(_, name)| name);
            out.replace(call.span, format!("{name}({})", out.arguments(&others)));
        }
    }
    for (function, copies) in ready {
        copies.write(program, function, out);
    }
}

/// For each copy, the children that its samplers are, and its name.
struct Copies<'a>(Vec<(Vec<&'a str>, String)>);

impl<'a> Copies<'a> {
    fn of(program: &Program<'a>, function: &Function<'a>, out: &mut Rewriter) -> Option<Self> {
        let mut lists = Vec::new();
        for call in &function.calls {
            let pairs =
                arguments(call).iter().zip(&function.parameters).filter(|(_, it)| it.0 == Type::SAMPLER);
            let names =
                pairs.map(|(it, _)| program.variable(it).filter(|it| it.is_global()).map(|it| it.name));
            let list: Vec<_> = names.collect::<Option<_>>()?;
            if !lists.contains(&list) {
                lists.push(list);
            }
        }
        let keeps_name =
            lists.len() == 1 && program.functions.iter().filter(|it| it.name == function.name).count() == 1;
        let named = |list: Vec<&'a str>| {
            let name = format!("{}_{}", function.name, list.join("_"));
            (list, if keeps_name { function.name.to_owned() } else { out.port.unique_name(&name) })
        };
        Some(Self(lists.into_iter().map(named).collect()))
    }

    fn write(&self, program: &Program<'a>, function: &Function<'a>, out: &mut Rewriter) {
        if self.0.is_empty() {
            out.port
                .notes
                .push(format!("dropped `{}`, which takes a sampler and is never called", function.name));
        }
        for declaration in &function.declarations {
            let item = program.item_at(declaration.header);
            let is_sampler = |number: &usize| function.parameters[*number].0 == Type::SAMPLER;
            let (samplers, others): (Vec<_>, Vec<_>) = (0..function.parameters.len()).partition(is_sampler);
            let others = Vec::from_iter(others.iter().map(|&at| program.at(declaration.parameters[at].span)))
                .join(", ");
            let mut copies = Vec::new();
            for (children, name) in &self.0 {
                out.overwrite(
                    Span { end: declaration.header.end, ..declaration.name.span },
                    format!("{name}({others})"),
                );
                for (&number, child) in samplers.iter().zip(children) {
                    let variable =
                        declaration.parameters[number].name.and_then(|name| program.declared_at(name.span));
                    let uses = variable.iter().flat_map(|&id| &program.variables[id].uses);
                    uses.for_each(|used| out.overwrite(used.span, (*child).to_owned()));
                }
                copies.push(out.text(program.extents[item]));
            }
            if copies.is_empty() {
                out.remove_item(item);
            } else {
                out.overwrite(program.extents[item], copies.join("\n\n"));
            }
        }
    }
}
