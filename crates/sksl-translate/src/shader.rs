//! What every language's writer starts from.

use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};

use crate::language::Language;
use crate::refusal::Refusal;
use crate::slots::Resource;

/// A module that is ready to be written.
pub(crate) struct Shader<'a> {
    pub module: naga::Module,
    pub info: ModuleInfo,
    pub resources: Vec<Resource<'a>>,
}

impl Shader<'_> {
    pub fn entry_point(&self) -> &naga::EntryPoint {
        &self.module.entry_points[0]
    }

    pub fn uses(&self, resource: &Resource) -> bool {
        !self.info.get_entry_point(0)[resource.global].is_empty()
    }

    pub fn has_builtin(&self, builtin: naga::BuiltIn) -> bool {
        let function = &self.entry_point().function;
        let members = match function.result.as_ref().map(|result| &self.module.types[result.ty].inner) {
            Some(naga::TypeInner::Struct { members, .. }) => &members[..],
            _ => &[],
        };
        let bindings = function.arguments.iter().map(|argument| &argument.binding);
        bindings
            .chain(members.iter().map(|member| &member.binding))
            .chain(function.result.iter().map(|result| &result.binding))
            .any(|binding| *binding == Some(naga::Binding::BuiltIn(builtin)))
    }

    /// Refuses `sk_PointSize`, for a language whose points are one pixel wide.
    pub fn refuse_point_size(&self, language: Language) -> Result<(), Refusal> {
        if !self.has_builtin(naga::BuiltIn::PointSize) {
            return Ok(());
        }
        let message = format!("{} has no `sk_PointSize`", language.name());
        Err(Refusal::lacks("sk_PointSize", message, "draw larger points as pairs of triangles"))
    }
}

pub(crate) fn validate(module: &naga::Module) -> Result<ModuleInfo, Refusal> {
    let mut validator = Validator::new(ValidationFlags::all(), Capabilities::all());
    Ok(validator.validate(module).map_err(|error| error.into_inner())?)
}
