//! The classes by which an editor colours words and picks their icons.

use sksl_ir::{Builtin, Declaration, DeclarationKind};
use sksl_syntax::Flags;

/// What a piece of text is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// A variable that can change.
    Variable,
    /// A `const`.
    Constant,
    /// A uniform, a child or another resource.
    Uniform,
    /// A function's parameter.
    Parameter,
    /// A field, or a swizzle.
    Field,
    /// A function.
    Function,
    /// A child's `eval`.
    Method,
    /// A struct or an interface block.
    Struct,
    /// A built-in type.
    Type,
    /// A keyword, a layout qualifier or a directive.
    Keyword,
    /// A number.
    Number,
    /// A comment.
    Comment,
}

impl Class {
    pub(super) fn of(declaration: &Declaration) -> Self {
        let is_resource = declaration.ty.is_some_and(|ty| ty.without_array().as_opaque().is_some());
        match declaration.kind {
            DeclarationKind::Variable if declaration.flags.contains(Flags::CONST) => Self::Constant,
            DeclarationKind::Variable if is_resource || declaration.flags.contains(Flags::UNIFORM) => {
                Self::Uniform
            }
            DeclarationKind::Variable => Self::Variable,
            DeclarationKind::Parameter => Self::Parameter,
            DeclarationKind::Field => Self::Field,
            DeclarationKind::Function => Self::Function,
            DeclarationKind::Record => Self::Struct,
        }
    }

    pub(super) fn of_builtin(builtin: Builtin) -> Self {
        match builtin {
            Builtin::Variable => Self::Variable,
            Builtin::Type => Self::Type,
            Builtin::Function => Self::Function,
            Builtin::Method => Self::Method,
            Builtin::Component | Builtin::Capability => Self::Field,
        }
    }
}
