//! Compiles programs, runs them on Vulkan or in the evaluator, and compares their buffers with the interpreter's.

use std::{fmt, panic};

use sksl::OptLevel;
use sksl_tests::compile::{Config, Source};
use sksl_tests::evaluate;
use sksl_tests::gpu::Resources;
use sksl_tests::route::Route;
use strum::{Display, VariantArray};

use crate::interpret;
use crate::layout::{Memory, Rules, decode};
use crate::print::{self, BUFFER_BINDING, INVOCATIONS, Inputs, Printer, UNIFORM_BINDING};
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
    #[strum(to_string = "the evaluator")]
    Evaluated,
    /// Its masks must keep the one invocation that counts apart from the others.
    #[strum(to_string = "the evaluator, beside invocations with other inputs")]
    Diverging,
}

impl Way {
    /// The evaluator, and the module that users ship.
    pub const FOR_EVALUATOR: &[Self] = &[Self::Optimized, Self::Evaluated, Self::Diverging];

    pub fn inputs(self) -> Inputs {
        match self {
            Self::Constant => Inputs::Constant,
            Self::Plain | Self::Optimized | Self::Evaluated => Inputs::Uniform,
            Self::Diverging => Inputs::Varying,
        }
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
    let source = Source::new("generated.compute", print::module(programs, way.inputs()));
    let inputs: Vec<_> = programs.iter().flat_map(Program::inputs).map(AsRef::as_ref).collect();
    let outputs: Vec<_> = programs.iter().flat_map(Program::outputs).map(AsRef::as_ref).collect();
    let blocks = [supplied(Rules::Std430, &outputs), supplied(Rules::Std140, &inputs)];
    let buffer = match way {
        Way::Evaluated | Way::Diverging if outputs.is_empty() => return Ok(()),
        Way::Evaluated | Way::Diverging => {
            let invocations = if way == Way::Diverging { INVOCATIONS } else { 1 };
            let blocks = [("Results", &blocks[0][..]), ("Inputs", &blocks[1])];
            let evaluated = panic::catch_unwind(|| evaluate::run(&source, &blocks, invocations));
            evaluated.map_err(|_| Failure::Panic)?.map_err(refused)?.1["Results"].clone()
        }
        Way::Constant | Way::Plain | Way::Optimized => dispatch(&source, blocks, way, route)?,
    };

    let run = |program| interpret::run(program).expect("the program's behaviour is defined").outputs;
    let expected: Vec<_> = programs.iter().flat_map(run).collect();
    compare(&outputs, &expected, buffer)
}

/// The words of the buffer after `source` has run on Vulkan.
fn dispatch(
    source: &Source,
    [buffer, uniforms]: [Vec<u32>; 2],
    way: Way,
    route: Route,
) -> Result<Vec<u32>, Failure> {
    let compiled = panic::catch_unwind(|| Config { route, ..Config::default() }.compile(source, way.level()));
    let module = compiled.map_err(|_| Failure::Panic)?.map_err(refused)?;
    if buffer.is_empty() {
        return Ok(buffer);
    }
    let mut resources = Resources::new().storage_buffer(BUFFER_BINDING, buffer);
    if !uniforms.is_empty() {
        resources = resources.uniform_buffer(UNIFORM_BINDING, uniforms);
    }
    Ok(resources.dispatch(&module.words, [1; 3]).map_err(refused)?.buffer(BUFFER_BINDING).to_vec())
}

fn refused(error: anyhow::Error) -> Failure {
    Failure::Refused(format!("{error:#}"))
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
