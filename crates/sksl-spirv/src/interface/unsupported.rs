//! Refuses what the language accepts, but Vulkan lacks.

use sksl_ir::{Kind, Scalar, Ty, Variable};
use sksl_syntax::{Code, Diagnostic, Flags, Qualifier};

use super::builder::Builder;
use crate::module::MAX_PARAMETERS;
use crate::plan::is_bound;

impl<'a> Builder<'a, '_> {
    pub(super) fn check_global(&mut self, variable: &Variable) {
        if variable.flags.contains(Flags::PIXEL_LOCAL) {
            self.refuse("Vulkan has no pixel-local storage", variable.span, "declared `pixel_local`");
        } else if variable.layout.has(Qualifier::Metal) && !variable.ty.is_block() {
            let message = "a variable for Metal cannot be compiled to SPIR-V";
            self.refuse(message, variable.span, "declared `layout(metal)`");
        }
    }

    pub(super) fn check_reachable_code(&mut self) {
        let (kind, returns) = (self.program.kind(), self.main.decl.returns);
        let colors = [Scalar::Half, Scalar::Float].map(|scalar| Ty::vector(scalar, 4));
        if !returns.is_void() && !colors.contains(&returns) {
            self.refuse(
                format!("`main` cannot return {returns:#}"),
                self.main.span,
                "return a `half4` or nothing",
            );
        }
        let has_pixels = !matches!(kind, Kind::Vertex | Kind::Compute);
        for function in &self.plan.reachable {
            for &(intrinsic, span) in function.facts.fragment_only.iter().filter(|_| !has_pixels) {
                let message = format!("`{}` cannot run in {}", intrinsic.name(), kind.describe());
                self.refuse(message, span, "only a fragment program has neighbouring pixels and attachments");
            }
            if let Some((ty, span)) = function.facts.uncopyable {
                let message = format!("a whole `{ty}` cannot be copied or compared");
                self.refuse(message, span, "work on its parts instead");
            }
            if function.parameters.len() > MAX_PARAMETERS {
                let message = format!("a function has at most {MAX_PARAMETERS} parameters in SPIR-V");
                let error = Diagnostic::error(Code::ModuleTooLarge, message);
                self.errors.push(error.primary(function.span, "pass a struct instead"));
            }
            for parameter in function.parameters.iter().filter(|parameter| is_bound(parameter.ty)) {
                if !parameter.flags.contains(Flags::OUT) && self.program.usage(parameter).writes > 0 {
                    let message =
                        format!("{:#} cannot be copied, so this parameter cannot be changed", parameter.ty);
                    self.refuse(message, parameter.span, "declare it `inout` to change the original");
                }
            }
        }
    }
}
