//! The checks on all globals together.

use rustc_hash::FxHashMap;
use sksl_syntax::{Code, Diagnostic, Diagnostics, Lint, Qualifier, Span};

use crate::{Feature, Program, Variable};

/// Skia's limit on the slots of one function's variables, and of an effect's globals.
pub(super) const MAX_SLOTS: u32 = 99_999;

/// Skia refuses two blocks with one binding. Other resources that share one get a warning, as blocks do in GLSL.
pub(super) fn check_bindings(program: &Program, diagnostics: &mut Diagnostics) {
    let (mut blocks, mut resources) = (FxHashMap::default(), FxHashMap::default());
    for variable in program.globals.iter().map(|global| global.variable) {
        let (Some(binding), set) =
            (variable.layout.entry(Qualifier::Binding), variable.layout.get(Qualifier::Set))
        else {
            continue;
        };
        let describe = |diagnostic: Diagnostic, (first, span): (&Variable, Span)| {
            let (a, b) = (first.display_name(), variable.display_name());
            diagnostic
                .message(format!(
                    "`{a}` and `{b}` both have set {}, binding {}",
                    set.unwrap_or(0),
                    binding.value
                ))
                .primary(binding.span, "taken again here")
                .secondary(span, "first taken here")
                .help("give one of them another binding, or none, and it gets a free one")
        };
        let this = (variable, binding.span);
        let is_exclusive = variable.ty.is_block() && !program.profile.allows(Feature::VulkanDeclarations);
        if let Some(first) = is_exclusive.then(|| blocks.insert((set, binding.value), this)).flatten() {
            diagnostics.error(describe(Diagnostic::error(Code::DuplicateBinding, ""), first));
        } else if (variable.ty.is_block() || variable.ty.without_array().as_opaque().is_some())
            && let Some(first) = resources.insert((set.unwrap_or(0), binding.value), this)
        {
            diagnostics.lint(Lint::SharedBinding, |lint| describe(lint, first));
        }
    }
}

pub(super) fn check_slots(program: &Program, diagnostics: &mut Diagnostics) {
    let mut slots = 0;
    let over = program.globals.iter().filter(|_| !program.profile.allows(Feature::UnlimitedGlobals)).find(
        |global| {
            slots += global.variable.ty.slots;
            slots > MAX_SLOTS
        },
    );
    if let Some(global) = over {
        let error = Diagnostic::error(Code::Limit, "the globals of this effect are too large")
            .primary(global.variable.span, "with this, they have more than 99,999 scalars")
            .help("keep large data in an image, and read it through a child");
        diagnostics.error(error.kind_dependent());
    }
}

pub(super) fn check_local_size(program: &Program, diagnostics: &mut Diagnostics) {
    let is_missing = program.local_size == [None; 3] && program.stage.local_size_ids == [None; 3];
    if program.profile.allows(Feature::Workgroups) && is_missing {
        let main = program.main.map_or(Span::default(), |main| program.function(main).span);
        let error = Diagnostic::error(Code::LocalSize, "a compute program needs a workgroup size")
            .primary(main, "")
            .help("declare one, as in `layout(local_size_x = 64) in;`");
        diagnostics.error(error.kind_dependent());
    }
}
