//! Development tasks, run as `cargo xtask TASK`.
//!
//! Each task installs the system packages that it lacks and then drives cargo. Nothing here
//! depends on the compiler, so the tasks start at once on a fresh checkout.

mod bindings;
mod build_check;
mod checkout;
mod conda;
mod dist;
mod fuzz;
mod install_check;
mod npm;
mod packages;
mod playground;
mod portable;
mod skia;
mod vsix;
mod vulkan;
mod wasm;

use std::env;
use std::process::ExitCode;

use anyhow::Result;
use xshell::cmd;

use checkout::{debug_program, shell, target_dir};

const HELP: &str = "\
Usage: cargo xtask TASK

Tasks:
  test [ARGS...]           Run every test; ARGS go to `cargo test`. Installs SPIRV-Tools, glslang,
                           the Vulkan loader, Mesa's software driver and Neovim if they are missing.
                           Set VK_DRIVER_FILES to test on another driver.
  bless                    Rewrite the parser, the snapshots of messages, modules and costs, and docs/errors.md.
  generate [ARGS...]       Run random programs on Vulkan and compare with their known results.
                           --programs N (20,000), --seed FIRST, --jobs J, --print SEED,
                           --route vulkan|webgpu|wgsl|glsl|hlsl. --evaluator runs only -O1 on Vulkan, beside
                           the evaluator.
  skia [ARGS...]           Compare verdicts on mutated effects with real Skia, which it installs.
                           --mutants N (50,000), --seed S, --corpus DIR; --lint checks its scripts.
                           --pictures compares what the two draw instead. A first --debug takes the
                           build of the tests, which is quicker for a short run.
  bindings [LANGUAGE...]   Run the manual's build recipes, then compile and run the bindings that they
                           generate: typescript, kotlin (needs Gradle and kotlinc), csharp (needs the
                           .NET SDK).
  fuzz [--minutes N] [TARGET...]
                           Fuzz `parse` and `compile` side by side, for 30 minutes by default.
  stress [FAMILY...]       Check time, memory and stack on hostile input, in a release build.
  stress commands          Only check that each command grows in step with an ordinary shader.
  stress scaling [CASE...] Only check that the time of the language server and of the text formats
                           grows in step with the input.
  bench [--chart]          Compare time and memory with naga and glslang, and measure the language
                           server, batches and code size, in a release build. Installs glslang,
                           SPIRV-Tools and GNU time if they are missing. --chart also rewrites
                           docs/performance.svg.
  bench --server           Measure only the language server.
  bench --upgrade          Measure only the translation of GLSL.
  bench --app FOLDER       Measure only `skslc check` on that folder.
  bench --drawing          Time the evaluator beside Skia's rasteriser and Mesa, which it installs.
  bench --skia             Time checking and compiling beside Skia's RuntimeEffect, which it installs.
  bench --running          Time the generated code on Vulkan beside that of glslang and spirv-opt.
  tint                     Install Tint, which judges WGSL in the tests, and check its script.
                           `test` and `generate` install it too. Needs Node.js 20.
  playground               Build the playground, and serve it to this machine. Needs Node.js 20.
  playground --test        Lint it, and test it in Chromium beside the binary of `dist`.
  playground --bench       Time a keystroke in it.
  vsix                     Lint and test the VS Code extension.
  vsix --try               Use the extension of `dist` in code-server, which it installs.
  dist                     Write the wheel, the npm packages, the archive, the VS Code extension and the
                           playground to target/dist. Installs its compilers from conda-forge.
  dist --try               Install those packages without Rust, use each, and test the npm package's API.
  portable                 Check every crate for Windows and macOS, build the pure ones for WebAssembly
                           and the stable ones with the oldest Rust, and lint the workflows.
  install-check [--debug]  Install skslc from the last commit and from packaged crates, and
                           compile a shader with each. --debug builds without optimisation.
  build-check              Use sksl-build from the last commit in a new crate, check when that is
                           rebuilt, and time its cold build beside that of a crate with naga.
";

fn main() -> ExitCode {
    let args: Vec<String> = env::args().skip(1).collect();
    let args: Vec<&str> = args.iter().map(String::as_str).collect();
    let result = match args[..] {
        [] | ["help" | "--help" | "-h"] => {
            print!("{HELP}");
            Ok(())
        }
        ["test", ref rest @ ..] => test(rest),
        ["bless"] => bless(),
        ["generate", ref rest @ ..] => generate(rest),
        ["skia", ref rest @ ..] => skia::run(rest),
        ["bindings", ref rest @ ..] => bindings::run(rest),
        ["fuzz", ref rest @ ..] => fuzz::run(rest),
        ["stress", ref rest @ ..] => stress(rest),
        ["bench", ref rest @ ..]
            if matches!(rest, [] | ["--chart" | "--server" | "--upgrade"] | ["--app", _]) =>
        {
            bench(rest)
        }
        ["tint"] => npm::lint(npm::TINT),
        ["bench", "--drawing"] => skia::bench("sksl-bench-drawing", "drawing"),
        ["bench", "--skia"] => skia::bench("sksl-bench-skia", ""),
        ["bench", "--running"] => bench_running(),
        ["vsix", ref rest @ ..] => vsix::run(rest),
        ["playground", ref rest @ ..] => playground::run(rest),
        ["dist"] => dist::run(),
        ["dist", "--try"] => dist::trial::run(),
        ["portable"] => portable::run(),
        ["install-check"] => install_check::run(false),
        ["install-check", "--debug"] => install_check::run(true),
        ["build-check"] => build_check::run(),
        _ => {
            eprint!("error: `{}` is not a task\n\n{HELP}", args.join(" "));
            return ExitCode::from(2);
        }
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn test(args: &[&str]) -> Result<()> {
    let sh = shell()?;
    packages::ensure(&[
        packages::SPIRV_TOOLS,
        packages::GLSLANG,
        packages::VULKAN_LOADER,
        packages::VULKAN_DRIVER,
        packages::VALIDATION_LAYERS,
        packages::MAKE,
        packages::NEOVIM,
    ])?;
    npm::install(npm::TINT)?;
    let workspace = (!selects_packages(args)).then_some("--workspace");
    let run = cmd!(sh, "cargo test {workspace...} {args...}");
    Ok(run.envs(vulkan::environment()).envs(vulkan::SURVIVE_VALIDATION).run()?)
}

/// Whether arguments for `cargo test` choose packages, a choice that `--workspace` would override.
fn selects_packages(args: &[&str]) -> bool {
    let mut for_cargo = args.iter().take_while(|&&arg| arg != "--");
    for_cargo.any(|arg| ["-p", "--package", "--workspace"].iter().any(|flag| arg.starts_with(flag)))
}

fn generate(args: &[&str]) -> Result<()> {
    let sh = shell()?;
    packages::ensure(&[
        packages::SPIRV_TOOLS,
        packages::GLSLANG,
        packages::VULKAN_LOADER,
        packages::VULKAN_DRIVER,
    ])?;
    npm::install(npm::TINT)?;
    let run = cmd!(sh, "cargo run --profile checked -p sksl-tests --bin sksl-generator -- {args...}");
    Ok(run.envs(vulkan::environment()).run()?)
}

fn stress(args: &[&str]) -> Result<()> {
    let sh = shell()?;
    cmd!(sh, "cargo build --release -p skslc").run()?;
    let skslc = target_dir()?.join("release").join("skslc");
    let scaling = cmd!(sh, "cargo run -p sksl-scaling -- {skslc}");
    if let ["scaling", cases @ ..] = args {
        return Ok(scaling.args(cases).run()?);
    }
    packages::ensure(&[packages::GNU_TIME, packages::VALGRIND])?;
    cmd!(sh, "cargo run --release -p sksl-stress -- {skslc} {args...}").run()?;
    if args.is_empty() {
        scaling.run()?;
    }
    Ok(())
}

fn bless() -> Result<()> {
    let sh = shell()?;
    let _bless = sh.push_env("SKSL_BLESS", "1");
    cmd!(sh, "cargo test -p sksl-grammar --lib").run()?;
    cmd!(sh, "cargo test -p sksl --test library explain::the_docs_page").run()?;
    cmd!(sh, "cargo test -p sksl-stress --test costs").run()?;
    Ok(cmd!(sh, "cargo test -p sksl-tests --test ui").run()?)
}

fn bench(args: &[&str]) -> Result<()> {
    let sh = shell()?;
    packages::ensure(&[packages::GLSLANG, packages::SPIRV_TOOLS, packages::GNU_TIME])?;
    // Built together, skslc's dependencies would gain the features that naga turns on.
    cmd!(sh, "cargo build --release -p skslc").run()?;
    let programs = ["--bin=sksl-bench", "--bin=sksl-bench-heap"];
    cmd!(sh, "cargo build --profile bench -p sksl-bench --no-default-features {programs...}").run()?;
    let bench = target_dir()?.join("release").join("sksl-bench");
    Ok(cmd!(sh, "{bench} {args...}").quiet().run()?)
}

fn bench_running() -> Result<()> {
    let sh = shell()?;
    packages::ensure(&[
        packages::GLSLANG,
        packages::SPIRV_TOOLS,
        packages::VULKAN_LOADER,
        packages::VULKAN_DRIVER,
    ])?;
    // Only the device's work is timed.
    Ok(sh.cmd(debug_program("sksl-bench-running")?).envs(vulkan::environment()).run()?)
}

#[cfg(test)]
mod tests {
    use super::selects_packages;

    #[test]
    fn only_cargos_own_arguments_select_packages() {
        assert!(selects_packages(&["--release", "-p", "sksl"]));
        assert!(selects_packages(&["--package=sksl"]));
        assert!(!selects_packages(&["--profile", "dev", "swizzle"]));
        assert!(!selects_packages(&["--", "-p"]));
    }
}
