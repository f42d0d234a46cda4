//! The part of a variable that an expression names.
//!
//! Invariant: a place may be wider than what is really named, and is never narrower.

use crate::{Expr, ExprKind, Variable};

/// A set of the components, columns, elements or fields of a variable, by their number modulo 32.
pub(super) type Parts = u32;

#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    pub variable: &'a Variable<'a>,
    pub parts: Parts,
    /// Whether these are components of a vector, and exactly those that are named.
    pub is_exact: bool,
}

impl<'a> Place<'a> {
    /// What `expr` names, if it is a variable or a part of one.
    pub fn of(expr: &Expr<'a>) -> Option<Self> {
        let (base, parts) = match expr.kind {
            ExprKind::Variable(variable) => return Some(Self::whole(variable)),
            ExprKind::Swizzle(base, mask) => {
                (base, Some(mask.lanes().iter().fold(0, |parts, lane| parts | 1 << lane)))
            }
            ExprKind::Field(base, field) => (base, Some(1 << (field % Parts::BITS))),
            ExprKind::Index(base, index) => (base, index.number().map(|at| 1 << (at as u32 % Parts::BITS))),
            _ => return None,
        };
        let outer = Self::of(base)?;
        Some(match (base.kind, parts) {
            (ExprKind::Variable(_), Some(parts)) => Self { parts, ..outer },
            _ => Self { is_exact: false, ..outer },
        })
    }

    pub fn whole(variable: &'a Variable<'a>) -> Self {
        let lanes = variable.ty.shape().filter(|shape| shape.is_vector()).map(|shape| (1 << shape.rows) - 1);
        Self { variable, parts: lanes.unwrap_or(Parts::MAX), is_exact: lanes.is_some() }
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.variable.id == other.variable.id && self.parts & other.parts != 0
    }
}

/// Calls `visit` on the indices in an expression that names a place, from left to right.
pub(super) fn for_each_index<'a>(place: &Expr<'a>, visit: &mut impl FnMut(&'a Expr<'a>)) {
    match place.kind {
        ExprKind::Swizzle(base, _) | ExprKind::Field(base, _) => for_each_index(base, visit),
        ExprKind::Index(base, index) => {
            for_each_index(base, visit);
            visit(index);
        }
        _ => {}
    }
}
