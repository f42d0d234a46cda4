//! Tells a fault of the shader from one of the values that were guessed for its uniforms.
//!
//! Invariant: a sighting is only dropped if it goes away with other guesses, so never where nothing is guessed.

use sksl_eval::math::round_to_half;
use sksl_eval::{Cause, Hazard};

use crate::Hunt;
use crate::observe::{Fault, Harm, Shaders, Sighting};
use crate::trial::{Plan, Trial};

/// Those of two operands that must be in order.
const BOUNDS: [Hazard; 3] = [Hazard::ReversedBounds, Hazard::ReversedEdges, Hazard::EqualEdges];

/// Where to look for a sighting in another trial.
#[derive(Clone, Copy, PartialEq)]
enum Look {
    AtItsPoint,
    Anywhere,
}

impl Hunt<'_> {
    /// Whether `sighting` rests on a guess in the wrong unit, on an index that was guessed too high, or on how two
    /// guesses relate, as when the edges of a `smoothstep` are two uniforms.
    pub(crate) fn is_coincidence(&mut self, shaders: &Shaders, trial: &Trial, sighting: &Sighting) -> bool {
        if self.has_wrong_unit(shaders, trial, sighting) {
            return true;
        }
        let rounds = self.plan.with_other_guesses(trial, None);
        if rounds.iter().all(|other| self.again(shaders, other, sighting, Look::Anywhere).is_some()) {
            return false;
        }
        let guessed = self.plan.guessed();
        let decides = |&uniform: &usize| {
            let others = self.plan.with_other_guesses(trial, Some(uniform));
            others.iter().any(|other| self.again(shaders, other, sighting, Look::AtItsPoint).is_none())
        };
        sighting.meets(Hazard::Index) || guessed.into_iter().filter(decides).take(2).count() == 2
    }

    /// Whether `sighting` goes away if a guess counts pixels or steps: an overflow, as when a distance is divided
    /// by a radius below 1; a divisor of zero at most points, as in `x / floor(steps)`; or bounds out of order,
    /// as in `clamp(x, 1, width - 1)`.
    fn has_wrong_unit(&mut self, shaders: &Shaders, trial: &Trial, sighting: &Sighting) -> bool {
        let guessed = self.plan.guessed();
        if matches!(sighting.fault, Fault::Rounding(Some(number), _) if round_to_half(number).is_infinite()) {
            let other = Plan::in_pixels(trial, &guessed);
            return other != *trial && self.again(shaders, &other, sighting, Look::Anywhere).is_none();
        }
        if has_zero_divisor(sighting) && 2 * sighting.share[0] > sighting.share[1] {
            let mut others = guessed.iter().map(|&uniform| Plan::in_pixels(trial, &[uniform]));
            return others.any(|other| self.again(shaders, &other, sighting, Look::Anywhere).is_none());
        }
        let is_cure = |uniform: usize| {
            let other = Plan::in_pixels(trial, &[uniform]);
            self.again(shaders, &other, sighting, Look::AtItsPoint).is_none()
                // A uniform that does not move the bounds has only led around the code.
                && self.plan.with_other_guesses(trial, Some(uniform)).iter().any(|other| {
                    let again = self.again(shaders, other, sighting, Look::AtItsPoint);
                    again.is_some_and(|again| again.cause() != sighting.cause())
                })
                && self.again(shaders, &other, sighting, Look::Anywhere).is_none()
        };
        BOUNDS.into_iter().any(|hazard| sighting.meets(hazard)) && guessed.into_iter().any(is_cure)
    }

    /// The like of `sighting` in another trial.
    fn again(
        &mut self,
        shaders: &Shaders,
        trial: &Trial,
        sighting: &Sighting,
        look: Look,
    ) -> Option<Sighting> {
        let needs_all =
            look == Look::Anywhere || matches!(sighting.fault, Fault::Rounding(_, Harm::Drift { .. }));
        let points = if needs_all { &self.points[..] } else { &[sighting.point] };
        let (settings, wants_half) =
            (self.plan.settings(trial), matches!(sighting.fault, Fault::Rounding(..)));
        let found = self.bench.observe(shaders, &settings, points, wants_half).ok()?;
        found.into_iter().find(|other| other.is_like(sighting))
    }
}

fn has_zero_divisor(sighting: &Sighting) -> bool {
    matches!(
        sighting.cause(),
        Some(Cause::Division(_) | Cause::Hazard(Hazard::ZeroDivisor | Hazard::ZeroModulus, _))
    )
}
