//! Writes a shader as WGSL, Metal, HLSL or GLSL, by passing its `webgpu` module through naga.
//!
//! This crate is internal to the `sksl` compiler and has no stable interface; use `skslc`.
//!
//! Invariant: it reads only SPIR-V and reflection. The result is a text or an error with a span, and no panic
//! of naga's gets out.

mod coherent;
mod glsl;
mod hlsl;
mod loops;
mod metal;
mod names;
mod prepare;
mod size;
mod slots;
mod walk;
mod wgsl;

use std::panic::{AssertUnwindSafe, catch_unwind};

use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use serde_json::{Value, json};
use sksl::{OptLevel, TargetEnv};
use sksl_syntax::{Code, Diagnostic, scan};

use slots::Resource;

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

impl Language {
    fn name(self) -> &'static str {
        match self {
            Self::Wgsl => "WGSL",
            Self::Metal => "Metal",
            Self::Hlsl => "HLSL",
            Self::Glsl => "GLSL",
        }
    }
}

/// Where a host finds a resource in a translation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slot {
    /// Its name in the text.
    pub name: String,
    /// Its slot as the language spells it, such as `buffer(0)` or `register(t1, space0)`.
    pub slot: String,
}

/// Something that a text takes from its host although the shader does not declare it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extra {
    /// Metal: a buffer with a `uint` for each buffer that ends in an unsized array. It is never read.
    BufferSizes,
    /// HLSL: a constant buffer of three `uint`s that the host sets to `sk_NumWorkgroups`.
    NumWorkgroups,
    /// GLSL: a `uniform uint` that is added to `gl_InstanceID`.
    FirstInstance,
}

impl Extra {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::BufferSizes => "buffer_sizes",
            Self::NumWorkgroups => "num_workgroups",
            Self::FirstInstance => "first_instance",
        }
    }
}

/// A shader in another language.
#[derive(Clone, Debug)]
pub struct Translation {
    text: String,
    output: sksl::Output,
    entry_point: String,
    resources: Vec<(String, Slot)>,
    extras: Vec<(Extra, Slot)>,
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

    /// What the text needs beyond the shader's own resources.
    pub fn extras(&self) -> &[(Extra, Slot)] {
        &self.extras
    }

    /// As [`sksl::Reflection::to_json`], with the names and slots of this text.
    pub fn reflection_json(&self) -> Option<String> {
        let mut json: Value = self.output.reflection().to_json()?.parse().ok()?;
        let add_target = |resource: &mut Value| {
            let target = resource["name"].as_str().and_then(|name| self.resource(name));
            if let Some(Slot { name, slot }) = target {
                resource["target"] = json!({"name": name, "slot": slot});
            }
        };
        json["bindings"].as_array_mut()?.iter_mut().for_each(add_target);
        add_target(&mut json["push_constants"]);
        json["entry_point"] = json!(self.entry_point);
        let extra = |(extra, Slot { name, slot }): &(Extra, Slot)| json!({"kind": extra.name(), "name": name, "slot": slot});
        json["extras"] = self.extras.iter().map(extra).collect();
        Some(format!("{json:#}"))
    }
}

/// A module that is ready to be written.
struct Shader<'a> {
    module: naga::Module,
    info: ModuleInfo,
    resources: Vec<Resource<'a>>,
}

impl Shader<'_> {
    fn entry_point(&self) -> &naga::EntryPoint {
        &self.module.entry_points[0]
    }

    fn uses(&self, resource: &Resource) -> bool {
        !self.info.get_entry_point(0)[resource.global].is_empty()
    }

    fn has_builtin(&self, builtin: naga::BuiltIn) -> bool {
        let function = &self.entry_point().function;
        let members = match function.result.as_ref().map(|result| &self.module.types[result.ty].inner) {
            Some(naga::TypeInner::Struct { members, .. }) => &members[..],
            _ => &[],
        };
        let bindings = function.arguments.iter().map(|it| &it.binding);
        bindings
            .chain(members.iter().map(|it| &it.binding))
            .any(|it| *it == Some(naga::Binding::BuiltIn(builtin)))
    }

    /// Refuses `sk_PointSize`, for a language whose points are one pixel wide.
    fn refuse_point_size(&self, language: Language) -> Result<(), Refusal> {
        if !self.has_builtin(naga::BuiltIn::PointSize) {
            return Ok(());
        }
        let message = format!("{} has no `sk_PointSize`", language.name());
        Err(Refusal::lacks("sk_PointSize", message, "draw larger points as pairs of triangles"))
    }
}

/// A text, and what the host must know about it.
#[derive(Default)]
struct Written {
    text: String,
    entry_point: String,
    resources: Vec<(String, Slot)>,
    extras: Vec<(Extra, Slot)>,
}

/// Why there is no text.
enum Refusal {
    /// The language lacks what the source has at `word`.
    Lacks { word: String, message: String, help: &'static str },
    /// naga has failed, for this reason.
    Naga(String),
}

impl Refusal {
    fn lacks(word: &str, message: String, help: &'static str) -> Self {
        Self::Lacks { word: word.to_owned(), message, help }
    }
}

impl<E: std::error::Error> From<E> for Refusal {
    fn from(error: E) -> Self {
        let causes = std::iter::successors(Some(&error as &dyn std::error::Error), |it| (*it).source());
        Self::Naga(causes.map(|it| it.to_string()).collect::<Vec<_>>().join(": "))
    }
}

/// The stack that [`translate`] needs, since naga recurses over calls and blocks: enough for the longest chain
/// of calls that a source can hold. Only the pages that are used count.
pub const STACK_BYTES: usize = 256 << 20;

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
    let attempt = |output: &sksl::Output| {
        let panicked = |_| Err(Refusal::Naga("naga cannot translate part of it".into()));
        catch_unwind(AssertUnwindSafe(|| write(output, language))).unwrap_or_else(panicked)
    };
    let options = options.clone().target_env(TargetEnv::WebGpu).debug_info(false);
    let mut output = sksl::compile(source, &options)?;
    let mut written = attempt(&output);
    // Inlining deepens code and removes functions, and the verdict must not depend on the level.
    for level in [OptLevel::O0, OptLevel::O1] {
        if written.is_err()
            && let Ok(other) = sksl::compile(source, &options.clone().opt_level(level))
            && other.words() != output.words()
            && let Ok(text) = attempt(&other)
        {
            (written, output) = (Ok(text), other);
        }
    }
    match written {
        Ok(Written { text, entry_point, resources, extras }) => {
            Ok(Translation { text, output, entry_point, resources, extras })
        }
        Err(Refusal::Lacks { word, message, help }) => {
            Err(unsupported(source, &options, &word, message, help))
        }
        Err(Refusal::Naga(reason)) => {
            let message = format!("this shader cannot be written as {}: {reason}", language.name());
            Err(unsupported(source, &options, "main", message, "SPIR-V for Vulkan has no such limit"))
        }
    }
}

/// The error that a language cannot express something. It points at the first `word` of the program, or at `main`.
fn unsupported(
    source: &str,
    options: &sksl::Options,
    word: &str,
    message: String,
    help: &str,
) -> sksl::Error {
    let map = sksl_driver::source_map(source, options);
    let find = |word: &str| scan(map.text(), 0).find(|piece| piece.text == word).map(|piece| piece.span);
    let span = find(word).or_else(|| find("main")).unwrap_or_default();
    let error = Diagnostic::error(Code::Unsupported, message).primary(span, "");
    sksl_driver::error_in(map, vec![if help.is_empty() { error } else { error.help(help) }])
}

fn validate(module: &naga::Module) -> Result<ModuleInfo, Refusal> {
    let mut validator = Validator::new(ValidationFlags::all(), Capabilities::all());
    Ok(validator.validate(module).map_err(|error| error.into_inner())?)
}

fn write(output: &sksl::Output, language: Language) -> Result<Written, Refusal> {
    size::check(output.words())?;
    let reading = naga::front::spv::Options { adjust_coordinate_space: false, ..Default::default() };
    let mut module = naga::front::spv::Frontend::new(output.words().iter().copied(), &reading).parse()?;
    match language {
        Language::Wgsl => wgsl::adapt(&mut module)?,
        Language::Metal => loops::move_steps_into_bodies(&mut module),
        Language::Glsl => coherent::mark_buffers(&mut module),
        Language::Hlsl => {}
    }
    let resources = slots::find(&mut module, output.reflection(), language);
    prepare::run(&mut module);
    names::avoid_reserved(&mut module, language);
    let shader = Shader { info: validate(&module)?, module, resources };
    match language {
        Language::Wgsl => wgsl::write(&shader),
        Language::Metal => metal::write(&shader),
        Language::Hlsl => hlsl::write(&shader),
        Language::Glsl => glsl::write(&shader),
    }
}

/// The identifier that stands before the first `mark` in `text`.
fn name_before<'t>(text: &'t str, mark: &str) -> Option<&'t str> {
    let (before, _) = text.split_once(mark)?;
    before.trim_end().rsplit(|c: char| !c.is_alphanumeric() && c != '_').next()
}
