//! The app's own classes, and their instances.

use super::call::{MAX_FRAMES, overload};
use super::scope::ScopeId;
use super::value::{Entry, Value, address};
use super::{Call, Context, Machine, When};
use crate::syntax::tree::{CONSTRUCTOR, Class, INITIALIZER};

impl<'a> Machine<'a> {
    /// A class is also an instance of itself, with unknown arguments.
    pub(super) fn declare_class(&mut self, class: &'a Class) -> Value<'a> {
        let context = Context { region: self.new_key(), when: When::ALWAYS, ..self.here };
        let scope = self.within(context, |machine| machine.instantiate(class, context.scope, None));
        self.index.classes.push(scope);
        Value::Object(scope)
    }

    /// The class of an instance. That of a class is itself.
    pub(super) fn class_of(&self, object: ScopeId) -> ScopeId {
        let is_same = |&parent: &ScopeId| {
            self.scope(parent).class.map(address) == self.scope(object).class.map(address)
        };
        self.scope(object).parent.filter(is_same).unwrap_or(object)
    }

    fn instantiate(&mut self, class: &'a Class, parent: ScopeId, arguments: Option<&[Entry<'a>]>) -> ScopeId {
        let scope = self.inside(parent).scope;
        self.scope_mut(scope).class = Some(class);
        self.scope_mut(scope).receiver = Some(Value::Object(scope));
        self.in_scope(scope, |machine| {
            machine.bind_parameters(&class.parameters, arguments);
            machine.declare_members(&class.members, |member| arguments.is_none() || !member.is_static);
            if let Some(base @ Value::Handle(_)) = class.base.as_ref().map(|base| machine.evaluate(base)) {
                machine.expose(base);
                machine.scope_mut(scope).receiver = Some(base);
            }
        });
        self.unevaluated.push(scope);
        scope
    }

    pub(super) fn construct(&mut self, class: ScopeId, call: &Call<'a>) -> Option<Value<'a>> {
        call.arguments.iter().for_each(|argument| argument.value.flag(|traits| &traits.is_kept));
        let declared =
            self.scope(class).class.filter(|_| self.has_fuel() && self.frames.len() < MAX_FRAMES)?;
        let is_known = |value| {
            self.holds_shader(value) || matches!(value, Value::Number(_) | Value::Bool(_) | Value::Symbol(_))
        };
        if !call.arguments.iter().any(|argument| is_known(argument.value)) {
            return None;
        }
        call.arguments.iter().for_each(|argument| self.expose(argument.value));
        self.steps += declared.members.len();
        let instance = self.instantiate(declared, self.class_of(class), Some(call.arguments));
        let own =
            |machine: &Self, name| machine.scope(instance).functions.get(name).copied().unwrap_or_default();
        let (initializers, constructors) = (own(self, INITIALIZER), own(self, CONSTRUCTOR));
        self.scope_mut(instance)
            .has_run
            .extend(initializers.iter().chain(constructors).map(|&function| address(function)));
        for function in initializers {
            self.enter(function, instance, None, &[]);
        }
        if let Some(function) =
            overload(constructors, call.arguments).filter(|_| declared.parameters.is_empty())
        {
            self.enter(function, instance, None, call.arguments);
        }
        Some(Value::Object(instance))
    }
}
