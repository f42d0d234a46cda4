//! Makes the types that are not built in, once each.

use rustc_hash::FxHashMap;
use sksl_syntax::Reported;
use typed_arena::Arena;

use super::{Record, Traits, Ty, Type, TypeKind};

/// How many fields of a record are found faster by a search than by a table.
const SEARCHED_FIELDS: usize = 12;

pub(crate) struct Interner<'a> {
    arena: &'a Arena<Type<'a>>,
    arrays: FxHashMap<(Ty<'a>, Option<u32>, Option<u16>), Ty<'a>>,
    fields: FxHashMap<(Ty<'a>, &'a str), u32>,
    poison: Option<Ty<'a>>,
}

impl<'a> Interner<'a> {
    pub fn new(arena: &'a Arena<Type<'a>>) -> Self {
        Self { arena, arrays: FxHashMap::default(), fields: FxHashMap::default(), poison: None }
    }

    pub fn array(&mut self, element: Ty<'a>, length: Option<u32>) -> Ty<'a> {
        self.specialized_array(element, length, None)
    }

    /// An array whose `length` is only the default, if it has a `specialized_length`.
    pub fn specialized_array(
        &mut self,
        element: Ty<'a>,
        length: Option<u32>,
        specialized_length: Option<u16>,
    ) -> Ty<'a> {
        let offsets = Ty::gather_offsets();
        if offsets.indexed() == Some((element, length)) && specialized_length.is_none() {
            return offsets;
        }
        *self.arrays.entry((element, length, specialized_length)).or_insert_with(|| {
            let mut traits = element.traits | Traits::ARRAY;
            traits |= if length.is_none() { Traits::UNSIZED } else { Traits::empty() };
            traits |= if specialized_length.is_some() { Traits::SPECIALIZED } else { Traits::empty() };
            let slots = element.slots.saturating_mul(length.unwrap_or(0));
            traits |= if slots > Type::MAX_SLOTS { Traits::LARGE } else { Traits::empty() };
            Ty(self.arena.alloc(Type {
                kind: TypeKind::Array(element, length),
                slots,
                vectors: element.vectors.saturating_mul(length.unwrap_or(0)),
                traits,
                depth: element.depth,
                specialized_length,
            }))
        })
    }

    /// A new type: records are equal by declaration.
    pub fn record(&mut self, record: Record<'a>) -> Ty<'a> {
        let mut made = Type { depth: 1, ..Type::plain(TypeKind::Record(record)) };
        made.traits.set(Traits::VARYINGS, record.name == "Varyings");
        for field in record.fields {
            made.slots = made.slots.saturating_add(field.ty.slots);
            made.vectors = made.vectors.saturating_add(field.ty.vectors);
            made.traits |= field.ty.traits;
            made.depth = made.depth.max(field.ty.depth + 1);
        }
        made.traits.set(Traits::LARGE, made.slots > Type::MAX_SLOTS);
        let ty = Ty(self.arena.alloc(made));
        let later = record.fields.iter().zip(0..).skip(SEARCHED_FIELDS);
        self.fields.extend(later.map(|(field, index)| ((ty, field.name), index)));
        ty
    }

    pub fn field_index(&self, ty: Ty<'a>, name: &'a str) -> Option<u32> {
        let early = ty.fields().iter().take(SEARCHED_FIELDS).position(|field| field.name == name);
        early.map(|index| index as u32).or_else(|| self.fields.get(&(ty, name)).copied())
    }

    pub fn poison(&mut self, reported: Reported) -> Ty<'a> {
        *self.poison.get_or_insert_with(|| Ty(self.arena.alloc(Type::plain(TypeKind::Poison(reported)))))
    }
}
