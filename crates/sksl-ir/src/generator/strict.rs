//! What strict ES2 mode lacks, and how to do without it.
//!
//! Invariant: the advice is the ES2 way. `#version 300` comes last, since Android cannot run it.

use std::fmt::Display;

use sksl_syntax::edits::{as_operand, is_primary};
use sksl_syntax::{BinaryOp, Code, Diagnostic, Reported, Span, scan};

use super::{IrGenerator, Node};
use crate::{Checked, Feature, Intrinsic, Traits, Ty, analysis};

/// An expression in ES2. `$0` stands for the first operand, and `#0` for it in any parentheses that it needs.
struct Rewrite {
    template: String,
    /// Whether it has the same value for all operands.
    is_exact: bool,
}

fn exact(template: impl Into<String>) -> Option<Rewrite> {
    Some(Rewrite { template: template.into(), is_exact: true })
}

fn approximate(template: impl Into<String>) -> Option<Rewrite> {
    Some(Rewrite { template: template.into(), is_exact: false })
}

pub(super) fn strict_error(feature: impl Display, span: Span, advice: &str) -> Diagnostic {
    let message = format!("{feature} is not available in strict ES2 mode");
    analysis::explain_strict_mode(
        Diagnostic::error(Code::StrictFeature, message).primary(span, "not in ES2").help(advice),
    )
}

/// Advice and a rewrite for a call of the ES3 form of `intrinsic`, whose first argument is a `ty`.
fn es2_replacement(intrinsic: Intrinsic, ty: Ty, count: usize) -> (&'static str, Option<Rewrite>) {
    use Intrinsic::*;
    const ON_INTEGERS: &str = "ES2 has it only for floats; compare integers with `?:`, or convert them";
    const HYPERBOLIC: &str = "build it from `exp` and `log`";
    let through_floats = || {
        let float = ty.shape()?.with_scalar(crate::Scalar::Float);
        let arguments: Vec<_> = (0..count).map(|at| format!("{float}(${at})")).collect();
        approximate(format!("{ty}({}({}))", intrinsic.name(), arguments.join(", ")))
    };
    match intrinsic {
        Min | Max | Clamp | Abs | Sign if ty.slots > 1 => (ON_INTEGERS, through_floats()),
        Min => (ON_INTEGERS, exact("#0 < #1 ? #0 : #1")),
        Max => (ON_INTEGERS, exact("#0 > #1 ? #0 : #1")),
        Clamp => (ON_INTEGERS, exact("#0 < #1 ? #1 : #0 > #2 ? #2 : #0")),
        Abs => (ON_INTEGERS, exact("#0 < 0 ? -#0 : #0")),
        Sign => (ON_INTEGERS, exact("int(sign(float($0)))")),
        // GLSL lets a half go either way.
        Round => ("add a half and take the `floor`", exact("floor(#0 + 0.5)")),
        RoundEven => {
            ("add a half and take the `floor`, which rounds halves up", approximate("floor(#0 + 0.5)"))
        }
        Trunc => ("take the `floor` of the magnitude", exact("sign($0) * floor(abs($0))")),
        // Beyond 10 the result is 1, and the exponential could overflow.
        Tanh => (HYPERBOLIC, exact("1.0 - 2.0 / (exp(2.0 * min($0, 10.0)) + 1.0)")),
        Sinh => (HYPERBOLIC, exact("0.5 * (exp($0) - exp(-#0))")),
        Cosh => (HYPERBOLIC, exact("0.5 * (exp($0) + exp(-#0))")),
        Asinh => (HYPERBOLIC, exact("sign($0) * log(abs($0) + sqrt(#0 * #0 + 1.0))")),
        Acosh => (HYPERBOLIC, exact("log(#0 + sqrt(#0 * #0 - 1.0))")),
        Atanh => (HYPERBOLIC, exact("0.5 * log((1.0 + #0) / (1.0 - #0))")),
        DFdx | DFdy | Fwidth => (
            "work out how much the value changes over one pixel: for `coords / size` that is `1.0 / size`; \
             or take the difference from its value at `coords + float2(1, 0)`",
            None,
        ),
        Mix => ("convert the selector to floats, which then blend by 0 or 1", None),
        Transpose => ("multiply from the other side: `v * m` is `transpose(m) * v`", None),
        Determinant => ("write it out; for a `float3x3` it is `dot(m[0], cross(m[1], m[2]))`", None),
        OuterProduct => ("build the columns: `a * b.x`, `a * b.y`, and so on", None),
        Modf => ("use `floor` and `fract`", None),
        IsNan | IsInf => ("ES2 promises no NaN or infinity; test the operands before you divide", None),
        _ => ("ES2 cannot work on bits; compute with floats, as in a `fract(sin(x) * 43758.5)` hash", None),
    }
}

impl<'a> IrGenerator<'a, '_> {
    /// Whether a local variable hides one of the names in `code`, which a fix would put here.
    fn hides_a_name_of(&self, code: &str) -> bool {
        let mut names = scan(code, 0).filter_map(|piece| self.unit.names.find(piece.text));
        names.any(|name| self.unit.symbols.is_local(name))
    }

    /// Refuses a `feature` of `#version 300` in strict mode. `what` names its use, and `advice` says how to do without it.
    pub(super) fn require(
        &mut self,
        feature: Feature,
        what: impl Display,
        span: Span,
        advice: &str,
    ) -> Checked<()> {
        if self.allows(feature) { Ok(()) } else { Err(self.report(strict_error(what, span, advice))) }
    }

    /// The rules of strict mode for `left op right`, or for an assignment.
    #[inline]
    pub(super) fn check_strict_operator(
        &mut self,
        op: Option<BinaryOp>,
        assigns: bool,
        operands: [Node<'a>; 2],
        span: Span,
    ) -> Checked<()> {
        match op {
            Some(op) if op.is_integral() && !self.allows(Feature::IntegerOperators) => {
                Err(self.integral_operator(op, assigns, operands, span))
            }
            _ if operands[0].ty.has(Traits::ARRAY) => self.require(
                Feature::ArrayValues,
                "an operator on arrays, or on structs with arrays,",
                span,
                "work on one element at a time",
            ),
            _ => Ok(()),
        }
    }

    #[cold]
    fn integral_operator(
        &mut self,
        op: BinaryOp,
        assigns: bool,
        operands: [Node<'a>; 2],
        span: Span,
    ) -> Reported {
        let known = operands[1]
            .number()
            .filter(|value| (0.0..f64::from(1 << 30)).contains(value))
            .map(|value| value as u32);
        let (advice, rewrite) = match (op, known) {
            (BinaryOp::Rem, _) => (
                "the remainder of integers is `a - b * (a / b)`; floats have `mod(a, b)`",
                exact("#0 - #1 * (#0 / #1)"),
            ),
            (BinaryOp::Shl, count @ (None | Some(..=30))) => {
                ("multiply by a power of two", count.and_then(|count| exact(format!("#0 * {}", 1 << count))))
            }
            (BinaryOp::Shr, count @ (None | Some(..=30))) => (
                "divide by a power of two, which is the same unless the value is negative",
                count.and_then(|count| approximate(format!("#0 / {}", 1 << count))),
            ),
            (BinaryOp::BitAnd, Some(mask)) if (mask + 1).is_power_of_two() => (
                "take the remainder by a power of two, which is the same unless the value is negative",
                approximate(format!("#0 - {0} * (#0 / {0})", mask + 1)),
            ),
            _ => ("keep flags in `bool` variables, and take bits apart by dividing by powers of two", None),
        };
        let rewrite = rewrite.map(|rewrite| Rewrite {
            template: if assigns { format!("$0 = {}", rewrite.template) } else { rewrite.template },
            ..rewrite
        });
        let error =
            strict_error(format_args!("`{}{}`", op.text(), if assigns { "=" } else { "" }), span, advice);
        self.report_rewritten(error, rewrite, &operands, span)
    }

    pub(super) fn check_strict_complement(&mut self, operand: Node<'a>, span: Span) -> Checked<()> {
        if self.allows(Feature::IntegerOperators) {
            return Ok(());
        }
        Err(self.report_rewritten(
            strict_error("`~`", span, "subtract from -1"),
            exact("-1 - #0"),
            &[operand],
            span,
        ))
    }

    /// Reports a `call` that fits only a signature of `#version 300`.
    #[cold]
    pub(super) fn es3_call(
        &mut self,
        intrinsic: Intrinsic,
        call: &str,
        arguments: &[Node<'a>],
        span: Span,
    ) -> Reported {
        let (advice, rewrite) = es2_replacement(intrinsic, arguments[0].ty, arguments.len());
        self.report_rewritten(strict_error(format_args!("`{call}`"), span, advice), rewrite, arguments, span)
    }

    fn report_rewritten(
        &mut self,
        error: Diagnostic,
        rewrite: Option<Rewrite>,
        operands: &[Node<'a>],
        span: Span,
    ) -> Reported {
        let uses = |template: &str, at: usize| {
            ['$', '#'].map(|mark| template.matches(&format!("{mark}{at}")).count()).iter().sum::<usize>()
        };
        let repeats_effect = |rewrite: &Rewrite| {
            operands
                .iter()
                .enumerate()
                .any(|(at, operand)| operand.has_side_effects() && uses(&rewrite.template, at) > 1)
        };
        let Some(Rewrite { template, is_exact }) = rewrite.filter(|rewrite| {
            !repeats_effect(rewrite)
                && !self.hides_a_name_of(&rewrite.template)
                && !self.diagnostics.is_full()
        }) else {
            return self.report(error);
        };
        let (mut text, mut rest) = (String::new(), template.chars());
        while let Some(c) = rest.next() {
            let mut operand = || {
                self.source(
                    operands[rest.next().and_then(|digit| digit.to_digit(10)).unwrap_or(0) as usize].span,
                )
            };
            match c {
                '$' => text += operand(),
                '#' => text += &as_operand(operand()),
                _ => text.push(c),
            }
        }
        let (before, after) = self.unit.source.split_at(span.start as usize);
        let (before, after) = (before.trim_end(), after[span.range().len()..].trim_start());
        let is_called = self.source(span).starts_with('(') && before.ends_with(|c: char| c.is_alphanumeric());
        let opens = before.ends_with(['(', '[', ',', ';', '{', '}'])
            || before.ends_with(" =")
            || before.ends_with("return");
        let stands_alone = opens && after.starts_with([')', ']', ',', ';']) && !is_called;
        let text = if stands_alone || is_primary(&text) { text } else { format!("({text})") };
        let message = if text.len() < 72 && !text.contains('\n') {
            format!("write `{text}`")
        } else {
            "write it out in ES2".to_owned()
        };
        self.report(error.fix(message, is_exact, [(span, text)]))
    }
}
