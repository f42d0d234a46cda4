//! Making values.

use super::Machine;
use super::value::{Either, Entry, Site, Text, TextShape, Traits, Unknown, Value, key};
use crate::number::NumberType;
use crate::shape::may_be_code;
use crate::text::Edit;

/// What one piece of a text costs to spell, beside its bytes.
const PIECE_SIZE: usize = 16;
/// The most names that an unknown value waits for.
const MAX_WANTS: usize = 8;

impl<'a> Machine<'a> {
    pub fn unknown(&mut self) -> Value<'a> {
        let key = self.new_key();
        self.describe(Unknown { key, ..Unknown::default() })
    }

    pub(super) fn unknown_items(&mut self) -> Value<'a> {
        let key = self.new_key();
        self.describe(Unknown { key, is_many: true, ..Unknown::default() })
    }

    pub(super) fn describe(&self, unknown: Unknown<'a>) -> Value<'a> {
        Value::Unknown(self.arena.alloc(unknown))
    }

    /// The unknown result of an operation, which is the same for the same operands.
    pub(super) fn derive(&self, operation: impl std::hash::Hash, operands: &[Value<'a>]) -> Unknown<'a> {
        let (mut hash, mut wants) = (key(operation), Vec::new());
        for &operand in operands {
            hash = key((hash, operand.key()));
            let condition = if let Value::Either(either) = operand { either.condition } else { operand };
            if let Value::Unknown(unknown) = condition {
                wants.extend(unknown.wants);
            }
        }
        wants.truncate(MAX_WANTS);
        Unknown { key: hash, wants: self.arena.alloc_slice_copy(&wants), ..Unknown::default() }
    }

    pub(super) fn derived(&self, operation: impl std::hash::Hash, operands: &[Value<'a>]) -> Value<'a> {
        self.describe(self.derive(operation, operands))
    }

    /// `value` as one of the type that is written `ty`.
    pub(super) fn cast(&mut self, value: Value<'a>, ty: &str) -> Value<'a> {
        if let (Value::Unknown(unknown), "FloatArray" | "IntArray") = (value, ty) {
            return self.describe(Unknown { is_many: true, ..*unknown });
        }
        let element = ty.strip_suffix("[]");
        let Some(number) = NumberType::named(element.unwrap_or(ty)) else { return value };
        match (self.contents(value), element) {
            (Value::List(items), Some(element)) => {
                let items = Vec::from_iter(items.iter().map(|&item| self.cast(item, element)));
                self.list(&items)
            }
            (_, Some(_)) => value,
            (_, None) => self.map(value, &mut |machine, value| match value {
                Value::Number(known) => Value::Number(known.to(number)),
                Value::Unknown(unknown) => {
                    machine.describe(Unknown { number: Some(Some(number)), ..*unknown })
                }
                other => other,
            }),
        }
    }

    pub fn choose(&self, condition: Value<'a>, then: Value<'a>, otherwise: Value<'a>) -> Value<'a> {
        let sides = [then.traits(), otherwise.traits()];
        let size = sides.iter().flatten().map(|side| side.size.saturating_add(PIECE_SIZE)).max();
        let has = |test: fn(&Traits) -> bool| sides.into_iter().flatten().any(test);
        let traits = size.map(|size| Traits {
            may_be_shader: has(|side| side.may_be_shader),
            may_be_code: has(|side| side.may_be_code),
            varies: true,
            size,
            ..Traits::default()
        });
        match condition.truth() {
            _ if then.key() == otherwise.key() && traits.is_none() => then,
            // A shader's text that is not chosen is still a piece of what it would have gone into.
            Some(holds) if !has(|side| side.may_be_shader) => {
                if holds {
                    then
                } else {
                    otherwise
                }
            }
            _ => Value::Either(self.arena.alloc(Either { condition, then, otherwise, traits })),
        }
    }

    /// Applies `operation` to each alternative of `value`.
    pub fn map(
        &mut self,
        value: Value<'a>,
        operation: &mut dyn FnMut(&mut Self, Value<'a>) -> Value<'a>,
    ) -> Value<'a> {
        match value {
            Value::Never => value,
            Value::Either(_) if !self.has_fuel() || value.alternatives().is_none() => self.unknown(),
            Value::Either(either) => {
                self.steps += 1;
                let (then, otherwise) =
                    (self.map(either.then, operation), self.map(either.otherwise, operation));
                self.choose(either.condition, then, otherwise)
            }
            _ => operation(self, value),
        }
    }

    pub(super) fn list(&mut self, items: &[Value<'a>]) -> Value<'a> {
        self.steps += items.len();
        if items.iter().any(|item| item.is_many()) {
            items.iter().for_each(|&item| self.expose(item));
            return self.unknown_items();
        }
        self.container(Value::List(self.arena.alloc_slice_copy(items)))
    }

    /// A vector of which only the length and the type are known.
    pub fn unknown_numbers(&mut self, length: usize, ty: &str) -> Value<'a> {
        let unknowns = Vec::from_iter((0..length).map(|_| self.unknown()));
        let items = Vec::from_iter(unknowns.into_iter().map(|item| self.cast(item, ty)));
        self.list(&items)
    }

    pub(super) fn entry(&self, value: Value<'a>, site: Site<'a>) -> Entry<'a> {
        Entry { name: None, value, site }
    }

    pub(super) fn fixed(&self, text: &str, site: Site<'a>) -> Value<'a> {
        self.text(TextShape::Fixed(self.arena.alloc_str(text)), site)
    }

    pub(super) fn join(&self, parts: &[Entry<'a>], site: Site<'a>) -> Value<'a> {
        self.text(TextShape::Joined(self.pieces(parts)), site)
    }

    /// `text` after code that is not understood has added to it or changed it.
    pub(super) fn spoil(&mut self, text: Value<'a>, cause: Value<'a>, site: Site<'a>) -> Value<'a> {
        let unknown = self.derived("spoiled", &[text, cause]);
        let spoiled = self.join(&[self.entry(text, site), self.entry(unknown, site)], site);
        self.log_text(spoiled, site);
        spoiled
    }

    pub(super) fn edit(&self, text: Value<'a>, edit: Edit<'a>, site: Site<'a>) -> Value<'a> {
        self.text(TextShape::Edited(self.entry(self.contents(text), site), edit), site)
    }

    /// `parts` as they are now, whatever happens to a builder among them later.
    pub(super) fn pieces(&self, parts: &[Entry<'a>]) -> &'a [Entry<'a>] {
        self.arena.alloc_slice_fill_iter(
            parts.iter().map(|&part| Entry { value: self.contents(part.value), ..part }),
        )
    }

    pub(super) fn text(&self, shape: TextShape<'a>, site: Site<'a>) -> Value<'a> {
        let (own, parts) = match &shape {
            TextShape::Literal(literal, holes) => (literal.map.text(), holes.to_vec()),
            TextShape::Fixed(text) => (*text, Vec::new()),
            TextShape::Joined(parts) => ("", parts.to_vec()),
            TextShape::Edited(text, edit) => ("", [&[*text], edit.fillers()].concat()),
        };
        let mark = if let TextShape::Literal(literal, _) = shape { literal.mark } else { None };
        let is_marked = mark.is_some_and(|mark| !mark.is_ignored);
        let may_be_shader =
            is_marked || ["main", "kind=", "kind =", "language="].iter().any(|word| own.contains(word));
        let mut traits =
            Traits { may_be_shader, may_be_code: may_be_code(own), size: own.len(), ..Traits::default() };
        let mut hash = key((own, matches!(shape, TextShape::Edited(..)).then(|| site.key())));
        for Entry { value, .. } in parts {
            value.flag(|part| &part.is_piece);
            let part = value.traits();
            traits.may_be_shader |= part.is_some_and(|part| part.may_be_shader);
            traits.may_be_code |= part.is_some_and(|part| part.may_be_code);
            traits.varies |= part.is_none_or(|part| part.varies);
            traits.size =
                traits.size.saturating_add(PIECE_SIZE).saturating_add(part.map_or(0, |part| part.size));
            hash = key((hash, value.key()));
        }
        Value::Text(self.arena.alloc(Text { shape, site, key: hash, traits }))
    }
}
