//! The variables of a stage's inputs and outputs, built-in and declared.

use sksl_ir::BuiltinVariable::{self, *};
use sksl_ir::{Kind, Traits, Ty, Variable};
use sksl_syntax::Flags;
use spirv::{BuiltIn, Decoration, Op, StorageClass};

use crate::interface::{Direction, Varying};
use crate::lower::context::Lowering;
use crate::lower::home::{Home, Place, Step};
use crate::module::{Id, NONE, ValueType};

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
        let (pointer, place) = if let SampleMask | SampleMaskIn = builtin {
            let (element, length) = (self.ty(ty).id, self.int(1));
            let array: ValueType = self.module.global(Op::TypeArray, NONE, &[element, length]).into();
            let pointer = self.module.variable(class, array, NONE);
            self.module.name(&[pointer], builtin.name());
            (pointer, Place::at(pointer, class, ty).then(Step::Known(0), ty))
        } else {
            self.declare_plain(builtin.name(), class, ty)
        };
        let meaning = |meaning: BuiltIn| (Decoration::BuiltIn, meaning as u32);
        let (decoration, value) = match builtin {
            FragColor | SecondaryFragColor | LastFragColor => (Decoration::Location, 0),
            FragCoord => meaning(BuiltIn::FragCoord),
            Clockwise => meaning(BuiltIn::FrontFacing),
            SampleMask | SampleMaskIn => meaning(BuiltIn::SampleMask),
            Position => meaning(BuiltIn::Position),
            PointSize => meaning(BuiltIn::PointSize),
            VertexId => meaning(BuiltIn::VertexIndex),
            InstanceId => meaning(BuiltIn::InstanceIndex),
            NumWorkgroups => meaning(BuiltIn::NumWorkgroups),
            WorkgroupId => meaning(BuiltIn::WorkgroupId),
            LocalInvocationId => meaning(BuiltIn::LocalInvocationId),
            GlobalInvocationId => meaning(BuiltIn::GlobalInvocationId),
            LocalInvocationIndex => meaning(BuiltIn::LocalInvocationIndex),
        };
        self.module.decorate(&[pointer], decoration, Some(value));
        if builtin == SecondaryFragColor {
            self.module.decorate(&[pointer], Decoration::Index, Some(1));
        } else if builtin == SampleMaskIn {
            self.module.decorate(&[pointer], Decoration::Flat, None);
        }
        if class == StorageClass::Output {
            self.module.keep(pointer);
        }
        self.builtins.push((builtin, place.clone()));
        place
    }

    pub(super) fn declare_stage_variables(&mut self) {
        for &(builtin, variable) in &self.interface.builtins {
            let Some(variable) = variable else { continue };
            let is_flipped = self.flip_uniform.is_some() && matches!(builtin, FragCoord | Clockwise);
            self.homes[variable.index()] =
                if is_flipped { Home::Flipped(builtin) } else { Home::Place(self.builtin(builtin)) };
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

    /// Says how `pointer`, which is `variable` or a location of it, is blended or interpolated.
    pub fn describe_passing(
        &mut self,
        pointer: Id,
        variable: &Variable,
        varying: &Varying,
        is_integer: bool,
    ) {
        if varying.direction == Direction::SecondOutput {
            self.module.decorate(&[pointer], Decoration::Index, Some(1));
        }
        if varying.interpolation.is_none() {
            return;
        }
        if variable.flags.contains(Flags::FLAT) || is_integer {
            self.module.decorate(&[pointer], Decoration::Flat, None);
        } else if variable.flags.contains(Flags::NOPERSPECTIVE) {
            self.module.decorate(&[pointer], Decoration::NoPerspective, None);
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
        self.describe_passing(
            pointer,
            variable,
            &parts[0],
            arrives && !is_block && variable.ty.has(Traits::INTEGER),
        );
        for (field, index) in variable.ty.without_array().fields().iter().zip(0..) {
            if arrives && is_block && field.ty.has(Traits::INTEGER) {
                self.module.decorate(&[element, index], Decoration::Flat, None);
            }
        }
        place
    }
}
