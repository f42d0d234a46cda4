//! Checks sksl-build the way users get it: from git, in a crate of their own.
//!
//! Everything happens in a temporary folder. Each timed build starts with an empty target folder, and with
//! its dependencies downloaded.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::packages;

const NAGA: &str = r#"naga = { version = "31", features = ["glsl-in", "spv-out"] }"#;

/// The files of a crate that uses sksl-build, other than its manifest.
const OURS: &[(&str, &str)] = &[
    ("build.rs", r#"fn main() { sksl_build::Build::new().dir("shaders").include_dir("lib").compile(); }"#),
    ("lib/gain.sksl", "const half GAIN = 2;\n"),
    (
        "shaders/tint.sksl",
        "#include \"gain.sksl\"\nuniform half4 tint;\nhalf4 main(float2 p) { return tint * GAIN; }\n",
    ),
    (
        "src/main.rs",
        r#"mod shaders { include!(concat!(env!("OUT_DIR"), "/shaders.rs")); }
        fn main() {
            let bytes = shaders::tint::Uniforms { tint: [1.0; 4] }.to_std140();
            println!("{:#x} {} {}", shaders::tint::SPIRV[0], bytes.len(), shaders::tint::SOURCE);
        }"#,
    ),
];

/// Those of a crate that compiles the same shader, as GLSL, with naga.
const THEIRS: &[(&str, &str)] = &[
    (
        "build.rs",
        r#"use naga::{back::spv, front::glsl, valid};
        fn main() {
            let text = std::fs::read_to_string("tint.frag").unwrap();
            let module = glsl::Frontend::default().parse(&naga::ShaderStage::Fragment.into(), &text).unwrap();
            let mut validator = valid::Validator::new(Default::default(), Default::default());
            let info = validator.validate(&module).unwrap();
            let words = spv::write_vec(&module, &info, &Default::default(), None).unwrap();
            std::fs::write(std::env::var("OUT_DIR").unwrap() + "/tint.rs", format!("{words:?}")).unwrap();
        }"#,
    ),
    (
        "tint.frag",
        "#version 450\nlayout(binding = 0) uniform U { vec4 tint; };\nlayout(location = 0) out vec4 colour;
        void main() { colour = tint * 2.0; }\n",
    ),
    ("src/main.rs", r#"fn main() { println!("{:#x}", include!(concat!(env!("OUT_DIR"), "/tint.rs"))[0]); }"#),
];

/// Seconds.
#[derive(Clone, Copy)]
struct Time {
    wall: f64,
    cpu: f64,
}

/// Builds a crate against the last commit, checks when it is rebuilt, and times it beside one with naga.
pub fn run() -> Result<()> {
    ensure!(!cfg!(windows), "this task needs GNU time, which Windows lacks");
    packages::ensure(&[packages::GNU_TIME])?;
    let sh = crate::checkout::shell()?;
    let dependency =
        format!("sksl-build = {{ git = {:?} }}", format!("file://{}", sh.current_dir().display()));
    let scratch = sh.create_temp_dir()?;
    let [ours, theirs] = ["with-sksl", "with-naga"].map(|name| scratch.path().join(name));
    // Each crate has a target folder of its own, and no compiler cache.
    sh.set_var("CARGO_TARGET_DIR", "target");
    sh.set_var("RUSTC_WRAPPER", "");
    create(&sh, &ours, &dependency, OURS)?;
    create(&sh, &theirs, NAGA, THEIRS)?;

    // In this order, a load that rises or falls weighs on both alike.
    let first = cold_build(&sh, &ours)?;
    let naga = [cold_build(&sh, &theirs)?, cold_build(&sh, &theirs)?];
    let sksl = [first, cold_build(&sh, &ours)?];
    check_rebuilds(&sh, &ours)?;
    println!("The crate builds and runs. Editing an included file rebuilds it; touching nothing does not.\n");

    println!("| Cold build with | Wall time, s | CPU time, s |\n|---|---|---|");
    let [sksl, naga] = [("sksl-build", sksl), ("naga", naga)].map(|(name, [a, b])| {
        println!("| {name} | {:.1}, {:.1} | {:.1}, {:.1} |", a.wall, b.wall, a.cpu, b.cpu);
        Time { wall: a.wall + b.wall, cpu: a.cpu + b.cpu }
    });
    println!("| Ratio | {:.2} | {:.2} |", sksl.wall / naga.wall, sksl.cpu / naga.cpu);
    ensure!(sksl.wall <= naga.wall, "the cold build takes longer with sksl-build than with naga");
    Ok(())
}

fn create(sh: &Shell, folder: &Path, dependency: &str, files: &[(&str, &str)]) -> Result<()> {
    let package = "[package]\nname = \"user\"\nversion = \"0.1.0\"\nedition = \"2024\"";
    let manifest = format!("{package}\n[workspace]\n[build-dependencies]\n{dependency}\n");
    for (name, text) in files.iter().chain([&("Cargo.toml", &*manifest)]) {
        sh.write_file(folder.join(name), text)?;
    }
    let _inside = sh.push_dir(folder);
    Ok(cmd!(sh, "cargo fetch --quiet").run()?)
}

fn cold_build(sh: &Shell, folder: &Path) -> Result<Time> {
    let _inside = sh.push_dir(folder);
    sh.remove_path("target")?;
    let time = if cmd!(sh, "gtime --version").quiet().output().is_ok() { "gtime" } else { "time" };
    cmd!(sh, "{time} -f '%e %U %S' -o time.txt cargo build --quiet --offline").env("LC_ALL", "C").run()?;
    ensure!(output(sh)?.starts_with("0x7230203"), "the crate in {} has no SPIR-V", folder.display());
    let seconds =
        sh.read_file("time.txt")?.split_whitespace().map(str::parse).collect::<Result<Vec<f64>, _>>()?;
    let [wall, user, system] = seconds.try_into().ok().context("`time` did not give three numbers")?;
    Ok(Time { wall, cpu: user + system })
}

fn check_rebuilds(sh: &Shell, folder: &Path) -> Result<()> {
    let _inside = sh.push_dir(folder);
    let rebuilds = || -> Result<bool> {
        Ok(cmd!(sh, "cargo build --offline --color never").read_stderr()?.contains("Compiling"))
    };
    ensure!(!rebuilds()?, "the crate is rebuilt although nothing has changed");
    sh.write_file("lib/gain.sksl", "const half GAIN = 3;\n")?;
    ensure!(rebuilds()? && output(sh)?.contains("GAIN = 3"), "editing an included file has no effect");
    ensure!(!rebuilds()?, "the crate is rebuilt twice for one edit");
    sh.write_file("shaders/new/plain.sksl", "half4 main(float2 p) { return half4(1); }\n")?;
    ensure!(rebuilds()?, "adding a shader has no effect");
    Ok(())
}

/// What the crate in the current folder prints.
fn output(sh: &Shell) -> Result<String> {
    let program = sh.current_dir().join("target/debug/user");
    Ok(cmd!(sh, "{program}").read()?)
}
