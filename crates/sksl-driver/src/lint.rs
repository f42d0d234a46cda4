//! Lints as callers name them.

use std::str::FromStr;

use sksl_syntax::Lints;

use crate::UnknownName;

/// A kind of warning, or a group of them. Any can be had from its name: `"narrowing".parse()`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lint(pub(crate) Lints);

impl Lint {
    /// Every lint: `warnings`.
    pub const WARNINGS: Self = Self(Lints::All);
    /// The three lints about unused variables, functions and uniforms: `unused`.
    pub const UNUSED: Self = Self(Lints::Unused);
    /// An implicit conversion to a lower precision in a GPU program, which Skia refuses: `narrowing`.
    pub const NARROWING: Self = Self(Lints::One(sksl_syntax::Lint::Narrowing));
}

impl FromStr for Lint {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        UnknownName::look_up("lint", name, Lints::named()).map(Self)
    }
}
