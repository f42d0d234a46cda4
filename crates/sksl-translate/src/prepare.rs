//! Changes to a module that naga has read, for the sake of the text that it will write.
//!
//! Invariant: they keep its meaning and its interface.

use std::collections::HashSet;

use naga::{Expression, Function, Module, Span, Statement, Type, TypeInner};

use crate::walk;

/// How deeply an expression may nest before it gets a name. Compilers limit that, some to about 100.
const MAX_DEPTH: u32 = 16;

pub(super) fn run(module: &mut Module) {
    name_outputs(module);
    // A constant without a name is written out again at each use.
    for (_, constant) in module.constants.iter_mut() {
        let is_large = matches!(module.types[constant.ty].inner, TypeInner::Array { .. });
        if is_large && !matches!(module.global_expressions[constant.init], Expression::ZeroValue(_)) {
            constant.name = Some("table".into());
        }
    }
    let resources =
        module.global_variables.iter().filter(|(_, global)| global.space != naga::AddressSpace::Private);
    let taken: HashSet<_> = resources.filter_map(|(_, global)| global.name.clone()).collect();
    for (_, function) in module.functions.iter_mut() {
        // naga names locals first, and a resource should not be the one that gets a suffix.
        let locals = function.local_variables.iter_mut().map(|(_, local)| &mut local.name);
        for name in locals.chain(function.arguments.iter_mut().map(|argument| &mut argument.name)).flatten() {
            if taken.contains(name) {
                name.push_str("_local");
            }
        }
        name_deep_expressions(function);
        return_after_discard(function);
    }
}

/// Names the members of the entry point's result after the outputs that they are read from.
fn name_outputs(module: &mut Module) {
    let function = &module.entry_points[0].function;
    let (Some(result), Some(Statement::Return { value: Some(value) })) =
        (&function.result, function.body.last())
    else {
        return;
    };
    let (Expression::Compose { components, .. }, TypeInner::Struct { members, span }) =
        (&function.expressions[*value], &module.types[result.ty].inner)
    else {
        return;
    };
    let mut members = members.clone();
    for (member, &component) in members.iter_mut().zip(components) {
        if let Expression::Load { pointer } = function.expressions[component]
            && let Expression::GlobalVariable(output) = function.expressions[pointer]
        {
            member.name.clone_from(&module.global_variables[output].name);
        }
    }
    let named = Type { name: None, inner: TypeInner::Struct { members, span: *span } };
    if module.types.get(&named).is_none() {
        module.types.replace(result.ty, named);
    }
}

fn name_deep_expressions(function: &mut Function) {
    let mut depths = Vec::with_capacity(function.expressions.len());
    for (handle, expression) in function.expressions.iter() {
        let depth = match *expression {
            // These may be pointers, which cannot be named.
            Expression::Access { base, .. } | Expression::AccessIndex { base, .. } => depths[base.index()],
            // naga names these itself.
            Expression::Load { .. }
            | Expression::Derivative { .. }
            | Expression::ImageSample { .. }
            | Expression::ImageLoad { .. }
            | Expression::ImageQuery { .. } => 0,
            _ => walk::operands(expression)
                .iter()
                .map(|operand| depths[operand.index()] + 1)
                .max()
                .unwrap_or(0),
        };
        if depth > MAX_DEPTH {
            function.named_expressions.insert(handle, "part".into());
        }
        depths.push(if depth > MAX_DEPTH { 0 } else { depth });
    }
}

/// In WGSL and Metal `discard` does not end the function, so code that follows a branch with one would run.
fn return_after_discard(function: &mut Function) {
    let Function { body, expressions, result, .. } = function;
    walk::rewrite_blocks(body, &mut |block| {
        if matches!(block.last(), Some(Statement::Kill)) {
            let zero = result.as_ref().map(|result| Expression::ZeroValue(result.ty));
            let value = zero.map(|zero| expressions.append(zero, Span::UNDEFINED));
            block.push(Statement::Return { value }, Span::UNDEFINED);
        }
    });
}
