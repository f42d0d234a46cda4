//! `test ? then : otherwise`

use sksl_syntax::{BinaryOp, Code, Diagnostic, Span, ast};

use crate::generator::coercion::{cast, converts_in_glsl};
use crate::generator::{IrGenerator, Node};
use crate::{Checked, ExprKind, Feature, Traits, Ty, fold};

impl<'a> IrGenerator<'a, '_> {
    pub(super) fn convert_ternary(&mut self, operands: &[&ast::Expr; 3], span: Span) -> Checked<Node<'a>> {
        let test = self.convert_as(operands[0], Ty::bool());
        let (mut then, mut otherwise) = self.convert_pair(operands[1], operands[2])?;
        if self.allows(Feature::Promotion) {
            (then, otherwise) = (self.promote(then, otherwise.ty)?, self.promote(otherwise, then.ty)?);
        }
        let Some(ty) = then.ty.unify(otherwise.ty) else {
            let message = format!("the branches of `?:` are {:#} and {:#}", then.ty, otherwise.ty);
            let error = Diagnostic::error(Code::TypeMismatch, message)
                .primary(then.span, format!("`{}`", then.ty))
                .secondary(otherwise.span, format!("`{}`", otherwise.ty));
            let mut pairs = [(then, otherwise.ty), (otherwise, then.ty)].into_iter();
            return Err(self.report(match pairs.find(|&(from, to)| converts_in_glsl(from.ty, to)) {
                Some((integer, to)) => error.safe_fix(
                    format!("convert the integer with `{to}(...)`"),
                    cast(self.unit.source, integer.span, to),
                ),
                None => error.help("convert one to the type of the other with a constructor"),
            }));
        };
        if ty.is_void()
            || ty.without_array().as_opaque().is_some()
            || ty.has(Traits::ARRAY) && !self.allows(Feature::GlslArrays)
        {
            let error = Diagnostic::error(
                Code::InvalidOperands,
                format!("`?:` cannot choose between values of type `{ty}`"),
            )
            .primary(span, "its branches cannot be `void` or opaque, nor hold arrays")
            .help("use `if` and `else`");
            return Err(self.report(error));
        }
        let (then, otherwise) = (self.coerce(then, ty), self.coerce(otherwise, ty));
        Ok(self.make_ternary(test?, then?, otherwise?, span))
    }

    fn make_ternary(&mut self, test: Node<'a>, then: Node<'a>, otherwise: Node<'a>, span: Span) -> Node<'a> {
        if let Some(value) = test.number() {
            return if value != 0.0 { then } else { otherwise };
        }
        let folded = match (then.number(), otherwise.number()) {
            _ if fold::is_same_tree(then, otherwise) => {
                let after_test = || self.node(ExprKind::Binary(BinaryOp::Comma, test, then), then.ty, span);
                let folded = if test.has_side_effects() { after_test() } else { then };
                self.newer_fold(Feature::SameBranchFolding, folded, span)
            }
            _ if then.ty == Ty::bool() => self
                .as_logic(test, then, otherwise, span)
                .and_then(|folded| self.newer_fold(Feature::BoolTernaryFolding, folded, span)),
            (Some(1.0), Some(0.0)) => Some(self.node(ExprKind::Cast(test), then.ty, span)),
            _ => None,
        };
        let whole = || self.node(ExprKind::Ternary(self.nodes.alloc([test, then, otherwise])), then.ty, span);
        folded.unwrap_or_else(whole)
    }

    /// A choice between `bool`s as `&&`, `||` or `!`, if its known branches allow that.
    fn as_logic(
        &mut self,
        test: Node<'a>,
        then: Node<'a>,
        otherwise: Node<'a>,
        span: Span,
    ) -> Option<Node<'a>> {
        Some(match (then.number(), otherwise.number()) {
            (_, Some(0.0)) => self.make_binary(BinaryOp::And, test, then, Ty::bool(), span),
            (Some(1.0), _) => self.make_binary(BinaryOp::Or, test, otherwise, Ty::bool(), span),
            (Some(0.0), Some(1.0)) => self.make_not(test, span),
            _ => return None,
        })
    }
}
