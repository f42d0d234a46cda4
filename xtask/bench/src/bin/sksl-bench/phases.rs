//! The share of each phase in the time of a compile.
//!
//! Invariant: the compiler has no timers. It is stopped after each phase in turn, and a phase's time is the
//! difference from the stop before.

use std::hint::black_box;

use anyhow::Result;
use sksl::{Lint, Options};
use sksl_bench::Case;
use sksl_syntax::{Diagnostics, Pages};

use sksl_bench::sampling::median_times;

pub fn report(cases: &[Case]) -> Result<()> {
    println!("### The share of each phase\n");
    println!(
        "| Shader | Lexing and parsing | Checking | Lints | Generating code |\n|---|---:|---:|---:|---:|"
    );
    for case in cases {
        let (source, options) = (&case.sksl, Options::new().file_name(case.name));
        let without_lints = options.clone().allow(Lint::WARNINGS);
        let stops: [&dyn Fn(); 4] = [
            &|| drop(black_box(sksl_syntax::parse(source, &Pages::default(), &mut Diagnostics::default()))),
            &|| drop(black_box(sksl::check(source, &without_lints))),
            &|| drop(black_box(sksl::check(source, &options))),
            &|| drop(black_box(sksl::compile(source, &options))),
        ];
        let times = median_times(&stops, |stop| {
            stop();
            Ok(())
        })?;
        print!("| `{}` |", case.name);
        for (time, earlier) in times.iter().zip([&0.0].into_iter().chain(&times)) {
            print!(" {:.0}% |", 100.0 * (time - earlier).max(0.0) / times[3]);
        }
        println!();
    }
    println!();
    Ok(())
}
