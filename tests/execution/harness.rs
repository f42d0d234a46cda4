//! The checks that the other tests rely on do fail when they should.

use anyhow::{Result, bail, ensure};
use sksl::{OptLevel, TargetEnv};
use sksl_tests::compile::{Config, Source, validate};
use sksl_tests::gpu::Resources;

use crate::routes::expect_refusal;
use crate::self_checking;
use crate::support::{Runner, Test, load, tests};

pub fn tests() -> Vec<Test> {
    tests![
        reports_the_first_failed_check,
        reports_a_skipped_check,
        refuses_an_invalid_module,
        refuses_wrong_resources,
        tells_a_refusal_from_other_failures,
    ]
}

fn expect_error(result: Result<()>, expected: &str) -> Result<()> {
    let Err(error) = result else { bail!("succeeded instead of failing with `{expected}`") };
    ensure!(format!("{error:#}").contains(expected), "failed without `{expected}`: {error:#}");
    Ok(())
}

fn reports_the_first_failed_check(config: Config) -> Result<()> {
    let text = "void run() {\n expect(i1 == 1);\n expect(i2 == 3);\n expect(i3 == 4);\n}";
    let result = self_checking::check(&Source::new("wrong", text), config);
    expect_error(result, "wrong:3: failed: expect(i2 == 3);")
}

fn reports_a_skipped_check(config: Config) -> Result<()> {
    let text = "void run() { expect(true); if (i0 == 1) expect(true); }";
    expect_error(self_checking::check(&Source::new("skips", text), config), "reached 1 of its 2")
}

fn tells_a_refusal_from_other_failures(config: Config) -> Result<()> {
    let check = |text| self_checking::check(&Source::new("refused", text), config);
    let unknown = "void run() { expect(gian == 1); }";
    expect_refusal(check(unknown), "unknown name `gian`")?;
    expect_error(expect_refusal(check(unknown), "expect"), "not refused")?;
    expect_error(expect_refusal(check("void run() { expect(i1 == 2); }"), "failed"), "not refused")?;
    expect_error(expect_refusal(check("void run() { expect(i1 == 1); }"), "anything"), "succeeded")
}

fn refuses_an_invalid_module(config: Config) -> Result<()> {
    let mut words = config.compile(&load("pipelines/cover.vert")?, OptLevel::O0)?.words;
    words.pop();
    let bytes: Vec<_> = words.into_iter().flat_map(u32::to_le_bytes).collect();
    expect_error(validate(&bytes, TargetEnv::Vulkan1_0), "the module is invalid")
}

fn refuses_wrong_resources(config: Config) -> Result<()> {
    let shader = Source::new(
        "pair.compute",
        "layout(local_size_x=1) in;
         layout(binding=2) buffer Pair { int2 pair; };
         void main() { pair.y = 1; }",
    );
    let dispatch = |resources| Runner::new(config, resources).dispatch(&shader, [1; 3], |_| Ok(()));
    expect_error(dispatch(Resources::new()), "binding 2: nothing is supplied")?;
    expect_error(dispatch(Resources::new().uniform_buffer(2, [0; 2])), "another type of resource")?;
    expect_error(dispatch(Resources::new().storage_buffer(2, [0])), "takes 8 bytes, but 4 are supplied")
}
