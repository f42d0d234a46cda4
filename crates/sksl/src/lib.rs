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

mod analysis;
mod diagnostic;
#[cfg(feature = "disassemble")]
mod disassemble;
mod explain;
mod inspect;
#[doc(hidden)]
pub mod internal;
mod kind;
mod link;
mod mesh;
mod minify;
mod options;
mod output;
pub mod reflection;
mod render;
mod sources;

use sksl_syntax::LineIndex;

use analysis::{Accepted, analyze};
pub use diagnostic::{Diagnostic, Edit, Fix, Label, Severity};
pub use explain::explain;
pub use kind::Kind;
pub use link::{Resolver, SourceFile};
pub use options::{Lint, OptLevel, Options, TargetEnv, UnknownName};
pub use output::{Bundle, Error, Output};
pub use reflection::Reflection;

/// Compiles `source` to a SPIR-V module. The same source and options always give the same words.
///
/// # Errors
///
/// If the shader has errors, has no `main`, or needs something that Vulkan lacks.
pub fn compile(source: &str, options: &Options) -> Result<Output, Error> {
    let Accepted { value: words, kind, sources, warnings } = analyze(source, options, |program, _, text| {
        let lines = options.debug_info.then(|| LineIndex::new(text));
        let debug =
            lines.as_ref().map(|lines| sksl_spirv::DebugSource { name: &options.file_name, text, lines });
        sksl_spirv::generate(program, options.for_back_end(debug))
    })?;
    Ok(Output {
        words,
        kind,
        warnings,
        sources,
        options: options.for_back_end(None),
        reflection: Default::default(),
    })
}

/// The errors and warnings of `source`, in source order. Unlike [`compile`], it needs no `main`.
pub fn check(source: &str, options: &Options) -> Vec<Diagnostic> {
    analyze(source, options, |program, _, _| mesh::check_pair(program, options))
        .map_or_else(|error| error.diagnostics, |it| it.warnings)
}

/// The interface that [`compile`] would give `source`, without making the code. It also takes mesh programs.
///
/// # Errors
///
/// If the shader has errors, has no `main`, or has an interface that Vulkan lacks.
pub fn reflect(source: &str, options: &Options) -> Result<Reflection, Error> {
    Ok(analyze(source, options, |program, kind, _| {
        let reflection = reflection::build(program, kind, options.for_back_end(None))?;
        let shared = mesh::with_shared_uniforms(program, options, reflection::uniform_block)?;
        Ok(reflection.with_uniforms(shared.flatten()))
    })?
    .value)
}

/// Checks `source`, and joins it with its preludes, includes and defines into the one text that Skia needs.
///
/// # Errors
///
/// If the shader has errors, or has no `main`.
pub fn bundle(source: &str, options: &Options) -> Result<Bundle, Error> {
    let Accepted { kind, sources, warnings, .. } = analyze(source, options, |program, _, _| {
        sksl_spirv::main_of(program)?;
        mesh::check_pair(program, options)
    })?;
    Ok(Bundle::new(kind, warnings, sources))
}

const _: fn() = || {
    fn is_shareable<T: Send + Sync + 'static>() {}
    is_shareable::<(Output, Bundle, Reflection, Error, Diagnostic, Options)>();
};
