//! From a text and its options to a checked program: joins the files, finds the kind, runs the checker, and
//! gives its diagnostics their places.
//!
//! This crate is internal to the `sksl` compiler and has no stable interface; use `sksl`.
//!
//! Invariant: the types that `sksl` offers again have no public method that is not stable. Whatever else
//! the tools need of them is a function of this crate, or a field of [`Settings`].

mod analysis;
mod diagnostic;
mod extension;
mod hints;
mod inference;
#[cfg(feature = "json")]
mod json;
mod kind;
mod link;
mod lint;
mod mesh;
mod missing_main;
mod options;
mod render;
mod settings;
mod skia_version;
mod source_file;
mod target;
mod unknown_name;
mod view;

// What `sksl` offers.
pub use diagnostic::{Diagnostic, Edit, Error, Fix, Label, Severity};
pub use kind::Kind;
pub use lint::Lint;
pub use options::Options;
pub use skia_version::SkiaVersion;
pub use source_file::{Resolver, SourceFile};
pub use target::{OptLevel, TargetEnv};
pub use unknown_name::UnknownName;

// What only the project's own crates use.
pub use analysis::{Accepted, Stage, analyze, analyze_further, inspect};
pub use diagnostic::{error_in, retain_fixes, rule_of, span_of};
pub use extension::other_stage;
pub use hints::Hint;
#[cfg(feature = "json")]
pub use json::json_of;
pub use kind::kind_in_comment;
pub use link::source_map;
pub use mesh::{check_pair, partner_of, with_shared_uniforms};
pub use render::{is_unprintable, printable};
pub use settings::{Define, Settings, without_lints};
pub use unknown_name::unknown_name;
pub use view::View;

/// The errors and warnings of `source`, in source order. Unlike compiling, this needs no `main`.
pub fn check(source: &str, options: &Options) -> Vec<Diagnostic> {
    match analyze(source, options, |program, _, _| check_pair(program, options)) {
        Ok(accepted) => accepted.warnings,
        Err(error) => error.diagnostics,
    }
}

/// The same for a file that no shader includes. As an effect without `main`, it gets the lint `missing-main`,
/// unless it is its project's prelude.
pub fn check_alone(source: &str, options: &Options) -> Vec<Diagnostic> {
    let settings = Settings::of(options);
    let stands_alone = settings.preludes.iter().all(|prelude| prelude.name != settings.file_name);
    check(source, &Options(Settings { stands_alone, ..settings.clone() }))
}
