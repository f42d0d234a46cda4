//! The parts of naga's expressions and statements, for the passes that read or rewrite them.
//!
//! Invariant: every form that a module of ours can hold is covered. Ray queries and the like have no parts.

use naga::{Arena, Block, Expression, Function, Handle, ImageQuery, Module, SampleLevel, Span, Statement};

/// The expressions that `expression` is computed from.
pub(super) fn operands(expression: &Expression) -> Vec<Handle<Expression>> {
    match *expression {
        Expression::Compose { ref components, .. } => components.clone(),
        Expression::Access { base, index } => vec![base, index],
        Expression::Binary { left, right, .. } => vec![left, right],
        Expression::Select { condition, accept, reject } => vec![condition, accept, reject],
        Expression::Math { arg, arg1, arg2, arg3, .. } => {
            [Some(arg), arg1, arg2, arg3].into_iter().flatten().collect()
        }
        Expression::ImageSample { coordinate, array_index, depth_ref, level, .. } => {
            let [first, second] = match level {
                SampleLevel::Auto | SampleLevel::Zero => [None, None],
                SampleLevel::Exact(level) | SampleLevel::Bias(level) => [Some(level), None],
                SampleLevel::Gradient { x, y } => [Some(x), Some(y)],
            };
            [Some(coordinate), array_index, depth_ref, first, second].into_iter().flatten().collect()
        }
        Expression::ImageLoad { coordinate, array_index, sample, level, .. } => {
            [Some(coordinate), array_index, sample, level].into_iter().flatten().collect()
        }
        Expression::ImageQuery { query: ImageQuery::Size { level: Some(only) }, .. }
        | Expression::AccessIndex { base: only, .. }
        | Expression::Load { pointer: only }
        | Expression::ArrayLength(only)
        | Expression::Splat { value: only, .. }
        | Expression::Swizzle { vector: only, .. }
        | Expression::Unary { expr: only, .. }
        | Expression::Derivative { expr: only, .. }
        | Expression::Relational { argument: only, .. }
        | Expression::As { expr: only, .. }
        | Expression::Bitcast { expr: only, .. } => vec![only],
        _ => Vec::new(),
    }
}

/// What a chain of indices and fields starts from.
pub(super) fn root(function: &Function, mut part: Handle<Expression>) -> &Expression {
    while let Expression::Access { base, .. } | Expression::AccessIndex { base, .. } =
        function.expressions[part]
    {
        part = base;
    }
    &function.expressions[part]
}

/// The blocks directly inside `statement`.
pub(super) fn blocks(statement: &Statement) -> Vec<&Block> {
    match statement {
        Statement::Block(body) => vec![body],
        Statement::If { accept, reject, .. } => vec![accept, reject],
        Statement::Loop { body, continuing, .. } => vec![body, continuing],
        Statement::Switch { cases, .. } => cases.iter().map(|case| &case.body).collect(),
        _ => Vec::new(),
    }
}

/// Calls `visit` with `statement` and with each statement inside it.
pub(super) fn each_statement(statement: &Statement, visit: &mut impl FnMut(&Statement)) {
    visit(statement);
    for inner in blocks(statement).into_iter().flatten() {
        each_statement(inner, visit);
    }
}

/// Calls `rewrite` with each block inside `block`, from the innermost, and then with `block`.
pub(super) fn rewrite_blocks(block: &mut Block, rewrite: &mut impl FnMut(&mut Block)) {
    for statement in block.iter_mut() {
        match statement {
            Statement::Block(body) => rewrite_blocks(body, rewrite),
            Statement::If { accept: first, reject: second, .. }
            | Statement::Loop { body: first, continuing: second, .. } => {
                rewrite_blocks(first, rewrite);
                rewrite_blocks(second, rewrite);
            }
            Statement::Switch { cases, .. } => {
                cases.iter_mut().for_each(|case| rewrite_blocks(&mut case.body, rewrite));
            }
            _ => {}
        }
    }
    rewrite(block);
}

/// Every function, each after those that it calls. The entry point is last.
pub(super) fn functions(module: &Module) -> impl Iterator<Item = &Function> {
    let entry_points = module.entry_points.iter().map(|entry_point| &entry_point.function);
    module.functions.iter().map(|(_, function)| function).chain(entry_points)
}

/// Adds an expression that is evaluated at the end of `block`.
pub(super) fn emit(
    block: &mut Block,
    expressions: &mut Arena<Expression>,
    new: Expression,
) -> Handle<Expression> {
    let handle = expressions.append(new, Span::UNDEFINED);
    block.push(Statement::Emit(expressions.range_from(handle.index())), Span::UNDEFINED);
    handle
}
