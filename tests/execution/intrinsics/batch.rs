//! Turns a table of calls into compute shaders, runs them, and compares the results.
//!
//! Floating values travel in `float` buffers and all others in `int` buffers, so a shader needs no
//! built-in function besides those under test.

use anyhow::{Result, ensure};
use sksl_tests::compile::{Config, Source};
use sksl_tests::evaluate;
use sksl_tests::gpu::Resources;

use super::case::{Case, Scalar, Value};
use crate::support::Runner;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Arguments come from buffers, and `half` has full precision.
    RunTime,
    /// The same with RelaxedPrecision, as the compiler emits by default.
    Relaxed,
    /// Arguments are literals. A call that must fold initializes a `const`, which proves that it does.
    Constant,
    /// Arguments come from buffers, and the evaluator runs the shader.
    Evaluated,
}

impl Mode {
    /// The error allowed in a result of up to 1; it grows in proportion beyond that.
    fn tolerance(self, case: &Case, scalar: Scalar) -> f64 {
        match self {
            _ if !scalar.is_real() => 0.0,
            Self::Constant if case.must_fold() => 1e-5,
            // The library guards these divisions with a small addend, which the reference lacks.
            Self::Evaluated if case.function.starts_with("blend_") => 2e-4,
            Self::Evaluated => 1e-5,
            Self::Relaxed if scalar == Scalar::Half => 2e-2,
            // Vulkan allows 2^-11 in `sin` and `cos`, and `tan` divides one by the other.
            _ => 2e-3,
        }
    }
}

const HEADER: &str = "\
layout(local_size_x=1) in;
layout(binding=0) readonly buffer FloatsIn { float floatsIn[]; };
layout(binding=1) readonly buffer IntsIn { int intsIn[]; };
layout(binding=2) writeonly buffer FloatsOut { float floatsOut[]; };
layout(binding=3) writeonly buffer IntsOut { int intsOut[]; };
";

/// A word that no case expects, so that a missing store is noticed.
const UNWRITTEN: u32 = 0xDEAD_BEEF;

/// The contents of a `float` buffer and an `int` buffer.
struct Buffers {
    floats: Vec<u32>,
    ints: Vec<u32>,
}

impl Buffers {
    /// Each starts with a spare word, because Vulkan has no empty buffers.
    fn new() -> Self {
        Self { floats: vec![0], ints: vec![0] }
    }

    /// Appends a word to the buffer for `scalar`, and returns its index there.
    fn push(&mut self, scalar: Scalar, word: u32) -> usize {
        let buffer = if scalar.is_real() { &mut self.floats } else { &mut self.ints };
        buffer.push(word);
        buffer.len() - 1
    }
}

/// A value that the shader writes out, from index `start` of its buffer.
struct Output<'a> {
    case: &'a Case,
    expected: &'a Value,
    start: usize,
}

struct Batch<'a> {
    mode: Mode,
    body: String,
    inputs: Buffers,
    blank_outputs: Buffers,
    outputs: Vec<Output<'a>>,
}

impl<'a> Batch<'a> {
    fn add(&mut self, case: &'a Case) {
        let mut arguments: Vec<_> = case.arguments.iter().map(|value| self.argument(value)).collect();
        self.body += "    {\n";
        if let Some(stored) = &case.stored {
            self.body += &format!("        {} stored;\n", stored.type_name());
            arguments.push("stored".into());
        }
        let modifier = if self.mode == Mode::Constant && case.must_fold() { "const " } else { "" };
        let (ty, function, arguments) = (case.result.type_name(), &case.function, arguments.join(", "));
        self.body += &format!("        {modifier}{ty} result = {function}({arguments});\n");
        self.write_out("result", case, &case.result);
        if let Some(stored) = &case.stored {
            self.write_out("stored", case, stored);
        }
        self.body += "    }\n";
    }

    fn argument(&mut self, value: &Value) -> String {
        let scalar = value.scalar;
        match self.mode {
            Mode::Constant => value.to_string(),
            _ if scalar.is_real() => value.constructor(|slot| {
                format!("floatsIn[{}]", self.inputs.push(scalar, (slot as f32).to_bits()))
            }),
            _ => {
                value.constructor(|slot| format!("intsIn[{}]", self.inputs.push(scalar, slot as i64 as u32)))
            }
        }
    }

    fn write_out(&mut self, variable: &str, case: &'a Case, expected: &'a Value) {
        for slot in 0..expected.slots.len() {
            let index = self.blank_outputs.push(expected.scalar, UNWRITTEN);
            let component = format!("{variable}{}", expected.subscript(slot));
            let store = match expected.scalar {
                Scalar::Float | Scalar::Half => format!("floatsOut[{index}] = {component}"),
                // Halves keep a known `uint` within the range of `int`, as a cast requires.
                Scalar::Uint => {
                    format!("intsOut[{index}] = int({component} / 65536) << 16 | int({component} % 65536)")
                }
                _ => format!("intsOut[{index}] = int({component})"),
            };
            self.body += &format!("        {store};\n");
            if slot == 0 {
                self.outputs.push(Output { case, expected, start: index });
            }
        }
    }

    /// Compares the words of the two output buffers with what is expected.
    fn judge(&self, results: [&[u32]; 2]) -> Result<()> {
        let wrong: Vec<_> = self.outputs.iter().filter_map(|output| self.mismatch(output, results)).collect();
        ensure!(
            wrong.is_empty(),
            "{} of {} results are wrong:\n{}",
            wrong.len(),
            self.outputs.len(),
            wrong.join("\n")
        );
        Ok(())
    }

    fn mismatch(
        &self,
        &Output { case, expected, start }: &Output,
        [floats, ints]: [&[u32]; 2],
    ) -> Option<String> {
        let words = &(if expected.scalar.is_real() { floats } else { ints })[start..][..expected.slots.len()];
        let decode = |&word: &u32| match expected.scalar {
            Scalar::Float | Scalar::Half => f64::from(f32::from_bits(word)),
            Scalar::Uint => f64::from(word),
            _ => f64::from(word as i32),
        };
        let actual: Vec<_> = words.iter().map(decode).collect();
        let tolerance = self.mode.tolerance(case, expected.scalar);
        let close =
            actual.iter().zip(&expected.slots).all(|(a, e)| (a - e).abs() <= tolerance * e.abs().max(1.0));
        (!close).then(|| format!("{case} gives {actual:?}, not {expected}"))
    }
}

/// The most calls in one shader. A software driver's time grows faster than a shader's length.
const MAX_CASES: usize = 40;

pub fn check(cases: &[Case], mode: Mode, config: Config) -> Result<()> {
    cases.chunks(MAX_CASES).try_for_each(|cases| check_together(cases, mode, config))
}

fn check_together(cases: &[Case], mode: Mode, config: Config) -> Result<()> {
    let mut batch = Batch {
        mode,
        body: String::new(),
        inputs: Buffers::new(),
        blank_outputs: Buffers::new(),
        outputs: Vec::new(),
    };
    // The language does not fold `packSnorm4x8`, and Mesa 22.3 folds negative components of it wrongly.
    // The other modes check its value.
    let is_left_to_mesa = |case: &&Case| mode == Mode::Constant && case.function == "packSnorm4x8";
    cases.iter().filter(|case| !is_left_to_mesa(case)).for_each(|case| batch.add(case));

    let shader = Source::new("batch.compute", format!("{HEADER}void main() {{\n{}}}\n", batch.body));
    if mode == Mode::Evaluated {
        let Batch { inputs, blank_outputs: blank, .. } = &batch;
        let blocks = [
            ("FloatsIn", &inputs.floats[..]),
            ("IntsIn", &inputs.ints),
            ("FloatsOut", &blank.floats),
            ("IntsOut", &blank.ints),
        ];
        let (_, blocks) = evaluate::run(&shader, &blocks, 1)?;
        return batch.judge([&blocks["FloatsOut"], &blocks["IntsOut"]]);
    }
    let resources = Resources::new()
        .storage_buffer(0, batch.inputs.floats.clone())
        .storage_buffer(1, batch.inputs.ints.clone())
        .storage_buffer(2, batch.blank_outputs.floats.clone())
        .storage_buffer(3, batch.blank_outputs.ints.clone());
    let runner = if mode == Mode::Relaxed {
        Runner::new(config, resources)
    } else {
        Runner::precise(config, resources)
    };
    runner.dispatch(&shader, [1; 3], |results| batch.judge([results.buffer(2), results.buffer(3)]))
}
