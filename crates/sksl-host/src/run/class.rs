//! The app's own classes, and their instances.

use super::call::{MAX_FRAMES, overload};
use super::scope::ScopeId;
use super::value::{Entry, Value, address};
use super::{Call, Context, Machine, When};
use crate::syntax::tree::{CONSTRUCTOR, Class, INITIALIZER};
use crate::toolkit;

/// Of how many instances of one class the fields are evaluated that nothing needs. Each may make another.
const MAX_INSTANCES: usize = 256;

impl<'a> Machine<'a> {
    /// A class is also an instance of itself, with unknown arguments.
    pub(super) fn declare_class(&mut self, class: &'a Class) -> Value<'a> {
        let context = Context { region: self.new_key(), when: When::ALWAYS, ..self.here };
        let scope = self.within(context, |machine| machine.instantiate(class, context.scope, None, None));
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

    fn instantiate(
        &mut self,
        class: &'a Class,
        parent: ScopeId,
        arguments: Option<&[Entry<'a>]>,
        heir: Option<ScopeId>,
    ) -> ScopeId {
        let scope = self.inside(parent).scope;
        self.scope_mut(scope).class = Some(class);
        self.scope_mut(scope).receiver = Some(Value::Object(scope));
        self.scope_mut(scope).family.heir = heir;
        let is_class = self.class_of(scope) == scope;
        self.in_scope(scope, |machine| {
            machine.bind_parameters(&class.parameters, arguments);
            machine.declare_members(&class.members, |member| is_class || !member.is_static);
            class.base_call.iter().for_each(|call| _ = machine.evaluate(call));
        });
        let count = self.instances.entry(address(class)).or_default();
        *count += 1;
        self.unevaluated.extend((*count <= MAX_INSTANCES).then_some(scope));
        scope
    }

    /// `None` unless an argument is known that may matter to a shader.
    pub(super) fn construct(&mut self, class: ScopeId, call: &Call<'a>) -> Option<Value<'a>> {
        let is_known = |value| {
            self.holds_shader(value) || matches!(value, Value::Number(_) | Value::Bool(_) | Value::Symbol(_))
        };
        call.arguments.iter().find(|argument| is_known(argument.value))?;
        self.new_instance(class, Some(call.arguments), None).map(Value::Object)
    }

    /// Without `arguments`, they are unknown and no constructor runs. `None` past a limit.
    pub(super) fn new_instance(
        &mut self,
        class: ScopeId,
        arguments: Option<&[Entry<'a>]>,
        heir: Option<ScopeId>,
    ) -> Option<ScopeId> {
        for argument in arguments.unwrap_or_default() {
            argument.value.flag(|traits| &traits.is_kept);
            self.expose(argument.value);
        }
        let declared =
            self.scope(class).class.filter(|_| self.has_fuel() && self.frames.len() < MAX_FRAMES)?;
        self.steps += declared.members.len();
        let instance = self.instantiate(declared, self.class_of(class), arguments, heir);
        let Some(arguments) = arguments else { return Some(instance) };
        let own =
            |machine: &Self, name| machine.scope(instance).functions.get(name).copied().unwrap_or_default();
        let (initializers, constructors) = (own(self, INITIALIZER), own(self, CONSTRUCTOR));
        self.scope_mut(instance)
            .has_run
            .extend(initializers.iter().chain(constructors).map(|&function| address(function)));
        for function in initializers {
            self.enter(function, instance, None, &[]);
        }
        if let Some(function) = overload(constructors, arguments).filter(|_| declared.parameters.is_empty()) {
            self.enter(function, instance, None, arguments);
        }
        Some(instance)
    }

    /// Notes the shaders that a variable of `scope` gets, if that is a field.
    pub(super) fn note_field(&mut self, scope: ScopeId, value: Value<'a>) {
        let Some(class) = self.scope(scope).class else { return };
        // Only for a class itself does every method run.
        let is_in_sight = self.class_of(scope) == scope && !class.is_partial;
        for handle in self.inhabitants(value).into_iter().flat_map(toolkit::handles) {
            *self.log.toolkits.in_fields.entry(handle.key()).or_default() |= is_in_sight;
        }
    }
}
