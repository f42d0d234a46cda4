//! The lints that look at a whole program.
//!
//! Invariant: they run only on a program without errors, since an error hides uses and writes. Each asks
//! whether it is wanted before it does any work, and takes time in proportion to the program.

mod inliner;
mod non_uniform;
mod place;
mod premultiplied;
mod syntax;
mod unreachable;
mod unused;
mod unwritten;

use sksl_syntax::ast::Item;
use sksl_syntax::{Diagnostics, Lint};

use crate::{Function, Program};
use syntax::Definitions;

pub(crate) fn check(program: &Program, items: &[Item], diagnostics: &mut Diagnostics) {
    if diagnostics.is_invalid() || !Lint::ALL.iter().any(|&lint| diagnostics.wants(lint)) {
        return;
    }
    let definitions = Definitions::new(items);
    if diagnostics.wants(Lint::ReadBeforeWrite) {
        unwritten::check(program, &definitions, diagnostics);
    }
    if diagnostics.wants(Lint::InlinerHazard) {
        inliner::check(program, diagnostics);
    }
    if diagnostics.wants(Lint::NonUniformIndex) {
        non_uniform::check(program, diagnostics);
    }
    if diagnostics.wants(Lint::NotPremultiplied) {
        premultiplied::check(program, diagnostics);
    }
    if diagnostics.wants(Lint::UnreachableCode) {
        unreachable::check(items, diagnostics);
    }
    if diagnostics.wants(Lint::UnusedUniform) {
        unused::check_uniforms(program, diagnostics);
    }
    if diagnostics.wants(Lint::UnusedFunction) {
        unused::check_functions(program, &definitions, diagnostics);
    }
    if diagnostics.wants(Lint::UnusedVariable) {
        unused::check_variables(program, &definitions, diagnostics);
    }
}

/// The functions that the user's text defines.
fn own_functions<'a, 'p>(program: &'p Program<'a>) -> impl Iterator<Item = &'p Function<'a>> {
    program.bodies.iter().flatten().filter(|function| !function.decl.is_builtin)
}
