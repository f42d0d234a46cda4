//! What a declaration says, before it has become a variable or a function.

use sksl_syntax::ast::{Ident, Modifiers};
use sksl_syntax::{Flags, Span};

use crate::{Parameter, Storage, Ty};

/// A variable as it is being declared.
#[derive(Clone, Copy)]
pub(super) struct Declared<'a> {
    pub name: &'a str,
    pub span: Span,
    pub ty: Ty<'a>,
    pub modifiers: Modifiers<'a>,
    pub storage: Storage,
}

/// A function's header, with poison for each type that failed.
pub(super) struct Header<'a> {
    pub name: Ident,
    pub span: Span,
    pub returns: Ty<'a>,
    pub parameters: Vec<Parameter<'a>>,
    pub flags: Flags,
}

impl<'a> Header<'a> {
    pub fn types(&self) -> impl Iterator<Item = Ty<'a>> {
        self.parameters.iter().map(|parameter| parameter.ty)
    }
}
