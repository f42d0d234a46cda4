//! What a build script prints, and how it exits.

use sksl_build::Build;

use crate::{EFFECT, Package, Script, assert_has};

#[test]
fn everything_read_is_watched_even_on_failure() {
    let build = Build::new().dir("shaders").include_dir("first").include_dir("lib");
    let script = Script::new("cargo::everything_read_is_watched_even_on_failure", build);
    let package = Package::new(&[
        ("shaders/a.sksl", "#include \"one.sksl\"\nhalf4 main(float2 p) { return gain * K.xxxx; }"),
        ("first/other.sksl", ""),
        ("lib/one.sksl", "const half K = 1;"),
        ("prelude.sksl", "uniform half gain;"),
        ("skslc.toml", "prelude = \"prelude.sksl\""),
    ]);
    let watched = ["first", "lib/one.sksl", "prelude.sksl", "shaders", "shaders/a.sksl", "skslc.toml"];
    let run = script.run(&package);
    assert_eq!((run.status, run.watched(), &*run.stderr), (Some(0), watched.to_vec(), ""));
    assert_has(&package.output(), &["pub mod a {"]);

    package.write("lib/one.sksl", "const half K = gian;");
    let run = script.run(&package);
    assert_eq!((run.status, run.watched()), (Some(1), watched.to_vec()));
    assert!(run.stderr.starts_with("error[E0201]") && !run.stderr.contains("panic"), "{}", run.stderr);
    assert_has(&run.stderr, &["lib/one.sksl:1:16", "const half K = gian;", "^^^^"]);
}

#[test]
fn warnings_go_through_cargo() {
    let script = Script::new("cargo::warnings_go_through_cargo", Build::new().dir("shaders").dir("empty"));
    let text =
        "uniform float x; void main() { half y = x; sk_FragColor = half4(y); } // \r cargo:rustc-cfg=a";
    let run = script.run(&Package::new(&[("shaders/a.frag", text), ("empty/a.txt", "")]));
    assert_eq!(
        (run.status, run.instructions.len()),
        (Some(0), run.watched().len() + run.values("warning").len())
    );
    assert_has(
        &run.values("warning").join("\n"),
        &["[narrowing]", "shaders/a.frag:1:", "no shaders in `empty`"],
    );
}

#[test]
fn nothing_is_watched_that_would_always_look_changed() {
    let build = Build::new()
        .file("a.sksl")
        .file("target/out/made.sksl")
        .include_dir("lib/absent")
        .include_dir("absent")
        .include_dir("inc");
    let script = Script::new("cargo::nothing_is_watched_that_would_always_look_changed", build);
    let run = script.run(&Package::new(&[
        ("a.sksl", &format!("#include \"one.sksl\"\n{EFFECT}")),
        ("target/out/made.sksl", EFFECT),
        ("inc/one.sksl", ""),
        ("lib/other.sksl", ""),
        (".git/HEAD", ""),
    ]));
    assert_eq!((run.status, run.watched()), (Some(0), vec!["a.sksl", "inc", "inc/one.sksl", "lib"]));
}

#[test]
#[cfg(target_os = "linux")]
fn a_name_that_fits_no_instruction_is_watched_through_its_folder() {
    use std::os::unix::ffi::OsStrExt;

    let build = Build::new().dir("shaders").file("more/space ");
    let script = Script::new("cargo::a_name_that_fits_no_instruction_is_watched_through_its_folder", build);
    let package = Package::new(&[("shaders/a\ncargo:rustc-cfg=b.sksl", EFFECT), ("more/space ", EFFECT)]);
    package.write(std::ffi::OsStr::from_bytes(b"shaders/caf\xe9.sksl"), EFFECT);
    let run = script.run(&package);
    assert_eq!(run.instructions, ["rerun-if-changed=more", "rerun-if-changed=shaders"]);
    package.run("assert_eq!(shaders::a_cargo_rustc_cfg_b::SPIRV, shaders::caf_::SPIRV);");
}
