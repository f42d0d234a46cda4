//! The values that are tried for the uniforms which the user has not set.
//!
//! Invariant: a guess is a value that nearly any uniform of its name and type can take, so it lies between 0
//! and 1 unless the name speaks of the picture's size. A false report costs more than a missed one.

use sksl::reflection::Scalar;
use sksl_render::{Open, Scene, Size};

/// How many rounds of guesses are tried.
const ROUNDS: usize = 3;
/// A uniform also has a low and a high guess, which only show whether it has a part in a fault.
const GUESSES: usize = ROUNDS + 2;
/// After those comes the value that it might have if it counts pixels.
const IN_PIXELS: usize = GUESSES;

/// Where a value comes from.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Source {
    Default,
    Middle,
    End,
    Guess,
}

/// A uniform, and its components as `--uniform` takes them.
#[derive(Clone)]
pub(crate) struct Setting {
    pub name: String,
    pub values: String,
    pub source: Source,
}

/// For each uniform of a [`Plan`], the number of its value.
#[derive(Clone, PartialEq)]
pub(crate) struct Trial(Vec<usize>);

/// For each uniform, its values: the guesses, or the usual one and then the ends of its range.
pub(crate) struct Plan(Vec<Vec<Setting>>);

impl Plan {
    pub fn new(scene: &Scene) -> Self {
        let open = scene.open_uniforms();
        let values = |(number, uniform): (usize, &Open)| {
            let setting = |source, numbers: &[f64]| {
                let text = |(&number, &(_, scalar)): (&f64, &(usize, Scalar))| {
                    if is_float(scalar) { (number as f32).to_string() } else { number.round().to_string() }
                };
                let values =
                    Vec::from_iter(numbers.iter().cycle().zip(&uniform.components).map(text)).join(",");
                Setting { name: uniform.name.clone(), values, source }
            };
            let (default, range) = (uniform.member.default_value(), uniform.member.range());
            let first = match (default, range) {
                (Some(default), _) if uniform.usual.is_none() => setting(Source::Default, &default),
                (None, Some([low, high])) => setting(Source::Middle, &[f64::midpoint(low, high)]),
                _ if uniform.usual.is_some() => return None,
                _ => {
                    let place = number as f64 / open.len() as f64;
                    let guess = |round| setting(Source::Guess, &guess(uniform, round, place, scene.size()));
                    return Some((0..=IN_PIXELS).map(guess).collect());
                }
            };
            let ends = range.into_iter().flatten().map(|end| setting(Source::End, &[end]));
            Some([first].into_iter().chain(ends).collect())
        };
        Self(open.iter().enumerate().filter_map(values).collect())
    }

    fn is_guessed(&self, uniform: usize) -> bool {
        self.0[uniform][0].source == Source::Guess
    }

    /// The numbers of the uniforms whose values are guessed.
    pub fn guessed(&self) -> Vec<usize> {
        (0..self.0.len()).filter(|&uniform| self.is_guessed(uniform)).collect()
    }

    /// Each round of guesses, each end of each range alone, and then all low and all high ends together.
    pub fn trials(&self) -> Vec<Trial> {
        let first = Trial(vec![0; self.0.len()]);
        let mut trials = [vec![first.clone()], self.with_other_guesses(&first, None)].concat();
        let ranged =
            Vec::from_iter((0..self.0.len()).filter(|&it| !self.is_guessed(it) && self.0[it].len() > 1));
        for group in ranged.chunks(1).chain((ranged.len() > 1).then_some(&ranged[..])) {
            for end in [1, 2] {
                let mut trial = first.clone();
                group.iter().for_each(|&uniform| trial.0[uniform] = end);
                trials.push(trial);
            }
        }
        trials
    }

    /// `trial` with each other guess for one `uniform`, or with each other round for all.
    pub fn with_other_guesses(&self, trial: &Trial, uniform: Option<usize>) -> Vec<Trial> {
        let changed = uniform.map_or_else(|| self.guessed(), |uniform| vec![uniform]);
        let others = (0..if uniform.is_some() { GUESSES } else { ROUNDS }).map(|guess| {
            let mut other = trial.clone();
            changed.iter().for_each(|&uniform| other.0[uniform] = guess);
            other
        });
        others.filter(|other| other != trial).collect()
    }

    /// `trial` as if these guessed `uniforms` counted pixels.
    pub fn in_pixels(trial: &Trial, uniforms: &[usize]) -> Trial {
        let mut other = trial.clone();
        uniforms.iter().for_each(|&uniform| other.0[uniform] = IN_PIXELS);
        other
    }

    pub fn settings(&self, trial: &Trial) -> Vec<Setting> {
        self.0.iter().zip(&trial.0).map(|(values, &number)| values[number].clone()).collect()
    }
}

fn is_float(scalar: Scalar) -> bool {
    matches!(scalar, Scalar::Float | Scalar::Half)
}

/// The components of a guess, to be repeated as far as they are needed. `place` runs from 0 to 1 over the
/// uniforms, so that in one round their values rise in the order of their declarations, and in another fall.
fn guess(uniform: &Open, round: usize, place: f64, size: Size) -> Vec<f64> {
    let (ty, name) = (uniform.member.ty(), uniform.name.to_lowercase());
    let mentions = |words: &[&str]| words.iter().any(|word| name.contains(word));
    let [width, height] = size.map(f64::from);
    let count = uniform.components.len();
    match (ty.columns(), ty.rows()) {
        (columns @ 2.., rows) => (0..columns * rows).map(|at| f64::from(at / rows == at % rows)).collect(),
        (_, 2) if mentions(&["resolution", "size", "viewport", "dimensions"]) => vec![width, height],
        (_, 4) if mentions(&["rect", "bounds"]) => {
            vec![width / 8.0, height / 8.0, width * 0.875, height * 0.875]
        }
        _ if !uniform.components.first().is_some_and(|&(_, scalar)| is_float(scalar)) => {
            vec![[1.0, 2.0, 4.0, 1.0, 8.0, 100.0][round]]
        }
        (_, 1) if ["width", "height"].contains(&name.trim_start_matches(['i', 'u', '_'])) => {
            vec![if name.ends_with("width") { width } else { height }]
        }
        (_, rows) if uniform.is_color() => [[0.5, 0.5, 0.5, 1.0], [0.9, 0.6, 0.2, 1.0], [0.1, 0.3, 0.8, 1.0]]
            [round % ROUNDS][..rows as usize]
            .into(),
        // Components always rise, so that four of them are a rectangle, and also a premultiplied colour.
        _ => {
            let first = [0.5, 0.2 + 0.5 * place, 0.7 - 0.5 * place, 0.05, 0.95, 100.0][round];
            let step = if (1..ROUNDS).contains(&round) { 0.2 } else { 0.0 };
            let component = |number: usize| first + step * number as f64 / count as f64;
            (0..count).map(|number| (component(number) * 1000.0).round() / 1000.0).collect()
        }
    }
}
