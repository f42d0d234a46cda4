//! Compiles programs, runs them on Vulkan, and compares their buffers with the interpreter's.

use std::{fmt, panic};

use sksl::OptLevel;
use sksl_tests::compile::{Config, Source};
use sksl_tests::gpu::Resources;
use sksl_tests::route::Route;
use strum::{Display, VariantArray};

use crate::interpret;
use crate::layout::{Memory, Rules, decode};
use crate::print::{self, BUFFER_BINDING, Inputs, Printer, UNIFORM_BINDING};
use crate::tree::{Program, Variable};

/// One of the ways in which each program is compiled.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, VariantArray)]
pub enum Way {
    #[strum(to_string = "constant inputs")]
    Constant,
    #[strum(to_string = "uniform inputs at -O0")]
    Plain,
    #[strum(to_string = "uniform inputs at -O1")]
    Optimized,
}

impl Way {
    pub fn inputs(self) -> Inputs {
        if self == Self::Constant { Inputs::Constant } else { Inputs::Uniform }
    }

    fn level(self) -> OptLevel {
        if self == Self::Plain { OptLevel::O0 } else { OptLevel::O1 }
    }
}

#[derive(Debug)]
pub enum Failure {
    Panic,
    /// The compiler, the validator or the driver refused the module.
    Refused(String),
    Wrong(String),
}

impl Failure {
    /// Whether both look like one fault. Messages are compared by their first lines, without numbers.
    pub fn is_like(&self, other: &Self) -> bool {
        let gist = |text: &str| text.lines().take(2).collect::<String>().replace(char::is_numeric, "");
        match (self, other) {
            (Self::Refused(a), Self::Refused(b)) => gist(a) == gist(b),
            (Self::Panic, Self::Panic) | (Self::Wrong(_), Self::Wrong(_)) => true,
            _ => false,
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Panic => f.write_str("the compiler panicked"),
            Self::Refused(text) | Self::Wrong(text) => f.write_str(text),
        }
    }
}

/// Checks programs, whose behaviour must be defined, as one module.
pub fn check(programs: &[Program], way: Way, route: Route) -> Result<(), Failure> {
    let refused = |error| Failure::Refused(format!("{error:#}"));
    let source = Source::new("generated.compute", print::module(programs, way.inputs()));
    let compiled =
        panic::catch_unwind(|| Config { route, ..Config::default() }.compile(&source, way.level()));
    let module = compiled.map_err(|_| Failure::Panic)?.map_err(refused)?;

    let inputs: Vec<_> = programs.iter().flat_map(Program::inputs).map(AsRef::as_ref).collect();
    let outputs: Vec<_> = programs.iter().flat_map(Program::outputs).map(AsRef::as_ref).collect();
    if outputs.is_empty() {
        return Ok(());
    }
    let mut resources = Resources::new().storage_buffer(BUFFER_BINDING, supplied(Rules::Std430, &outputs));
    if !inputs.is_empty() {
        resources = resources.uniform_buffer(UNIFORM_BINDING, supplied(Rules::Std140, &inputs));
    }
    let results = resources.dispatch(&module.words, [1; 3]).map_err(refused)?;

    let run = |program| interpret::run(program).expect("the program's behaviour is defined").outputs;
    let expected: Vec<_> = programs.iter().flat_map(run).collect();
    compare(&outputs, &expected, results.buffer(BUFFER_BINDING).to_vec())
}

fn supplied(rules: Rules, members: &[&Variable]) -> Vec<u32> {
    Memory::new(rules, members.iter().map(|member| (&member.ty, &member.supplied[..]))).words
}

/// Compares members as numbers, since the sign of a zero is not defined, and padding as bits.
fn compare(members: &[&Variable], expected: &[Vec<f64>], mut words: Vec<u32>) -> Result<(), Failure> {
    let memory = Memory::new(
        Rules::Std430,
        members.iter().zip(expected).map(|(member, value)| (&member.ty, &value[..])),
    );
    for ((member, expected), slots) in members.iter().zip(expected).zip(&memory.members) {
        let actual: Vec<_> = slots.iter().map(|&(offset, scalar)| decode(scalar, words[offset])).collect();
        if actual != *expected {
            let name = Printer::alone().name(member);
            return Err(Failure::Wrong(format!("{name} is {actual:?}, but should be {expected:?}")));
        }
        slots.iter().for_each(|&(offset, _)| words[offset] = memory.words[offset]);
    }
    if words == memory.words { Ok(()) } else { Err(Failure::Wrong("padding was overwritten".to_owned())) }
}
