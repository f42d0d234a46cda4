//! Functions and their calls. A function is made when an expression first wants one.

use std::mem;
use std::rc::Rc;

use super::place::contains;
use super::{Generator, Position};
use crate::tree::{Block, Expr, Function, Hint, Op, Stmt, Storage, Variable};
use crate::types::Type;

const MAX_CALLERS: usize = 3;

impl Generator {
    pub(super) fn call(&mut self, ty: &Type, depth: usize) -> Option<Expr> {
        let functions = &self.program.functions;
        let fits = |&at: &usize| functions[at].returns == *ty && self.costs[at] <= self.budget + 25;
        let at = match self.rng.choice((0..functions.len()).filter(fits).collect::<Vec<_>>()) {
            Some(at) if self.chance(80) => {
                self.budget -= self.costs[at];
                at
            }
            _ => self.function(ty)?,
        };
        let Function { id, parameters, .. } = self.program.functions[at].clone();
        let mut arguments = Vec::new();
        for parameter in parameters {
            arguments.push(match parameter.storage.is_copied_out() {
                true => self.out_argument(&parameter.ty, &arguments, depth)?,
                false => self.expr(&parameter.ty, depth),
            });
        }
        Some(Expr::new(Op::Call(id), ty.clone(), arguments))
    }

    /// A target, which is often in the same variable as an earlier argument.
    fn out_argument(&mut self, ty: &Type, earlier: &[Expr], depth: usize) -> Option<Expr> {
        let mut roots = earlier.iter().rev().filter_map(Expr::root);
        match roots.find(|root| root.storage.is_writable() && contains(&root.ty, ty)) {
            Some(root) if self.chance(55) => Some(self.descend(Expr::variable(root), ty, depth)),
            _ => self.place(ty, depth, Storage::is_writable),
        }
    }

    /// Adds a function, and returns its position.
    fn function(&mut self, returns: &Type) -> Option<usize> {
        let can_return = self.program.is_extended || !matches!(returns, Type::Array(..));
        if self.position.callers == MAX_CALLERS || self.budget < 5 || !can_return {
            return None;
        }
        let (parameters, budget) = (self.parameters(), self.budget);
        let inside = Position {
            returns: Some(returns.clone()),
            can_break: false,
            can_continue: false,
            nesting: 0,
            callers: self.position.callers + 1,
        };
        let outer = (mem::replace(&mut self.position, inside), mem::take(&mut self.locals));
        let body = self.function_body(&parameters, returns);
        (self.position, self.locals) = outer;

        let (id, hint) = (self.id(), self.pick(&[None, None, Some(Hint::Inline), Some(Hint::NoInline)]));
        self.program.functions.push(Function { id, hint, returns: returns.clone(), parameters, body });
        self.costs.push(budget - self.budget);
        Some(self.costs.len() - 1)
    }

    fn parameters(&mut self) -> Vec<Rc<Variable>> {
        use Storage::{ConstIn, In, InOut, Out};
        let mut parameters = Vec::<Rc<Variable>>::new();
        for _ in 0..self.rng.usize(0..4) {
            let storage = self.pick(&[In, In, In, ConstIn, Out, Out, InOut, InOut]);
            let last = parameters.last().filter(|last| last.storage.is_copied_out() && self.chance(60));
            let (ty, storage) =
                match last.cloned().or_else(|| self.visible(|variable| variable.storage.is_writable())) {
                    Some(like) if storage.is_copied_out() => (self.part_type(&like.ty), storage),
                    _ => (self.ty(), if storage == ConstIn { ConstIn } else { In }),
                };
            parameters.push(self.variable(ty, storage));
        }
        parameters
    }

    fn function_body(&mut self, parameters: &[Rc<Variable>], returns: &Type) -> Block {
        let mut body = Vec::new();
        self.locals.extend(parameters.iter().filter(|parameter| parameter.storage != Storage::Out).cloned());
        for parameter in parameters.iter().filter(|parameter| parameter.storage == Storage::Out) {
            self.initialize(parameter, &mut body);
        }
        for _ in 0..self.pick(&[0, 0, 1, 1, 2, 3]) {
            self.statement(&mut body);
        }
        self.observe_some(0, &mut body);
        if *returns != Type::Void {
            let value = self.expr(returns, 2);
            body.push(Stmt::Return(Some(value)));
        }
        body
    }
}
