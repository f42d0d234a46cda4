//! Choices, loops and jumps.
//!
//! Invariant: all code runs at least once, also where the path is false, so that no literal and no setter is
//! missed. What happens there counts for no shader's text.

use super::scope::ScopeId;
use super::value::Value;
use super::{Context, Machine, When};
use crate::syntax::tree::{Arm, FunctionKind, Node, declarations};

/// The most rounds of a loop that are followed.
pub(super) const MAX_ROUNDS: usize = 256;
/// The most arms of a choice that are told apart.
const MAX_ARMS: usize = 48;

impl<'a> Machine<'a> {
    pub(super) fn in_scope<T>(&mut self, scope: ScopeId, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.here.scope, scope);
        let result = work(self);
        self.here.scope = outer;
        result
    }

    pub(super) fn sequence(&mut self, statements: &'a [Node]) -> Value<'a> {
        // A function can be called above its declaration.
        declarations(statements)
            .into_iter()
            .for_each(|(_, declaration)| _ = self.declare_function(declaration));
        statements.iter().fold(Value::Null, |_, statement| {
            self.statement = statement.span;
            self.evaluate(statement)
        })
    }

    pub(super) fn branch(
        &mut self,
        condition: Value<'a>,
        then: impl FnOnce(&mut Self) -> Value<'a>,
        otherwise: impl FnOnce(&mut Self) -> Value<'a>,
    ) -> Value<'a> {
        let When { path: before, is_guarded, .. } = self.here.when;
        self.here.when.is_guarded |= condition.truth().is_none();
        let (then, then_path) = self.under(before, condition, then);
        let (otherwise, otherwise_path) = self.under(before, self.not(condition), otherwise);
        self.here.when.path = self.choose(condition, then_path, otherwise_path);
        if self.here.when.path.key() == before.key() {
            self.here.when.is_guarded = is_guarded;
        }
        self.choose(condition, then, otherwise)
    }

    /// Runs code whose exceptions are caught.
    pub(super) fn guarded(&mut self, work: impl FnOnce(&mut Self) -> Value<'a>) -> Value<'a> {
        let is_guarded = std::mem::replace(&mut self.here.when.is_guarded, true);
        let value = work(self);
        self.here.when.is_guarded = is_guarded;
        value
    }

    /// The value of an arm, and the path after it, given `condition`.
    fn under(
        &mut self,
        before: Value<'a>,
        condition: Value<'a>,
        arm: impl FnOnce(&mut Self) -> Value<'a>,
    ) -> (Value<'a>, Value<'a>) {
        let inside = self.choose(condition, before, Value::Bool(false));
        self.here.when.path = inside;
        let (value, after) = (arm(self), self.here.when.path);
        (value, if after.key() == inside.key() { before } else { after })
    }

    pub(super) fn choice(&mut self, subject: Option<&'a Node>, arms: &'a [Arm]) -> Value<'a> {
        let subject = subject.map(|subject| self.evaluate(subject));
        if arms.len() <= MAX_ARMS && self.depth + arms.len() <= MAX_ARMS * 2 {
            return self.arms(subject, arms);
        }
        arms.iter().for_each(|arm| _ = self.perhaps(|machine| machine.evaluate(&arm.body)));
        self.unknown()
    }

    fn arms(&mut self, subject: Option<Value<'a>>, arms: &'a [Arm]) -> Value<'a> {
        let Some((arm, later)) = arms.split_first() else { return Value::Null };
        let mut condition = Value::Bool(arm.tests.is_empty());
        for test in &arm.tests {
            let value = self.evaluate(test);
            let holds = subject.map_or(value, |subject| self.equality(subject, value));
            condition = self.choose(condition, Value::Bool(true), holds);
        }
        self.depth += 1;
        let value = self.branch(
            condition,
            |machine| machine.evaluate(&arm.body),
            |machine| machine.arms(subject, later),
        );
        self.depth -= 1;
        value
    }

    /// Runs code of which it is not known when or how often it runs.
    pub(super) fn perhaps(&mut self, work: impl FnOnce(&mut Self) -> Value<'a>) -> Value<'a> {
        let (happens, mut context) = (self.unknown(), Context { region: self.new_key(), ..self.here });
        context.when.path = self.choose(happens, context.when.path, Value::Bool(false));
        self.within(context, work)
    }

    pub(super) fn each(&mut self, name: &'a str, list: &'a Node, body: &'a Node) -> Value<'a> {
        let list = self.evaluate(list);
        self.for_items(list, |machine, item, _| {
            let context = machine.inside(machine.here.scope);
            machine.in_scope(context.scope, |machine| {
                machine.bind(name, item);
                machine.evaluate(body)
            })
        });
        Value::Null
    }

    /// The value of `round` for each item and its index; `None` if the items are not known.
    pub(super) fn for_items(
        &mut self,
        list: Value<'a>,
        mut round: impl FnMut(&mut Self, Value<'a>, Value<'a>) -> Value<'a>,
    ) -> Option<Vec<Value<'a>>> {
        let mut results = Vec::new();
        if let Value::List(items @ [_, ..]) = self.contents(list) {
            while let Some(&item) =
                items.get(results.len()).filter(|_| self.has_fuel() && items.len() <= MAX_ROUNDS)
            {
                results.push(round(self, item, Self::count(results.len())));
            }
            if results.len() == items.len() {
                return Some(results);
            }
        }
        let (item, index) = (self.derived("item", &[list]), self.unknown());
        self.perhaps(|machine| round(machine, item, index));
        None
    }

    pub(super) fn repeat_while(&mut self, test: &'a Node, body: &'a Node) -> Value<'a> {
        for round in 0..=MAX_ROUNDS {
            match self.evaluate(test).truth() {
                Some(true) if self.has_fuel() && round < MAX_ROUNDS => _ = self.evaluate(body),
                Some(false) if round > 0 => break,
                _ => return self.perhaps(|machine| machine.evaluate(body)),
            }
        }
        Value::Null
    }

    pub(super) fn leave(&mut self, value: &'a Node, leaves_lambdas: bool) -> Value<'a> {
        let value = self.evaluate(value);
        let path = self.here.when.path;
        if let Some(frame) = self
            .frames
            .iter_mut()
            .rfind(|frame| !leaves_lambdas || frame.function.kind != FunctionKind::Lambda)
        {
            frame.results.push((path, value));
        }
        self.throw()
    }

    pub(super) fn throw(&mut self) -> Value<'a> {
        self.here.when.path = Value::Bool(false);
        Value::Never
    }
}
