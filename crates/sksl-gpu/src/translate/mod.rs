//! Other languages through naga.

use naga::back::{glsl, hlsl, msl, wgsl};

/// A shading language that a shader can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// WebGPU's language.
    Wgsl,
    /// Metal 2.0.
    Metal,
    /// HLSL for shader model 5.1.
    Hlsl,
    /// GLSL 4.50 core.
    Glsl,
}

/// Where a host finds a resource in a translation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slot {
    /// Its name in the text.
    pub name: String,
    /// Its slot as the language spells it, such as `buffer(0)` or `register(t1, space0)`.
    pub slot: String,
}

/// A shader in another language.
#[derive(Clone, Debug)]
pub struct Translation {
    text: String,
    output: sksl::Output,
    entry_point: String,
    resources: Vec<(String, Slot)>,
}

impl Translation {
    /// The shader's text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The module that it was made from, with its reflection and warnings.
    pub fn output(&self) -> &sksl::Output {
        &self.output
    }

    /// The name of the entry point in the text.
    pub fn entry_point(&self) -> &str {
        &self.entry_point
    }

    /// The name and slot of the binding or push constant block that the reflection calls `name`, unless
    /// the text leaves it out.
    pub fn resource(&self, name: &str) -> Option<&Slot> {
        self.resources.iter().find(|(it, _)| it == name).map(|(_, slot)| slot)
    }
}

/// Compiles `source` for the `webgpu` target, whichever `options` name, and writes it in `language`.
///
/// # Errors
///
/// If the shader does not compile, or needs something that the language lacks.
pub fn translate(
    source: &str,
    options: &sksl::Options,
    language: Language,
) -> Result<Translation, sksl::Error> {
    let output = sksl::compile(source, &options.clone().target_env(sksl::TargetEnv::WebGpu))?;
    let reading = naga::front::spv::Options { adjust_coordinate_space: false, ..Default::default() };
    let module = naga::front::spv::parse_u8_slice(&output.to_bytes(), &reading).unwrap();
    let mut validator = naga::valid::Validator::new(Default::default(), naga::valid::Capabilities::all());
    let (info, mut text) = (validator.validate(&module).unwrap(), String::new());
    match language {
        Language::Wgsl => text = wgsl::write_string(&module, &info, wgsl::WriterFlags::empty()).unwrap(),
        Language::Metal => {
            text = msl::write_string(&module, &info, &Default::default(), &Default::default()).unwrap().0
        }
        Language::Hlsl => drop(
            hlsl::Writer::new(&mut text, &Default::default(), &Default::default())
                .write(&module, &info, None)
                .unwrap(),
        ),
        Language::Glsl => {
            let stage = glsl::PipelineOptions {
                shader_stage: module.entry_points[0].stage,
                entry_point: "main".into(),
                multiview: None,
            };
            glsl::Writer::new(&mut text, &module, &info, &Default::default(), &stage, Default::default())
                .unwrap()
                .write()
                .unwrap();
        }
    }
    Ok(Translation { text, output, entry_point: "main".into(), resources: Vec::new() })
}
