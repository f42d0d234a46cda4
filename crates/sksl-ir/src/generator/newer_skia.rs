//! `newer-skia`: the calls that Skia m151 takes, and m144 does not.

use sksl_syntax::edits::{as_operand, wrapped};
use sksl_syntax::{Lint, Span};

use super::{IrGenerator, Node};
use crate::{Feature, FunctionDecl, Scalar, Ty};

const OLDER_SKIA: &str =
    "Skia m151 takes this, but devices and libraries often have an older one, such as m144";

impl<'a> IrGenerator<'a, '_> {
    pub(super) fn check_newer_call(&mut self, function: &FunctionDecl, arguments: &[Node<'a>], span: Span) {
        if function.name != "premul" || !self.allows(Feature::RuntimeLoading) || self.unit.is_builtin {
            return;
        }
        let color = as_operand(self.source(arguments[0].span));
        self.diagnostics.lint(Lint::NewerSkia, |lint| {
            let lint = lint
                .message("Skia m144 has no `premul`")
                .primary(span, "an unknown name there")
                .note(OLDER_SKIA);
            match arguments[0].has_side_effects() {
                true => lint.help("multiply the colour's `rgb` by its `a`"),
                false => lint.suggest(
                    "multiply by the alpha yourself",
                    [(span, format!("{}({color}.rgb * {color}.a, {color}.a)", function.returns))],
                ),
            }
        });
    }

    /// Warns if a float literal made `chosen` tie with `rival`, which m144 would call for its `half`.
    pub(super) fn check_newer_overload(
        &mut self,
        chosen: &FunctionDecl<'a>,
        rival: &FunctionDecl<'a>,
        arguments: &[Node<'a>],
    ) {
        let to_half = |function: &FunctionDecl<'a>| {
            let pairs = arguments.iter().zip(&function.parameters);
            Vec::from_iter(pairs.map(|(argument, parameter)| {
                argument.ty == Ty::scalar(Scalar::FloatLiteral) && parameter.ty == Ty::scalar(Scalar::Half)
            }))
        };
        let (ours, theirs) = (to_half(chosen), to_half(rival));
        let count = |all: &[bool]| all.iter().filter(|&&is_half| is_half).count();
        let Some(at) = (0..ours.len()).find(|&at| theirs[at] && !ours[at]) else { return };
        // With one result type, m144 takes the call too.
        let fits_both = rival.returns.cost_to(chosen.returns).is_some();
        if count(&theirs) > count(&ours)
            && !fits_both
            && self.allows(Feature::RuntimeLoading)
            && !rival.is_builtin
        {
            self.diagnostics.lint(Lint::NewerSkia, |lint| {
                lint.message(format!("Skia m144 calls another overload of `{}` here", chosen.name))
                    .primary(arguments[at].span, "to m144, this literal is closer to `half`")
                    .secondary(rival.span, "m144 calls this one")
                    .note(OLDER_SKIA)
                    .suggest("name the type", wrapped(arguments[at].span, "float"))
            });
        }
    }
}
