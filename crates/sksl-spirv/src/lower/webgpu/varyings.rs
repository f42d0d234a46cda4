//! The inputs and outputs of a `webgpu` module.
//!
//! Invariant: each location is the one that Vulkan gets, and has a variable of its own, a scalar or a
//! vector. A larger input or output is a private variable that is copied from or to those.

use sksl_ir::{BuiltinVariable, Kind, Traits, Ty, Variable};
use spirv::{Decoration, StorageClass};

use crate::interface::{Direction, Varying, modifiers_of};
use crate::lower::context::{Leaf, Lowering};
use crate::lower::home::{Place, Step};

fn is_leaf(ty: Ty) -> bool {
    ty.shape().is_some_and(|shape| !shape.is_matrix())
}

impl<'a> Lowering<'a> {
    #[cold]
    pub fn declare_webgpu_varying(&mut self, variable: &'a Variable<'a>, parts: &[Varying]) -> Place<'a> {
        let name = variable.display_name();
        if is_leaf(variable.ty) {
            return self.declare_leaf(parts[0], name, None);
        }
        let whole = self.declare_plain(name, StorageClass::Private, variable.ty).1;
        for &(mut part) in parts {
            match part.field {
                Some(field) => self.declare_part(&mut part, name, &whole, field),
                None => self.declare_leaves(&mut part, name, &whole),
            }
        }
        whole
    }

    /// Declares a variable for each location of `copy`, and moves the location of `next` past them.
    fn declare_leaves(&mut self, next: &mut Varying, name: &str, copy: &Place<'a>) {
        if is_leaf(copy.ty) {
            self.declare_leaf(*next, name, Some(copy.clone()));
            next.location += 1;
        } else {
            (0..copy.ty.part_count()).for_each(|index| self.declare_part(next, name, copy, index));
        }
    }

    fn declare_part(&mut self, next: &mut Varying, name: &str, whole: &Place<'a>, index: u32) {
        let name = match whole.ty.as_record() {
            Some(record) => format!("{name}_{}", record.fields[index as usize].name),
            None => format!("{name}_{index}"),
        };
        self.declare_leaves(next, &name, &whole.clone().then(Step::Known(index), whole.ty.part(index)));
    }

    fn declare_leaf(&mut self, varying: Varying, name: &str, copy: Option<Place<'a>>) -> Place<'a> {
        let variable = self.program.globals[varying.global].variable;
        let ty = copy.as_ref().map_or(variable.ty, |copy| copy.ty);
        let (pointer, place) = self.declare_passed(name, varying.direction, ty);
        self.module.decorate(&[pointer], Decoration::Location, Some(varying.location));
        // WebGPU wants both stages to say how a value is interpolated. As in Vulkan, an integer makes all
        // of a struct flat, and of a block only its own field.
        let step = copy
            .as_ref()
            .filter(|_| variable.ty.is_block())
            .map(|copy| copy.path[usize::from(variable.ty.is_array())]);
        let field = if let Some(Step::Known(field)) = step { Some(field) } else { None };
        let unit = field.map_or(variable.ty, |field| variable.ty.without_array().part(field));
        self.describe_passing(&[pointer], modifiers_of(variable, field), &varying, unit.has(Traits::INTEGER));
        self.leaves.push(Leaf { direction: varying.direction, place: place.clone(), copy });
        place
    }

    /// Adds the outputs that naga insists on: a position, and the first colour of dual-source blending.
    #[cold]
    pub fn complete_webgpu_outputs(&mut self) {
        let leaf = |direction| self.leaves.iter().find(|leaf| leaf.direction == direction);
        let is_second = |&(builtin, _): &(_, _)| builtin == BuiltinVariable::SecondaryFragColor;
        if self.program.kind() == Kind::Vertex {
            self.builtin(BuiltinVariable::Position);
        } else if leaf(Direction::SecondOutput).is_some() || self.builtins.iter().any(is_second) {
            let first = leaf(Direction::Output).map(|leaf| leaf.place.clone());
            let first = first.unwrap_or_else(|| self.builtin(BuiltinVariable::FragColor));
            let pointer = first.memory().expect("an output is a variable").pointer;
            self.module.decorate(&[pointer], Decoration::Index, Some(0));
        }
    }

    /// Copies the inputs to their private variables, or else the private variables to their outputs.
    #[cold]
    pub fn copy_leaves(&mut self, way: Direction) {
        let are_inputs = way == Direction::Input;
        for at in 0..self.leaves.len() {
            let Leaf { direction, place, copy } = self.leaves[at].clone();
            let Some(copy) = copy.filter(|_| are_inputs == (direction == Direction::Input)) else { continue };
            let (from, to) = if are_inputs { (place, copy) } else { (copy, place) };
            let value = self.load(&from);
            self.store(&to, value);
        }
    }
}
