//! WGSL, which has the sets and bindings of the module.
//!
//! Invariant: the text keeps the rules that browsers enforce and naga does not: their limits, and that
//! barriers are uniform.

mod graph;
mod limits;
mod privates;
mod uniformity;

use naga::back::wgsl;
use naga::{Expression, Module, SampleLevel, ShaderStage};

use crate::language::Language;
use crate::names::name_before;
use crate::refusal::Refusal;
use crate::shader::{Shader, validate};
use crate::slots::Class;
use crate::translation::Written;
use crate::{images, loops};

/// The longest text that naga reads back, as a last check. That takes it quadratic time: for each expression
/// whose type it needs, it steps over all earlier ones.
const MAX_READ_BACK: usize = 32 << 10;

/// SkSL lets neighbouring pixels take different branches to a derivative, and WGSL does only if told to.
const ALLOW_DERIVATIVES: &str = "diagnostic(off, derivative_uniformity);\n\n";

fn is_derivative(expression: &Expression) -> bool {
    matches!(
        expression,
        Expression::Derivative { .. }
            | Expression::ImageSample { level: SampleLevel::Auto | SampleLevel::Bias(_), .. }
    )
}

/// Brings a module into a form that browsers accept, or refuses it.
pub(super) fn adapt(module: &mut Module) -> Result<(), Refusal> {
    images::check_access_in_wgsl(module)?;
    loops::flatten(module);
    if uniformity::find_divergence(module).is_none() {
        return Ok(());
    }
    let info = validate(module)?;
    privates::localize(module, &info);
    let Some(cause) = uniformity::find_divergence(module) else { return Ok(()) };
    let what = cause.map_or("a value".into(), |name| format!("`{name}`"));
    Err(Refusal::lacks(
        cause.unwrap_or("main"),
        format!("in WGSL a barrier cannot depend on {what}, which may differ between invocations"),
        "let only constants, uniforms, `readonly` buffers, `sk_WorkgroupID` and `sk_NumWorkgroups` decide \
         whether a barrier is reached",
    ))
}

pub(super) fn write(shader: &Shader) -> Result<Written, Refusal> {
    shader.refuse_point_size(Language::Wgsl)?;
    let mut writable =
        shader.resources.iter().filter(|resource| resource.class == Class::Buffer { is_writable: true });
    if shader.entry_point().stage == ShaderStage::Vertex
        && let Some(buffer) = writable.find(|resource| shader.uses(resource))
    {
        let message = "a vertex shader cannot have a writable buffer in WGSL".to_owned();
        let help = "declare it `readonly buffer`, and do not write to it";
        return Err(Refusal::lacks(buffer.word(), message, help));
    }
    limits::check(shader)?;
    // naga rounds the largest `float` up, to a number that browsers refuse.
    let mut text = wgsl::write_string(&shader.module, &shader.info, wgsl::WriterFlags::empty())?
        .replace(&format!("{}f", f32::MAX), "0x1.fffffep+127f");
    let mut expressions =
        shader.module.functions.iter().flat_map(|(_, function)| function.expressions.iter());
    if expressions.any(|(_, expression)| is_derivative(expression)) {
        text.insert_str(0, ALLOW_DERIVATIVES);
    }

    let text = with_specialized_workgroup(text, shader);
    if text.len() <= MAX_READ_BACK {
        validate(&naga::front::wgsl::parse_str(&text)?)?;
    }

    // The text declares the globals in the order of the module, and only they start a line with `var`.
    let globals = text.lines().filter(|line| line.starts_with("var"));
    let names: Vec<_> = globals.filter_map(|line| name_before(line, ": ")).collect();
    let resources = shader.resources.iter().map(|resource| {
        let slot = match resource.declared {
            Some((set, binding)) => format!("@group({set}) @binding({binding})"),
            None => "var<immediate>".into(),
        };
        resource.at(names[resource.global.index()], slot)
    });
    let resources = resources.collect();
    let entry_point = entry_point_in(&text).expect("naga writes the entry point").to_owned();
    Ok(Written { text, entry_point, resources, extras: Vec::new() })
}

/// naga writes the default of each extent that is an `override`.
fn with_specialized_workgroup(text: String, shader: &Shader) -> String {
    let (module, main) = (&shader.module, shader.entry_point());
    let Some(overrides) = main.workgroup_size_overrides else { return text };
    let name = |extent| {
        let Expression::Override(constant) = module.global_expressions[extent] else { return None };
        let start = format!("@id({}) override ", module.overrides[constant].id?);
        name_before(text.lines().find(|line| line.starts_with(&start))?, ": ")
    };
    let defaults = main.workgroup_size.map(|extent| extent.to_string());
    let extents = [0, 1, 2].map(|axis| overrides[axis].and_then(name).unwrap_or(&defaults[axis]));
    let attribute = |list: String| format!("@workgroup_size({list})");
    text.replace(&attribute(defaults.join(", ")), &attribute(extents.join(", ")))
}

/// The name of the function that follows the attribute of a stage.
fn entry_point_in(text: &str) -> Option<&str> {
    let is_stage =
        |line: &str| ["@vertex", "@fragment", "@compute"].iter().any(|stage| line.starts_with(stage));
    name_before(text.lines().skip_while(|line| !is_stage(line)).nth(1)?, "(")
}
