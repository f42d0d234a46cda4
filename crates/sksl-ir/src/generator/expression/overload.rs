//! Overload resolution.
//!
//! Invariant: the cheapest viable candidate wins, and on a tie the earliest declared, so no call is
//! ambiguous. Built-ins count as declared first.

use sksl_syntax::{Code, Diagnostic, Reported, Span};
use smallvec::SmallVec;

use super::constructor::counted;
use crate::builtins::Instance;
use crate::generator::{IrGenerator, Node};
use crate::overloads::Overloads;
use crate::types::Cost;
use crate::{Checked, FunctionDecl, Intrinsic, Ty};

/// The most overloads that an error lists.
const MAX_LISTED: usize = 8;

pub(super) enum Callee<'a> {
    Intrinsic(Intrinsic, Instance<'a>),
    Function(&'a FunctionDecl<'a>),
}

fn total_cost<'a>(arguments: &[Ty<'a>], parameters: impl Iterator<Item = Ty<'a>>) -> Option<Cost> {
    arguments
        .iter()
        .zip(parameters)
        .try_fold(Cost::FREE, |sum, (argument, to)| Some(sum + argument.cost_to(to)?))
}

/// Whether each texture has the pixel format that its parameter asks for.
fn formats_match(function: &FunctionDecl, arguments: &[Node]) -> bool {
    function.parameters.iter().zip(arguments).all(|(parameter, argument)| {
        parameter.layout.0.is_empty()
            || argument.root_variable().is_some_and(|it| it.layout.format() == parameter.layout.format())
    })
}

impl<'a> IrGenerator<'a, '_> {
    pub(super) fn resolve(
        &mut self,
        name: &str,
        overloads: Overloads<'a>,
        arguments: &[Node<'a>],
        span: Span,
    ) -> Checked<Callee<'a>> {
        let types: SmallVec<[Ty; 8]> = arguments.iter().map(|argument| argument.ty).collect();
        let builtin = overloads.intrinsic.and_then(|it| self.best_instance(it, &types, !self.unit.is_strict));
        let similar = self.overloads.candidates(&overloads, types.iter().copied());
        let viable = similar
            .iter()
            .copied()
            .filter(|it| it.parameters.len() == types.len() && formats_match(it, arguments));
        let costed =
            viable.filter_map(|it| Some((total_cost(&types, it.parameters.iter().map(|it| it.ty))?, it)));
        let declared = costed.min_by_key(|&(cost, _)| cost);
        match (builtin, declared) {
            (Some((cost, callee)), _) if declared.is_none_or(|(other, _)| cost <= other) => Ok(callee),
            (_, Some((_, function))) => Ok(Callee::Function(function)),
            _ => Err(overloads
                .incomplete
                .unwrap_or_else(|| self.no_overload(name, overloads, arguments, &types, span))),
        }
    }

    fn best_instance(
        &self,
        intrinsic: Intrinsic,
        types: &[Ty<'a>],
        with_es3: bool,
    ) -> Option<(Cost, Callee<'a>)> {
        let mut best: Option<(Cost, Instance)> = None;
        for signature in intrinsic.signatures(self.kind()).filter(|signature| with_es3 || !signature.is_es3) {
            for instance in signature.instances(types) {
                match total_cost(types, instance.parameters.iter().copied()) {
                    Some(Cost::FREE) => return Some((Cost::FREE, Callee::Intrinsic(intrinsic, instance))),
                    Some(cost) if best.as_ref().is_none_or(|(least, _)| cost < *least) => {
                        best = Some((cost, instance))
                    }
                    _ => {}
                }
            }
        }
        best.map(|(cost, instance)| (cost, Callee::Intrinsic(intrinsic, instance)))
    }

    #[cold]
    fn no_overload(
        &mut self,
        name: &str,
        overloads: Overloads<'a>,
        arguments: &[Node<'a>],
        types: &[Ty<'a>],
        span: Span,
    ) -> Reported {
        let is_eval = overloads.intrinsic == Some(Intrinsic::Eval);
        let shown: Vec<_> = types[..types.len() - usize::from(is_eval)].iter().map(Ty::to_string).collect();
        let call = format!("{name}({})", shown.join(", "));
        if overloads.intrinsic.is_some_and(|it| self.best_instance(it, types, true).is_some())
            && let Err(reported) = self.require_es3(
                format_args!("`{call}`"),
                span,
                "compute it from the ES2 built-ins, on floats",
            )
        {
            return reported;
        }
        if let (None, Some(only @ FunctionDecl { previous: None, .. })) =
            (overloads.intrinsic, overloads.latest)
        {
            return self.unfit_call(only, arguments, span);
        }
        let error = Diagnostic::error(Code::NoOverload, format!("no overload matches `{call}`"))
            .primary(span, "in this call");
        if is_eval {
            return self.report(error.note(
                "a shader's `eval` takes `(float2)`, a colour filter's \
                 `(half4)`, and a blender's `(half4, half4)`",
            ));
        }
        let signatures = overloads.intrinsic.into_iter().flat_map(|it| it.signatures(self.kind()));
        let builtin = signatures.filter(|it| !it.is_es3 || !self.unit.is_strict).map(|it| it.describe(name));
        let listed: Vec<_> =
            builtin.chain(overloads.declared().map(|it| it.to_string())).take(MAX_LISTED).collect();
        self.report(if listed.is_empty() {
            error
        } else {
            error.note(format!("the overloads include\n{}", listed.join("\n")))
        })
    }

    /// Why the arguments do not fit a function that has no other overload.
    fn unfit_call(&mut self, function: &'a FunctionDecl<'a>, arguments: &[Node<'a>], span: Span) -> Reported {
        let (name, expected) = (function.name, function.parameters.len());
        let error = if expected != arguments.len() {
            let message =
                format!("`{name}` takes {}, but got {}", counted(expected, "argument"), arguments.len());
            Diagnostic::error(Code::NoOverload, message).primary(span, format!("expected `{function}`"))
        } else {
            let types = function.parameters.iter().map(|parameter| parameter.ty);
            if let Err(reported) = self.coerce_all(&mut arguments.to_vec(), types) {
                return reported;
            }
            Diagnostic::error(
                Code::NoOverload,
                format!("a texture passed to `{name}` has the wrong pixel format"),
            )
            .primary(span, "each must have the format of its parameter")
        };
        self.report(if function.is_builtin { error } else { error.secondary(function.span, "declared here") })
    }
}
