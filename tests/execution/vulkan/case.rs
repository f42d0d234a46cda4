//! One case: a text that is both SkSL and, with `gl_` for `sk_`, GLSL.
//!
//! Its resources are [labelled](Resources::labelled), and it [reports](super::report) what it computes. A fragment
//! program is drawn with the vertex program of its stem, or else with `cover.vert`. The input at location L
//! holds `10 * L + 1`, `+ 2` and so on. Lines at the top say the rest:
//!
//! | Line | Says |
//! |---|---|
//! | `// constants: 0=5 1=0.5` | What the host sets. A `float` has a point. |
//! | `// draw: width=4 vertices=6 first_vertex=3 first_instance=1 depth=0.5 points multisampled int uint float` | How to draw, if not one triangle on one pixel |
//! | `// reds: 1 - 3`, `// depths: 0.5` | What each pixel holds afterwards; `-` is untouched |
//! | `// glslang: frozen` | Its module gets the constants from `spirv-opt`, since vk-graph cannot follow its lengths |
//! | `// only: pipeline` | It is not run, since vk-graph cannot bind its texel buffers |
//! | `// refused: glsl hlsl` | The targets that cannot express it. `naga` is all but Vulkan. |

use std::ops::RangeInclusive;
use std::sync::OnceLock;

use anyhow::{Context, Result, anyhow, bail, ensure};
use sksl::reflection::{BindingKind, SampleType};
use sksl::{OptLevel, Reflection};
use sksl_syntax::VULKAN_LINE;
use sksl_tests::compile::{Config, Module, Source};
use sksl_tests::gpu::{Draw, Image, Resources, Results, float_words};
use sksl_tests::route::Route;
use sksl_tests::{evaluate, glslang};

use super::refusals::{self, Target};
use super::report;
use crate::support::{expect_image, load, offsets, path};

/// GLSL's spelling of what SkSL had before the extension.
const SPELLINGS: [(&str, &str); 8] = [
    (VULKAN_LINE, "#version 460\n#extension GL_EXT_samplerless_texture_functions : enable\n#line 2"),
    ("sk_VertexID", "gl_VertexIndex"),
    ("sk_", "gl_"),
    ("sample(", "texture("),
    ("sampleLod(", "textureLod("),
    ("sampleGrad(", "textureGrad("),
    ("atomicUint", "uint"),
    ("noinline ", ""),
];

fn by_glslang(stage: &Source) -> Result<Vec<u32>> {
    let glsl = SPELLINGS.iter().fold(stage.text.clone(), |text, (sksl, glsl)| text.replace(sksl, glsl));
    glslang::run(&glsl, &stage.name.rsplit('.').next().unwrap_or_default()[..4], &[])
}

/// The first word of each instruction on images, and the literals of their types, in no order.
fn image_instructions(module: &[u32]) -> Vec<Vec<u32>> {
    const TYPE_IMAGE: u32 = 25;
    const TEXEL_POINTER: u32 = 60;
    const IMAGE_OPERATIONS: RangeInclusive<u32> = 86..=107;
    let (mut found, mut rest) = (Vec::new(), &module[5..]);
    while let Some(&first) = rest.first() {
        let instruction;
        (instruction, rest) = rest.split_at(first as usize >> 16);
        match first & 0xffff {
            TYPE_IMAGE => found.push(instruction[3..].to_vec()),
            op if op == TEXEL_POINTER || IMAGE_OPERATIONS.contains(&op) => found.push(vec![first]),
            _ => {}
        }
    }
    found.sort();
    found
}

pub struct Case {
    pub name: String,
    /// A compute program, or a vertex and a fragment program.
    pub stages: Vec<Source>,
    /// What glslang's modules give.
    reference: OnceLock<Result<Results>>,
}

impl Case {
    pub fn load(file: &str) -> Result<Self> {
        Self::new(file, load(&format!("vulkan/{file}"))?.text)
    }

    pub fn new(file: &str, text: String) -> Result<Self> {
        let (name, suffix) = file.split_once('.').context("a case has a suffix")?;
        let mut stages = vec![Source::new(file, report::with_prelude(&text)?)];
        if suffix == "frag" {
            let own = format!("vulkan/{name}.vert");
            stages.insert(0, load(if path(&own).exists() { &own } else { "vulkan/cover.vert" })?);
        }
        Ok(Self { name: name.to_owned(), stages, reference: OnceLock::new() })
    }

    /// The words of the line at the top that has this `key`.
    fn header(&self, key: &str) -> impl Iterator<Item = &str> {
        let mut lines = self.stages[self.stages.len() - 1].text.lines();
        let line = lines.find_map(|line| line.strip_prefix("// ")?.strip_prefix(key)?.strip_prefix(':'));
        line.unwrap_or_default().split_whitespace()
    }

    /// Each id with its value, and with the bits of that.
    fn constants(&self) -> Result<Vec<(u32, f64, u32)>> {
        let parse = |word: &str| {
            let (id, text) = word.split_once('=').context("a constant is `ID=VALUE`")?;
            let value: f64 = text.parse()?;
            Ok((
                id.parse()?,
                value,
                if text.contains('.') { (value as f32).to_bits() } else { value as i64 as u32 },
            ))
        };
        self.header("constants").map(parse).collect()
    }

    fn draw(&self) -> Result<Draw> {
        let width = self.header("draw").find_map(|word| word.strip_prefix("width=")).unwrap_or("1");
        let inputs = |draw: Draw, location: u32| {
            draw.per_instance(location, float_words(&[1, 2, 3, 4].map(|lane| (10 * location + lane) as f32)))
        };
        self.header("draw").try_fold((0..8).fold(Draw::new(width.parse()?, 1), inputs), |draw, word| {
            Ok(match word.split_once('=').unwrap_or((word, "")) {
                ("width", _) => draw,
                ("vertices", count) => draw.vertices(0..count.parse()?),
                ("first_vertex", first) => draw.vertices(first.parse()?..first.parse::<u32>()? + 3),
                ("first_instance", first) => draw.instances(first.parse()?..first.parse::<u32>()? + 1),
                ("depth", depth) => draw.depth(depth.parse()?),
                ("points", _) => draw.points(),
                ("multisampled", _) => draw.multisampled(),
                ("float", _) => draw.cleared(SampleType::Float),
                ("int", _) => draw.cleared(SampleType::Int),
                ("uint", _) => draw.cleared(SampleType::Uint),
                _ => bail!("a draw has no `{word}`"),
            })
        })
    }

    fn run(&self, modules: &[(&[u32], &Reflection)]) -> Result<Results> {
        let resources = modules.iter().try_fold(Resources::new(), |all, module| all.labelled(module.1))?;
        let resources =
            self.constants()?.into_iter().fold(resources, |all, (id, _, bits)| all.constant(id, bits));
        let resources = resources.storage_buffer(0, report::empty()).validated();
        match modules {
            [vertex, fragment] => resources.draw(vertex.0, fragment.0, &self.draw()?),
            _ => resources.dispatch(modules[0].0, [1; 3]),
        }
    }

    fn run_glslang(&self) -> Result<Results> {
        let compile = |stage| {
            let mut words = by_glslang(stage)?;
            if self.header("glslang").next().is_some() {
                words = glslang::frozen(&words, &Vec::from_iter(self.header("constants")))?;
            }
            Ok((words, Config::default().compile(stage, OptLevel::O0)?.reflection))
        };
        let modules = self.stages.iter().map(compile).collect::<Result<Vec<_>>>()?;
        self.run(&Vec::from_iter(modules.iter().map(|(words, reflection)| (&words[..], reflection))))
    }

    fn reference(&self) -> Result<&Results> {
        let reference = self.reference.get_or_init(|| self.run_glslang());
        reference.as_ref().map_err(|error| anyhow!("with glslang: {error:#}"))
    }

    /// The stages without the lines that `target` lacks, unless it refuses them altogether, as it then must.
    fn stages_for(&self, target: Target) -> Result<Option<Vec<Source>>> {
        let stages = self.stages.iter().map(|stage| refusals::accepted_part(stage, target));
        let judged = |stage: Option<Source>| Some(refusals::judged_part(&stage?, target));
        let stages: Option<Vec<_>> = stages.collect::<Result<Vec<_>>>()?.into_iter().map(judged).collect();
        let is_listed = self.header("refused").any(|name| target.is_called(name));
        ensure!(
            stages.is_none() == is_listed,
            "the target {} it",
            if is_listed { "takes" } else { "refuses" }
        );
        Ok(stages)
    }

    /// No compiler of Apple's is at hand, so this is all that can be checked.
    pub fn write_as_metal(&self) -> Result<()> {
        self.stages_for(Target::Metal).map(drop)
    }

    pub fn check(&self, config: Config) -> Result<()> {
        let Some(stages) = self.stages_for(Target::Route(config.route))? else { return Ok(()) };
        if self.header("only").next().is_some() {
            return config.at_each_level([&stages[0]], |[module]| self.check_pipeline(&module.words));
        }
        let reference = self.reference()?;
        let constants =
            Vec::from_iter(self.constants()?.into_iter().map(|(id, value, _)| (id, value))).leak();
        let config = Config { constants, ..config };
        let check = |modules: &[&Module]| {
            let results =
                self.run(&Vec::from_iter(modules.iter().map(|it| (&it.words[..], &it.reflection))))?;
            report::check(&stages[stages.len() - 1], results.buffer(0), reference.buffer(0))?;
            self.check_memory(&results, reference)
        };
        match &stages[..] {
            // The levels differ before the routes do.
            _ if config.route != Route::Vulkan => {
                let modules = stages.iter().map(|stage| config.compile(stage, OptLevel::O1));
                check(&Vec::from_iter(&modules.collect::<Result<Vec<_>>>()?))
            }
            [vertex, fragment] => config.at_each_level([vertex, fragment], |modules| check(&modules)),
            _ => config.at_each_level([&stages[0]], |modules| check(&modules)),
        }
    }

    /// The driver must take the module, which must do with its images what glslang's does.
    fn check_pipeline(&self, module: &[u32]) -> Result<()> {
        let (ours, theirs) = (image_instructions(module), image_instructions(&by_glslang(&self.stages[0])?));
        ensure!(!ours.is_empty() && ours == theirs, "the module has {ours:?}, and glslang's {theirs:?}");
        Resources::new().validated().make_pipeline(module)
    }

    /// Runs a compute program of one invocation in the evaluator.
    pub fn evaluate(&self) -> Result<()> {
        let reflection = Config::default().compile(&self.stages[0], OptLevel::O0)?.reflection;
        let (report, labelled) = (report::empty(), offsets(1024));
        let names = reflection.bindings().iter().map(|binding| binding.name()).chain([""]);
        let blocks =
            Vec::from_iter(names.map(|name| (name, if name == "Report" { &report[..] } else { &labelled })));
        let (_, after) = evaluate::run(&self.stages[0], &blocks, 1)?;
        let buffers =
            reflection.bindings().iter().filter(|binding| binding.kind() == BindingKind::StorageBuffer);
        for (binding, theirs) in buffers.zip(self.reference()?.buffers()).skip(1) {
            ensure!(after[binding.name()] == theirs, "`{}` differs from glslang's", binding.name());
        }
        report::check(&self.stages[0], &after["Report"], self.reference()?.buffer(0))
    }

    /// Checks what the shaders have written besides their reports.
    fn check_memory(&self, results: &Results, reference: &Results) -> Result<()> {
        for (ours, theirs) in results.buffers().zip(reference.buffers()).skip(1) {
            let word = ours.iter().zip(theirs).position(|(ours, theirs)| ours != theirs);
            ensure!(word.is_none(), "a buffer differs from glslang's at word {word:?}");
        }
        if self.header("reds").next().is_some() {
            expect_image(results.target(0), reference.target(0)).context("beside glslang's colours")?;
            self.check_row("reds", results.target(0))?;
        }
        if let Some((ours, theirs)) = results.depth().zip(reference.depth()) {
            expect_image(ours, theirs).context("beside glslang's depths")?;
            self.check_row("depths", ours)?;
        }
        Ok(())
    }

    fn check_row(&self, key: &str, image: &Image) -> Result<()> {
        let known =
            self.header(key).map(|word| if word == "-" { Ok(Draw::UNTOUCHED[0]) } else { word.parse() });
        let known = known.collect::<Result<Vec<f32>, _>>()?;
        let actual = Vec::from_iter((0..image.size().0).map(|x| image.pixel(x, 0)[0]));
        ensure!(actual == known, "the {key} are {actual:?}, not {known:?}");
        Ok(())
    }
}
