//! What the generator found at each place of the text, before folding erased it. Only editors ask for this.

use sksl_syntax::Span;

use crate::{Expr, FunctionDecl, Intrinsic, Ty, Variable};

/// The overload that a name stands for.
#[derive(Clone, Debug)]
pub enum Overload<'a> {
    /// One with a declaration, which may be a built-in's.
    Declared(&'a FunctionDecl<'a>),
    /// A member of a built-in's family: its result, and its parameters.
    Intrinsic(Intrinsic, Ty<'a>, Vec<Ty<'a>>),
}

/// The findings about one text, in the order in which they were made.
#[derive(Debug, Default)]
pub struct Index<'a> {
    /// Every expression that has no error. Each has the span of all its text.
    pub expressions: Vec<&'a Expr<'a>>,
    /// Every variable and parameter.
    pub variables: Vec<&'a Variable<'a>>,
    /// The name in each declaration of a function, and in each call that fits an overload.
    pub functions: Vec<(Span, Overload<'a>)>,
}
