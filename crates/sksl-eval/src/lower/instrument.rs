//! The instructions that only checking and tracing need.
//!
//! Invariant: each method here emits nothing in the other modes, and changes no value.

use sksl_ir::{Ty, Variable};
use sksl_syntax::Span;
use smallvec::smallvec;

use super::context::{Lowering, Value, scalars};
use crate::code::{Op, Reg, ZERO};
use crate::site::{Role, Site, Traced};
use crate::{Hazard, Mode, Use};

/// The most components of a value that a trace shows.
const MAX_TRACED: usize = 16;

impl<'a> Lowering<'a> {
    pub(super) fn site(&mut self, span: Span, role: Role) -> u32 {
        *self.site_numbers.entry((span, role.clone())).or_insert_with(|| {
            self.sites.push(Site { span, role });
            self.sites.len() as u32 - 1
        })
    }

    /// The first of `operands`, which is undefined after passing this site if the checker says so.
    pub(super) fn mark(&mut self, span: Span, role: Role, operands: &[Reg]) -> Reg {
        if self.mode != Mode::Check {
            return operands[0];
        }
        let site = self.site(self.visible(span), role);
        self.builder.pure(Op::Mark, 1, operands, site)
    }

    /// The first of `operands`, which is undefined wherever they meet `hazard`.
    pub(super) fn guard(&mut self, hazard: Hazard, operands: &[Reg]) -> Reg {
        self.mark(self.span, Role::Guard(hazard), operands)
    }

    /// What a variable holds before it is set: zeros, as in our SPIR-V.
    pub(super) fn unset(&mut self, variable: &Variable) -> Value {
        self.starts_unset[variable.id.index()] = true;
        smallvec![self.mark(variable.span, Role::Unset, &[ZERO]); variable.ty.slots as usize]
    }

    /// Says that `value`, which is written at `span`, matters to the lanes that are running.
    pub(super) fn used(&mut self, span: Span, how: Use, value: Reg) -> Reg {
        if self.mode != Mode::Check {
            return value;
        }
        let site = self.site(self.visible(span), Role::Use(how));
        self.builder.fresh(Op::Report, &[value, self.mask], site)
    }

    /// Adds an event with the components `value` to the trace of the lanes that are running.
    pub(super) fn trace(&mut self, span: Span, role: Role, value: &[Reg]) {
        if self.mode == Mode::Trace && !self.is_in_builtin {
            let site = self.site(span, role);
            for &component in if value.is_empty() { &[ZERO] } else { value }.iter().take(MAX_TRACED) {
                self.builder.fresh(Op::Report, &[component, self.mask], site);
            }
        }
    }

    pub(super) fn trace_value(&mut self, span: Span, role: fn(Traced) -> Role, ty: Ty, value: &[Reg]) {
        if self.mode == Mode::Trace {
            let scalars = scalars(ty).into_iter().take(MAX_TRACED).collect();
            self.trace(span, role(Traced { scalars, is_cut: value.len() > MAX_TRACED }), value);
        }
    }
}
