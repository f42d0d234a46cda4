//! Declarations of functions.

use std::fmt;

use sksl_syntax::ast::Layout;
use sksl_syntax::{Flags, Span};

use crate::Ty;

/// A function's number, dense from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FunctionId(pub(crate) u32);

impl FunctionId {
    /// The number.
    pub fn index(self) -> usize {
        self.0 as usize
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

impl<'a> FunctionDecl<'a> {
    /// The types of its parameters.
    pub fn parameter_types(&self) -> impl Iterator<Item = Ty<'a>> {
        self.parameters.iter().map(|parameter| parameter.ty)
    }
}

impl fmt::Display for FunctionDecl<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 16;
        let parameter = |parameter: &Parameter| {
            format!("{} {}", parameter.flags.text(), parameter.ty).trim_start().to_owned()
        };
        let parameters: Vec<_> = self.parameters.iter().take(SHOWN).map(parameter).collect();
        let more = if self.parameters.len() > SHOWN { ", ..." } else { "" };
        write!(f, "{} {}({}{more})", self.returns, sksl_syntax::clipped(self.name), parameters.join(", "))
    }
}
