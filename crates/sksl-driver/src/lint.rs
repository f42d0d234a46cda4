//! Lints as callers name them.

use std::str::FromStr;

use crate::UnknownName;

/// A kind of warning, or all of them. Any can be had from its name: `"narrowing".parse()`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lint(pub(crate) Option<sksl_syntax::Lint>);

impl Lint {
    /// Every lint: `warnings`.
    pub const WARNINGS: Self = Self(None);
    /// An implicit conversion to a lower precision in a GPU program, which Skia refuses: `narrowing`.
    pub const NARROWING: Self = Self(Some(sksl_syntax::Lint::Narrowing));
}

impl FromStr for Lint {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        let single = sksl_syntax::Lint::ALL.iter().map(|&lint| (lint.name(), Self(Some(lint))));
        UnknownName::look_up("lint", name, single.chain([("warnings", Self::WARNINGS)]))
    }
}
