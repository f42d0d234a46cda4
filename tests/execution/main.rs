//! Compiles shaders at both optimisation levels, runs them on a Vulkan driver, and checks what they
//! compute.

mod compute;
mod effects;
mod harness;
mod intrinsics;
mod layouts;
mod options;
mod pipelines;
mod self_checking;
mod support;
mod textures;
mod upgraded;

use std::process::ExitCode;

use anyhow::Result;
use libtest_mimic::Arguments;

fn main() -> Result<ExitCode> {
    let arguments = Arguments::from_args();
    if !arguments.list {
        eprintln!("Vulkan device: {}", sksl_tests::gpu::device_name()?);
    }
    let trials = [
        harness::trials(),
        self_checking::trials()?,
        intrinsics::trials(),
        layouts::trials(),
        pipelines::trials(),
        textures::trials(),
        compute::trials(),
        effects::trials(),
        options::trials(),
        upgraded::trials(),
    ];
    Ok(libtest_mimic::run(&arguments, trials.into_iter().flatten().collect()).exit_code())
}
