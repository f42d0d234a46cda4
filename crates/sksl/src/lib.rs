//! Compiles SkSL, Skia's shading language (AGSL on Android), to SPIR-V for Vulkan.
//!
//! ```
//! let source = "uniform half4 tint;
//!               half4 main(float2 p) { return tint * half(p.x); }";
//! let output = sksl::compile(source, &sksl::Options::new().kind(sksl::Kind::Shader))?;
//! assert_eq!(output.words()[0], 0x0723_0203);
//! # Ok::<(), sksl::Error>(())
//! ```
//!
//! [`check`] gives Skia's verdict without generating code:
//!
//! ```
//! let diagnostics = sksl::check("half4 main(float2 p) { return tint; }", &sksl::Options::new());
//! assert_eq!(diagnostics[0].to_string(), "<source>:1:31: error[E0201]: unknown name `tint`");
//! ```
//!
//! The library reads no files and has no global state. All its results are owned, `Send` and `Sync`.

#[cfg(feature = "disassemble")]
mod disassemble;
#[cfg(feature = "eval")]
mod evaluator;
mod explain;
mod mesh;
mod minify;
mod output;
pub mod reflection;

use sksl_driver::{Accepted, Settings, analyze};
pub use sksl_driver::{Diagnostic, Edit, Error, Fix, Label, Severity};
pub use sksl_driver::{
    Kind, Lint, OptLevel, Options, Resolver, SkiaVersion, SourceFile, TargetEnv, UnknownName,
};
use sksl_syntax::LineIndex;

#[cfg(feature = "eval")]
pub use evaluator::Evaluator;
pub use explain::explain;
pub use output::{Bundle, Output};
pub use reflection::Reflection;

/// Compiles `source` to a SPIR-V module. The same source and options always give the same words.
///
/// # Errors
///
/// If the shader has errors, has no `main`, or needs something that Vulkan lacks.
pub fn compile(source: &str, options: &Options) -> Result<Output, Error> {
    let settings = Settings::of(options);
    let accepted = analyze(source, options, |program, _, map| {
        let text = map.text();
        let lines = settings.debug_info.then(|| LineIndex::new(text));
        let debug =
            lines.as_ref().map(|lines| sksl_spirv::DebugSource { name: &settings.file_name, text, lines });
        sksl_spirv::generate(program, for_back_end(options, debug))
    })?;
    let Accepted { value: (words, interface), kind, map, warnings, hints } = accepted;
    Ok(Output { words, kind, warnings, map, interface, hints, reflection: Default::default() })
}

/// The errors and warnings of `source`, in source order. Unlike [`compile`], it needs no `main`.
pub fn check(source: &str, options: &Options) -> Vec<Diagnostic> {
    sksl_driver::check(source, options)
}

/// The interface that [`compile`] would give `source`, without making the code. It also takes mesh programs.
///
/// # Errors
///
/// If the shader has errors, has no `main`, or has an interface that Vulkan lacks.
pub fn reflect(source: &str, options: &Options) -> Result<Reflection, Error> {
    let accepted = analyze(source, options, |program, kind, _| {
        let back_end = for_back_end(options, None);
        let own = reflection::build(&sksl_spirv::describe(program, back_end)?, kind);
        let shared = sksl_driver::with_shared_uniforms(program, options, |uniforms| {
            sksl_spirv::describe_uniforms(program, back_end, uniforms)
        })?;
        Ok(own.with_uniforms(shared.transpose()?.map(|shared| reflection::build(&shared, kind))))
    })?;
    Ok(accepted.value.with_hints(&accepted.hints))
}

/// Checks `source`, and joins it with its preludes, includes and defines into the one text that Skia needs.
///
/// # Errors
///
/// If the shader has errors, or has no `main`.
pub fn bundle(source: &str, options: &Options) -> Result<Bundle, Error> {
    let Accepted { value: checked_as, kind, map, warnings, .. } =
        analyze(source, options, |program, _, _| {
            sksl_spirv::main_of(program)?;
            sksl_driver::check_pair(program, options).map(|()| program.kind())
        })?;
    Ok(Bundle::new(kind, checked_as, warnings, map))
}

fn for_back_end<'a>(
    options: &Options,
    debug: Option<sksl_spirv::DebugSource<'a>>,
) -> sksl_spirv::Options<'a> {
    let settings = Settings::of(options);
    sksl_spirv::Options {
        optimize: settings.opt_level != OptLevel::O0,
        inline: settings.inline,
        minor_version: settings.spirv_minor_version(),
        webgpu: settings.target_env == TargetEnv::WebGpu,
        is_translated: settings.is_translated,
        names: !settings.strip,
        debug,
        rt_flip: settings.rt_flip,
        rt_flip_offset: settings.rt_flip_offset,
        sharpen: settings.sharpen,
        high_precision: settings.high_precision,
    }
}

const _: fn() = || {
    fn is_shareable<T: Send + Sync + 'static>() {}
    is_shareable::<(Output, Bundle, Reflection, Error, Diagnostic, Options)>();
};
