//! What GLSL lets a `switch` do and SkSL does not: `continue`, and a `default` before other labels.
//!
//! Invariant: no statement is copied or moved, so each case falls through as it did.

use rustc_hash::{FxHashMap, FxHashSet};
use sksl_syntax::ast::{Case, Jump, Stmt, StmtKind};

use super::loops::jumps;
use crate::glsl::model::{Node, Program};
use crate::glsl::rewriter::Rewriter;

pub(super) fn port<'a>(program: &'a Program<'a>, out: &mut Rewriter<'a, '_>) {
    // By the outermost `switch` that they leave, the flags that stand for `continue`.
    let mut flags = FxHashMap::default();
    for &stmt in &program.stmts {
        let StmtKind::Switch(selector, cases) = stmt.kind else { continue };
        let mut before = Vec::from_iter(label_default(program, out, selector, cases));
        let (mut continues, mut after) = (Vec::new(), Vec::new());
        jumps(stmt, Jump::Continue, &mut continues);
        if !continues.is_empty() {
            let outermost = switches_around(program, stmt).last().unwrap_or(stmt).span;
            let flag = flags.entry(outermost).or_insert_with(|| out.port.unique_name("continues"));
            let is_own =
                |jump: &&&Stmt| switches_around(program, jump).next().is_some_and(|it| it.span == stmt.span);
            for jump in continues.iter().filter(is_own) {
                out.replace_statement(jump, &[format!("{flag} = true;"), "break;".to_owned()]);
            }
            before.extend((outermost == stmt.span).then(|| format!("bool {flag} = false;")));
            after.push(format!("if ({flag}) {};", if outermost == stmt.span { "continue" } else { "break" }));
        }
        if !before.is_empty() || !after.is_empty() {
            out.replace_statement(stmt, &[before, vec![out.text(stmt.span)], after].concat());
        }
    }
}

/// Those between `stmt` and its loop, from the inside out.
fn switches_around<'a>(program: &Program<'a>, stmt: &Stmt) -> impl Iterator<Item = &'a Stmt<'a>> {
    let is_loop = |it: &&Stmt| matches!(it.kind, StmtKind::For(_) | StmtKind::While(..) | StmtKind::Do(..));
    program
        .around(stmt)
        .take_while(move |it| !is_loop(it))
        .filter(|it| matches!(it.kind, StmtKind::Switch(..)))
}

/// Gives a `default` that cannot move to the end a number of its own, which the selector becomes if it has no
/// label. Returns the declaration of a variable for the selector.
fn label_default(program: &Program, out: &mut Rewriter, selector: Node, cases: &[Case]) -> Option<String> {
    let at = cases.iter().position(|case| case.value.is_none()).filter(|at| at + 1 < cases.len())?;
    let declares = |case: &Case| case.body.iter().any(|stmt| matches!(stmt.kind, StmtKind::Variables(_)));
    if cases[at.saturating_sub(1)..=at].iter().all(|case| is_closed(case.body))
        && !cases[at..].iter().any(declares)
    {
        // The checker's fix moves it.
        return None;
    }
    let labels = Vec::from_iter(cases.iter().filter_map(|case| case.value));
    let number = |label: &Node| Some(*program.facts(label).value.as_ref()?.first()? as i64);
    let taken: FxHashSet<_> = labels.iter().map(number).collect::<Option<_>>()?;
    let ty = Some(program.ty(selector)).filter(|ty| ty.slots() == 1)?;
    let (free, name) = ((0..).find(|number| !taken.contains(number))?, out.port.unique_name("selector"));
    let tests = Vec::from_iter(labels.iter().map(|label| format!("{name} == {}", out.operand(label))));
    let declaration = format!("{ty} {name} = {};", out.argument(selector));
    out.overwrite(selector.span, format!("{} ? {name} : {free}", tests.join(" || ")));
    out.replace(cases[at].label, format!("case {free}: /* default */"));
    Some(declaration)
}

/// Whether the last statement of `body` leaves it.
fn is_closed(body: &[Stmt]) -> bool {
    body.last().is_some_and(|last| match last.kind {
        StmtKind::Block(inner) => is_closed(inner),
        kind => matches!(kind, StmtKind::Jump(_) | StmtKind::Return(_)),
    })
}
