//! What the targets other than Vulkan refuse.
//!
//! Invariant: a refusal passes only if it is E0802, and its message names the target and a feature in [`LACKS`].
//! So a failure of naga's does not pass for one.

use anyhow::{Result, ensure};
use sksl::{Options, Severity, TargetEnv};
use sksl_tests::compile::{Source, translate};
use sksl_tests::route::Route;
use sksl_translate::Language;

use super::report::is_call;

/// By target, the features that it lacks. The languages lack those of WebGPU too.
const LACKS: [(&str, &[&str]); 4] = [
    (
        "WebGPU",
        &[
            "subpass inputs",
            "texel buffers",
            "one-dimensional",
            "multisampled",
            "storage cubes",
            "storage images",
            "sampling of integer textures",
            "gradients for shadow textures",
            "offsets that are not constant",
            "`textureQueryLod`",
            "`textureGatherOffsets`",
            "atomics on",
            "arrays of",
            "arrays whose length",
            "specialised workgroup size",
            "`centroid` or `sample`",
            "number of layers",
            "functions that interpolate",
            "barriers outside",
            "`row_major`",
            "`coherent`",
            "`invariant`",
            "`precise`",
            "`sk_",
        ],
    ),
    ("WGSL", &["`sk_Point", "`early_fragment_tests`", "both read and written"]),
    ("GLSL", &["two samplers"]),
    ("HLSL", &["`sk_Point"]),
];

#[derive(Clone, Copy, PartialEq)]
pub enum Target {
    Route(Route),
    Metal,
}

impl Target {
    pub fn is_called(self, name: &str) -> bool {
        match self {
            Self::Route(Route::Vulkan) => false,
            Self::Route(route) => name == "naga" || name == route.to_string(),
            Self::Metal => name == "naga" || name == "metal",
        }
    }

    fn error(self, source: &Source) -> Option<sksl::Error> {
        let options = Options::new().file_name(&source.name);
        let language = match self {
            Self::Route(Route::Vulkan) => return None,
            Self::Route(Route::WebGpu) => {
                return sksl::compile(&source.text, &options.target_env(TargetEnv::WebGpu)).err();
            }
            Self::Route(Route::Wgsl) => Language::Wgsl,
            Self::Route(Route::Glsl) => Language::Glsl,
            Self::Route(Route::Hlsl) => Language::Hlsl,
            Self::Metal => Language::Metal,
        };
        translate(&source.text, &options, language).err()
    }
}

/// `source` without the checks that glslang's reader of HLSL gets wrong. `docs/testing.md` has what it does.
pub fn judged_part(source: &Source, target: Target) -> Source {
    let is_misread = |line: &str| {
        let is_shadow_gather = source.name.contains("Shadow") && line.contains("textureGather");
        let has_other =
            ["tail.length()", "atomicMin(number", "atomicMax(number"].iter().any(|it| line.contains(it));
        target == Target::Route(Route::Hlsl) && (is_shadow_gather || has_other)
    };
    let lines = source.text.lines().map(|line| if is_call(line) && is_misread(line) { "" } else { line });
    Source::new(&source.name, Vec::from_iter(lines).join("\n"))
}

/// `source` without the checks that `target` refuses, or nothing if it refuses anything else.
pub fn accepted_part(source: &Source, target: Target) -> Result<Option<Source>> {
    let Some(error) = target.error(source) else { return Ok(Some(source.clone())) };
    let mut lines = Vec::from_iter(source.text.lines());
    let mut is_whole = false;
    for refusal in error.diagnostics().iter().filter(|it| it.severity() == Severity::Error) {
        let has = |words: &&str| refusal.message().contains(words);
        let is_named = LACKS.iter().any(|(target, features)| has(target) && features.iter().any(has));
        ensure!(refusal.code() == "E0802" && is_named, "an unexpected error: {}", refusal.render(false));
        let (number, _) = refusal.labels().next().map_or((1, 1), |label| label.start());
        let line = &mut lines[number - 1];
        is_whole |= !line.is_empty() && !is_call(line);
        *line = "";
    }
    if is_whole { Ok(None) } else { accepted_part(&Source::new(&source.name, lines.join("\n")), target) }
}
