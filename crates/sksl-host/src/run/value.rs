//! What an expression of the app may be, as far as that can be known without running it.
//!
//! Invariant: a value is immutable, and a choice stays a choice: [`Either`] holds its condition, so that two
//! choices on one condition are never combined the wrong way.

use std::cell::Cell;
use std::hash::{BuildHasher, Hash};
use std::ptr;
use std::sync::Arc;

use rustc_hash::FxBuildHasher;
use sksl_syntax::{File, Place, Span};

use super::scope::{ScopeId, VariableId};
use crate::number::{Number, NumberType};
use crate::syntax::tree::{Function, Literal, Module};
use crate::text::Edit;
use crate::toolkit::Handle;

/// The most alternatives that an operation looks at.
const MAX_ALTERNATIVES: usize = 64;

/// Some code in a module.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub module: &'a Module,
    pub span: Span,
}

impl<'a> Site<'a> {
    pub fn file(self) -> &'a Arc<File> {
        &self.module.source.file
    }

    pub fn place(self) -> Place<'a> {
        Place { file: self.file(), span: self.span }
    }

    pub fn key(self) -> u64 {
        key((address(self.module), self.span.start, self.span.end))
    }
}

#[derive(Clone, Copy)]
pub enum Value<'a> {
    /// That of code which throws, or cannot be reached.
    Never,
    Null,
    Bool(bool),
    Number(Number),
    Symbol(&'a str),
    Text(&'a Text<'a>),
    List(&'a [Value<'a>]),
    Record(&'a [Entry<'a>]),
    /// A string builder, a list or a record, whose contents can change.
    Container(VariableId),
    /// A variable that was passed to be set.
    Variable(VariableId),
    /// The overloads of a name, and the scope around them.
    Function(&'a [&'a Function], ScopeId),
    /// A class or an instance.
    Object(ScopeId),
    /// One of a toolkit's objects that stand for a shader.
    Handle(&'a Handle<'a>),
    Either(&'a Either<'a>),
    Unknown(&'a Unknown<'a>),
}

/// An argument, or an entry of a record.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub name: Option<&'a str>,
    pub value: Value<'a>,
    pub site: Site<'a>,
}

pub struct Either<'a> {
    pub condition: Value<'a>,
    pub then: Value<'a>,
    pub otherwise: Value<'a>,
    /// If one side is a text.
    pub traits: Option<Traits>,
}

#[derive(Clone, Copy, Default)]
pub struct Unknown<'a> {
    /// Values with one key are equal.
    pub key: u64,
    /// The keys of both sides, if it says whether they are equal.
    pub compares: Option<(u64, u64)>,
    /// What it is called, if that is a name which no file read so far declares.
    pub path: &'a [&'a str],
    /// The names whose declarations might make it known.
    pub wants: &'a [&'a str],
    /// Whether it is known to be one number, and then perhaps of which type.
    pub number: Option<Option<NumberType>>,
    /// Whether it is an array or its spread, and so stands for any number of items.
    pub is_many: bool,
    /// The shaders' texts that unknown code has made it of.
    pub sources: &'a [Value<'a>],
}

pub struct Text<'a> {
    pub shape: TextShape<'a>,
    /// Where it was made.
    pub site: Site<'a>,
    pub key: u64,
    pub traits: Traits,
}

#[derive(Clone, Copy)]
pub enum TextShape<'a> {
    /// A literal, with the values of its holes.
    Literal(&'a Literal, &'a [Entry<'a>]),
    /// What the language itself adds, such as the line break of `appendLine`.
    Fixed(&'a str),
    Joined(&'a [Entry<'a>]),
    Edited(Entry<'a>, Edit<'a>),
}

/// What is known of a text without spelling it.
#[derive(Default)]
pub struct Traits {
    /// Whether some literal in it names `main`, or is marked as a shader.
    pub may_be_shader: bool,
    /// Whether some literal in it looks like a piece of one.
    pub may_be_code: bool,
    /// Whether it holds a choice, or anything but literals.
    pub varies: bool,
    /// No spelling takes more bytes and pieces than this.
    pub size: usize,
    /// Whether a larger text was made of it.
    pub is_piece: Cell<bool>,
    /// Whether the app's own functions or objects get it, and so may complete it.
    pub is_kept: Cell<bool>,
    /// Whether Skia gets what unknown code makes of it.
    pub is_reworked: Cell<bool>,
    pub is_logged: Cell<bool>,
}

pub fn key(parts: impl Hash) -> u64 {
    FxBuildHasher.hash_one(parts)
}

pub fn address<T>(thing: &T) -> usize {
    ptr::from_ref(thing).addr()
}

impl<'a> Value<'a> {
    pub fn key(self) -> u64 {
        let variant = std::mem::discriminant(&self);
        match self {
            Self::Never | Self::Null => key(variant),
            Self::Bool(value) => key((variant, value)),
            Self::Number(number) => key((variant, number.value.to_bits())),
            Self::Symbol(name) => key((variant, name)),
            Self::Text(text) => text.key,
            Self::List(items) => key((variant, items.as_ptr().addr())),
            Self::Record(entries) => key((variant, entries.as_ptr().addr())),
            Self::Container(variable) | Self::Variable(variable) => key((variant, variable)),
            Self::Function(functions, scope) => {
                key((variant, functions.first().map(|&first| address(first)), scope))
            }
            Self::Object(scope) => key((variant, scope)),
            Self::Handle(handle) => key((variant, address(handle))),
            Self::Either(either) => key((variant, address(either))),
            Self::Unknown(unknown) => unknown.key,
        }
    }

    /// `None` unless it is a text, or may be one.
    pub fn traits(self) -> Option<&'a Traits> {
        match self {
            Self::Text(text) => Some(&text.traits),
            Self::Either(either) => either.traits.as_ref(),
            _ => None,
        }
    }

    pub fn may_be_shader(self) -> bool {
        self.traits().is_some_and(|traits| traits.may_be_shader)
    }

    pub fn is_many(self) -> bool {
        matches!(self, Self::Unknown(Unknown { is_many: true, .. }))
    }

    /// As [`Unknown::sources`].
    pub fn sources(self) -> &'a [Self] {
        if let Self::Unknown(unknown) = self { unknown.sources } else { &[] }
    }

    /// Whether a condition with this value holds.
    pub fn truth(self) -> Option<bool> {
        match self {
            Self::Never | Self::Null => Some(false),
            Self::Bool(value) => Some(value),
            Self::Number(number) => Some(number.value != 0.0),
            Self::Text(text) => {
                (text.traits.size == 0 || !text.traits.varies).then_some(text.traits.size > 0)
            }
            Self::Either(_) | Self::Unknown(_) | Self::List(_) | Self::Record(_) | Self::Container(_) => None,
            Self::Symbol(_) | Self::Variable(_) | Self::Function(..) | Self::Object(_) | Self::Handle(_) => {
                Some(true)
            }
        }
    }

    /// All that it may be, or `None` if that is too much.
    pub fn alternatives(self) -> Option<Vec<Self>> {
        let (mut found, mut left) = (Vec::new(), vec![self]);
        for _ in 0..2 * MAX_ALTERNATIVES {
            match left.pop() {
                Some(Self::Either(either)) => left.extend([either.otherwise, either.then]),
                Some(Self::Never) => {}
                Some(value) => found.push(value),
                None => return Some(found),
            }
        }
        None
    }

    /// The one thing that it is unless it is null, or else itself.
    pub fn if_present(self) -> Self {
        let Self::Either(_) = self else { return self };
        let mut present = self.alternatives().unwrap_or_default();
        present.retain(|value| !matches!(value, Self::Null));
        present.dedup_by_key(|value| value.key());
        if let [only] = present[..] { only } else { self }
    }

    /// Sets a flag of a text, and of each text that it may be.
    pub fn flag(self, flag: impl Fn(&Traits) -> &Cell<bool>) {
        let mut left = vec![self];
        while let Some(value) = left.pop() {
            let is_new = value.traits().is_some_and(|traits| !flag(traits).replace(true));
            if let (true, Self::Either(either)) = (is_new, value) {
                left.extend([either.then, either.otherwise]);
            }
        }
    }
}
