//! Walks over the syntax tree, in the order of the text.

use crate::ast::{Declarator, Expr, ExprKind, Item, Stmt, StmtKind, Variables};

impl Item<'_> {
    /// The offset of its first token.
    pub fn start(&self) -> u32 {
        match self {
            Self::Version(_, span) | Self::Extension(span) => span.start,
            Self::Modifiers(it) => it.span.start,
            Self::Variables(it) => it.modifiers.span.start,
            Self::Function(it) => it.modifiers.span.start,
            Self::Struct(it) | Self::Block(it) => it.modifiers.span.start,
        }
    }
}

impl<'a> Variables<'a> {
    /// The array sizes and the initializers.
    pub fn exprs(&self) -> impl Iterator<Item = &'a Expr<'a>> + use<'a> {
        let of_one = |it: &'a Declarator<'a>| it.dimensions.iter().filter_map(|it| it.size).chain(it.value);
        self.ty.dimensions.iter().filter_map(|it| it.size).chain(self.declarators.iter().flat_map(of_one))
    }
}

impl<'a> Stmt<'a> {
    /// Calls `visit` on this statement, and on every one inside it.
    pub fn walk(&self, visit: &mut impl FnMut(&Self)) {
        visit(self);
        match self.kind {
            StmtKind::Block(all) => all.iter().for_each(|it| it.walk(visit)),
            StmtKind::If(_, then, otherwise) => {
                [then].into_iter().chain(otherwise).for_each(|it| it.walk(visit))
            }
            StmtKind::For(it) => [&it.init, &it.body].into_iter().for_each(|it| it.walk(visit)),
            StmtKind::While(_, body) | StmtKind::Do(body, _) => body.walk(visit),
            StmtKind::Switch(_, cases) => cases.iter().flat_map(|it| it.body).for_each(|it| it.walk(visit)),
            _ => {}
        }
    }

    /// Calls `visit` on the whole expressions that belong to this statement itself.
    pub fn for_each_expr(&self, mut visit: impl FnMut(&'a Expr<'a>)) {
        match self.kind {
            StmtKind::Variables(it) => it.exprs().for_each(visit),
            StmtKind::Expr(it) | StmtKind::If(it, ..) | StmtKind::While(it, _) | StmtKind::Do(_, it) => {
                visit(it)
            }
            StmtKind::For(it) => it.test.into_iter().chain(it.step).for_each(visit),
            StmtKind::Switch(it, cases) => {
                [it].into_iter().chain(cases.iter().filter_map(|it| it.value)).for_each(visit)
            }
            StmtKind::Return(value) => value.into_iter().for_each(visit),
            StmtKind::Empty | StmtKind::Block(_) | StmtKind::Jump(_) | StmtKind::Error(_) => {}
        }
    }
}

impl<'a> Expr<'a> {
    /// Calls `visit` on each operand.
    pub fn for_each_child(&self, mut visit: impl FnMut(&'a Self)) {
        match self.kind {
            ExprKind::Unary(_, only) | ExprKind::Member(only, _) => visit(only),
            ExprKind::Binary(_, left, right) | ExprKind::Assign(_, left, right) => {
                [left, right].into_iter().for_each(visit)
            }
            ExprKind::Ternary(all) => all.iter().copied().for_each(visit),
            ExprKind::Call(callee, all) => [callee].into_iter().chain(all.iter().copied()).for_each(visit),
            ExprKind::Index(base, index) => [base].into_iter().chain(index).for_each(visit),
            _ => {}
        }
    }

    /// Calls `visit` on this expression, and on every one inside it.
    pub fn walk(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        self.for_each_child(|child| child.walk(visit));
    }

    /// The expression of which this is a field, component or element, at any depth; or else itself.
    pub fn root(&self) -> &Self {
        match self.kind {
            ExprKind::Member(base, _) | ExprKind::Index(base, _) => base.root(),
            _ => self,
        }
    }
}
