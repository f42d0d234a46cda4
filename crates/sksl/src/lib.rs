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

mod diagnostic;
#[cfg(feature = "disassemble")]
mod disassemble;
mod explain;
mod kind;
mod options;
mod output;
mod render;

use sksl_ir::{Arenas, IrGenerator, Program};
use sksl_syntax::{Diagnostics, LineIndex};

pub use diagnostic::{Diagnostic, Edit, Fix, Label, Severity};
pub use explain::explain;
use kind::Choice;
pub use kind::Kind;
pub use options::{Lint, OptLevel, Options, TargetEnv, UnknownName};
pub use output::{Error, Output};

/// Compiles `source` to a SPIR-V module. The same source and options always give the same words.
///
/// # Errors
///
/// If the shader has errors, has no `main`, or needs something that Vulkan lacks.
pub fn compile(source: &str, options: &Options) -> Result<Output, Error> {
    let (words, kind, diagnostics) = analyze(source, options, |program, sink| {
        let lines = options.debug_info.then(|| LineIndex::new(source));
        let debug = lines.as_ref().map(|lines| sksl_spirv::DebugSource {
            name: &options.file_name,
            text: source,
            lines,
        });
        let generated = sksl_spirv::generate(program, options.for_back_end(debug));
        generated.map_err(|errors| errors.into_iter().map(|error| sink.error(error)).count()).ok()
    });
    match words.flatten() {
        Some(words) => Ok(Output { words, kind, warnings: diagnostics }),
        None => Err(Error { diagnostics }),
    }
}

/// The errors and warnings of `source`, in source order. Unlike [`compile`], it needs no `main`.
pub fn check(source: &str, options: &Options) -> Vec<Diagnostic> {
    analyze(source, options, |_, _| ()).2
}

/// Runs the front end, and `then` on its program if that has no error.
fn analyze<T>(
    source: &str,
    options: &Options,
    then: impl for<'a> FnOnce(&'a Program<'a>, &mut Diagnostics) -> T,
) -> (Option<T>, Kind, Vec<Diagnostic>) {
    let (arenas, mut sink) = (Arenas::for_source(source.len()), Diagnostics::new(options.lint_levels()));
    let ast = sksl_syntax::parse(source, &arenas.nodes, &mut sink);
    let choice = Choice::new(options.kind, &options.file_name, &ast);
    let program = IrGenerator::run(ast, choice.kind.internal(), &arenas, &mut sink);
    let result = sink.failure().is_none().then(|| then(&program, &mut sink));
    (result, choice.kind, diagnostic::publish(sink, &options.file_name, source, &choice))
}

const _: fn() = || {
    fn is_shareable<T: Send + Sync + 'static>() {}
    is_shareable::<(Output, Error, Diagnostic, Options)>();
};
