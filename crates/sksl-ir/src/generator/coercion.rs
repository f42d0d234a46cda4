//! Implicit conversions, and the casts that they and constructors make.

use sksl_syntax::{Code, Diagnostic, Lint, Reported, Span};

use super::{IrGenerator, Node};
use crate::expr::Marks;
use crate::fold::Numbers;
use crate::{Checked, Expr, ExprKind, Scalar, Traits, Ty, TypeKind};

impl<'a> IrGenerator<'a, '_> {
    /// Converts `expr` to `to` implicitly.
    #[inline]
    pub(super) fn coerce(&mut self, expr: Node<'a>, to: Ty<'a>) -> Checked<Node<'a>> {
        if expr.ty == to { Ok(expr) } else { self.coerce_other(expr, to) }
    }

    fn coerce_other(&mut self, expr: Node<'a>, to: Ty<'a>) -> Checked<Node<'a>> {
        let Some(cost) = expr.ty.cost_to(to.checked()?) else { return Err(self.mismatch(expr, to)) };
        if cost.narrows() && !self.kind().is_effect() {
            self.diagnostics.lint(Lint::Narrowing, |lint| {
                lint.message(format!("implicit conversion from `{}` to `{to}` may lose precision", expr.ty))
                    .primary(expr.span, format!("this is {:#}", expr.ty))
                    .safe_fix(format!("convert it with `{to}(...)`"), wrapped(expr.span, to))
            });
        }
        self.make_cast(expr, to, expr.span)
    }

    #[cold]
    fn mismatch(&mut self, expr: Node<'a>, to: Ty<'a>) -> Reported {
        let error = Diagnostic::error(Code::TypeMismatch, format!("expected `{to}`, found `{}`", expr.ty))
            .primary(expr.span, format!("this is {:#}", expr.ty));
        self.report(match (expr.ty.shape(), to.shape()) {
            (Some(from), Some(shape)) if from.same_size(shape) || from.is_scalar() => {
                error.suggest(format!("convert it with `{to}(...)`"), wrapped(expr.span, to))
            }
            _ if to.has(Traits::UNSIZED) => {
                error.note("an unsized parameter takes only the unsized array of a buffer")
            }
            _ => error,
        })
    }

    /// `expr` as a value of the same shape and type `to`. A known value must fit that type.
    pub(super) fn make_cast(&mut self, expr: Node<'a>, to: Ty<'a>, span: Span) -> Checked<Node<'a>> {
        if expr.ty == to {
            return Ok(expr);
        }
        let known = expr.known().unwrap_or(expr);
        Ok(match (known.kind, to.kind) {
            (ExprKind::Literal(value), TypeKind::Basic(shape)) => {
                let value = self.fit(value, shape.scalar, span)?;
                self.node(ExprKind::Literal(value), to, span)
            }
            (ExprKind::Constant(values), TypeKind::Basic(shape)) => {
                let values = values.iter().map(|&value| self.fit(value, shape.scalar, span));
                let values = values.collect::<Checked<Numbers>>()?;
                self.constant(&values, to, span)
            }
            (ExprKind::Construct(elements), TypeKind::Array(element, _)) if known.known().is_some() => {
                self.spend(to.slots as usize, span)?;
                let elements = elements.iter().map(|it| self.make_cast(it, element, span));
                let elements = elements.collect::<Checked<Vec<_>>>()?;
                self.node(ExprKind::Construct(self.arenas.nodes.alloc_slice_copy(&elements)), to, span)
            }
            (ExprKind::Cast(inner), _) if expr.ty.as_scalar().is_some_and(|it| it != it.concrete()) => {
                return self.make_cast(inner, to, span);
            }
            _ => self.node(ExprKind::Cast(expr), to, span),
        })
    }

    /// `value` as `scalar` holds it.
    pub(super) fn fit(&mut self, value: f64, scalar: Scalar, span: Span) -> Checked<f64> {
        scalar.represent(value).ok_or_else(|| self.out_of_range(value, scalar, span))
    }

    #[cold]
    fn out_of_range(&mut self, value: f64, scalar: Scalar, span: Span) -> Reported {
        let ((least, greatest), ty) = (scalar.range(), Ty::scalar(scalar));
        let shown = if value.abs() < 1e12 && value.fract() == 0.0 {
            value.to_string()
        } else {
            format!("{:?}", value as f32)
        };
        let message = format!("the value {shown} is out of range for `{ty}`");
        self.error(Code::OutOfRange, message, span, format!("{ty:#} holds {least} to {greatest}"))
    }

    /// A known scalar, vector or matrix.
    pub(super) fn constant(&self, values: &[f64], ty: Ty<'a>, span: Span) -> Node<'a> {
        match *values {
            [value] => self.node(ExprKind::Literal(value), ty, span),
            _ => self.node(ExprKind::Constant(self.arenas.nodes.alloc_slice_copy(values)), ty, span),
        }
    }

    /// The same expression with more marks.
    pub(super) fn marked(&self, expr: Node<'a>, marks: Marks) -> Node<'a> {
        self.arenas.nodes.alloc(Expr { marks: expr.marks | marks, ..*expr })
    }
}

/// The edits that put a constructor around an expression.
pub(super) fn wrapped(span: Span, ty: Ty) -> [(Span, String); 2] {
    [(span.before(), format!("{ty}(")), (span.after(), ")".to_owned())]
}
