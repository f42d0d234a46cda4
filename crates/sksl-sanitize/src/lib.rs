//! Runs a shader on the CPU, and reports what will go wrong on a device.
//!
//! This crate is internal to the `sksl` compiler and has no stable interface; use `skslc`.
//!
//! Invariant: a report is of something that happened, at a pixel and with uniforms that it names, so
//! `skslc render` shows the same. What happens only between two values that were both guessed is not reported.

mod coincidence;
mod describe;
mod observe;
mod sample;
mod trial;
mod widen;

use std::path::Path;

use sksl::reflection::Scalar;
use sksl::{Diagnostic, Kind, Options, Reflection};
use sksl_driver::{analyze, analyze_further, rule_of, span_of};
use sksl_eval::{Endless, Hazard, Point, Precision};
use sksl_ir::Program;
use sksl_render::cpu::Stage;
use sksl_render::{BUDGET_ADVICE, Error, Image, Inputs, Scene, check_kind};
use sksl_syntax::{Diagnostics, Lint, Rule, SourceMap, Span};

use observe::{Bench, Shaders, Sighting};
use trial::{Plan, Trial};

/// The lints that running a shader finds.
const LINTS: [Lint; 4] =
    [Lint::UndefinedResult, Lint::ReadBeforeWrite, Lint::HalfPrecision, Lint::NotPremultiplied];
/// Those about the comments that steer it.
const COMMENT_LINTS: [Lint; 2] = [Lint::InvalidRange, Lint::UnknownLint];

/// How to run a shader.
pub struct Request<'r> {
    /// What the user gives it.
    pub inputs: &'r Inputs,
    /// In seconds.
    pub time: f64,
    /// The frames in a second.
    pub fps: f64,
    /// How many rounds its loops may make.
    pub budget: u64,
    /// The words of the command that draws it with those inputs.
    pub command: Vec<String>,
    /// Gives the image in a file, or the reason why there is none.
    pub read: &'r dyn Fn(&Path) -> Result<Image, String>,
}

/// Something to tell the user.
pub struct Report {
    /// What is wrong.
    pub diagnostic: Diagnostic,
    /// Where it happened, unless it was found without running.
    pub witness: Option<Witness>,
}

/// How to see a fault happen again.
pub struct Witness {
    /// In the picture.
    pub point: Point,
    /// Those that were chosen for the user, as `--uniform` takes them.
    pub uniforms: Vec<(String, String)>,
    /// `Half` if only that shows it.
    pub precision: Precision,
}

/// The errors of `source`, and what it does that a device may not, in source order. A program that gives no
/// picture is only checked.
///
/// # Errors
///
/// If the inputs do not fit the shader.
pub fn sanitize(source: &str, options: &Options, request: &Request) -> Result<Vec<Report>, Error> {
    let quiet = sksl_driver::without_lints(options);
    let reflection = sksl::reflect(source, &quiet).ok().filter(gives_picture);
    let mut witnesses = Vec::new();
    let mut diagnostics = match &reflection {
        Some(reflection) => {
            let mut scene = Scene::new(reflection, request.inputs, request.read)?;
            let stage = Stage::new(&mut scene, request.budget)?;
            let (plan, points) = (Plan::new(&scene), sample::points(scene.size()));
            let mut hunt =
                Hunt { bench: Bench { scene, stage, request }, plan, points, witnesses: &mut witnesses };
            let ran = analyze_further(source, options, |program, kind, map, sink| {
                hunt.run(program, kind, map, sink)
            });
            ran.map_or_else(|error| error.diagnostics().to_vec(), |accepted| accepted.warnings)
        }
        None => sksl::check(source, options),
    };
    diagnostics.retain(|diagnostic| match rule_of(diagnostic) {
        Rule::Code(_) => true,
        Rule::Lint(lint) => LINTS.contains(&lint) || COMMENT_LINTS.contains(&lint),
    });
    let report = |diagnostic: Diagnostic| {
        let key = (rule_of(&diagnostic), span_of(&diagnostic));
        let own = witnesses.iter().position(|&(lint, span, _)| (Rule::Lint(lint), Some(span)) == key);
        Report { diagnostic, witness: own.map(|at| witnesses.remove(at).2) }
    };
    Ok(diagnostics.into_iter().map(report).collect())
}

/// A fragment program may write nothing but depth, or a target that holds no colours.
fn gives_picture(shader: &Reflection) -> bool {
    let first = shader.outputs().iter().filter_map(|output| Some((output.location()?, output.ty())));
    let is_color = first
        .min_by_key(|&(location, _)| location)
        .is_some_and(|(_, ty)| ty.rows() == 4 && matches!(ty.scalar(), Some(Scalar::Float | Scalar::Half)));
    check_kind(shader.kind()).is_ok() && (is_color || shader.kind() != Kind::Fragment)
}

struct Hunt<'a> {
    bench: Bench<'a>,
    plan: Plan,
    points: Vec<Point>,
    /// One for each lint that it has reported.
    witnesses: &'a mut Vec<(Lint, Span, Witness)>,
}

impl Hunt<'_> {
    fn run<'p>(
        &mut self,
        program: &'p Program<'p>,
        kind: Kind,
        map: &SourceMap,
        sink: &mut Diagnostics,
    ) -> sksl_driver::Stage<()> {
        let mut shaders = Shaders::new(program, sink.wants(Lint::HalfPrecision))?;
        // The checker cannot tell what reaches the picture, but it has fixes.
        let checked = sink.withdraw(&LINTS);
        for (trial, sighting) in self.sightings(&mut shaders)? {
            let settings = self.plan.settings(&trial);
            let is_same = |found: &&sksl_syntax::Diagnostic| {
                found.rule == Rule::Lint(sighting.lint()) && found.span() == Some(sighting.span)
            };
            let witness = describe::witness(&settings, &sighting);
            let command = describe::command(&self.bench.request.command, &witness);
            self.witnesses.push((sighting.lint(), sighting.span, witness));
            sink.lint_with_command(sighting.lint(), command, |mut lint| {
                lint.fixes.extend(checked.iter().filter(is_same).flat_map(|found| found.fixes.clone()));
                let lint = describe::with_values(describe::report(lint, &sighting, map.text()), &settings);
                if sighting.lint() != Lint::HalfPrecision {
                    return lint;
                }
                widen::offer(lint, sighting.span, map.text(), kind, |text| self.is_cured(text, kind, &trial))
            });
        }
        Ok(())
    }

    /// What is worth a report, each with the first trial that shows it.
    fn sightings(&mut self, shaders: &mut Shaders) -> sksl_driver::Stage<Vec<(Trial, Sighting)>> {
        let mut known = Vec::<(Trial, Sighting)>::new();
        for trial in self.plan.trials() {
            let settings = self.plan.settings(&trial);
            let endless = |endless: Endless| {
                vec![describe::with_values(endless.error(), &settings).help(BUDGET_ADVICE)]
            };
            // A value names only its first fault, and a reversed `smoothstep` tends to spoil every pixel.
            loop {
                let wants_half = known.iter().all(|(_, other)| other.lint() != Lint::HalfPrecision);
                let mut reversed = Vec::new();
                for sighting in
                    self.bench.observe(shaders, &settings, &self.points, wants_half).map_err(endless)?
                {
                    let is_new = !known.iter().any(|(_, other)| other.is_like(&sighting));
                    if is_new && self.is_coincidence(shaders, &trial, &sighting) {
                        continue;
                    }
                    reversed.extend(sighting.meets(Hazard::ReversedEdges).then_some(sighting.span));
                    known.extend(is_new.then(|| (trial.clone(), sighting)));
                }
                if reversed.is_empty() {
                    break;
                }
                shaders.overlook_reversed_edges(|span| reversed.contains(&span));
            }
        }
        Ok(known)
    }

    /// Whether the program `text` draws the same at both precisions.
    fn is_cured(&mut self, text: &str, kind: Kind, trial: &Trial) -> bool {
        let options = sksl_driver::without_lints(&Options::new().kind(kind));
        let Ok(mut compiled) = analyze(text, &options, |program, _, _| Shaders::new(program, true)) else {
            return false;
        };
        compiled.value.overlook_reversed_edges(|_| true);
        let found = self.bench.observe(&compiled.value, &self.plan.settings(trial), &self.points, true);
        found.is_ok_and(|found| found.iter().all(|sighting| sighting.lint() != Lint::HalfPrecision))
    }
}
