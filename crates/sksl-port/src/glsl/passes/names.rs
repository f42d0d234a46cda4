//! Names and prototypes that SkSL would read in another way.
//!
//! Invariant: only what GLSL takes for the program's own is renamed. Calls of a built-in still go to it.

use sksl_ir::{Kind, Profile, catalogue};
use sksl_syntax::Flags;

use crate::glsl::dialect::Dialect;
use crate::glsl::model::Program;
use crate::glsl::rewriter::Rewriter;

/// Renames the functions and globals that have the name of a built-in function.
pub(super) fn rename<'a>(program: &'a Program<'a>, out: &mut Rewriter<'a, '_>) {
    let profile = Profile::widest(if out.port.is_strict { Kind::Shader } else { Kind::Fragment });
    let stages = [Kind::Fragment, Kind::Compute].map(|kind| Profile::widest(kind).extended());
    let profiles = if out.port.dialect == Dialect::Vulkan { &stages[..] } else { &[profile] };
    let is_builtin = |name| profiles.iter().any(|&profile| catalogue::is_function(name, profile));
    for function in program.functions.iter().filter(|function| is_builtin(function.name)) {
        let name = out.port.name(&format!("{}_", function.name));
        let declarations = function.declarations.iter().map(|declaration| declaration.name.span);
        for span in declarations.chain(function.calls.iter().map(|call| program.name_in(call))) {
            out.replace(span, &name);
        }
    }
    for global in program.variables.iter().filter(|it| it.is_global() && is_builtin(it.name)) {
        let name = out.port.name(&format!("{}_", global.name));
        if global.flags.contains(Flags::UNIFORM) {
            out.port.notes.push(format!("the uniform `{}` is now `{name}`", global.name));
        }
        for span in global.uses.iter().map(|used| program.name_in(used)).chain([global.span]) {
            out.replace(span, &name);
        }
    }
}

/// Skia takes the names of parameters from the prototype, and an older one refuses a prototype that comes late.
pub(super) fn match_prototypes<'a>(program: &'a Program<'a>, out: &mut Rewriter<'a, '_>) {
    for function in &program.functions {
        let Some(definition) = function.definition() else { continue };
        for prototype in function.declarations.iter().filter(|declaration| declaration.body.is_none()) {
            if prototype.header.start > definition.header.start {
                out.remove(program.extents[program.item_at(prototype.header)]);
                continue;
            }
            for (early, late) in prototype.parameters.iter().zip(definition.parameters) {
                let [first, second] =
                    [early, late].map(|it| (it.name.map(|name| name.name), it.modifiers.flags));
                if first != second {
                    out.replace(early.span, program.at(late.span));
                }
            }
        }
    }
}
