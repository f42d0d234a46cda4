//! What Android's `RuntimeShader` loads, but cannot give a value.

use sksl_syntax::{Diagnostics, Lint, Qualifier};

use crate::Program;

/// `setColorUniform` always passes four floats, and the other setters throw on a colour.
pub(super) fn check_colors(program: &Program, diagnostics: &mut Diagnostics) {
    let variables = program.globals.iter().map(|global| global.variable);
    for color in variables.filter(|variable| variable.layout.has(Qualifier::Color) && variable.ty.slots != 4)
    {
        diagnostics.lint_at(Lint::HostUniform, color.span, |lint| {
            lint.message(format!("Android cannot set the colour `{}`", color.name))
                .primary(color.span, format!("this is {:#}", color.ty))
                .note("`setColorUniform` passes exactly four components, and other setters throw on a colour")
                .help(match color.ty.is_array() {
                    true => "declare one `half4` for each colour, or remove `layout(color)`",
                    false => "declare it as a `half4`, and use its `.rgb`",
                })
        });
    }
}
