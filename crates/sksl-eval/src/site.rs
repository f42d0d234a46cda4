//! What checking and tracing know about an instruction: where it was written, and why it is there.

use sksl_ir::Scalar;
use sksl_syntax::Span;

use crate::Hazard;

#[derive(Clone, Debug)]
pub(crate) struct Site {
    pub span: Span,
    pub role: Role,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Role {
    /// A step in computing an expression.
    Arithmetic,
    /// The operands must not have this hazard.
    Guard(Hazard),
    /// A variable starts without a value.
    Unset,
    /// A variable is read, which may still be without one.
    Read,
    /// The same for an `out` argument, as the call returns.
    HandedBack,
    /// The same for the output that is the picture, as `main` returns.
    Output,
    /// The value must be defined.
    Use(Use),
    /// The value is one of these components of what the code at the site's span is given.
    Assigned(Traced),
    /// The same for a result.
    Returned(Traced),
    LoopBegins,
    RoundBegins,
    LoopEnds,
    Discarded,
}

/// The form of a value that is traced.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Traced {
    /// The types of its first components.
    pub scalars: Vec<Scalar>,
    /// Whether it has more.
    pub is_cut: bool,
}

/// How a value comes to matter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Use {
    /// It decides a branch or a loop.
    Branch,
    /// It is a channel of the result.
    Result,
}
