//! Scopes and variables.
//!
//! Invariant: an assignment replaces a value only where the order of the code is known. From anywhere else, as
//! from a method or a callback, it adds to what the variable may be.

use rustc_hash::{FxHashMap, FxHashSet};

use super::inheritance::Family;
use super::value::{Site, Value, address};
use super::{Context, Machine, When};
use crate::syntax::tree::{Class, Declaration, Function, FunctionKind, Kind, Module, Node, declarations};

/// How deep a value is searched for the shaders in it.
const MAX_NESTING: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ScopeId(usize);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct VariableId(usize);

impl ScopeId {
    /// The modules have the first scopes.
    pub(super) fn of_module(number: usize) -> Self {
        Self(number)
    }
}

pub(super) struct Scope<'a> {
    pub module: &'a Module,
    pub parent: Option<ScopeId>,
    pub region: u64,
    pub variables: FxHashMap<&'a str, VariableId>,
    pub functions: FxHashMap<&'a str, &'a [&'a Function]>,
    /// `this`
    pub receiver: Option<Value<'a>>,
    /// The class that it is, or is an instance of.
    pub class: Option<&'a Class>,
    pub family: Family<'a>,
    /// If it is a class, an instance or a module.
    pub members: &'a [Node],
    /// The names whose assignments among the members have been run, and the members that have run.
    pub settled: FxHashSet<&'a str>,
    pub has_run: FxHashSet<usize>,
}

pub(super) struct Variable<'a> {
    state: State<'a>,
    declaration: Option<&'a Declaration>,
    /// Its type as it is written; empty if none is.
    ty: &'a str,
    /// Where it was declared.
    birth: Context<'a>,
}

#[derive(Clone, Copy)]
enum State<'a> {
    /// A member that nothing has needed yet.
    Waiting(&'a Declaration),
    Evaluating,
    Set(Value<'a>),
}

impl<'a> Machine<'a> {
    pub(super) fn scope(&self, id: ScopeId) -> &Scope<'a> {
        &self.scopes[id.0]
    }

    pub(super) fn scope_mut(&mut self, id: ScopeId) -> &mut Scope<'a> {
        &mut self.scopes[id.0]
    }

    /// The current scope and those around it.
    pub(super) fn scopes_around(&self) -> impl Iterator<Item = ScopeId> + use<'_, 'a> {
        std::iter::successors(Some(self.here.scope), |&scope| self.scope(scope).parent)
    }

    pub(super) fn open(&mut self, module: &'a Module, parent: Option<ScopeId>) -> ScopeId {
        self.scopes.push(Scope {
            module,
            parent,
            region: self.here.region,
            variables: FxHashMap::default(),
            functions: FxHashMap::default(),
            receiver: None,
            class: None,
            family: Family::default(),
            members: &[],
            settled: FxHashSet::default(),
            has_run: FxHashSet::default(),
        });
        ScopeId(self.scopes.len() - 1)
    }

    /// The current context, in a new scope inside `parent`.
    pub(super) fn inside(&mut self, parent: ScopeId) -> Context<'a> {
        Context { scope: self.open(self.scope(parent).module, Some(parent)), ..self.here }
    }

    /// Declares those of `members` that `is_wanted` picks, to be evaluated when they are first needed.
    pub(super) fn declare_members(&mut self, members: &'a [Node], is_wanted: impl Fn(&Declaration) -> bool) {
        let scope = self.here.scope;
        self.scope_mut(scope).members = members;
        for (_, declaration) in
            declarations(members).into_iter().filter(|(_, declaration)| is_wanted(declaration))
        {
            if !self.declare_function(declaration)
                && !self.scope(scope).variables.contains_key(&*declaration.name)
            {
                let variable = self.new_variable(State::Waiting(declaration), Some(declaration));
                self.scope_mut(scope).variables.insert(&declaration.name, variable);
            }
        }
    }

    /// Whether `declaration` is that of a function, which is then in the current scope.
    pub(super) fn declare_function(&mut self, declaration: &'a Declaration) -> bool {
        let Some(Node { kind: Kind::Function(function), .. }) = &declaration.value else { return false };
        let (scope, function) = (self.here.scope, &**function);
        if function.kind == FunctionKind::Lambda {
            return false;
        }
        let earlier = self.scope(scope).functions.get(&*declaration.name).copied().unwrap_or_default();
        if !earlier.iter().any(|&other| address(other) == address(function)) {
            self.pending.push_back((function, scope));
            // What a subclass may replace is not known. Two overloads are enough to make a call ambiguous.
            let added = vec![function; if declaration.is_open { 2 } else { 1 }];
            let all =
                self.arena.alloc_slice_copy(&[&earlier[earlier.len().saturating_sub(16)..], &added].concat());
            self.scope_mut(scope).functions.insert(&declaration.name, all);
        }
        true
    }

    /// Runs a declaration. A second one of a name in one scope assigns to it, as in Python and Rust.
    pub(super) fn declare(&mut self, declaration: &'a Declaration, site: Site<'a>) -> Value<'a> {
        if self.declare_function(declaration) {
            return Value::Null;
        }
        let earlier = self.scope(self.here.scope).variables.get(&*declaration.name).copied();
        let is_own = |&variable: &VariableId| {
            self.variables[variable.0].declaration.is_some_and(|own| address(own) == address(declaration))
        };
        if let Some(variable) = earlier.filter(is_own) {
            return self.stored(variable);
        }
        let value = self.initial_value(declaration);
        match earlier {
            Some(variable) => self.write(variable, value, site),
            None => {
                let variable = self.bind(&declaration.name, value);
                self.variables[variable.0].ty = &declaration.ty;
            }
        }
        value
    }

    fn initial_value(&mut self, declaration: &'a Declaration) -> Value<'a> {
        let value = declaration.value.as_ref().map_or(Value::Null, |value| self.evaluate(value));
        self.cast(value, &declaration.ty)
    }

    pub(super) fn bind(&mut self, name: &'a str, value: Value<'a>) -> VariableId {
        let variable = if let Value::Variable(passed) = value {
            passed
        } else {
            self.new_variable(State::Set(value), None)
        };
        self.scope_mut(self.here.scope).variables.insert(name, variable);
        variable
    }

    fn new_variable(&mut self, state: State<'a>, declaration: Option<&'a Declaration>) -> VariableId {
        let ty = declaration.map_or("", |declaration| &declaration.ty);
        self.variables.push(Variable { state, declaration, ty, birth: self.here });
        VariableId(self.variables.len() - 1)
    }

    pub(super) fn container(&mut self, contents: Value<'a>) -> Value<'a> {
        Value::Container(self.new_variable(State::Set(contents), None))
    }

    /// What is in a container now. Any other value is itself.
    pub fn contents(&self, value: Value<'a>) -> Value<'a> {
        match value {
            Value::Container(variable) => self.peek(variable).unwrap_or(Value::Never),
            _ => value,
        }
    }

    /// The value of a variable, unless it has yet to be evaluated.
    pub(super) fn peek(&self, variable: VariableId) -> Option<Value<'a>> {
        if let State::Set(value) = self.variables[variable.0].state { Some(value) } else { None }
    }

    pub(super) fn stored(&mut self, variable: VariableId) -> Value<'a> {
        let Variable { state, birth, .. } = self.variables[variable.0];
        match state {
            State::Set(value) => value,
            // It is defined by itself.
            State::Evaluating => self.unknown(),
            State::Waiting(declaration) => {
                self.variables[variable.0].state = State::Evaluating;
                let value = self.within(birth, |machine| machine.initial_value(declaration));
                self.variables[variable.0].state = State::Set(value);
                self.note_field(birth.scope, value);
                if !declaration.is_private {
                    self.expose(value);
                }
                value
            }
        }
    }

    /// Evaluates what nothing has needed of a class or an instance, since it may hold shaders too.
    pub(super) fn evaluate_fields(&mut self, scope: ScopeId) {
        let mut variables = Vec::from_iter(self.scope(scope).variables.values().map(|variable| variable.0));
        variables.sort_unstable();
        variables.into_iter().for_each(|variable| _ = self.stored(VariableId(variable)));
        if self.class_of(scope) == scope {
            let context = Context { scope, when: When::ALWAYS, region: self.scope(scope).region };
            for member in self.scope(scope).members {
                self.within(context, |machine| machine.evaluate(member));
            }
        }
    }

    /// What `name` means in `scope` itself. A call looks for a function first, and all else for a variable.
    pub(super) fn own(&mut self, scope: ScopeId, name: &'a str, is_call: bool) -> Option<Value<'a>> {
        let scope = self.overrider(scope, name).unwrap_or(scope);
        let functions = self.scope(scope).functions.get(name).map(|all| Value::Function(all, scope));
        if is_call && functions.is_some() {
            return functions;
        }
        let variable = self.scope(scope).variables.get(name).copied();
        let may_be_field = variable.is_some() || self.scope(scope).class.is_some();
        let is_assigned = may_be_field && self.settle(scope, name);
        let Some(variable) = variable.or_else(|| self.scope(scope).variables.get(name).copied()) else {
            return functions;
        };
        let (value, declaration) = (self.stored(variable), self.variables[variable.0].declaration);
        let is_set_elsewhere =
            declaration.is_some_and(|own| own.is_open || own.value.is_none() && !is_assigned);
        let may_have_changed = is_assigned
            && self.here.region != self.scope(scope).region
            && matches!(value, Value::Number(_) | Value::Bool(_));
        Some(if is_set_elsewhere || may_have_changed {
            let unknown = self.derived((scope, name), &[]);
            self.cast(unknown, declaration.map_or("", |own| &own.ty))
        } else {
            value
        })
    }

    /// Runs the members of `scope` that assign to `name`, and says whether there are any.
    pub(super) fn settle(&mut self, scope: ScopeId, name: &'a str) -> bool {
        let Scope { module, members, .. } = *self.scope(scope);
        let (Some(first), Some(last)) = (members.first(), members.last()) else { return false };
        let Some(offsets) = module.assignments.get(name) else { return false };
        let holds_one =
            |start, end| offsets.get(offsets.partition_point(|&at| at < start)).is_some_and(|&at| at < end);
        if self.has_fuel() && self.scope_mut(scope).settled.insert(name) {
            self.steps += members.len();
            for (_, member) in
                declarations(members).into_iter().filter(|(span, _)| holds_one(span.start, span.end))
            {
                if let Some(Node { kind: Kind::Function(function), .. }) = &member.value {
                    self.run_by_itself(function, scope);
                }
            }
        }
        holds_one(first.span.start, last.span.end)
    }

    /// The variable that an assignment to `name` sets here.
    pub(super) fn variable(&mut self, name: &'a str) -> Option<VariableId> {
        Vec::from_iter(self.scopes_around()).into_iter().find_map(|scope| {
            self.scope(scope).variables.get(name).copied().or_else(|| self.inherited_variable(scope, name))
        })
    }

    /// That of the variable `name` of `scope` itself.
    pub(super) fn declaration_in(&self, scope: ScopeId, name: &str) -> Option<&'a Declaration> {
        self.variables[self.scope(scope).variables.get(name)?.0].declaration
    }

    /// Adds a field that the class does not declare, as JavaScript and Python do.
    pub(super) fn add_field(&mut self, scope: ScopeId, name: &'a str) -> VariableId {
        let context = Context { scope, when: When::ALWAYS, region: self.scope(scope).region };
        self.within(context, |machine| machine.bind(name, Value::Null))
    }

    pub(super) fn write(&mut self, variable: VariableId, new: Value<'a>, site: Site<'a>) {
        let old = self.stored(variable);
        let Variable { birth, declaration, ty, .. } = self.variables[variable.0];
        let new = self.cast(new, ty);
        self.note_field(birth.scope, new);
        if declaration.is_some_and(|declaration| !declaration.is_private) {
            self.expose(new);
        }
        let is_made_of_old = old.traits().is_some_and(|old| old.is_piece.get())
            && new.traits().is_some_and(|new| !new.is_piece.get());
        let (path, is_in_order) = (self.here.when.path, birth.region == self.here.region);
        let may_happen = if is_in_order { path } else { self.unknown() };
        let value = match new {
            _ if path.truth() == Some(false) && new.traits().is_none() => old,
            _ if is_in_order && birth.when.path.key() == path.key() => new,
            _ if is_in_order => self.choose(path, new, old),
            _ if is_made_of_old => self.spoil(new, may_happen, site),
            Value::Number(_) | Value::Bool(_) | Value::List(_) | Value::Record(_)
                if !matches!(old, Value::Null) =>
            {
                self.expose(new);
                may_happen
            }
            _ => self.choose(may_happen, new, old),
        };
        self.variables[variable.0].state = State::Set(value);
    }

    /// All that `value` may be or hold.
    pub(super) fn inhabitants(&self, value: Value<'a>) -> Vec<Value<'a>> {
        let (mut found, mut level) = (Vec::new(), vec![value]);
        for _ in 0..MAX_NESTING {
            let values =
                Vec::from_iter(level.drain(..).flat_map(|value| value.alternatives().unwrap_or_default()));
            for value in values {
                match self.contents(value) {
                    _ if found.len() > 1000 => return found,
                    Value::List(items) => level.extend(items),
                    Value::Record(entries) => level.extend(entries.iter().map(|entry| entry.value)),
                    _ => {}
                }
                found.push(value);
            }
        }
        found
    }

    /// Says that code which is out of sight can reach `value`.
    pub fn expose(&mut self, value: Value<'a>) {
        if matches!(
            value,
            Value::Handle(_) | Value::Either(_) | Value::Container(_) | Value::List(_) | Value::Record(_)
        ) {
            for inhabitant in self.inhabitants(value) {
                if let Value::Handle(handle) = inhabitant {
                    self.log.toolkits.exposed.insert(handle.key());
                }
            }
        }
    }
}
