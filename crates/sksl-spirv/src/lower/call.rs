//! Calls: inlined, or of a function of the module.
//!
//! Invariant: arguments are copied in from left to right, and `out` arguments back in the same order,
//! so parameters never alias. What cannot be copied (a texture, an atomic, an unsized array) is bound
//! instead, and the function is lowered once for each choice of such arguments.

use sksl_ir::{Expr, Function, Scalar, Stmt, StmtKind, Ty, Variable};
use sksl_syntax::Flags;
use smallvec::SmallVec;
use spirv::{FunctionControl, Op, StorageClass};

use super::context::{Exit, Ids, Lowering, Scope};
use super::home::{Handle, Home, Memory, Place, Step};
use crate::module::{Id, NONE};
use crate::plan::is_bound;

/// An argument, evaluated.
enum Argument<'a> {
    /// The value of a `void` parameter, which has none.
    Void,
    Value(Id),
    /// Where the result goes, and for `inout` the value that goes in.
    Out(Place<'a>, Option<Id>),
    /// What the parameter stands for.
    Bound(Home<'a>),
}

type Arguments<'a> = SmallVec<[Argument<'a>; 4]>;

impl<'a> Lowering<'a> {
    pub(super) fn call(&mut self, function: &'a Function<'a>, arguments: &[&'a Expr<'a>]) -> Id {
        let is_inlined = self.plan.is_inlined(function);
        let pairs = function.parameters.iter().zip(arguments);
        let arguments: Arguments =
            pairs.map(|(parameter, argument)| self.argument(parameter, argument, is_inlined)).collect();
        if is_inlined { self.inline(function, arguments) } else { self.call_instance(function, arguments) }
    }

    fn argument(
        &mut self,
        parameter: &'a Variable<'a>,
        argument: &'a Expr<'a>,
        is_inlined: bool,
    ) -> Argument<'a> {
        if parameter.ty.is_void() {
            self.value(argument);
            return Argument::Void;
        }
        if let Some(handle) = self.handle(argument) {
            return Argument::Bound(Home::Handle(handle));
        }
        if is_bound(parameter.ty) {
            return Argument::Bound(Home::Place(self.place(argument)));
        }
        if parameter.flags.contains(Flags::OUT) {
            let place = self.place(argument);
            let value = parameter.flags.contains(Flags::IN).then(|| self.load(&place));
            return Argument::Out(place, value);
        }
        // A uniform array or struct that is only read needs no copy.
        if is_inlined
            && parameter.ty.part_count() > 0
            && parameter.ty.shape().is_none()
            && self.program.usage(parameter).writes == 0
        {
            let place = self.place(argument);
            // A copy can take any index, but push constants only one that all invocations agree on.
            let is_indexed = self.program.usage(parameter).indexed;
            let can_stand_in = |memory: Memory| {
                memory.is_constant && !(is_indexed && memory.class == StorageClass::PushConstant)
            };
            return if place.memory().is_some_and(can_stand_in) {
                Argument::Bound(Home::Place(place))
            } else {
                Argument::Value(self.load(&place))
            };
        }
        Argument::Value(self.value(argument))
    }

    /// The value of a function that runs off its end. Skia's analysis lets some with results do that.
    fn default_result(&mut self, function: &Function<'a>) -> Id {
        let ty = self.ty(function.decl.returns).id;
        if function.decl.returns.is_void() { NONE } else { self.module.zero(ty) }
    }

    /// Lowers a function's statements and, if control runs off their end, a `return`.
    pub(super) fn function_body(&mut self, function: &'a Function<'a>, exit: Exit) {
        self.scope = Scope { exit, is_builtin: function.decl.is_builtin, ..self.scope };
        self.statements(function.body);
        if self.block != NONE {
            let result = self.default_result(function);
            self.leave_function(result);
        }
    }

    /// Finishes the function whose `OpFunction`, parameters and first label are `header`.
    #[inline]
    pub(super) fn end_function(&mut self, header: &[Id]) {
        if self.options.webgpu {
            self.module.adapt_to_webgpu(header[0]);
        }
        self.module.end_function(header);
    }

    fn inline(&mut self, function: &'a Function<'a>, arguments: Arguments<'a>) -> Id {
        let (outer, declared) = (self.scope, self.declared.len());
        for (&parameter, argument) in function.parameters.iter().zip(&arguments) {
            match *argument {
                Argument::Void => self.homes[parameter.id.index()] = Home::Value(NONE),
                Argument::Value(value) => self.declare_local(parameter, Some(value)),
                Argument::Out(_, value) => self.declare_local(parameter, value),
                Argument::Bound(ref home) => self.homes[parameter.id.index()] = home.clone(),
            }
        }
        let result = if function.facts.returns_early {
            let ty = self.ty(function.decl.returns);
            self.breakable(ty, &mut |this, join| this.function_body(function, Exit::Join(join)))
        } else {
            self.scope = Scope { exit: Exit::Tail, is_builtin: function.decl.is_builtin, ..outer };
            let (statements, result) = match function.body {
                [others @ .., Stmt { kind: StmtKind::Return(result), span }] => {
                    (others, result.map(|value| (value, *span)))
                }
                all => (all, None),
            };
            self.statements(statements);
            match result.filter(|_| !self.has_failed()) {
                Some((result, span)) => {
                    self.mark_line(span);
                    self.value(result)
                }
                None => self.default_result(function),
            }
        };
        self.scope = outer;
        for (&parameter, argument) in function.parameters.iter().zip(&arguments) {
            if let Argument::Out(place, _) = argument {
                let value = self.variable_value(parameter);
                self.store(place, value);
            }
        }
        self.declared.drain(declared..).for_each(|variable| self.ssa.set(variable, NONE));
        result
    }

    fn call_instance(&mut self, function: &'a Function<'a>, arguments: Arguments<'a>) -> Id {
        let (mut key, mut bound) = (SmallVec::from_elem(function.decl.id.index() as u32, 1), Vec::new());
        let (mut operands, mut results) = (Ids::from_elem(NONE, 1), Vec::new());
        for (parameter, argument) in function.parameters.iter().zip(arguments) {
            match argument {
                Argument::Void => {}
                Argument::Value(value) => operands.push(value),
                Argument::Out(place, value) => {
                    let ty = self.ty(parameter.ty);
                    let value = value.unwrap_or_else(|| self.module.zero(ty.id));
                    let pointer = self.temporary(ty, value);
                    operands.push(pointer);
                    results.push((place, Place::at(pointer, StorageClass::Function, parameter.ty)));
                }
                Argument::Bound(mut home) => {
                    self.describe_binding(&mut home, &mut key, &mut operands);
                    bound.push(home);
                }
            }
        }
        // The choices of bound arguments can multiply from call to call, and each is kept until it is lowered.
        self.module.spend(bound.len() * size_of::<Home>() / 2);
        let returns = self.ty(function.decl.returns);
        operands[0] = *self.instances.ids.entry(key).or_insert_with(|| {
            let types: Ids = std::iter::once(returns.id)
                .chain(operands[1..].iter().map(|&operand| self.module.type_of(operand).id))
                .collect();
            let control = if function.decl.flags == Flags::NOINLINE {
                FunctionControl::DONT_INLINE
            } else {
                FunctionControl::NONE
            };
            let ty = self.module.global(Op::TypeFunction, NONE, &types);
            let id = self.module.create(Op::Function, returns, &[control.bits(), ty]);
            self.instances.waiting.push_back((id, function, bound));
            id
        });
        let result = self.module.emit(Op::FunctionCall, returns, &operands);
        for (target, temporary) in results {
            let value = self.load(&temporary);
            self.store(&target, value);
        }
        if function.decl.returns.is_void() { NONE } else { result }
    }

    /// Adds what is fixed about a bound argument to `key`, and passes its run-time indices as operands.
    fn describe_binding(&mut self, home: &mut Home<'a>, key: &mut SmallVec<[u32; 4]>, operands: &mut Ids) {
        match home {
            Home::Handle(Handle { own, sampler, .. }) => {
                key.extend([own.variable, sampler.map_or(NONE, |sampler| sampler.variable)]);
            }
            Home::Place(place) => key.push(place.memory().map_or(NONE, |memory| memory.pointer)),
            Home::Undeclared | Home::Value(_) | Home::Ssa | Home::Flipped(_) => {
                unreachable!("only handles and places are bound")
            }
        }
        let steps = home.steps();
        key.push(steps.len() as u32);
        for &mut step in steps {
            match step {
                Step::Known(index) => key.push(index),
                Step::Dynamic(index) => {
                    let int = self.ty(Ty::scalar(Scalar::Int));
                    let is_int = self.module.type_of(index).id == int.id;
                    operands.push(if is_int { index } else { self.module.apply(Op::Bitcast, int, &[index]) });
                    key.push(u32::MAX);
                }
            }
        }
    }

    /// Lowers one function that has been called, if any is left. A queue keeps long chains off the stack.
    pub(super) fn lower_next_instance(&mut self) -> bool {
        let Some((id, function, bound)) = self.instances.waiting.pop_front() else { return false };
        let (mut header, mut bound, mark) = (vec![id], bound.into_iter(), self.ssa.mark());
        self.module.begin_function();
        self.module.name(&[id], function.decl.name);
        self.block = self.label();
        let first_block = self.block;
        for &parameter in function.parameters {
            let mut receive = |this: &mut Self, ty| {
                header.push(this.module.create(Op::FunctionParameter, ty, &[]));
                header[header.len() - 1]
            };
            let ty = self.ty(parameter.ty);
            self.homes[parameter.id.index()] = if is_bound(parameter.ty) {
                let (mut home, int) = (bound.next().unwrap_or_default(), self.ty(Ty::scalar(Scalar::Int)));
                let dynamic = home.steps().into_iter().filter(|step| matches!(step, Step::Dynamic(_)));
                dynamic.for_each(|step| *step = Step::Dynamic(receive(self, int)));
                home
            } else if parameter.ty.is_void() {
                Home::Value(NONE)
            } else if parameter.flags.contains(Flags::OUT) {
                let pointer = self.module.pointer_type(StorageClass::Function, ty.id).into();
                Home::Place(Place::at(receive(self, pointer), StorageClass::Function, parameter.ty))
            } else {
                let value = receive(self, ty);
                self.declare_local(parameter, Some(value));
                continue;
            };
        }
        header.push(first_block);
        self.function_body(function, Exit::Function);
        self.end_function(&header);
        self.ssa.release(mark);
        self.declared.clear();
        true
    }
}
