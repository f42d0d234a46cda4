//! What a compile gives: a module, or one checked text.

use std::fmt;
use std::sync::{Arc, OnceLock};

use sksl_driver::{Diagnostic, Hint, Kind};
use sksl_spirv::interface::Interface;
use sksl_syntax::SourceMap;

use crate::reflection::{self, Reflection};
use crate::{mesh, minify};

/// A compiled shader.
#[derive(Clone)]
pub struct Output {
    pub(crate) words: Vec<u32>,
    pub(crate) kind: Kind,
    pub(crate) warnings: Vec<Diagnostic>,
    pub(crate) map: Arc<SourceMap>,
    pub(crate) interface: Interface,
    pub(crate) hints: Vec<Hint>,
    pub(crate) reflection: OnceLock<Reflection>,
}

impl fmt::Debug for Output {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Output")
            .field("words", &self.words)
            .field("kind", &self.kind)
            .field("warnings", &self.warnings)
            .finish()
    }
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

    /// The module's interface.
    pub fn reflection(&self) -> &Reflection {
        self.reflection.get_or_init(|| reflection::build(&self.interface, self.kind).with_hints(&self.hints))
    }

    /// The one text that was compiled: the shader with its preludes, includes and defines.
    pub fn source(&self) -> &str {
        without_mark(&self.map)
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

fn without_mark(map: &SourceMap) -> &str {
    map.text().strip_prefix('\u{feff}').unwrap_or(map.text())
}

fn mesh_text(checked: &str, kind: sksl_ir::Kind) -> Option<String> {
    kind.is_mesh().then(|| mesh::without_host_structs(checked, kind))
}

/// A checked shader as one text, for a host that hands it to Skia.
#[derive(Clone)]
pub struct Bundle {
    kind: Kind,
    checked_as: sksl_ir::Kind,
    warnings: Vec<Diagnostic>,
    map: Arc<SourceMap>,
    /// The text for Skia, if that is not all that was checked.
    mesh_text: Option<String>,
}

impl Bundle {
    pub(crate) fn new(
        kind: Kind,
        checked_as: sksl_ir::Kind,
        warnings: Vec<Diagnostic>,
        map: Arc<SourceMap>,
    ) -> Self {
        let mesh_text = mesh_text(without_mark(&map), checked_as);
        Self { kind, checked_as, warnings, map, mesh_text }
    }

    /// The shader with its preludes, includes and defines, and without a byte-order mark. A mesh program
    /// comes without the structs `Attributes` and `Varyings`, which Skia declares itself.
    pub fn source(&self) -> &str {
        self.mesh_text.as_deref().unwrap_or(without_mark(&self.map))
    }

    /// The same without comments, space and unused functions and constants, and with short private names.
    /// Uniforms, children and all else that a host sees keep their names and their order.
    pub fn minified(&self) -> String {
        let minified = minify::minify(without_mark(&self.map), self.checked_as);
        mesh_text(&minified, self.checked_as).unwrap_or(minified)
    }

    /// The kind that the shader was checked as.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The warnings, in source order.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}

impl fmt::Debug for Bundle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Bundle")
            .field("source", &self.source())
            .field("kind", &self.kind)
            .field("warnings", &self.warnings)
            .finish()
    }
}
