//! What the standard libraries do with lists and arrays.

use super::control::MAX_ROUNDS;
use super::scope::VariableId;
use super::value::{Entry, Site, Value};
use super::{Call, Machine};
use crate::number::Number;
use crate::syntax::tree::{Kind, Node};

/// The longest array whose length is followed.
const MAX_LENGTH: usize = 4096;

impl<'a> Machine<'a> {
    pub(super) fn count(count: usize) -> Value<'a> {
        Value::Number(Number::int(count.try_into().unwrap_or(i32::MAX)))
    }

    pub(super) fn list_of(&mut self, items: &'a [Node]) -> Value<'a> {
        let values = Vec::from_iter(items.iter().map(|item| self.spread(item)));
        if values.iter().all(Option::is_some) {
            return self.list(&Vec::from_iter(values.into_iter().flatten().flatten()));
        }
        values.into_iter().flatten().flatten().for_each(|value| self.expose(value));
        self.unknown()
    }

    /// The values that an item or an argument stands for: one, unless it spreads a list.
    pub(super) fn spread(&mut self, node: &'a Node) -> Option<Vec<Value<'a>>> {
        let Kind::Spread(list) = &node.kind else { return Some(vec![self.evaluate(node)]) };
        let list = self.evaluate(list);
        match self.contents(list) {
            Value::List(items) if items.len() <= MAX_LENGTH && self.has_fuel() => Some(items.to_vec()),
            _ => None,
        }
    }

    pub(super) fn range(&mut self, start: f64, end: f64) -> Option<Value<'a>> {
        let numbers = (start as i32..end as i32).map(|number| Value::Number(Number::int(number)));
        (end - start <= MAX_ROUNDS as f64).then(|| self.list(&Vec::from_iter(numbers)))
    }

    pub(super) fn reversed(&mut self, list: Value<'a>) -> Value<'a> {
        let Value::List(items) = self.contents(list) else { return self.derived("reversed", &[list]) };
        self.list(&Vec::from_iter(items.iter().rev().copied()))
    }

    /// The functions of JavaScript's `Object` and `Array`.
    pub(super) fn record_function(&mut self, call: &Call<'a>) -> Option<Value<'a>> {
        let (first, site) = (call.value(0)?, call.site);
        let Value::Record(entries) = self.contents(first) else { return None };
        let is_known = entries.iter().all(|entry| entry.name.is_some());
        Some(match (call.qualifier, call.name, first) {
            ("Object", "values", _) if is_known => {
                self.list(&Vec::from_iter(entries.iter().map(|entry| entry.value)))
            }
            ("Object", "assign", Value::Container(record)) => {
                call.arguments[1..].iter().for_each(|added| self.disturb(record, added.value, site));
                first
            }
            ("Array", "from", _) => {
                let (Value::Number(length), lambda) = (self.member(first, "length", false), call.lambda()?)
                else {
                    return None;
                };
                let indices = self.range(0.0, length.value)?;
                let items = self.for_items(indices, |machine, index, _| {
                    machine.apply(lambda, None, &[Value::Null, index], site)
                })?;
                self.list(&items)
            }
            _ => return None,
        })
    }

    pub(super) fn list_function(&mut self, call: &Call<'a>) -> Option<Value<'a>> {
        let values = Vec::from_iter(call.arguments.iter().map(|argument| argument.value));
        let element = if call.name.starts_with(['f', 'F']) {
            "float[]"
        } else if call.name.starts_with(['i', 'I']) {
            "int[]"
        } else {
            ""
        };
        let list = match (call.name, &values[..]) {
            (
                "listOf" | "mutableListOf" | "arrayOf" | "floatArrayOf" | "intArrayOf" | "of" | "asList"
                | "vec!",
                _,
            ) => self.list(&values),
            ("ArrayList", []) => self.list(&[]),
            ("buildList", &[.., lambda]) => {
                let list = self.list(&[]);
                self.apply(lambda, Some(list), &[], call.site);
                list
            }
            ("Array" | "FloatArray" | "IntArray" | "Float32Array", &[Value::Number(length), ..]) => {
                let length = length.whole().filter(|&length| length <= MAX_LENGTH && self.has_fuel())?;
                values[1..].iter().for_each(|&fill| self.lose(fill, Value::Null, call.site));
                self.unknown_numbers(length, "")
            }
            ("Float32Array", &[list]) => list,
            ("range", &[Value::Number(end)]) => self.range(0.0, end.value)?,
            ("repeat", &[count, lambda]) => {
                let rounds =
                    if let Value::Number(count) = count { self.range(0.0, count.value) } else { None };
                self.for_items(rounds.unwrap_or(count), |machine, index, _| {
                    machine.apply(lambda, None, &[index], call.site)
                });
                Value::Null
            }
            _ => return None,
        };
        Some(self.cast(list, element))
    }

    pub(super) fn list_property(&mut self, items: &[Value<'a>], name: &str) -> Option<Value<'a>> {
        match name {
            "length" | "size" | "Length" | "Count" => Some(Self::count(items.len())),
            "indices" => self.range(0.0, items.len() as f64),
            _ => None,
        }
    }

    pub(super) fn list_method(&mut self, receiver: Value<'a>, call: &Call<'a>) -> Option<Value<'a>> {
        let (contents, site) = (self.contents(receiver), call.site);
        let all = contents.alternatives()?;
        if all.is_empty() || !all.iter().all(|&list| matches!(self.contents(list), Value::List(_))) {
            return None;
        }
        let each = |machine: &mut Self, lambda| {
            let is_indexed = call.name.ends_with("Indexed");
            machine.for_items(contents, |machine, item, index| {
                machine.apply(lambda, None, &if is_indexed { [index, item] } else { [item, index] }, site)
            })
        };
        Some(match (call.name, receiver, contents) {
            ("push" | "add" | "Add" | "append", Value::Container(list), _) if call.arguments.len() == 1 => {
                self.add_to(list, call.arguments[0], site)
            }
            ("join" | "joinToString", ..) => {
                let given = Vec::from_iter(
                    call.arguments.iter().filter(|argument| !matches!(argument.value, Value::Function(..))),
                );
                let default = self.fixed(if call.name == "join" { "," } else { ", " }, site);
                let mut texts =
                    [default, self.fixed("", site), self.fixed("", site)].map(|text| self.entry(text, site));
                for (at, argument) in given.into_iter().enumerate() {
                    let named =
                        |name| ["separator", "prefix", "postfix"].iter().position(|&known| known == name);
                    *texts.get_mut(argument.name.map_or(Some(at), named)?)? = *argument;
                }
                let [separator, prefix, postfix] = texts;
                let items = match call.lambda() {
                    Some(lambda) => each(self, lambda).map(|items| self.list(&items))?,
                    None => contents,
                };
                let joined = self.join_items(items, separator, site)?;
                self.join(&[prefix, self.entry(joined, site), postfix], site)
            }
            ("forEach" | "forEachIndexed" | "map" | "mapIndexed" | "Select" | "flatMap", ..) => {
                let Some(results) = each(self, call.lambda()?) else { return Some(self.unknown()) };
                let items_of = |result| match self.contents(result) {
                    Value::List(items) if call.name == "flatMap" => items.to_vec(),
                    _ => vec![result],
                };
                self.list(&Vec::from_iter(results.into_iter().flat_map(items_of).take(MAX_LENGTH)))
            }
            ("filter", _, Value::List(items)) if call.arguments.first()?.site.place().text() == "Boolean" => {
                self.list(&Vec::from_iter(items.iter().copied().filter(|item| item.truth() != Some(false))))
            }
            ("reduce", ..) => {
                let (lambda, mut total) = (call.lambda()?, call.value(1)?);
                let rounds = self.for_items(contents, |machine, item, index| {
                    total = machine.apply(lambda, None, &[total, item, index], site);
                    total
                });
                if rounds.is_some() { total } else { self.spoil(total, lambda, site) }
            }
            ("reversed" | "toReversed", ..) => self.reversed(contents),
            ("toList" | "toTypedArray" | "toFloatArray" | "ToArray" | "ToList", ..) => {
                self.container(contents)
            }
            (
                "clear" | "Clear" | "pop" | "shift" | "unshift" | "splice" | "addAll" | "AddRange" | "extend"
                | "insert" | "Insert" | "add" | "push" | "remove" | "Remove" | "removeAt" | "RemoveAt"
                | "removeLast" | "reverse" | "Reverse" | "sort" | "Sort",
                Value::Container(list),
                _,
            ) => {
                let result = self.unknown();
                self.write(list, result, site);
                return None;
            }
            _ => return None,
        })
    }

    pub(super) fn add_to(&mut self, list: VariableId, item: Entry<'a>, site: Site<'a>) -> Value<'a> {
        let old = self.stored(list);
        let new = self.map(old, &mut |machine, old| match old {
            Value::List(items) if items.len() < MAX_ROUNDS && !item.value.is_many() => {
                Value::List(machine.arena.alloc_slice_copy(&[items, &[item.value]].concat()))
            }
            _ => machine.derived("added", &[old, item.value]),
        });
        self.expose(item.value);
        self.write(list, new, site);
        Value::Null
    }

    /// Says that an item or an entry of a container is set to `value`. A list keeps its length.
    pub(super) fn disturb(&mut self, container: VariableId, value: Value<'a>, site: Site<'a>) {
        self.expose(value);
        let old = self.stored(container);
        let is_numbers =
            matches!(old, Value::List(items) if items.iter().all(|item| matches!(item, Value::Unknown(_))));
        if !is_numbers {
            let new = self.unknown();
            self.write(container, new, site);
        }
    }
}
