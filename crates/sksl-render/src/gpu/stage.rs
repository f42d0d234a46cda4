//! The stages around a fragment shader: a vertex shader that covers the target and feeds its inputs, and
//! the output that is the picture.
//!
//! Invariant: inputs and outputs are taken from the module as naga reads it, which is what wgpu matches.

use std::fmt::Write;

use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga::{Binding, Handle, Interpolation, Module, Sampling, ScalarKind, Type, TypeInner};

use super::failure;
use crate::Error;

pub(super) struct Stages {
    /// The vertex shader, in WGSL.
    pub vertex: String,
    /// The location of the output that is the picture.
    pub output: u32,
}

/// One location of an input or output.
struct Varying<'a> {
    name: &'a str,
    location: u32,
    interpolation: Option<Interpolation>,
    sampling: Option<Sampling>,
    kind: ScalarKind,
    components: usize,
}

pub(super) fn around(shader: &sksl::Output) -> Result<Stages, Error> {
    let options = naga::front::spv::Options { adjust_coordinate_space: false, ..Default::default() };
    let module = naga::front::spv::Frontend::new(shader.words().iter().copied(), &options).parse();
    let module = module.map_err(|error| Error::Shader(failure::causes(&error)))?;
    // wgpu would validate it too, but keep the reason to itself.
    let mut validator = Validator::new(ValidationFlags::all(), Capabilities::all());
    validator.validate(&module).map_err(|error| Error::Shader(failure::causes(error.as_inner())))?;
    let (main, mut inputs, mut outputs) = (&module.entry_points[0].function, Vec::new(), Vec::new());
    for argument in &main.arguments {
        collect(&module, argument.name.as_deref(), argument.ty, argument.binding.as_ref(), &mut inputs);
    }
    if let Some(result) = &main.result {
        collect(&module, None, result.ty, result.binding.as_ref(), &mut outputs);
    }
    let Some(output) = outputs.iter().min_by_key(|output| output.location) else {
        return Err(Error::Shader("it writes no colour; assign to `sk_FragColor`".into()));
    };
    if (output.kind, output.components) != (ScalarKind::Float, 4) {
        let at = output.location;
        return Err(Error::Shader(format!("its output at location {at} must be a `half4` or a `float4`")));
    }
    Ok(Stages { vertex: vertex_shader(&inputs), output: output.location })
}

fn collect<'a>(
    module: &'a Module,
    name: Option<&'a str>,
    ty: Handle<Type>,
    binding: Option<&Binding>,
    found: &mut Vec<Varying<'a>>,
) {
    let (scalar, components) = match &module.types[ty].inner {
        TypeInner::Scalar(scalar) => (scalar, 1),
        TypeInner::Vector { size, scalar } => (scalar, *size as usize),
        TypeInner::Struct { members, .. } => {
            let add = |member: &'a naga::StructMember| {
                collect(module, member.name.as_deref(), member.ty, member.binding.as_ref(), found);
            };
            return members.iter().for_each(add);
        }
        _ => return,
    };
    if let Some(&Binding::Location { location, interpolation, sampling, .. }) = binding {
        let name = name.unwrap_or_default();
        found.push(Varying { name, location, interpolation, sampling, kind: scalar.kind, components });
    }
}

/// One triangle, clockwise on the screen, over which `u` and `v` are 0 at the top left of the target and 1
/// at its bottom right.
fn vertex_shader(inputs: &[Varying]) -> String {
    let (mut fields, mut values) = (String::new(), String::new());
    for input in inputs {
        let scalar = match input.kind {
            ScalarKind::Sint => "i32",
            ScalarKind::Uint => "u32",
            _ => "f32",
        };
        let ty =
            if input.components == 1 { scalar.into() } else { format!("vec{}<{scalar}>", input.components) };
        let interpolation = match input.interpolation {
            Some(Interpolation::Flat) => "flat",
            Some(Interpolation::Linear) => "linear",
            _ => "perspective",
        };
        let sampling = if input.sampling == Some(Sampling::Center) { ", center" } else { "" };
        let (at, value) = (input.location, value(input)[..input.components].join(", "));
        let _ = write!(fields, "@location({at}) @interpolate({interpolation}{sampling}) input{at}: {ty}, ");
        let _ = write!(values, ", {ty}({value})");
    }
    format!(
        "struct Corner {{ @builtin(position) position: vec4f, {fields} }}
        @vertex fn main(@builtin(vertex_index) index: u32) -> Corner {{
            let u = f32(index & 1) * 2;
            let v = f32(index & 2);
            return Corner(vec4f(2 * u - 1, 1 - 2 * v, 0, 1){values});
        }}"
    )
}

/// What an input would be on a flat sheet that faces the viewer.
fn value(input: &Varying) -> [&'static str; 4] {
    let is_called = |word| input.components > 2 && input.name.to_lowercase().contains(word);
    match () {
        () if input.kind != ScalarKind::Float => ["0"; 4],
        () if is_called("normal") => ["0", "0", "1", "0"],
        () if is_called("bitangent") => ["0", "1", "0", "0"],
        () if is_called("tangent") => ["1", "0", "0", "1"],
        () => ["u", "v", "1", "1"],
    }
}
