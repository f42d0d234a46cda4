//! Names that SkSL allows and another language, its compiler or naga has a use for.

use anyhow::{Context, Result};
use sksl_tests::compile::{Config, Source};
use sksl_tests::gpu::{Resources, float_words};

use crate::support::{Runner, Test, expect_floats, tests};

pub fn tests() -> Vec<Test> {
    tests![variables, functions, structs, members, resources]
}

const NAMES: &str = "GL_core_profile GL_ARB_gpu_shader_int64 GL__SPIRV VULKAN VULKAN_ __LINE__ defined \
    nonprivate pervertexNV subgroupAllEqual average Results_block_0Compute _tmp_return _group_0_binding_0_cs \
    SubpassInputMS samplerCUBE _NagaConstants NagaConstants ConstructPair ZeroValuePair SetMatmOnPair \
    GetMatmOnPair SetMaterial ret_Constructarray2_float_ naga_div _end_pad _Zeros0 _zeros0 ret obj lhs mat \
    values immediate";

const HEADER: &str = "layout(local_size_x = 1) in;
    layout(binding = 0) buffer Results { float seed; float total; };
    struct Pair { float2x2 m; float list[2]; };
    noinline float use_helpers() {
        Pair pair = Pair(float2x2(0), float[2](seed, seed));
        float copy[2] = pair.list;
        pair.m = float2x2(copy[int(seed) / int(sk_NumWorkgroups.x)]);
        return pair.m[1][1];
    }";

/// Runs a shader with `declaration` and `statement` for each name, which stands for the `#` in them; `@` is
/// its number, from 1. Each statement must add `seed` to `total`.
fn check(
    config: Config,
    names: &[&str],
    declaration: &str,
    statement: &str,
    resources: Resources,
) -> Result<()> {
    let for_each_name = |template: &str| -> String {
        let fill =
            |(number, name): (u32, &&str)| template.replace('#', name).replace('@', &number.to_string());
        (1..).zip(names).map(fill).collect()
    };
    let text = format!(
        "{HEADER}\n{}\nvoid main() {{ {} total *= use_helpers(); }}",
        for_each_name(declaration),
        for_each_name(statement)
    );
    Runner::new(config, resources.storage_buffer(0, float_words(&[1., 0.]))).dispatch(
        &Source::new("names.compute", text),
        [1; 3],
        |results| expect_floats(results.buffer(0), &[1., names.len() as f32]),
    )
}

fn check_all(config: Config, declaration: &str, statement: &str) -> Result<()> {
    let names: Vec<_> = NAMES.split_whitespace().collect();
    check(config, &names, declaration, statement, Resources::new())
}

fn variables(config: Config) -> Result<()> {
    check_all(config, "float #;", "# = seed; total += #;").context("globals")?;
    check_all(config, "", "float # = seed * seed; total += #;").context("locals")?;
    check_all(config, "noinline float f@(float #) { return #; }", "total += f@(seed);").context("parameters")
}

fn functions(config: Config) -> Result<()> {
    check_all(config, "noinline float #(int x, int y) { return float(x * y); }", "total += #(int(seed), 1);")
}

fn structs(config: Config) -> Result<()> {
    check_all(config, "struct # { float x; }; # v@;", "v@ = #(seed); total += v@.x;")
}

fn members(config: Config) -> Result<()> {
    check_all(config, "struct S@ { float #; float3 padded; }; S@ v@;", "v@.# = seed; total += v@.#;")
}

/// A device takes only so many uniform blocks at once.
fn resources(config: Config) -> Result<()> {
    let names = ["GL_core_profile", "VULKAN", "_NagaConstants", "ConstructPair", "nonprivate", "immediate"];
    let resources =
        (1..=6).fold(Resources::new(), |all, binding| all.uniform_buffer(binding, float_words(&[1.; 4])));
    check(config, &names, "layout(binding = @) uniform B@ { float x; } #;", "total += #.x;", resources)
}
