//! Overload resolution.
//!
//! Invariant: the cheapest viable candidate wins, and on a tie the earliest declared, so no call is
//! ambiguous. Built-ins count as declared first.

use sksl_syntax::Span;
use sksl_syntax::ast::Ident;
use smallvec::SmallVec;

use crate::builtins::Instance;
use crate::generator::{IrGenerator, Node};
use crate::overloads::Overloads;
use crate::symbols::Symbol;
use crate::types::Cost;
use crate::{Checked, Feature, FunctionDecl, Intrinsic, Overload, Profile, Ty};

pub(super) enum Callee<'a> {
    Intrinsic(Intrinsic, Instance<'a>),
    Function(&'a FunctionDecl<'a>),
}

impl<'a> Callee<'a> {
    pub fn to_overload(&self) -> Overload<'a> {
        match self {
            Self::Intrinsic(intrinsic, instance) => {
                Overload::Intrinsic(*intrinsic, instance.returns, instance.parameters.to_vec())
            }
            Self::Function(function) => Overload::Declared(function),
        }
    }
}

fn total_cost<'a>(
    arguments: &[Ty<'a>],
    parameters: impl Iterator<Item = Ty<'a>>,
    profile: Profile,
) -> Option<Cost> {
    let promotes = profile.allows(Feature::Promotion);
    arguments
        .iter()
        .zip(parameters)
        .try_fold(Cost::FREE, |sum, (argument, to)| Some(sum + argument.conversion_to(to, promotes)?))
}

/// Whether each texture has the pixel format that its parameter asks for.
fn formats_match(function: &FunctionDecl, arguments: &[Node]) -> bool {
    function.parameters.iter().zip(arguments).all(|(parameter, argument)| {
        parameter.layout.0.is_empty()
            || argument.root_variable().is_some_and(|root| root.layout.format() == parameter.layout.format())
    })
}

impl<'a> IrGenerator<'a, '_> {
    /// Resolves a call by name. Where the program has taken a built-in's name, its own functions come first.
    pub(super) fn resolve_named(
        &mut self,
        name: Ident,
        overloads: Overloads<'a>,
        arguments: &[Node<'a>],
        span: Span,
    ) -> Checked<Callee<'a>> {
        let text = self.text(name);
        let Some(hidden) = self.hidden_builtin(name.name) else {
            return self.resolve(text, overloads, arguments, span);
        };
        let other = if let Symbol::Function(other) = hidden { other } else { Overloads::default() };
        match self.best_callee(overloads, arguments).or_else(|| self.best_callee(other, arguments)) {
            Some(callee) => Ok(callee),
            None => self.resolve(text, overloads, arguments, span),
        }
    }

    pub(super) fn resolve(
        &mut self,
        name: &str,
        overloads: Overloads<'a>,
        arguments: &[Node<'a>],
        span: Span,
    ) -> Checked<Callee<'a>> {
        self.best_callee(overloads, arguments).ok_or_else(|| {
            let known = overloads.incomplete.or(self.diagnostics.overflow());
            known.unwrap_or_else(|| self.no_overload(name, overloads, arguments, span))
        })
    }

    fn best_callee(&mut self, overloads: Overloads<'a>, arguments: &[Node<'a>]) -> Option<Callee<'a>> {
        let types: SmallVec<[Ty; 8]> = arguments.iter().map(|argument| argument.ty).collect();
        let builtin = overloads
            .intrinsic
            .and_then(|intrinsic| self.best_instance(intrinsic, &types, self.unit.profile));
        let similar = self.overloads.candidates(&overloads, types.iter().copied());
        let viable = similar.iter().copied().filter(|function| {
            function.parameters.len() == types.len() && formats_match(function, arguments)
        });
        let profile = self.unit.profile;
        let costed = viable.filter_map(|function| {
            Some((total_cost(&types, function.parameter_types(), profile)?, function))
        });
        let declared = costed.clone().min_by_key(|&(cost, _)| cost);
        match (builtin, declared) {
            (Some((cost, callee)), _) if declared.is_none_or(|(other, _)| cost <= other) => Some(callee),
            (_, Some((cost, function))) => {
                if similar.len() > 1
                    && let Some((_, rival)) = costed.filter(|other| other.0 == cost).nth(1)
                {
                    return Some(Callee::Function(self.break_tie(function, rival, arguments)));
                }
                Some(Callee::Function(function))
            }
            _ => None,
        }
    }

    pub(super) fn best_instance(
        &self,
        intrinsic: Intrinsic,
        types: &[Ty<'a>],
        profile: Profile,
    ) -> Option<(Cost, Callee<'a>)> {
        let mut best: Option<(Cost, Instance)> = None;
        for signature in intrinsic.signatures(profile).filter(|signature| signature.is_callable(profile)) {
            for instance in signature.instances(types) {
                match total_cost(types, instance.parameters.iter().copied(), profile) {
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
}
