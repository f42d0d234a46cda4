//! Notes the uses of what older releases of Skia lack, each with a form that they take.
//!
//! Invariant: no error is reported here. `older_skia` decides what each note means for the user's devices.

use sksl_syntax::ast::{self, Ident};
use sksl_syntax::edits::{as_operand, removal, wrapped};
use sksl_syntax::{BinaryOp, Edit, Fix, Lint, Span, UnaryOp};

use super::{IrGenerator, Node};
use crate::older_skia::{Advice, Novelty};
use crate::{Feature, FunctionDecl, Intrinsic, Scalar, Ty};

/// A change that keeps the meaning. The edits are in order.
fn rewrite(message: impl Into<String>, edits: impl IntoIterator<Item = (Span, String)>) -> Advice {
    let edits = edits.into_iter().map(|(span, text)| Edit { span, text }).collect();
    Advice::Fix(Fix { message: message.into(), safe: true, edits })
}

/// The same advice, for a change that loses a name or some precision.
fn to_review(mut advice: Advice) -> Advice {
    if let Advice::Fix(fix) = &mut advice {
        fix.safe = false;
    }
    advice
}

fn write(span: Span, code: String) -> Advice {
    let is_short = code.len() < 72 && !code.contains('\n');
    rewrite(if is_short { format!("write `{code}`") } else { "write it out".to_owned() }, [(span, code)])
}

/// A known scalar, vector or matrix as SkSL.
fn spelt(value: Node) -> Option<String> {
    let scalar = value.ty.shape()?.scalar;
    let spell = |&number: &f64| match scalar {
        Scalar::Bool => (number != 0.0).to_string(),
        _ if scalar.is_float() => format!("{:?}", number as f32),
        _ => number.to_string(),
    };
    let components = Vec::from_iter(value.numbers()?.iter().map(spell)).join(", ");
    Some(if value.ty.slots == 1 { as_operand(&components) } else { format!("{}({components})", value.ty) })
}

impl<'a> IrGenerator<'a, '_> {
    /// Whether the code at hand is compiled by a device's Skia.
    fn is_loaded(&self) -> bool {
        self.allows(Feature::RuntimeLoading) && !self.unit.is_builtin
    }

    #[cold]
    fn note(&mut self, feature: Feature, span: Span, complaint: impl Into<String>, advice: Advice) {
        if self.is_loaded() {
            self.program.novelties.push(Novelty { feature, span, complaint: complaint.into(), advice });
        }
    }

    /// `folded`, which stands for the code at `span`, if this release of Skia has the fold `feature`.
    pub(super) fn newer_fold(&mut self, feature: Feature, folded: Node<'a>, span: Span) -> Option<Node<'a>> {
        if self.is_loaded() {
            let what = match feature {
                Feature::SameBranchFolding => "a `?:` whose branches are the same",
                Feature::BoolTernaryFolding => "a `?:` with `true` or `false` as a branch",
                Feature::MatrixVectorFolding => "the product of a matrix and a vector",
                Feature::MatrixIdentities => "a matrix with 0 or 1",
                Feature::NegatingProduct | Feature::NegatingQuotient => "two negations",
                Feature::ComplementFolding => "`~`",
                _ => "a field of a struct",
            };
            let part = Some(folded.span)
                .filter(|&part| part != span && span.contains(part) && part.range().len() < 200);
            let code = spelt(folded).or_else(|| Some(as_operand(self.source(part?))));
            let advice =
                code.map_or(Advice::Help("write out what it comes to"), |code| to_review(write(span, code)));
            self.note(feature, span, format!("does not fold {what}"), advice);
        }
        self.allows(feature).then_some(folded)
    }

    /// What this release of Skia folds `left, right` to, if anything.
    pub(super) fn older_comma(&mut self, left: Node<'a>, right: Node<'a>, span: Span) -> Option<Node<'a>> {
        // To those releases `half` has the range of `float`, so a value beyond ours would be no error.
        let fits_half = |values: &[f64]| values.iter().all(|&value| Scalar::Half.represent(value).is_some());
        if left.has_side_effects() || !right.numbers().is_some_and(fits_half) {
            return None;
        }
        self.note(
            Feature::OpaqueComma,
            span,
            "folds a comma to its right side",
            Advice::Help("remove the left side"),
        );
        (!self.allows(Feature::OpaqueComma)).then_some(right)
    }

    /// A difference of known unsigned values, which is too low to fold.
    pub(super) fn note_unsigned_underflow(&mut self, span: Span) {
        let advice = Advice::Help("write out the value that it wraps around to");
        self.note(Feature::UnsignedUnderflow, span, "refuses an unsigned constant below zero", advice);
    }

    /// Notes a block whose statements have been pushed from `first` on. It adds to the size of an effect.
    pub(super) fn note_block(&mut self, first: usize) {
        if let Some(stmt) = self.statements.get(first).filter(|_| self.is_loaded()) {
            self.program.blocks.push(stmt.span.start);
        }
    }

    pub(super) fn note_version(&mut self, version: u32, span: Span) {
        let advice = match version {
            100 => rewrite("remove it: it is the default", [removal(self.unit.source, span)]),
            _ => Advice::Help("remove it, and write strict ES2: `skslc explain E0601` shows how"),
        };
        self.note(Feature::VersionLine, span, "has no `#version`", advice);
    }

    /// `name` stands for `ty`, which only ES3 has.
    pub(super) fn note_es3_type(&mut self, ty: Ty, name: Ident) {
        let text = self.text(name);
        if text.starts_with("uvec") {
            self.note(
                Feature::UvecNames,
                name.span,
                format!("has no `{text}`"),
                write(name.span, ty.to_string()),
            );
        }
    }

    pub(super) fn note_late_prototype(&mut self, prototype: &ast::Function) {
        let end = sksl_syntax::scan(self.unit.source, prototype.header.end as usize)
            .find(|piece| piece.text == ";");
        let text = prototype.modifiers.span.to(end.map_or(prototype.header, |semicolon| semicolon.span));
        let advice = rewrite("remove the prototype", [removal(self.unit.source, text)]);
        let complaint = "refuses a prototype after its function's definition";
        self.note(Feature::LatePrototype, prototype.header, complaint, advice);
    }

    pub(super) fn note_switch_scope(&mut self, switch: Span) {
        let braces = [(switch.before(), "{ ".to_owned()), (switch.after(), " }".to_owned())];
        let keyword = Span { end: switch.start + "switch".len() as u32, ..switch };
        let complaint = "declares the variables of a `switch` in the scope around it";
        self.note(
            Feature::SwitchScope,
            keyword,
            complaint,
            rewrite("put braces around the `switch`", braces),
        );
    }

    /// The loop test at `span` is a negation that comes to `index op bound`.
    pub(super) fn note_negated_test(&mut self, op: BinaryOp, (index, bound): (Node, Node), span: Span) {
        let code = format!("{} {} {}", self.source(index.span), op.text(), self.source(bound.span));
        self.note(
            Feature::NegatedLoopTest,
            span,
            "refuses a loop whose test starts with `!`",
            write(span, code),
        );
    }

    /// The rounds that this release gives a loop whose test, at `span`, is `<=` with the index's first value.
    pub(super) fn single_round(&mut self, span: Span) -> u32 {
        let advice = Advice::Help("write the test with `<`, and a bound that is one step further");
        self.note(Feature::SingleRound, span, "drops a loop that starts at the bound of its `<=`", advice);
        self.allows(Feature::SingleRound).into()
    }

    /// Converts the braces of a function or `for`, which are a scope only where a `switch` is none.
    pub(super) fn in_body<T>(&mut self, span: Span, convert: impl FnOnce(&mut Self) -> T) -> T {
        if self.allows(Feature::SwitchScope) { convert(self) } else { self.in_scope(span, convert) }
    }

    /// `++` or `--` on a vector or matrix.
    pub(super) fn note_compound_increment(&mut self, op: UnaryOp, operand: Node, span: Span) {
        let (sign, undo) = if op.step() == Some(BinaryOp::Add) { ('+', '-') } else { ('-', '+') };
        let assignment = format!("{} {sign}= 1", self.source(operand.span));
        let (before, after) = self.unit.source.split_at(span.start as usize);
        let is_statement = before.trim_end().ends_with([';', '{', '}', ')'])
            && after[span.range().len()..].trim_start().starts_with([';', ')']);
        let advice = match op {
            _ if is_statement => write(span, assignment),
            UnaryOp::PreIncrement | UnaryOp::PreDecrement => write(span, format!("({assignment})")),
            _ => to_review(write(span, format!("(({assignment}) {undo} 1)"))),
        };
        let complaint = format!("cannot apply `{}` to {:#}", op.text(), operand.ty);
        self.note(Feature::CompoundIncrement, span, complaint, advice);
    }

    /// A call of `intrinsic` whose first argument is unsigned.
    pub(super) fn note_unsigned_call(&mut self, intrinsic: Intrinsic, span: Span) {
        if matches!(intrinsic, Intrinsic::Min | Intrinsic::Max | Intrinsic::LessThan) {
            let advice = Advice::Help("compare one component at a time, as in `a < b ? a : b`");
            self.note(
                Feature::UnsignedComparisons,
                span,
                format!("has no `{}` for `uint`", intrinsic.name()),
                advice,
            );
        }
    }

    pub(super) fn note_builtin_call(&mut self, function: &FunctionDecl, arguments: &[Node<'a>], span: Span) {
        if function.name != "premul" || !self.is_loaded() {
            return;
        }
        let color = as_operand(self.source(arguments[0].span));
        let advice = match arguments[0].has_side_effects() {
            true => Advice::Help("multiply the colour's `rgb` by its `a`"),
            false => rewrite(
                "multiply by the alpha yourself",
                [(span, format!("{}({color}.rgb * {color}.a, {color}.a)", function.returns))],
            ),
        };
        self.note(Feature::Premul, span, "has no `premul`", advice);
    }

    /// Breaks a tie between overloads. It goes to the `first`, but to an older Skia a float literal is closer to
    /// `half`, which may favour the `second`.
    pub(super) fn break_tie(
        &mut self,
        first: &'a FunctionDecl<'a>,
        second: &'a FunctionDecl<'a>,
        arguments: &[Node<'a>],
    ) -> &'a FunctionDecl<'a> {
        let to_half = |function: &FunctionDecl<'a>| {
            let pairs = arguments.iter().zip(&function.parameters);
            Vec::from_iter(pairs.map(|(argument, parameter)| {
                argument.ty == Ty::scalar(Scalar::FloatLiteral) && parameter.ty == Ty::scalar(Scalar::Half)
            }))
        };
        let (in_first, in_second) = (to_half(first), to_half(second));
        let count = |all: &[bool]| all.iter().filter(|&&is_half| is_half).count();
        let Some(at) = (0..in_first.len()).find(|&at| in_second[at] && !in_first[at]) else { return first };
        // Overloads that give one kind of result are taken to do the same.
        let is_equivalent = second.returns.cost_to(first.returns).is_some();
        if count(&in_second) <= count(&in_first) || is_equivalent || second.is_builtin {
            return first;
        }
        let (literal, complaint) =
            (arguments[at].span, format!("calls another overload, `{second}`, for this literal"));
        self.note(
            Feature::NeutralFloatLiterals,
            literal,
            complaint,
            rewrite("name the type", wrapped(literal, "float")),
        );
        if self.allows(Feature::NeutralFloatLiterals) { first } else { second }
    }

    /// Warns of a float literal that is too small for a normal `float`. No literal of under five bytes is.
    #[inline]
    pub(super) fn check_float_literal(&mut self, value: f32, span: Span) {
        if value < f32::MIN_POSITIVE && span.end - span.start >= 5 {
            self.check_tiny_literal(span);
        }
    }

    #[cold]
    fn check_tiny_literal(&mut self, span: Span) {
        let mut digits = self.source(span).bytes().take_while(|byte| !byte.eq_ignore_ascii_case(&b'e'));
        if self.is_loaded() && digits.any(|digit| matches!(digit, b'1'..=b'9')) {
            self.diagnostics.lint(Lint::NewerSkia, |lint| {
                lint.message("Skia refuses a literal this small where it is built on libc++")
                    .primary(span, "this is below the least normal `float`")
                    .note("Android, Apple's systems and CanvasKit use libc++")
                    .suggest("write `1.2e-38`", [(span, "1.2e-38".to_owned())])
            });
        }
    }
}
