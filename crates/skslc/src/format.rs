//! The formats that a shader can be written in.

use sksl::{Diagnostic, Options};
use sksl_translate::{Language, translate};

use crate::guard;
use crate::report::Stop;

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
        NAMES.iter().find(|(known, _)| *known == name).map(|&(_, format)| format)
    }

    pub fn suffix(self) -> &'static str {
        NAMES.iter().find(|(_, format)| *format == self).map_or("", |(name, _)| name)
    }

    pub fn encode(self, source: &str, options: &Options) -> Result<Encoded, Stop> {
        let of_module = |bytes, module: sksl::Output| Encoded {
            bytes,
            warnings: module.warnings().to_vec(),
            module: Some(module),
        };
        Ok(match self {
            Self::Binary => {
                let module = sksl::compile(source, options)?;
                of_module(module.to_bytes(), module)
            }
            Self::Assembly => {
                let module = sksl::compile(source, options)?;
                of_module(module.disassemble().into(), module)
            }
            Self::Text(language) => {
                let translation = guard::run(|| translate(source, options, language))??;
                of_module(translation.text().into(), translation.output().clone())
            }
            Self::Sksl | Self::Minified => {
                let bundle = sksl::bundle(source, options)?;
                let text = if self == Self::Sksl { bundle.source().to_owned() } else { bundle.minified() };
                Encoded { bytes: text.into(), warnings: bundle.warnings().to_vec(), module: None }
            }
        })
    }
}
