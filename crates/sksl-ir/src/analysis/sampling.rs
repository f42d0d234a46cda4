//! What each separate texture and sampler is combined for. WebGPU has other types for those that compare depths.
//!
//! Invariant: a function's parameters are settled before its callers are looked at.

use crate::{Expr, ExprKind, Intrinsic, Program, Sampling, Texel, Usage};

pub(super) fn record(program: &mut Program) {
    let Program { bodies, call_order, usage, .. } = program;
    let functions = call_order.iter().filter_map(|id| bodies[id.index()].as_ref());
    for call in functions.flat_map(|function| &function.facts.all_calls) {
        match call.kind {
            ExprKind::Intrinsic(intrinsic, [texture, ..]) if uses_sampler(intrinsic) => {
                combine(texture, usage)
            }
            ExprKind::Call(&(callee, arguments)) => {
                let parameters = bodies[callee.id.index()].iter().flat_map(|callee| callee.parameters);
                for (parameter, argument) in parameters.zip(arguments) {
                    combine(argument, usage);
                    add(argument, usage[parameter.id.index()].sampling, usage);
                }
            }
            _ => {}
        }
    }
}

fn uses_sampler(intrinsic: Intrinsic) -> bool {
    use Intrinsic::*;
    !matches!(
        intrinsic,
        TextureSize | TextureQueryLevels | TextureSamples | TexelFetch | TexelFetchOffset | TextureRead
    )
}

/// Notes the use of both parts, if `argument` puts a texture and a sampler together.
fn combine(argument: &Expr, usage: &mut [Usage]) {
    if let (ExprKind::Construct(parts), Some(texture)) = (argument.kind, argument.ty.as_texture()) {
        let sampling = if texture.texel == Texel::Shadow { Sampling::COMPARED } else { Sampling::FILTERED };
        parts.iter().for_each(|part| add(part, sampling, usage));
    }
}

fn add(resource: &Expr, sampling: Sampling, usage: &mut [Usage]) {
    if let Some(variable) = resource.root_variable() {
        usage[variable.id.index()].sampling |= sampling;
    }
}
