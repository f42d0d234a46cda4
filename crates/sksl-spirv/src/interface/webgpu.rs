//! The interface of a `webgpu` module: what it refuses, and its inputs and outputs.
//!
//! Invariant: each location is the one that Vulkan gets, and has a variable of its own, a scalar or a
//! vector. A larger input or output is a private variable that is copied from or to those.

use rustc_hash::FxHashMap;
use sksl_ir::{BuiltinVariable, Kind, Opaque, Storage, Traits, Variable};
use sksl_syntax::{Code, Diagnostic, Flags, Qualifier, Span};
use spirv::{Decoration, StorageClass};

use super::numbering::set_of;
use super::stage::Varying;
use super::{Role, role};
use crate::lower::{Home, Lowering, Place, Step};
use crate::module::Id;

/// One location of an input or output.
#[derive(Clone)]
pub(super) struct Leaf<'a> {
    variable: &'a Variable<'a>,
    pointer: Id,
    location: u32,
    /// Whether it is the second output of dual-source blending.
    is_second: bool,
    place: Place<'a>,
    /// The part of a private variable that the code uses in its stead.
    copy: Option<Place<'a>>,
}

impl<'a> Lowering<'a> {
    fn refuse_for_webgpu(&mut self, message: impl Into<String>, span: Span, label: &str, help: &str) {
        self.errors.push(crate::unsupported(message, span, label).help(help));
    }

    /// Refuses what Vulkan has and WebGPU lacks.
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
            if let Storage::Builtin(it @ (BuiltinVariable::SampleMask | BuiltinVariable::SampleMaskIn)) =
                variable.storage
            {
                let message = format!("`{}` cannot be compiled for WebGPU", it.name());
                self.refuse_for_webgpu(message, span, "naga cannot read it", "compile for a Vulkan target");
            }
            if !matches!(role(variable), Role::Handle | Role::UniformBlock | Role::Buffer) {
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

    #[cold]
    pub(super) fn declare_webgpu_varying(&mut self, varying: &Varying<'a>) {
        let variable = varying.variable;
        let is_leaf = variable.ty.shape().is_some_and(|shape| !shape.is_matrix());
        let name = variable.display_name();
        let whole = (!is_leaf).then(|| self.declare_plain(name, StorageClass::Private, variable.ty).1);
        for (&(ty, location, _), index) in varying.parts.iter().zip(0..) {
            let mut next = location.unwrap_or(0) as u32;
            match &whole {
                None => self.declare_leaf(varying, name, next, None),
                Some(whole) if ty == variable.ty => self.declare_leaves(varying, name, whole, &mut next),
                Some(whole) => {
                    let name = format!("{name}_{}", variable.ty.fields()[index as usize].name);
                    self.declare_leaves(
                        varying,
                        &name,
                        &whole.clone().then(Step::Known(index), ty),
                        &mut next,
                    );
                }
            }
        }
        let place = whole.or_else(|| self.interface.leaves.last().map(|leaf| leaf.place.clone()));
        self.homes[variable.id.index()] = place.map_or(Home::Undeclared, Home::Place);
    }

    /// Declares a variable for each location of `copy`, from `next`.
    fn declare_leaves(&mut self, varying: &Varying<'a>, name: &str, copy: &Place<'a>, next: &mut u32) {
        if copy.ty.shape().is_some_and(|shape| !shape.is_matrix()) {
            self.declare_leaf(varying, name, *next, Some(copy.clone()));
            return *next += 1;
        }
        for index in 0..copy.ty.part_count() {
            let name = match copy.ty.as_record() {
                Some(record) => format!("{name}_{}", record.fields[index as usize].name),
                None => format!("{name}_{index}"),
            };
            self.declare_leaves(
                varying,
                &name,
                &copy.clone().then(Step::Known(index), copy.ty.part(index)),
                next,
            );
        }
    }

    fn declare_leaf(&mut self, varying: &Varying<'a>, name: &str, location: u32, copy: Option<Place<'a>>) {
        let &Varying { variable, space, .. } = varying;
        let ty = copy.as_ref().map_or(variable.ty, |copy| copy.ty);
        let class = if space == 0 { StorageClass::Input } else { StorageClass::Output };
        let (pointer, place) = self.declare_plain(name, class, ty);
        self.module.keep(pointer);
        self.module.decorate(&[pointer], Decoration::Location, Some(location));
        if space == 2 {
            self.module.decorate(&[pointer], Decoration::Index, Some(1));
        }
        // WebGPU wants both stages to say how a value is interpolated. As in Vulkan, an integer makes all
        // of a struct flat, and of a block only its own field.
        if (self.program.kind() == Kind::Fragment) == (space == 0) {
            let unit = match copy.as_ref().filter(|_| variable.ty.is_block()) {
                Some(copy) => match copy.path[usize::from(variable.ty.is_array())] {
                    Step::Known(field) => variable.ty.without_array().part(field),
                    Step::Dynamic(_) => ty,
                },
                None => variable.ty,
            };
            if variable.flags.contains(Flags::FLAT) || unit.has(Traits::INTEGER) {
                self.module.decorate(&[pointer], Decoration::Flat, None);
            } else if variable.flags.contains(Flags::NOPERSPECTIVE) {
                self.module.decorate(&[pointer], Decoration::NoPerspective, None);
            }
        }
        self.interface.leaves.push(Leaf { variable, pointer, location, is_second: space == 2, place, copy });
    }

    /// Adds the outputs that naga insists on: a position, and the first colour of dual-source blending.
    #[cold]
    pub(super) fn complete_webgpu_outputs(&mut self) {
        if self.program.kind() == Kind::Vertex {
            self.builtin(BuiltinVariable::Position);
            return;
        }
        let is_secondary =
            |it: &Variable| it.storage == Storage::Builtin(BuiltinVariable::SecondaryFragColor);
        let builtin =
            self.plan.used_globals().find(|(it, _)| is_secondary(it)).map(|(it, span)| (it.ty, span));
        let outputs = self.interface.leaves.iter().filter(|leaf| role(leaf.variable) == Role::Output);
        let declared = outputs.clone().find(|leaf| leaf.is_second).map(|it| (it.place.ty, it.variable.span));
        let Some((second, span)) = builtin.or(declared) else { return };
        let other = outputs.clone().find(|leaf| leaf.location != 0).map(|leaf| leaf.variable.span);
        let first = outputs.clone().find(|leaf| !leaf.is_second).map(|leaf| (leaf.pointer, leaf.place.ty));
        let (pointer, first) = first.unwrap_or_else(|| {
            let place = self.builtin(BuiltinVariable::FragColor);
            (place.memory().expect("an output is a variable").pointer, place.ty)
        });
        self.module.decorate(&[pointer], Decoration::Index, Some(0));
        if other.is_some() || self.ty(first).id != self.ty(second).id {
            self.refuse_for_webgpu(
                "dual-source blending in WebGPU takes two outputs of one type, and no others",
                other.unwrap_or(span),
                "this output does not fit",
                "keep only the two outputs at location 0, and give them one type",
            );
        }
    }

    /// Copies the inputs to their private variables, or the private variables to their outputs.
    #[cold]
    pub fn copy_leaves(&mut self, direction: Flags) {
        for at in 0..self.interface.leaves.len() {
            let Leaf { variable, place, copy, .. } = self.interface.leaves[at].clone();
            let Some(copy) = copy.filter(|_| variable.flags.contains(direction)) else { continue };
            let (from, to) = if direction == Flags::IN { (place, copy) } else { (copy, place) };
            let value = self.load(&from);
            self.store(&to, value);
        }
    }
}
