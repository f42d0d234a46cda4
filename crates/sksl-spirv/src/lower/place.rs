//! Variables and their parts, as things to read and write.
//!
//! Invariant: finding a place evaluates its indices once, and never reads what is to be written.

use sksl_ir::{Expr, ExprKind, Mask, Scalar, Shape, Ty, Variable};
use sksl_syntax::Flags;
use smallvec::SmallVec;
use spirv::{Capability, GlslStd450Op as Glsl, Op, StorageClass};

use super::context::{Ids, Lowering, shape};
use super::home::{Bounds, Home, Memory, Place, Root, Step};
use crate::module::{Id, NONE, ValueType};

impl<'a> Lowering<'a> {
    /// The place of something that is written or passed on.
    pub(super) fn place(&mut self, expr: &'a Expr<'a>) -> Place<'a> {
        self.find_place(expr, false)
    }

    /// The value of a part of a variable or of another value.
    pub(super) fn read(&mut self, expr: &'a Expr<'a>) -> Id {
        let place = self.find_place(expr, true);
        self.load(&place)
    }

    fn find_place(&mut self, expr: &'a Expr<'a>, is_read: bool) -> Place<'a> {
        match expr.kind {
            ExprKind::Variable(variable) => self.variable_place(variable),
            ExprKind::Field(base, index) => {
                self.find_place(base, is_read).field(index, &base.ty.fields()[index as usize])
            }
            ExprKind::Swizzle(base, mask) => {
                let place = self.find_place(base, is_read);
                Place { mask: Some(place.mask.map_or(mask, |first| first.then(mask))), ..place }
            }
            ExprKind::Index(base, index) => {
                let place = match is_read && expr.reads_base_before_index() && !Self::would_race(base, index)
                {
                    true => Place::new(Root::Value(self.value(base)), base.ty),
                    false => self.find_place(base, is_read),
                };
                self.indexed(place, base.ty, index)
            }
            // Arrays convert only between precisions, which are no part of a SPIR-V type.
            ExprKind::Cast(array) if !expr.ty.is_copyable() => self.place(array),
            // Whatever else an expression is, it names no place.
            _ => Place::new(Root::Value(self.value(expr)), expr.ty),
        }
    }

    /// Whether reading all of `base` touches shared memory that the source leaves alone.
    fn would_race(base: &Expr, index: &Expr) -> bool {
        let is_shared = |root: &Variable| root.flags.intersects(Flags::BUFFER | Flags::WORKGROUP);
        base.root_variable().is_some_and(|root| is_shared(root) && !index.may_write(root))
    }

    pub(super) fn variable_place(&mut self, variable: &'a Variable<'a>) -> Place<'a> {
        let root = match self.homes[variable.id.index()] {
            Home::Ssa => Root::Ssa(variable.id),
            Home::Place(ref place) if variable.known.is_none() => return place.clone(),
            Home::Place(_) | Home::Value(_) | Home::Flipped(_) | Home::Undeclared | Home::Handle(_) => {
                Root::Value(self.variable_value(variable))
            }
        };
        Place::new(root, variable.ty)
    }

    pub(super) fn variable_value(&mut self, variable: &'a Variable<'a>) -> Id {
        match (variable.known, &self.homes[variable.id.index()]) {
            (Some(known), _) => self.value(known),
            (_, &Home::Value(value)) => value,
            (_, Home::Ssa) => self.ssa.get(variable.id),
            (_, Home::Place(place)) => self.load(&place.clone()),
            (_, &Home::Flipped(builtin)) => self.flipped(builtin),
            (_, Home::Undeclared | Home::Handle(_)) => unreachable!("`{}` has no value", variable.name),
        }
    }

    fn indexed(&mut self, mut place: Place<'a>, base: Ty<'a>, index: &'a Expr<'a>) -> Place<'a> {
        let mut step = self.index_step(index, base.fixed_length());
        match (place.mask, step) {
            (Some(mask), Step::Known(at)) => step = Step::Known(mask.lanes()[at as usize].into()),
            (Some(mask), Step::Dynamic(at)) => {
                let lanes: SmallVec<[Id; 4]> =
                    mask.lanes().iter().map(|&lane| self.int(lane.into())).collect();
                let vector = self.ty(Ty::vector(Scalar::Int, mask.count()));
                let lanes = self.module.construct(vector, &lanes);
                step = Step::Dynamic(self.take_step(lanes, Step::Dynamic(at), false));
            }
            (None, Step::Dynamic(_))
                if place.memory().is_none() && !base.shape().is_some_and(Shape::is_vector) =>
            {
                place = self.spill(&place);
            }
            // For WebGPU, an array of push constants is a struct.
            (None, Step::Dynamic(_))
                if self.options.webgpu
                    && base.is_array()
                    && place.memory().is_some_and(|memory| memory.class == StorageClass::PushConstant) =>
            {
                place = self.spill(&place);
            }
            (None, _) => {}
        }
        place.then(step, base.part(0))
    }

    /// Evaluates an index. Skia clamps it in an effect; elsewhere one that is out of range is undefined.
    pub(super) fn index_step(&mut self, index: &'a Expr<'a>, length: Option<u32>) -> Step {
        let (value, last) = (self.value(index), length.unwrap_or(i32::MAX as u32) - 1);
        let is_signed = index.ty.as_scalar().is_some_and(Scalar::is_signed);
        match self.module.bits(value) {
            // Inlining can reveal an index that is out of range, and the module must stay valid.
            Some(at) if is_signed && (at as i32) < 0 => Step::Known(0),
            Some(at) => Step::Known(at.min(last)),
            None if self.program.kind().is_effect() && !self.is_below(index, last + 1) => {
                let [first, last] = [0, last].map(|bound| self.number(index.ty, bound.into()));
                let (clamp, ty) = (if is_signed { Glsl::SClamp } else { Glsl::UClamp }, self.ty(index.ty));
                Step::Dynamic(self.module.glsl(clamp, ty.id.into(), &[value, first, last]))
            }
            None => Step::Dynamic(value),
        }
    }

    /// Whether `index` is that of a counted loop which keeps it from 0 to below `length`.
    fn is_below(&self, index: &Expr, length: u32) -> bool {
        let ExprKind::Variable(variable) = index.kind else { return false };
        self.program.usage(variable).below.is_some_and(|end| end <= length)
    }

    /// A copy of a value in memory, since only memory can be indexed at run time.
    fn spill(&mut self, place: &Place<'a>) -> Place<'a> {
        let (value, ty) = (self.load(place), self.ty(place.ty));
        if !self.module.is_constant(value) {
            return Place::at(self.temporary(ty, value), StorageClass::Function, place.ty);
        }
        // The table is shared by `half` and `float` constants of one value, so it has full precision.
        let class = StorageClass::Private;
        let pointer =
            *self.tables.entry(value).or_insert_with(|| self.module.variable(class, ty.id.into(), value));
        Place::in_memory(Memory { is_constant: true, ..Memory::plain(pointer, class) }, place.ty)
    }

    pub(super) fn index_of(&mut self, step: Step) -> Id {
        match step {
            Step::Known(index) => self.int(index),
            Step::Dynamic(index) => index,
        }
    }

    /// Asks for the capability to choose a block at run time, if `place` does that.
    #[inline]
    pub(super) fn require_indexing(&mut self, memory: Memory, place: &Place<'a>) {
        if let (Bounds::Descriptors, Step::Dynamic(_)) = (memory.bounds, place.path[0]) {
            self.module.require(match memory.is_constant {
                true => Capability::UniformBufferArrayDynamicIndexing,
                false => Capability::StorageBufferArrayDynamicIndexing,
            });
        }
    }

    /// The pointer to the end of a place's path.
    pub(super) fn pointer(&mut self, memory: Memory, place: &Place<'a>) -> Id {
        if place.path.is_empty() {
            return memory.pointer;
        }
        self.require_indexing(memory, place);
        let mut operands = SmallVec::<[Id; 6]>::from_slice(&[memory.pointer]);
        let pointee = if self.options.webgpu && memory.rules.is_some() {
            let (indices, pointee) = self.padded_path(memory, place);
            operands.extend(indices);
            pointee
        } else {
            for &step in &place.path {
                operands.push(self.index_of(step));
            }
            self.ty_in(place.ty, memory.rules).id
        };
        let ty = self.module.pointer_type(memory.class, pointee).into();
        match memory.can_hoist(&place.path) {
            true => self.module.invariant(Op::AccessChain, ty, &operands),
            false => self.module.pure(Op::AccessChain, ty, &operands),
        }
    }

    pub fn load(&mut self, place: &Place<'a>) -> Id {
        let value = match place.root {
            Root::Memory(memory) if memory.is_shared && place.omits_components() => {
                return self.load_components(place);
            }
            Root::Memory(memory) => self.load_memory(memory, place),
            Root::Ssa(variable) => self.follow(self.ssa.get(variable), place),
            Root::Value(value) => self.follow(value, place),
        };
        match place.mask.zip(place.ty.shape()) {
            Some((mask, shape)) => {
                let ty = self.ty(Ty::vector(shape.scalar, mask.count()));
                self.module.shuffle(ty, value, value, mask.lanes())
            }
            None => value,
        }
    }

    /// Loads the components that a swizzle picks, and no others.
    fn load_components(&mut self, place: &Place<'a>) -> Id {
        let mask = place.mask.unwrap_or_default();
        let parts: Ids = mask.lanes().iter().map(|&lane| self.load(&place.component(lane))).collect();
        if let [only] = parts[..] {
            return only;
        }
        let ty = self.ty(Ty::vector(shape(place.ty).scalar, mask.count()));
        self.module.construct(ty, &parts)
    }

    fn load_memory(&mut self, memory: Memory, place: &Place<'a>) -> Id {
        if self.may_hold_atomics(memory, place) {
            return self.load_parts(place);
        }
        if self.options.webgpu && memory.rules.is_some() {
            return self.load_padded(memory, place);
        }
        let (pointer, ty) = (self.pointer(memory, place), self.ty_in(place.ty, memory.rules));
        let value = match memory.is_constant {
            true if memory.can_hoist(&place.path) => self.module.invariant(Op::Load, ty, &[pointer]),
            true => self.module.pure(Op::Load, ty, &[pointer]),
            false => self.module.emit(Op::Load, ty, &[pointer]),
        };
        if memory.rules.is_some() { self.relayout(value, place.ty, None) } else { value }
    }

    /// The part of `value` at the end of a place's path.
    fn follow(&mut self, value: Id, place: &Place<'a>) -> Id {
        let relaxed = self.is_relaxed(place.ty);
        place.path.iter().enumerate().fold(value, |value, (at, &step)| {
            self.take_step(value, step, relaxed && at + 1 == place.path.len())
        })
    }

    fn take_step(&mut self, value: Id, step: Step, relaxed: bool) -> Id {
        match step {
            Step::Known(index) => self.module.extract(relaxed, value, index),
            Step::Dynamic(index) => {
                let id = self.module.part_type(self.module.type_of(value).id, 0);
                self.module.pure(Op::VectorExtractDynamic, ValueType { id, relaxed }, &[value, index])
            }
        }
    }

    pub fn store(&mut self, place: &Place<'a>, value: Id) {
        let Some(mask) = place.mask else { return self.store_whole(place, value) };
        if mask.count() == 1 || place.memory().is_some_and(|memory| memory.is_shared) {
            for (&lane, at) in mask.lanes().iter().zip(0..) {
                let scalar = if mask.count() == 1 { value } else { self.extract(value, place.ty, at) };
                self.store_whole(&place.component(lane), scalar);
            }
            return;
        }
        let (whole, width) = (Place { mask: None, ..place.clone() }, place.ty.part_count() as u8);
        let pick = |lane: u8| {
            mask.lanes().iter().position(|&written| written == lane).map_or(lane, |at| width + at as u8)
        };
        let (old, ty) = (self.load(&whole), self.ty(place.ty));
        let new = self.module.shuffle(ty, old, value, (0..width).map(pick).collect::<Mask>().lanes());
        self.store_whole(&whole, new);
    }

    fn store_whole(&mut self, place: &Place<'a>, value: Id) {
        match place.root {
            Root::Memory(memory)
                if self.options.webgpu
                    && (self.has_gaps(memory, place) || self.may_hold_atomics(memory, place)) =>
            {
                self.store_parts(place, value)
            }
            Root::Memory(memory) => {
                let value = self.relayout(value, place.ty, memory.rules);
                let pointer = self.pointer(memory, place);
                self.module.emit(Op::Store, NONE, &[pointer, value]);
            }
            Root::Ssa(variable) => {
                let new =
                    self.replaced(self.ssa.get(variable), &place.path, value, self.ssa.ty(variable).relaxed);
                self.ssa.set(variable, new);
            }
            Root::Value(_) => unreachable!("a variable that is written has a home that can change"),
        }
    }

    /// `whole` with `part` at the end of `path`.
    fn replaced(&mut self, whole: Id, path: &[Step], part: Id, relaxed: bool) -> Id {
        let Some((&step, rest)) = path.split_first() else { return part };
        let inner = if rest.is_empty() { NONE } else { self.take_step(whole, step, relaxed) };
        let inner = self.replaced(inner, rest, part, relaxed);
        let ty = ValueType { id: self.module.type_of(whole).id, relaxed };
        match step {
            Step::Known(index) => self.module.insert(ty, whole, index, inner),
            Step::Dynamic(index) => self.module.pure(Op::VectorInsertDynamic, ty, &[whole, inner, index]),
        }
    }
}
