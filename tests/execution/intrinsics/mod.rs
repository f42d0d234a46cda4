//! Every built-in function of numbers, against a value computed in Rust.
//!
//! A table of calls becomes a few compute shaders, in each of the [`Mode`]s. The functions that need
//! a stage or a resource are tested with the pipelines, textures, compute programs and effects.

mod batch;
mod blend;
mod case;
mod componentwise;
mod linear_algebra;
mod packing;

use self::batch::Mode;
use self::case::Case;
use crate::support::Test;

type Table = fn() -> Vec<Case>;

const TABLES: [(&str, Table); 13] = [
    ("trigonometry", componentwise::trigonometry),
    ("exponentials", componentwise::exponentials),
    ("rounding", componentwise::rounding),
    ("bounds", componentwise::bounds),
    ("interpolation", componentwise::interpolation),
    ("relations", componentwise::relations),
    ("bits", componentwise::bits),
    ("vectors", linear_algebra::vectors),
    ("matrices", linear_algebra::matrices),
    ("packing", packing::cases),
    ("porter_duff", blend::porter_duff),
    ("separable_blends", blend::separable),
    ("non_separable_blends", blend::non_separable),
];

pub fn tests() -> Vec<Test> {
    let modes = [("run_time", Mode::RunTime), ("relaxed", Mode::Relaxed), ("constant", Mode::Constant)];
    let in_each_mode = |(name, table): (&str, Table)| {
        modes.map(|(suffix, mode)| {
            Test::new(format!("intrinsics::{name}::{suffix}"), move |config| {
                batch::check(&table(), mode, config)
            })
        })
    };
    TABLES.into_iter().flat_map(in_each_mode).collect()
}

pub fn in_evaluator() -> Vec<Test> {
    let test = |(name, table): (&str, Table)| {
        Test::new(format!("intrinsics::{name}::evaluated"), move |config| {
            batch::check(&table(), Mode::Evaluated, config)
        })
    };
    TABLES.map(test).into()
}
