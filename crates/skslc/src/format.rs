//! The formats that a shader can be written in.

use sksl::{Diagnostic, Options};
use sksl_gpu::translate::{Language, translate};

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Binary,
    Assembly,
    Text(Language),
    /// One self-contained text.
    Sksl,
    Minified,
}

/// The word for `--emit`, which is also the suffix of a default name.
const NAMES: [(&str, Format); 8] = [
    ("spv", Format::Binary),
    ("spvasm", Format::Assembly),
    ("wgsl", Format::Text(Language::Wgsl)),
    ("metal", Format::Text(Language::Metal)),
    ("hlsl", Format::Text(Language::Hlsl)),
    ("glsl", Format::Text(Language::Glsl)),
    ("sksl", Format::Sksl),
    ("sksl", Format::Minified),
];

/// A shader in some format.
pub struct Encoded {
    pub bytes: Vec<u8>,
    pub warnings: Vec<Diagnostic>,
    /// Unless the format is SkSL.
    pub module: Option<sksl::Output>,
}

impl Format {
    pub fn from_name(name: &str) -> Option<Self> {
        NAMES.iter().find(|(it, _)| *it == name).map(|&(_, format)| format)
    }

    pub fn suffix(self) -> &'static str {
        NAMES.iter().find(|(_, it)| *it == self).map_or("", |(name, _)| name)
    }

    pub fn encode(self, source: &str, options: &Options) -> Result<Encoded, sksl::Error> {
        let (bytes, module) = match self {
            Self::Binary => sksl::compile(source, options).map(|it| (it.to_bytes(), it))?,
            Self::Assembly => sksl::compile(source, options).map(|it| (it.disassemble().into_bytes(), it))?,
            Self::Text(language) => {
                translate(source, options, language).map(|it| (it.text().into(), it.output().clone()))?
            }
            Self::Sksl | Self::Minified => {
                let bundle = sksl::bundle(source, options)?;
                let bytes =
                    if self == Self::Sksl { bundle.source().into() } else { bundle.minified().into_bytes() };
                return Ok(Encoded { bytes, warnings: bundle.warnings().to_vec(), module: None });
            }
        };
        Ok(Encoded { bytes, warnings: module.warnings().to_vec(), module: Some(module) })
    }
}
