//! WGSL, which has the sets and bindings of the module.
//!
//! Invariant: naga has read the text back and found it valid.

use naga::back::wgsl;
use naga::{AddressSpace, Expression, SampleLevel, ShaderStage};

use super::slots::Class;
use super::{Language, Refusal, Shader, Written, validate};

/// SkSL lets neighbouring pixels take different branches to a derivative, and WGSL does only if told to.
const ALLOW_DERIVATIVES: &str = "diagnostic(off, derivative_uniformity);\n\n";

fn is_derivative(expression: &Expression) -> bool {
    matches!(
        expression,
        Expression::Derivative { .. }
            | Expression::ImageSample { level: SampleLevel::Auto | SampleLevel::Bias(_), .. }
    )
}

pub(super) fn write(shader: &Shader) -> Result<Written, Refusal> {
    shader.refuse_point_size(Language::Wgsl)?;
    let mut writable = shader.resources.iter().filter(|it| it.class == Class::Buffer { is_writable: true });
    if shader.entry_point().stage == ShaderStage::Vertex
        && let Some(buffer) = writable.find(|it| shader.uses(it))
    {
        return Err(Refusal::Lacks {
            word: buffer.word().to_owned(),
            message: "a vertex shader cannot have a writable buffer in WGSL".into(),
            help: "declare it `readonly buffer`, and do not write to it",
        });
    }
    // naga rounds the largest `float` up, to a number that browsers refuse.
    let mut text = wgsl::write_string(&shader.module, &shader.info, wgsl::WriterFlags::empty())?
        .replace(&format!("{}f", f32::MAX), "0x1.fffffep+127f");
    let mut expressions = shader.module.functions.iter().flat_map(|(_, it)| it.expressions.iter());
    if expressions.any(|(_, it)| is_derivative(it)) {
        text.insert_str(0, ALLOW_DERIVATIVES);
    }

    let mut read = naga::front::wgsl::parse_str(&text)?;
    validate(&read)?;
    // The text declares the resources in the order of the module.
    let is_resource = |it: &naga::GlobalVariable| it.binding.is_some() || it.space == AddressSpace::Immediate;
    let mut globals: Vec<_> = read.global_variables.iter().filter(|(_, it)| is_resource(it)).collect();
    globals.sort_by_key(|&(handle, _)| read.global_variables.get_span(handle).to_range().map(|it| it.start));
    let resources = shader.resources.iter().zip(globals).map(|(resource, (_, global))| {
        let slot = match resource.declared {
            Some((set, binding)) => format!("@group({set}) @binding({binding})"),
            None => "var<immediate>".into(),
        };
        resource.at(global.name.as_deref().unwrap_or_default(), slot)
    });
    let resources = resources.collect();
    Ok(Written { text, entry_point: read.entry_points.swap_remove(0).name, resources, extras: Vec::new() })
}
