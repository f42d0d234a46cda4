//! Calls, which are all inlined.
//!
//! Invariant: arguments are copied in from left to right, and `out` arguments back in the same order. What
//! cannot be copied (a texture, an atomic, an unsized array) is passed as its place.

use sksl_ir::{Expr, Function, Stmt, StmtKind};
use sksl_syntax::Flags;
use smallvec::smallvec;

use super::context::{Lowering, Value};
use super::control::Leaves;
use super::place::Place;
use crate::Mode;
use crate::code::{Op, RETURNED_AT, ZERO};
use crate::operation::Operation::Select;
use crate::site::Role;

enum Argument<'a> {
    In(Value),
    /// Where the result goes, and for `inout` the value that goes in.
    Out(Place<'a>, Option<Value>),
    Bound(Place<'a>),
}

impl<'a> Lowering<'a> {
    pub(super) fn call(&mut self, function: &'a Function<'a>, arguments: &[&'a Expr<'a>]) -> Value {
        // All are evaluated first, since one may call the same function.
        let pairs = function.parameters.iter().zip(arguments);
        let evaluated = Vec::from_iter(pairs.clone().map(|(parameter, argument)| {
            if parameter.ty.as_opaque().is_some() || !parameter.ty.is_copyable() {
                Argument::Bound(self.place(argument))
            } else if parameter.flags.contains(Flags::OUT) {
                let place = self.place(argument);
                let value = parameter.flags.contains(Flags::IN).then(|| self.load(&place));
                Argument::Out(place, value)
            } else {
                Argument::In(self.value(argument))
            }
        }));
        for (parameter, argument) in function.parameters.iter().zip(&evaluated) {
            match argument {
                Argument::In(value) => self.declare(parameter, value),
                Argument::Out(_, value) => {
                    // An `inout` argument may be without a value too.
                    let unset = self.unset(parameter);
                    self.declare(parameter, value.as_ref().unwrap_or(&unset));
                }
                Argument::Bound(place) => self.homes[parameter.id.index()] = Some(place.clone()),
            }
        }

        let was_in_builtin = self.is_in_builtin;
        self.is_in_builtin |= function.decl.is_builtin;
        let result = self.body(function);
        self.is_in_builtin = was_in_builtin;

        for ((parameter, expr), argument) in pairs.zip(&evaluated) {
            if let Argument::Out(place, before) = argument {
                let home = self.home(parameter);
                let mut value = self.load(&home);
                if before.is_none() {
                    value =
                        self.zip([&value], |this, scalar| this.mark(expr.span, Role::HandedBack, &scalar));
                }
                self.store(place, &value);
                self.trace_value(expr.span, Role::Assigned, expr.ty, &value);
            }
        }
        result
    }

    /// The result of a function whose parameters have been declared. If control runs off its end, it is zeros.
    pub(super) fn body(&mut self, function: &'a Function<'a>) -> Value {
        let zeros: Value = smallvec![ZERO; function.decl.returns.slots as usize];
        let (outer, jumps) = (self.mask, self.jumps.len());
        if !function.facts.returns_early {
            let (statements, last) = match function.body {
                [others @ .., Stmt { kind: StmtKind::Return(result), span }] => {
                    (others, Some((*result, *span)))
                }
                all => (all, None),
            };
            // Only `discard` can narrow the mask here. Taken one by one, the statements after it are not
            // skipped, so a discarded lane goes on helping with derivatives.
            for statement in statements {
                self.statements(std::slice::from_ref(statement));
            }
            let last = last.filter(|_| self.mask != ZERO);
            return last
                .and_then(|(result, span)| self.nested(span, |this| this.result(result)))
                .unwrap_or(zeros);
        }
        let first = self.builder.cells(&zeros, outer);
        self.begin_target(Leaves::ByReturn(first));
        let region = self.builder.open();
        self.statements(function.body);
        self.builder.close(region);
        self.end_target(jumps);
        self.resume(outer, jumps);
        (first..first + zeros.len() as u32).map(|cell| self.builder.load(cell)).collect()
    }

    /// The value of the `return` statement that is being lowered.
    pub(super) fn result(&mut self, result: Option<&'a Expr<'a>>) -> Value {
        let Some(result) = result else {
            self.trace_value(self.span, Role::Returned, sksl_ir::Ty::void(), &[]);
            return Value::new();
        };
        let value = self.value(result);
        self.trace_value(self.span, Role::Returned, result.ty, &value);
        if self.mode == Mode::Check {
            // `main` is the last to return. Folding can leave a constant with the span of its declaration.
            let span = Some(result.span).filter(|&span| self.span.contains(span)).unwrap_or(self.span);
            let site = self.site(span, Role::Arithmetic);
            let site = self.word(site);
            self.builder.push(Op::Compute(Select), RETURNED_AT, &[self.mask, site, RETURNED_AT], 0);
        }
        value
    }
}
