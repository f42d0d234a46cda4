//! Calls, of the app's own functions and classes and of code that is out of sight.
//!
//! Invariant: whatever is given to unknown code is taken to be used there: a lambda may run, a builder may
//! grow, and a shader may have any uniform set.

use super::scope::ScopeId;
use super::value::{Entry, Site, Unknown, Value, address};
use super::{Context, Machine, When};
use crate::syntax::tree::{
    Argument, CONSTRUCTOR, Class, Declaration, Function, FunctionKind, INITIALIZER, Kind, Node,
};
use crate::toolkit;

/// How many calls may be open at once.
const MAX_FRAMES: usize = 24;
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

/// Whether a function of this name makes another text of those that it is given.
fn alters(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    ["replace", "format", "concat", "append", "prepend", "join", "substring", "remove", "insert"]
        .iter()
        .any(|verb| name.starts_with(verb))
        || matches!(
            &*name,
            "plus" | "push" | "unshift" | "split" | "slice" | "sub" | "sprintf" | "lines" | "splitlines"
        )
        || matches!(&*name, "template" | "substitute" | "safe_substitute")
}

fn last_name(node: &Node) -> &str {
    if let Kind::Name(name) | Kind::Member(_, name) = &node.kind { name } else { "" }
}

impl<'a> Machine<'a> {
    pub(super) fn call(&mut self, callee: &'a Node, arguments: &'a [Argument], site: Site<'a>) -> Value<'a> {
        let is_statement = self.statement == site.span;
        let (qualifier, head) = match &callee.kind {
            Kind::Member(object, _) => (last_name(object), self.evaluate(object)),
            Kind::Name(name) => ("", self.look_up(name, true)),
            _ => ("", self.evaluate(callee)),
        };
        let call = &Call { qualifier, name: last_name(callee), arguments: self.arguments(arguments), site };
        if matches!(callee.kind, Kind::Member(..)) {
            return self.call_method(head, call);
        }
        let receivers = self.receivers();
        let on_receiver = |machine: &mut Self| {
            let is_for_it = |receiver: &&Value<'a>| {
                toolkit::is_setter(call.name) || matches!(receiver, Value::Container(_))
            };
            machine.built_in_method(*receivers.iter().find(is_for_it)?, call)
        };
        match head.if_present() {
            Value::Unknown(unknown) if !unknown.path.is_empty() => {
                on_receiver(self).or_else(|| self.built_in_function(unknown, call)).unwrap_or_else(|| {
                    // A call that is made for its effect may be that of an extension of `this`.
                    let this = receivers.first().filter(|_| is_statement).map(|&this| self.entry(this, site));
                    self.call_unknown(head, this, call)
                })
            }
            _ => self.call_value(head, receivers.first().copied(), call),
        }
    }

    fn arguments(&mut self, written: &'a [Argument]) -> &'a [Entry<'a>] {
        let mut entries = Vec::new();
        for Argument { name, value } in written {
            let site = self.site(value.span);
            let values = self.spread(value).unwrap_or_else(|| vec![self.unknown()]);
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
        let is_extension = |value: &Value| matches!(value, Value::Function([first, ..], _) if first.kind == FunctionKind::Extension);
        if matches!(method.if_present(), Value::Function(..) | Value::Object(_)) {
            return self.call_value(method, self.receivers().first().copied(), call);
        }
        let by_name = self.look_up(call.name, true);
        if is_extension(&by_name) {
            return self.call_value(by_name, Some(receiver), call);
        }
        let is_given_shader = call.arguments.iter().any(|argument| argument.value.may_be_shader());
        match (
            method,
            self.sole_method(call.name).filter(|_| is_given_shader && matches!(receiver, Value::Unknown(_))),
        ) {
            (Value::Unknown(unknown), _)
                if !unknown.path.is_empty() && self.is_library_class(call.qualifier) =>
            {
                self.built_in_function(unknown, call)
            }
            (_, Some(method)) => Some(self.call_value(method, None, call)),
            (_, None) => None,
        }
        .unwrap_or_else(|| {
            let callee = self.derived(call.name, &[method, by_name]);
            self.call_unknown(callee, Some(self.entry(receiver, call.site)), call)
        })
    }

    /// `receiver` is for an extension.
    pub(super) fn call_value(
        &mut self,
        callee: Value<'a>,
        receiver: Option<Value<'a>>,
        call: &Call<'a>,
    ) -> Value<'a> {
        match callee.if_present() {
            Value::Function(overloads, scope) => {
                let function = self.overload(overloads, call.arguments);
                let receiver = receiver
                    .filter(|_| function.is_some_and(|function| function.kind == FunctionKind::Extension));
                let given =
                    Vec::from_iter(call.arguments.iter().map(|argument| argument.value).chain(receiver));
                let followed = function.filter(|function| self.may_matter(function, &given));
                followed.and_then(|function| self.enter(function, scope, receiver, call.arguments)).or_else(
                    || {
                        given.iter().for_each(|value| value.flag(|traits| &traits.is_kept));
                        Some(self.call_unknown(
                            callee,
                            receiver.map(|this| self.entry(this, call.site)),
                            call,
                        ))
                    },
                )
            }
            Value::Object(class) => self.construct(class, call),
            _ => None,
        }
        .unwrap_or_else(|| self.call_unknown(callee, None, call))
    }

    /// Most of an app has nothing to do with shaders. Once a function has shown that, its calls are not followed.
    fn may_matter(&self, function: &Function, given: &[Value<'a>]) -> bool {
        let Some(&result) = self.results.get(&address(function)) else { return true };
        let is_small = function.body.span.range().len() <= SMALL_FUNCTION;
        self.about_shaders.contains(&address(function))
            || is_small && !matches!(result, Value::Null)
            || given.iter().chain([&result]).any(|&value| self.is_builder(value) || self.holds_shader(value))
    }

    fn overload(&self, overloads: &[&'a Function], arguments: &[Entry<'a>]) -> Option<&'a Function> {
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
        if let [only] = Vec::from_iter(overloads.iter().copied().filter(takes))[..] {
            Some(only)
        } else {
            None
        }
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
    fn enter(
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

    fn is_builder(&self, value: Value<'a>) -> bool {
        matches!(value, Value::Container(_)) && self.contents(value).traits().is_some()
    }

    fn is_running(&self, function: &Function) -> bool {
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
        let context = Context {
            scope,
            when: When { assumed: Some(address(function)), ..When::ALWAYS },
            region: self.new_key(),
        };
        let receiver = (function.kind == FunctionKind::Extension).then(|| self.unknown());
        let result = self.within(context, |machine| machine.run(function, scope, receiver, None).0);
        self.expose(result);
    }

    /// The result, and the path on which it returns. Without `arguments`, all parameters are unknown.
    fn run(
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
        self.results.insert(address(function), result);
        self.about_shaders.extend((self.log.length() > logged).then_some(address(function)));
        (result, path_after)
    }

    fn bind_parameters(&mut self, parameters: &'a [Declaration], arguments: Option<&[Entry<'a>]>) {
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
            let value = self.cast(value, &parameter.ty);
            self.bind(&parameter.name, value);
        }
    }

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

    fn construct(&mut self, class: ScopeId, call: &Call<'a>) -> Option<Value<'a>> {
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
            self.overload(constructors, call.arguments).filter(|_| declared.parameters.is_empty())
        {
            self.enter(function, instance, None, call.arguments);
        }
        Some(Value::Object(instance))
    }

    /// A tag that is out of sight is taken to give the template's text.
    pub(super) fn call_tag(&mut self, tag: &'a Node, template: &'a Node, site: Site<'a>) -> Value<'a> {
        let (tag, text) = (self.evaluate(tag), self.evaluate(template));
        self.want(tag, &[text]);
        let strings = self.list(&[text]);
        let result = self.apply(tag, None, &[strings], site).if_present();
        if matches!(result, Value::Handle(_)) || result.may_be_shader() { result } else { text }
    }

    /// Asks for the declaration of `callee`, if it is given a shader.
    fn want(&mut self, callee: Value<'a>, given: &[Value<'a>]) {
        let is_shader = |value: Value| {
            matches!(value, Value::Handle(_))
                || value.traits().is_some_and(|traits| traits.may_be_code && traits.may_be_shader)
        };
        let is_builder = |value| {
            matches!(value, Value::Container(_))
                && self.contents(value).traits().is_some_and(|traits| traits.may_be_code)
        };
        if given.iter().any(|&value| is_shader(value.if_present()) || is_builder(value)) {
            self.wait_for(callee);
        }
    }

    /// Asks for the declarations that might make `value` known.
    pub fn wait_for(&mut self, value: Value<'a>) {
        for alternative in value.alternatives().unwrap_or_default() {
            if let Value::Unknown(unknown) = alternative {
                self.log.wants.extend(unknown.wants);
            }
        }
    }

    fn call_unknown(&mut self, callee: Value<'a>, receiver: Option<Entry<'a>>, call: &Call<'a>) -> Value<'a> {
        let given = Vec::from_iter(receiver.iter().chain(call.arguments).map(|entry| entry.value));
        self.want(callee, &given);
        given.iter().for_each(|&value| self.lose(value, callee, call.site));
        let result = self.derived(call.name, &[&[callee], &given[..]].concat());
        if !alters(call.name) {
            return result;
        }
        let texts =
            given.iter().flat_map(|&value| self.inhabitants(value)).filter(|value| value.may_be_shader());
        let parts = Vec::from_iter(texts.chain([result]).map(|value| self.entry(value, call.site)));
        if parts.len() > 1 { self.join(&parts, call.site) } else { result }
    }

    /// Says that a call sets the variables that are passed to it.
    pub fn forget_outs(&mut self, call: &Call<'a>) {
        for argument in call.arguments.iter().filter(|argument| matches!(argument.value, Value::Variable(_)))
        {
            self.lose(argument.value, Value::Null, call.site);
        }
    }

    /// Gives `value` to the unknown code `callee`.
    pub fn lose(&mut self, value: Value<'a>, callee: Value<'a>, site: Site<'a>) {
        self.expose(value);
        match value {
            Value::Function([function], scope)
                if function.kind == FunctionKind::Lambda
                    && !self.is_running(function)
                    && self.frames.len() < MAX_FRAMES =>
            {
                if self.has_fuel() || !self.results.contains_key(&address(*function)) {
                    let result = self.perhaps(|machine| machine.run(function, scope, None, None).0);
                    self.expose(result);
                }
            }
            Value::Container(variable) | Value::Variable(variable) => {
                let old = self.stored(variable);
                if old.traits().is_some() {
                    let new = self.spoil(old, callee, site);
                    self.write(variable, new, site);
                } else if matches!(value, Value::Variable(_))
                    || matches!(old, Value::List([]) | Value::Record([]))
                    || matches!(callee, Value::Function(..)) && !matches!(old, Value::Record(_))
                {
                    let new = self.unknown();
                    self.write(variable, new, site);
                }
            }
            _ => {}
        }
    }
}
