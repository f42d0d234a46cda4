//! `test ? then : otherwise`

use sksl_syntax::{BinaryOp, Code, Diagnostic, Span, ast};

use crate::generator::{IrGenerator, Node};
use crate::{Checked, ExprKind, Traits, Ty, fold};

impl<'a> IrGenerator<'a, '_> {
    pub(super) fn convert_ternary(
        &mut self,
        operands: &[&'a ast::Expr<'a>; 3],
        span: Span,
    ) -> Checked<Node<'a>> {
        let test = self.convert_as(operands[0], Ty::bool());
        let (then, otherwise) = self.convert_pair(operands[1], operands[2])?;
        let Some(ty) = then.ty.unify(otherwise.ty) else {
            let message = format!("the branches of `?:` are {:#} and {:#}", then.ty, otherwise.ty);
            let error = Diagnostic::error(Code::TypeMismatch, message)
                .primary(then.span, format!("`{}`", then.ty))
                .secondary(otherwise.span, format!("`{}`", otherwise.ty))
                .note("one must convert to the other");
            return Err(self.report(error));
        };
        if ty.is_void() || ty.as_opaque().is_some() || ty.has(Traits::ARRAY) {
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

    fn make_ternary(&self, test: Node<'a>, then: Node<'a>, otherwise: Node<'a>, span: Span) -> Node<'a> {
        let kind = match test.number() {
            Some(value) => return if value != 0.0 { then } else { otherwise },
            None if !fold::is_same_tree(then, otherwise) => {
                ExprKind::Ternary(self.arenas.nodes.alloc([test, then, otherwise]))
            }
            None if test.has_side_effects() => ExprKind::Binary(BinaryOp::Comma, test, then),
            None => return then,
        };
        self.node(kind, then.ty, span)
    }
}
