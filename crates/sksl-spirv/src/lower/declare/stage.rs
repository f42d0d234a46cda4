//! The variables of a stage's inputs and outputs, built-in and declared.

use sksl_ir::BuiltinVariable::{self, *};
use sksl_ir::{Kind, Traits, Ty, Variable};
use sksl_syntax::Flags;
use spirv::{BuiltIn, Capability, Decoration, Op, StorageClass};

use crate::interface::{Direction, Varying, modifiers_of};
use crate::lower::context::Lowering;
use crate::lower::home::{Home, Place, Step};
use crate::module::{Id, NONE, ValueType};

/// What SPIR-V calls a built-in, unless it is a colour; and what that needs.
fn meaning(builtin: BuiltinVariable) -> (Option<BuiltIn>, Option<Capability>) {
    let plain = |meaning| (Some(meaning), None);
    let needing = |meaning, capability| (Some(meaning), Some(capability));
    match builtin {
        FragColor | SecondaryFragColor | LastFragColor => (None, None),
        FragCoord => plain(BuiltIn::FragCoord),
        Clockwise => plain(BuiltIn::FrontFacing),
        SampleMask | SampleMaskIn => plain(BuiltIn::SampleMask),
        Position => plain(BuiltIn::Position),
        PointSize => plain(BuiltIn::PointSize),
        VertexId => plain(BuiltIn::VertexIndex),
        InstanceId => plain(BuiltIn::InstanceIndex),
        NumWorkgroups => plain(BuiltIn::NumWorkgroups),
        WorkgroupId => plain(BuiltIn::WorkgroupId),
        LocalInvocationId => plain(BuiltIn::LocalInvocationId),
        GlobalInvocationId => plain(BuiltIn::GlobalInvocationId),
        LocalInvocationIndex => plain(BuiltIn::LocalInvocationIndex),
        FragDepth => plain(BuiltIn::FragDepth),
        PointCoord => plain(BuiltIn::PointCoord),
        HelperInvocation => plain(BuiltIn::HelperInvocation),
        SampleId => needing(BuiltIn::SampleId, Capability::SampleRateShading),
        SamplePosition => needing(BuiltIn::SamplePosition, Capability::SampleRateShading),
        PrimitiveId => needing(BuiltIn::PrimitiveId, Capability::Geometry),
        Layer => needing(BuiltIn::Layer, Capability::Geometry),
        ViewportIndex => needing(BuiltIn::ViewportIndex, Capability::MultiViewport),
        BaseVertex => needing(BuiltIn::BaseVertex, Capability::DrawParameters),
        BaseInstance => needing(BuiltIn::BaseInstance, Capability::DrawParameters),
        DrawId => needing(BuiltIn::DrawIndex, Capability::DrawParameters),
        ClipDistance | ClipDistanceIn => needing(BuiltIn::ClipDistance, Capability::ClipDistance),
        CullDistance | CullDistanceIn => needing(BuiltIn::CullDistance, Capability::CullDistance),
    }
}

impl<'a> Lowering<'a> {
    /// A named variable without an explicit layout.
    pub fn declare_plain(&mut self, name: &str, class: StorageClass, ty: Ty<'a>) -> (Id, Place<'a>) {
        let value_type = self.ty(ty);
        let pointer = self.module.variable(class, value_type, NONE);
        self.module.name(&[pointer], name);
        (pointer, Place::at(pointer, class, ty))
    }

    /// The place of a built-in variable, which is declared when it is first asked for.
    pub fn builtin(&mut self, builtin: BuiltinVariable) -> Place<'a> {
        if let Some((_, place)) = self.builtins.iter().find(|&&(declared, _)| declared == builtin) {
            return place.clone();
        }
        let ty = builtin.ty();
        let class = if builtin.direction() == Flags::IN { StorageClass::Input } else { StorageClass::Output };
        let is_mask = matches!(builtin, SampleMask | SampleMaskIn);
        let length =
            builtin.distance_array().map(|array| self.interface.distances[array]).or(is_mask.then_some(1));
        let (pointer, place) = if let Some(length) = length {
            let operands = [self.ty(ty).id, self.int(length)];
            let array: ValueType = self.module.global(Op::TypeArray, NONE, &operands).into();
            let pointer = self.module.variable(class, array, NONE);
            self.module.name(&[pointer], builtin.name());
            let whole = Place::at(pointer, class, ty);
            (pointer, if is_mask { whole.then(Step::Known(0), ty) } else { whole })
        } else {
            self.declare_plain(builtin.name(), class, ty)
        };
        let (meaning, capability) = meaning(builtin);
        match meaning {
            Some(meaning) => self.module.decorate(&[pointer], Decoration::BuiltIn, Some(meaning as u32)),
            None => self.module.decorate(&[pointer], Decoration::Location, Some(0)),
        }
        capability.into_iter().for_each(|capability| self.module.require(capability));
        if builtin == SecondaryFragColor {
            self.module.decorate(&[pointer], Decoration::Index, Some(1));
        } else if builtin == Position && self.program.stage.is_position_invariant {
            self.module.decorate(&[pointer], Decoration::Invariant, None);
        } else if self.program.kind() == Kind::Fragment
            && class == StorageClass::Input
            && ty.has(Traits::INTEGER)
        {
            self.module.decorate(&[pointer], Decoration::Flat, None);
        }
        if class == StorageClass::Output {
            self.module.keep(pointer);
        }
        self.builtins.push((builtin, place.clone()));
        place
    }

    pub(super) fn declare_stage_variables(&mut self) {
        for &(builtin, id) in &self.interface.builtins {
            let Some(id) = id else { continue };
            self.homes[id.index()] =
                if self.flip_uniform.is_some() && matches!(builtin, FragCoord | Clockwise) {
                    Home::Flipped(builtin)
                } else if builtin.distance_array().is_some() {
                    // The place of an array has the type that the program gives it.
                    let used = self.plan.used_globals().find(|(variable, _)| variable.id == id);
                    Home::Place(Place {
                        ty: used.expect("the interface has what is used").0.ty,
                        ..self.builtin(builtin)
                    })
                } else {
                    Home::Place(self.builtin(builtin))
                };
        }
        for parts in self.interface.varyings.chunk_by(|first, second| first.global == second.global) {
            let variable = self.program.globals[parts[0].global].variable;
            self.homes[variable.id.index()] = Home::Place(match self.options.webgpu {
                true => self.declare_webgpu_varying(variable, parts),
                false => self.declare_varying(variable, parts),
            });
        }
    }

    /// A variable that passes `direction`, and stays in the module even if it is unused.
    pub fn declare_passed(&mut self, name: &str, direction: Direction, ty: Ty<'a>) -> (Id, Place<'a>) {
        let class = if direction == Direction::Input { StorageClass::Input } else { StorageClass::Output };
        let (pointer, place) = self.declare_plain(name, class, ty);
        self.module.keep(pointer);
        (pointer, place)
    }

    /// Says how `target`, a variable or a member with these modifiers, is blended or interpolated.
    pub fn describe_passing(&mut self, target: &[Id], flags: Flags, varying: &Varying, is_integer: bool) {
        if varying.direction == Direction::SecondOutput {
            self.module.decorate(target, Decoration::Index, Some(1));
        }
        if flags.contains(Flags::INVARIANT) && varying.direction != Direction::Input {
            self.module.decorate(target, Decoration::Invariant, None);
        }
        if varying.interpolation.is_none() {
            return;
        }
        let is_flat = flags.contains(Flags::FLAT) || is_integer;
        if is_flat {
            self.module.decorate(target, Decoration::Flat, None);
        } else if flags.contains(Flags::NOPERSPECTIVE) {
            self.module.decorate(target, Decoration::NoPerspective, None);
        }
        // For a flat value `centroid` means nothing, and naga refuses it.
        if flags.contains(Flags::CENTROID) && !(is_flat && self.options.webgpu) {
            self.module.decorate(target, Decoration::Centroid, None);
        } else if flags.contains(Flags::SAMPLE) {
            self.module.require(Capability::SampleRateShading);
            self.module.decorate(target, Decoration::Sample, None);
        }
    }

    fn declare_varying(&mut self, variable: &'a Variable<'a>, parts: &[Varying]) -> Place<'a> {
        let (pointer, place) = self.declare_passed(variable.name, parts[0].direction, variable.ty);
        let is_block = variable.ty.is_block();
        let element = self.ty(variable.ty.without_array()).id;
        if is_block {
            self.module.decorate(&[element], Decoration::Block, None);
        }
        for part in parts {
            match part.field {
                Some(field) => {
                    self.module.decorate(&[element, field], Decoration::Location, Some(part.location))
                }
                None => self.module.decorate(&[pointer], Decoration::Location, Some(part.location)),
            }
        }
        // Vulkan wants to be told that integers are flat only where they arrive.
        let arrives = self.program.kind() == Kind::Fragment && parts[0].direction == Direction::Input;
        let fields = if is_block { variable.ty.without_array().fields() } else { &[] };
        let are_apart = fields.iter().any(|field| !field.flags.is_empty());
        if !are_apart {
            let is_integer = arrives && !is_block && variable.ty.has(Traits::INTEGER);
            self.describe_passing(&[pointer], variable.flags, &parts[0], is_integer);
        }
        for (field, index) in fields.iter().zip(0..) {
            let flags = if are_apart { modifiers_of(variable, Some(index)) } else { Flags::empty() };
            self.describe_passing(
                &[element, index],
                flags,
                &parts[0],
                arrives && field.ty.has(Traits::INTEGER),
            );
        }
        place
    }
}
