//! What an output's suffix asks for.
//!
//! Invariant: a name without one of these suffixes is refused, so a mistyped command destroys no source.

use std::path::Path;

use crate::report::{Failure, Status};

#[derive(Clone, Copy)]
pub enum Format {
    Binary,
    Assembly,
}

const SUFFIXES: [(&str, Format); 6] = [
    (".spirv", Format::Binary),
    (".spv", Format::Binary),
    (".asm.frag", Format::Assembly),
    (".asm.vert", Format::Assembly),
    (".asm.comp", Format::Assembly),
    (".spvasm", Format::Assembly),
];

impl Format {
    pub fn of(output: &Path) -> Result<Self, Failure> {
        let name = output.to_string_lossy().to_ascii_lowercase();
        if let Some(&(_, format)) = SUFFIXES.iter().find(|(suffix, _)| name.ends_with(suffix)) {
            return Ok(format);
        }
        let suffix = Path::new(&name).extension().unwrap_or_default().to_string_lossy();
        let reason = match &*suffix {
            "glsl" | "metal" | "hlsl" | "wgsl" => format!("this version has no `.{suffix}` output yet"),
            _ if matches!(&*suffix, "sksl" | "agsl") || sksl::Kind::from_suffix(&suffix).is_some() => {
                "the second of two paths is the output; to compile both, add `--out-dir DIR`".to_owned()
            }
            _ => "its suffix names no format that skslc has".to_owned(),
        };
        let known = SUFFIXES.map(|(suffix, _)| suffix).join(", ");
        let message =
            format!("will not write `{}`: {reason}. An output ends in one of {known}", output.display());
        Err(Failure { status: Status::Configuration, message })
    }

    pub fn encode(self, module: &sksl::Output) -> Vec<u8> {
        match self {
            Self::Binary => module.to_bytes(),
            Self::Assembly => module.disassemble().into_bytes(),
        }
    }
}
