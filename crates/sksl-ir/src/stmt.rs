//! Typed statements. Names are resolved, so blocks are gone: a body is a plain list.

use sksl_syntax::ast::Jump;
use sksl_syntax::{Reported, Span};

use crate::{Expr, Variable, VariableId};

/// A statement.
#[derive(Clone, Copy, Debug)]
pub struct Stmt<'a> {
    /// What it is.
    pub kind: StmtKind<'a>,
    /// Its text.
    pub span: Span,
}

/// The kinds of statement.
#[derive(Clone, Copy, Debug)]
pub enum StmtKind<'a> {
    /// An expression with side effects.
    Expr(&'a Expr<'a>),
    /// A local variable and its initializer.
    Declare(&'a Variable<'a>, Option<&'a Expr<'a>>),
    /// A condition that is not known, and the two branches.
    If(&'a Expr<'a>, &'a [&'a [Stmt<'a>]; 2]),
    /// Any loop. The first clause of a `for` stands before it.
    Loop(&'a Loop<'a>),
    /// A selector and the cases. The variables that the cases share are declared before it.
    Switch(&'a Expr<'a>, &'a [Case<'a>]),
    /// `return`
    Return(Option<&'a Expr<'a>>),
    /// `break`, `continue` or `discard`.
    Jump(Jump),
    /// Text that could not be read, and so might do anything.
    Poison(Reported),
}

/// A `for`, `while` or `do` loop.
#[derive(Clone, Copy, Debug)]
pub struct Loop<'a> {
    /// The condition.
    pub test: Option<&'a Expr<'a>>,
    /// Whether the condition comes after the body, as in `do`.
    pub tests_last: bool,
    /// What runs after each round.
    pub step: Option<&'a Expr<'a>>,
    /// The body.
    pub body: &'a [Stmt<'a>],
    /// The variable that the first clause of a `for` declares.
    pub index: Option<VariableId>,
    /// How many rounds it has, if they can be counted.
    pub trips: Option<u32>,
    /// At least the variables that the condition, the step and the body write themselves, in rising order.
    pub written: &'a [VariableId],
    /// Whether they may call a function, which could write globals.
    pub has_calls: bool,
}

/// A label of a `switch` and the statements up to the next one.
#[derive(Clone, Copy, Debug)]
pub struct Case<'a> {
    /// The value; none for `default`, which is last.
    pub value: Option<i32>,
    /// The statements.
    pub body: &'a [Stmt<'a>],
}

impl<'a> Stmt<'a> {
    /// Calls `visit` on the expressions that belong to this statement itself.
    pub fn for_each_expr(&self, visit: impl FnMut(&'a Expr<'a>)) {
        let exprs = match self.kind {
            StmtKind::Expr(expr) | StmtKind::If(expr, ..) | StmtKind::Switch(expr, _) => [Some(expr), None],
            StmtKind::Declare(_, value) | StmtKind::Return(value) => [value, None],
            StmtKind::Loop(looped) => [looped.test, looped.step],
            StmtKind::Jump(_) | StmtKind::Poison(_) => [None, None],
        };
        exprs.into_iter().flatten().for_each(visit);
    }

    /// Calls `visit` on the statements directly inside this one.
    pub(crate) fn for_each_child(&self, visit: impl FnMut(&'a Self)) {
        match self.kind {
            StmtKind::If(_, &[then, otherwise]) => then.iter().chain(otherwise).for_each(visit),
            StmtKind::Loop(looped) => looped.body.iter().for_each(visit),
            StmtKind::Switch(_, cases) => cases.iter().flat_map(|case| case.body).for_each(visit),
            StmtKind::Expr(_) | StmtKind::Declare(..) | StmtKind::Return(_) => {}
            StmtKind::Jump(_) | StmtKind::Poison(_) => {}
        }
    }

    /// Calls `visit` on this statement, and on every one inside it.
    pub fn walk(&self, visit: &mut impl FnMut(&Self)) {
        visit(self);
        self.for_each_child(|child| child.walk(visit));
    }
}

const _: () = assert!(size_of::<Stmt>() <= 40);
