//! `host-uniform`: whether a shader is what the app's setters take it for.
//!
//! Invariant: where a receiver may be one of several shaders, a setter is wrong only if it is wrong for all. It
//! is wrong only if its toolkit then throws, or draws something else.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use sksl_driver::{Diagnostic, Options};
use sksl_ir::{Program, TypeKind};
use sksl_syntax::{File, Flags, Lint, Qualifier, Span, clipped, closest};

use crate::Embedded;
use crate::found::lint;
use crate::number::NumberType;
use crate::toolkit::{Claim, Count, Given, Takes, Toolkit};

/// What the code at one place takes for granted, and of which shaders.
#[derive(Clone, Debug)]
pub struct Expectation {
    pub file: Arc<File>,
    pub span: Span,
    pub claim: Claim,
    pub shaders: Vec<(Toolkit, Arc<Embedded>)>,
}

/// A uniform or a child.
struct Input {
    name: String,
    /// As in `layout(color) uniform half4 tint`.
    declaration: String,
    /// The file and line of that.
    place: String,
    /// How many numbers it holds; `None` for a child.
    count: Option<usize>,
    is_int: bool,
    is_color: bool,
    is_used: bool,
}

struct Mistake {
    message: String,
    notes: Vec<String>,
    is_unknown_name: bool,
    /// The name that was probably meant.
    meant: Option<String>,
}

pub fn check(expectations: &[Expectation], options: &Options) -> Vec<Diagnostic> {
    let mut inputs = FxHashMap::default();
    for (_, shader) in expectations.iter().flat_map(|expectation| &expectation.shaders) {
        inputs.entry(Arc::as_ptr(shader)).or_insert_with(|| inputs_of(shader, options));
    }
    let mistake_in = |Expectation { claim, shaders, .. }: &Expectation| {
        let each = shaders
            .iter()
            .map(|(toolkit, shader)| mistake(claim, *toolkit, inputs[&Arc::as_ptr(shader)].as_deref()?));
        each.collect::<Option<Vec<_>>>()?.into_iter().next()
    };
    let mistakes = Vec::from_iter(
        expectations.iter().filter_map(|expectation| Some((expectation, mistake_in(expectation)?))),
    );
    // A name that is wrong in its setter is never given either, which is the same mistake.
    let shaders_of = |expectation: &Expectation| {
        Vec::from_iter(expectation.shaders.iter().map(|(_, shader)| Arc::as_ptr(shader)))
    };
    let misnaming = mistakes.iter().filter(|(_, mistake)| mistake.is_unknown_name);
    let misnamed = FxHashSet::from_iter(misnaming.flat_map(|(expectation, _)| shaders_of(expectation)));
    let mut diagnostics = Vec::new();
    for (expectation, mistake) in mistakes {
        let Expectation { file, span, claim, .. } = expectation;
        if matches!(claim, Claim::NeedsOnly(..))
            && shaders_of(expectation).iter().any(|shader| misnamed.contains(shader))
        {
            continue;
        }
        diagnostics.extend(lint(Lint::HostUniform, file, *span, options, |lint| {
            let lint = mistake
                .notes
                .iter()
                .fold(lint.message(mistake.message).primary(*span, ""), sksl_syntax::Diagnostic::note);
            let is_literal = file.text[span.range()].starts_with(['"', '\'']);
            match mistake.meant {
                Some(meant) if is_literal => {
                    lint.did_you_mean(Span { start: span.start + 1, end: span.end - 1 }, &meant)
                }
                Some(meant) => lint.help(format!("did you mean `{meant}`?")),
                None => lint,
            }
        }));
    }
    diagnostics
}

/// `None` if the shader has errors.
fn inputs_of(shader: &Embedded, options: &Options) -> Option<Vec<Input>> {
    let mut options = shader.options(options.clone());
    sksl_driver::Settings::of_mut(&mut options).lints = Vec::new();
    let read = |program: &Program, map: &sksl_syntax::SourceMap| {
        let uniforms = program
            .globals
            .iter()
            .map(|global| global.variable)
            .filter(|variable| variable.flags.contains(Flags::UNIFORM));
        Vec::from_iter(uniforms.map(|variable| {
            let (element, is_color, place) = (
                variable.ty.without_array(),
                variable.layout.has(Qualifier::Color),
                map.locate(variable.span),
            );
            let length =
                if let TypeKind::Array(_, Some(length)) = variable.ty.kind { length as usize } else { 1 };
            Input {
                name: variable.name.to_owned(),
                declaration: format!(
                    "{}uniform {} {}",
                    if is_color { "layout(color) " } else { "" },
                    variable.ty,
                    clipped(variable.name)
                ),
                place: format!("{}:{}", place.file.name, place.file.position(place.span.start).0),
                count: element.shape().map(|shape| shape.slots() * length),
                is_int: element.shape().is_some_and(|shape| shape.scalar.is_integer()),
                is_color,
                is_used: program.usage(variable).reads > 0,
            }
        }))
    };
    Some(sksl_driver::analyze(shader.text(), &options, |program, _, map| Ok(read(program, map))).ok()?.value)
}

fn mistake(claim: &Claim, toolkit: Toolkit, inputs: &[Input]) -> Option<Mistake> {
    let declared = |input: &Input| format!("the shader has `{}`, at {}", input.declaration, input.place);
    let (message, notes, meant) = match claim {
        Claim::Has(name, given) => match inputs.iter().find(|input| input.name == *name) {
            Some(input) => (
                mismatch(input, *given, toolkit)?,
                vec![declared(input), consequence(toolkit).to_owned()],
                None,
            ),
            // It reads the object by the shader's names, and looks at no others.
            None if toolkit == Toolkit::ReactNative => return None,
            None => {
                let is_child = *given == Given::Child;
                let alike =
                    inputs.iter().filter(|input| input.count.is_none() == is_child).map(|input| &*input.name);
                let message = format!(
                    "the shader has no {} `{}`",
                    if is_child { "child" } else { "uniform" },
                    clipped(name)
                );
                (message, vec![consequence(toolkit).to_owned()], closest(name, alike).map(str::to_owned))
            }
        },
        Claim::NeedsOnly(takes, names) => {
            let is_needed = |input: &&Input| {
                let is_taken =
                    *takes != if input.count.is_some() { Takes::Children } else { Takes::Uniforms };
                is_taken && !names.contains(&input.name) && (input.is_used || toolkit == Toolkit::ReactNative)
            };
            let missing = Vec::from_iter(inputs.iter().filter(is_needed));
            let first = missing.first()?;
            let listed =
                Vec::from_iter(missing.iter().take(8).map(|input| format!("`{}`", clipped(&input.name))))
                    .join(", ");
            let mut notes = vec![declared(first), omission(toolkit, first).to_owned()];
            let unknown = names
                .iter()
                .map(String::as_str)
                .filter(|&name| inputs.iter().all(|input| input.name != name));
            notes.extend(
                closest(&first.name, unknown)
                    .map(|near| format!("it is given `{}`, which it does not have", clipped(near))),
            );
            (
                format!(
                    "the shader is never given {listed}{}",
                    if missing.len() > 8 { " and more" } else { "" }
                ),
                notes,
                None,
            )
        }
        Claim::Holds(count) => {
            let total = inputs.iter().filter_map(|input| input.count).sum();
            let given = wrong_count(*count, total)?;
            (
                format!("the shader's uniforms hold {}, but this gives {given}", numbers(total)),
                vec![consequence(toolkit).to_owned()],
                None,
            )
        }
    };
    let is_unknown_name =
        matches!(claim, Claim::Has(name, _) if inputs.iter().all(|input| input.name != *name));
    Some(Mistake { message, notes, is_unknown_name, meant })
}

fn mismatch(input: &Input, given: Given, toolkit: Toolkit) -> Option<String> {
    let (name, is_android) = (clipped(&input.name), toolkit == Toolkit::Android);
    Some(match (given, input.count) {
        (Given::Child, None) => return None,
        (Given::Child, Some(_)) => format!("`{name}` is a uniform, but is set as a child"),
        (Given::Numbers(..), None) if toolkit == Toolkit::ReactNative => return None,
        (Given::Color | Given::Numbers(..), None) => format!("`{name}` is a child, but is set as a uniform"),
        (Given::Color, Some(_)) if is_android => (!input.is_color)
            .then(|| format!("`{name}` is set as a colour, but is not declared `layout(color)`"))?,
        (Given::Color, Some(count)) => (input.is_int || !matches!(count, 3 | 4))
            .then(|| format!("`{name}` is set as a colour, but is no vector of 3 or 4 floats"))?,
        (Given::Numbers(..), Some(_)) if is_android && input.is_color => {
            format!("`{name}` is a colour, which only `setColorUniform` can set")
        }
        (Given::Numbers(Some(ty), _), Some(_)) if (ty == NumberType::Int) != input.is_int => {
            let [holds, is_given] =
                if input.is_int { ["integers", "floats"] } else { ["floats", "integers"] };
            format!("`{name}` holds {holds}, but is given {is_given}")
        }
        (Given::Numbers(_, given), Some(count)) => {
            format!("`{name}` holds {}, but is given {}", numbers(count), wrong_count(given, count)?)
        }
    })
}

fn wrong_count(given: Count, needed: usize) -> Option<String> {
    match given {
        Count::Exactly(count) => (count != needed).then(|| count.to_string()),
        Count::AtLeast(count) => (count > needed).then(|| format!("at least {count}")),
    }
}

fn numbers(count: usize) -> String {
    format!("{count} number{}", if count == 1 { "" } else { "s" })
}

fn consequence(toolkit: Toolkit) -> &'static str {
    match toolkit {
        Toolkit::Android => "Android throws an `IllegalArgumentException` here",
        Toolkit::Skiko | Toolkit::Other => {
            "Skia says nothing: it drops a value of the wrong name or size, and misreads one of the wrong type"
        }
        Toolkit::ReactNative => "React Native Skia throws here",
        Toolkit::SkiaSharp => "SkiaSharp throws an `ArgumentOutOfRangeException` here",
    }
}

fn omission(toolkit: Toolkit, input: &Input) -> &'static str {
    match (toolkit, input.count) {
        (Toolkit::ReactNative, Some(_)) => "React Native Skia throws for a uniform that is missing",
        (Toolkit::ReactNative, None) => "`<Shader>` takes its children from the elements inside it",
        (Toolkit::SkiaSharp, Some(_)) => "SkiaSharp leaves its memory as it finds it",
        (_, Some(_)) => "it stays zero",
        (_, None) => "a child that is not set samples no picture",
    }
}
