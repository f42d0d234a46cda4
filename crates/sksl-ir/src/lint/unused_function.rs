//! `unused-function`

use sksl_syntax::{Diagnostics, Lint};

use super::syntax::Syntax;
use super::uses::is_meant_to_be_unused;
use crate::Program;

pub(super) const EXPLANATION: &str = "
Nothing calls this function. It costs nothing at run time, but Skia still has to
read and check it whenever the shader is loaded, and a call may be missing.

Call it, remove it, or start its name with `_` to keep it on purpose. A file
without `main` is taken as a library, and gets no such warning.

This warns:

```glsl
half luma(half3 rgb) { return dot(rgb, half3(0.3, 0.6, 0.1)); }

half4 main(half4 color) {
    return half4(half3(color.g), color.a);
}
```

This works:

```glsl
half luma(half3 rgb) { return dot(rgb, half3(0.3, 0.6, 0.1)); }

half4 main(half4 color) {
    return half4(half3(luma(color.rgb)), color.a);
}
```
";

pub(super) fn check(program: &Program, syntax: &Syntax, diagnostics: &mut Diagnostics) {
    let Some(main) = program.main else { return };
    let mut is_called = vec![false; program.bodies.len()];
    program.mentioned.iter().chain([&main]).for_each(|id| is_called[id.index()] = true);
    for function in program.own_functions() {
        let decl = function.decl;
        if !is_called[decl.id.index()]
            && !is_meant_to_be_unused(decl.name)
            && let Some((written, text)) = syntax.function(function.span)
        {
            diagnostics.lint_at(Lint::UnusedFunction, written.name.span, |lint| {
                lint.message(format!("the function `{}` is never called", decl.name))
                    .primary(written.name.span, format!("nothing calls `{decl}`"))
                    .help("if that is intended, start its name with `_`")
                    .suggest("remove the function", [(text, String::new())])
            });
        }
    }
}
