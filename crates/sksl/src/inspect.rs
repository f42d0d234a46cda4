//! A program as an editor sees it.

use std::ops::Range;

use sksl_ir::{Arenas, Index, IrGenerator};
use sksl_syntax::ast::Ast;
use sksl_syntax::{Diagnostics, Span};

use crate::kind::Choice;
use crate::sources::Sources;
use crate::{Kind, Lint, Options, link};

/// A program's tree and what is known about it. Spans point into `ast.source`, which joins all its files.
pub struct View<'a> {
    /// The tree, in which code with syntax errors is kept as far as it could be read.
    pub ast: Ast<'a, 'a>,
    /// Types, values and overloads.
    pub index: Index<'a>,
    /// The kind, as callers name it.
    pub kind: Kind,
    /// The same, as the checker does.
    pub checked_as: sksl_ir::Kind,
    sources: &'a Sources,
}

impl View<'_> {
    /// The name of the file in which `span` lies, and its bytes there; `None` for the value of a define.
    pub fn locate(&self, span: Span) -> Option<(&str, Range<usize>)> {
        let (file, range) = self.sources.locate(span);
        self.sources.is_editable(span).then(|| (&*self.sources.files[file].name, range))
    }

    /// Whether one of its files is called `name`.
    pub fn has_file(&self, name: &str) -> bool {
        self.sources.files.iter().any(|it| it.name == name)
    }

    /// Where the byte `offset` of the file called `name` lies in the joined text.
    pub fn offset_of(&self, name: &str, offset: usize) -> Option<u32> {
        let file = self.sources.files.iter().position(|it| it.name == name)?;
        let offset =
            u32::try_from(offset).ok().filter(|_| self.sources.files[file].text.is_char_boundary(offset))?;
        let mut copies = self.sources.segments.iter().filter(|it| it.file == file && !it.is_replaced);
        match copies.rfind(|it| (it.origin.start..=it.origin.end).contains(&offset)) {
            Some(copy) => Some(copy.start + (offset - copy.origin.start)),
            None => self.sources.segments.is_empty().then_some(offset),
        }
    }
}

/// Reads and checks `source` with its other files, whatever errors it has, and shows it to `look`.
pub fn inspect<T>(source: &str, options: &Options, look: impl for<'a> FnOnce(&'a View<'a>) -> T) -> T {
    let sources = link::link(source, options)
        .map_or_else(|| Sources::single(&options.file_name, source), |it| it.sources);
    let (arenas, mut unheard) =
        (Arenas::default(), Diagnostics::new(Options::new().allow(Lint::WARNINGS).lint_levels()));
    let ast = sksl_syntax::parse_leniently(sources.text(), &arenas.nodes, &mut unheard);
    let kind = Choice::new(options.kind, &options.file_name, &ast, |span| sources.locate(span).0 == 0).kind;
    let index = IrGenerator::index(ast.clone(), kind.internal(), &arenas, &mut unheard);
    look(&View { ast, index, kind, checked_as: kind.internal(), sources: &sources })
}
