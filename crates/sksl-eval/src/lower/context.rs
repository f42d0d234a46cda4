//! The state of lowering, its limits, and the arithmetic that all its parts share.

use rustc_hash::FxHashMap;
use sksl_ir::layout::Layouts;
use sksl_ir::{Program, Scalar, Shape, Ty};
use sksl_syntax::{Code, Diagnostic, Span};
use smallvec::SmallVec;

use super::control::Target;
use super::place::Place;
use crate::builder::Builder;
use crate::code::{ALL, Reg};
use crate::operation::Operation;
use crate::site::{Role, Site};
use crate::{Block, Mode, Precision};

/// The most scalars, expressions and instructions that a program may come to with all its calls inlined.
const MAX_WORK: usize = 2_000_000;
/// How deep statements and expressions may nest, counted through calls.
const MAX_DEPTH: u32 = 400;

/// A register for each scalar of a value: fields and elements in order, and matrices by columns.
pub(super) type Value = SmallVec<[Reg; 4]>;

pub(super) struct Lowering<'a> {
    pub program: &'a Program<'a>,
    pub mode: Mode,
    pub precision: Precision,
    pub builder: Builder,
    pub layouts: Layouts<'a>,
    /// Where each variable lives, by its number, in the latest inlining of its function.
    pub homes: Vec<Option<Place<'a>>>,
    /// Whether each may be read before it is set.
    pub starts_unset: Vec<bool>,
    /// The numbers of the globals in cells that something writes.
    pub written_globals: Vec<usize>,
    /// The runs that hold constant arrays, by their contents.
    pub tables: FxHashMap<Value, Reg>,

    /// The lanes that are running.
    pub mask: Reg,
    /// What a jump can leave, from the outermost.
    pub targets: Vec<Target>,
    /// The target of each jump so far, by its place in `targets`.
    pub jumps: Vec<usize>,
    /// The user's code that is being lowered: within a built-in function, its call.
    pub span: Span,
    pub is_in_builtin: bool,
    /// Whether [`Self::float`] rounds to 16 bits.
    pub rounds: bool,

    pub sites: Vec<Site>,
    pub site_numbers: FxHashMap<(Span, Role), u32>,
    pub loops: Vec<Span>,
    /// With whether the program writes it.
    pub blocks: Vec<(Block, bool)>,
    pub images: Vec<String>,
    pub has_derivatives: bool,

    work: usize,
    depth: u32,
    /// Once this is set, the code no longer matters, and lowering only unwinds.
    pub failure: Option<Box<Diagnostic>>,
}

impl<'a> Lowering<'a> {
    pub fn new(program: &'a Program<'a>, mode: Mode, precision: Precision) -> Self {
        Self {
            program,
            mode,
            precision,
            builder: Builder::new(mode != Mode::Check),
            layouts: Layouts::default(),
            homes: vec![None; program.usage.len()],
            starts_unset: vec![false; program.usage.len()],
            written_globals: Vec::new(),
            tables: FxHashMap::default(),
            mask: ALL,
            targets: Vec::new(),
            jumps: Vec::new(),
            span: Span::default(),
            is_in_builtin: false,
            rounds: false,
            // The number 0 stands for no site.
            sites: vec![Site { span: Span::default(), role: Role::Arithmetic }],
            site_numbers: FxHashMap::default(),
            loops: Vec::new(),
            blocks: Vec::new(),
            images: Vec::new(),
            has_derivatives: false,
            work: 0,
            depth: 0,
            failure: None,
        }
    }

    pub fn refuse(&mut self, message: impl Into<String>, label: &str) {
        let error = Diagnostic::error(Code::NotEvaluable, message).primary(self.span, label);
        self.failure.get_or_insert_with(|| error.into());
    }

    pub fn spend(&mut self, work: usize) {
        self.work += work;
        if self.work + self.builder.registers.len() > MAX_WORK && self.failure.is_none() {
            let message = "with its calls inlined, this program is too large for the evaluator";
            self.refuse(message, "it passes 2,000,000 operations here");
        }
    }

    /// Lowers the statement or expression at `span` by `lower`, unless a limit has been passed.
    pub fn nested<T>(&mut self, span: Span, lower: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let outer = (self.span, self.rounds, self.depth);
        (self.span, self.depth) = (self.visible(span), self.depth + 1);
        self.spend(1);
        if self.depth > MAX_DEPTH {
            let message = "with its calls inlined, this program nests too deeply for the evaluator";
            self.refuse(message, "this lies within 400 statements and expressions");
        }
        let result = self.failure.is_none().then(|| lower(self));
        (self.span, self.rounds, self.depth) = outer;
        result
    }

    /// `span`, unless it points into a built-in function.
    pub fn visible(&self, span: Span) -> Span {
        if self.is_in_builtin { self.span } else { span }
    }

    /// Makes the arithmetic that follows as precise as a `ty` is.
    pub fn compute_as(&mut self, ty: Ty) {
        let is_half = ty.without_array().shape().is_some_and(|shape| shape.scalar == Scalar::Half);
        self.rounds = is_half && self.precision == Precision::Half;
    }

    /// An operation whose result is not rounded to 16 bits.
    pub fn exact(&mut self, operation: Operation, operands: &[Reg]) -> Reg {
        let is_blamed = self.mode == Mode::Check && operation.gives_float();
        let site = if is_blamed { self.site(self.span, Role::Arithmetic) } else { 0 };
        self.builder.compute(operation, operands, site)
    }

    /// An operation on floats, with the precision of the expression that is being lowered.
    pub fn float(&mut self, operation: Operation, operands: &[Reg]) -> Reg {
        let result = self.exact(operation, operands);
        self.rounded(result)
    }

    pub fn rounded(&mut self, value: Reg) -> Reg {
        if self.rounds { self.exact(Operation::RoundToHalf, &[value]) } else { value }
    }

    pub fn number(&mut self, value: f32) -> Reg {
        self.builder.constant(value.to_bits())
    }

    pub fn word(&mut self, value: u32) -> Reg {
        self.builder.constant(value)
    }

    pub fn not(&mut self, value: Reg) -> Reg {
        self.exact(Operation::Xor, &[value, ALL])
    }

    /// Applies `each` to the operands' first components, then to their second, and so on. An operand with
    /// one component stands for all.
    pub fn zip<const N: usize>(
        &mut self,
        operands: [&[Reg]; N],
        mut each: impl FnMut(&mut Self, [Reg; N]) -> Reg,
    ) -> Value {
        let count = operands.iter().map(|operand| operand.len()).max().unwrap_or(0);
        (0..count).map(|at| each(self, operands.map(|operand| operand[at.min(operand.len() - 1)]))).collect()
    }
}

/// The shape of a type that the checker has found to be a scalar, a vector or a matrix.
pub(super) fn shape(ty: Ty) -> Shape {
    ty.shape().expect("this operation takes scalars, vectors and matrices")
}

/// The type of each scalar in a `ty`.
pub(super) fn scalars(ty: Ty) -> Vec<Scalar> {
    match ty.shape() {
        Some(shape) => vec![shape.scalar; shape.slots()],
        None => (0..ty.part_count()).flat_map(|part| scalars(ty.part(part))).collect(),
    }
}
