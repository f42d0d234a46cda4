//! What a class gets from its bases, and from its other parts.
//!
//! Invariant: each heir has an instance of its base to itself, so what it passes there or overrides reaches no
//! other heir.

use super::Machine;
use super::scope::{ScopeId, VariableId};
use super::value::{Entry, Site, Value};
use crate::Host;
use crate::syntax::tree::{Argument, CONSTRUCTOR, Class, Kind, Node, declarations};

/// The most bases and parts of one class that are followed.
const MAX_RELATIVES: usize = 16;

/// How a class or an instance is related to others.
#[derive(Clone, Copy, Default)]
pub(super) struct Family<'a> {
    /// The other parts of a class, and then all its bases, once they have been looked for.
    relatives: Option<&'a [ScopeId]>,
    /// The instance of its base.
    base: Option<ScopeId>,
    /// The object whose base it is.
    pub heir: Option<ScopeId>,
}

impl<'a> Machine<'a> {
    /// What the bases of a class are, as far as their names are known.
    fn bases(&mut self, class: ScopeId) -> Vec<Value<'a>> {
        let (declared, outside) = (self.scope(class).class, self.scope(class).parent.unwrap_or(class));
        let names = declared.map_or(&[][..], |declared| &declared.bases);
        self.in_scope(outside, |machine| names.iter().map(|name| machine.evaluate(name)).collect())
    }

    fn relatives(&mut self, class: ScopeId) -> &'a [ScopeId] {
        if let Some(relatives) = self.scope(class).family.relatives {
            return relatives;
        }
        // A class that is its own base finds this.
        self.scope_mut(class).family.relatives = Some(&[]);
        let mut relatives = self.other_parts(class);
        for part in [&[class], &relatives[..]].concat() {
            for base in self.bases(part) {
                if let Value::Object(base) = base {
                    relatives.push(base);
                    relatives.extend(self.relatives(base));
                }
            }
        }
        relatives.retain(|&relative| relative != class);
        relatives.truncate(MAX_RELATIVES);
        let relatives = &*self.arena.alloc_slice_copy(&relatives);
        self.scope_mut(class).family.relatives = Some(relatives);
        relatives
    }

    fn declares(&self, scope: ScopeId, name: &str) -> bool {
        self.scope(scope).variables.contains_key(name) || self.scope(scope).functions.contains_key(name)
    }

    /// The class or instance that holds the member `name` of `object`, if that does not declare it itself.
    pub(super) fn inherited_from(&mut self, object: ScopeId, name: &'a str) -> Option<ScopeId> {
        let class = self.class_of(object);
        let own = self.scope(class).class.filter(|_| !self.declares(class, name))?;
        let owner = *self.relatives(class).iter().find(|&&relative| self.declares(relative, name))?;
        let is_part = own.is_partial && self.scope(owner).class.is_some_and(|other| other.name == own.name);
        let declaration = self.declaration_in(owner, name);
        if !is_part && declaration.is_some_and(|declaration| declaration.is_private) {
            return None;
        }
        self.settle(object, name);
        if is_part || declaration.is_some_and(|declaration| declaration.is_static) {
            return Some(owner);
        }
        let mut instance = object;
        while self.class_of(instance) != owner {
            let Some(base) = self.base_of(instance) else { return Some(owner) };
            instance = base;
        }
        Some(instance)
    }

    pub(super) fn inherited_variable(&mut self, object: ScopeId, name: &'a str) -> Option<VariableId> {
        let owner = self.inherited_from(object, name)?;
        self.scope(owner).variables.get(name).copied()
    }

    /// The heir of `object` that gives `name` its meaning there.
    pub(super) fn overrider(&self, object: ScopeId, name: &str) -> Option<ScopeId> {
        let heirs =
            std::iter::successors(self.scope(object).family.heir, |&heir| self.scope(heir).family.heir);
        let is_open = || self.declaration_in(object, name).is_some_and(|declaration| declaration.is_open);
        let overrides = |&heir: &ScopeId| {
            let Some(variable) = self.scope(object).variables.get(name) else {
                // An abstract method has no declaration here, and a constructor overrides nothing.
                return !name.starts_with('<') && self.scope(heir).functions.contains_key(name);
            };
            let is_dynamic = matches!(self.scope(object).module.source.host, Host::JavaScript | Host::Python);
            self.scope(heir)
                .variables
                .get(name)
                .is_some_and(|other| other != variable && (is_dynamic || is_open()))
        };
        heirs.filter(overrides).last()
    }

    /// The instance of the base of `object`. The constructor of that makes it, or else it has unknown arguments.
    fn base_of(&mut self, object: ScopeId) -> Option<ScopeId> {
        if self.scope(object).family.base.is_none()
            && let Some(&[constructor]) = self.scope(object).functions.get(CONSTRUCTOR).copied()
        {
            self.run_by_itself(constructor, object);
        }
        if self.scope(object).family.base.is_none()
            && let Some(&Value::Object(base)) = self.bases(self.class_of(object)).first()
        {
            self.scope_mut(object).family.base = self.new_base(object, base, None);
        }
        self.scope(object).family.base
    }

    fn new_base(&mut self, heir: ScopeId, base: ScopeId, arguments: Option<&[Entry<'a>]>) -> Option<ScopeId> {
        let heirs = std::iter::successors(Some(heir), |&heir| self.scope(heir).family.heir);
        (heirs.count() <= MAX_RELATIVES).then(|| self.new_instance(base, arguments, Some(heir)))?
    }

    /// Calls the constructor of the base of the class around.
    pub(super) fn call_base(&mut self, arguments: &'a [Argument], site: Site<'a>) -> Value<'a> {
        let heir = self.scopes_around().find(|&scope| self.scope(scope).class.is_some());
        let name = heir.and_then(|heir| self.scope(heir).class?.bases.first());
        let (Some(heir), Some(name)) = (heir, name) else {
            self.arguments(arguments).iter().for_each(|given| self.lose(given.value, Value::Null, site));
            return Value::Null;
        };
        // With several constructors, it is not known which has made the object.
        let is_sole = self.scope(heir).functions.get(CONSTRUCTOR).is_none_or(|all| all.len() == 1);
        if let Some(&Value::Object(base)) = self.bases(self.class_of(heir)).first() {
            let arguments = self.arguments(arguments);
            let instance = self.new_base(heir, base, Some(arguments));
            self.scope_mut(heir).family.base = instance.filter(|_| is_sole);
        } else if let made @ Value::Handle(_) = self.call(name, arguments, site) {
            self.expose(made);
            if is_sole {
                self.scope_mut(heir).receiver = Some(made);
            }
        }
        Value::Null
    }

    /// Runs what a class that holds a shader inherits, since that may complete the shader.
    pub(super) fn run_inherited(&mut self, class: ScopeId) {
        let Some(declared) = self.scope(class).class else { return };
        if self.log.length() > 0 {
            self.log_relatives(declared);
        }
        let members = declarations(self.scope(class).members);
        if declared.bases.is_empty()
            || !members.iter().any(|(_, member)| self.member_holds_shader(class, member))
        {
            return;
        }
        let mut object = class;
        while let Some(base) = self.base_of(object) {
            let claims = self.log.toolkits.uses.len();
            for (_, member) in declarations(self.scope(base).members) {
                if let Some(Node { kind: Kind::Function(function), .. }) = &member.value {
                    self.run_by_itself(function, base);
                }
            }
            // Nothing says that the app calls them on this heir.
            self.log.toolkits.uses.truncate(claims);
            object = base;
        }
    }

    /// Notes the names under which other files may declare a base or another part of `class`.
    fn log_relatives(&mut self, class: &'a Class) {
        self.log.relatives.extend(class.bases.first().map(Node::last_name));
        self.log.relatives.extend(class.is_partial.then_some(&*class.name));
    }
}
