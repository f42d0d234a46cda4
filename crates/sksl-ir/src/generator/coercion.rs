//! Implicit conversions, and the casts that they and constructors make.

use sksl_syntax::edits::{is_primary, wrapped};
use sksl_syntax::{Code, Diagnostic, Lint, Reported, Span};

use super::{IrGenerator, Node};
use crate::expr::Marks;
use crate::fold::Numbers;
use crate::types::Cost;
use crate::{Checked, Expr, ExprKind, Feature, Scalar, Traits, Ty, TypeKind};

impl<'a> IrGenerator<'a, '_> {
    /// Converts `expr` to `to` implicitly.
    #[inline(always)]
    pub(super) fn coerce(&mut self, expr: Node<'a>, to: Ty<'a>) -> Checked<Node<'a>> {
        if expr.ty == to { Ok(expr) } else { self.coerce_other(expr, to) }
    }

    /// The same, for a type that `what` at `place` asks for.
    #[inline]
    pub(super) fn coerce_for(
        &mut self,
        expr: Node<'a>,
        to: Ty<'a>,
        place: Span,
        what: &str,
    ) -> Checked<Node<'a>> {
        if expr.ty != to && self.cost(expr.ty, to.checked()?).is_none() {
            return Err(self.report(self.mismatch(expr, to).secondary(place, format!("{what} is {to:#}"))));
        }
        self.coerce(expr, to)
    }

    #[inline]
    fn cost(&self, from: Ty<'a>, to: Ty<'a>) -> Option<Cost> {
        from.conversion_to(to, self.allows(Feature::Promotion))
    }

    /// `expr` with the components of `other`, where only GLSL would convert it to those.
    pub(super) fn promote(&mut self, expr: Node<'a>, other: Ty<'a>) -> Checked<Node<'a>> {
        let Some((from, to)) = expr.ty.shape().zip(other.shape()) else { return Ok(expr) };
        let promoted = from.with_scalar(if to.scalar.is_float() { Scalar::Float } else { Scalar::Uint });
        match from.scalar.cost_to(to.scalar).or(to.scalar.cost_to(from.scalar)) {
            None if converts_in_glsl(expr.ty, from.with_scalar(to.scalar)) => {
                self.make_cast(expr, promoted, expr.span)
            }
            _ => Ok(expr),
        }
    }

    fn coerce_other(&mut self, expr: Node<'a>, to: Ty<'a>) -> Checked<Node<'a>> {
        let Some(cost) = self.cost(expr.ty, to.checked()?) else {
            return Err(self.report(self.mismatch(expr, to)));
        };
        if cost.narrows() && !self.allows(Feature::ImplicitNarrowing) {
            let source = self.unit.source;
            self.diagnostics.lint(Lint::Narrowing, |lint| {
                lint.message(format!("implicit conversion from `{}` to `{to}` may lose precision", expr.ty))
                    .primary(expr.span, format!("this is {:#}", expr.ty))
                    .safe_fix(format!("convert it with `{to}(...)`"), cast(source, expr.span, to))
            });
        }
        self.make_cast(expr, to, expr.span)
    }

    #[cold]
    fn mismatch(&self, expr: Node<'a>, to: Ty<'a>) -> Diagnostic {
        let error = Diagnostic::error(Code::TypeMismatch, format!("expected `{to}`, found `{}`", expr.ty))
            .primary(expr.span, format!("this is {:#}", expr.ty));
        let (convert, edits) =
            (format!("convert it with `{to}(...)`"), cast(self.unit.source, expr.span, to));
        match (expr.ty.shape(), to.shape()) {
            _ if converts_in_glsl(expr.ty, to) => error.safe_fix(convert, edits),
            (Some(from), _) if to == Ty::bool() && from.is_vector() && from.scalar == Scalar::Bool => error
                .suggest("ask whether `all(...)` components hold, or `any(...)`", wrapped(expr.span, "all")),
            (Some(from), Some(shape))
                if from.same_size(shape) || from.is_scalar() || from.is_matrix() && shape.is_matrix() =>
            {
                error.suggest(convert, edits)
            }
            (Some(from), Some(shape)) if from.is_vector() && !shape.is_matrix() && shape.rows < from.rows => {
                let mask = &"xyz"[..shape.slots()];
                error.help(format!("select the components that you want, as with `.{mask}`"))
            }
            (Some(from), Some(shape)) if from.is_vector() && shape.is_vector() => {
                let filling = ["0, ", "1"][2 - usize::from(shape.rows - from.rows)..].concat();
                error.suggest(
                    format!("add the missing components: `{to}(..., {filling})`"),
                    [(expr.span.before(), format!("{to}(")), (expr.span.after(), format!(", {filling})"))],
                )
            }
            _ if to == Ty::unavailable() => error
                .message("an effect cannot pass a texture to a function")
                .help("remove the parameter, and name the child itself in the function"),
            _ if to.has(Traits::UNSIZED) => {
                error.note("an unsized parameter takes only the unsized array of a buffer")
            }
            _ if expr.ty.is_void() => error.help("this call gives no value; make it a statement of its own"),
            _ if to.is_array() || expr.ty.is_array() => {
                error.help("an array converts only to one of the same length; index it to get an element")
            }
            _ if !expr.ty.fields().is_empty() => error
                .help("structs never convert; select a field, or construct the other type from the fields"),
            _ if to.as_opaque().is_some() || expr.ty.as_opaque().is_some() => {
                error.note("children, textures and samplers never convert")
            }
            _ => error.help(format!("build {to:#} from its parts with `{to}(...)`")),
        }
    }

    /// `expr` as a value of the same shape and type `to`. A known value must fit that type.
    pub(super) fn make_cast(&mut self, expr: Node<'a>, to: Ty<'a>, span: Span) -> Checked<Node<'a>> {
        if expr.ty == to {
            return Ok(expr);
        }
        let known = expr.known().unwrap_or(expr);
        Ok(match (known.kind, to.kind) {
            (ExprKind::Literal(value), TypeKind::Basic(shape)) => {
                if expr.ty.as_scalar() == Some(Scalar::IntLiteral) {
                    self.check_truncations(expr.span, !shape.scalar.is_float());
                }
                let value = self.fit_from(expr.ty, value, shape.scalar, span)?;
                self.node(ExprKind::Literal(value), to, span)
            }
            (ExprKind::Constant(values), TypeKind::Basic(shape)) => {
                let values = values.iter().map(|&value| self.fit_from(expr.ty, value, shape.scalar, span));
                let values = values.collect::<Checked<Numbers>>()?;
                self.marked(self.constant(&values, to, span), known.form() & Marks::DIAGONAL)
            }
            (ExprKind::Construct(elements), TypeKind::Array(element, _)) if known.foldable().is_some() => {
                self.spend(to.slots as usize, span)?;
                let elements = elements.iter().map(|value| self.make_cast(value, element, span));
                let elements = elements.collect::<Checked<Vec<_>>>()?;
                self.node(ExprKind::Construct(self.nodes.copy(&elements)), to, span)
            }
            (ExprKind::Cast(inner), _)
                if expr.ty.as_scalar().is_some_and(|scalar| scalar != scalar.concrete()) =>
            {
                return self.make_cast(inner, to, span);
            }
            _ => self.node(ExprKind::Cast(expr), to, span),
        })
    }

    /// `value` as `scalar` holds it.
    pub(super) fn fit(&mut self, value: f64, scalar: Scalar, span: Span) -> Checked<f64> {
        scalar.represent(value).ok_or_else(|| self.out_of_range(value, scalar, span))
    }

    /// The same for a value that comes `from` this type. With the Vulkan extension an integer wraps round.
    #[inline]
    pub(super) fn fit_from(&mut self, from: Ty<'a>, value: f64, scalar: Scalar, span: Span) -> Checked<f64> {
        let wraps = self.allows(Feature::Wrapping) && from.has(Traits::INTEGER);
        wraps.then(|| scalar.wrap(value as i64)).flatten().map_or_else(|| self.fit(value, scalar, span), Ok)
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
        let advice = match scalar {
            Scalar::Half => "use `float`",
            _ if scalar.is_unsigned() && value < 0.0 => "use a signed type",
            Scalar::Short | Scalar::Ushort => "use a 32-bit integer",
            _ => "use a smaller value, or a type that holds it",
        };
        self.advise(Code::OutOfRange, message, span, format!("{ty:#} holds {least} to {greatest}"), advice)
    }

    /// A known scalar, vector or matrix.
    pub(super) fn constant(&self, values: &[f64], ty: Ty<'a>, span: Span) -> Node<'a> {
        match *values {
            [value] => self.node(ExprKind::Literal(value), ty, span),
            _ => self.node(ExprKind::Constant(self.nodes.copy(values)), ty, span),
        }
    }

    /// The same expression with more marks.
    pub(super) fn marked(&self, expr: Node<'a>, marks: Marks) -> Node<'a> {
        if marks.is_empty() { expr } else { self.nodes.alloc(Expr { marks: expr.marks | marks, ..*expr }) }
    }
}

/// Whether GLSL and the first SkSL converted `from` to `to` by themselves, as today's does not.
pub(super) fn converts_in_glsl<'a>(from: Ty<'a>, to: Ty<'a>) -> bool {
    from.promotion_to(to).is_some()
}

/// The edits that put a constructor around the expression at `span`, in its own parentheses if it has any.
pub(super) fn cast(source: &str, span: Span, ty: Ty) -> Vec<(Span, String)> {
    let text = &source[span.range()];
    let is_group = text.starts_with('(')
        && text.ends_with(')')
        && text.len() < 200
        && !text.contains(',')
        && is_primary(text);
    let touches_word = source[..span.start as usize].ends_with(|c: char| c.is_ascii_alphanumeric());
    if is_group && !touches_word { vec![(span.before(), ty.to_string())] } else { wrapped(span, ty).to_vec() }
}
