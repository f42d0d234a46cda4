//! Other shapes for loops, where naga's own would nest too deeply or take too long to write.
//!
//! Invariant: a loop runs the same statements in the same order as before.

use std::mem;

use naga::{
    Arena, Block, Expression, Function, Handle, Literal, LocalVariable, Module, Scalar, Span, Statement,
    Type, TypeInner, UnaryOperator,
};

use crate::walk::{self, emit};

/// Turns `loop { if test { body } else { break; } }` into `loop { if !test { break; } body }`, which halves
/// the nesting. WGSL limits that.
pub(super) fn flatten(module: &mut Module) {
    for (_, Function { body, expressions, .. }) in module.functions.iter_mut() {
        walk::rewrite_blocks(body, &mut |block| {
            for statement in block.iter_mut() {
                if let Statement::Loop { body, .. } = statement {
                    leave_first(body, expressions);
                }
            }
        });
    }
}

fn leave_first(body: &mut Block, expressions: &mut Arena<Expression>) {
    let Some(Statement::If { condition, accept, reject }) = body.last_mut() else { return };
    if !matches!(reject[..], [Statement::Break]) {
        return;
    }
    let (test, mut rest) = (*condition, mem::take(accept));
    if matches!(rest.last(), Some(Statement::Continue)) {
        rest.cull(rest.len() - 1..);
    }
    body.cull(body.len() - 1..);
    let has_ended = emit(body, expressions, Expression::Unary { op: UnaryOperator::LogicalNot, expr: test });
    body.push(break_if(has_ended), Span::UNDEFINED);
    body.append(&mut rest);
}

/// Moves the step of each loop to the top of its body, where a flag skips it in the first round.
///
/// naga would write the same for Metal, but first search the whole function, for each loop, for values that
/// the step takes from the body. The `webgpu` module has none.
pub(super) fn move_steps_into_bodies(module: &mut Module) {
    let boolean = Type { name: None, inner: TypeInner::Scalar(Scalar::BOOL) };
    let boolean = module.types.insert(boolean, Span::UNDEFINED);
    for (_, Function { body, expressions, local_variables, .. }) in module.functions.iter_mut() {
        walk::rewrite_blocks(body, &mut |block| {
            for (mut statement, span) in mem::take(block).span_into_iter() {
                if let Some((step, body)) = take_step(&mut statement) {
                    let flag = LocalVariable { name: Some("repeats".into()), ty: boolean, init: None };
                    let flag = Expression::LocalVariable(local_variables.append(flag, Span::UNDEFINED));
                    let flag = expressions.append(flag, Span::UNDEFINED);
                    set(block, expressions, flag, false);
                    let mut top = Block::new();
                    let condition = emit(&mut top, expressions, Expression::Load { pointer: flag });
                    top.push(Statement::If { condition, accept: step, reject: Block::new() }, span);
                    set(&mut top, expressions, flag, true);
                    body.splice(..0, top);
                }
                block.push(statement, span);
            }
        });
    }
}

/// Removes what a loop does between two rounds, if anything. Returns that, and the loop's body.
fn take_step(statement: &mut Statement) -> Option<(Block, &mut Block)> {
    let Statement::Loop { body, continuing, break_if: last_test } = statement else { return None };
    let mut step = mem::take(continuing);
    step.extend(last_test.take().map(|has_ended| (break_if(has_ended), Span::UNDEFINED)));
    (!step.is_empty()).then_some((step, body))
}

fn break_if(condition: Handle<Expression>) -> Statement {
    Statement::If { condition, accept: vec![Statement::Break].into(), reject: Block::new() }
}

fn set(block: &mut Block, expressions: &mut Arena<Expression>, flag: Handle<Expression>, value: bool) {
    let value = expressions.append(Expression::Literal(Literal::Bool(value)), Span::UNDEFINED);
    block.push(Statement::Store { pointer: flag, value }, Span::UNDEFINED);
}
