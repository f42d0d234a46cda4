//! `base[index]` and `base.length()`

use sksl_syntax::{Code, Diagnostic, Span, ast};

use crate::generator::{IrGenerator, Node};
use crate::{Checked, ExprKind, Feature, Intrinsic, Scalar, Ty, fold};

impl<'a> IrGenerator<'a, '_> {
    pub(super) fn convert_index(
        &mut self,
        base: &ast::Expr,
        index: Option<&ast::Expr>,
        span: Span,
    ) -> Checked<Node<'a>> {
        if let Some(element) = self.as_type(base, None) {
            self.array_type_in_expression(element?, index, None, span)?;
            return Err(self.type_as_value(span));
        }
        let Some(index) = index else {
            return Err(self.error(
                Code::InvalidIndex,
                "the index is missing",
                span,
                "expected an index in `[]`",
            ));
        };
        let (base, mut index) = self.convert_pair(base, index)?;
        let Some((ty, _)) = base.ty.indexed() else {
            let message = format!("{:#} cannot be indexed", base.ty);
            return Err(self.advise(
                Code::InvalidIndex,
                message,
                base.span,
                "not an array, vector or matrix",
                "remove the index; the fields of a struct are selected with `.`",
            ));
        };
        if !index.ty.as_scalar().is_some_and(Scalar::is_integer) {
            index = self.coerce(index, Ty::scalar(Scalar::Int))?;
        }
        let (known, length) = (index.number(), base.ty.fixed_length());
        if self.allows(Feature::VulkanBuiltins) {
            self.check_resource_index(base, index)?;
        }
        if let Some(at) = known.filter(|&at| at < 0.0 || length.is_some_and(|length| at >= length.into())) {
            let label = length
                .map_or("must not be negative".to_owned(), |length| format!("must be 0 to {}", length - 1));
            return Err(self.report(
                Diagnostic::error(
                    Code::InvalidIndex,
                    format!("index {at} is out of range for `{}`", base.ty),
                )
                .primary(index.span, label)
                .secondary(base.span, format!("this is {:#}", base.ty)),
            ));
        }
        let selected = match known {
            Some(at) if base.ty.is_vector() => {
                return self.make_swizzle(base, [at as u8].into_iter().collect(), span);
            }
            Some(at) => self.select_known(base, at as usize, ty, span),
            None => None,
        };
        self.usable(selected.unwrap_or_else(|| self.node(ExprKind::Index(base, index), ty, span)))
    }

    /// `base.length()`, for something that can be indexed.
    pub(super) fn convert_length(&mut self, base: Node<'a>, span: Span) -> Checked<Node<'a>> {
        let int = Ty::scalar(Scalar::Int);
        match (base.ty.fixed_length(), base.ty.specialized_length) {
            (Some(length), _) => Ok(self.constant(&[length.into()], int, span)),
            (None, Some(number)) => {
                self.make_cast(self.program.stage.lengths[usize::from(number)], int, span)
            }
            (None, None) => Ok(self.node(
                ExprKind::Intrinsic(Intrinsic::ArrayLength, self.nodes.alloc([base])),
                int,
                span,
            )),
        }
    }

    /// The element or column of `base` at a known index, where that folds.
    fn select_known(&self, base: Node<'a>, at: usize, ty: Ty<'a>, span: Span) -> Option<Node<'a>> {
        match base.ty.shape() {
            None => self.select_argument(base, at),
            Some(_) if base.has_side_effects() => None,
            Some(shape) => {
                let rows = usize::from(shape.rows);
                let column = (0..rows).map(|row| fold::known_slot(base, at * rows + row));
                Some(self.constant(&column.collect::<Option<fold::Numbers>>()?, ty, span))
            }
        }
    }
}
