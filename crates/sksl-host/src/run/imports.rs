//! Names from other files.
//!
//! Invariant: a name means a declaration only if an import or the package leads there. Of several such, as in
//! the source sets of one package, the nearest file wins, and with a tie the name stays unknown.

use rustc_hash::FxHashMap;

use super::scope::ScopeId;
use super::value::{Site, Unknown, Value, address, key};
use super::{Context, Machine, When};
use crate::Host;
use crate::syntax::tree::{Declaration, EXPORTED, Kind, Module, Node, declarations};

/// The most files that are asked for a part of one class.
const MAX_PARTS: usize = 100;

pub(super) struct Index<'a> {
    /// The modules that offer each name, and what they call it.
    offering: FxHashMap<&'a str, Vec<(usize, &'a str)>>,
    addresses: Vec<Vec<String>>,
    has_started: Vec<bool>,
    /// What the names mean that no file offers, by the address of the module that uses them.
    foreign: FxHashMap<(usize, &'a str), Value<'a>>,
    /// The scope of each class that is declared, rather than made by `new`.
    pub classes: Vec<ScopeId>,
}

impl<'a> Index<'a> {
    pub fn of(modules: &'a [Module]) -> Self {
        let mut offering = FxHashMap::<_, Vec<_>>::default();
        for (number, module) in modules.iter().enumerate() {
            for (_, declaration) in declarations(&module.body).into_iter().filter(|(_, own)| !own.is_private)
            {
                let offers = offering.entry(declaration.name.trim_start_matches(EXPORTED)).or_default();
                if offers.last().is_none_or(|&(last, _)| last != number) {
                    offers.push((number, &*declaration.name));
                }
            }
        }
        let addresses = modules.iter().map(|module| module.source.address()).collect();
        let has_started = vec![false; modules.len()];
        Self { offering, addresses, has_started, foreign: FxHashMap::default(), classes: Vec::new() }
    }
}

fn has_packages(host: Host) -> bool {
    matches!(host, Host::Kotlin | Host::Java | Host::CSharp)
}

impl<'a> Machine<'a> {
    pub(super) fn open_modules(&mut self) {
        let scopes = Vec::from_iter(self.modules.iter().map(|module| {
            self.here.region = self.new_key();
            (module, Context { scope: self.open(module, None), ..self.here })
        }));
        for (module, context) in scopes {
            self.within(context, |machine| machine.declare_members(&module.body, |_| true));
        }
    }

    /// Declares the classes of a file that does not run, since a call through an interface may reach them.
    pub(super) fn declare_classes(&mut self, number: usize) {
        let scope = ScopeId::of_module(number);
        for (_, declaration) in declarations(self.scope(scope).members) {
            if let Some(Node { kind: Kind::Class(_), .. }) = declaration.value {
                self.own(scope, &declaration.name, false);
            }
        }
    }

    /// Runs the statements at the top of a file, once.
    pub(super) fn run_module(&mut self, number: usize) {
        let scope = ScopeId::of_module(number);
        if !std::mem::replace(&mut self.index.has_started[number], true) {
            let context = Context { scope, when: When::ALWAYS, region: self.scope(scope).region };
            for statement in self.scope(scope).members {
                self.within(context, |machine| machine.evaluate(statement));
            }
        }
    }

    /// What a name means that its file does not declare.
    pub(super) fn global(&mut self, name: &'a str) -> Value<'a> {
        let module = self.module();
        if let Some(&value) = self.index.foreign.get(&(address(module), name)) {
            return value;
        }
        let own = match module.source.host {
            Host::Kotlin | Host::Java => vec![&module.package[..]],
            Host::CSharp => {
                Vec::from_iter((0..=module.package.len()).rev().map(|length| &module.package[..length]))
            }
            Host::JavaScript | Host::Python | Host::Rust => Vec::new(),
        };
        let prefixes = own.into_iter().chain(module.wildcards.iter().map(Vec::as_slice));
        let paths = prefixes.map(|prefix| Vec::from_iter(prefix.iter().map(String::as_str).chain([name])));
        let paths = Vec::from_iter(paths.filter(|path| self.offerer_along(path).is_some()));
        let found = paths.iter().find_map(|path| self.find(path));
        let value = found.unwrap_or_else(|| self.unresolved(&[name], &[name]));
        if paths.is_empty() {
            self.index.foreign.insert((address(module), name), value);
        }
        value
    }

    /// What lies at `path`: the names of a package or of a file, and then those of declarations.
    pub(super) fn at_path(&mut self, path: &[&'a str], earlier_wants: &[&'a str]) -> Value<'a> {
        self.find(path).unwrap_or_else(|| {
            // A member is declared in a class or a file, whose name comes before it.
            let wants = if earlier_wants.is_empty() {
                &path[path.len().saturating_sub(2)..]
            } else {
                &path[path.len() - 1..]
            };
            self.unresolved(path, &[earlier_wants, wants].concat())
        })
    }

    fn unresolved(&self, path: &[&'a str], wants: &[&'a str]) -> Value<'a> {
        let (path, wants) = (&*self.arena.alloc_slice_copy(path), &*self.arena.alloc_slice_copy(wants));
        self.describe(Unknown { key: key(path), path, wants, ..Unknown::default() })
    }

    fn find(&mut self, path: &[&'a str]) -> Option<Value<'a>> {
        let (split, (number, name)) = self.offerer_along(path)?;
        self.run_module(number);
        let declared = self.own(ScopeId::of_module(number), name, false)?;
        path[split + 1..].iter().try_fold(declared, |value, name| match value {
            Value::Object(class) => self.member_of(class, name, false),
            _ => None,
        })
    }

    /// The last name of `path` that a module offers, by its position, and the [offerer](Self::offerer).
    fn offerer_along(&self, path: &[&str]) -> Option<(usize, (usize, &'a str))> {
        (0..path.len()).rev().find_map(|split| Some((split, self.offerer(&path[..split], path[split])?)))
    }

    /// The module at `address` that offers `name`, and what it calls that.
    fn offerer(&self, address: &[&str], name: &str) -> Option<(usize, &'a str)> {
        let (from, offers) = (&self.module().source, self.index.offering.get(name)?);
        let written = Vec::from_iter(
            address.iter().copied().filter(|name| !matches!(*name, "crate" | "super" | "self")),
        );
        let rank = |number: usize| {
            let (module, own) = (&self.modules[number], &self.index.addresses[number]);
            let is_there = if has_packages(from.host) {
                module.package == address
            } else {
                // A folder stands for the files in it, whose names its index exports.
                !address.is_empty()
                    && (written.is_empty() || own.windows(written.len()).any(|names| names == written))
            };
            let is_exact = own[own.len().saturating_sub(written.len())..] == written;
            let shared = module
                .source
                .path
                .components()
                .zip(from.path.components())
                .take_while(|(theirs, ours)| theirs == ours);
            (is_there && module.source.host.shares_names_with(from.host)).then(|| (is_exact, shared.count()))
        };
        let mut ranked = Vec::from_iter(offers.iter().filter_map(|&offer| Some((rank(offer.0)?, offer))));
        ranked.sort();
        match ranked[..] {
            [.., (second, _), (best, offer)] if second == best && !self.is_partial(offer) => None,
            _ => ranked.pop().map(|(_, offer)| offer),
        }
    }

    /// Whether what a module offers is a part of a class.
    fn is_partial(&self, (number, name): (usize, &str)) -> bool {
        let value = self.declaration_in(ScopeId::of_module(number), name).and_then(|own| own.value.as_ref());
        matches!(value, Some(Node { kind: Kind::Class(class), .. }) if class.is_partial)
    }

    /// The parts of a partial class that other files declare.
    pub(super) fn other_parts(&mut self, class: ScopeId) -> Vec<ScopeId> {
        let module = self.scope(class).module;
        let partial = self.scope(class).class.filter(|class| class.is_partial);
        let offers = partial.and_then(|class| self.index.offering.get(&*class.name));
        let mut offers = Vec::from_iter(offers.into_iter().flatten().copied().take(MAX_PARTS));
        offers.retain(|&offer| self.modules[offer.0].package == module.package && self.is_partial(offer));
        let part = |(number, name)| match self.own(ScopeId::of_module(number), name, false)? {
            Value::Object(part) if part != class => Some(part),
            _ => None,
        };
        offers.into_iter().filter_map(part).collect()
    }

    /// The one method of this name in all classes: what a call through an interface must reach. Those that pass
    /// the call on to another object do not count.
    pub(super) fn sole_method(&self, name: &str) -> Option<Value<'a>> {
        let forwarding = format!(".{name}(");
        let method = |&class: &ScopeId| {
            let (overloads, module) = (*self.scope(class).functions.get(name)?, self.scope(class).module);
            let body = Site { module, span: overloads.first()?.body.span };
            Some((Value::Function(overloads, class), body.place().text().contains(&forwarding)))
        };
        let mut methods = Vec::from_iter(self.index.classes.iter().filter_map(method));
        if methods.len() > 1 {
            methods.retain(|&(_, forwards)| !forwards);
        }
        if let [(only, _)] = methods[..] { Some(only) } else { None }
    }

    pub(super) fn log_offers(&mut self) {
        let modules = (0..self.modules.len()).map(ScopeId::of_module);
        for scope in modules.chain(self.index.classes.clone()) {
            let (module, class) = (self.scope(scope).module, self.scope(scope).class);
            for (_, declaration) in
                declarations(self.scope(scope).members).into_iter().filter(|(_, own)| !own.is_private)
            {
                if self.member_holds_shader(scope, declaration) {
                    let name = match declaration.name.trim_start_matches(EXPORTED) {
                        "default" => {
                            module.source.path.file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
                        }
                        name => name,
                    };
                    self.log
                        .offers
                        .push((module, [name].into_iter().chain(class.map(|class| &*class.name)).collect()));
                }
            }
        }
    }

    /// The same as [`Self::holds_shader`] for what a member of `scope` has been seen to be, or to return.
    pub(super) fn member_holds_shader(&self, scope: ScopeId, member: &Declaration) -> bool {
        let value = match &member.value {
            Some(Node { kind: Kind::Function(function), .. }) => {
                self.results.get(&address(&**function)).copied()
            }
            _ => self.scope(scope).variables.get(&*member.name).and_then(|&variable| self.peek(variable)),
        };
        value.is_some_and(|value| self.holds_shader(value))
    }

    /// Whether there is a shader, or a piece of one, in `value`.
    pub(super) fn holds_shader(&self, value: Value<'a>) -> bool {
        let is_one = |value: &Value| {
            matches!(value, Value::Handle(_)) || value.traits().is_some_and(|traits| traits.may_be_code)
        };
        is_one(&value) || self.inhabitants(value).iter().any(is_one)
    }
}
