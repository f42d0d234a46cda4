//! Running a shader on the CPU, so that a test can assert its colours.

use std::collections::HashMap;
use std::sync::Arc;

use sksl_driver::{Accepted, Error, Options, analyze, error_in};
use sksl_eval::{Block, DEFAULT_BUDGET, Image, Machine, Mode, Precision, Resources, Shader};
use sksl_syntax::{Code, Diagnostic, SourceMap, Span};

use crate::reflection::{ArrayLength, Member, Reflection, Scalar};

/// An effect or a fragment program with its inputs, which runs on the CPU. Needs the feature `eval`.
///
/// ```
/// let source = "uniform half4 tint;
///               half4 main(float2 p) { return tint * half(p.x / 100); }";
/// let fade = sksl::Evaluator::new(source, &sksl::Options::new())?.uniform("tint", &[1.0, 0.5, 0.0, 1.0])?;
/// assert_eq!(fade.color_at(50.0, 0.0)?, [0.5, 0.25, 0.0, 0.5]);
/// # Ok::<(), sksl::Error>(())
/// ```
///
/// A uniform that is not set has the default from its comment, or else zeros. An image that is not given is
/// transparent. The same inputs give the same bits on every machine.
#[derive(Clone)]
#[must_use]
pub struct Evaluator {
    /// At full precision, and with 16 bits for `half`.
    shaders: Arc<[Shader; 2]>,
    map: Arc<SourceMap>,
    reflection: Reflection,
    blocks: Vec<Vec<u32>>,
    images: HashMap<String, Arc<Image>>,
    size: [u32; 2],
    has_half_precision: bool,
    budget: u64,
}

impl Evaluator {
    /// Compiles `source` for the CPU.
    ///
    /// # Errors
    ///
    /// If the shader has errors, or gives no colour.
    pub fn new(source: &str, options: &Options) -> Result<Self, Error> {
        let reflection = crate::reflect(source, options)?;
        let Accepted { value: shaders, map, .. } = analyze(source, options, |program, _, _| {
            if program.kind() == sksl_ir::Kind::Compute {
                return Err(vec![mistake("a compute program gives no colour".to_owned())]);
            }
            let compile =
                |precision| sksl_eval::compile(program, Mode::Draw, precision).map_err(|error| vec![*error]);
            Ok(Arc::new([compile(Precision::Full)?, compile(Precision::Half)?]))
        })?;
        let mut blocks = vec![Vec::new(); shaders[0].blocks().len()];
        let (images, size, budget) = (HashMap::new(), [512; 2], DEFAULT_BUDGET);
        for (number, member) in members(&shaders[0], &reflection) {
            if let Some(numbers) = member.default_value() {
                write(&mut blocks[number], member, &numbers).expect("a default fits its uniform");
            }
        }
        Ok(Self { shaders, map, reflection, blocks, images, size, has_half_precision: false, budget })
    }

    /// Sets a uniform, or a member of a block, to all its components in order, with matrices by columns.
    ///
    /// # Errors
    ///
    /// If the shader has no such uniform, or that has another number of components.
    pub fn uniform(mut self, name: &str, numbers: &[f64]) -> Result<Self, Error> {
        let found = members(&self.shaders[0], &self.reflection).find(|(_, member)| member.name() == name);
        let (block, member) =
            found.ok_or_else(|| self.error(format!("the shader has no uniform `{name}`")))?;
        write(&mut self.blocks[block], member, numbers).map_err(|message| self.error(message))?;
        Ok(self)
    }

    /// Gives a child shader or a texture an image of this width and height, whose premultiplied colour in
    /// column `x` and row `y` is `pixel(x, y)`. It is filtered linearly, and clamped at its edges. A colour
    /// filter's input is `sk_Input`, and those of a blender are `sk_Src` and `sk_Dst`.
    ///
    /// # Errors
    ///
    /// If the shader has no such child or texture.
    pub fn image(
        mut self,
        name: &str,
        size: [u32; 2],
        pixel: impl Fn(u32, u32) -> [f32; 4],
    ) -> Result<Self, Error> {
        if !self.shaders[0].images().iter().any(|image| image == name) {
            return Err(self.error(format!("the shader has no child shader or texture `{name}`")));
        }
        self.images.insert(name.to_owned(), Arc::new(Image::from_fn(size, pixel)));
        Ok(self)
    }

    /// The size of the picture, over which a fragment program's inputs run from 0 to 1. It is 512 by 512 at
    /// first. No uniform is set from it.
    pub fn size(self, width: u32, height: u32) -> Self {
        Self { size: [width, height], ..self }
    }

    /// Whether each operation on `half` is rounded to 16 bits, as on a phone.
    pub fn half_precision(self, has_half_precision: bool) -> Self {
        Self { has_half_precision, ..self }
    }

    /// How many rounds all loops together may make for one point. It is a million at first.
    pub fn budget(self, rounds: u64) -> Self {
        Self { budget: rounds, ..self }
    }

    /// The colour that the shader gives at these coordinates, not clamped. The centre of the first pixel is
    /// (0.5, 0.5). A discarded pixel is all zeros.
    ///
    /// # Errors
    ///
    /// If a loop does not end within the budget.
    pub fn color_at(&self, x: f32, y: f32) -> Result<[f32; 4], Error> {
        let shader = &self.shaders[usize::from(self.has_half_precision)];
        let transparent = Image::from_fn([1, 1], |_, _| [0.0; 4]);
        let image = |name| self.images.get(name).map_or(&transparent, |image| image);
        let images = Vec::from_iter(shader.images().iter().map(image));
        let resources =
            Resources { size: self.size, blocks: &self.blocks, images: &images, budget: self.budget };
        let colors = Machine::new(shader, resources).colors_at(&[[x, y]]).map_err(|endless| {
            error_in(Arc::clone(&self.map), vec![endless.error().help("`Evaluator::budget` raises it")])
        })?;
        Ok(colors[0])
    }

    fn error(&self, message: String) -> Error {
        error_in(Arc::clone(&self.map), vec![mistake(message)])
    }
}

impl std::fmt::Debug for Evaluator {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Evaluator").field("reflection", &self.reflection).finish_non_exhaustive()
    }
}

fn mistake(message: String) -> Diagnostic {
    Diagnostic::error(Code::NotEvaluable, message).primary(Span::default(), "")
}

/// The members of the blocks of `shader`, each with the number of its block.
fn members<'r>(shader: &'r Shader, reflection: &'r Reflection) -> impl Iterator<Item = (usize, &'r Member)> {
    shader.blocks().iter().enumerate().flat_map(|(number, block)| {
        let block = match block {
            Block::Loose => reflection.uniform_block(),
            Block::Pushed => reflection.push_constants(),
            Block::Named(name) => reflection.binding(name).and_then(|binding| binding.block()),
        };
        block.into_iter().flat_map(|block| block.members()).map(move |member| (number, member))
    })
}

/// Gives `member` these `numbers` in the `words` of its block.
fn write(words: &mut Vec<u32>, member: &Member, numbers: &[f64]) -> Result<(), String> {
    let mut components = Vec::new();
    list_components(member, 0, numbers.len(), &mut components);
    if components.len() != numbers.len() {
        let (name, wanted) = (member.name(), member.skia_size() / 4);
        return Err(format!("`{name}` takes {wanted} numbers, not {}", numbers.len()));
    }
    for ((at, is_float), &number) in components.into_iter().zip(numbers) {
        words.resize(words.len().max(at + 1), 0);
        words[at] = if is_float { (number as f32).to_bits() } else { number as i64 as u32 };
    }
    Ok(())
}

/// Adds the word at which each component of `member` lies, and whether it is a float. Its record starts at the
/// byte `start`. An unsized array is made long enough for `given` components in all.
fn list_components(member: &Member, start: u32, given: usize, all: &mut Vec<(usize, bool)>) {
    let (ty, length) = (member.ty(), member.array_length());
    for element in 0.. {
        let is_past_end = match length {
            ArrayLength::Single => element == 1,
            ArrayLength::Fixed(count) => element == count || all.len() > given,
            ArrayLength::Unsized => all.len() >= given,
        };
        if is_past_end {
            return;
        }
        let start = start + member.offset() + element * member.array_stride().unwrap_or(0);
        ty.members().iter().for_each(|field| list_components(field, start, given, all));
        let Some(scalar) = ty.scalar() else { continue };
        for column in 0..ty.columns() {
            let first = (start + column * member.matrix_stride().unwrap_or(0)) as usize / 4;
            let is_float = matches!(scalar, Scalar::Float | Scalar::Half);
            all.extend((first..first + ty.rows() as usize).map(|word| (word, is_float)));
        }
    }
}
