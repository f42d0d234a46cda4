//! The formats that a shader can be written in.

use sksl::{Diagnostic, Options};
use sksl_host::bindings;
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
    /// That text in a class with typed setters.
    Bindings(bindings::Language),
}

/// The word for `--emit`, and the suffix of a default name.
const NAMES: [(&str, &str, Format); 12] = [
    ("spv", "spv", Format::Binary),
    ("spvasm", "spvasm", Format::Assembly),
    ("wgsl", "wgsl", Format::Text(Language::Wgsl)),
    ("metal", "metal", Format::Text(Language::Metal)),
    ("hlsl", "hlsl", Format::Text(Language::Hlsl)),
    ("glsl", "glsl", Format::Text(Language::Glsl)),
    ("essl", "essl", Format::Text(Language::Essl)),
    ("sksl", "sksl", Format::Sksl),
    ("sksl", "sksl", Format::Minified),
    ("kotlin", "kt", Format::Bindings(bindings::Language::Kotlin)),
    ("typescript", "ts", Format::Bindings(bindings::Language::TypeScript)),
    ("csharp", "cs", Format::Bindings(bindings::Language::CSharp)),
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
        NAMES.iter().find(|(known, ..)| *known == name).map(|&(.., format)| format)
    }

    pub fn from_suffix(suffix: &str) -> Option<Self> {
        let suffix = if suffix == "agsl" { "sksl" } else { suffix };
        NAMES.iter().find(|(_, known, _)| *known == suffix).map(|&(.., format)| format)
    }

    pub fn suffix(self) -> &'static str {
        NAMES.iter().find(|(.., format)| *format == self).map_or("", |(_, suffix, _)| suffix)
    }

    /// For bindings this is the text alone, since their names depend on the files.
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
            Self::Sksl | Self::Minified | Self::Bindings(_) => {
                let bundle = sksl::bundle(source, options)?;
                let text =
                    if self == Self::Minified { bundle.minified() } else { bundle.source().to_owned() };
                Encoded { bytes: text.into(), warnings: bundle.warnings().to_vec(), module: None }
            }
        })
    }
}
