//! Walks over the syntax tree, in the order of the text.

use crate::Name;
use crate::ast::{Declarator, Dimension, Expr, ExprKind, For, Function, Item, Stmt, StmtKind, Variables};

impl<'a> Item<'a> {
    /// The prototype or definition, if it is one.
    pub fn as_function(&self) -> Option<&'a Function<'a>> {
        if let Self::Function(function) = self { Some(function) } else { None }
    }

    /// The offset of its first token.
    pub fn start(&self) -> u32 {
        match self {
            Self::Version(_, span) | Self::Extension(span) => span.start,
            Self::Modifiers(modifiers) => modifiers.span.start,
            Self::Variables(variables) => variables.modifiers.span.start,
            Self::Function(function) => function.modifiers.span.start,
            Self::Struct(record) | Self::Block(record) => record.modifiers.span.start,
        }
    }
}

impl<'a> Variables<'a> {
    /// Whether one of them is called `name`.
    pub fn declares(&self, name: Name) -> bool {
        self.declarators.iter().any(|declarator| declarator.name.name == name)
    }

    /// The array sizes and the initializers.
    pub fn exprs(&self) -> impl Iterator<Item = &'a Expr<'a>> + use<'a> {
        let sizes =
            |dimensions: &'a [Dimension<'a>]| dimensions.iter().filter_map(|dimension| dimension.size);
        let of_one =
            move |declarator: &'a Declarator<'a>| sizes(declarator.dimensions).chain(declarator.value);
        sizes(self.ty.dimensions).chain(self.declarators.iter().flat_map(of_one))
    }
}

impl<'a> Stmt<'a> {
    /// Calls `visit` on this statement, and on every one inside it.
    pub fn walk(&self, visit: &mut impl FnMut(&Self)) {
        visit(self);
        let walk = |inner: &Self| inner.walk(visit);
        match self.kind {
            StmtKind::Block(all) => all.iter().for_each(walk),
            StmtKind::If(_, then, otherwise) => [then].into_iter().chain(otherwise).for_each(walk),
            StmtKind::For(For { init, body, .. }) => [init, body].into_iter().for_each(walk),
            StmtKind::While(_, body) | StmtKind::Do(body, _) => body.walk(visit),
            StmtKind::Switch(_, cases) => cases.iter().flat_map(|case| case.body).for_each(walk),
            StmtKind::Empty
            | StmtKind::Variables(_)
            | StmtKind::Expr(_)
            | StmtKind::Return(_)
            | StmtKind::Jump(_)
            | StmtKind::Error(_) => {}
        }
    }

    /// Calls `visit` on the whole expressions that belong to this statement itself.
    pub fn for_each_expr(&self, mut visit: impl FnMut(&'a Expr<'a>)) {
        match self.kind {
            StmtKind::Variables(variables) => variables.exprs().for_each(visit),
            StmtKind::Expr(expr) => visit(expr),
            StmtKind::If(test, ..) | StmtKind::While(test, _) | StmtKind::Do(_, test) => visit(test),
            StmtKind::For(&For { test, step, .. }) => test.into_iter().chain(step).for_each(visit),
            StmtKind::Switch(selector, cases) => {
                [selector].into_iter().chain(cases.iter().filter_map(|case| case.value)).for_each(visit)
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
            ExprKind::Int(_)
            | ExprKind::Uint(_)
            | ExprKind::Float(_)
            | ExprKind::Bool(_)
            | ExprKind::Name(_)
            | ExprKind::Error(_) => {}
        }
    }

    /// Calls `visit` on this expression, and on every one inside it.
    pub fn walk(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        self.for_each_child(|child| child.walk(visit));
    }

    /// The expression of which this is a field, component or element, at any depth; or else itself.
    pub fn root(&self) -> &Self {
        if let ExprKind::Member(base, _) | ExprKind::Index(base, _) = self.kind { base.root() } else { self }
    }
}
