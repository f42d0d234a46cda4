//! The state of lowering, which each of the other files extends with the methods for its constructs.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;
use sksl_ir::layout::{Layouts, Rules};
use sksl_ir::{BuiltinVariable, Function, Program, Shape, Ty, VariableId};
use smallvec::SmallVec;

use super::home::{Handle, Home, Place};
use super::ssa::{Changes, Mark, Ssa};
use crate::interface::{Direction, Interface};
use crate::module::{Id, Module, NONE};
use crate::options::Options;
use crate::plan::Plan;

/// Why no layout fails in lowering.
pub(super) const LAID_OUT: &str = "the interface has laid out each type in a block";

pub(super) type Ids = SmallVec<[Id; 4]>;

/// A value and its type.
pub(super) type Typed<'a> = (Id, Ty<'a>);

pub(super) fn shape(ty: Ty) -> Shape {
    ty.shape().expect("the operand is a scalar, vector or matrix")
}

pub(super) struct Lowering<'a> {
    pub program: &'a Program<'a>,
    pub interface: &'a Interface,
    pub options: Options<'a>,
    pub plan: Plan<'a>,
    pub module: Module,
    /// By variable.
    pub homes: Vec<Home<'a>>,
    /// The built-in variables that have been declared.
    pub builtins: Vec<(BuiltinVariable, Place<'a>)>,
    /// The textures that hold the arguments of a colour filter or a blender.
    pub input_colors: Vec<Handle>,
    /// `u_skRTFlip`
    pub flip_uniform: Option<Place<'a>>,
    /// For WebGPU, the declared inputs and outputs by location.
    pub leaves: Vec<Leaf<'a>>,
    pub types: Types<'a>,
    /// The known arrays and structs that have been lowered, by the address of their parts; and the
    /// formulas of specialised lengths, by their own.
    pub constants: FxHashMap<usize, Id>,
    /// The private copies of constants that are indexed at run time.
    pub tables: FxHashMap<Id, Id>,
    pub instances: Instances<'a>,
    pub ssa: Ssa,
    /// The variables in SSA form that have been declared, so that an inlined call can forget its own.
    pub declared: Vec<VariableId>,
    /// The label of the block being filled.
    pub block: Id,
    /// The places that `break`, `continue` and inlined `return` jump to, from the outermost.
    pub joins: Vec<Join>,
    pub scope: Scope,
    /// With debug information, the id of the file's name.
    pub file: Id,
}

/// The types that have been declared.
pub(super) struct Types<'a> {
    /// The scalars, vectors and matrices, by a number that their shape gives.
    pub basic: [Id; 256],
    pub aggregates: FxHashMap<(Ty<'a>, Option<Rules>), Id>,
    pub layouts: Layouts<'a>,
    /// For WebGPU, by struct type with padding: the member that each field has become.
    pub padded: FxHashMap<Id, Vec<u32>>,
    /// For WebGPU, the forms without arrays.
    pub unrolled: FxHashMap<Ty<'a>, Id>,
}

/// One location of an input or output.
#[derive(Clone)]
pub(super) struct Leaf<'a> {
    pub direction: Direction,
    pub place: Place<'a>,
    /// The part of a private variable that the code uses in its stead.
    pub copy: Option<Place<'a>>,
}

/// The functions of the module.
#[derive(Default)]
pub(super) struct Instances<'a> {
    /// By the function's number and the variables that are bound to it.
    pub ids: FxHashMap<SmallVec<[u32; 4]>, Id>,
    /// Those not yet lowered, with the homes of their bound parameters.
    pub waiting: VecDeque<(Id, &'a Function<'a>, Vec<Home<'a>>)>,
}

/// One way into a join.
pub(super) struct Edge {
    pub from: Id,
    /// The value of the expression or call that the join ends.
    pub result: Id,
    /// The variables that differ from the join's mark.
    pub changes: Changes,
}

/// A block that has not begun, and the edges into it so far.
pub(super) struct Join {
    pub label: Id,
    pub mark: Mark,
    /// How many variables were declared at its start.
    pub declared: usize,
    pub edges: SmallVec<[Edge; 2]>,
}

/// What `return` does.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Exit {
    /// It ends the shader.
    #[default]
    EntryPoint,
    /// It returns from a function of the module.
    Function,
    /// It jumps to the join after an inlined call.
    Join(usize),
    /// It can only be the last statement of an inlined call, which evaluates it itself.
    Tail,
}

/// Where the jumps of the code being lowered go.
#[derive(Clone, Copy, Default)]
pub(super) struct Scope {
    pub exit: Exit,
    pub break_join: usize,
    pub continue_join: usize,
    /// Whether the code is that of a built-in, whose lines are in no user's file.
    pub is_builtin: bool,
}

impl<'a> Lowering<'a> {
    pub fn new(
        program: &'a Program<'a>,
        plan: Plan<'a>,
        interface: &'a Interface,
        options: Options<'a>,
    ) -> Self {
        // naga ignores `RelaxedPrecision`, and logs a warning for each.
        let options = Options { high_precision: options.high_precision | options.webgpu, ..options };
        let mut module = Module::new(options.optimize, options.names, (plan.size * 2 + 64).min(1 << 16));
        let file = options
            .debug
            .map_or(NONE, |source| module.embed_source(source.name, source.text, !options.webgpu));
        Self {
            program,
            interface,
            options,
            plan,
            module,
            homes: vec![Home::Undeclared; program.usage.len()],
            builtins: Vec::new(),
            input_colors: Vec::new(),
            flip_uniform: None,
            leaves: Vec::new(),
            types: Types {
                basic: [NONE; 256],
                aggregates: FxHashMap::default(),
                layouts: Layouts::default(),
                padded: FxHashMap::default(),
                unrolled: FxHashMap::default(),
            },
            constants: FxHashMap::default(),
            tables: FxHashMap::default(),
            instances: Instances::default(),
            ssa: Ssa::new(program.usage.len()),
            declared: Vec::with_capacity(16),
            block: NONE,
            joins: Vec::new(),
            scope: Scope::default(),
            file,
        }
    }

    /// Whether the module will be thrown away, so that lowering can cut corners to finish.
    pub fn has_failed(&self) -> bool {
        self.module.is_too_large()
    }
}
