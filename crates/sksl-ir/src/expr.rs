//! Typed expressions, and the variables that they name and give values to.
//!
//! Invariant: operands have exactly the types that their operation takes; conversions are `Cast` nodes.

use sksl_syntax::ast::Layout;
use sksl_syntax::{BinaryOp, Flags, Reported, Span, UnaryOp};

use crate::{BuiltinVariable, Field, FunctionDecl, Intrinsic, Traits, Ty};

/// An expression, already folded as far as the language's rules go.
#[derive(Clone, Copy, Debug)]
pub struct Expr<'a> {
    /// What it is.
    pub kind: ExprKind<'a>,
    /// Its type.
    pub ty: Ty<'a>,
    /// Its text.
    pub span: Span,
    pub(crate) marks: Marks,
}

/// The kinds of expression.
#[derive(Clone, Copy, Debug)]
pub enum ExprKind<'a> {
    /// A known scalar. Every integer, float and `bool` of SkSL is exact in an `f64`.
    Literal(f64),
    /// A known vector or matrix, by columns.
    Constant(&'a [f64]),
    /// A field of `sk_Caps`: constant, but by the language's rules not known.
    Capability(bool),
    /// A variable.
    Variable(&'a Variable<'a>),
    /// An operator on one operand, other than `+`.
    Unary(UnaryOp, &'a Expr<'a>),
    /// An operator between operands of one component type; a comma takes any.
    Binary(BinaryOp, &'a Expr<'a>, &'a Expr<'a>),
    /// `target = value` or `target op= value`
    Assign(Option<BinaryOp>, &'a Expr<'a>, &'a Expr<'a>),
    /// `test ? then : otherwise`
    Ternary(&'a [&'a Expr<'a>; 3]),
    /// A call of a function that has a body.
    Call(&'a (&'a FunctionDecl<'a>, &'a [&'a Expr<'a>])),
    /// A call of a built-in that has none. The child of `eval` is the last argument.
    Intrinsic(Intrinsic, &'a [&'a Expr<'a>]),
    /// The same shape with other components.
    Cast(&'a Expr<'a>),
    /// A vector of one scalar.
    Splat(&'a Expr<'a>),
    /// A matrix with one scalar on its diagonal.
    Diagonal(&'a Expr<'a>),
    /// A matrix cropped, or extended from the identity.
    Resize(&'a Expr<'a>),
    /// A vector or matrix from its slots, an array or struct from its parts, or a texture with a sampler.
    Construct(&'a [&'a Expr<'a>]),
    /// Components of a vector.
    Swizzle(&'a Expr<'a>, Mask),
    /// An element, a column, or a component that is not known.
    Index(&'a Expr<'a>, &'a Expr<'a>),
    /// A field, by number.
    Field(&'a Expr<'a>, u32),
    /// An expression that failed, in a statement that is still worth checking.
    Poison(Reported),
}

/// A variable's number, dense from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct VariableId(pub(crate) u32);

impl VariableId {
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
    /// Whether it lives outside any function, as built-ins do too.
    pub(crate) fn is_global(&self) -> bool {
        matches!(self.storage, Storage::Global | Storage::Builtin(_))
    }

    /// It as a member of a block.
    pub fn as_field(&self) -> Field<'a> {
        Field { layout: self.layout, span: self.span, ..Field::implied(self.name, self.ty) }
    }

    /// The name for messages: an anonymous block goes by that of its type.
    pub fn display_name(&self) -> &'a str {
        self.ty.as_record().filter(|_| self.name.is_empty()).map_or(self.name, |record| record.name)
    }
}

/// One to four components of a vector, by number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mask {
    lanes: [u8; 4],
    len: u8,
}

impl Mask {
    /// The components.
    #[inline]
    pub fn lanes(&self) -> &[u8] {
        &self.lanes[..usize::from(self.len)]
    }

    /// How many there are.
    pub fn count(self) -> u8 {
        self.len
    }

    /// The components that `outer` picks from these.
    pub fn then(self, outer: Self) -> Self {
        outer.lanes().iter().map(|&lane| self.lanes[usize::from(lane)]).collect()
    }

    pub(crate) fn push(&mut self, lane: u8) {
        self.lanes[usize::from(self.len)] = lane;
        self.len += 1;
    }

    pub(crate) fn has_repeats(self) -> bool {
        self.lanes().iter().fold(0u8, |seen, lane| seen | 1 << lane).count_ones() < self.len.into()
    }
}

impl FromIterator<u8> for Mask {
    fn from_iter<I: IntoIterator<Item = u8>>(lanes: I) -> Self {
        let mut mask = Self::default();
        lanes.into_iter().for_each(|lane| mask.push(lane));
        mask
    }
}

bitflags::bitflags! {
    /// Facts about a whole expression, computed once as it is made.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct Marks: u8 {
        /// It assigns, or calls a function that might.
        const SIDE_EFFECTS = 1;
        /// It is not a constant expression.
        const RUN_TIME = 1 << 1;
        /// It is not a known value.
        const UNKNOWN = 1 << 2;
        /// It is a known matrix made by resizing another, whose negation Skia does not fold.
        const RESIZED = 1 << 3;
        /// It is a known matrix made from one scalar, which to Skia is not the same tree as its components.
        const DIAGONAL = 1 << 4;
        /// It is a known vector made of one matrix, or the reverse, that Skia keeps around its argument.
        /// Skia selects no component from such a vector.
        const WRAPPED = 1 << 5;
        /// How a known vector or matrix was made. An expression does not take these over from its operands.
        const FORM = Self::RESIZED.bits() | Self::DIAGONAL.bits() | Self::WRAPPED.bits();
        /// It is an array or struct with a `const` variable among its parts, at any depth. The back end
        /// can use its value, but the language folds nothing with it.
        const CONST_PART = 1 << 6;
        /// It is, or leads to, the target of an assignment that was folded away, such as `+= 0`. An
        /// expression does not take this over from its operands.
        const FOLDED_TARGET = 1 << 7;
    }
}

impl<'a> Expr<'a> {
    #[inline(always)]
    pub(crate) fn new(kind: ExprKind<'a>, ty: Ty<'a>, span: Span) -> Self {
        let run_time = Marks::RUN_TIME | Marks::UNKNOWN;
        let mut marks = match kind {
            ExprKind::Literal(_) | ExprKind::Constant(_) | ExprKind::Construct(_) => Marks::empty(),
            ExprKind::Variable(Variable { known: Some(value), .. }) => value.marks & Marks::CONST_PART,
            ExprKind::Variable(variable)
                if variable.flags.contains(Flags::CONST) && variable.storage != Storage::Parameter =>
            {
                Marks::UNKNOWN
            }
            ExprKind::Variable(_) | ExprKind::Binary(BinaryOp::Comma, ..) => run_time,
            ExprKind::Call(&(function, _)) if function.is_builtin => run_time,
            ExprKind::Intrinsic(intrinsic, _) if intrinsic.is_pure() => run_time,
            ExprKind::Unary(op, _) if op.step().is_none() => Marks::UNKNOWN,
            ExprKind::Assign(..)
            | ExprKind::Unary(..)
            | ExprKind::Call(..)
            | ExprKind::Intrinsic(..)
            | ExprKind::Poison(_) => run_time | Marks::SIDE_EFFECTS,
            ExprKind::Capability(_)
            | ExprKind::Binary(..)
            | ExprKind::Ternary(_)
            | ExprKind::Cast(_)
            | ExprKind::Splat(_)
            | ExprKind::Diagonal(_)
            | ExprKind::Resize(_)
            | ExprKind::Swizzle(..)
            | ExprKind::Index(..)
            | ExprKind::Field(..) => Marks::UNKNOWN,
        };
        kind.for_each_child(|child| marks |= child.marks - Marks::FORM - Marks::FOLDED_TARGET);
        Self { kind, ty, span, marks }
    }

    /// Whether evaluating it may change anything.
    pub fn has_side_effects(&self) -> bool {
        self.marks.contains(Marks::SIDE_EFFECTS)
    }

    /// Whether it indexes a vector or a matrix that must be read before the index can change it, as it
    /// would be if it were computed: `(v * 1)[...]` folds to `v[...]`. An array is too large for that, and
    /// the target of an assignment is read after its indices.
    pub fn reads_base_before_index(&self) -> bool {
        let ExprKind::Index(base, index) = self.kind else { return false };
        index.has_side_effects() && !base.ty.is_array() && !self.marks.contains(Marks::FOLDED_TARGET)
    }

    /// Whether evaluating it writes to the global `variable`, or calls a function, which might.
    pub fn may_write(&self, variable: &Variable) -> bool {
        if !self.has_side_effects() {
            return false;
        }
        let mut writes = matches!(self.kind, ExprKind::Call(_));
        self.for_each_target(|target| {
            writes |= target.root_variable().is_some_and(|root| root.id == variable.id)
        });
        self.kind.for_each_child(|child| writes |= child.may_write(variable));
        writes
    }

    /// Whether it may initialize a `const`.
    pub fn is_constant_expression(&self) -> bool {
        !self.marks.contains(Marks::RUN_TIME)
    }

    /// The known value, looking through a `const` variable.
    pub fn known(&self) -> Option<&Self> {
        match self.kind {
            ExprKind::Variable(variable) => variable.known,
            _ => (!self.marks.contains(Marks::UNKNOWN)).then_some(self),
        }
    }

    /// The known value, if the language's rules let an operation on it fold.
    pub(crate) fn foldable(&self) -> Option<&Self> {
        self.known().filter(|_| !self.marks.contains(Marks::CONST_PART))
    }

    /// Whether it is just the name of a `const` whose value is known.
    pub(crate) fn is_known_variable(&self) -> bool {
        matches!(self.kind, ExprKind::Variable(variable) if variable.known.is_some())
    }

    /// How its known value was made.
    pub(crate) fn form(&self) -> Marks {
        self.known().map_or(Marks::empty(), |value| value.marks & Marks::FORM)
    }

    /// The components of a known scalar, vector or matrix.
    pub fn numbers(&self) -> Option<&[f64]> {
        match &self.known()?.kind {
            ExprKind::Literal(value) => Some(std::slice::from_ref(value)),
            ExprKind::Constant(values) => Some(values),
            _ => None,
        }
    }

    /// The value of a known scalar.
    pub fn number(&self) -> Option<f64> {
        if let ExprKind::Literal(value) = self.known()?.kind { Some(value) } else { None }
    }

    /// The variable of which this is the whole or a part.
    pub fn root_variable(&self) -> Option<&'a Variable<'a>> {
        match self.kind {
            ExprKind::Variable(variable) => Some(variable),
            ExprKind::Swizzle(base, _) | ExprKind::Index(base, _) | ExprKind::Field(base, _) => {
                base.root_variable()
            }
            _ => None,
        }
    }

    /// Calls `visit` on what this very node writes to: an assignment's target, or `out` arguments.
    pub(crate) fn for_each_target(&self, mut visit: impl FnMut(&'a Self)) {
        match self.kind {
            ExprKind::Assign(_, target, _) => visit(target),
            ExprKind::Unary(op, target) if op.step().is_some() => visit(target),
            // An `atomicUint` is never copied, so changing it changes no variable.
            ExprKind::Intrinsic(intrinsic, &[target, ..]) if intrinsic.is_atomic_update() => {
                [target].into_iter().filter(|target| !target.ty.has(Traits::ATOMIC)).for_each(visit);
            }
            ExprKind::Intrinsic(intrinsic, arguments) => {
                arguments[arguments.len() - intrinsic.out_parameters()..].iter().copied().for_each(visit);
            }
            ExprKind::Call(&(function, arguments)) => {
                let pairs = function.parameters.iter().zip(arguments);
                pairs
                    .filter(|(parameter, _)| parameter.flags.contains(Flags::OUT))
                    .for_each(|(_, argument)| visit(argument));
            }
            ExprKind::Literal(_)
            | ExprKind::Constant(_)
            | ExprKind::Capability(_)
            | ExprKind::Variable(_) => {}
            ExprKind::Unary(..) | ExprKind::Binary(..) | ExprKind::Ternary(_) => {}
            ExprKind::Cast(_) | ExprKind::Splat(_) | ExprKind::Diagonal(_) | ExprKind::Resize(_) => {}
            ExprKind::Construct(_) | ExprKind::Swizzle(..) | ExprKind::Index(..) | ExprKind::Field(..) => {}
            ExprKind::Poison(_) => {}
        }
    }
}

impl<'a> ExprKind<'a> {
    /// Calls `visit` on each operand, from left to right.
    #[inline(always)]
    pub fn for_each_child(&self, mut visit: impl FnMut(&'a Expr<'a>)) {
        match *self {
            Self::Literal(_)
            | Self::Constant(_)
            | Self::Capability(_)
            | Self::Variable(_)
            | Self::Poison(_) => {}
            Self::Unary(_, only)
            | Self::Cast(only)
            | Self::Splat(only)
            | Self::Diagonal(only)
            | Self::Resize(only)
            | Self::Swizzle(only, _)
            | Self::Field(only, _) => visit(only),
            Self::Binary(_, left, right) | Self::Assign(_, left, right) | Self::Index(left, right) => {
                visit(left);
                visit(right);
            }
            Self::Ternary(all) => all.iter().copied().for_each(visit),
            Self::Call(&(_, all)) | Self::Intrinsic(_, all) | Self::Construct(all) => {
                all.iter().copied().for_each(visit)
            }
        }
    }
}

const _: () = assert!(size_of::<Expr>() <= 48);
