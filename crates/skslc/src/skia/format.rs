//! What an output's suffix asks for.
//!
//! Invariant: a name without one of these suffixes is refused, and so is one with the suffix of its
//! input, so neither a mistyped command nor a wildcard destroys a source.

use std::path::Path;

use sksl_translate::Language;

use crate::failure::{Failure, Status};
use crate::format::Format;

const SUFFIXES: [(&str, Format); 11] = [
    (".spirv", Format::Binary),
    (".spv", Format::Binary),
    (".asm.frag", Format::Assembly),
    (".asm.vert", Format::Assembly),
    (".asm.comp", Format::Assembly),
    (".spvasm", Format::Assembly),
    (".glsl", Format::Text(Language::Glsl)),
    (".essl", Format::Text(Language::Essl)),
    (".metal", Format::Text(Language::Metal)),
    (".hlsl", Format::Text(Language::Hlsl)),
    (".wgsl", Format::Text(Language::Wgsl)),
];

fn row_for(path: &Path) -> Option<(&'static str, Format)> {
    let name = path.to_string_lossy().to_ascii_lowercase();
    SUFFIXES.into_iter().find(|(suffix, _)| name.ends_with(suffix))
}

/// Refuses two paths such as `*.glsl` gives, which are more likely two sources than a source and its output.
pub fn refuse_twins(input: &Path, output: &Path) -> Result<(), Failure> {
    let Some((suffix, _)) = row_for(input).filter(|&row| Some(row) == row_for(output)) else { return Ok(()) };
    let message = format!(
        "will not write `{}`: both paths end in `{suffix}`, and the second of two is the output; \
         to compile both, add `--out-dir DIR`, or name the output with `-o`",
        output.display()
    );
    Err(Failure { status: Status::Configuration, message })
}

pub fn of(output: &Path) -> Result<Format, Failure> {
    if let Some((_, format)) = row_for(output) {
        return Ok(format);
    }
    let reason = match sksl_project::files::is_shader(output) {
        true => "the second of two paths is the output; to compile both, add `--out-dir DIR`",
        false => "its suffix names no format that skslc has",
    };
    let known = SUFFIXES.map(|(suffix, _)| suffix).join(", ");
    let message =
        format!("will not write `{}`: {reason}. An output ends in one of {known}", output.display());
    Err(Failure { status: Status::Configuration, message })
}
