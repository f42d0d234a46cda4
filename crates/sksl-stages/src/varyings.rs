//! The inputs of the fragment program, against the outputs of the vertex program.
//!
//! Invariant: structs and blocks are compared field by field, and each field gets at most one report. An
//! output that nothing reads is no mistake.

use std::collections::{BTreeMap, HashMap};

use sksl::reflection::{ArrayLength, Interpolation, StageVariable, Type};
use sksl_syntax::{Diagnostic, Diagnostics, Flags, Lint, Qualifier, Span};

use crate::pair::{Edits, Pair, Stage};
use crate::shape::{elements, is_same_column, lengths, locations, spelled};

/// A scalar, vector or matrix that passes between the stages, or an array of them.
#[derive(Clone)]
struct Varying<'r> {
    variable: &'r StageVariable,
    /// Such as `light.direction`.
    path: String,
    ty: &'r Type,
    lengths: Vec<ArrayLength>,
    location: u32,
    span: Span,
}

impl<'r> Varying<'r> {
    /// Adds it to `all`, or else its fields. `find` gives the place of a field, if it has its own.
    fn take_apart(self, find: &dyn Fn(&str) -> Option<Span>, all: &mut Vec<Self>) {
        if self.ty.scalar().is_some() {
            return all.push(self);
        }
        let mut location = self.location;
        for element in 0..elements(&self.lengths) {
            let index = if self.lengths.is_empty() { String::new() } else { format!("[{element}]") };
            for member in self.ty.members() {
                let (ty, lengths) = (member.ty(), lengths(member));
                let path = format!("{}{index}.{}", self.path, member.name());
                let span = find(member.name()).unwrap_or(self.span);
                let count = locations(ty) * elements(&lengths);
                Self { variable: self.variable, path, ty, lengths, location, span }
                    .take_apart(&|_| None, all);
                location += count;
            }
        }
    }

    /// Its name without those of what holds it, which two stages need not share.
    fn own_name(&self) -> &str {
        self.path.rsplit('.').next().unwrap_or(&self.path)
    }

    /// The location after its last.
    fn end(&self) -> u32 {
        self.location + locations(self.ty) * elements(&self.lengths)
    }

    fn type_name(&self) -> String {
        spelled(self.ty, &self.lengths)
    }
}

/// The declared inputs or outputs of a stage.
struct Varyings<'r> {
    all: Vec<Varying<'r>>,
    by_location: BTreeMap<u32, usize>,
    by_path: HashMap<String, usize>,
    /// `None` for a name that several have.
    by_own_name: HashMap<String, Option<usize>>,
}

impl<'r> Varyings<'r> {
    fn new(stage: &Stage, variables: &'r [StageVariable], direction: Flags) -> Self {
        let mut all = Vec::new();
        for variable in variables.iter().filter(|variable| !variable.is_builtin()) {
            let (name, Some(location)) = (variable.name(), variable.location()) else { continue };
            let global = stage.outline.global(name).filter(|global| global.flags.contains(direction));
            // A block whose fields have locations is reflected as those fields.
            let as_field = || stage.outline.blocks(direction).filter_map(|block| block.field(name)).min();
            let span = global.map(|global| global.name).or_else(as_field).unwrap_or_default();
            let lengths = Some(variable.array_length()).filter(|&length| length != ArrayLength::Single);
            let (path, lengths) = (name.to_owned(), Vec::from_iter(lengths));
            Varying { variable, path, ty: variable.ty(), lengths, location, span }
                .take_apart(&|field| global?.field(field), &mut all);
        }
        let mut by_own_name = HashMap::new();
        for (index, varying) in all.iter().enumerate() {
            by_own_name
                .entry(varying.own_name().to_owned())
                .and_modify(|one| *one = None)
                .or_insert(Some(index));
        }
        Self {
            by_location: all.iter().map(|varying| varying.location).zip(0..).collect(),
            by_path: all.iter().map(|varying| varying.path.clone()).zip(0..).collect(),
            by_own_name,
            all,
        }
    }

    /// The one that takes up `location`.
    fn at(&self, location: u32) -> Option<&Varying<'r>> {
        let nearest = &self.all[*self.by_location.range(..=location).next_back()?.1];
        (location < nearest.end()).then_some(nearest)
    }

    /// Whether these fill `input`, which starts in `first`. That is judged location by location, since SkSL
    /// takes a matrix only as its columns.
    fn fill(&self, input: &Varying, first: &Varying) -> bool {
        let fits = |location| self.at(location).is_some_and(|output| is_same_column(output.ty, input.ty));
        (input.location..input.end()).all(fits) && (first.path != input.path || first.end() == input.end())
    }

    /// The one that is called as `input` is, which is among `inputs`.
    fn namesake(&self, input: &Varying, inputs: &Self) -> Option<&Varying<'r>> {
        let by_own_name =
            || inputs.by_own_name[input.own_name()].and(*self.by_own_name.get(input.own_name())?);
        self.by_path.get(&input.path).copied().or_else(by_own_name).map(|index| &self.all[index])
    }
}

pub(crate) fn check(pair: &Pair, sink: &mut Diagnostics) {
    let outputs = Varyings::new(&pair.vertex, pair.vertex.reflection.outputs(), Flags::OUT);
    let inputs = Varyings::new(&pair.fragment, pair.fragment.reflection.inputs(), Flags::IN);
    let moved = |input| outputs.namesake(input, &inputs).filter(|output| output.location != input.location);
    let misplaced = Vec::from_iter(inputs.all.iter().filter_map(|input| Some((input, moved(input)?))));
    let fix = relocation(pair, &misplaced);
    for input in &inputs.all {
        let mut report = |describe: &dyn Fn(Diagnostic) -> Diagnostic| {
            sink.lint_at(Lint::StageMismatch, input.span, describe)
        };
        match (moved(input), outputs.at(input.location)) {
            (Some(output), instead) => report(&|lint| {
                let lint = at_two_locations(lint, pair, input, output, instead);
                match fix.clone() {
                    Some(edits) => lint.suggest("give the inputs the locations of the outputs", edits),
                    None => {
                        lint.help("declare them in the same order, or with the same `layout(location = N)`")
                    }
                }
            }),
            (None, None) => report(&|lint| never_written(lint, pair, input, &outputs)),
            (None, Some(output)) if !outputs.fill(input, output) => {
                report(&|lint| of_two_types(lint, pair, input, output));
            }
            (None, Some(output)) => {
                if pair.is_for_webgpu() && input.variable.interpolation() != output.variable.interpolation() {
                    report(&|lint| interpolated_in_two_ways(lint, pair, input, output));
                }
            }
        }
    }
}

/// The edits that move each misplaced input to its output's location, if they leave all else where it is.
fn relocation(pair: &Pair, misplaced: &[(&Varying, &Varying)]) -> Option<Edits> {
    let edit = |(input, output): &(&Varying, &Varying)| {
        let global = pair.fragment.outline.global(&input.path).filter(|global| global.is_alone)?;
        let entry = format!("location = {}", output.location);
        Some(
            global
                .entry(Qualifier::Location)
                .map_or_else(|| global.with_layout(&entry), |old| (old, entry.clone())),
        )
    };
    let edits = misplaced.iter().map(edit).collect::<Option<Edits>>().filter(|edits| !edits.is_empty())?;
    let moved =
        HashMap::<_, _>::from_iter(misplaced.iter().map(|(input, output)| (&*input.path, output.location)));
    let wanted = |old: &StageVariable| moved.get(old.name()).copied().or(old.location());
    let after = pair.after(&edits)?;
    let wanted = pair.fragment.reflection.inputs().iter().map(wanted);
    after.inputs().iter().map(StageVariable::location).eq(wanted).then_some(edits)
}

fn at_two_locations(
    lint: Diagnostic,
    pair: &Pair,
    input: &Varying,
    output: &Varying,
    instead: Option<&Varying>,
) -> Diagnostic {
    let (name, vertex) = (&input.path, &pair.vertex_name);
    let label =
        instead.map_or("this gets no value".to_owned(), |other| format!("this gets `{}`", other.path));
    lint.message(format!(
        "`{name}` is read at location {}, but {vertex} writes it at location {}",
        input.location, output.location
    ))
    .primary(input.span, label)
    .secondary(pair.in_vertex(output.span), format!("at location {}", output.location))
    .note("stages are matched by location, not by name")
}

fn never_written(lint: Diagnostic, pair: &Pair, input: &Varying, outputs: &Varyings) -> Diagnostic {
    let Varying { path, location, span, .. } = input;
    let lint = lint
        .message(format!("`{path}` is read at location {location}, where {} has no output", pair.vertex_name))
        .primary(*span, "this gets no value");
    let names = outputs.all.iter().map(|output| &*output.path);
    match sksl_syntax::closest(path, names).map(|name| &outputs.all[outputs.by_path[name]]) {
        Some(near) => {
            lint.secondary(pair.in_vertex(near.span), format!("this is at location {}", near.location))
        }
        None => lint.help("add an `out` for it to the vertex program, or remove it"),
    }
}

fn of_two_types(lint: Diagnostic, pair: &Pair, input: &Varying, output: &Varying) -> Diagnostic {
    let part = if output.location == input.location { "" } else { "a part of " };
    lint.message(format!(
        "`{}` reads {} at location {}, where {} writes {part}{}",
        input.path,
        input.type_name(),
        input.location,
        pair.vertex_name,
        output.type_name()
    ))
    .primary(input.span, format!("declared {}", input.type_name()))
    .secondary(pair.in_vertex(output.span), format!("declared {}", output.type_name()))
}

fn interpolated_in_two_ways(lint: Diagnostic, pair: &Pair, input: &Varying, output: &Varying) -> Diagnostic {
    let way = |varying: &Varying| match varying.variable.interpolation() {
        Some(Interpolation::Flat) => "this is `flat`",
        Some(Interpolation::Linear) => "this is `noperspective`",
        _ => "this is interpolated with perspective",
    };
    lint.message(format!("`{}` is interpolated in another way in {}", input.path, pair.vertex_name))
        .primary(input.span, way(input))
        .secondary(pair.in_vertex(output.span), way(output))
        .note("WebGPU needs the same qualifier in both stages")
}
