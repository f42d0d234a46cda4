//! The module's interface: the variables through which it meets its host and the other stages.
//!
//! Invariant: the interface and its errors follow from the declarations and from what `main` can reach,
//! never from what the optimiser leaves.

mod blocks;
pub mod description;
mod numbering;
mod stage;
mod textures;
mod webgpu;

use sksl_ir::{BuiltinVariable, Kind, Scalar, Ty, Variable};
use sksl_syntax::{Code, Diagnostic, Flags, Qualifier};
use spirv::{Decoration, StorageClass};

use crate::lower::{Handle, Home, Lowering, Place, is_bound};
use crate::module::{Id, MAX_PARAMETERS, NONE};
use numbering::Bindings;

/// Where looking for further errors in the interface stops.
const MAX_ERRORS: usize = 100;

/// What lowering needs from the interface beyond the homes of the program's own variables.
#[derive(Default)]
pub(crate) struct Interface<'a> {
    builtins: Vec<(BuiltinVariable, Place<'a>)>,
    /// The textures that hold the arguments of a colour filter or a blender.
    pub inputs: Vec<Handle>,
    /// `u_skRTFlip`
    pub rt_flip: Option<Place<'a>>,
    /// For WebGPU, the samplers that splitting has added and that have no binding yet.
    unbound: Vec<textures::Unbound>,
    /// For WebGPU, the declared inputs and outputs by location.
    leaves: Vec<webgpu::Leaf<'a>>,
    /// Set if it is wanted.
    pub description: Option<description::Description<'a>>,
}

/// What a global is to the host.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Input,
    Output,
    /// A texture, a sampler or a child.
    Handle,
    LooseUniform,
    UniformBlock,
    PushConstants,
    Buffer,
    Workgroup,
    Private,
}

fn role(variable: &Variable) -> Role {
    let flags = variable.flags;
    match variable.ty.as_opaque() {
        Some(opaque) if opaque != sksl_ir::Opaque::Atomic => Role::Handle,
        _ if flags.contains(Flags::IN) => Role::Input,
        _ if flags.contains(Flags::OUT) => Role::Output,
        _ if flags.contains(Flags::UNIFORM) && !variable.ty.is_block() => Role::LooseUniform,
        _ if flags.contains(Flags::UNIFORM) && variable.layout.has(Qualifier::PushConstant) => {
            Role::PushConstants
        }
        _ if flags.contains(Flags::UNIFORM) => Role::UniformBlock,
        _ if flags.contains(Flags::BUFFER) => Role::Buffer,
        _ if flags.contains(Flags::WORKGROUP) => Role::Workgroup,
        _ => Role::Private,
    }
}

impl<'a> Lowering<'a> {
    fn globals(&self) -> impl Iterator<Item = &'a Variable<'a>> + Clone + use<'a> {
        self.program.globals.iter().map(|global| global.variable)
    }

    /// Gives every global that the host or another stage can see its home.
    pub fn declare_interface(&mut self) {
        if !self.program.kind().is_mesh() {
            self.check_reachable_code();
        }
        if self.options.webgpu {
            self.check_for_webgpu();
        }
        let (mut bindings, is_split) = (Bindings::new(self.globals()), self.are_samplers_split());
        let flip_host = self.needs_rt_flip().then(|| self.globals().find(|it| blocks::can_host_rt_flip(it)));
        self.declare_loose_uniforms(matches!(flip_host, Some(None)), &mut bindings);
        for variable in self.globals() {
            if self.errors.len() >= MAX_ERRORS {
                return;
            }
            if variable.flags.contains(Flags::PIXEL_LOCAL) {
                self.unsupported(
                    "Vulkan has no pixel-local storage",
                    variable.span,
                    "declared `pixel_local`",
                );
            } else if variable.layout.has(Qualifier::Metal) && !variable.ty.is_block() {
                self.unsupported(
                    "a variable for Metal cannot be compiled to SPIR-V",
                    variable.span,
                    "declared `layout(metal)`",
                );
            }
            self.homes[variable.id.index()] = match role(variable) {
                Role::Handle if !self.program.kind().is_effect() => {
                    self.declare_resource(variable, is_split, &mut bindings)
                }
                Role::UniformBlock | Role::PushConstants | Role::Buffer => {
                    let hosts_flip = flip_host.flatten().is_some_and(|host| host.id == variable.id);
                    self.declare_block(variable, hosts_flip, &mut bindings)
                }
                Role::Workgroup => Home::Place(
                    self.declare_plain(variable.display_name(), StorageClass::Workgroup, variable.ty).1,
                ),
                _ => continue,
            };
        }
        if self.program.kind().is_effect() {
            self.declare_children();
        }
        self.declare_stage_variables();
        if self.options.webgpu {
            self.bind_added_samplers(&mut bindings);
            self.complete_webgpu_outputs();
        }
    }

    /// Refuses what the language accepts in this stage but Vulkan does not.
    fn check_reachable_code(&mut self) {
        let (kind, returns) = (self.program.kind(), self.main.decl.returns);
        if !(returns.is_void()
            || [Scalar::Half, Scalar::Float].map(|it| Ty::vector(it, 4)).contains(&returns))
        {
            self.unsupported(
                format!("`main` cannot return {returns:#}"),
                self.main.span,
                "return a `half4` or nothing",
            );
        }
        for function in self.plan.reachable.clone() {
            for &(intrinsic, span) in
                function.facts.fragment_only.iter().filter(|_| matches!(kind, Kind::Vertex | Kind::Compute))
            {
                let message = format!("`{}` cannot run in {}", intrinsic.name(), kind.describe());
                self.unsupported(
                    message,
                    span,
                    "only a fragment program has neighbouring pixels and attachments",
                );
            }
            if let Some((ty, span)) = function.facts.uncopyable {
                self.unsupported(
                    format!("a whole `{ty}` cannot be copied or compared"),
                    span,
                    "work on its parts instead",
                );
            }
            if function.parameters.len() > MAX_PARAMETERS {
                let error = Diagnostic::error(
                    Code::ModuleTooLarge,
                    format!("a function has at most {MAX_PARAMETERS} parameters in SPIR-V"),
                );
                self.errors.push(error.primary(function.span, "pass a struct instead"));
            }
            for parameter in
                function.parameters.iter().filter(|it| is_bound(it.ty) && !it.flags.contains(Flags::OUT))
            {
                if self.program.usage(parameter).writes > 0 {
                    let message =
                        format!("{:#} cannot be copied, so this parameter cannot be changed", parameter.ty);
                    self.unsupported(message, parameter.span, "declare it `inout` to change the original");
                }
            }
        }
    }

    /// A named variable without an explicit layout.
    fn declare_plain(&mut self, name: &str, class: StorageClass, ty: Ty<'a>) -> (Id, Place<'a>) {
        let value_type = self.ty(ty);
        let pointer = self.module.variable(class, value_type, NONE);
        self.module.name(&[pointer], name);
        (pointer, Place::at(pointer, class, ty))
    }

    fn bind(&mut self, variable: Id, set: u32, binding: u32) {
        self.module.decorate(&[variable], Decoration::DescriptorSet, Some(set));
        self.module.decorate(&[variable], Decoration::Binding, Some(binding));
    }
}
