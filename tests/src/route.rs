//! The ways from a shader's text to the words that a Vulkan driver gets.
//!
//! Invariant: beyond the compiler, a route does what its host would, and nothing else. For WebGPU that is
//! wgpu on Vulkan: naga reads the module or the text, validates it, and writes SPIR-V with wgpu's checks and
//! without flipping y. GLSL and HLSL go through [`glslang`](crate::glslang).

use anyhow::{Context, Result, anyhow};
use naga::back::pipeline_constants::process_overrides;
use naga::back::{PipelineConstants, spv};
use naga::proc::{BoundsCheckPolicies, BoundsCheckPolicy};
use naga::valid::{Capabilities, ValidationFlags, Validator};
use sksl::TargetEnv;
use strum::{Display, EnumString, VariantArray};

/// What a host is given.
#[derive(Clone, Copy, Debug, Display, EnumString, PartialEq, Eq, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Route {
    /// SPIR-V for Vulkan, which the driver gets as it is.
    Vulkan,
    /// SPIR-V for `--target-env webgpu`.
    WebGpu,
    /// The text of `--emit wgsl`.
    Wgsl,
    /// The text of `--emit glsl`.
    Glsl,
    /// The text of `--emit hlsl`.
    Hlsl,
}

/// The ids and the values of the specialisation constants that a host sets.
pub type Constants = &'static [(u32, f64)];

/// The environment of the modules that naga and glslang write here.
pub(crate) const WRITTEN_FOR: TargetEnv = TargetEnv::Vulkan1_1;

/// What wgpu makes of a SPIR-V module.
pub(crate) fn from_spirv(words: &[u32], constants: Constants) -> Result<Vec<u32>> {
    let options = naga::front::spv::Options {
        adjust_coordinate_space: false,
        strict_capabilities: true,
        block_ctx_dump_prefix: None,
    };
    let module = naga::front::spv::Frontend::new(words.iter().copied(), &options).parse();
    write(module.context("naga cannot read the module")?, "main", constants)
}

/// What wgpu makes of WGSL text, which Tint must accept too.
pub(crate) fn from_wgsl(text: &str, entry_point: &str, constants: Constants) -> Result<Vec<u32>> {
    crate::tint::check(text)?;
    let module = naga::front::wgsl::parse_str(text)
        .map_err(|error| anyhow!("naga cannot read the WGSL: {}", error.emit_to_string(text)))?;
    write(module, entry_point, constants)
}

fn write(mut module: naga::Module, entry_point: &str, constants: Constants) -> Result<Vec<u32>> {
    let constants =
        PipelineConstants::from_iter(constants.iter().map(|(id, value)| (id.to_string(), *value)));
    // The features that a host turns on for push constants, a second colour, `noperspective` and the like.
    let capabilities = Capabilities::default()
        | Capabilities::IMMEDIATES
        | Capabilities::DUAL_SOURCE_BLENDING
        | Capabilities::LINEAR_INTERPOLATION
        | Capabilities::CLIP_DISTANCES
        | Capabilities::PRIMITIVE_INDEX
        | Capabilities::EARLY_DEPTH_TEST
        | Capabilities::STORAGE_TEXTURE_16BIT_NORM_FORMATS;
    let entry = module.entry_points.iter_mut().find(|entry| entry.name == entry_point);
    let entry = entry.with_context(|| format!("there is no entry point named `{entry_point}`"))?;
    entry.name = "main".to_owned();
    let pipeline = spv::PipelineOptions { shader_stage: entry.stage, entry_point: entry.name.clone() };

    let info = Validator::new(ValidationFlags::all(), capabilities).validate(&module);
    let info = info.map_err(|error| error.into_inner()).context("naga finds the module invalid")?;
    let (module, info) =
        process_overrides(&module, &info, None, &constants).context("naga cannot set the overrides")?;
    let options = spv::Options {
        lang_version: (1, 3),
        flags: spv::WriterFlags::LABEL_VARYINGS | spv::WriterFlags::FORCE_POINT_SIZE,
        bounds_check_policies: BoundsCheckPolicies {
            index: BoundsCheckPolicy::Restrict,
            // As on a device with robust access, wgpu leaves buffers and images to the driver.
            ..BoundsCheckPolicies::default()
        },
        ..spv::Options::default()
    };
    spv::write_vec(&module, &info, &options, Some(&pipeline)).context("naga cannot write the module")
}
