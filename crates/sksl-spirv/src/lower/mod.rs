//! Lowers the typed tree to instructions, building SSA on the way.
//!
//! Invariant: each variable has one [`Home`], set before its first use. `block` is `NONE` exactly where
//! control cannot reach, and then no statement is lowered; an expression always ends in a live block.

mod call;
mod control;
mod entry;
mod expression;
mod image;
mod intrinsic;
mod operator;
mod place;
mod ssa;
mod statement;
mod types;
mod webgpu;

use rustc_hash::FxHashMap;
use sksl_ir::{BuiltinVariable, Function, Program, VariableId};
use sksl_syntax::{Code, Diagnostic, Span};

use crate::Options;
use crate::module::{Id, Module, NONE};
use crate::plan::Plan;
pub(crate) use call::is_bound;
pub(crate) use image::Handle;
pub(crate) use place::{Bounds, Memory, Place, Step};
pub(crate) use webgpu::Purpose;

/// Where a variable's value is found.
#[derive(Clone, Default)]
pub(crate) enum Home<'a> {
    #[default]
    Undeclared,
    /// It never changes.
    Value(Id),
    /// It is the latest value in `ssa`.
    Ssa,
    /// It lies in memory.
    Place(Place<'a>),
    /// It is a texture or a sampler.
    Handle(Handle),
    /// It is a built-in input that `u_skRTFlip` adjusts.
    Flipped(BuiltinVariable),
}

pub(crate) struct Lowering<'a> {
    pub program: &'a Program<'a>,
    pub main: &'a Function<'a>,
    pub options: Options<'a>,
    pub plan: Plan<'a>,
    pub module: Module,
    pub errors: Vec<Diagnostic>,
    /// By variable.
    pub homes: Vec<Home<'a>>,
    pub interface: crate::interface::Interface<'a>,
    types: types::Types<'a>,
    /// The known arrays and structs that have been lowered, by the address of their parts.
    constants: FxHashMap<usize, Id>,
    /// The private copies of constants that are indexed at run time.
    tables: FxHashMap<Id, Id>,
    instances: call::Instances<'a>,
    ssa: ssa::Ssa,
    /// The variables in SSA form that have been declared, so that an inlined call can forget its own.
    declared: Vec<VariableId>,
    /// The label of the block being filled.
    block: Id,
    /// The places that `break`, `continue` and inlined `return` jump to, from the outermost.
    joins: Vec<control::Join>,
    scope: statement::Scope,
    /// With debug information, the id of the file's name.
    file: Id,
}

impl<'a> Lowering<'a> {
    pub fn new(program: &'a Program<'a>, main: &'a Function<'a>, options: Options<'a>) -> Self {
        // naga ignores `RelaxedPrecision`, and logs a warning for each.
        let options = Options { high_precision: options.high_precision | options.webgpu, ..options };
        let plan = Plan::new(program, main, &options);
        let mut module = Module::new(options.optimize, options.names, (plan.size * 2 + 64).min(1 << 16));
        let file = options.debug.map_or(NONE, |it| module.embed_source(it.name, it.text, !options.webgpu));
        Self {
            program,
            main,
            options,
            plan,
            module,
            errors: Vec::new(),
            homes: vec![Home::Undeclared; program.usage.len()],
            interface: Default::default(),
            types: Default::default(),
            constants: FxHashMap::default(),
            tables: FxHashMap::default(),
            instances: Default::default(),
            ssa: ssa::Ssa::new(program.usage.len()),
            declared: Vec::with_capacity(16),
            block: NONE,
            joins: Vec::new(),
            scope: statement::Scope::default(),
            file,
        }
    }

    pub fn run(mut self) -> Result<Vec<u32>, Vec<Diagnostic>> {
        self.declare_interface();
        if !self.errors.is_empty() {
            return Err(self.errors);
        }
        let entry = self.lower_entry_point();
        while !self.has_failed() && self.lower_next_instance() {}
        if !self.errors.is_empty() {
            return Err(self.errors);
        }
        let words = match self.module.is_too_large() {
            true => Err("its code grows beyond what the compiler builds"),
            false => self.module.encode(&entry, self.options.minor_version),
        };
        words.map_err(|reason| {
            let error = Diagnostic::error(Code::ModuleTooLarge, format!("the module is too large: {reason}"));
            vec![error.primary(self.main.span, "while compiling this program")]
        })
    }

    /// Finishes the function whose `OpFunction`, parameters and first label are `header`.
    #[inline]
    fn end_function(&mut self, header: &[Id]) {
        if self.options.webgpu {
            self.module.adapt_to_webgpu(header[0]);
        }
        self.module.end_function(header);
    }

    /// Whether the module will be thrown away, so that lowering can cut corners to finish.
    fn has_failed(&self) -> bool {
        !self.errors.is_empty() || self.module.is_too_large()
    }

    #[cold]
    pub fn unsupported(&mut self, message: impl Into<String>, span: Span, label: impl Into<String>) {
        self.errors.push(crate::unsupported(message, span, label));
    }
}
