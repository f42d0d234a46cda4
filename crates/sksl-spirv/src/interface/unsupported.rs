//! Refuses what the language accepts, but Vulkan or WebGPU lacks.

use rustc_hash::FxHashMap;
use sksl_ir::{BuiltinVariable, Kind, Opaque, Scalar, Storage, Ty, Variable};
use sksl_syntax::{Code, Diagnostic, Flags, Qualifier, Span};

use super::builder::{Builder, unsupported};
use super::numbering::set_of;
use super::role::{Role, role};
use super::value::{Direction, Varying};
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

    fn refuse_for_webgpu(&mut self, message: impl Into<String>, span: Span, label: &str, help: &str) {
        self.errors.push(unsupported(message, span, label).help(help));
    }

    #[cold]
    pub(super) fn check_for_webgpu(&mut self) {
        for variable in self.globals() {
            let (opaque, span) = (variable.ty.as_opaque(), variable.span);
            if opaque.is_some_and(Opaque::is_subpass_input) {
                let help = "draw in two passes, and read the first one's target from a `sampler2D`";
                self.refuse_for_webgpu("WebGPU has no subpass inputs", span, "declared here", help);
            } else if variable.ty.is_array() && matches!(role(variable), Role::UniformBlock | Role::Buffer) {
                let help = "declare one block that holds an array of structs";
                self.refuse_for_webgpu("WebGPU has no arrays of blocks", span, "declared here", help);
            }
        }
        let mut used: Vec<_> = self.plan.used_globals().collect();
        used.sort_by_key(|&(variable, span)| (variable.id, span));
        used.dedup_by_key(|(variable, _)| variable.id);
        let mut owners = FxHashMap::default();
        for (variable, span) in used {
            if let Storage::Builtin(mask @ (BuiltinVariable::SampleMask | BuiltinVariable::SampleMaskIn)) =
                variable.storage
            {
                let message = format!("`{}` cannot be compiled for WebGPU", mask.name());
                self.refuse_for_webgpu(message, span, "naga cannot read it", "compile for a Vulkan target");
            }
            if !role(variable).has_binding() {
                continue;
            }
            let asked = |qualifier| variable.layout.get(qualifier);
            let bindings =
                [asked(Qualifier::Texture).or(asked(Qualifier::Binding)), asked(Qualifier::Sampler)];
            for binding in bindings.into_iter().flatten() {
                if let Some(other) = owners.insert((set_of(variable), binding), variable.span) {
                    let message = format!("two resources cannot share binding {binding} in WebGPU");
                    let error = Diagnostic::error(Code::Unsupported, message);
                    self.errors.push(
                        error
                            .primary(variable.span, "needs it here")
                            .secondary(other, "already used here")
                            .help("give each resource, and each half of a sampler, a number of its own"),
                    );
                }
            }
        }
    }

    /// WebGPU takes a second colour only beside a first of the same type.
    #[cold]
    pub(super) fn check_dual_source_blending(&mut self) {
        let variable = |output: &Varying| self.program.globals[output.global].variable;
        let outputs = self.interface.varyings.iter().filter(|varying| varying.direction != Direction::Input);
        let declared = |direction| outputs.clone().find(|output| output.direction == direction).map(variable);
        let secondary = Storage::Builtin(BuiltinVariable::SecondaryFragColor);
        let builtin = self.plan.used_globals().find(|(global, _)| global.storage == secondary);
        let second = builtin.or(declared(Direction::SecondOutput).map(|output| (output, output.span)));
        let Some((second, span)) = second else { return };
        let first = declared(Direction::Output).map_or(BuiltinVariable::FragColor.ty(), |output| output.ty);
        // Precision is no part of a SPIR-V type.
        let form = |ty: Ty| {
            ty.without_array()
                .shape()
                .map(|shape| (shape.rows, shape.scalar.is_float(), shape.scalar.is_signed()))
        };
        let other = outputs.clone().find(|output| output.location + variable(output).ty.vectors > 1);
        if other.is_some() || form(first) != form(second.ty) {
            self.refuse_for_webgpu(
                "dual-source blending in WebGPU takes two outputs of one type, and no others",
                other.map_or(span, |output| variable(output).span),
                "this output does not fit",
                "keep only the two outputs at location 0, and give them one type",
            );
        }
    }
}
