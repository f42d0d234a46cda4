//! A look at all that the checker finds in a text, whatever errors it has.

use sksl_ir::{Arenas, Index, IrGenerator, Profile};
use sksl_syntax::ast::Ast;
use sksl_syntax::{Diagnostics, SourceMap};

use crate::inference::Choice;
use crate::{Kind, Lint, Options, Settings};

/// A program's tree and what is known about it. Spans point into `ast.source`, which joins all its files.
pub struct View<'a> {
    /// The tree, in which code with syntax errors is kept as far as it could be read.
    pub ast: Ast<'a, 'a>,
    /// Types, values and overloads.
    pub index: Index<'a>,
    /// The kind, as callers name it.
    pub kind: Kind,
    /// What it may do.
    pub profile: Profile,
    /// Where each span was written.
    pub map: &'a SourceMap,
}

/// Shows the text of `map` to `look`. The `settings` decide its kind.
pub(crate) fn look_at<T>(
    map: &SourceMap,
    settings: &Settings,
    look: impl for<'a> FnOnce(&'a View<'a>) -> T,
) -> T {
    let arenas = Arenas::default();
    let mut discarded = Diagnostics::new(Settings::of(&Options::new().allow(Lint::WARNINGS)).lint_levels());
    let ast = sksl_syntax::parse_leniently(map.text(), &arenas.nodes, &mut discarded);
    let kind = Choice::new(settings, &ast, map).kind;
    let index = IrGenerator::index(ast.clone(), kind.checked_as(), &arenas, &mut discarded);
    let profile = Profile::of(kind.checked_as(), &ast);
    look(&View { ast, index, kind, profile, map })
}
