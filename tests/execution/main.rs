//! Compiles shaders at both optimisation levels and by each route, runs them on a Vulkan driver, and
//! checks what they compute.

mod compute;
mod effects;
mod harness;
mod intrinsics;
mod layouts;
mod names;
mod options;
mod pipelines;
mod ported_stages;
mod ports;
mod routes;
mod self_checking;
mod support;
mod textures;
mod upgraded;
mod vulkan;

use std::process::ExitCode;

use anyhow::Result;
use libtest_mimic::Arguments;
use sksl_tests::route::Route;

fn main() -> Result<ExitCode> {
    let arguments = Arguments::from_args();
    if !arguments.list {
        eprintln!("Vulkan device: {}", sksl_tests::gpu::device_name()?);
    }
    let tests = [
        self_checking::tests()?,
        intrinsics::tests(),
        layouts::tests(),
        pipelines::tests(),
        textures::tests(),
        compute::tests(),
        effects::tests(),
        names::tests(),
        options::tests(),
        upgraded::tests(),
    ];
    let mut trials = routes::on_each(&tests.into_iter().flatten().collect::<Vec<_>>())?;
    let vulkan_only = harness::tests()
        .into_iter()
        .chain(options::vulkan_versions())
        .chain(ports::tests()?)
        .chain(ported_stages::tests()?);
    trials.extend(vulkan_only.map(|test| routes::on(Route::Vulkan, &test)));
    trials.extend(vulkan::trials()?);
    // These need no route, so one is as good as another.
    let evaluated = self_checking::in_evaluator()?.into_iter().chain(intrinsics::in_evaluator());
    trials.extend(evaluated.map(|test| routes::on(Route::Vulkan, &test)));
    Ok(libtest_mimic::run(&arguments, trials).exit_code())
}
