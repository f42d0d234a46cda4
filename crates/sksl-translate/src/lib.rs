//! Writes a shader as WGSL, Metal, HLSL, GLSL or GLSL ES, by passing its `webgpu` module through naga.
//!
//! This crate is internal to the `sksl` compiler and has no stable interface; use `skslc`.
//!
//! Invariant: it reads only SPIR-V and reflection. The result is a text or an error with a span, and no panic
//! of naga's gets out.

mod coherent;
mod constants;
mod essl;
mod features;
mod fences;
mod glsl;
mod hlsl;
mod images;
mod language;
mod loops;
mod metal;
mod names;
mod prepare;
mod refusal;
mod sampling;
mod shader;
mod size;
mod slots;
mod translation;
mod walk;
mod wgsl;
mod words;

use std::panic::{AssertUnwindSafe, catch_unwind};

use sksl::{OptLevel, TargetEnv};

pub use language::Language;
use refusal::Refusal;
use shader::{Shader, validate};
use translation::Written;
pub use translation::{Extra, Slot, Translation};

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
    let mut options = options.clone().target_env(TargetEnv::WebGpu).debug_info(false);
    sksl_driver::Settings::of_mut(&mut options).is_translated = true;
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
        Ok(written) => Ok(Translation { written, output }),
        Err(refusal) => Err(refusal.into_error(language, sksl_driver::source_map(source, &options))),
    }
}

fn write(output: &sksl::Output, language: Language) -> Result<Written, Refusal> {
    size::check(output.words())?;
    let reading = naga::front::spv::Options { adjust_coordinate_space: false, ..Default::default() };
    let mut module = naga::front::spv::Frontend::new(output.words().iter().copied(), &reading).parse()?;
    sampling::restore(&mut module, output.words());
    images::count_layers(&mut module);
    features::check(&module, output.reflection(), language)?;
    let mut constants = Vec::new();
    match language {
        Language::Wgsl => features::specialize_workgroup_size(&mut module, output.reflection()),
        Language::Metal | Language::Hlsl | Language::Glsl | Language::Essl => {
            constants = constants::replace_overrides(&mut module)
        }
    }
    match language {
        Language::Wgsl => wgsl::adapt(&mut module)?,
        Language::Metal => {
            fences::adapt(&mut module)?;
            loops::move_steps_into_bodies(&mut module);
        }
        Language::Glsl => coherent::mark_buffers(&mut module),
        Language::Essl => essl::check(&module, output.reflection())?,
        Language::Hlsl => images::narrow_integer_pairs(&mut module),
    }
    let resources = slots::find(&mut module, output.reflection(), language);
    prepare::run(&mut module);
    names::avoid_reserved(&mut module, language);
    let shader = Shader { info: validate(&module)?, module, resources };
    let mut written = match language {
        Language::Wgsl => wgsl::write(&shader),
        Language::Metal => metal::write(&shader),
        Language::Hlsl => hlsl::write(&shader),
        Language::Glsl | Language::Essl => glsl::write(&shader, language),
    }?;
    if !constants.is_empty() {
        written.text = constants::declare(&written.text, &constants, output.reflection(), language)?;
    }
    Ok(written)
}
