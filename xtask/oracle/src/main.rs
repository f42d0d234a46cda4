//! Compares this compiler's verdict with real Skia's, on mutants of valid runtime effects; or, with
//! `--pictures`, what the two draw.
//!
//! Invariant: the exit status is 0 only if every difference has a known cause.

mod causes;
mod effect;
mod mutate;
mod outline;
mod pictures;
mod shrink;
mod verdict;
mod vocabulary;

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use lexopt::prelude::*;

use crate::causes::Judges;
use crate::effect::{Effect, Kind};
use crate::mutate::Mutator;
use crate::verdict::{Ours, Skia, Verdict};

const HELP: &str = "\
Usage: cargo xtask skia [OPTIONS]
       cargo xtask skia --pictures    Compare what Skia and `skslc render` draw of the examples
       cargo xtask skia --lint        Check the workers with their linters and type checkers

Options:
  --mutants N    How many mutants to compare with each release (50000)
  --release M    Only this one: m100, m111, m120, m144 or m153
  --seed S       The seed of the random edits (1)
  --corpus DIR   Take the effects under DIR as further seeds; may be repeated
  --python PATH  A Python that has skia-python (the task sets one up)
  --skslc PATH   The command that --pictures tests (a debug build of the checkout)
";

/// The folders of seeds, from the root of the checkout.
const SEED_FOLDERS: [&str; 3] = ["xtask/oracle/seeds", "shaders", "tests/effects"];

/// The release in `skia-python`, and those of CanvasKit, oldest first.
const PYTHON: &str = "m144";
const CANVASKIT: [&str; 4] = ["m100", "m111", "m120", "m153"];

/// The most differences that are shrunk and printed.
const MAX_PRINTED: usize = 40;

struct Arguments {
    mutants: usize,
    seed: u64,
    release: Option<String>,
    corpora: Vec<PathBuf>,
    python: PathBuf,
    pictures: bool,
    skslc: Option<PathBuf>,
}

fn main() -> ExitCode {
    match parse_arguments().and_then(|arguments| arguments.as_ref().map_or(Ok(true), run)) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}

/// Gives `None` if help was asked for.
fn parse_arguments() -> Result<Option<Arguments>> {
    let mut arguments = Arguments {
        mutants: 50_000,
        seed: 1,
        release: None,
        corpora: Vec::new(),
        python: "python3".into(),
        pictures: false,
        skslc: None,
    };
    let mut parser = lexopt::Parser::from_env();
    while let Some(argument) = parser.next()? {
        match argument {
            Long("mutants") => arguments.mutants = parser.value()?.parse()?,
            Long("seed") => arguments.seed = parser.value()?.parse()?,
            Long("release") => {
                let release = parser.value()?.string()?;
                anyhow::ensure!(
                    release == PYTHON || CANVASKIT.contains(&&*release),
                    "there is no oracle for `{release}`"
                );
                arguments.release = Some(release);
            }
            Long("corpus") => arguments.corpora.push(parser.value()?.into()),
            Long("python") => arguments.python = parser.value()?.into(),
            Long("pictures") => arguments.pictures = true,
            Long("skslc") => arguments.skslc = Some(parser.value()?.into()),
            Long("help") | Short('h') => {
                print!("{HELP}");
                return Ok(None);
            }
            _ => return Err(argument.unexpected().into()),
        }
    }
    Ok(Some(arguments))
}

/// Whether every difference was explained.
fn run(arguments: &Arguments) -> Result<bool> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    if arguments.pictures {
        return pictures::run(&root, Skia::start(&arguments.python)?, arguments.skslc.as_deref());
    }
    let folders = SEED_FOLDERS.map(|folder| root.join(folder));
    let effects = folders.iter().chain(&arguments.corpora).map(|folder| effect::load(folder));
    let effects = effects.collect::<Result<Vec<_>>>()?.concat();
    let is_wanted = |release: &str| arguments.release.as_ref().is_none_or(|wanted| wanted == release);

    let mut is_explained = true;
    if is_wanted(PYTHON) {
        println!("== skslc beside {PYTHON}");
        let judges =
            Judges { ours: Ours::new(None)?, skia: Skia::start(&arguments.python)?, release: PYTHON };
        is_explained &= compare(judges, &effects, &Kind::ALL, arguments)?;
    }
    for (at, &release) in CANVASKIT.iter().enumerate().filter(|(_, release)| is_wanted(release)) {
        let (from_there_on, oldest) = (&CANVASKIT[at..], Some(release).filter(|_| at + 1 < CANVASKIT.len()));
        let flag = oldest.map_or(String::new(), |oldest| format!(" --skia {oldest}"));
        println!("== skslc{flag} beside {}", from_there_on.join(", "));
        let judges =
            Judges { ours: Ours::new(oldest)?, skia: Skia::start_canvaskit(&root, from_there_on)?, release };
        is_explained &= compare(judges, &effects, &[Kind::Shader], arguments)?;
    }
    Ok(is_explained)
}

/// Compares `effects` and their mutants, as far as they are of these `kinds`.
fn compare(judges: Judges, effects: &[Effect], kinds: &[Kind], arguments: &Arguments) -> Result<bool> {
    let mut comparison = Comparison::new(judges);
    let mut seeds = Vec::new();
    for effect in effects.iter().filter(|effect| kinds.contains(&effect.kind)) {
        if comparison.compare(effect)? {
            seeds.push(effect.clone());
        }
    }
    anyhow::ensure!(!seeds.is_empty(), "no seed is valid");
    println!("{} valid seeds, {} mutants, random seed {}", seeds.len(), arguments.mutants, arguments.seed);

    let mut mutator = Mutator::new(seeds, arguments.seed);
    for _ in 0..arguments.mutants {
        let mutant = std::iter::repeat_with(|| mutator.mutant()).find(|mutant| kinds.contains(&mutant.kind));
        let mutant = mutant.context("mutants never run out")?;
        if comparison.compare(&mutant)? {
            mutator.keep(mutant);
        }
    }
    for (outcome, count) in &comparison.counts {
        println!("{count:>8}  {outcome}");
    }
    println!("{:>8}  unexplained differences", comparison.unexplained);
    Ok(comparison.unexplained == 0)
}

struct Comparison {
    judges: Judges,
    /// How often each outcome other than an unexplained difference was met.
    counts: BTreeMap<String, usize>,
    unexplained: usize,
    printed: HashSet<Effect>,
}

impl Comparison {
    fn new(judges: Judges) -> Self {
        Self { judges, counts: BTreeMap::new(), unexplained: 0, printed: HashSet::new() }
    }

    /// Counts the outcome, and tells whether both accept.
    fn compare(&mut self, effect: &Effect) -> Result<bool> {
        let (ours, theirs) = (self.judges.ours.judge(effect), self.judges.skia.judge(effect)?);
        let outcome = match (&ours, &theirs) {
            (Verdict::Accepts, Verdict::Accepts) => Some("both accept".to_owned()),
            (Verdict::Refuses(_), Verdict::Refuses(_)) => Some("both refuse".to_owned()),
            (Verdict::Accepts | Verdict::Refuses(_), Verdict::Crashes) => {
                println!("Skia crashes or hangs on this .{} file:\n{effect}", effect.kind.suffix());
                Some("no verdict from Skia".to_owned())
            }
            _ => causes::explain(effect, &mut self.judges)?.map(|cause| format!("explained: {cause}")),
        };
        match outcome {
            Some(outcome) => *self.counts.entry(outcome).or_default() += 1,
            None => self.report(effect, &ours)?,
        }
        let both_accept = ours == Verdict::Accepts && theirs == Verdict::Accepts;
        if both_accept {
            self.check_minified(effect)?;
        }
        Ok(both_accept)
    }

    /// Skia must also accept the minified text of an effect that it accepts.
    fn check_minified(&mut self, effect: &Effect) -> Result<()> {
        let bundle = sksl::bundle(&effect.to_string(), &sksl::Options::new().kind(effect.kind.into()));
        let minified = bundle.with_context(|| format!("cannot minify:\n{effect}"))?.minified();
        match self.judges.skia.judge_text(effect.kind, &minified)? {
            Verdict::Accepts => *self.counts.entry("Skia also accepts minified".to_owned()).or_default() += 1,
            verdict => {
                self.unexplained += 1;
                if self.printed.len() < MAX_PRINTED && self.printed.insert(effect.clone()) {
                    let suffix = effect.kind.suffix();
                    println!("--- a .{suffix} file\n{effect}--- minified\n{minified}\n--- Skia {verdict}\n");
                }
            }
        }
        Ok(())
    }

    fn report(&mut self, effect: &Effect, ours: &Verdict) -> Result<()> {
        self.unexplained += 1;
        if self.printed.len() == MAX_PRINTED {
            return Ok(());
        }
        let shrunk = shrink::shrink(effect.clone(), |smaller| {
            Ok(self.judges.ours.judge(smaller) == *ours
                && !self.judges.skia.judge(smaller)?.agrees_with(ours)
                && causes::explain(smaller, &mut self.judges)?.is_none())
        })?;
        if self.printed.insert(shrunk.clone()) {
            let (suffix, theirs) = (shrunk.kind.suffix(), self.judges.skia.judge(&shrunk)?);
            println!("--- a .{suffix} file\n{shrunk}--- skslc {ours}\n--- Skia {theirs}\n");
        }
        Ok(())
    }
}
