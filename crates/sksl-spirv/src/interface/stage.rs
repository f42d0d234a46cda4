//! The inputs and outputs of a stage, built-in and declared, and the locations of each.

use sksl_ir::BuiltinVariable::{FragColor, FragCoord, LastFragColor, SecondaryFragColor};
use sksl_ir::{Kind, Storage, Traits, Ty, Variable};
use sksl_syntax::{Code, Diagnostic, Flags, Qualifier, Span};

use super::builder::Builder;
use super::numbering::Numbers;
use super::role::{Role, role};
use super::value::{Direction, Interpolation, Varying};

/// The most locations that a stage may use; devices have a few dozen.
const MAX_LOCATIONS: u64 = 4096;

/// An input or output, or a field of one, that wants locations.
struct Request<'a> {
    global: usize,
    field: Option<u32>,
    name: &'a str,
    ty: Ty<'a>,
    direction: Direction,
    location: Option<u64>,
    span: Span,
}

/// The locations that are taken, by [`Direction`].
type Locations = [Numbers; 3];

impl<'a> Builder<'a, '_> {
    pub(super) fn add_stage_variables(&mut self) {
        let mut locations = Locations::default();
        self.add_builtins(&mut locations);
        let mut requests = Vec::new();
        for (global, variable) in self.globals().enumerate() {
            if matches!(role(variable), Role::Input | Role::Output) {
                self.request(global, variable, &mut requests);
            }
        }
        if !self.main.decl.returns.is_void() && !requests.is_empty() {
            let _ = locations[Direction::Output as usize].take(0, 1, self.main.span);
        }
        self.add_varyings(&requests, &mut locations);
        if self.program.kind().is_mesh() {
            let types = [self.main.parameters[0].ty, self.main.decl.returns];
            self.interface.mesh_types = Some(types.map(|ty| self.stage_type(ty)));
        }
    }

    fn add_builtins(&mut self, locations: &mut Locations) {
        for (variable, span) in self.plan.used_globals() {
            let Storage::Builtin(builtin) = variable.storage else { continue };
            if builtin == LastFragColor {
                self.refuse("Vulkan cannot read `sk_LastFragColor`", span, "use a `subpassInput` instead");
            } else if builtin == FragColor {
                let _ = locations[Direction::Output as usize].take(0, 1, span);
            } else if builtin == SecondaryFragColor {
                let _ = locations[Direction::SecondOutput as usize].take(0, 1, span);
            }
            if !self.interface.builtins.contains(&(builtin, Some(variable.id))) {
                self.interface.builtins.push((builtin, Some(variable.id)));
            }
        }
        let implied =
            [(FragCoord, !self.main.parameters.is_empty()), (FragColor, !self.main.decl.returns.is_void())];
        for (builtin, is_implied) in implied {
            if is_implied && self.interface.builtins.iter().all(|&(named, _)| named != builtin) {
                self.interface.builtins.push((builtin, None));
            }
        }
    }

    /// Checks an input or output, and notes the locations that it asks for.
    fn request(&mut self, global: usize, variable: &'a Variable<'a>, requests: &mut Vec<Request<'a>>) {
        let (ty, is_input) = (variable.ty, role(variable) == Role::Input);
        let meets_host = is_input == (self.program.kind() == Kind::Vertex);
        let index = variable.layout.get(Qualifier::Index).filter(|_| meets_host && !is_input).unwrap_or(0);
        let has_located_fields = ty.is_block()
            && ty.without_array().fields().iter().any(|field| field.layout.has(Qualifier::Location));
        let problem = match ty.without_array().shape() {
            _ if variable.flags.contains(Flags::IN | Flags::OUT) => "a global is either `in` or `out`",
            _ if ty.has(Traits::BOOL | Traits::ATOMIC | Traits::UNSIZED) => "it can hold only numbers",
            _ if ty.has(Traits::SPECIALIZED) => "its locations cannot depend on a specialisation constant",
            shape if meets_host && shape.is_none_or(|shape| shape.is_matrix() && !is_input) => {
                "vertex inputs and fragment outputs are scalars, vectors and arrays of those"
            }
            _ if index > 1 => "`index` is 0 or 1",
            _ if has_located_fields && ty.is_array() => {
                "the fields of an array of blocks cannot have locations"
            }
            _ => "",
        };
        let name = variable.display_name();
        if !problem.is_empty() {
            return self.refuse(
                format!("`{name}` cannot be an input or output in Vulkan"),
                variable.span,
                problem,
            );
        }
        let direction = match (is_input, index) {
            (true, _) => Direction::Input,
            (false, 0) => Direction::Output,
            (false, _) => Direction::SecondOutput,
        };
        let mut next = variable.layout.get(Qualifier::Location).map(u64::from);
        let whole = Request { global, field: None, name, ty, direction, location: next, span: variable.span };
        if !has_located_fields {
            return requests.push(whole);
        }
        // A field without a location follows the one before it.
        for (&sksl_ir::Field { name, ty, layout, span, .. }, field) in ty.fields().iter().zip(0..) {
            let location = layout.get(Qualifier::Location).map(u64::from).or(next);
            next = location.map(|first| first + u64::from(ty.vectors));
            requests.push(Request { field: Some(field), name, ty, location, span, ..whole });
        }
    }

    /// Gives out the locations that are asked for, and then the lowest that are free.
    fn add_varyings(&mut self, requests: &[Request<'a>], locations: &mut Locations) {
        for &Request { global, ty, direction, location, span, .. } in requests {
            if let Some(first) = location
                && let Err(other) = locations[direction as usize].take(first, ty.vectors.into(), span)
            {
                let name = self.program.globals[global].variable.display_name();
                let error =
                    Diagnostic::error(Code::InvalidLocation, format!("the location of `{name}` is taken"));
                self.errors.push(error.primary(span, "needs it here").secondary(other, "already used here"));
            }
        }
        for &Request { global, field, name, ty, direction, location, span } in requests {
            let count = ty.vectors.into();
            let first = location.unwrap_or_else(|| locations[direction as usize].take_lowest(count, span));
            if first + count > MAX_LOCATIONS {
                let message = format!("a stage has at most {MAX_LOCATIONS} locations");
                let error = Diagnostic::error(Code::InvalidLocation, message);
                return self.errors.push(error.primary(span, "this goes beyond them"));
            }
            let is_between_stages =
                (direction == Direction::Input) == (self.program.kind() == Kind::Fragment);
            let variable = self.program.globals[global].variable;
            let interpolation = is_between_stages.then(|| interpolation(modifiers_of(variable, field), ty));
            let (name, ty) = (self.name(name), self.stage_type(ty));
            let location = first as u32;
            self.interface.varyings.push(Varying {
                name,
                global,
                field,
                ty,
                direction,
                location,
                interpolation,
            });
        }
    }
}

/// The modifiers of an input or output, with those of its `field`. That overrides how the block is interpolated.
pub(crate) fn modifiers_of(variable: &Variable, field: Option<u32>) -> Flags {
    let own =
        field.map_or(Flags::empty(), |field| variable.ty.without_array().fields()[field as usize].flags);
    let groups = [Flags::INTERPOLATION, Flags::SAMPLING].into_iter().filter(|&group| own.intersects(group));
    groups.fold(variable.flags, Flags::difference) | own
}

/// How a `part` with these `flags` varies. An integer cannot, and makes all of a struct flat, but not all of a block.
fn interpolation(flags: Flags, part: Ty) -> Interpolation {
    if flags.contains(Flags::FLAT) || part.has(Traits::INTEGER) && !part.is_block() {
        Interpolation::Flat
    } else if flags.contains(Flags::NOPERSPECTIVE) {
        Interpolation::Linear
    } else {
        Interpolation::Perspective
    }
}
