//! Finds the text of a declaration, for the fixes that change it.
//!
//! Invariant: nothing is indexed until a lint fires, and each search is a binary one.

use std::cell::OnceCell;

use sksl_syntax::Span;
use sksl_syntax::ast::{Function, Item, Stmt, StmtKind, Variables};

/// The program as it is written.
pub(super) struct Syntax<'a> {
    pub source: &'a str,
    pub items: &'a [Item<'a>],
    /// Each definition with all its text, in order.
    functions: OnceCell<Vec<(&'a Function<'a>, Span)>>,
}

impl<'a> Syntax<'a> {
    pub fn new(source: &'a str, items: &'a [Item<'a>]) -> Self {
        Self { source, items, functions: OnceCell::new() }
    }

    /// The definition in which `inside` lies, and all its text.
    pub fn function(&self, inside: Span) -> Option<(&'a Function<'a>, Span)> {
        let functions = self.functions.get_or_init(|| self.items.iter().filter_map(definition).collect());
        functions.get(functions.partition_point(|(_, text)| text.end <= inside.start)).copied()
    }

    /// The statement that declares the local whose name stands at `name`. There is none for the first
    /// clause of a `for`, nor for a variable that the cases of a `switch` share.
    pub fn local(&self, name: Span) -> Option<(&'a Variables<'a>, Span)> {
        let within =
            |list: &'a [Stmt<'a>]| list.get(list.partition_point(|stmt| stmt.span.end <= name.start));
        let (mut stmt, mut is_in_block) = (within(self.function(name)?.0.body?.0)?, true);
        loop {
            let inner = match stmt.kind {
                StmtKind::Variables(variables) => return is_in_block.then_some((variables, stmt.span)),
                StmtKind::Block(list) => within(list)?,
                StmtKind::If(_, then, _) if name.start < then.span.end => then,
                StmtKind::If(_, _, Some(body)) | StmtKind::While(_, body) | StmtKind::Do(body, _) => body,
                StmtKind::For(looped) if name.start >= looped.body.span.start => &looped.body,
                StmtKind::Switch(_, cases) => {
                    within(cases[..cases.partition_point(|case| case.label.start < name.start)].last()?.body)?
                }
                _ => return None,
            };
            (stmt, is_in_block) = (inner, matches!(stmt.kind, StmtKind::Block(_)));
        }
    }
}

fn definition<'a>(item: &Item<'a>) -> Option<(&'a Function<'a>, Span)> {
    let function = item.as_function()?;
    Some((function, function.modifiers.span.to(function.body?.1)))
}
