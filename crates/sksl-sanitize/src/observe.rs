//! Runs a shader with one set of uniforms, at both precisions, and says what went wrong.

use sksl_eval::{Cause, Endless, Finding, Hazard, Machine, Mode, Outcome, Pixel, Point, Precision, Shader};
use sksl_ir::Program;
use sksl_render::Scene;
use sksl_render::cpu::Stage;
use sksl_syntax::{Lint, Span};

use crate::Request;
use crate::trial::Setting;

/// One step of an 8-bit channel.
const STEP: f32 = 1.0 / 255.0;
/// A picture has changed visibly if a channel has moved by more than this, at this share of its pixels. A hard
/// edge that has moved by a pixel stays below the share.
const VISIBLE_CHANGE: f32 = 4.0 * STEP;
const VISIBLE_SHARE: f32 = 0.02;

pub(crate) struct Shaders {
    full: Shader,
    /// `None` if it would be the same, or is not wanted.
    half: Option<Shader>,
    is_effect: bool,
}

impl Shaders {
    pub fn new<'a>(program: &'a Program<'a>, wants_half: bool) -> sksl_driver::Stage<Self> {
        let compile =
            |precision| sksl_eval::compile(program, Mode::Check, precision).map_err(|error| vec![*error]);
        let half = wants_half.then(|| compile(Precision::Half)).transpose()?;
        let half = half.filter(|half| !half.rounded().is_empty());
        Ok(Self { full: compile(Precision::Full)?, half, is_effect: program.kind().is_effect() })
    }

    /// Takes the `smoothstep`s that `is_exempt` as cured of reversed edges. The evaluator gives them the value that
    /// the cure gives, so what goes wrong then is no consequence of theirs, as it might be after another fault.
    pub fn overlook_reversed_edges(&mut self, is_exempt: impl Fn(Span) -> bool) {
        for shader in self.half.iter_mut().chain([&mut self.full]) {
            shader.overlook(Hazard::ReversedEdges, &is_exempt);
        }
    }
}

/// Something that went wrong.
pub(crate) struct Sighting {
    pub fault: Fault,
    /// The code to blame.
    pub span: Span,
    /// The first point that shows it.
    pub point: Point,
    /// How many points do, and how many were run.
    pub share: [usize; 2],
}

pub(crate) enum Fault {
    /// An undefined value matters.
    Undefined(Finding),
    /// The result has this colour.
    NotPremultiplied(Pixel),
    /// Rounding this number to 16 bits does harm.
    Rounding(Option<f32>, Harm),
}

pub(crate) enum Harm {
    Undefined(Finding),
    Drift { full: Pixel, half: Pixel },
}

impl Sighting {
    pub fn lint(&self) -> Lint {
        match self.fault {
            Fault::Undefined(Finding {
                cause: Cause::Unset | Cause::NotHandedBack | Cause::NoOutput,
                ..
            }) => Lint::ReadBeforeWrite,
            Fault::Undefined(_) => Lint::UndefinedResult,
            Fault::NotPremultiplied(_) => Lint::NotPremultiplied,
            Fault::Rounding(..) => Lint::HalfPrecision,
        }
    }

    /// What makes a value undefined at full precision, with the operands.
    pub fn cause(&self) -> Option<&Cause> {
        if let Fault::Undefined(finding) = &self.fault { Some(&finding.cause) } else { None }
    }

    pub fn meets(&self, hazard: Hazard) -> bool {
        matches!(self.cause(), Some(&Cause::Hazard(met, _)) if met == hazard)
    }

    /// Whether one report stands for both. One loss of precision leads to the next, so only the first is told.
    pub fn is_like(&self, other: &Self) -> bool {
        self.lint() == other.lint() && (self.span == other.span || self.lint() == Lint::HalfPrecision)
    }
}

/// A scene to run shaders in.
pub(crate) struct Bench<'a> {
    pub scene: Scene<'a>,
    pub stage: Stage<'a>,
    pub request: &'a Request<'a>,
}

impl Bench<'_> {
    pub fn observe(
        &mut self,
        shaders: &Shaders,
        settings: &[Setting],
        points: &[Point],
        wants_half: bool,
    ) -> Result<Vec<Sighting>, Endless> {
        for Setting { name, values, .. } in settings {
            self.scene.set_uniform(name, values).expect("a trial has values of the uniform's type");
        }
        let mut tally = Tally { points, sightings: Vec::new() };
        let full = self.run(&shaders.full, |machine| machine.check(points))?;
        for (at, Outcome { color, returned, findings }) in full.iter().enumerate() {
            for finding in findings {
                tally.add(at, finding.origin, Fault::Undefined(finding.clone()));
            }
            if let Some(span) =
                returned.filter(|_| shaders.is_effect && findings.is_empty() && exceeds_alpha(*color))
            {
                tally.add(at, span, Fault::NotPremultiplied(*color));
            }
        }
        if let Some(half) = shaders.half.as_ref().filter(|_| wants_half) {
            tally.sightings.extend(self.compare(half, &full, points)?);
        }
        Ok(tally.sightings)
    }

    fn run<T>(&mut self, shader: &Shader, run: impl FnOnce(&mut Machine) -> T) -> T {
        let memory = self.scene.memory_at(self.request.time, self.request.fps);
        self.stage.with_resources(shader, memory, |resources| run(&mut Machine::new(shader, resources)))
    }

    /// Looks for what goes wrong with `shader`, which has 16 bits, and does not in the `full` outcomes.
    fn compare(
        &mut self,
        shader: &Shader,
        full: &[Outcome],
        points: &[Point],
    ) -> Result<Option<Sighting>, Endless> {
        let half = self.run(shader, |machine| machine.check(points))?;
        let is_spoilt = |&at: &usize| full[at].findings.is_empty() && !half[at].findings.is_empty();
        let mut harmed = Vec::from_iter((0..points.len()).filter(is_spoilt));
        let is_undefined = !harmed.is_empty();
        if !is_undefined {
            harmed = changes(full, half.iter().map(|outcome| outcome.color));
        }
        let Some(&at) = harmed.first() else { return Ok(None) };
        let span = self.culprit(shader, |machine| match is_undefined {
            true => machine.check(&points[at..=at]).is_ok_and(|outcomes| outcomes[0].findings.is_empty()),
            false => machine.colors_at(points).is_ok_and(|colors| changes(full, colors).is_empty()),
        });
        let drift = Harm::Drift { full: full[at].color, half: half[at].color };
        let harm = half[at].findings.first().cloned().map_or(drift, Harm::Undefined);
        let fault =
            Fault::Rounding(self.run(shader, |machine| machine.worst_rounding(span, points[at])), harm);
        Ok(Some(Sighting { fault, span, point: points[at], share: [harmed.len(), points.len()] }))
    }

    /// Where the error comes in: the first expression whose rounding, with that of those before it, does harm.
    fn culprit(&mut self, shader: &Shader, is_harmless: impl Fn(&mut Machine) -> bool) -> Span {
        let rounded = shader.rounded();
        let counts = Vec::from_iter(1..rounded.len());
        rounded[counts
            .partition_point(|&count| self.run(&shader.rounding_only(&rounded[..count]), &is_harmless))]
    }
}

/// The points at which `colors` differ visibly from the `full` ones, from the worst; or none if they are few.
fn changes(full: &[Outcome], colors: impl IntoIterator<Item = Pixel>) -> Vec<usize> {
    let distance = |(outcome, color): (&Outcome, Pixel)| {
        let gaps =
            outcome.color.iter().zip(color).map(|(a, b)| (a.clamp(0.0, 1.0) - b.clamp(0.0, 1.0)).abs());
        if outcome.findings.is_empty() { gaps.fold(0.0, f32::max) } else { 0.0 }
    };
    let distances = Vec::from_iter(full.iter().zip(colors).map(distance));
    let mut changed = Vec::from_iter((0..full.len()).filter(|&at| distances[at] > VISIBLE_CHANGE));
    changed.sort_by(|&a, &b| distances[b].total_cmp(&distances[a]));
    if changed.len() as f32 >= VISIBLE_SHARE * full.len() as f32 { changed } else { Vec::new() }
}

/// An alpha that an 8-bit channel holds as 1 counts as 1, and a brighter channel then as extended range.
fn exceeds_alpha([red, green, blue, alpha]: Pixel) -> bool {
    alpha < 1.0 - STEP / 2.0 && red.max(green).max(blue) > alpha.max(0.0) + STEP
}

/// Counts like sightings as one.
struct Tally<'p> {
    points: &'p [Point],
    sightings: Vec<Sighting>,
}

impl Tally<'_> {
    fn add(&mut self, at: usize, span: Span, fault: Fault) {
        let new = Sighting { fault, span, point: self.points[at], share: [1, self.points.len()] };
        match self.sightings.iter_mut().find(|known| known.is_like(&new)) {
            Some(known) => known.share[0] += 1,
            None => self.sightings.push(new),
        }
    }
}
