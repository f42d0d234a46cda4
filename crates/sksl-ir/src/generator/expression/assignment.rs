//! Assignments, and what can be written to.

use sksl_syntax::{BinaryOp, Code, Diagnostic, Flags, Reported, Span, ast};

use super::binary::type_operator;
use super::identity::{is_factor, is_splat};
use crate::expr::Marks;
use crate::generator::{IrGenerator, Node};
use crate::{Checked, ExprKind, Feature, Storage, Traits, Variable, fold};

impl<'a> IrGenerator<'a, '_> {
    pub(super) fn convert_assignment(
        &mut self,
        op: Option<BinaryOp>,
        target: &ast::Expr,
        value: &ast::Expr,
        span: Span,
    ) -> Checked<Node<'a>> {
        // It is written to even if an operand has an error.
        self.record(|index| index.write(target.span));
        let (target, mut value) = self.convert_pair(target, value)?;
        self.check_assignable(target, target.span)?;
        if let Some(op) = op.filter(|_| self.allows(Feature::Promotion)) {
            (_, value) = self.promote_operands(op, true, target, value)?;
        }
        let ty = target.ty;
        let value_ty = match op {
            None if ty.is_void() || ty.without_array().as_opaque().is_some() || ty.has(Traits::ATOMIC) => {
                let message = format!("{ty:#} cannot be assigned");
                let advice = if ty.has(Traits::ATOMIC) {
                    "write an atomic with `atomicStore`"
                } else {
                    "use the other one directly"
                };
                return Err(self.advise(
                    Code::InvalidOperands,
                    message,
                    span,
                    "it is opaque, or holds an atomic",
                    advice,
                ));
            }
            None => ty,
            Some(op) => match type_operator(op, target, value, true) {
                Some(typing) => typing.right,
                None => return Err(self.invalid_operands(op, true, target, value, span)),
            },
        };
        let value = self.coerce_for(value, value_ty, target.span, "the target")?;
        self.check_strict_operator(op, true, [target, value], span)?;
        if let Some(op) = op {
            self.check_right_operand(op, target, value)?;
        } else if let Some((components, shape)) = value.numbers().zip(ty.shape()) {
            // A few intrinsics fold to a value outside their type's range, which Skia notices only here.
            for &component in components {
                self.fit(component, shape.scalar, value.span)?;
            }
        }
        let changes_nothing = match op {
            None => fold::is_same_tree(target, value),
            Some(BinaryOp::Add | BinaryOp::Sub) => is_splat(value, 0.0),
            Some(BinaryOp::Mul) => is_factor(value, 1.0),
            Some(BinaryOp::Div) => is_splat(value, 1.0),
            Some(_) => false,
        };
        Ok(match changes_nothing {
            true => self.folded_target(target),
            false => self.node(ExprKind::Assign(op, target, value), ty, span),
        })
    }

    /// What stands for an assignment to `target` that changes nothing. It is still read after its indices.
    fn folded_target(&self, target: Node<'a>) -> Node<'a> {
        let kind = match target.kind {
            _ if !target.has_side_effects() => return target,
            ExprKind::Index(base, index) => ExprKind::Index(self.folded_target(base), index),
            ExprKind::Swizzle(base, mask) => ExprKind::Swizzle(self.folded_target(base), mask),
            ExprKind::Field(base, field) => ExprKind::Field(self.folded_target(base), field),
            _ => return target,
        };
        self.marked(self.node(kind, target.ty, target.span), Marks::FOLDED_TARGET)
    }

    /// Checks that `target`, a part of the expression at `span`, can be written, and notes the write.
    pub(super) fn check_assignable(&mut self, target: Node<'a>, span: Span) -> Checked<()> {
        self.record(|index| index.write(target.span));
        match target.kind {
            ExprKind::Variable(variable) => {
                let is_input = variable.storage != Storage::Parameter && variable.flags.contains(Flags::IN);
                if is_input || variable.flags.intersects(Flags::CONST | Flags::UNIFORM) {
                    return Err(self.immutable(variable, target.span, span));
                }
                self.unit.body.written.push(variable.id);
                Ok(())
            }
            ExprKind::Swizzle(_, mask) if mask.has_repeats() => Err(self.advise(
                Code::NotAssignable,
                "cannot assign to this swizzle",
                span,
                "it names a component twice",
                "name each component once",
            )),
            ExprKind::Swizzle(base, _) | ExprKind::Index(base, _) | ExprKind::Field(base, _) => {
                self.check_assignable(base, span)
            }
            _ => {
                let label = if target.known().is_some() {
                    "this is a constant"
                } else {
                    "not a variable, nor a part of one"
                };
                Err(self.advise(
                    Code::NotAssignable,
                    "cannot assign to this expression",
                    span,
                    label,
                    "store it in a variable first; to compare, write `==`",
                ))
            }
        }
    }

    #[cold]
    fn immutable(&mut self, variable: &Variable, reference: Span, write: Span) -> Reported {
        let name = if variable.name.is_empty() { self.source(reference) } else { variable.name };
        let (what, keyword) = match variable.flags {
            flags if flags.contains(Flags::CONST) => ("constant", "const"),
            flags if flags.contains(Flags::UNIFORM) => ("uniform", "uniform"),
            _ => ("input", "in"),
        };
        let error = Diagnostic::error(Code::Immutable, format!("cannot assign to {what} `{name}`"))
            .primary(write, "written here")
            .help(match keyword {
                "const" => format!("remove `const`, or copy `{name}` into a variable and change that"),
                _ => format!("copy `{name}` into a local variable and change that"),
            });
        self.report(match variable.storage {
            Storage::Builtin(_) => error,
            _ => error.secondary(variable.span, format!("declared `{keyword}` here")),
        })
    }
}
