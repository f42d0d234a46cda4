//! The two programs, side by side.
//!
//! Invariant: a diagnostic's spans point into the fragment program's text followed by the vertex program's,
//! so one diagnostic can show both.

use std::path::Path;

use sksl::{Kind, Reflection, TargetEnv};
use sksl_driver::{Settings, without_lints};
use sksl_syntax::{Diagnostics, Lint, Span, Splicer};

use crate::{FRAGMENT_KINDS, Outline, Source};

/// What stands between the two texts.
const GAP: &str = "\n";

/// Replacements in the fragment program.
pub(crate) type Edits = Vec<(Span, String)>;

pub(crate) struct Stage {
    pub reflection: Reflection,
    pub outline: Outline,
}

pub(crate) struct Pair<'a> {
    pub vertex: Stage,
    pub fragment: Stage,
    /// The vertex program as messages name it.
    pub vertex_name: String,
    /// Those of the fragment program.
    settings: &'a Settings,
}

impl Stage {
    fn new(source: Source, kinds: &[Kind]) -> Option<Self> {
        let reflection = sksl::reflect(source.text, &without_lints(source.options)).ok()?;
        kinds.contains(&reflection.kind()).then(|| Self { reflection, outline: Outline::new(source) })
    }
}

impl<'a> Pair<'a> {
    /// `None` if there is nothing to compare, or the lint is not wanted.
    pub fn new(vertex: Source, fragment: Source<'a>) -> Option<Self> {
        let settings = Settings::of(fragment.options);
        if !Diagnostics::new(settings.lint_levels()).wants(Lint::StageMismatch) {
            return None;
        }
        let file = Path::new(&*Settings::of(vertex.options).file_name).file_name().unwrap_or_default();
        Some(Self {
            vertex: Stage::new(vertex, &[Kind::Vertex])?,
            fragment: Stage::new(fragment, &FRAGMENT_KINDS)?,
            vertex_name: format!("`{}`", file.display()),
            settings,
        })
    }

    pub fn is_for_webgpu(&self) -> bool {
        self.settings.target_env == TargetEnv::WebGpu
    }

    /// A span of the vertex program, for a diagnostic.
    pub fn in_vertex(&self, span: Span) -> Span {
        let base = self.fragment.outline.map.text().len() + GAP.len();
        Span::new(base + span.start as usize, base + span.end as usize)
    }

    /// The interface that the fragment program would have after `edits`. `None` if they break it, or touch a
    /// file that other programs may share.
    pub fn after(&self, edits: &[(Span, String)]) -> Option<Reflection> {
        let map = &self.fragment.outline.map;
        let mut ordered = Vec::from_iter(edits);
        ordered.sort_by_key(|(span, _)| *span);
        let (mut text, mut copied) = (String::new(), 0);
        for (span, new) in ordered {
            map.is_in_shader(span.start).then_some(())?;
            text.extend([map.text().get(copied..span.start as usize)?, new]);
            copied = span.end as usize;
        }
        let options = sksl::Options::new()
            .kind(self.fragment.reflection.kind())
            .target_env(self.settings.target_env)
            .rt_flip(self.settings.rt_flip);
        sksl::reflect(&(text + &map.text()[copied..]), &options).ok()
    }

    pub fn publish(&self, sink: Diagnostics) -> Vec<sksl::Diagnostic> {
        if sink.is_empty() {
            return Vec::new();
        }
        let mut both = Splicer::new(self.fragment.outline.map.shader());
        for map in [&self.fragment.outline.map, &self.vertex.outline.map] {
            both.append(map, Span::new(0, map.text().len()));
            both.pad(GAP);
        }
        sksl_driver::error_in(both.finish(), sink.finish()).diagnostics().to_vec()
    }
}
