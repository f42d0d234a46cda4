//! Whether a body returns on every path, by Skia's analysis, which ignores all conditions.

use sksl_syntax::ast::Jump;

use crate::{Case, Stmt, StmtKind};

/// How a list of statements can be left.
#[derive(Clone, Copy, PartialEq)]
enum Exit {
    /// At its end.
    FallsThrough,
    /// By `return`, on every path.
    Returns,
    /// By `break` or `continue`, on some path.
    MayJump,
}

pub(super) fn on_every_path(body: &[Stmt]) -> bool {
    exit(body) == Exit::Returns
}

fn exit(statements: &[Stmt]) -> Exit {
    let of_one = |stmt: &Stmt| match stmt.kind {
        StmtKind::Return(_) | StmtKind::Poison(_) => Exit::Returns,
        StmtKind::Jump(Jump::Break | Jump::Continue) => Exit::MayJump,
        StmtKind::If(_, &[then, otherwise]) => match (exit(then), exit(otherwise)) {
            (Exit::MayJump, _) | (_, Exit::MayJump) => Exit::MayJump,
            (Exit::Returns, Exit::Returns) => Exit::Returns,
            _ => Exit::FallsThrough,
        },
        StmtKind::Loop(looped) if on_every_path(looped.body) => Exit::Returns,
        StmtKind::Switch(_, cases) if switch_returns(cases) => Exit::Returns,
        StmtKind::Loop(_) | StmtKind::Switch(..) | StmtKind::Jump(Jump::Discard) => Exit::FallsThrough,
        StmtKind::Expr(_) | StmtKind::Declare(..) => Exit::FallsThrough,
    };
    statements.iter().map(of_one).find(|&exit| exit != Exit::FallsThrough).unwrap_or(Exit::FallsThrough)
}

fn switch_returns(cases: &[Case]) -> bool {
    cases.split_last().is_some_and(|(last, others)| {
        last.value.is_none()
            && on_every_path(last.body)
            && others.iter().all(|case| exit(case.body) != Exit::MayJump)
    })
}
