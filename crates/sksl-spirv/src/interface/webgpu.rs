//! Refuses what Vulkan has, but WebGPU or naga lacks.
//!
//! Invariant: whatever naga would drop or misread is refused here, so that a module which it takes means the same.

use rustc_hash::FxHashMap;
use sksl_ir::{
    BuiltinVariable, Expr, ExprKind, Form, Function, Geometry, Intrinsic, Kind, Sampling, Storage, Texel,
    Texture, Traits, Ty, Variable,
};
use sksl_syntax::{Code, Diagnostic, Flags, Qualifier, Span};

use super::builder::{Builder, unsupported};
use super::numbering::set_of;
use super::role::{Role, role};
use super::value::{Constant, Direction, Varying};

const KEPT_IN_WGSL: &str = "compile it to WGSL, which keeps it";

/// What WebGPU has not, and what to do instead.
type Lack = (&'static str, &'static str);

const ONLY_VULKAN: &str = "compile for a Vulkan target";

fn texture_lack(texture: Texture, variable: &Variable) -> Option<Lack> {
    let is_storage = texture.form == Form::Storage;
    Some(match texture.geometry {
        _ if texture.form == Form::Subpass => {
            ("subpass inputs", "draw in two passes, and read the first one's target from a `sampler2D`")
        }
        Geometry::Buffer => ("texel buffers", "use a `buffer` block"),
        Geometry::Lines => ("arrays of one-dimensional textures", "use a two-dimensional texture"),
        Geometry::Line if texture.texel == Texel::Shadow => {
            ("one-dimensional shadow textures", "use a `sampler2DShadow`")
        }
        Geometry::MultisampledPlanes => {
            ("multisampled textures with layers", "use one texture for each layer")
        }
        Geometry::Multisampled if is_storage => {
            ("multisampled storage images", "read it through a `texture2DMS`")
        }
        Geometry::Cube | Geometry::Cubes if is_storage => {
            ("storage cubes", "bind the faces as an `image2DArray`")
        }
        _ if is_storage && variable.layout.format().is_none() => {
            ("storage images without a format", "give it one")
        }
        _ if variable.flags.contains(Flags::ACCESS) => {
            ("images that are neither read nor written", "remove `readonly`")
        }
        _ => return None,
    })
}

fn modifier_lack(flags: Flags) -> Option<Lack> {
    if flags.intersects(Flags::COHERENT | Flags::VOLATILE) {
        Some((
            "`coherent` or `volatile` memory",
            "remove the qualifier; barriers and atomics order memory without it",
        ))
    } else {
        flags
            .contains(Flags::INVARIANT)
            .then_some(("`invariant` but for `sk_Position`", "remove the qualifier"))
    }
}

/// An integer is always flat.
/// Whether the variable, or a field of it, has one of `sampling`, and is passed in a way that `fits`.
fn is_sampled(variable: &Variable, sampling: Flags, fits: fn(Flags) -> bool) -> bool {
    let is_one = |flags: Flags, ty: Ty| {
        let implied = if ty.has(Traits::INTEGER) { Flags::FLAT } else { Flags::empty() };
        flags.intersects(sampling) && fits(flags | implied)
    };
    let mut fields = variable.ty.without_array().fields().iter();
    is_one(variable.flags, variable.ty) || fields.any(|field| is_one(variable.flags | field.flags, field.ty))
}

fn is_size_with_layers(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Intrinsic(Intrinsic::TextureSize | Intrinsic::ImageSize, [texture, ..])
        if texture.ty.as_texture().is_some_and(|texture| texture.geometry.has_layers()))
}

fn find_counts_of_layers<'a>(expr: &'a Expr<'a>, places: &mut Vec<&'a Expr<'a>>) {
    match expr.kind {
        ExprKind::Swizzle(size, mask) if is_size_with_layers(size) && !mask.lanes().contains(&2) => {}
        _ if is_size_with_layers(expr) => places.push(expr),
        kind => kind.for_each_child(|child| find_counts_of_layers(child, places)),
    }
}

fn builtin_is_lacking(builtin: BuiltinVariable) -> bool {
    use BuiltinVariable::*;
    match builtin {
        SampleMask | SampleMaskIn | SamplePosition | HelperInvocation | Layer | ViewportIndex => true,
        ClipDistanceIn | CullDistance | CullDistanceIn | BaseVertex | BaseInstance | DrawId => true,
        FragCoord | Clockwise | FragColor | SecondaryFragColor | LastFragColor => false,
        FragDepth | PointCoord | SampleId | PrimitiveId => false,
        Position | PointSize | VertexId | InstanceId | ClipDistance => false,
        NumWorkgroups | WorkgroupId | LocalInvocationId | GlobalInvocationId | LocalInvocationIndex => false,
    }
}

/// What it lacks of a call that samples `texture` with these further `arguments`, or that has another use for it.
fn sampling_lack(intrinsic: Intrinsic, texture: Texture, arguments: &[&Expr], kind: Kind) -> Option<Lack> {
    use Intrinsic::*;
    let is_at_level_0 = match intrinsic {
        Sample | Texture | TextureProj => arguments.len() == 1 || texture.geometry == Geometry::Cubes,
        TextureOffset | TextureProjOffset => arguments.len() == 2,
        SampleLod | TextureLod | TextureProjLod | TextureLodOffset | TextureProjLodOffset => {
            arguments[1].number() == Some(0.0)
        }
        SampleGrad | TextureGrad | TextureProjGrad | TextureGradOffset | TextureProjGradOffset => false,
        TextureGatherOffset
            if arguments.iter().any(|it| it.ty.has(Traits::INTEGER) && it.known().is_none()) =>
        {
            return Some(("offsets that are not constant", "add the offset to the coordinates"));
        }
        _ => return None,
    };
    let is_plain =
        matches!(intrinsic, Sample | Texture | TextureProj) && arguments.len() == 1 && kind == Kind::Fragment;
    match texture.texel {
        Texel::Int | Texel::Uint => {
            Some(("sampling of integer textures", "use `texelFetch` or `textureGather`"))
        }
        Texel::Shadow if !is_at_level_0 => {
            Some(("bias, level or gradients for shadow textures", "compare at level 0"))
        }
        Texel::Float if texture.geometry == Geometry::Line && !is_plain => {
            Some(("levels or offsets for one-dimensional textures", "use a `sampler2D` with a height of 1"))
        }
        Texel::Float | Texel::Shadow => None,
    }
}

fn call_lack(intrinsic: Intrinsic, arguments: &[&Expr], kind: Kind) -> Option<Lack> {
    use Intrinsic::*;
    let is_component = |target: &Expr| match target.kind {
        ExprKind::Swizzle(base, _) | ExprKind::Index(base, _) => base.ty.is_vector(),
        _ => false,
    };
    let is_padded = |target: &Expr| {
        let is_std140 = target.root_variable().is_some_and(|block| block.layout.has(Qualifier::Std140));
        is_std140 && matches!(target.kind, ExprKind::Index(..))
    };
    let is_far = |argument: &&Expr| {
        let offsets = argument.numbers().filter(|_| argument.ty.has(Traits::INTEGER));
        offsets.is_some_and(|offsets| offsets.iter().any(|offset| !(-8.0..8.0).contains(offset)))
    };
    Some(match intrinsic {
        TextureOffset
        | TextureLodOffset
        | TextureGradOffset
        | TextureProjOffset
        | TextureProjLodOffset
        | TextureProjGradOffset
        | TextureGatherOffset
            if arguments.iter().any(is_far) =>
        {
            ("offsets outside -8 to 7", "add the offset to the coordinates")
        }
        InterpolateAtCentroid | InterpolateAtSample | InterpolateAtOffset => {
            ("functions that interpolate", "declare the input `centroid` or `sample`")
        }
        TextureQueryLod => ("`textureQueryLod`", "compute the level from `dFdx` and `dFdy`"),
        TextureGatherOffsets => ("`textureGatherOffsets`", "call `textureGatherOffset` for each"),
        MemoryBarrier | MemoryBarrierBuffer | MemoryBarrierImage if kind != Kind::Compute => {
            ("barriers outside compute programs", ONLY_VULKAN)
        }
        _ if intrinsic.is_image_atomic() => ("atomics on images", "keep the counters in a buffer"),
        _ if intrinsic.is_atomic_update() && is_component(arguments[0]) => {
            ("atomics on the components of a vector", "declare an array instead")
        }
        _ if intrinsic.is_atomic_update() && is_padded(arguments[0]) => {
            ("atomics on the elements of a `std140` array", "remove `std140`")
        }
        _ => return sampling_lack(intrinsic, arguments.first()?.ty.as_texture()?, &arguments[1..], kind),
    })
}

impl<'a> Builder<'a, '_> {
    fn refuse_for_webgpu(&mut self, message: impl Into<String>, span: Span, label: &str, help: &str) {
        self.errors.push(unsupported(message, span, label).help(help));
    }

    fn refuse_lack(&mut self, lack: Option<Lack>, span: Span, label: &str) {
        if let Some((what, help)) = lack {
            self.refuse_for_webgpu(format!("WebGPU has no {what}"), span, label, help);
        }
    }

    #[cold]
    pub(super) fn check_for_webgpu(&mut self) {
        for variable in self.globals() {
            self.refuse_lack(self.global_lack(variable), variable.span, "declared here");
            let has_perspective = |flags: Flags| !flags.intersects(Flags::FLAT | Flags::NOPERSPECTIVE);
            if !self.options.is_translated && is_sampled(variable, Flags::SAMPLING, has_perspective) {
                let message = "naga cannot read `centroid` or `sample` from SPIR-V for WebGPU";
                self.refuse_for_webgpu(message, variable.span, "declared here", KEPT_IN_WGSL);
            }
        }
        for call in self.plan.reachable.iter().flat_map(|function| &function.facts.all_calls) {
            if let ExprKind::Intrinsic(intrinsic, arguments) = call.kind {
                self.refuse_lack(
                    call_lack(intrinsic, arguments, self.program.kind()),
                    call.span,
                    "needed here",
                );
            }
        }
        self.check_sizes_for_naga();
        self.check_stage_for_webgpu();
        self.check_used_globals_for_webgpu();
    }

    fn check_sizes_for_naga(&mut self) {
        let mut places = Vec::new();
        let calls =
            |function: &&&Function| function.facts.all_calls.iter().any(|call| is_size_with_layers(call));
        for stmt in self.plan.reachable.iter().filter(calls).flat_map(|function| function.body) {
            stmt.walk(&mut |stmt| stmt.for_each_expr(|expr| find_counts_of_layers(expr, &mut places)));
        }
        for size in places {
            let (what, help) = match size.kind {
                ExprKind::Intrinsic(Intrinsic::ImageSize, _) => {
                    ("of a storage image", "take only `.xy` of this")
                }
                _ if self.options.is_translated => continue,
                _ => ("from SPIR-V", "take only `.xy` of this, or compile it to WGSL"),
            };
            let message = format!("naga cannot read the number of layers {what} for WebGPU");
            self.refuse_for_webgpu(message, size.span, "this has it", help);
        }
    }

    fn global_lack(&self, variable: &Variable) -> Option<Lack> {
        let (element, is_array) = (variable.ty.without_array(), variable.ty.is_array());
        let flags = element.fields().iter().fold(variable.flags, |flags, field| flags | field.flags);
        element.as_texture().and_then(|texture| texture_lack(texture, variable)).or(match role(variable) {
            Role::UniformBlock | Role::Buffer if is_array => {
                Some(("arrays of blocks", "declare one block that holds an array of structs"))
            }
            Role::Handle if is_array => {
                Some(("arrays of textures or samplers", "use one texture with layers"))
            }
            _ if self.program.usage(variable).sampling == Sampling::all() => {
                Some(("texture or sampler that both compares and filters", "bind it twice, under two names"))
            }
            _ if element.fields().iter().any(|field| field.layout.has(Qualifier::RowMajor)) => {
                Some(("`row_major` matrices", "store the transpose, and multiply from the other side"))
            }
            _ if variable.layout.get(Qualifier::ConstantId).is_some_and(|id| id > u16::MAX.into()) => {
                Some(("ids of constants above 65535", "choose a smaller one"))
            }
            _ if is_sampled(variable, Flags::SAMPLE, |flags| flags.contains(Flags::FLAT)) => {
                Some(("`sample` inputs that are flat", "remove `sample`"))
            }
            _ => modifier_lack(flags),
        })
    }

    fn check_stage_for_webgpu(&mut self) {
        let (stage, main) = (&self.program.stage, self.main.span);
        if let Some(length) = stage.lengths.first() {
            let lack = (
                "arrays whose length is a specialisation constant",
                "give the array the most that it must hold",
            );
            self.refuse_lack(Some(lack), length.span, "this gives a length");
        }
        let lack = stage.is_precise.then_some(("`precise`", "remove the qualifier"));
        self.refuse_lack(lack, main, "this program has it");
        if stage.local_size_ids != [None; 3] && !self.options.is_translated {
            let message = "naga cannot read a specialised workgroup size from SPIR-V for WebGPU";
            self.refuse_for_webgpu(message, main, "this program has one", KEPT_IN_WGSL);
        }
    }

    /// A constant that shares its id with a workgroup's size must be the same `override`.
    #[cold]
    pub(super) fn check_constants_for_webgpu(&mut self) {
        let sizes =
            Vec::from_iter(self.interface.constants.iter().copied().filter(|size| size.global.is_none()));
        let differ =
            |a: &Constant, b: &Constant| a.id == b.id && (a.scalar, a.default) != (b.scalar, b.default);
        let mut all = self.interface.constants.iter();
        if let Some(&other) = all.find(|constant| sizes.iter().any(|size| differ(size, constant))) {
            let message =
                format!("in WebGPU, all constants with the id {} need one type and one default", other.id);
            let span =
                other.global.map_or(self.main.span, |global| self.program.globals[global].variable.span);
            let help = "make it a `uint` and give `local_size_x` or its like the same value, or use `sk_WorkGroupSize`";
            self.refuse_for_webgpu(message, span, "the workgroup's size has this id too", help);
        }
    }

    fn check_used_globals_for_webgpu(&mut self) {
        let mut used: Vec<_> = self.plan.used_globals().collect();
        used.sort_by_key(|&(variable, span)| (variable.id, span));
        used.dedup_by_key(|(variable, _)| variable.id);
        let mut owners = FxHashMap::default();
        for (variable, span) in used {
            if let Storage::Builtin(builtin) = variable.storage
                && builtin_is_lacking(builtin)
            {
                let message = format!("`{}` cannot be compiled for WebGPU", builtin.name());
                self.refuse_for_webgpu(message, span, "naga cannot read it", ONLY_VULKAN);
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
