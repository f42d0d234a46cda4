//! Runs a shader on the CPU, and reports what will go wrong on a device.
//!
//! This crate is internal to the `sksl` compiler and has no stable interface; use `skslc`.
//!
//! Invariant: a report is of something that happened, at a pixel and with uniforms that it names, so
//! `skslc render` shows the same. What happens only between two values that were both guessed is not reported.

mod describe;
mod observe;
mod sample;
mod trial;
mod widen;

use std::path::Path;

use sksl::{Diagnostic, Kind, Options};
use sksl_driver::{analyze, analyze_further, rule_of};
use sksl_eval::math::round_to_half;
use sksl_eval::{Endless, Point};
use sksl_ir::Program;
use sksl_render::cpu::Stage;
use sksl_render::{BUDGET_ADVICE, Error, Image, Inputs, Scene, check_kind};
use sksl_syntax::{Diagnostics, Lint, Rule, SourceMap};

use observe::{Bench, Fault, Harm, Shaders, Sighting};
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

/// The errors of `source`, and what it does that a device may not, in source order. A program that gives no
/// picture is only checked.
///
/// # Errors
///
/// If the inputs do not fit the shader.
pub fn sanitize(source: &str, options: &Options, request: &Request) -> Result<Vec<Diagnostic>, Error> {
    let quiet = sksl_driver::without_lints(options);
    let reflection =
        sksl::reflect(source, &quiet).ok().filter(|reflection| check_kind(reflection.kind()).is_ok());
    let mut diagnostics = match &reflection {
        Some(reflection) => {
            let mut scene = Scene::new(reflection, request.inputs, request.read)?;
            let stage = Stage::new(&mut scene, request.budget)?;
            let (plan, points) = (Plan::new(&scene), sample::points(scene.size()));
            let mut hunt = Hunt { bench: Bench { scene, stage, request }, plan, points };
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
    Ok(diagnostics)
}

struct Hunt<'a> {
    bench: Bench<'a>,
    plan: Plan,
    points: Vec<Point>,
}

impl Hunt<'_> {
    fn run<'p>(
        &mut self,
        program: &'p Program<'p>,
        kind: Kind,
        map: &SourceMap,
        sink: &mut Diagnostics,
    ) -> sksl_driver::Stage<()> {
        let shaders = Shaders::new(program, sink.wants(Lint::HalfPrecision))?;
        // The checker cannot tell what reaches the picture, but it has fixes.
        let checked = sink.withdraw(&LINTS);
        let mut known = Vec::<Sighting>::new();
        for trial in self.plan.trials() {
            let settings = self.plan.settings(&trial);
            let endless = |endless: Endless| {
                vec![describe::with_values(endless.error(), &settings).help(BUDGET_ADVICE)]
            };
            for sighting in self.bench.observe(&shaders, &settings, &self.points).map_err(endless)? {
                if known.iter().any(|other| other.is_like(&sighting))
                    || self.is_coincidence(&shaders, &trial, &sighting)
                {
                    continue;
                }
                let is_same = |found: &&sksl_syntax::Diagnostic| {
                    found.rule == Rule::Lint(sighting.lint()) && found.span() == Some(sighting.span)
                };
                let command = describe::command(&self.bench.request.command, &settings, &sighting);
                sink.lint_with_command(sighting.lint(), command, |lint| {
                    let mut lint =
                        describe::with_values(describe::report(lint, &sighting, map.text()), &settings);
                    lint.fixes.extend(checked.iter().filter(is_same).flat_map(|found| found.fixes.clone()));
                    if sighting.lint() != Lint::HalfPrecision {
                        return lint;
                    }
                    widen::offer(lint, sighting.span, map.text(), kind, |text| {
                        self.is_cured(text, kind, &trial)
                    })
                });
                known.push(sighting);
            }
        }
        Ok(())
    }

    /// Whether `sighting` happens again in another trial.
    fn recurs(&mut self, shaders: &Shaders, trial: &Trial, sighting: &Sighting, is_anywhere: bool) -> bool {
        let needs_all = is_anywhere || matches!(sighting.fault, Fault::Rounding(_, Harm::Drift { .. }));
        let points = if needs_all { &self.points[..] } else { &[sighting.point] };
        let found = self.bench.observe(shaders, &self.plan.settings(trial), points);
        found.is_ok_and(|found| found.iter().any(|other| other.is_like(sighting)))
    }

    /// Whether `sighting` rests on how two guesses relate, as when the edges of a `smoothstep` are two uniforms,
    /// or on a guess in the wrong unit, as when a distance in pixels is divided by a radius below 1.
    fn is_coincidence(&mut self, shaders: &Shaders, trial: &Trial, sighting: &Sighting) -> bool {
        let overflows =
            matches!(sighting.fault, Fault::Rounding(Some(number), _) if round_to_half(number).is_infinite());
        let in_pixels = self.plan.in_pixels(trial).filter(|_| overflows);
        if in_pixels.is_some_and(|other| !self.recurs(shaders, &other, sighting, true)) {
            return true;
        }
        if self
            .plan
            .with_other_guesses(trial, None)
            .iter()
            .all(|other| self.recurs(shaders, other, sighting, true))
        {
            return false;
        }
        let decisive = self.plan.guessed().into_iter().filter(|&uniform| {
            let others = self.plan.with_other_guesses(trial, Some(uniform));
            others.iter().any(|other| !self.recurs(shaders, other, sighting, false))
        });
        decisive.take(2).count() == 2
    }

    /// Whether the program `text` draws the same at both precisions.
    fn is_cured(&mut self, text: &str, kind: Kind, trial: &Trial) -> bool {
        let options = sksl_driver::without_lints(&Options::new().kind(kind));
        let Ok(compiled) = analyze(text, &options, |program, _, _| Shaders::new(program, true)) else {
            return false;
        };
        let found = self.bench.observe(&compiled.value, &self.plan.settings(trial), &self.points);
        found.is_ok_and(|found| found.iter().all(|sighting| sighting.lint() != Lint::HalfPrecision))
    }
}
