//! What a compile gives: a module, or one checked text.

use std::fmt;
use std::sync::{Arc, OnceLock};

use sksl_syntax::SourceMap;

use crate::{Diagnostic, Kind, Lint, Options, Reflection, mesh, minify, reflection};

/// A compiled shader.
#[derive(Clone)]
pub struct Output {
    pub(crate) words: Vec<u32>,
    pub(crate) kind: Kind,
    pub(crate) warnings: Vec<Diagnostic>,
    pub(crate) map: Arc<SourceMap>,
    pub(crate) options: sksl_spirv::Options<'static>,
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

    /// The module's interface. It is worked out on the first call, so a compile that needs none pays nothing.
    pub fn reflection(&self) -> &Reflection {
        self.reflection.get_or_init(|| {
            let options = Options::new().kind(self.kind).allow(Lint::WARNINGS);
            let reflected = sksl_driver::analyze(self.source(), &options, |program, kind, _| {
                reflection::build(program, kind, self.options)
            });
            reflected.expect("this text has compiled").value
        })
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
