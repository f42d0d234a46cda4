//! Replaces the `var<private>`s of a compute shader by local variables and parameters.
//!
//! WGSL takes whatever is read from one to differ between invocations, even a constant table or
//! `sk_WorkgroupID`, but it follows values through locals and calls.
//!
//! Invariant: a function gets a pointer only to what it may change, and otherwise a copy. A pointer that is
//! passed under a condition would make its variable depend on that condition.

use std::collections::HashMap;
use std::mem;

use naga::valid::{FunctionInfo, GlobalUse, ModuleInfo};
use naga::{
    AddressSpace, Block, Constant, Expression, Function, FunctionArgument, GlobalVariable, Handle, Literal,
    LocalVariable, Module, Span, Statement, Type, TypeInner,
};

use crate::walk;

struct Private {
    global: Handle<GlobalVariable>,
    name: Option<String>,
    ty: Handle<Type>,
    pointer_type: Handle<Type>,
    initial: Option<Handle<Constant>>,
    is_written: bool,
}

/// How a function comes by a variable.
#[derive(Clone, Copy, PartialEq)]
enum Passing {
    /// It declares it itself.
    Own,
    Copy,
    Pointer,
}

/// The parameters that a function has gained.
type Gained = Vec<(Handle<GlobalVariable>, Passing)>;

pub(super) fn localize(module: &mut Module, info: &ModuleInfo) {
    let of_entry_point = info.get_entry_point(0);
    let (mut privates, mut kept) = (Vec::new(), HashMap::new());
    for (global, variable, span) in module.global_variables.take().drain() {
        if variable.space != AddressSpace::Private {
            kept.insert(global, module.global_variables.append(variable, span));
            continue;
        }
        let pointer = TypeInner::Pointer { base: variable.ty, space: AddressSpace::Function };
        privates.push(Private {
            global,
            name: variable.name,
            ty: variable.ty,
            pointer_type: module.types.insert(Type { name: None, inner: pointer }, Span::UNDEFINED),
            initial: variable.init.map(|initial| match module.global_expressions[initial] {
                Expression::Constant(constant) => constant,
                _ => unreachable!("SPIR-V initialises a variable with a constant"),
            }),
            is_written: of_entry_point[global].contains(GlobalUse::WRITE),
        });
    }

    let mut gained: Vec<Gained> = Vec::new();
    let functions = module.functions.iter_mut().map(|(handle, function)| (function, &info[handle], false));
    let entry_point = (&mut module.entry_points[0].function, of_entry_point, true);
    for (function, info, is_entry_point) in functions.chain([entry_point]) {
        let mut pointers = HashMap::new();
        let mut parameters = Gained::new();
        for (private, passing) in needs(function, info, &privates, is_entry_point) {
            pointers.insert(private.global, declare(function, private, passing));
            parameters.extend((passing != Passing::Own).then_some((private.global, passing)));
        }
        for (_, expression) in function.expressions.iter_mut() {
            if let Expression::GlobalVariable(global) = *expression {
                let renumbered = kept.get(&global).map(|&global| Expression::GlobalVariable(global));
                let unused = Expression::Literal(Literal::Bool(false));
                *expression = renumbered.or_else(|| pointers.get(&global).cloned()).unwrap_or(unused);
            }
        }
        pass_on(function, &pointers, &gained);
        gained.push(parameters);
    }
}

/// The variables that `function` must have, for itself or for those that it calls.
fn needs<'p>(
    function: &Function,
    info: &FunctionInfo,
    privates: &'p [Private],
    is_entry_point: bool,
) -> Vec<(&'p Private, Passing)> {
    let mut is_named = vec![false; info.global_variable_count()];
    for (handle, expression) in function.expressions.iter() {
        if let Expression::GlobalVariable(global) = *expression {
            is_named[global.index()] |= info[handle].ref_count > 0;
        }
    }
    let passing = |private: &Private| match info[private.global] {
        _ if !private.is_written => is_named[private.global.index()].then_some(Passing::Own),
        uses if uses.is_empty() => is_named[private.global.index()].then_some(Passing::Own),
        _ if is_entry_point => Some(Passing::Own),
        uses if uses.contains(GlobalUse::WRITE) => Some(Passing::Pointer),
        _ => Some(Passing::Copy),
    };
    privates.iter().filter_map(|private| Some((private, passing(private)?))).collect()
}

/// Gives `function` its own form of `private`, and returns the pointer to that.
fn declare(function: &mut Function, private: &Private, passing: Passing) -> Expression {
    let (name, ty) = (&private.name, private.ty);
    let parameter = Expression::FunctionArgument(function.arguments.len() as u32);
    let mut local = LocalVariable { name: name.clone(), ty, init: None };
    match passing {
        Passing::Own => {
            let initial = private.initial.map(Expression::Constant);
            local.init = initial.map(|initial| function.expressions.append(initial, Span::UNDEFINED));
            Expression::LocalVariable(function.local_variables.append(local, Span::UNDEFINED))
        }
        Passing::Copy => {
            function.arguments.push(FunctionArgument { name: name.clone(), ty, binding: None });
            let local = Expression::LocalVariable(function.local_variables.append(local, Span::UNDEFINED));
            let pointer = function.expressions.append(local.clone(), Span::UNDEFINED);
            let value = function.expressions.append(parameter, Span::UNDEFINED);
            function.body.splice(..0, vec![Statement::Store { pointer, value }].into());
            local
        }
        Passing::Pointer => {
            let ty = private.pointer_type;
            function.arguments.push(FunctionArgument { name: name.clone(), ty, binding: None });
            parameter
        }
    }
}

/// Adds to each call in `function` the arguments for the parameters that its callee has gained.
fn pass_on(
    function: &mut Function,
    pointers: &HashMap<Handle<GlobalVariable>, Expression>,
    gained: &[Gained],
) {
    let Function { body, expressions, .. } = function;
    walk::rewrite_blocks(body, &mut |block: &mut Block| {
        for (mut statement, span) in mem::take(block).span_into_iter() {
            if let Statement::Call { function: callee, arguments, .. } = &mut statement {
                for (global, passing) in &gained[callee.index()] {
                    let pointer = expressions.append(pointers[global].clone(), Span::UNDEFINED);
                    arguments.push(match passing {
                        Passing::Copy => walk::emit(block, expressions, Expression::Load { pointer }),
                        Passing::Own | Passing::Pointer => pointer,
                    });
                }
            }
            block.push(statement, span);
        }
    });
}
