//! Options that change a module's form must not change what it computes.
//!
//! The tests that run again here cover what differs between SPIR-V versions: the storage class of
//! buffers, the variables that an entry point must list, and the instruction for `discard`.

use anyhow::Result;
use libtest_mimic::Trial;
use sksl::TargetEnv;
use sksl_tests::compile::Config;

use crate::support::{load, trial};
use crate::{compute, effects, layouts, pipelines, self_checking};

type Test = fn(Config) -> Result<()>;

pub fn trials() -> Vec<Trial> {
    let default = Config::default();
    let configs = [
        ("vulkan1_1", Config { target_env: TargetEnv::Vulkan1_1, ..default }),
        ("vulkan1_2", Config { target_env: TargetEnv::Vulkan1_2, ..default }),
        ("vulkan1_3", Config { target_env: TargetEnv::Vulkan1_3, ..default }),
        ("debug_info", Config { debug_info: true, ..default }),
        ("strip", Config { strip: true, ..default }),
    ];
    let tests: [(&str, Test); 8] = [
        ("globals", |config| self_checking::check(&load("run/globals.sksl")?, config)),
        ("early_return", |config| self_checking::check(&load("run/early_return.sksl")?, config)),
        ("varyings", pipelines::varyings_with),
        ("discard", pipelines::discard_with),
        ("layout_copies", layouts::copies_with),
        ("unsized_arrays", compute::unsized_arrays_with),
        ("atomics", compute::atomics_with),
        ("child_shaders", effects::child_shaders_with),
    ];
    let under = |(option, config)| {
        tests.map(|(name, test)| trial(format!("options::{option}::{name}"), move || test(config)))
    };
    configs.into_iter().flat_map(under).collect()
}
