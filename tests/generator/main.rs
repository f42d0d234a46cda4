//! Checks the compiler on random programs whose results are known.
//!
//! [`generate`] makes a program from a seed, and [`interpret`] computes its result. [`check`] compiles it
//! in three ways and runs each on Vulkan, and runs it in two ways in the evaluator.
//! A program that gives another result goes to [`shrink`].

mod census;
mod check;
mod generate;
mod interpret;
mod layout;
mod operators;
mod print;
mod shrink;
mod supervisor;
#[cfg(test)]
mod tests;
mod tree;
mod types;
mod worker;

use std::process::ExitCode;
use std::thread;

use anyhow::{Context, Result, ensure};
use lexopt::prelude::*;
use sksl_tests::route::Route;
use strum::VariantArray;

use crate::check::Way;
use crate::print::Inputs;

const HELP: &str = "\
Usage: sksl-generator [OPTIONS]

Generates random programs, and checks that each gives the result of a reference interpreter on Vulkan:
with constant inputs, with uniform inputs at -O0, and with uniform inputs at -O1. So must the
evaluator, alone and beside invocations with other inputs. Needs `spirv-val`.

Options:
  --programs N    How many programs to check [default: 20000]
  --seed FIRST    The seed of the first; the others follow it [default: 0]
  --route ROUTE   vulkan; webgpu or wgsl, which go through naga as in wgpu; or glsl or hlsl, which go
                  through `glslangValidator` [default: vulkan]
  --evaluator     Of the ways on Vulkan, run only -O1
  --jobs J        How many processes to use [default: one for each core]
  --print SEED    Print one program, with uniform inputs and with constant ones, and its result

Exit status: 0 if all agree, 1 after a difference, 2 if the check could not run.
";

fn main() -> ExitCode {
    match run() {
        Ok(0) => ExitCode::SUCCESS,
        Ok(_) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}

/// Returns the number of differences.
fn run() -> Result<usize> {
    let (mut programs, mut first, mut to_shrink) = (20_000, 0u64, None);
    let mut jobs = thread::available_parallelism().map_or(1, usize::from);
    let (mut route, mut ways) = (Route::Vulkan, Way::VARIANTS);
    let mut parser = lexopt::Parser::from_env();
    while let Some(argument) = parser.next()? {
        match argument {
            Long("programs") => programs = parser.value()?.parse()?,
            Long("seed") => first = parser.value()?.parse()?,
            Long("route") => {
                route =
                    parser.value()?.parse().context("--route takes vulkan, webgpu, wgsl, glsl or hlsl")?;
            }
            Long("evaluator") => ways = Way::FOR_EVALUATOR,
            Long("jobs") => jobs = parser.value()?.parse()?,
            Long("worker") => to_shrink = Some(parser.value()?.parse()?),
            Long("print") => {
                print_program(parser.value()?.parse()?);
                return Ok(0);
            }
            Short('h') | Long("help") => {
                print!("{HELP}");
                return Ok(0);
            }
            _ => return Err(argument.unexpected().into()),
        }
    }
    ensure!(jobs > 0, "--jobs must be at least 1");
    let end = first.checked_add(programs).filter(|&end| end < 1 << 63).context("seeds must be below 2^63")?;
    let Some(to_shrink) = to_shrink else { return supervisor::run(first..end, ways, route, jobs) };
    worker::check_seeds(first..end, ways, route, to_shrink, |report| println!("{report}"));
    Ok(0)
}

fn print_program(seed: u64) {
    let programs = [generate::program(seed)];
    for inputs in [Inputs::Uniform, Inputs::Constant] {
        println!("// {inputs:?} inputs\n{}", print::module(&programs, inputs));
    }
    let run = interpret::run(&programs[0]).expect("a generated program's behaviour is defined");
    for (member, value) in programs[0].outputs().zip(run.outputs) {
        println!("// {} ends as {value:?}", print::Printer::alone().name(member));
    }
}
