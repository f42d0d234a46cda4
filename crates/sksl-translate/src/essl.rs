//! What GLSL ES 3.00 lacks.
//!
//! Invariant: what naga would write although that version does not have it is refused here, by its name.

use naga::{Binding, Expression, Interpolation, MathFunction, Module, Sampling, ShaderStage, TypeInner};
use sksl::Reflection;
use sksl::reflection::BindingKind;

use crate::refusal::Refusal;
use crate::walk;

const USE_ANOTHER: &str = "`--emit glsl` and `--emit wgsl` can write it";
/// The built-in variables that came with later versions.
const NEWER_VARIABLES: [&str; 4] =
    ["sk_SampleMask", "sk_SampleMaskIn", "sk_SampleID", "sk_SecondaryFragColor"];

pub(super) fn check(module: &Module, reflection: &Reflection) -> Result<(), Refusal> {
    let lacks = |word: &str, what: &str| {
        Err(Refusal::lacks(word, format!("GLSL ES 3.00 has no {what}"), USE_ANOTHER))
    };
    if module.entry_points[0].stage == ShaderStage::Compute {
        return lacks("main", "compute programs");
    }
    for binding in reflection.bindings() {
        match binding.kind() {
            BindingKind::StorageBuffer => return lacks(binding.name(), "buffers"),
            BindingKind::StorageTexture => return lacks(binding.name(), "storage textures"),
            _ if binding.is_multisampled() => return lacks(binding.name(), "multisampled textures"),
            _ => {}
        }
    }
    let variables = reflection.inputs().iter().chain(reflection.outputs()).map(|variable| variable.name());
    let expressions = walk::functions(module).flat_map(|function| function.expressions.iter());
    let functions = expressions.filter_map(|(_, expression)| newer_function(expression));
    let newer = variables.filter(|name| NEWER_VARIABLES.contains(name)).chain(functions);
    let newer = newer.chain(newer_qualifier(module)).next();
    newer.map_or(Ok(()), |name| lacks(name, &format!("`{name}`")))
}

/// A qualifier of an input or an output that came with a later version, or with none.
fn newer_qualifier<'n>(module: &Module) -> Option<&'n str> {
    let main = &module.entry_points[0].function;
    let inputs = main.arguments.iter().map(|argument| &argument.binding);
    let outputs = main.result.iter().flat_map(|result| match &module.types[result.ty].inner {
        TypeInner::Struct { members, .. } => members.iter().map(|member| &member.binding).collect(),
        _ => vec![&result.binding],
    });
    inputs.chain(outputs).flatten().find_map(|binding| match binding {
        Binding::Location { interpolation: Some(Interpolation::Linear), .. } => Some("noperspective"),
        Binding::Location { sampling: Some(Sampling::Sample), .. } => Some("sample"),
        _ => None,
    })
}

/// The name in SkSL of the function that `expression` calls, if that came with a later version.
fn newer_function<'n>(expression: &Expression) -> Option<&'n str> {
    Some(match expression {
        Expression::ImageSample { gather: Some(_), .. } => "textureGather",
        Expression::Math { fun, .. } => match fun {
            MathFunction::CountOneBits => "bitCount",
            MathFunction::FirstLeadingBit => "findMSB",
            MathFunction::FirstTrailingBit => "findLSB",
            MathFunction::ReverseBits => "bitfieldReverse",
            MathFunction::ExtractBits => "bitfieldExtract",
            MathFunction::InsertBits => "bitfieldInsert",
            MathFunction::Ldexp => "ldexp",
            MathFunction::Pack4x8unorm => "packUnorm4x8",
            MathFunction::Pack4x8snorm => "packSnorm4x8",
            MathFunction::Unpack4x8unorm => "unpackUnorm4x8",
            MathFunction::Unpack4x8snorm => "unpackSnorm4x8",
            _ => return None,
        },
        _ => return None,
    })
}
