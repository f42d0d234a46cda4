//! Checks a range of seeds in this process, and reports each difference as a program.

use std::ops::Range;
use std::slice;

use sksl_tests::route::Route;
use strum::VariantArray;

use crate::check::{Way, check};
use crate::tree::Program;
use crate::{generate, print, shrink};

/// How many programs share a module. Fewer pay more for each pipeline; more meet LLVM's superlinear passes.
const BATCH: usize = 4;

/// Begins each report.
pub const HEADING: &str = "// DIFFERENCE: ";

/// Calls `report` for each difference. The first `to_shrink` come with a shrunk program.
pub fn check_seeds(
    seeds: Range<u64>,
    ways: &[Way],
    route: Route,
    mut to_shrink: usize,
    mut report: impl FnMut(String),
) {
    for seeds in seeds.collect::<Vec<_>>().chunks(BATCH) {
        let programs: Vec<_> = seeds.iter().map(|&seed| generate::program(seed)).collect();
        let fails = |&way: &Way| Some((way, check(&programs, way, route).err()?));
        let Some((way, failure)) = ways.iter().find_map(fails) else { continue };

        let mut is_isolated = false;
        for (seed, program) in seeds.iter().zip(&programs) {
            let ways = failing_ways(program, ways, route);
            let Some(&way) = ways.first() else { continue };
            let names: Vec<_> = ways.iter().map(Way::to_string).collect();
            let shrunk = if to_shrink > 0 { shrunk(program, way, route) } else { String::new() };
            report(format!("{HEADING}seed {seed}, with {}\n{shrunk}", names.join("; ")));
            (is_isolated, to_shrink) = (true, to_shrink.saturating_sub(1));
        }
        if !is_isolated {
            let (failure, text) = (comment(&failure.to_string()), print::module(&programs, way.inputs()));
            report(format!("{HEADING}seeds {seeds:?} in one module, with {way}\n{failure}{text}"));
        }
    }
}

fn failing_ways(program: &Program, ways: &[Way], route: Route) -> Vec<Way> {
    ways.iter().copied().filter(|&way| check(slice::from_ref(program), way, route).is_err()).collect()
}

/// The text of a small program that fails as `program` does, after comments on what each way gives.
fn shrunk(program: &Program, way: Way, route: Route) -> String {
    let failure = |program: &Program, way| check(slice::from_ref(program), way, route).err();
    let Some(original) = failure(program, way) else { return comment("The failure does not repeat.") };
    let small = shrink::shrink(program.clone(), |smaller| {
        failure(smaller, way).is_some_and(|found| found.is_like(&original))
    });
    let verdict = |&way: &Way| {
        comment(&format!(
            "{way}: {}",
            failure(&small, way).map_or("right".to_owned(), |found| found.to_string())
        ))
    };
    Way::VARIANTS.iter().map(verdict).collect::<String>() + &print::module(&[small], way.inputs())
}

fn comment(text: &str) -> String {
    text.lines().map(|line| format!("// {line}\n")).collect()
}
