//! What an output's suffix asks for.
//!
//! Invariant: a name without one of these suffixes is refused, so a mistyped command destroys no source.

use std::path::Path;

use sksl_gpu::translate::Language;

use crate::format::Format;
use crate::report::{Failure, Status};

const SUFFIXES: [(&str, Format); 10] = [
    (".spirv", Format::Binary),
    (".spv", Format::Binary),
    (".asm.frag", Format::Assembly),
    (".asm.vert", Format::Assembly),
    (".asm.comp", Format::Assembly),
    (".spvasm", Format::Assembly),
    (".glsl", Format::Text(Language::Glsl)),
    (".metal", Format::Text(Language::Metal)),
    (".hlsl", Format::Text(Language::Hlsl)),
    (".wgsl", Format::Text(Language::Wgsl)),
];

pub fn of(output: &Path) -> Result<Format, Failure> {
    let name = output.to_string_lossy().to_ascii_lowercase();
    if let Some(&(_, format)) = SUFFIXES.iter().find(|(suffix, _)| name.ends_with(suffix)) {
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
