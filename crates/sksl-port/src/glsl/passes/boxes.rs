//! Which arrays a strict effect cannot have, and which indices it cannot take.
//!
//! It can neither return, compare nor pass on an array that is a value, nor copy a struct that holds one. It can
//! do all that with a *box*: a struct with one field for each element.
//!
//! Invariant: all arrays of one type are boxed or none is, so that they still fit each other.

use sksl_syntax::ast::{ExprKind, StmtKind};
use sksl_syntax::{BinaryOp, Flags};

use crate::glsl::model::{Element, Meaning, Node, Program, Type, arguments, base};

/// The most elements of a box.
const MAX_FIELDS: u32 = 1024;
/// The most types of box.
const MAX_BOXES: usize = 64;

pub(super) struct Boxes<'a> {
    pub program: &'a Program<'a>,
    /// Each comes after those inside it.
    pub types: Vec<Type<'a>>,
}

impl<'a> Boxes<'a> {
    pub fn of(program: &'a Program<'a>) -> Self {
        let mut boxes = Self { program, types: Vec::new() };
        program.functions.iter().for_each(|function| boxes.add(function.returns));
        for &expr in program.exprs.iter().filter(|expr| program.holds_array(program.ty(expr))) {
            let (ty, is_place) = (program.ty(expr), program.variable_id(expr.root()).is_some());
            let is_passed = program.parent(expr).is_some_and(|parent| {
                base(parent).is_some() || matches!(program.facts(parent).meaning, Meaning::Function(_))
            });
            if is_place && is_passed {
                continue;
            }
            let is_copied = match program.parent(expr) {
                Some(parent) => is_assignment_statement(program, parent),
                None => is_assignment_statement(program, expr) || program.initialized_by(expr).is_some(),
            };
            let is_plain = is_place
                || program.elements(expr).is_some()
                || program.parent(expr).is_none() && is_assignment_statement(program, expr);
            let by_element = ty.is_array() && is_copied && is_plain;
            boxes.add(if by_element { Type::of(ty.element) } else { ty });
        }
        boxes
    }

    /// Boxes `ty`, and the arrays in it.
    fn add(&mut self, ty: Type<'a>) {
        if !self.program.holds_array(ty) || self.types.contains(&ty) || self.types.len() >= MAX_BOXES {
            return;
        }
        self.program.fields(Type::of(ty.element)).iter().for_each(|&(_, field)| self.add(field));
        if ty.length.is_some_and(|length| length <= MAX_FIELDS) && ty.element != Element::Unknown {
            self.types.push(ty);
        }
    }

    /// Whether the value of `expr` is a box. The app sets a uniform, so that stays an array.
    pub fn holds(&self, expr: Node) -> bool {
        let is_uniform = self.program.variable(expr).is_some_and(|it| it.flags.contains(Flags::UNIFORM));
        !is_uniform && self.types.contains(&self.program.ty(expr))
    }

    /// The list and the index, if `expr` selects an element that only a helper can reach.
    pub fn lookup(&self, expr: Node<'a>) -> Option<(Node<'a>, Node<'a>)> {
        let ExprKind::Index(list, Some(index)) = expr.kind else { return None };
        let is_direct = if self.holds(list) {
            self.program.number(index).is_some()
        } else {
            is_fixed_index(self.program, index)
        };
        (!is_direct && self.program.ty(list).indexed().is_some()).then_some((list, index))
    }
}

/// Whether `expr` is a plain assignment that is a whole statement.
pub(super) fn is_assignment_statement(program: &Program, expr: Node) -> bool {
    matches!(expr.kind, ExprKind::Assign(None, ..)) && is_statement(program, expr)
}

pub(super) fn is_statement(program: &Program, expr: Node) -> bool {
    program.owner(expr.span).is_some_and(|stmt| matches!(stmt.kind, StmtKind::Expr(_)))
}

/// Whether a strict effect takes `index`: it is made of constants and the indices of loops.
pub(super) fn is_fixed_index(program: &Program, index: Node) -> bool {
    let facts = program.facts(index);
    match facts.meaning {
        _ if facts.is_constant => true,
        Meaning::Variable(id) => {
            let first = program.variables[id].initializer.and_then(|value| program.owner(value.span));
            first.is_some_and(|first| program.is_first_clause(first))
        }
        Meaning::Constructor => arguments(index).iter().all(|it| is_fixed_index(program, it)),
        Meaning::Function(_) | Meaning::Builtin(_) => false,
        Meaning::None => {
            let mut is_fixed =
                !facts.has_effects && !matches!(index.kind, ExprKind::Binary(BinaryOp::Comma, ..));
            index.for_each_child(|operand| is_fixed &= is_fixed_index(program, operand));
            is_fixed
        }
    }
}
