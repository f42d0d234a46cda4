//! Finds the pairs of a build, and compares their stages.
//!
//! Invariant: every combination of modules that gets a pipeline has been compared, variants included.

use std::path::{Path, PathBuf};

use sksl::Kind;
use sksl_project::files::output_stem;
use sksl_project::other_stage;

use crate::error::Report;
use crate::settings::{Build, NamedPair};
use crate::shaders::Shader;

/// A vertex program with a fragment program or an effect.
pub(crate) struct Pipeline<'s> {
    /// The folder of its module, as [`place`](crate::sources::Source::place) has it.
    pub folder: PathBuf,
    pub name: String,
    /// Whether the build script has chosen that name.
    pub is_named: bool,
    pub stages: [&'s Shader<'s>; 2],
}

impl<'s> Pipeline<'s> {
    /// For each name of a variant of either stage, the stages: that variant, or else the shader itself.
    pub fn variants(&self) -> Vec<(&'s str, [&'s Shader<'s>; 2])> {
        let mut all: Vec<(&str, _)> = Vec::new();
        for &(name, _) in self.stages.iter().flat_map(|stage| &stage.variants) {
            let variant_of = |stage: &'s Shader| stage.variants.iter().find(|(other, _)| *other == name);
            if all.iter().all(|&(known, _)| known != name) {
                all.push((
                    name,
                    self.stages.map(|stage| variant_of(stage).map_or(stage, |(_, variant)| variant)),
                ));
            }
        }
        all
    }
}

pub(crate) fn find<'s>(build: &Build, shaders: &'s [Shader<'s>], report: &mut Report) -> Vec<Pipeline<'s>> {
    let mut all = Vec::from_iter(build.pairs.iter().filter_map(|pair| named(pair, shaders, report)));
    let by_stem = shaders.iter().filter_map(|fragment| with_one_stem(fragment, shaders));
    let is_replaced =
        |new: &Pipeline| all.iter().any(|old| (&old.folder, &old.name) == (&new.folder, &new.name));
    all.extend(Vec::from_iter(by_stem.filter(|pipeline| !is_replaced(pipeline))));
    for pipeline in &all {
        let variants = pipeline.variants().into_iter().map(|(_, stages)| stages);
        for [vertex, fragment] in [pipeline.stages].into_iter().chain(variants) {
            report.diagnostics(&sksl_stages::check(vertex.input(), fragment.input()));
        }
    }
    all
}

fn with_one_stem<'s>(fragment: &'s Shader<'s>, shaders: &'s [Shader<'s>]) -> Option<Pipeline<'s>> {
    let (path, place) = (&fragment.source.path, &fragment.source.place);
    let (other, _) = other_stage(path).filter(|_| fragment.reflection.kind() == Kind::Fragment)?;
    let is_beside =
        |shader: &&Shader| shader.source.place.parent() == place.parent() && shader.source.path == other;
    let vertex = shaders.iter().find(is_beside).filter(|shader| shader.reflection.kind() == Kind::Vertex)?;
    Some(Pipeline {
        folder: place.parent()?.to_owned(),
        name: Path::new(output_stem(place)).file_stem()?.to_string_lossy().into_owned(),
        is_named: false,
        stages: [vertex, fragment],
    })
}

fn named<'s>(pair: &NamedPair, shaders: &'s [Shader<'s>], report: &mut Report) -> Option<Pipeline<'s>> {
    // One that has no module has been reported.
    let mut stage = |path: &Path, role: &str, kinds: &[Kind]| {
        let shader = shaders.iter().find(|shader| shader.source.is_at(path))?;
        let (name, path, kind) = (&pair.name, path.display(), shader.reflection.kind());
        if !kinds.contains(&kind) {
            report.error(&format!(
                "`{path}` is of kind `{kind}`, and cannot be the {role} stage of the pair `{name}`"
            ));
        }
        kinds.contains(&kind).then_some(shader)
    };
    let vertex = stage(&pair.vertex, "vertex", &[Kind::Vertex]);
    let fragment = stage(&pair.fragment, "fragment", &sksl_stages::FRAGMENT_KINDS);
    Some(Pipeline {
        folder: PathBuf::new(),
        name: pair.name.clone(),
        is_named: true,
        stages: [vertex?, fragment?],
    })
}
