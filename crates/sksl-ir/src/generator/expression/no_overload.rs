//! Explains a call that fits no overload: the closest ones, and the arguments that they do not take.

use sksl_syntax::{Code, Diagnostic, Flags, Reported, Span};

use super::constructor::counted;
use crate::builtins::{Instance, Signature};
use crate::generator::coercion::{cast, converts_in_glsl};
use crate::generator::{IrGenerator, Node};
use crate::overloads::Overloads;
use crate::types::Cost;
use crate::{FunctionDecl, Intrinsic, Profile, Ty};

/// The most overloads that an error lists, and the most that it looks at.
const MAX_LISTED: usize = 4;
const MAX_SEARCHED: usize = 64;

/// An overload, held against the arguments of a call.
struct Candidate<'a> {
    text: String,
    parameters: Vec<Ty<'a>>,
    declared: Option<&'a FunctionDecl<'a>>,
    /// The numbers of the arguments that do not convert.
    misfits: Vec<usize>,
    /// Smaller is closer: the difference in the number of arguments, the misfits that a cast would not
    /// mend, all misfits, and the cost of the rest.
    distance: (usize, usize, usize, Cost),
}

impl<'a> Candidate<'a> {
    fn new(
        text: String,
        parameters: Vec<Ty<'a>>,
        declared: Option<&'a FunctionDecl<'a>>,
        types: &[Ty<'a>],
    ) -> Self {
        let costs: Vec<_> = types.iter().zip(&parameters).map(|(from, &to)| from.cost_to(to)).collect();
        let misfits: Vec<_> = (0..costs.len()).filter(|&at| costs[at].is_none()).collect();
        let is_out =
            |at: usize| declared.is_some_and(|function| function.parameters[at].flags.contains(Flags::OUT));
        let hopeless =
            misfits.iter().filter(|&&at| is_out(at) || !converts_in_glsl(types[at], parameters[at])).count();
        let cost = costs.into_iter().flatten().fold(Cost::FREE, |sum, cost| sum + cost);
        let distance = (types.len().abs_diff(parameters.len()), hopeless, misfits.len(), cost);
        Self { text, parameters, declared, misfits, distance }
    }

    fn describe(&self, types: &[Ty]) -> String {
        let refusal_reason = match self.misfits.first() {
            _ if self.distance.0 > 0 => format!("it takes {}", counted(self.parameters.len(), "argument")),
            Some(&at) => format!("argument {} is {:#}, not {:#}", at + 1, types[at], self.parameters[at]),
            None => "a texture has another pixel format".to_owned(),
        };
        format!("{}: {refusal_reason}", self.text)
    }
}

impl<'a> IrGenerator<'a, '_> {
    #[cold]
    pub(super) fn no_overload(
        &mut self,
        name: &str,
        overloads: Overloads<'a>,
        arguments: &[Node<'a>],
        span: Span,
    ) -> Reported {
        let types: Vec<_> = arguments.iter().map(|argument| argument.ty).collect();
        if overloads.intrinsic == Some(Intrinsic::Eval) {
            return self.unfit_eval(arguments, span);
        }
        let call = format!("{name}({})", Vec::from_iter(types.iter().map(Ty::to_string)).join(", "));
        if let Some(intrinsic) = overloads.intrinsic.filter(|&intrinsic| {
            self.best_instance(intrinsic, &types, Profile::widest(self.kind())).is_some()
        }) {
            return self.es3_call(intrinsic, &call, arguments, span);
        }
        if let (None, Some(only @ FunctionDecl { previous: None, .. })) =
            (overloads.intrinsic, overloads.latest)
        {
            return self.unfit_call(only, arguments, span);
        }
        let mut error =
            Diagnostic::error(Code::NoOverload, format!("no overload matches `{call}`")).primary(span, "");
        let candidates = self.closest_overloads(name, overloads, &types);
        let Some(closest) = candidates.first() else { return self.report(error) };
        if closest.distance.0 == 0 {
            for &at in closest.misfits.iter().take(MAX_LISTED) {
                let label = format!("expected `{}`, found `{}`", closest.parameters[at], types[at]);
                error = error.secondary(arguments[at].span, label);
            }
        }
        if let Some(declared) = closest.declared.filter(|function| !function.is_builtin) {
            error = error.secondary(declared.span, "the closest overload");
        }
        let edits = closest
            .misfits
            .iter()
            .flat_map(|&at| cast(self.unit.source, arguments[at].span, closest.parameters[at]));
        let spreads = |&at: &usize| types[at].as_scalar().is_some() && closest.parameters[at].is_vector();
        error = match closest.distance {
            (0, 0, 1.., _) => error.safe_fix("convert the integers; they never convert implicitly", edits),
            (0, _, 1.., _) if closest.declared.is_none() && closest.misfits.iter().all(spreads) => error
                .suggest(
                    format!(
                        "make a vector of the scalar with `{}(...)`",
                        closest.parameters[closest.misfits[0]]
                    ),
                    edits,
                ),
            _ => error,
        };
        let listed: Vec<_> =
            candidates.iter().take(MAX_LISTED).map(|candidate| candidate.describe(&types)).collect();
        let heading = if listed.len() == 1 { "the closest overload is" } else { "the closest overloads are" };
        self.report(error.note(format!("{heading}\n  {}", listed.join("\n  "))))
    }

    /// The overloads from the closest on; of a generic signature, only its closest member.
    fn closest_overloads(
        &self,
        name: &str,
        overloads: Overloads<'a>,
        types: &[Ty<'a>],
    ) -> Vec<Candidate<'a>> {
        let signatures: Vec<_> = overloads
            .intrinsic
            .into_iter()
            .flat_map(|intrinsic| intrinsic.signatures(self.unit.profile))
            .collect();
        let has_callable = signatures.iter().any(|signature| signature.is_callable(self.unit.profile));
        let of_signature = |signature: &&Signature| {
            let candidate = |instance: Instance<'a>| {
                let parameters: Vec<_> = instance.parameters.iter().map(Ty::to_string).collect();
                Candidate::new(
                    format!("{} {name}({})", instance.returns, parameters.join(", ")),
                    instance.parameters.to_vec(),
                    None,
                    types,
                )
            };
            signature.all_instances().map(candidate).min_by_key(|candidate| {
                (candidate.distance, candidate.misfits.first().map(|&at| std::cmp::Reverse(at)))
            })
        };
        let usable =
            signatures.iter().filter(|signature| !has_callable || signature.is_callable(self.unit.profile));
        let mut declared: Vec<_> = overloads.declared().take(MAX_SEARCHED).collect();
        declared.reverse();
        let of_function = |function: &'a FunctionDecl<'a>| {
            Candidate::new(
                function.to_string(),
                function.parameter_types().take(types.len() + 16).collect(),
                Some(function),
                types,
            )
        };
        let mut all: Vec<_> =
            usable.filter_map(of_signature).chain(declared.into_iter().map(of_function)).collect();
        all.sort_by_key(|candidate| candidate.distance);
        all.dedup_by(|a, b| a.text == b.text);
        all
    }

    /// The child is the last of the `arguments`.
    fn unfit_eval(&mut self, arguments: &[Node<'a>], span: Span) -> Reported {
        let (child, given) = arguments.split_last().expect("`eval` is called on a child");
        let mut instances =
            Intrinsic::Eval.signatures(self.unit.profile).flat_map(|signature| signature.all_instances());
        let wanted = instances
            .find(|instance| instance.parameters.last() == Some(&child.ty))
            .map(|instance| instance.parameters);
        let wanted = wanted.as_ref().map_or(&[][..], |parameters| &parameters[..parameters.len() - 1]);
        if wanted.len() == given.len()
            && let Err(reported) = self.coerce_all(&mut given.to_vec(), wanted.iter().copied())
        {
            return reported;
        }
        let message = format!(
            "the `eval` of {:#} takes {}, but got {}",
            child.ty,
            counted(wanted.len(), "argument"),
            given.len()
        );
        let types: Vec<_> = wanted.iter().map(Ty::to_string).collect();
        self.error(Code::NoOverload, message, span, format!("expected `eval({})`", types.join(", ")))
    }

    /// Why the arguments do not fit a function that has no other overload.
    fn unfit_call(&mut self, function: &'a FunctionDecl<'a>, arguments: &[Node<'a>], span: Span) -> Reported {
        let (name, expected) = (function.name, function.parameters.len());
        let error = if expected != arguments.len() {
            let message =
                format!("`{name}` takes {}, but got {}", counted(expected, "argument"), arguments.len());
            Diagnostic::error(Code::NoOverload, message).primary(span, format!("expected `{function}`"))
        } else {
            let mut failure = None;
            for (parameter, argument) in function.parameters.iter().zip(arguments) {
                let outcome = match parameter.flags.contains(Flags::OUT) {
                    true => self.check_out_argument(argument, parameter.ty),
                    false if function.is_builtin => self.coerce(argument, parameter.ty).map(drop),
                    false => {
                        self.coerce_for(argument, parameter.ty, parameter.span, "the parameter").map(drop)
                    }
                };
                failure = failure.or(outcome.err());
            }
            if let Some(reported) = failure {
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
