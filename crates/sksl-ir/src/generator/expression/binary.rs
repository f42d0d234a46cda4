//! Binary operators.

use sksl_syntax::{BinaryOp, Code, Diagnostic, Reported, Span, ast};

use crate::generator::coercion::{cast, converts_in_glsl};
use crate::generator::{IrGenerator, Node};
use crate::{Checked, ExprKind, Feature, Scalar, Shape, Traits, Ty, fold};

/// The types to which an operator's operands are coerced, and that of its result.
pub(super) struct Typing<'a> {
    pub left: Ty<'a>,
    pub right: Ty<'a>,
    pub result: Ty<'a>,
}

/// Types `left op right`. In a compound assignment only the right operand may be converted.
pub(super) fn type_operator<'a>(
    op: BinaryOp,
    left: Node<'a>,
    right: Node<'a>,
    assigns: bool,
) -> Option<Typing<'a>> {
    // An integer literal counts as having the type of an integer on the other side.
    let is_integer = |expr: Node| expr.ty.as_scalar().is_some_and(|scalar| scalar.is_integer());
    let seen_as = |this: Node<'a>, other: Node<'a>| match this.kind {
        ExprKind::Literal(_) if is_integer(this) && is_integer(other) => other.ty,
        _ => this.ty,
    };
    let (left, right) = (seen_as(left, right), seen_as(right, left));
    let both = |ty: Ty<'a>| Typing { left: ty, right: ty, result: Ty::bool() };
    let is_opaque = left.as_opaque().or(right.as_opaque()).or(left.as_handle()).is_some();
    match op {
        BinaryOp::Comma => (!is_opaque).then_some(Typing { left, right, result: right }),
        _ if op.is_equality() => left.unify(right).filter(|ty| !ty.is_void() && !is_opaque).map(both),
        _ if op.is_logical() => (left == Ty::bool() && right == left).then(|| both(left)),
        _ => type_arithmetic(op, left, right, assigns),
    }
}

fn type_arithmetic<'a>(op: BinaryOp, left: Ty<'a>, right: Ty<'a>, assigns: bool) -> Option<Typing<'a>> {
    let (a, b) = (left.shape()?, right.shape()?);
    let scalar = match a.scalar {
        _ if left.has(Traits::BOOL) => return None,
        same if same == b.scalar => same,
        target if assigns => b.scalar.cost_to(target).map(|_| target)?,
        _ => Ty::scalar(a.scalar).unify(Ty::scalar(b.scalar))?.as_scalar()?,
    };
    let (left, right) = (a.with_scalar(scalar), b.with_scalar(scalar));
    let result = match op {
        _ if op.is_integral() && !scalar.is_integer() => return None,
        _ if op.is_ordering() => (a.is_scalar() && b.is_scalar()).then(Ty::bool)?,
        BinaryOp::Mul if fold::is_matrix_product(a, b) && a.is_vector() => {
            (a.rows == b.rows).then(|| Ty::vector(scalar, b.columns))?
        }
        BinaryOp::Mul if fold::is_matrix_product(a, b) => {
            (a.columns == b.rows).then(|| Ty::matrix(scalar, b.columns, a.rows))?
        }
        _ if b.is_scalar() || a.same_size(b) => left,
        _ if a.is_scalar() => right,
        _ => return None,
    };
    (!assigns || result == left).then_some(Typing { left, right, result })
}

impl<'a> IrGenerator<'a, '_> {
    pub(super) fn convert_binary(
        &mut self,
        op: BinaryOp,
        left: &ast::Expr,
        right: &ast::Expr,
        span: Span,
    ) -> Checked<Node<'a>> {
        let (mut left, mut right) = self.convert_operands(op, left, right)?;
        if self.allows(Feature::Promotion) {
            (left, right) = self.promote_operands(op, false, left, right)?;
        }
        let typing = type_operator(op, left, right, false);
        let typing = typing.ok_or_else(|| self.invalid_operands(op, false, left, right, span))?;
        self.check_strict_operator(Some(op), false, [left, right], span)?;
        if op == BinaryOp::Comma && (left.ty.has(Traits::ARRAY) || right.ty.has(Traits::ARRAY)) {
            return Err(self.invalid_operands(op, false, left, right, span));
        }
        let (left, right) = (self.coerce(left, typing.left), self.coerce(right, typing.right));
        let (left, right) = (left?, right?);
        self.check_right_operand(op, left, right)?;
        if op == BinaryOp::Div {
            self.record_truncation(left, right, span);
        }
        if op.is_equality() && left.ty.has(Traits::VARYINGS) {
            self.program.whole_varyings.get_or_insert(span);
        }
        if op.is_equality() && left.ty.shape().is_none() && left.foldable().and(right.foldable()).is_some() {
            self.spend(left.ty.slots as usize, span)?;
        }
        Ok(self.make_binary(op, left, right, typing.result, span))
    }

    fn convert_operands(
        &mut self,
        op: BinaryOp,
        left: &ast::Expr,
        right: &ast::Expr,
    ) -> Checked<(Node<'a>, Node<'a>)> {
        if !matches!(op, BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul | BinaryOp::Div) {
            return self.convert_pair(left, right);
        }
        // A literal reports nothing, so it can wait for the type of the other side.
        let is_swapped = matches!(left.kind, ast::ExprKind::Int(_) | ast::ExprKind::Float(_));
        let (first, second) = if is_swapped { (right, left) } else { (left, right) };
        let first = self.convert_expr(first);
        let second = self.convert_like(second, first.ok().map(|operand| operand.ty));
        if is_swapped { Ok((second?, first?)) } else { Ok((first?, second?)) }
    }

    /// Gives both operands the components that GLSL would. A shift has the type of its left side.
    pub(super) fn promote_operands(
        &mut self,
        op: BinaryOp,
        assigns: bool,
        left: Node<'a>,
        right: Node<'a>,
    ) -> Checked<(Node<'a>, Node<'a>)> {
        let integers = |operand: Node| operand.ty.shape().filter(|shape| shape.scalar.is_integer());
        Ok(match (op, integers(left).zip(integers(right))) {
            (BinaryOp::Comma, _) => (left, right),
            (BinaryOp::Shl | BinaryOp::Shr, Some((shifted, count))) if count.scalar != Scalar::IntLiteral => {
                let scalar = shifted.scalar.concrete();
                let left = self.make_cast(left, shifted.with_scalar(scalar), left.span)?;
                (left, self.make_cast(right, count.with_scalar(scalar), right.span)?)
            }
            _ if assigns => (left, self.promote(right, left.ty)?),
            _ => (self.promote(left, right.ty)?, self.promote(right, left.ty)?),
        })
    }

    /// The errors that folding raises: a known zero as a divisor, and a known shift out of range.
    pub(super) fn check_right_operand(
        &mut self,
        op: BinaryOp,
        left: Node<'a>,
        right: Node<'a>,
    ) -> Checked<()> {
        match op {
            BinaryOp::Div | BinaryOp::Rem
                if (0..right.ty.slots as usize).any(|slot| fold::known_slot(right, slot) == Some(0.0)) =>
            {
                let label = if right.ty.slots == 1 { "this is zero" } else { "a component of this is zero" };
                Err(self.advise(
                    Code::DivisionByZero,
                    "division by zero",
                    right.span,
                    label,
                    "Skia folds constants first; divide by something \
                     that cannot be zero, such as `max(x, 1e-6)`",
                ))
            }
            BinaryOp::Shl | BinaryOp::Shr if left.number().is_some() => match right.number() {
                Some(count) if !(0.0..=31.0).contains(&count) => Err(self.error(
                    Code::OutOfRange,
                    format!("cannot shift by {count}"),
                    right.span,
                    "integers have 32 bits, so this must be 0 to 31",
                )),
                _ => Ok(()),
            },
            _ => Ok(()),
        }
    }

    pub(super) fn make_binary(
        &mut self,
        op: BinaryOp,
        left: Node<'a>,
        right: Node<'a>,
        ty: Ty<'a>,
        span: Span,
    ) -> Node<'a> {
        let has_matrix = || [left, right].iter().any(|side| side.ty.shape().is_some_and(Shape::is_matrix));
        let folded = match (left.foldable(), right.foldable(), ty.shape()) {
            _ if op == BinaryOp::Comma => self.older_comma(left, right, span),
            (Some(left), Some(right), Some(shape)) => {
                let value =
                    fold::binary(op, left, right, shape).map(|values| self.constant(&values, ty, span));
                match value {
                    Some(product) if shape.is_vector() && has_matrix() => {
                        self.newer_fold(Feature::MatrixVectorFolding, product, span)
                    }
                    None if self.allows(Feature::Wrapping) => {
                        fold::wrapping(op, left, right, shape).map(|values| self.constant(&values, ty, span))
                    }
                    None if op == BinaryOp::Sub && shape.scalar.is_unsigned() => {
                        self.note_unsigned_underflow(span);
                        None
                    }
                    _ => value,
                }
            }
            (None, None, _) if op.is_equality() && fold::is_same_tree(left, right) => {
                Some(self.constant(&[f64::from(op == BinaryOp::Equal)], ty, span))
            }
            (None, None, _) => None,
            _ => match self.apply_identity(op, left, right, ty, span) {
                Some(simpler) if has_matrix() => self.newer_fold(Feature::MatrixIdentities, simpler, span),
                simpler => simpler,
            },
        };
        folded.unwrap_or_else(|| self.node(ExprKind::Binary(op, left, right), ty, span))
    }

    #[cold]
    pub(super) fn invalid_operands(
        &mut self,
        op: BinaryOp,
        assigns: bool,
        left: Node<'a>,
        right: Node<'a>,
        span: Span,
    ) -> Reported {
        let text = format!("{}{}", op.text(), if assigns { "=" } else { "" });
        let message = format!("`{text}` cannot be applied to `{}` and `{}`", left.ty, right.ty);
        // Point at the operator, unless that is on a later line than the expression starts on.
        let found = self.source(Span { start: left.span.end, end: right.span.start }).find(&text);
        let operator = found.map(|at| left.span.end as usize + at).map(|at| Span::new(at, at + text.len()));
        let place = operator.filter(|operator| !self.source(span.before().to(*operator)).contains('\n'));
        let error = Diagnostic::error(Code::InvalidOperands, message)
            .primary(place.unwrap_or(span), "")
            .secondary(left.span, format!("`{}`", left.ty))
            .secondary(right.span, format!("`{}`", right.ty));
        self.report(self.advise_on_operands(error, op, assigns, left, right))
    }

    fn advise_on_operands(
        &self,
        error: Diagnostic,
        op: BinaryOp,
        assigns: bool,
        left: Node<'a>,
        right: Node<'a>,
    ) -> Diagnostic {
        let Some((a, b)) = left.ty.shape().zip(right.ty.shape()) else {
            return error.help(match op {
                BinaryOp::Comma => "make them two statements",
                BinaryOp::Equal | BinaryOp::NotEqual => {
                    "only values of one type can be compared, and children and resources not at all"
                }
                _ => "operators work on scalars, vectors and matrices; select an element or a field",
            });
        };
        let has_float = a.scalar.is_float() || b.scalar.is_float();
        let is_product = op == BinaryOp::Mul && (a.is_matrix() || b.is_matrix());
        let (as_left, as_right) = (b.with_scalar(a.scalar.concrete()), a.with_scalar(b.scalar.concrete()));
        let fits = |a: Shape, b: Shape| {
            a.same_size(b) || !op.is_equality() && (b.is_scalar() || a.is_scalar() && !assigns || is_product)
        };
        let convert = |error: Diagnostic, integer: Node, to: Ty| {
            let note = if to.has(Traits::INTEGER) {
                "signed integers never become unsigned implicitly"
            } else {
                "integers never convert to floats implicitly"
            };
            error.note(note).safe_fix(
                format!("convert the integer with `{to}(...)`"),
                cast(self.unit.source, integer.span, to),
            )
        };
        let needs = |operand: Node<'a>, to: Ty<'a>| {
            operand.ty.cost_to(to).is_none() && converts_in_glsl(operand.ty, to)
        };
        match op {
            _ if op.is_logical() && (a.is_vector() || b.is_vector()) => {
                error.help("reduce a vector with `any(...)` or `all(...)` first")
            }
            _ if op.is_logical() => error.help("both sides must be `bool`; compare a number with `!= 0`"),
            _ if left.ty.has(Traits::BOOL) || right.ty.has(Traits::BOOL) => error
                .help("combine `bool`s with `&&`, `||` and `^^`, or make a number of one with `float(...)`"),
            BinaryOp::Rem if has_float => error.help("use `mod(x, y)` on floats"),
            BinaryOp::BitXor if has_float && !assigns => error.help("for a power, use `pow(x, y)`"),
            _ if op.is_integral() && has_float => {
                error.help("this operator works on integers; convert with `int(...)`")
            }
            _ if op.is_ordering() && !(a.is_scalar() && b.is_scalar()) => {
                error.help("compare vectors with `lessThan` and its relatives")
            }
            _ if fits(a, b) && needs(right, as_left) => convert(error, right, as_left),
            _ if fits(a, b) && needs(left, as_right) && !assigns => convert(error, left, as_right),
            _ if assigns && a.scalar.cost_to(b.scalar).is_none() && b.scalar.cost_to(a.scalar).is_none() => {
                error.help(format!(
                    "the result must be {:#}; convert the right side with `{as_left}(...)`",
                    left.ty
                ))
            }
            _ if is_product => error.help(
                "the left side needs as many columns as the right side has rows, and `*=` must keep the size",
            ),
            _ => error.help(
                "make the sizes agree: select components with a swizzle, or add some with a constructor",
            ),
        }
    }
}
