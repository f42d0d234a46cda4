//! `integer-division`
//!
//! Invariant: folding erases a division, so it is followed by its text. What it took part in is whatever
//! expression covers its span, and the nodes themselves carry nothing.

use sksl_syntax::edits::wrapped;
use sksl_syntax::{Lint, Span};

use super::{IrGenerator, Node};
use crate::{Scalar, Ty};

impl<'a> IrGenerator<'a, '_> {
    pub(super) fn record_truncation(&mut self, left: Node<'a>, right: Node<'a>, span: Span) {
        let literal =
            |operand: Node| operand.number().filter(|_| operand.ty == Ty::scalar(Scalar::IntLiteral));
        if let Some((a, b)) = literal(left).zip(literal(right)).filter(|(a, b)| a % b != 0.0) {
            self.unit.truncated_divisions.insert(span, (left.span, (a / b).trunc() + 0.0));
        }
    }

    /// Takes the divisions in the integer at `span`, which becomes a float, and warns unless that `is_intended`.
    #[inline]
    pub(super) fn check_truncations(&mut self, span: Span, is_intended: bool) {
        while let Some((&division, &(dividend, result))) =
            self.unit.truncated_divisions.range(span.before()..span.after()).next()
        {
            self.unit.truncated_divisions.remove(&division);
            if is_intended {
                continue;
            }
            let text = self.source(dividend);
            let is_decimal = text.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit())
                && !text.starts_with('0');
            let edits = if is_decimal {
                vec![(dividend.after(), ".0".to_owned())]
            } else {
                wrapped(dividend, "float").to_vec()
            };
            self.diagnostics.lint(Lint::IntegerDivision, |lint| {
                lint.message(format!("this divides integers, and gives {result}"))
                    .primary(division, "the remainder is lost before it becomes a float")
                    .suggest("make the dividend a float", edits)
            });
        }
    }
}
