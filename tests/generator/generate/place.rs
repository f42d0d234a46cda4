//! Variables and their parts, to read and to write.

use std::rc::Rc;

use super::{Generator, Mode};
use crate::tree::{Expr, Lane, Op, Storage, Variable};
use crate::types::Type;

/// Whether fields, indices and a swizzle without repeats lead from `ty` to `wanted`.
pub(super) fn contains(ty: &Type, wanted: &Type) -> bool {
    match (ty, wanted) {
        _ if ty == wanted => true,
        (Type::Basic(whole), Type::Basic(part)) => {
            whole.scalar == part.scalar && !part.is_matrix() && part.rows <= whole.rows
        }
        (Type::Array(element, _), _) => contains(element, wanted),
        (Type::Struct(definition), _) => definition.fields.iter().any(|field| contains(field, wanted)),
        _ => false,
    }
}

impl Generator {
    /// A visible variable that the mode allows and `accepts` takes.
    pub(super) fn visible(&mut self, accepts: impl Fn(&Variable) -> bool) -> Option<Rc<Variable>> {
        let is_allowed = |storage: Storage| match self.mode {
            Mode::Any | Mode::Pure => true,
            Mode::Derived => storage.may_be_known(),
            Mode::Constant => storage == Storage::Const,
        };
        // Locals count twice.
        let all = self.globals.iter().chain(&self.locals).chain(&self.locals);
        let candidates: Vec<_> =
            all.filter(|variable| is_allowed(variable.storage) && accepts(variable)).collect();
        self.rng.choice(candidates).cloned()
    }

    /// A part, of type `ty`, of a variable with a storage that `accepts` takes.
    pub(super) fn place(&mut self, ty: &Type, depth: usize, accepts: fn(Storage) -> bool) -> Option<Expr> {
        let variable = self.visible(|variable| accepts(variable.storage) && contains(&variable.ty, ty))?;
        Some(self.part_of(&variable, ty, depth))
    }

    /// Any part of any variable that can be written.
    pub(super) fn target(&mut self, depth: usize) -> Option<Expr> {
        let variable = self.visible(|variable| variable.storage.is_writable())?;
        let ty = self.part_type(&variable.ty);
        Some(self.part_of(&variable, &ty, depth))
    }

    fn part_of(&mut self, variable: &Rc<Variable>, ty: &Type, depth: usize) -> Expr {
        // A software driver makes a loop or a branch of each access to a scalar in a block.
        self.budget -= ty.slots() as i32 / if variable.storage == Storage::Buffer { 1 } else { 5 };
        self.descend(Expr::variable(variable), ty, depth)
    }

    /// A type that `ty` contains.
    pub(super) fn part_type(&mut self, ty: &Type) -> Type {
        match ty {
            _ if self.chance(45) => ty.clone(),
            Type::Basic(shape) if !shape.is_matrix() => {
                shape.scalar.vector(self.rng.usize(1..=shape.rows)).ty()
            }
            _ => {
                let part = self.pick(&ty.parts());
                self.part_type(&part)
            }
        }
    }

    /// Selects from `base`, which contains `wanted`.
    pub(super) fn descend(&mut self, base: Expr, wanted: &Type, depth: usize) -> Expr {
        let is_vector = base.ty.as_shape().is_some_and(|shape| !shape.is_matrix() && !shape.is_scalar());
        if base.ty == *wanted && !(is_vector && self.chance(20)) {
            return base;
        }
        let parts = base.ty.parts();
        let selected = match &base.ty {
            Type::Struct(_) => {
                let fields: Vec<_> = (0..parts.len()).filter(|&at| contains(&parts[at], wanted)).collect();
                let field = self.pick(&fields);
                Expr::new(Op::Field(field), parts[field].clone(), [base])
            }
            _ if is_vector && (wanted.slots() > 1 || self.chance(65)) => {
                let mut lanes: Vec<_> = (0..parts.len()).map(Lane::Component).collect();
                self.rng.shuffle(&mut lanes);
                let count = if self.chance(25) {
                    self.rng.usize(wanted.slots()..=parts.len())
                } else {
                    wanted.slots()
                };
                lanes.truncate(count);
                base.swizzle(lanes)
            }
            _ => {
                // Folding can turn a value into a variable, which the index must then not change.
                let mode = if base.root().is_some() { Mode::Any } else { Mode::Pure };
                let index = self.in_mode(mode, |this| this.index(parts.len(), depth));
                if !matches!(index.op, Op::Literal(_)) {
                    self.budget -= base.ty.slots() as i32 / 2;
                }
                Expr::new(Op::Index, parts[0].clone(), [base, index])
            }
        };
        self.descend(selected, wanted, depth)
    }

    /// A part of a value that need not be a variable.
    pub(super) fn selection(&mut self, ty: &Type, depth: usize) -> Option<Expr> {
        let Some(shape) = ty.as_shape().filter(|shape| !shape.is_matrix() && self.chance(55)) else {
            let wholes = self.palette.iter().filter(|&whole| whole != ty && contains(whole, ty));
            let whole = self.rng.choice(wholes.collect::<Vec<_>>())?.clone();
            let base = self.expr(&whole, depth);
            return Some(self.descend(base, ty, depth));
        };
        let rows = self.rng.usize(1..5);
        let base = self.expr(&shape.scalar.vector(rows).ty(), depth);
        let mut lanes: Vec<_> = (0..shape.rows).map(|_| Lane::Component(self.rng.usize(..rows))).collect();
        for lane in &mut lanes[1..] {
            if self.chance(20) {
                *lane = Lane::Digit(self.rng.u8(0..2));
            }
        }
        self.rng.shuffle(&mut lanes);
        Some(base.swizzle(lanes))
    }
}
