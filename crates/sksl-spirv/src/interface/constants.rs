//! The specialisation constants.

use sksl_ir::{Feature, Scalar};
use sksl_syntax::Qualifier;

use super::builder::Builder;
use super::value::Constant;

impl Builder<'_, '_> {
    pub(super) fn add_constants(&mut self) {
        if !self.program.profile.allows(Feature::Specialization) {
            return;
        }
        // The parts of `sk_WorkGroupSize` are globals too, but no text declares them.
        let mut globals = Vec::from_iter(self.program.globals.iter().enumerate());
        globals.sort_by_key(|(_, global)| global.variable.span.range().is_empty());
        for (number, global) in globals {
            let (variable, default) = (global.variable, global.value.and_then(|value| value.number()));
            if let (Some(id), Some(scalar), Some(default)) =
                (variable.layout.get(Qualifier::ConstantId), variable.ty.as_scalar(), default)
            {
                let name = self.name(variable.name);
                self.interface.constants.push(Constant { name, global: Some(number), id, scalar, default });
            }
        }
        for (axis, id) in self.program.stage.local_size_ids.into_iter().enumerate() {
            let Some(id) = id else { continue };
            let name = self.name(Qualifier::LOCAL_SIZES[axis].text());
            let default = self.interface.workgroup_size[axis].into();
            self.interface.constants.push(Constant { name, global: None, id, scalar: Scalar::Uint, default });
        }
    }
}
