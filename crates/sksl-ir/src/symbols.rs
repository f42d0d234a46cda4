//! The scoped symbol table.
//!
//! Invariant: each name has one slot, which holds its innermost meaning, so a lookup is one index.
//! Leaving a scope restores the slots that it shadowed.

use sksl_syntax::{Name, Reported, Span};

use crate::overloads::Overloads;
use crate::{Ty, Variable};

/// What a name means.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Symbol<'a> {
    Variable(&'a Variable<'a>),
    /// A field of an anonymous interface block.
    BlockField(&'a Variable<'a>, u32),
    Type(Ty<'a>),
    /// A GLSL type name in a GPU program, which is free to declare the name itself.
    Alias(Ty<'a>),
    Function(Overloads<'a>),
    /// Built-in functions whose SkSL text has not been lowered yet.
    Library(&'static str),
    /// `sk_Caps`
    Capabilities,
    /// A declaration that failed.
    Poison(Reported),
}

/// A name's innermost meaning.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Binding<'a> {
    pub symbol: Option<Symbol<'a>>,
    /// Where it was declared; built-ins have no such place.
    pub declared: Option<Span>,
    depth: u32,
}

pub(crate) struct SymbolTable<'a> {
    /// By name. A slot is empty until the built-ins have been searched for it.
    slots: Vec<Option<Binding<'a>>>,
    shadowed: Vec<(Name, Option<Binding<'a>>)>,
    depth: u32,
}

/// An open scope, to be handed back to [`SymbolTable::close`].
#[must_use]
pub(crate) struct Scope(usize);

impl<'a> SymbolTable<'a> {
    pub fn new(names: usize) -> Self {
        Self { slots: vec![None; names], shadowed: Vec::with_capacity(12), depth: 0 }
    }

    /// The name's meaning, or `None` if it may still be a built-in.
    pub fn get(&self, name: Name) -> Option<Binding<'a>> {
        self.slots[name.index()]
    }

    /// Records what `name` means as a built-in, if anything. Built-ins share the global scope.
    pub fn set_builtin(&mut self, name: Name, symbol: Option<Symbol<'a>>) -> Binding<'a> {
        *self.slots[name.index()].insert(Binding { symbol, declared: None, depth: 0 })
    }

    pub fn is_local(&self, name: Name) -> bool {
        self.get(name).is_some_and(|binding| binding.depth > 0)
    }

    pub fn is_in_current_scope(&self, binding: Binding) -> bool {
        binding.depth == self.depth
    }

    /// Gives `name` a meaning until the current scope closes.
    pub fn bind(&mut self, name: Name, symbol: Symbol<'a>, declared: Option<Span>) {
        let outer =
            self.slots[name.index()].replace(Binding { symbol: Some(symbol), declared, depth: self.depth });
        if self.depth > 0 {
            self.shadowed.push((name, outer));
        }
    }

    pub fn open(&mut self) -> Scope {
        self.depth += 1;
        Scope(self.shadowed.len())
    }

    pub fn close(&mut self, scope: Scope) {
        self.depth -= 1;
        for (name, outer) in self.shadowed.drain(scope.0..).rev() {
            self.slots[name.index()] = outer;
        }
    }
}
