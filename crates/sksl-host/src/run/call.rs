//! Calls of the app's own functions.
//!
//! Invariant: a call is followed, or else counts as one of unknown code. No function runs inside itself.

use super::library::is_library_class;
use super::scope::ScopeId;
use super::value::{Entry, Site, Unknown, Value, address};
use super::{Context, Machine, When};
use crate::syntax::tree::{Argument, Declaration, Function, FunctionKind, Kind, Node};
use crate::toolkit;

/// How many calls may be open at once.
pub(super) const MAX_FRAMES: usize = 24;
/// The most bytes of a function that is followed for any value, such as one that prints a number.
const SMALL_FUNCTION: usize = 200;

#[derive(Clone, Copy)]
pub struct Call<'a> {
    /// The name before the dot, as it is written; empty if there is none.
    pub qualifier: &'a str,
    pub name: &'a str,
    pub arguments: &'a [Entry<'a>],
    pub site: Site<'a>,
}

impl<'a> Call<'a> {
    pub fn value(&self, number: usize) -> Option<Value<'a>> {
        self.arguments.get(number).map(|argument| argument.value)
    }

    /// Its last argument that is a function.
    pub(super) fn lambda(&self) -> Option<Value<'a>> {
        self.arguments
            .iter()
            .map(|argument| argument.value)
            .rfind(|value| matches!(value, Value::Function(..)))
    }
}

pub(super) struct Frame<'a> {
    pub function: &'a Function,
    /// The path and the value of each `return`.
    pub results: Vec<(Value<'a>, Value<'a>)>,
}

/// The one overload that takes so many arguments.
pub(super) fn overload<'a>(overloads: &[&'a Function], arguments: &[Entry<'a>]) -> Option<&'a Function> {
    let takes = |function: &&'a Function| {
        let needed = function
            .parameters
            .iter()
            .filter(|parameter| parameter.value.is_none() && !parameter.is_rest)
            .count();
        let has_rest = function.parameters.iter().any(|parameter| parameter.is_rest);
        overloads.len() == 1
            || needed <= arguments.len() && (has_rest || arguments.len() <= function.parameters.len())
    };
    if let [only] = Vec::from_iter(overloads.iter().copied().filter(takes))[..] { Some(only) } else { None }
}

impl<'a> Machine<'a> {
    pub(super) fn call(&mut self, callee: &'a Node, arguments: &'a [Argument], site: Site<'a>) -> Value<'a> {
        let is_statement = self.statement == site.span;
        let (qualifier, head) = match &callee.kind {
            Kind::Member(object, _) => (object.last_name(), self.evaluate(object)),
            Kind::Name(name) => ("", self.look_up(name, true)),
            _ => ("", self.evaluate(callee)),
        };
        let call = &Call { qualifier, name: callee.last_name(), arguments: self.arguments(arguments), site };
        if matches!(callee.kind, Kind::Member(..)) {
            return self.call_method(head, call);
        }
        let receivers = self.receivers();
        let this = receivers.first().copied();
        let Value::Unknown(callee @ Unknown { path: [_, ..], .. }) = head.if_present() else {
            return self.call_value(head, this, call);
        };
        let is_meant =
            |receiver: &Value| toolkit::is_setter(call.name) || matches!(receiver, Value::Container(_));
        let on_receiver =
            receivers.into_iter().find(is_meant).and_then(|this| self.built_in_method(this, call));
        let known = on_receiver
            .or_else(|| self.built_in_function(callee, call))
            .or_else(|| self.call_sole_method(call));
        known.unwrap_or_else(|| {
            // A call that is made for its effect may be that of an extension of `this`.
            self.call_unknown(head, this.filter(|_| is_statement), call)
        })
    }

    pub(super) fn arguments(&mut self, written: &'a [Argument]) -> &'a [Entry<'a>] {
        let mut entries = Vec::new();
        for Argument { name, value } in written {
            let site = self.site(value.span);
            let values = self.spread(value).unwrap_or_else(|| vec![self.unknown_items()]);
            entries.extend(values.into_iter().map(|value| Entry { name: name.as_deref(), value, site }));
        }
        self.arena.alloc_slice_copy(&entries)
    }

    fn built_in_method(&mut self, receiver: Value<'a>, call: &Call<'a>) -> Option<Value<'a>> {
        toolkit::method(self, receiver, call).or_else(|| self.library_method(receiver, call))
    }

    fn built_in_function(&mut self, callee: &Unknown<'a>, call: &Call<'a>) -> Option<Value<'a>> {
        toolkit::function(self, callee.path, call).or_else(|| self.library_function(call))
    }

    fn call_method(&mut self, receiver: Value<'a>, call: &Call<'a>) -> Value<'a> {
        if let Some(value) =
            toolkit::function(self, &[], call).or_else(|| self.built_in_method(receiver, call))
        {
            return value;
        }
        let method = self.member(receiver, call.name, true);
        if matches!(method.if_present(), Value::Function(..) | Value::Object(_)) {
            return self.call_value(method, self.receivers().first().copied(), call);
        }
        let by_name = self.look_up(call.name, true);
        if matches!(by_name, Value::Function([first, ..], _) if first.kind == FunctionKind::Extension) {
            return self.call_value(by_name, Some(receiver), call);
        }
        let known = match (receiver, method) {
            (_, Value::Unknown(callee)) if is_library_class(call.qualifier) => {
                self.built_in_function(callee, call)
            }
            (Value::Unknown(_), _) => self.call_sole_method(call),
            _ => None,
        };
        known.unwrap_or_else(|| {
            self.call_unknown(self.derived(call.name, &[method, by_name]), Some(receiver), call)
        })
    }

    /// A shader's text that goes to a method of an unknown object goes to the one method of that name.
    fn call_sole_method(&mut self, call: &Call<'a>) -> Option<Value<'a>> {
        let is_given_shader = call.arguments.iter().any(|argument| argument.value.may_be_shader());
        let method = is_given_shader.then(|| self.sole_method(call.name))??;
        Some(self.call_value(method, None, call))
    }

    /// `this` is for an extension.
    pub(super) fn call_value(
        &mut self,
        callee: Value<'a>,
        this: Option<Value<'a>>,
        call: &Call<'a>,
    ) -> Value<'a> {
        let Value::Function(overloads, scope) = callee.if_present() else {
            let made = if let Value::Object(class) = callee.if_present() {
                self.construct(class, call)
            } else {
                None
            };
            return made.unwrap_or_else(|| self.call_unknown(callee, None, call));
        };
        let function = overload(overloads, call.arguments);
        let this = this.filter(|_| function.is_some_and(|function| function.kind == FunctionKind::Extension));
        let given = Vec::from_iter(call.arguments.iter().map(|argument| argument.value).chain(this));
        given.iter().for_each(|value| value.flag(|traits| &traits.is_kept));
        let followed = function.filter(|function| self.may_matter(function, &given));
        let result = followed.and_then(|function| self.enter(function, scope, this, call.arguments));
        result.unwrap_or_else(|| self.call_unknown(callee, this, call))
    }

    /// Most of an app has nothing to do with shaders. Once a function has shown that, its calls are not followed.
    fn may_matter(&self, function: &Function, given: &[Value<'a>]) -> bool {
        let Some(&result) = self.results.get(&address(function)) else { return true };
        let is_small = function.body.span.range().len() <= SMALL_FUNCTION;
        self.about_shaders.contains(&address(function))
            || is_small && !matches!(result, Value::Null)
            || given.iter().chain([&result]).any(|&value| self.is_builder(value) || self.holds_shader(value))
    }

    /// Calls a lambda with these arguments.
    pub(super) fn apply(
        &mut self,
        lambda: Value<'a>,
        receiver: Option<Value<'a>>,
        values: &[Value<'a>],
        site: Site<'a>,
    ) -> Value<'a> {
        let arguments = Vec::from_iter(values.iter().map(|&value| self.entry(value, site)));
        let result = match lambda {
            Value::Function([function], scope) => self.enter(function, scope, receiver, &arguments),
            _ => None,
        };
        result.unwrap_or_else(|| {
            values.iter().chain(&receiver).for_each(|&value| self.lose(value, lambda, site));
            self.unknown()
        })
    }

    /// Follows a call, unless it is recursive or past a limit.
    pub(super) fn enter(
        &mut self,
        function: &'a Function,
        scope: ScopeId,
        receiver: Option<Value<'a>>,
        arguments: &[Entry<'a>],
    ) -> Option<Value<'a>> {
        let is_first = !self.results.contains_key(&address(function));
        if self.is_running(function) || self.frames.len() >= MAX_FRAMES || !is_first && !self.has_fuel() {
            return None;
        }
        if self.here.when.path.truth() != Some(false) && !self.log.is_superseded(self.here.when) {
            self.log.called.insert(address(function));
        }
        let (result, path_after) = self.run(function, scope, receiver, Some(arguments));
        // Where it has thrown, what it was building is unfinished.
        let mut given = arguments.iter().map(|argument| argument.value).chain(receiver);
        if given.any(|value| self.is_builder(value)) || function.kind == FunctionKind::Lambda {
            self.here.when.path = path_after;
        }
        Some(result)
    }

    pub(super) fn is_builder(&self, value: Value<'a>) -> bool {
        matches!(value, Value::Container(_)) && self.contents(value).traits().is_some()
    }

    pub(super) fn is_running(&self, function: &Function) -> bool {
        self.frames.iter().any(|frame| address(frame.function) == address(function))
    }

    /// Runs a function as if code that is out of sight had called it, once for each scope that holds it.
    pub(super) fn run_by_itself(&mut self, function: &'a Function, scope: ScopeId) {
        if self.is_running(function)
            || self.frames.len() >= MAX_FRAMES
            || !self.scope_mut(scope).has_run.insert(address(function))
        {
            return;
        }
        // A method of a base may be meant for only some of its heirs.
        let is_guarded = self.scope(scope).family.heir.is_some();
        let when = When { assumed: Some(address(function)), is_guarded, ..When::ALWAYS };
        let context = Context { scope, when, region: self.new_key() };
        let receiver = (function.kind == FunctionKind::Extension).then(|| self.unknown());
        let result = self.within(context, |machine| machine.run(function, scope, receiver, None).0);
        self.expose(result);
    }

    /// The result, and the path on which it returns. Without `arguments`, all parameters are unknown.
    pub(super) fn run(
        &mut self,
        function: &'a Function,
        scope: ScopeId,
        receiver: Option<Value<'a>>,
        arguments: Option<&[Entry<'a>]>,
    ) -> (Value<'a>, Value<'a>) {
        let context = self.inside(scope);
        self.scope_mut(context.scope).receiver = receiver;
        self.frames.push(Frame { function, results: Vec::new() });
        let logged = self.log.length();
        let last = self.within(context, |machine| {
            // Kotlin's `it` is no parameter of a lambda that gets nothing.
            let takes_nothing =
                arguments.is_some_and(<[_]>::is_empty) && function.kind == FunctionKind::Lambda;
            if !takes_nothing || function.parameters.iter().any(|parameter| parameter.name != "it") {
                machine.bind_parameters(&function.parameters, arguments);
            }
            let value = machine.evaluate(&function.body);
            (machine.here.when.path, value)
        });
        let mut results = self.frames.pop().map(|frame| frame.results).unwrap_or_default();
        results.push(last);
        let paths = results.iter().map(|&(path, _)| path);
        let path_after = paths.fold(Value::Bool(false), |earlier, path| match earlier {
            Value::Bool(false) => path,
            _ => self.choose(earlier, Value::Bool(true), path),
        });
        let result = results.into_iter().rev().fold(Value::Never, |later, (path, value)| match later {
            _ if path.key() == context.when.path.key() && !later.may_be_shader() => value,
            Value::Never if value.traits().is_none() && path.truth() != Some(false) => value,
            _ => self.choose(path, value, later),
        });
        let result = self.cast(result, &function.returns);
        self.results.insert(address(function), result);
        self.about_shaders.extend((self.log.length() > logged).then_some(address(function)));
        (result, path_after)
    }

    pub(super) fn bind_parameters(&mut self, parameters: &'a [Declaration], arguments: Option<&[Entry<'a>]>) {
        let mut unnamed = Vec::from_iter(
            arguments
                .unwrap_or_default()
                .iter()
                .filter(|argument| argument.name.is_none())
                .map(|argument| argument.value),
        );
        // A lambda after the parentheses is for the last parameter.
        let trailing = unnamed.pop_if(|last| {
            matches!(last, Value::Function(..)) && self.module().source.host == crate::Host::Kotlin
        });
        let mut unnamed = unnamed.into_iter();
        for (number, parameter) in parameters.iter().enumerate() {
            let named =
                arguments.unwrap_or_default().iter().find(|argument| argument.name == Some(&parameter.name));
            let given = match named {
                Some(argument) => Some(argument.value),
                None if parameter.is_rest && arguments.is_some() => {
                    Some(self.list(&Vec::from_iter(unnamed.by_ref())))
                }
                None => unnamed.next().or(trailing.filter(|_| number + 1 == parameters.len())),
            };
            let default = parameter
                .value
                .as_ref()
                .map(|default| self.evaluate(default))
                .filter(|_| arguments.is_some());
            let value = given.or(default).unwrap_or_else(|| self.unknown());
            let value = if parameter.is_rest { value } else { self.cast(value, &parameter.ty) };
            self.bind(&parameter.name, value);
        }
    }

    /// A JSX element. One of the app's own components is a function of its attributes.
    pub(super) fn call_component(
        &mut self,
        name: &'a str,
        attributes: &'a Node,
        site: Site<'a>,
    ) -> Value<'a> {
        let attributes = self.evaluate(attributes);
        let is_own = name.starts_with(char::is_uppercase) && !toolkit::is_element(name);
        let component = is_own.then(|| self.look_up(name, true));
        if let Some(component @ Value::Function(..)) = component {
            let arguments = self.arena.alloc([self.entry(attributes, site)]);
            self.expose(attributes);
            self.call_value(component, None, &Call { qualifier: "", name, arguments, site });
        } else {
            if let Some(component) = component.filter(|_| self.holds_shader(attributes)) {
                self.wait_for(component);
            }
            toolkit::element(self, name, self.contents(attributes), site);
        }
        self.unknown()
    }

    /// A tag that is out of sight is taken to give the template's text.
    pub(super) fn call_tag(&mut self, tag: &'a Node, template: &'a Node, site: Site<'a>) -> Value<'a> {
        let (tag, text) = (self.evaluate(tag), self.evaluate(template));
        self.want(tag, &[text]);
        let strings = self.list(&[text]);
        let result = self.apply(tag, None, &[strings], site).if_present();
        if matches!(result, Value::Handle(_)) || result.may_be_shader() { result } else { text }
    }
}
