//! Specialisation constants, and the lengths of arrays that follow from them.
//!
//! Invariant: such a constant is never known, so nothing folds with its default. Only the type of an array
//! holds that, for its layout.

use sksl_syntax::ast::{Layout, LayoutEntry};
use sksl_syntax::{BinaryOp, Code, Diagnostic, Flags, Qualifier, Span, UnaryOp};

use super::{IrGenerator, Node};
use crate::builtins::WORKGROUP_SIZE;
use crate::{Checked, ExprKind, Global, Scalar, Storage, Ty, Variable, fold};

/// How deep the operators of one length may nest, through all the constants that it names.
const MAX_DEPTH: u32 = 64;
/// The most lengths that a program may have.
const MAX_LENGTHS: usize = 1024;

/// An integer or a `bool` that a driver can work out once it has the specialisation constants.
#[derive(Clone, Copy)]
pub(super) struct Specialized<'a> {
    /// It names no other variable than those.
    formula: Node<'a>,
    pub default: f64,
    depth: u32,
}

impl<'a> IrGenerator<'a, '_> {
    /// Notes what the `const` that is initialized with `value` follows from.
    pub(super) fn note_constant(&mut self, variable: &'a Variable<'a>, value: Node<'a>) {
        if let Some(id) = variable.layout.entry(Qualifier::ConstantId) {
            return self.declare_specialization_constant(variable, id, value);
        }
        for lane in 0..if value.ty.is_vector() { value.ty.slots as u8 } else { 1 } {
            if let Some(specialized) = self.specialized_lane(value, lane) {
                self.unit.specialized.insert((variable.id, lane), specialized);
            }
        }
    }

    fn declare_specialization_constant(
        &mut self,
        variable: &'a Variable<'a>,
        id: LayoutEntry,
        value: Node<'a>,
    ) {
        if let Some(first) = self.unit.constant_ids.insert(id.value, id.span) {
            let error =
                Diagnostic::error(Code::InvalidLayout, format!("two constants have the id {}", id.value));
            let error = error.primary(id.span, "taken again here").secondary(first, "first taken here");
            self.report(error.help("give one of them another"));
        }
        match value.number() {
            Some(default) => self.add_specialized(variable, default),
            // The qualifier has been refused.
            None if variable.ty.as_scalar().is_none() => {}
            None => {
                let message = "the default of a specialisation constant must be known";
                let advice = "write a number, or remove `constant_id` to let it follow the others";
                self.advise(Code::NotConstant, message, value.span, "not known at compile time", advice);
            }
        }
    }

    fn add_specialized(&mut self, variable: &'a Variable<'a>, default: f64) {
        let formula = self.node(ExprKind::Variable(variable), variable.ty, variable.span);
        self.unit.specialized.insert((variable.id, 0), Specialized { formula, default, depth: 0 });
    }

    pub(super) fn specialized(&self, expr: Node<'a>) -> Option<Specialized<'a>> {
        expr.ty.as_scalar().and_then(|_| self.specialized_lane(expr, 0))
    }

    /// One component of a vector. A scalar stands for every lane.
    fn specialized_lane(&self, expr: Node<'a>, lane: u8) -> Option<Specialized<'a>> {
        let scalar = expr.ty.shape().map(|shape| shape.scalar).filter(|scalar| !scalar.is_float())?;
        let (ty, lane) = (Ty::scalar(scalar), if expr.ty.is_vector() { lane } else { 0 });
        if let Some(numbers) = expr.numbers() {
            let default = numbers[usize::from(lane)];
            return Some(Specialized {
                formula: self.constant(&[default], ty, expr.span),
                default,
                depth: 0,
            });
        }
        let (kind, default, depth) = match expr.kind {
            ExprKind::Variable(variable) => return self.unit.specialized.get(&(variable.id, lane)).copied(),
            ExprKind::Swizzle(vector, mask) => {
                return self.specialized_lane(vector, mask.lanes()[usize::from(lane)]);
            }
            ExprKind::Splat(operand) => return self.specialized(operand),
            ExprKind::Construct(parts) => {
                let mut lanes =
                    parts.iter().flat_map(|&part| (0..part.ty.slots as u8).map(move |at| (part, at)));
                return lanes.nth(lane.into()).and_then(|(part, at)| self.specialized_lane(part, at));
            }
            ExprKind::Cast(operand) => {
                let Specialized { formula, default, depth } = self.specialized_lane(operand, lane)?;
                (ExprKind::Cast(formula), scalar.represent(default).or(scalar.wrap(default as i64))?, depth)
            }
            ExprKind::Unary(op, operand) => {
                let Specialized { formula, default, depth } = self.specialized_lane(operand, lane)?;
                let minuend = [(UnaryOp::Negate, 0.0), (UnaryOp::Not, 1.0), (UnaryOp::Complement, -1.0)];
                let (_, minuend) = minuend.into_iter().find(|&(known, _)| known == op)?;
                (ExprKind::Unary(op, formula), fold::wrapped(BinaryOp::Sub, minuend, default, scalar)?, depth)
            }
            // Comparing two vectors takes all their lanes.
            ExprKind::Binary(_, left, _) if left.ty.is_vector() && !expr.ty.is_vector() => return None,
            ExprKind::Binary(op, left, right) if op != BinaryOp::Comma => {
                let (left, right) = (self.specialized_lane(left, lane)?, self.specialized_lane(right, lane)?);
                let default = fold::wrapped(op, left.default, right.default, scalar)?;
                (ExprKind::Binary(op, left.formula, right.formula), default, left.depth.max(right.depth))
            }
            ExprKind::Ternary(operands) => {
                let [test, then, otherwise] = operands.map(|operand| self.specialized_lane(operand, lane));
                let all @ [test, then, otherwise] = [test?, then?, otherwise?];
                let default = if test.default != 0.0 { then.default } else { otherwise.default };
                let kind = ExprKind::Ternary(self.nodes.alloc(all.map(|operand| operand.formula)));
                (kind, default, test.depth.max(then.depth).max(otherwise.depth))
            }
            _ => return None,
        };
        let formula = self.node(kind, ty, expr.span);
        (depth < MAX_DEPTH).then_some(Specialized { formula, default, depth: depth + 1 })
    }

    /// The number of `length` in the program. Arrays whose length is the same constant have the same type.
    pub(super) fn number_length(&mut self, length: Specialized<'a>, span: Span) -> Checked<u16> {
        let lengths = &mut self.program.stage.lengths;
        let is_same =
            |&other: &Node| std::ptr::eq(other, length.formula) || fold::is_same_tree(other, length.formula);
        let number = lengths.iter().position(is_same).unwrap_or(lengths.len());
        if number == MAX_LENGTHS {
            let message = format!("more than {MAX_LENGTHS} lengths of arrays are specialised");
            return Err(self.advise(
                Code::Limit,
                message,
                span,
                "this is one too many",
                "name each length in a `const`",
            ));
        }
        lengths.extend((number == lengths.len()).then_some(length.formula));
        Ok(number as u16)
    }

    /// `sk_WorkGroupSize`, as the program has declared it so far.
    pub(super) fn workgroup_size(&mut self) -> &'a Variable<'a> {
        let axes = [0, 1, 2].map(|axis| self.workgroup_extent(axis));
        let value = self.make_compound(&axes, Ty::vector(Scalar::Uint, 3), Span::default());
        let variable = self.implied_constant(WORKGROUP_SIZE, value, &[]);
        self.note_constant(variable, value);
        variable
    }

    fn workgroup_extent(&mut self, axis: usize) -> Node<'a> {
        let (default, span) = (f64::from(self.program.local_size[axis].unwrap_or(1)), Span::default());
        let known = self.constant(&[default], Ty::scalar(Scalar::Uint), span);
        let Some(value) = self.program.stage.local_size_ids[axis] else { return known };
        let id =
            self.nodes.alloc([LayoutEntry { qualifier: Qualifier::ConstantId, value, constant: None, span }]);
        let variable = self.implied_constant(Qualifier::LOCAL_SIZES[axis].text(), known, id);
        self.add_specialized(variable, default);
        self.node(ExprKind::Variable(variable), variable.ty, span)
    }

    /// A global `const` that no text declares.
    fn implied_constant(
        &mut self,
        name: &'a str,
        value: Node<'a>,
        layout: &'a [LayoutEntry],
    ) -> &'a Variable<'a> {
        let variable = self.new_variable(name, Span::default(), value.ty, Storage::Global);
        (variable.flags, variable.layout) = (Flags::CONST, Layout(layout));
        variable.known = value.known().filter(|_| layout.is_empty());
        self.program.usage[variable.id.index()].mentions += 1;
        self.program.globals.push(Global { variable, value: Some(value) });
        variable
    }
}
