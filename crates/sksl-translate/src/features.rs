//! The features of the Vulkan extension that a `webgpu` module can have, but not every language.
//!
//! Invariant: what one of naga's writers would leave out is refused here, by the name that the source has for it.

use naga::{Expression, Module, Span};
use sksl::reflection::Reflection;

use crate::language::Language;
use crate::refusal::Refusal;

pub(super) fn check(module: &Module, reflection: &Reflection, language: Language) -> Result<(), Refusal> {
    if module.entry_points[0].early_depth_test.is_some() && language == Language::Wgsl {
        let help =
            "remove it; a device tests early by itself unless the program discards or writes to memory";
        return Err(Refusal::lacks(
            "early_fragment_tests",
            "WGSL has no `early_fragment_tests`".into(),
            help,
        ));
    }
    let has_point_coord = reflection.inputs().iter().any(|input| input.name() == "sk_PointCoord");
    if has_point_coord && matches!(language, Language::Wgsl | Language::Hlsl) {
        let message = format!("{} has no `sk_PointCoord`", language.name());
        return Err(Refusal::lacks(
            "sk_PointCoord",
            message,
            "draw quads, and pass their corners as a variable",
        ));
    }
    Ok(())
}

/// naga does not read which constants give the workgroup's size.
pub(super) fn specialize_workgroup_size(module: &mut Module, reflection: &Reflection) {
    let extents = reflection.workgroup_size_ids().map(|id| {
        let (constant, _) =
            module.overrides.iter().find(|(_, constant)| id.is_some() && constant.id.map(u32::from) == id)?;
        Some(module.global_expressions.append(Expression::Override(constant), Span::UNDEFINED))
    });
    module.entry_points[0].workgroup_size_overrides = Some(extents).filter(|extents| extents != &[None; 3]);
}
