//! Variables and their parts, as things to read and write.
//!
//! Invariant: finding a place evaluates its indices once, and keeps them in range for every lane, also for
//! those that are not running.

use sksl_ir::layout::Rules;
use sksl_ir::{Expr, ExprKind, Mask, Scalar, Traits, Ty, TypeKind, Variable};
use smallvec::SmallVec;

use super::context::{Lowering, Value, scalars};
use crate::code::{ALL, Op, Reg, WANTED, ZERO};
use crate::operation::Operation::{
    And, IntAdd, IntEqual, IntMax, IntMul, IntSub, RoundToHalf, Select, UintDiv, UintLess, UintMin,
};
use crate::site::Role;
use crate::{Hazard, Precision};

/// What a place is a part of.
#[derive(Clone)]
pub(super) enum Root {
    /// The cells of a variable: the first, and their number.
    Cells(Reg, u32),
    /// Something that has been computed, and cannot be written.
    Value(Value),
    /// A block, by its number.
    Memory(u32, Rules),
    /// A child or a texture, by its number.
    Image(u32),
}

#[derive(Clone)]
pub(super) struct Place<'a> {
    pub root: Root,
    /// Its type, before any swizzle.
    pub ty: Ty<'a>,
    /// How many scalars, or words of memory, lie before it.
    pub offset: u32,
    /// How many more do, if that is only known at run time.
    pub shift: Option<Reg>,
    pub swizzle: Option<Mask>,
}

impl<'a> Place<'a> {
    pub fn new(root: Root, ty: Ty<'a>) -> Self {
        Self { root, ty, offset: 0, shift: None, swizzle: None }
    }
}

impl<'a> Lowering<'a> {
    /// Gives `variable` cells that start with `value`.
    pub(super) fn declare(&mut self, variable: &Variable<'a>, value: &[Reg]) {
        let first = self.builder.cells(value, self.mask);
        self.homes[variable.id.index()] =
            Some(Place::new(Root::Cells(first, value.len() as u32), variable.ty));
    }

    /// Says that the variable numbered `id` may have changed.
    pub(super) fn forget(&mut self, id: usize) {
        if let Some(Place { root: Root::Cells(first, count), .. }) = self.homes[id] {
            self.forget_cells(first, count);
        }
    }

    fn forget_cells(&mut self, first: Reg, count: u32) {
        self.spend(1 + count as usize / 64);
        (first..first + count).for_each(|cell| self.builder.forget(cell));
    }

    pub(super) fn place(&mut self, expr: &'a Expr<'a>) -> Place<'a> {
        self.find_place(expr, false)
    }

    /// The value of a variable, or of a part of any value.
    pub(super) fn read(&mut self, expr: &'a Expr<'a>) -> Value {
        let place = self.find_place(expr, true);
        self.load_named(&place, expr)
    }

    /// The value at `place`, which is that of `expr`.
    pub(super) fn load_named(&mut self, place: &Place<'a>, expr: &Expr) -> Value {
        let value = self.load(place);
        match expr.root_variable().is_some_and(|variable| self.starts_unset[variable.id.index()]) {
            true => self.zip([&value], |this, scalar| this.mark(expr.span, Role::Read, &scalar)),
            false => value,
        }
    }

    fn find_place(&mut self, expr: &'a Expr<'a>, is_read: bool) -> Place<'a> {
        match expr.kind {
            ExprKind::Variable(&Variable { known: Some(known), .. }) => {
                Place::new(Root::Value(self.value_within(known)), expr.ty)
            }
            ExprKind::Variable(variable) => self.home(variable),
            ExprKind::Field(base, number) => {
                let place = self.find_place(base, is_read);
                self.part(place, number)
            }
            ExprKind::Swizzle(base, mask) => {
                let place = self.find_place(base, is_read);
                Place { swizzle: Some(place.swizzle.map_or(mask, |first| first.then(mask))), ..place }
            }
            ExprKind::Index(base, index) => {
                let place = match is_read && expr.reads_base_before_index() {
                    true => Place::new(Root::Value(self.value(base)), base.ty),
                    false => self.find_place(base, is_read),
                };
                self.indexed(place, index)
            }
            ExprKind::Cast(array) if !expr.ty.is_copyable() => self.place(array),
            _ => Place::new(Root::Value(self.value(expr)), expr.ty),
        }
    }

    /// The value of a constant, as if it were written where it is used. Its own text may be a built-in's.
    fn value_within(&mut self, known: &'a Expr<'a>) -> Value {
        let was_in_builtin = std::mem::replace(&mut self.is_in_builtin, true);
        let value = self.value(known);
        self.is_in_builtin = was_in_builtin;
        value
    }

    /// The distance between the elements, columns or components at `place`.
    fn stride(&mut self, place: &Place<'a>) -> u32 {
        let (part, Root::Memory(_, rules)) = (place.ty.part(0), &place.root) else {
            return place.ty.part(0).slots;
        };
        match self.layouts.extent(part, *rules) {
            // The host gives one block for all of an array of them.
            _ if place.ty.is_block() => 0,
            _ if place.ty.is_vector() => 1,
            Ok(extent) => (rules.stride(extent) / 4) as u32,
            Err(error) => {
                self.failure.get_or_insert(error);
                0
            }
        }
    }

    /// How many elements of an unsized `array` fit into the rest of its block.
    pub(super) fn unsized_length(&mut self, array: &'a Expr<'a>) -> Reg {
        let place = self.place(array);
        let Root::Memory(block, _) = place.root else { return ZERO };
        let (words, start, stride) =
            (self.builder.pure(Op::Count, 1, &[], block), self.word(place.offset), self.stride(&place));
        let (rest, stride) = (self.exact(IntSub, &[words, start]), self.word(stride));
        let rest = self.exact(IntMax, &[rest, ZERO]);
        self.exact(UintDiv, &[rest, stride])
    }

    /// The field, element, column or component with this number.
    fn part(&mut self, place: Place<'a>, number: u32) -> Place<'a> {
        let number = place.swizzle.map_or(number, |mask| mask.lanes()[number as usize].into());
        let fields = place.ty.fields();
        self.spend(fields.len() / 64);
        let distance = match place.root {
            _ if fields.is_empty() => number.saturating_mul(self.stride(&place)),
            Root::Memory(_, rules) => self.field_offsets(fields, rules)[number as usize],
            Root::Cells(..) | Root::Value(_) | Root::Image(_) => {
                fields[..number as usize].iter().map(|field| field.ty.slots).sum()
            }
        };
        Place {
            ty: place.ty.part(number),
            offset: place.offset.saturating_add(distance),
            swizzle: None,
            ..place
        }
    }

    /// In words.
    pub(super) fn field_offsets(&mut self, fields: &[sksl_ir::Field<'a>], rules: Rules) -> Vec<u32> {
        match self.layouts.place(fields, rules) {
            Ok(placement) => placement.offsets.iter().map(|bytes| bytes / 4).collect(),
            Err(error) => {
                self.failure.get_or_insert(error);
                vec![0; fields.len()]
            }
        }
    }

    fn indexed(&mut self, place: Place<'a>, index: &'a Expr<'a>) -> Place<'a> {
        let declared = place.ty.indexed().and_then(|(_, length)| length).unwrap_or(i32::MAX as u32);
        let length = place.swizzle.map_or(declared, |mask| mask.count().into());
        if let Some(number) = index.number() {
            return self.part(place, (number as u32).min(length - 1));
        }
        let mut number = self.value(index)[0];
        // Skia clamps an index in an effect.
        if !self.program.kind().is_effect() {
            let length = self.word(length);
            number = self.guard(Hazard::Index, &[number, length]);
        }
        if index.ty.as_scalar().is_some_and(Scalar::is_signed) {
            number = self.exact(IntMax, &[number, ZERO]);
        }
        let last = self.word(length - 1);
        number = self.exact(UintMin, &[number, last]);
        if let Some(mask) = place.swizzle {
            let components = Value::from_iter(mask.lanes().iter().map(|&lane| self.word(lane.into())));
            number = self.choose(number, &components);
        }
        let stride = self.stride(&place);
        if stride != 1 {
            let stride = self.word(stride);
            number = self.exact(IntMul, &[number, stride]);
        }
        let shift = self.exact(IntAdd, &[place.shift.unwrap_or(ZERO), number]);
        Place { ty: place.ty.part(0), shift: Some(shift), swizzle: None, ..place }
    }

    /// For each lane, the one of `choices` that has this `number`.
    fn choose(&mut self, number: Reg, choices: &[Reg]) -> Reg {
        (1..).zip(&choices[1..]).fold(choices[0], |chosen, (at, &choice)| {
            let at = self.word(at);
            let is_this = self.exact(IntEqual, &[number, at]);
            self.exact(Select, &[is_this, choice, chosen])
        })
    }

    /// The offset of each scalar of `place`, without its shift.
    fn offsets(&mut self, place: &Place<'a>) -> SmallVec<[u32; 4]> {
        self.spend(place.ty.slots as usize);
        let is_packed =
            !matches!(place.root, Root::Memory(..)) || place.ty.vectors <= 1 && place.ty.shape().is_some();
        match (place.swizzle, place.ty.kind) {
            (Some(mask), _) => mask.lanes().iter().map(|&lane| place.offset + u32::from(lane)).collect(),
            (None, TypeKind::Opaque(_)) => SmallVec::new(),
            (None, _) if is_packed => {
                (0..place.ty.slots).map(|slot| place.offset.saturating_add(slot)).collect()
            }
            (None, _) => {
                let of_part = |number| {
                    let part = self.part(place.clone(), number);
                    self.offsets(&part)
                };
                (0..place.ty.part_count()).flat_map(of_part).collect()
            }
        }
    }

    /// The number of the word that lies `offset` words into a block, after the shift of `place`.
    pub(super) fn address(&mut self, place: &Place, offset: u32) -> Reg {
        let offset = self.word(offset);
        self.exact(IntAdd, &[place.shift.unwrap_or(ZERO), offset])
    }

    pub(super) fn load(&mut self, place: &Place<'a>) -> Value {
        let offsets = self.offsets(place).into_iter();
        let (first, shift) = match (&place.root, place.shift) {
            (Root::Image(_), _) => return Value::new(),
            (Root::Value(value), None) => return offsets.map(|offset| value[offset as usize]).collect(),
            (&Root::Cells(first, _), None) => {
                return offsets.map(|offset| self.builder.load(first + offset)).collect();
            }
            (&Root::Memory(block, _), _) => {
                let words = Value::from_iter(offsets.map(|offset| self.read_word(block, place, offset)));
                return self.as_stored(place, words);
            }
            (Root::Value(value), Some(shift)) => (self.table(value), shift),
            (&Root::Cells(first, count), Some(shift)) => {
                self.builder.keep_together(first, count);
                (first, shift)
            }
        };
        offsets.map(|offset| self.builder.gather(first + offset, shift)).collect()
    }

    pub(super) fn read_word(&mut self, block: u32, place: &Place, offset: u32) -> Reg {
        let address = [self.address(place, offset)];
        match self.blocks[block as usize] {
            (_, true) => self.builder.fresh(Op::Read, &address, block),
            (_, false) => self.builder.pure(Op::Read, 1, &address, block),
        }
    }

    /// The host's `words` as the variable at `place` holds them: a `bool` as a mask, and on a phone each `half` with 16 bits.
    fn as_stored(&mut self, place: &Place, mut words: Value) -> Value {
        let rounds = self.precision == Precision::Half;
        if rounds || place.ty.has(Traits::BOOL) {
            for (word, scalar) in words.iter_mut().zip(scalars(place.ty).into_iter().cycle()) {
                if scalar == Scalar::Bool {
                    *word = self.exact(UintLess, &[ZERO, *word]);
                } else if scalar == Scalar::Half && rounds {
                    *word = self.exact(RoundToHalf, &[*word]);
                }
            }
        }
        words
    }

    /// The first register of a run that holds `value`.
    fn table(&mut self, value: &Value) -> Reg {
        if self.builder.are_invariant(value) {
            return *self.tables.entry(value.clone()).or_insert_with(|| self.builder.table(value));
        }
        let first = self.builder.cells(value, ALL);
        self.builder.keep_together(first, value.len() as u32);
        first
    }

    pub(super) fn store(&mut self, place: &Place<'a>, value: &[Reg]) {
        let parts = self.offsets(place).into_iter().zip(value.iter().copied());
        match (&place.root, place.shift) {
            (&Root::Cells(first, _), None) => {
                parts.for_each(|(offset, scalar)| self.builder.store(first + offset, scalar, self.mask));
            }
            (&Root::Cells(first, count), Some(shift)) => {
                self.builder.keep_together(first, count);
                for (offset, scalar) in parts {
                    self.builder.push(Op::Scatter, first + offset, &[shift, scalar, self.mask], 0);
                }
                self.forget_cells(first, count);
            }
            (&Root::Memory(block, _), _) => {
                for ((offset, value), scalar) in parts.zip(scalars(place.ty).into_iter().cycle()) {
                    let word =
                        if scalar == Scalar::Bool { self.exact(IntSub, &[ZERO, value]) } else { value };
                    self.write_word(Op::Write, block, place, offset, word);
                }
            }
            // The checker lets nothing be written there, unless a limit has cut lowering short.
            (Root::Value(_) | Root::Image(_), _) => {}
        }
    }

    /// Gives what the word held before.
    pub(super) fn write_word(&mut self, op: Op, block: u32, place: &Place, offset: u32, word: Reg) -> Reg {
        let (address, mask) = (self.address(place, offset), self.exact(And, &[self.mask, WANTED]));
        self.builder.fresh(op, &[address, word, mask], block)
    }
}
