//! What a compile gives: a module, or the reasons why there is none.

use std::fmt;

use crate::{Diagnostic, Kind};

/// A compiled shader.
#[derive(Clone, Debug)]
pub struct Output {
    pub(crate) words: Vec<u32>,
    pub(crate) kind: Kind,
    pub(crate) warnings: Vec<Diagnostic>,
}

impl Output {
    /// The SPIR-V module, as Vulkan takes it.
    pub fn words(&self) -> &[u32] {
        &self.words
    }

    /// The module as the bytes of a `.spv` file, which are little-endian.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.words.iter().flat_map(|word| word.to_le_bytes()).collect()
    }

    /// The module as text that `spirv-as` reads. Needs the feature `disassemble`.
    ///
    /// The text is safe to print: control characters in an embedded source are replaced.
    #[cfg(feature = "disassemble")]
    pub fn disassemble(&self) -> String {
        crate::disassemble::text(&self.words)
    }

    /// The kind that the shader was compiled as.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The warnings, in source order.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}

/// A shader that did not compile. Both `Display` and `Debug` give the rendered diagnostics.
#[derive(Clone)]
pub struct Error {
    pub(crate) diagnostics: Vec<Diagnostic>,
}

impl Error {
    /// The errors, at least one, and any warnings, in source order.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Diagnostic::render_all(&self.diagnostics, false).trim_end())
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
