//! The inputs and outputs of a stage, built-in and declared.

use sksl_ir::BuiltinVariable::{self, *};
use sksl_ir::{Kind, Storage, Traits, Ty, Variable};
use sksl_syntax::{Code, Diagnostic, Flags, Qualifier, Span};
use spirv::{BuiltIn, Decoration, Op, StorageClass};

use super::description::Located;
use super::numbering::Numbers;
use super::{Role, role};
use crate::lower::{Home, Lowering, Place, Step};
use crate::module::{NONE, ValueType};

/// The most locations that a stage may use; devices have a few dozen.
const MAX_LOCATIONS: u64 = 4096;

/// A declared input or output, and the locations of its parts.
pub(super) struct Varying<'a> {
    pub variable: &'a Variable<'a>,
    /// Which numbers it draws from: inputs, outputs, or the second outputs of dual-source blending.
    pub space: usize,
    /// Its type and explicit location; or those of each field, for a block with located fields.
    pub parts: Vec<(Ty<'a>, Option<u64>, Span)>,
}

/// How many locations a type takes.
fn locations(ty: Ty) -> u64 {
    ty.vectors.into()
}

impl<'a> Lowering<'a> {
    /// The place of a built-in variable, which is declared when it is first asked for.
    pub fn builtin(&mut self, builtin: BuiltinVariable) -> Place<'a> {
        if let Some((_, place)) = self.interface.builtins.iter().find(|(it, _)| *it == builtin) {
            return place.clone();
        }
        let (ty, class) = (
            builtin.ty(),
            if builtin.direction() == Flags::IN { StorageClass::Input } else { StorageClass::Output },
        );
        let (pointer, place) = if let SampleMask | SampleMaskIn = builtin {
            let (element, one) = (self.ty(ty).id, self.ty(Ty::scalar(sksl_ir::Scalar::Int)).id);
            let length = self.module.scalar_constant(one, 1);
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
        match builtin {
            SecondaryFragColor => self.module.decorate(&[pointer], Decoration::Index, Some(1)),
            SampleMaskIn => self.module.decorate(&[pointer], Decoration::Flat, None),
            _ => {}
        }
        if class == StorageClass::Output {
            self.module.keep(pointer);
        }
        self.interface.builtins.push((builtin, place.clone()));
        place
    }

    pub(super) fn declare_stage_variables(&mut self) {
        let mut spaces: [Numbers; 3] = Default::default();
        let returns_color = !self.main.decl.returns.is_void();
        let builtins =
            self.plan.used_globals().filter(|(variable, _)| matches!(variable.storage, Storage::Builtin(_)));
        for (variable, span) in builtins.collect::<Vec<_>>() {
            let Storage::Builtin(builtin) = variable.storage else { continue };
            match builtin {
                LastFragColor => self.unsupported(
                    "Vulkan cannot read `sk_LastFragColor`",
                    span,
                    "use a `subpassInput` instead",
                ),
                FragColor => drop(spaces[1].take(0, 1, span)),
                SecondaryFragColor => drop(spaces[2].take(0, 1, span)),
                _ => {}
            }
            self.interface.description.iter_mut().for_each(|it| it.builtins.push(builtin));
            let is_flipped = self.interface.rt_flip.is_some() && matches!(builtin, FragCoord | Clockwise);
            self.homes[variable.id.index()] =
                if is_flipped { Home::Flipped(builtin) } else { Home::Place(self.builtin(builtin)) };
        }
        let declared = self.globals().filter(|it| matches!(role(it), Role::Input | Role::Output));
        let mut varyings: Vec<_> = declared.filter_map(|variable| self.varying(variable)).collect();
        if returns_color && !varyings.is_empty() {
            let _ = spaces[1].take(0, 1, self.main.span);
        }
        for varying in &varyings {
            for &(ty, location, span) in &varying.parts {
                if let Some(Err(other)) =
                    location.map(|first| spaces[varying.space].take(first, locations(ty), span))
                {
                    let error = Diagnostic::error(
                        Code::InvalidLocation,
                        format!("the location of `{}` is taken", varying.variable.display_name()),
                    );
                    self.errors
                        .push(error.primary(span, "needs it here").secondary(other, "already used here"));
                }
            }
        }
        for varying in &mut varyings {
            for (ty, location, span) in &mut varying.parts {
                let first =
                    *location.get_or_insert_with(|| spaces[varying.space].take_lowest(locations(*ty), *span));
                if first + locations(*ty) > MAX_LOCATIONS {
                    let error = Diagnostic::error(
                        Code::InvalidLocation,
                        format!("a stage has at most {MAX_LOCATIONS} locations"),
                    );
                    return self.errors.push(error.primary(*span, "this goes beyond them"));
                }
            }
            self.describe_varying(varying);
            match self.options.webgpu {
                true => self.declare_webgpu_varying(varying),
                false => self.declare_varying(varying),
            }
        }
    }

    /// Checks an input or output, and notes the locations that it asks for.
    fn varying(&mut self, variable: &'a Variable<'a>) -> Option<Varying<'a>> {
        let (ty, is_input) = (variable.ty, role(variable) == Role::Input);
        let meets_host = is_input == (self.program.kind() == Kind::Vertex);
        let index = variable.layout.get(Qualifier::Index).filter(|_| meets_host && !is_input).unwrap_or(0);
        let has_located_fields =
            ty.is_block() && ty.without_array().fields().iter().any(|it| it.layout.has(Qualifier::Location));
        let problem = match ty.without_array().shape() {
            _ if variable.flags.contains(Flags::IN | Flags::OUT) => "a global is either `in` or `out`",
            _ if ty.has(Traits::BOOL | Traits::ATOMIC | Traits::UNSIZED) => "it can hold only numbers",
            shape if meets_host && shape.is_none_or(|it| it.is_matrix()) => {
                "vertex inputs and fragment outputs are scalars, vectors and arrays of those"
            }
            _ if index > 1 => "`index` is 0 or 1",
            _ if has_located_fields && ty.is_array() => {
                "the fields of an array of blocks cannot have locations"
            }
            _ => "",
        };
        if !problem.is_empty() {
            let message = format!("`{}` cannot be an input or output in Vulkan", variable.display_name());
            self.unsupported(message, variable.span, problem);
            return None;
        }
        let mut next = variable.layout.get(Qualifier::Location).map(u64::from);
        let parts = if has_located_fields {
            // A field without a location follows the one before it.
            let part = |field: &sksl_ir::Field<'a>| {
                let location = field.layout.get(Qualifier::Location).map(u64::from).or(next);
                next = location.map(|first| first + locations(field.ty));
                (field.ty, location, field.span)
            };
            ty.fields().iter().map(part).collect()
        } else {
            vec![(ty, next, variable.span)]
        };
        Some(Varying { variable, space: if is_input { 0 } else { 1 + index as usize }, parts })
    }

    fn describe_varying(&mut self, &Varying { variable, space, ref parts }: &Varying<'a>) {
        let Some(description) = &mut self.interface.description else { return };
        for (field, &(ty, location, _)) in parts.iter().enumerate() {
            let name =
                if ty == variable.ty { variable.display_name() } else { variable.ty.fields()[field].name };
            let (location, index) = (location.unwrap_or(0) as u32, u32::from(space == 2));
            description.varyings.push(Located { variable, name, ty, location, index });
        }
    }

    fn declare_varying(&mut self, &Varying { variable, space, ref parts }: &Varying<'a>) {
        let class = if space == 0 { StorageClass::Input } else { StorageClass::Output };
        let (pointer, place) = self.declare_plain(variable.name, class, variable.ty);
        self.module.keep(pointer);
        self.homes[variable.id.index()] = Home::Place(place);
        let block = variable.ty.is_block().then(|| self.ty(variable.ty.without_array()).id);
        block.into_iter().for_each(|block| self.module.decorate(&[block], Decoration::Block, None));
        for (&(ty, location, _), field) in parts.iter().zip(0..) {
            let target: &[u32] = if ty == variable.ty { &[pointer] } else { &[block.unwrap_or(NONE), field] };
            self.module.decorate(target, Decoration::Location, location.map(|location| location as u32));
        }
        if space == 2 {
            self.module.decorate(&[pointer], Decoration::Index, Some(1));
        }
        // Only what passes between the stages is interpolated, and integers cannot be.
        let is_fragment = self.program.kind() == Kind::Fragment;
        if is_fragment == (space == 0) {
            if variable.flags.contains(Flags::FLAT)
                || is_fragment && variable.ty.has(Traits::INTEGER) && block.is_none()
            {
                self.module.decorate(&[pointer], Decoration::Flat, None);
            } else if variable.flags.contains(Flags::NOPERSPECTIVE) {
                self.module.decorate(&[pointer], Decoration::NoPerspective, None);
            }
            let fields = variable.ty.without_array().fields().iter().zip(0..).filter(|_| is_fragment);
            for (block, (_, index)) in
                block.into_iter().cycle().zip(fields.filter(|(field, _)| field.ty.has(Traits::INTEGER)))
            {
                self.module.decorate(&[block, index], Decoration::Flat, None);
            }
        }
    }
}
