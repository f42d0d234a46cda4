//! The checked program, and what is known about its functions and variables.

use sksl_syntax::{Pages, Qualifier, Span};
use typed_arena::Arena;

use crate::older_skia::Novelty;
use crate::{Expr, FunctionDecl, FunctionId, Intrinsic, Kind, Profile, Stmt, Ty, Type, Variable};

/// The memory of one compile. Declarations have typed arenas, which run `Drop`; tree nodes need none.
#[derive(Default)]
pub struct Arenas<'a> {
    /// The nodes of the typed tree, and of any syntax tree that may as well live as long.
    pub nodes: Pages,
    pub(crate) types: Arena<Type<'a>>,
    pub(crate) variables: Arena<Variable<'a>>,
    pub(crate) functions: Arena<FunctionDecl<'a>>,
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
    /// With the Vulkan extension, every call, of an intrinsic too.
    pub all_calls: Vec<&'a Expr<'a>>,
    /// The number of operations.
    pub size: u32,
    /// The number of statements and expressions, which is what lowering them costs.
    pub nodes: u32,
    /// How deep statements and expressions nest.
    pub height: u32,
    /// Whether it has a `break` or a `continue`.
    pub jumps: bool,
    /// Whether it has a barrier for buffers.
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
    pub mentions: u32,
    /// How often its value is read.
    pub reads: u32,
    /// How often it is written, not counting its initializer.
    pub writes: u32,
    /// Whether an array or matrix in it is indexed by a value that is not known.
    pub indexed: bool,
    /// For the index of a counted loop that is never negative in the body, a number that it stays below.
    pub below: Option<u32>,
    /// For a texture or a sampler that stands alone, what it is combined for.
    pub sampling: Sampling,
    /// The last function that was seen to use it.
    pub(crate) seen_in: Option<FunctionId>,
}

bitflags::bitflags! {
    /// What a texture and a sampler are combined for.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Sampling: u8 {
        /// To filter colours.
        const FILTERED = 1;
        /// To compare depths.
        const COMPARED = 1 << 1;
    }
}

/// What a program with the Vulkan extension says of its stage as a whole.
#[derive(Debug, Default)]
pub struct Stage<'a> {
    /// The ids of the specialisation constants that give the workgroup's size in x, y and z.
    pub local_size_ids: [Option<u32>; 3],
    /// `early_fragment_tests`, and the promise about `sk_FragDepth`.
    pub depth_modes: Vec<Qualifier>,
    /// The lengths of `sk_ClipDistance` and `sk_CullDistance`.
    pub distances: [u32; 2],
    /// Whether `sk_Position` is `invariant`.
    pub is_position_invariant: bool,
    /// Whether anything is `precise`. Then all arithmetic is.
    pub is_precise: bool,
    /// The lengths of arrays that the host may specialise. Each is made of integers and `bool`s alone: known
    /// values, specialisation constants, casts and operators.
    pub lengths: Vec<&'a Expr<'a>>,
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
    /// The first place that constructs or compares a `Varyings`, before folding.
    pub(crate) whole_varyings: Option<Span>,
    /// In an effect, each use of what older releases of Skia lack.
    pub(crate) novelties: Vec<Novelty>,
    /// In an effect, where the first statement of each block starts, in rising order. The tree has no blocks.
    pub(crate) blocks: Vec<u32>,
    /// Every defined function, each after all that it calls.
    pub call_order: Vec<FunctionId>,
    /// The entry point, if it is defined.
    pub main: Option<FunctionId>,
    /// How each variable is used, by number.
    pub usage: Vec<Usage>,
    /// The workgroup's size in x, y and z, where given.
    pub local_size: [Option<u32>; 3],
    /// What else it says of its stage.
    pub stage: Stage<'a>,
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
