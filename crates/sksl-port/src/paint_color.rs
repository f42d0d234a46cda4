//! Whether an older `main` needs the colour that it is given.
//!
//! Invariant: a component counts as assigned only if it is on every path, so a need is never missed.

use sksl_syntax::ast::{Expr, ExprKind, Jump, Stmt, StmtKind};
use sksl_syntax::{Name, Names};

/// Sets of a colour's components.
const ALPHA: u8 = 0b1000;
const WHOLE: u8 = 0b1111;

/// Follows which components of the colour parameter have surely been assigned.
pub(crate) struct ColorFlow<'a> {
    /// Whether the given red, green or blue may be read or returned.
    pub needs_input: bool,
    /// Whether the name is declared again, or some code could not be read.
    pub is_unclear: bool,
    names: &'a Names<'a>,
    color: Name,
    /// Whether the parameter is also the result.
    is_in_place: bool,
    /// What is assigned at every `break` so far of the innermost `switch`.
    at_break: u8,
}

impl<'a> ColorFlow<'a> {
    pub fn through(body: &[Stmt], names: &'a Names<'a>, color: Name, is_in_place: bool) -> Self {
        let mut flow =
            Self { needs_input: false, is_unclear: false, names, color, is_in_place, at_break: WHOLE };
        let assigned = flow.block(body, ALPHA);
        flow.needs_input |= is_in_place && assigned != WHOLE;
        flow
    }

    /// The components that `expr` names, if it is the colour or a swizzle of it.
    fn components(&self, expr: &Expr) -> Option<u8> {
        let is_color = |expr: &Expr| matches!(expr.kind, ExprKind::Name(name) if name == self.color);
        let ExprKind::Member(base, mask) = expr.kind else { return is_color(expr).then_some(WHOLE) };
        let lane = |letter: char| "rgbaxyzwstpqLTRB".find(letter).map_or(0, |at| 1 << (at % 4));
        is_color(base).then(|| self.names.text(mask.name).chars().fold(0, |set, letter| set | lane(letter)))
    }

    fn read(&mut self, expr: &Expr, assigned: u8) {
        self.is_unclear |= matches!(expr.kind, ExprKind::Error(_));
        match self.components(expr) {
            Some(read) => self.needs_input |= read & !assigned != 0,
            None => expr.for_each_child(|child| self.read(child, assigned)),
        }
    }

    fn block(&mut self, statements: &[Stmt], assigned: u8) -> u8 {
        statements.iter().fold(assigned, |assigned, stmt| self.stmt(stmt, assigned))
    }

    /// What is assigned after `stmt`, given what is before.
    fn stmt(&mut self, stmt: &Stmt, assigned: u8) -> u8 {
        if let StmtKind::Expr(&Expr { kind: ExprKind::Assign(None, target, value), .. }) = stmt.kind
            && let Some(written) = self.components(target)
        {
            self.read(value, assigned);
            return assigned | written;
        }
        stmt.for_each_expr(|expr| self.read(expr, assigned));
        match stmt.kind {
            StmtKind::Block(statements) => return self.block(statements, assigned),
            StmtKind::If(_, then, otherwise) => {
                let after_else = otherwise.map_or(assigned, |otherwise| self.stmt(otherwise, assigned));
                return self.stmt(then, assigned) & after_else;
            }
            StmtKind::Return(_) => {
                self.needs_input |= self.is_in_place && assigned != WHOLE;
                return WHOLE;
            }
            StmtKind::For(parts) => {
                self.stmt(&parts.init, assigned);
                self.stmt(&parts.body, assigned);
            }
            StmtKind::While(_, body) | StmtKind::Do(body, _) => _ = self.stmt(body, assigned),
            StmtKind::Switch(_, cases) => {
                let has_default = cases.iter().any(|case| case.value.is_none());
                let outer = std::mem::replace(&mut self.at_break, if has_default { WHOLE } else { assigned });
                let at_end = cases.iter().fold(assigned, |_, case| self.block(case.body, assigned));
                return at_end & std::mem::replace(&mut self.at_break, outer);
            }
            StmtKind::Jump(Jump::Break) => self.at_break &= assigned,
            StmtKind::Variables(locals) => self.is_unclear |= locals.declares(self.color),
            StmtKind::Error(_) => self.is_unclear = true,
            StmtKind::Empty | StmtKind::Expr(_) | StmtKind::Jump(Jump::Continue | Jump::Discard) => {}
        }
        assigned
    }
}
