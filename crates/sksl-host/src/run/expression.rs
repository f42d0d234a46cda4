//! The value of each kind of node.

use super::scope::{ScopeId, VariableId};
use super::value::{Entry, Site, TextShape, Unknown, Value, key};
use super::{Machine, When};
use crate::syntax::tree::{Argument, Kind, Node, Operator};
use crate::text::{Edit, plain};
use crate::toolkit;

/// How deep expressions, calls and the constants that they need may nest.
const MAX_DEPTH: usize = 160;

impl<'a> Machine<'a> {
    pub(super) fn evaluate(&mut self, node: &'a Node) -> Value<'a> {
        if self.depth == MAX_DEPTH {
            return self.unknown();
        }
        let site = self.site(node.span);
        self.depth += 1;
        self.steps += 1;
        let value = self.evaluate_kind(&node.kind, site);
        self.depth -= 1;
        self.log_text(value, site);
        value
    }

    pub(super) fn log_text(&mut self, value: Value<'a>, site: Site<'a>) {
        if let Some(traits) =
            value.traits().filter(|traits| traits.may_be_shader && !traits.is_logged.replace(true))
        {
            let path = if traits.varies { self.here.when.path } else { When::ALWAYS.path };
            self.log.texts.push((value, site, When { path, ..self.here.when }));
        }
    }

    fn evaluate_kind(&mut self, kind: &'a Kind, site: Site<'a>) -> Value<'a> {
        match kind {
            Kind::Literal(literal) => {
                let holes = Vec::from_iter(literal.holes.iter().map(|(_, hole)| self.entry_of(hole)));
                self.text(TextShape::Literal(literal, self.pieces(&holes)), site)
            }
            Kind::Number(number) => Value::Number(*number),
            Kind::Bool(value) => Value::Bool(*value),
            Kind::Null => Value::Null,
            Kind::Symbol(name) => Value::Symbol(name),
            Kind::Name(name) => self.look_up(name, false),
            Kind::This => self.receivers().first().copied().unwrap_or_else(|| self.unknown()),
            Kind::Imported(path) => self.at_path(&Vec::from_iter(path.iter().map(String::as_str)), &[]),
            Kind::Member(object, name) => match (object.last_name(), &**name) {
                ("Environment", "NewLine") | ("os", "linesep") => self.fixed("\n", site),
                ("string" | "String", "Empty") => self.fixed("", site),
                _ => {
                    let object = self.evaluate(object);
                    self.member(object, name, false)
                }
            },
            Kind::Index(object, index) => {
                let (object, index) = (self.evaluate(object), self.evaluate(index));
                self.map(index, &mut |machine, index| machine.element(object, index))
            }
            Kind::Call(callee, arguments) => self.call(callee, arguments, site),
            Kind::Tagged(tag, template) => self.call_tag(tag, template, site),
            Kind::Super(arguments) => self.call_base(arguments, site),
            Kind::Element(name, attributes) => self.call_component(name, attributes, site),
            Kind::Not(operand) => {
                let operand = self.evaluate(operand);
                self.not(operand)
            }
            Kind::Negated(operand) => {
                let operand = self.evaluate(operand);
                self.negate(operand)
            }
            Kind::Cast(ty, value) => {
                let value = self.evaluate(value);
                self.cast(value, ty)
            }
            Kind::Formatted(value, format) => {
                let value = self.evaluate(value);
                self.edit(value, Edit::Print(format), site)
            }
            Kind::Operations(first, rest) => self.operations(first, rest, site),
            Kind::List(items) => self.list_of(items),
            Kind::Record(entries) => self.record(entries),
            Kind::Out(target) => self.target(target).map_or_else(|| self.unknown(), Value::Variable),
            Kind::Function(function) => {
                self.pending.push_back((function, self.here.scope));
                Value::Function(self.arena.alloc([&**function]), self.here.scope)
            }
            Kind::Class(class) => self.declare_class(class),
            Kind::Declare(declaration) => self.declare(declaration, site),
            Kind::Assign(target, operator, value) => self.assign(target, *operator, value, site),
            Kind::Block(statements) => {
                let context = self.inside(self.here.scope);
                self.in_scope(context.scope, |machine| machine.sequence(statements))
            }
            Kind::Sequence(statements) => self.sequence(statements),
            Kind::Choice(subject, arms) => self.choice(subject.as_deref(), arms),
            Kind::Each(name, list, body) => self.each(name, list, body),
            Kind::While(test, body) => self.repeat_while(test, body),
            Kind::Attempt(body) => self.guarded(|machine| machine.evaluate(body)),
            Kind::Return(value) => self.leave(value, false),
            Kind::ReturnFromFunction(value) => self.leave(value, true),
            Kind::Throw(parts) => {
                self.sequence(parts);
                self.throw()
            }
            Kind::Spread(part) => self.other(std::slice::from_ref(part), site),
            Kind::Other(parts) => self.other(parts, site),
        }
    }

    /// Code that is not understood. Written twice, with the same parts, it has the same value.
    fn other(&mut self, parts: &'a [Node], site: Site<'a>) -> Value<'a> {
        let values = Vec::from_iter(parts.iter().map(|part| self.evaluate(part)));
        values.iter().for_each(|&value| self.expose(value));
        match site.place().text() {
            written if (1..200).contains(&written.len()) => self.derived(written, &values),
            _ => self.unknown(),
        }
    }

    pub(super) fn entry_of(&mut self, node: &'a Node) -> Entry<'a> {
        let value = self.evaluate(node);
        self.entry(value, self.site(node.span))
    }

    /// `this`, from the innermost outwards.
    pub(super) fn receivers(&self) -> Vec<Value<'a>> {
        self.scopes_around().filter_map(|scope| self.scope(scope).receiver).collect()
    }

    pub(super) fn look_up(&mut self, name: &'a str, is_call: bool) -> Value<'a> {
        let mut next = Some(self.here.scope);
        while let Some(scope) = next {
            let of_receiver = |machine: &mut Self| match machine.scope(scope).receiver? {
                Value::Object(object) if object != scope => machine.member_of(object, name, is_call),
                _ => machine.inherited(scope, name, is_call),
            };
            if let Some(value) = self.own(scope, name, is_call).or_else(|| of_receiver(self)) {
                return value;
            }
            next = self.scope(scope).parent;
        }
        self.global(name)
    }

    /// A member of a class, or of an instance and its class.
    pub(super) fn member_of(&mut self, object: ScopeId, name: &'a str, is_call: bool) -> Option<Value<'a>> {
        let class = self.class_of(object);
        let own = self.own(object, name, is_call).or_else(|| self.own(class, name, is_call));
        own.or_else(|| self.inherited(object, name, is_call))
    }

    fn inherited(&mut self, object: ScopeId, name: &'a str, is_call: bool) -> Option<Value<'a>> {
        let owner = self.inherited_from(object, name)?;
        self.own(owner, name, is_call)
    }

    pub(super) fn member(&mut self, object: Value<'a>, name: &'a str, is_call: bool) -> Value<'a> {
        self.map(object, &mut |machine, object| {
            let known = match machine.contents(object) {
                Value::Null => Some(Value::Null),
                Value::Object(object) => machine.member_of(object, name, is_call),
                Value::Record(entries) => {
                    let last = entries.iter().rfind(|entry| entry.name.is_none_or(|key| key == name));
                    last.filter(|entry| entry.name.is_some()).map(|entry| entry.value)
                }
                Value::List(items) => machine.list_property(items, name),
                Value::Handle(handle) => handle.property(machine, name),
                Value::Unknown(unknown)
                    if (1..8).contains(&unknown.wants.len()) && !unknown.path.is_empty() =>
                {
                    Some(machine.at_path(&[unknown.path, &[name]].concat(), unknown.wants))
                }
                _ => None,
            };
            let is_length =
                ["x", "y", "width", "height"].iter().any(|length| name.eq_ignore_ascii_case(length));
            match known.unwrap_or_else(|| machine.derived(name, &[object])) {
                Value::Unknown(unknown @ Unknown { number: None, .. }) if is_length => {
                    machine.describe(Unknown { number: Some(None), ..*unknown })
                }
                value => value,
            }
        })
    }

    fn element(&mut self, object: Value<'a>, index: Value<'a>) -> Value<'a> {
        match (self.contents(object), index) {
            (Value::List(items), Value::Number(number)) => {
                number.whole().and_then(|at| items.get(at)).copied().unwrap_or(Value::Null)
            }
            (Value::Record(_), _) if plain(index).is_some() => {
                self.member(object, self.arena.alloc_str(&plain(index).unwrap_or_default()), false)
            }
            (Value::List(items), _) => self.one_of(items, index),
            (Value::Record(entries), _) if entries.iter().all(|entry| entry.name.is_some()) => {
                self.one_of(&Vec::from_iter(entries.iter().map(|entry| entry.value)), index)
            }
            _ => self.derived("[]", &[object, index]),
        }
    }

    /// The item that an unknown `index` picks: any of them, if they are texts.
    pub(super) fn one_of(&mut self, items: &[Value<'a>], index: Value<'a>) -> Value<'a> {
        if items.is_empty()
            || items.len() > self.step_limit.saturating_sub(self.steps)
            || items.iter().any(|item| item.traits().is_none())
        {
            items.iter().for_each(|&item| self.expose(item));
            return self.derived(key(items.as_ptr().addr()), &[index]);
        }
        self.steps += items.len();
        let numbered = items.iter().enumerate().rev();
        numbered
            .fold(Value::Never, |rest, (at, &item)| self.choose(self.comparison(index, key(at)), item, rest))
    }

    fn record(&mut self, written: &'a [Argument]) -> Value<'a> {
        let mut entries = Vec::new();
        for Argument { name, value } in written {
            let spread = if let Kind::Spread(inner) = &value.kind { Some(&**inner) } else { None };
            let entry = Entry { name: name.as_deref(), ..self.entry_of(spread.unwrap_or(value)) };
            match self.contents(entry.value) {
                Value::Record(inner) if spread.is_some() && self.has_fuel() => entries.extend(inner),
                _ => entries.push(entry),
            }
        }
        self.steps += entries.len();
        self.container(Value::Record(self.arena.alloc_slice_copy(&entries)))
    }

    /// The variable that `node` names.
    fn target(&mut self, node: &'a Node) -> Option<VariableId> {
        match &node.kind {
            Kind::Name(name) => self.variable(name),
            Kind::Member(object, name) => {
                let object = self.evaluate(object);
                self.field(object, name)
            }
            _ => None,
        }
    }

    fn field(&mut self, object: Value<'a>, name: &'a str) -> Option<VariableId> {
        let Value::Object(object) = object.if_present() else { return None };
        let declared = [object, self.class_of(object)]
            .into_iter()
            .find_map(|scope| self.scope(scope).variables.get(name).copied());
        let declared = declared.or_else(|| self.inherited_variable(object, name));
        Some(declared.unwrap_or_else(|| self.add_field(object, name)))
    }

    fn assign(
        &mut self,
        target: &'a Node,
        operator: Option<Operator>,
        value: &'a Node,
        site: Site<'a>,
    ) -> Value<'a> {
        let old = operator.map(|operator| (self.entry_of(target), operator));
        let given = self.entry_of(value);
        let new = match old {
            Some((Entry { value: Value::Container(list), .. }, Operator::Add)) => {
                return self.add_to(list, given, site);
            }
            Some((old, operator)) => self.operate(old, operator, given, site),
            None => given.value,
        };
        let (object, name) = match &target.kind {
            Kind::Member(object, name) => (Some(self.evaluate(object)), name.as_str()),
            Kind::Index(object, index) => {
                let (object, index) = (self.evaluate(object), self.entry_of(index));
                if toolkit::set_element(self, object, index, given) {
                    return new;
                }
                (Some(object), "")
            }
            Kind::Name(name) => (None, name.as_str()),
            _ => (Some(self.evaluate(target)), ""),
        };
        let variable = match object {
            Some(object) => self.field(object, name),
            None => self.variable(name),
        };
        match (variable, object) {
            (Some(variable), _) => self.write(variable, new, site),
            (None, Some(Value::Container(container))) => self.disturb(container, new, site),
            (None, _) => toolkit::set_property(self, name, new),
        }
        new
    }
}
