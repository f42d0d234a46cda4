//! `unused-uniform`

use sksl_syntax::{Diagnostic, Diagnostics, Flags, Lint};

use super::syntax::Syntax;
use super::uses::{is_meant_to_be_unused, is_resource, is_used_implicitly};
use crate::{Program, Variable};

pub(super) const EXPLANATION: &str = "
The host supplies this uniform or child, and the shader never looks at it.
Often a fixed number still stands where the uniform was meant to.

Use it, or remove it from both the shader and the host: it keeps its place among
the uniforms even when unused, so removing it moves those after it. If the host
sets it for every shader, put `// skslc: allow(unused-uniform)` above it. A file
without `main` gets no such warning.

This warns:

```glsl
uniform half opacity;

half4 main(half4 color) {
    return color * 0.5;
}
```

This works:

```glsl
uniform half opacity;

half4 main(half4 color) {
    return color * opacity;
}
```
";

pub(super) fn check(program: &Program, _: &Syntax, diagnostics: &mut Diagnostics) {
    if program.main.is_none() {
        return;
    }
    for variable in program.globals.iter().map(|global| global.variable) {
        if program.usage(variable).mentions == 0
            && (variable.flags.contains(Flags::UNIFORM) || is_resource(variable))
            && !is_meant_to_be_unused(variable.display_name())
            && !is_used_implicitly(variable)
        {
            diagnostics.lint_at(Lint::UnusedUniform, variable.span, |lint| unused_uniform(lint, variable));
        }
    }
}

#[cold]
fn unused_uniform(lint: Diagnostic, variable: &Variable) -> Diagnostic {
    let (what, effect) = match variable.ty.without_array().as_opaque() {
        Some(opaque) if opaque.is_child() => ("child", "renumbers the children after it"),
        Some(opaque) if opaque.is_combined_sampler() || opaque.is_sampler() => {
            ("sampler", "changes the bindings")
        }
        Some(_) => ("texture", "changes the bindings"),
        None if variable.ty.is_block() => ("uniform block", "changes the bindings"),
        None => ("uniform", "changes the layout of the uniforms"),
    };
    lint.message(format!("the {what} `{}` is never used", variable.display_name()))
        .primary(variable.span, "declared here")
        .note(format!("removing it {effect}, so the host must change too"))
        .help("remove it, or keep it with the comment `// skslc: allow(unused-uniform)`")
}
