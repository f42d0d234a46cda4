//! Whether an effect also loads in the older releases of Skia that devices carry.
//!
//! The checker gives the newest Skia's verdict, and notes each [`Novelty`]: a use of what not every release has.
//! Some of those an older Skia refuses outright. The others are folds and scopes, which matter only if the
//! program relies on them, so the program is checked again by the rules from just before each arrived.
//!
//! Invariant: nothing here changes the program, so its code is the same whichever release is named.

mod android;
mod size;

use rustc_hash::FxHashSet;
use sksl_syntax::{Code, Diagnostic, Diagnostics, Fix, Lint, Rule, Span};

use crate::{Feature, IrGenerator, Program, Release};

/// Where an effect has to load.
#[derive(Clone, Copy, Debug)]
pub struct Devices {
    /// The oldest Skia among them. If it is not named, what a likely one refuses is only a lint.
    pub oldest: Option<Release>,
    /// Whether the effect is known to be for Android.
    pub is_android: bool,
}

/// A use of a feature that older releases lack.
#[derive(Debug)]
pub(crate) struct Novelty {
    pub feature: Feature,
    pub span: Span,
    /// What such a release does, as the rest of a sentence about it.
    pub complaint: String,
    pub advice: Advice,
}

/// How to do without a feature.
#[derive(Debug)]
pub(crate) enum Advice {
    Fix(Fix),
    Help(&'static str),
}

/// What an older release does with a use of a feature that it lacks.
#[derive(PartialEq)]
enum Consequence {
    Refusal,
    /// It reads the code otherwise, which matters only if that leads to an error.
    OtherReading,
    /// It reads the code otherwise, and draws something else if it takes it.
    OtherMeaning,
}

impl Novelty {
    fn consequence(&self) -> Consequence {
        use Feature::*;
        match self.feature {
            SameBranchFolding | MatrixVectorFolding | FieldFolding | MatrixIdentities
            | BoolTernaryFolding | OpaqueComma | NegatingProduct | NegatingQuotient | ComplementFolding
            | SwitchScope => Consequence::OtherReading,
            NeutralFloatLiterals | SingleRound => Consequence::OtherMeaning,
            _ => Consequence::Refusal,
        }
    }

    /// Words a diagnostic whose labels are in place.
    fn describe(&self, mut diagnostic: Diagnostic, release: Release) -> Diagnostic {
        diagnostic = diagnostic.message(format!("{release} {}", self.complaint));
        match &self.advice {
            Advice::Fix(fix) => {
                // `upgrade` applies safe fixes, and must leave alone what is only a lint.
                let safe = fix.safe && matches!(diagnostic.rule, Rule::Code(_));
                diagnostic.fixes.push(Fix { safe, ..fix.clone() });
            }
            Advice::Help(text) => diagnostic = diagnostic.help(text),
        }
        diagnostic.note(first_to_take(self.feature))
    }
}

/// Reports what keeps the effect `program`, whose text is `source`, from working on `devices`.
pub fn check_devices(program: &Program, source: &str, devices: Devices, diagnostics: &mut Diagnostics) {
    if !program.profile.allows(Feature::RuntimeLoading) {
        return;
    }
    // An error of the newest Skia hides the errors of older ones, and leaves the size unknown.
    let is_valid = !diagnostics.is_invalid();
    if devices.is_android && is_valid {
        android::check_colors(program, diagnostics);
    }
    if devices.oldest.is_none() && !diagnostics.wants(Lint::NewerSkia) {
        return;
    }
    let likely = if devices.is_android { Release::FIRST_ANDROID } else { Release::RECENT };
    let mut judge =
        Judge { program, source, release: devices.oldest.unwrap_or(likely), devices, diagnostics };
    judge.check_novelties(is_valid);
    if is_valid {
        // So many devices have the limit that every effect is held to it.
        judge.release = devices.oldest.unwrap_or(Release::FIRST_ANDROID);
        size::check(&mut judge);
    }
}

/// Judges one program for one release.
struct Judge<'j, 'a> {
    program: &'j Program<'a>,
    source: &'j str,
    release: Release,
    devices: Devices,
    diagnostics: &'j mut Diagnostics,
}

impl Judge<'_, '_> {
    fn lacks(&self, feature: Feature) -> bool {
        !self.program.profile.in_release(self.release).allows(feature)
    }

    /// Reports a refusal: as an error if the user has named the release, and otherwise as a lint.
    fn refuse(&mut self, code: Code, describe: impl FnOnce(Diagnostic) -> Diagnostic) {
        if self.devices.oldest.is_some() {
            self.diagnostics.error(describe(Diagnostic::error(code, "")));
        } else {
            let note = "`--skia`, or `skia` in skslc.toml, names the oldest Skia that you support";
            self.diagnostics.lint(Lint::NewerSkia, |lint| describe(lint).note(note));
        }
    }

    fn check_novelties(&mut self, is_valid: bool) {
        let (program, release) = (self.program, self.release);
        let (refused, mut misread): (Vec<_>, Vec<_>) = (program.novelties.iter())
            .filter(|novelty| self.lacks(novelty.feature))
            .partition(|novelty| novelty.consequence() == Consequence::Refusal);
        for novelty in refused {
            self.refuse(Code::OlderSkia, |found| novelty.describe(found.primary(novelty.span, ""), release));
        }
        if !is_valid {
            return;
        }
        // Going back in time, each new error is due to the features that have just gone.
        let arrival = |novelty: &&Novelty| novelty.feature.first_milestone();
        misread.sort_by_key(|novelty| (std::cmp::Reverse(arrival(novelty)), novelty.span.start));
        let mut explained = FxHashSet::default();
        for arrived_together in misread.chunk_by(|a, b| arrival(a) == arrival(b)) {
            self.check_without(arrived_together, &mut explained);
        }
    }

    /// Checks the program by the last release before `novelties`, which are in source order, arrived.
    #[cold]
    fn check_without(&mut self, novelties: &[&Novelty], explained: &mut FxHashSet<Span>) {
        let release = self.release;
        let before = Release::numbered(novelties[0].feature.first_milestone() - 1);
        let profile = self.program.profile.in_release(before);
        let mut blamed = FxHashSet::default();
        for error in IrGenerator::diagnose(self.source, profile) {
            let Some(span) = error.span() else { continue };
            let nearest =
                novelties.partition_point(|novelty| novelty.span.start < span.end).saturating_sub(1);
            if explained.insert(span) && blamed.insert(nearest) {
                let novelty = novelties[nearest];
                self.refuse(Code::OlderSkia, |found| {
                    let found = found.primary(span, format!("there, this is an error: {}", error.message));
                    let cause = Some(novelty.span).filter(|&cause| cause != span);
                    let found =
                        cause.into_iter().fold(found, |found, at| found.secondary(at, "because of this"));
                    novelty.describe(found, release)
                });
            }
        }
        for (at, novelty) in novelties.iter().enumerate() {
            if novelty.consequence() == Consequence::OtherMeaning && !blamed.contains(&at) {
                let describe = |lint: Diagnostic| novelty.describe(lint.primary(novelty.span, ""), release);
                self.diagnostics.lint(Lint::NewerSkia, describe);
            }
        }
    }
}

/// A sentence that names the first releases with `feature`.
fn first_to_take(feature: Feature) -> String {
    let milestone = feature.first_milestone();
    match Release::all_android().find(|android| android.milestone() >= milestone) {
        Some(android) => format!("this works from Skia m{milestone} on, and so from {android} on"),
        None => format!("this works from Skia m{milestone} on"),
    }
}
