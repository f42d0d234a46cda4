//! The checks that look at folded code: each function once it is whole, then the program.

mod body;
mod call_graph;
mod globals;
mod returns;
mod sampling;

use sksl_syntax::{Diagnostics, Reported, Span};

use crate::{Expr, Feature, Program, Stmt, Variable};
pub(crate) use body::{BodyRules, check_function, explain_strict_mode};

/// The whole-program checks. `incomplete` is set if an error has lost a declaration.
pub(crate) fn check_program(
    program: &mut Program,
    incomplete: Option<Reported>,
    diagnostics: &mut Diagnostics,
) {
    globals::check_bindings(program, diagnostics);
    globals::check_slots(program, diagnostics);
    if incomplete.is_none() {
        globals::check_local_size(program, diagnostics);
        call_graph::check_defined(program, diagnostics);
    }
    program.call_order = call_graph::order(program, diagnostics);
    if program.profile.allows(Feature::VulkanBuiltins) {
        sampling::record(program);
    }
}

/// Where `body` first writes to `variable`.
pub(crate) fn first_write(body: &[Stmt], variable: &Variable) -> Option<Span> {
    fn in_expr(expr: &Expr, variable: &Variable, found: &mut Option<Span>) {
        if expr.has_side_effects() {
            expr.for_each_target(|target| {
                let writes = target.root_variable().is_some_and(|root| root.id == variable.id);
                *found = found.or(writes.then_some(expr.span));
            });
            expr.kind.for_each_child(|child| in_expr(child, variable, found));
        }
    }
    let mut found = None;
    for stmt in body {
        stmt.walk(&mut |stmt| stmt.for_each_expr(|expr| in_expr(expr, variable, &mut found)));
    }
    found
}
