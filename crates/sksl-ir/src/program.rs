//! Declarations, and the checked program that holds them.

use std::fmt;

use sksl_syntax::ast::Layout;
use sksl_syntax::{Flags, Pages, Span};
use typed_arena::Arena;

use crate::{BuiltinVariable, Expr, Intrinsic, Kind, Profile, Stmt, Ty, Type};

/// The memory of one compile. Declarations have typed arenas, which run `Drop`; tree nodes need none.
#[derive(Default)]
pub struct Arenas<'a> {
    /// The nodes of the typed tree, and of any syntax tree that may as well live as long.
    pub nodes: Pages,
    pub(crate) types: Arena<Type<'a>>,
    pub(crate) variables: Arena<Variable<'a>>,
    pub(crate) functions: Arena<FunctionDecl<'a>>,
}

/// A variable's number, dense from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct VariableId(pub(crate) u32);

/// A function's number, dense from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FunctionId(pub(crate) u32);

impl VariableId {
    /// The number.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl FunctionId {
    /// The number.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Where a variable is declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    /// At the top level.
    Global,
    /// In a function's body.
    Local,
    /// In a function's header.
    Parameter,
    /// By the language.
    Builtin(BuiltinVariable),
}

/// A variable, a parameter, or the instance of an interface block.
#[derive(Debug)]
pub struct Variable<'a> {
    /// Its number.
    pub id: VariableId,
    /// Its name; empty for an anonymous block or an unnamed parameter.
    pub name: &'a str,
    /// Where the name stands.
    pub span: Span,
    /// Its type.
    pub ty: Ty<'a>,
    /// Its modifiers, less those that became part of the type.
    pub flags: Flags,
    /// Its layout qualifiers.
    pub layout: Layout<'a>,
    /// Where it is declared.
    pub storage: Storage,
    /// The value of a `const` whose initializer is known.
    pub known: Option<&'a Expr<'a>>,
}

impl<'a> Variable<'a> {
    /// The name for messages: an anonymous block goes by that of its type.
    pub fn display_name(&self) -> &'a str {
        self.ty.as_record().filter(|_| self.name.is_empty()).map_or(self.name, |record| record.name)
    }
}

/// A parameter, as a function's first declaration has it.
#[derive(Clone, Copy, Debug)]
pub struct Parameter<'a> {
    /// Its name, if it has one.
    pub(crate) name: Option<sksl_syntax::ast::Ident>,
    /// Its type.
    pub ty: Ty<'a>,
    /// `const`, `out` and `inout`. A lone `in` is dropped.
    pub flags: Flags,
    /// Its pixel format.
    pub layout: Layout<'a>,
    /// Its text.
    pub span: Span,
}

/// A function, which calls point at whether or not its body has arrived.
#[derive(Debug)]
pub struct FunctionDecl<'a> {
    /// Its number.
    pub id: FunctionId,
    /// Its name.
    pub name: &'a str,
    /// The header of its first declaration.
    pub span: Span,
    /// Its return type.
    pub returns: Ty<'a>,
    /// Its parameters.
    pub parameters: Vec<Parameter<'a>>,
    /// `inline` or `noinline`.
    pub flags: Flags,
    /// Whether it is a built-in written in SkSL. Its spans then point into no user's source.
    pub is_builtin: bool,
    /// The overload declared before this one.
    pub(crate) previous: Option<&'a FunctionDecl<'a>>,
    /// The first overload of its name.
    pub(crate) family: FunctionId,
}

impl fmt::Display for FunctionDecl<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 16;
        let parameter = |it: &Parameter| format!("{} {}", it.flags.text(), it.ty).trim_start().to_owned();
        let parameters: Vec<_> = self.parameters.iter().take(SHOWN).map(parameter).collect();
        let more = if self.parameters.len() > SHOWN { ", ..." } else { "" };
        write!(f, "{} {}({}{more})", self.returns, sksl_syntax::clipped(self.name), parameters.join(", "))
    }
}

/// A function's definition.
#[derive(Debug)]
pub struct Function<'a> {
    /// Its declaration.
    pub decl: &'a FunctionDecl<'a>,
    /// The header of the definition.
    pub span: Span,
    /// The variables of its parameters.
    pub parameters: &'a [&'a Variable<'a>],
    /// Its statements.
    pub body: &'a [Stmt<'a>],
    /// What the body does.
    pub facts: Facts<'a>,
}

/// What a function's body does itself, after folding.
#[derive(Debug, Default)]
pub struct Facts<'a> {
    /// Each call of a function that has a body.
    pub calls: Vec<(&'a FunctionDecl<'a>, Span)>,
    /// The functions that the step of a `for` or the condition of a `do` calls.
    pub called_from_steps: Vec<FunctionId>,
    /// The first place that copies or compares what is not one value: see [`Ty::is_copyable`].
    pub uncopyable: Option<(Ty<'a>, Span)>,
    /// The first use of each global or built-in variable whose value is not known.
    pub globals: Vec<(&'a Variable<'a>, Span)>,
    /// The first call of each intrinsic that only fragment programs can run.
    pub fragment_only: Vec<(Intrinsic, Span)>,
    /// The number of operations.
    pub size: u32,
    /// The number of statements and expressions, which is what lowering them costs.
    pub nodes: u32,
    /// How deep statements and expressions nest.
    pub height: u32,
    /// Whether it has a `break` or a `continue`.
    pub jumps: bool,
    /// Whether it calls `storageBarrier`.
    pub orders_buffers: bool,
    /// Whether it has a `discard`.
    pub discards: bool,
    /// Whether it has a `return` other than its last statement.
    pub returns_early: bool,
    /// Whether it has a `return` inside a loop or `switch`.
    pub returns_from_nest: bool,
}

/// How a variable is used, after folding.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    /// How often the text names it, before folding.
    pub(crate) mentions: u32,
    /// How often its value is read.
    pub reads: u32,
    /// How often it is written, not counting its initializer.
    pub writes: u32,
    /// Whether an array or matrix in it is indexed by a value that is not known.
    pub indexed: bool,
    /// For the index of a counted loop that is never negative in the body, a number that it stays below.
    pub below: Option<u32>,
    /// The last function that was seen to use it.
    pub(crate) seen_in: Option<FunctionId>,
}

/// A global variable or an interface block.
#[derive(Clone, Copy, Debug)]
pub struct Global<'a> {
    /// The variable.
    pub variable: &'a Variable<'a>,
    /// Its initializer.
    pub value: Option<&'a Expr<'a>>,
}

/// A checked program. It is complete only if no error was reported.
#[derive(Debug)]
pub struct Program<'a> {
    /// Its kind, and what it may do.
    pub profile: Profile,
    /// The globals, in declaration order.
    pub globals: Vec<Global<'a>>,
    /// The definitions, by function number.
    pub bodies: Vec<Option<Function<'a>>>,
    /// The functions that the text calls, before folding.
    pub(crate) mentioned: Vec<FunctionId>,
    /// Every defined function, each after all that it calls.
    pub call_order: Vec<FunctionId>,
    /// The entry point, if it is defined.
    pub main: Option<FunctionId>,
    /// How each variable is used, by number.
    pub usage: Vec<Usage>,
    /// The workgroup's size in x, y and z, where given.
    pub local_size: [Option<u32>; 3],
}

impl<'a> Program<'a> {
    /// Its kind.
    pub fn kind(&self) -> Kind {
        self.profile.kind()
    }

    /// The definition of a function that is called in an error-free program.
    pub fn function(&self, id: FunctionId) -> &Function<'a> {
        self.bodies[id.index()].as_ref().expect("calls of undefined functions are errors")
    }

    /// The functions that the user's text defines.
    pub(crate) fn own_functions(&self) -> impl Iterator<Item = &Function<'a>> {
        self.bodies.iter().flatten().filter(|function| !function.decl.is_builtin)
    }

    /// How `variable` is used.
    pub fn usage(&self, variable: &Variable) -> Usage {
        self.usage[variable.id.index()]
    }
}
