//! `non-uniform-index`
//!
//! Invariant: a program without a run-time index into an array of blocks or of push constants costs one
//! look at each global. A variable is followed as a whole, so it varies if any part of it does.

mod flow;
mod graph;
mod state;

use sksl_syntax::{Diagnostic, Diagnostics, Flags, Lint};

use super::syntax::Syntax;
use crate::{Kind, Program};
use flow::{Index, MAX_GLOBALS, Summary, VARYING};
use graph::Sources;

pub(super) const EXPLANATION: &str = "
Vulkan wants all invocations of a draw, or of a workgroup, to choose the same
element of an array of blocks or textures, or of an array in the push constants.
This index depends on something that each invocation has for itself, such as an
input. Many devices then use one invocation's element for its neighbours too.

Put the array inside one `uniform` or `buffer` block, where any index will do.
An array of push constants can also be copied into a local variable first.

This warns:

```glsl
uniform Material { half4 color; } materials[4];
flat in int id;

void main() {
    sk_FragColor = materials[id].color;
}
```

This works:

```glsl
struct Material { half4 color; };
uniform Materials { Material materials[4]; };
flat in int id;

void main() {
    sk_FragColor = materials[id].color;
}
```
";

pub(super) fn check(program: &Program, _: &Syntax, diagnostics: &mut Diagnostics) {
    let mut globals = program.globals.iter().map(|global| global.variable);
    if globals.any(|global| program.usage(global).indexed && flow::needs_uniform_indices(global)) {
        check_indices(program, diagnostics);
    }
}

#[cold]
fn check_indices(program: &Program, diagnostics: &mut Diagnostics) {
    let is_alone = program.local_size.iter().all(|size| size.unwrap_or(1) == 1);
    if program.kind() == Kind::Compute && is_alone && program.stage.local_size_ids == [None; 3] {
        return;
    }
    // What differs between invocations in each function, as its callers are reached.
    let mut varying = vec![VARYING; program.bodies.len()];
    let (summaries, parameters) = summarize(program);
    if let Some(main) = program.main {
        varying[main.index()] |= parameters;
    }
    let mut found = Vec::new();
    for function in program.call_order.iter().rev() {
        let (summary, here) = (&summaries[function.index()], varying[function.index()]);
        for (callee, passed) in &summary.calls {
            for (sources, bit) in passed.iter().zip(0..Sources::BITS) {
                varying[callee.index()] |= Sources::from(sources & here != 0) << bit;
            }
        }
        found.extend(summary.indices.iter().filter(|(_, sources)| sources & here != 0));
    }
    found.sort_by_key(|(index, _)| index.span);
    for (index, _) in found {
        diagnostics.lint_at(Lint::NonUniformIndex, index.span, |lint| describe(lint, index));
    }
}

/// The summary of each function, and the sources that are parameters.
fn summarize<'a>(program: &Program<'a>) -> (Vec<Summary<'a>>, Sources) {
    let used = program.bodies.iter().flatten().flat_map(|function| &function.facts.globals);
    let mut globals: Vec<_> = used
        .map(|&(global, _)| global)
        .filter(|global| program.usage(global).writes > 0)
        .filter(|global| !global.flags.intersects(Flags::BUFFER | Flags::WORKGROUP))
        .map(|global| global.id)
        .collect();
    globals.sort_unstable();
    globals.dedup();
    globals.truncate(MAX_GLOBALS);

    let mut summaries: Vec<_> = program.bodies.iter().map(|_| Summary::default()).collect();
    for &function in &program.call_order {
        summaries[function.index()] = flow::summarize(program.function(function), &globals, &summaries);
    }
    (summaries, Sources::MAX << (1 + globals.len()))
}

fn describe(lint: Diagnostic, index: &Index) -> Diagnostic {
    let (what, help) = if index.array.ty.as_handle().is_some() {
        (
            "an array of textures or samplers",
            "use one texture with layers, or choose with `if` and constant indices",
        )
    } else if index.array.ty.is_array() {
        ("an array of blocks", "declare one block that holds an array of structs")
    } else {
        ("an array of push constants", "copy the array into a local variable, and index that")
    };
    lint.message(format!("this index into {what} can differ between invocations"))
        .primary(index.span, "Vulkan leaves the access undefined unless all invocations agree on it")
        .secondary(index.array.span, "declared here")
        .help(help)
}
