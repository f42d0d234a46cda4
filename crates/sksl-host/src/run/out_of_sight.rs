//! Calls of code that is not known.
//!
//! Invariant: whatever such code is given is taken to be used there: a lambda may run, a builder may grow, and a
//! shader may have any uniform set.

use super::call::MAX_FRAMES;
use super::value::{Site, Unknown, Value, address};
use super::{Call, Machine};
use crate::syntax::tree::{Function, FunctionKind};

/// The most texts that the result of a call remembers.
const MAX_SOURCES: usize = 64;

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

impl<'a> Machine<'a> {
    /// Asks for the declaration of `callee`, if it is given a shader.
    pub(super) fn want(&mut self, callee: Value<'a>, given: &[Value<'a>]) {
        let is_shader = |&value: &Value<'a>| match self.contents(value).traits() {
            Some(traits) => traits.may_be_code && (traits.may_be_shader || self.is_builder(value)),
            None => matches!(value.if_present(), Value::Handle(_)),
        };
        if given.iter().any(is_shader) {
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

    pub(super) fn call_unknown(
        &mut self,
        callee: Value<'a>,
        this: Option<Value<'a>>,
        call: &Call<'a>,
    ) -> Value<'a> {
        let given = Vec::from_iter(this.into_iter().chain(call.arguments.iter().map(|entry| entry.value)));
        self.want(callee, &given);
        given.iter().for_each(|&value| self.lose(value, callee, call.site));
        let mut texts = Vec::from_iter(given.iter().flat_map(|&value| self.inhabitants(value)));
        texts.retain(|value| value.may_be_shader());
        let earlier = given.iter().flat_map(|value| value.sources());
        let sources = Vec::from_iter(texts.iter().chain(earlier).copied().take(MAX_SOURCES));
        let result = self.describe(Unknown {
            sources: self.arena.alloc_slice_copy(&sources),
            ..self.derive(call.name, &[&[callee], &given[..]].concat())
        });
        if texts.is_empty() || !alters(call.name) {
            return result;
        }
        let parts = Vec::from_iter(texts.into_iter().chain([result]).map(|text| self.entry(text, call.site)));
        self.join(&parts, call.site)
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
            Value::Function([function], scope) if self.may_run_lambda(function) => {
                let result = self.perhaps(|machine| machine.run(function, scope, None, None).0);
                self.expose(result);
            }
            Value::Container(variable) | Value::Variable(variable) => {
                let old = self.stored(variable);
                // Libraries read lists and records, unless they are given one to fill.
                let may_change = match old {
                    Value::List([]) | Value::Record([]) => true,
                    Value::List(_) => matches!(callee, Value::Function(..)),
                    _ => matches!(value, Value::Variable(_)),
                };
                if old.traits().is_some() || may_change {
                    let new =
                        if old.traits().is_some() { self.spoil(old, callee, site) } else { self.unknown() };
                    self.write(variable, new, site);
                }
            }
            _ => {}
        }
    }

    fn may_run_lambda(&self, function: &Function) -> bool {
        let is_affordable = self.has_fuel() || !self.results.contains_key(&address(function));
        function.kind == FunctionKind::Lambda
            && is_affordable
            && !self.is_running(function)
            && self.frames.len() < MAX_FRAMES
    }
}
