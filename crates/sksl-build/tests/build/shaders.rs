//! Which files are compiled, and with which options.

use std::fs::File;
use std::time::SystemTime;

use sksl_build::{Build, Lint, OptLevel, TargetEnv};

use crate::{EFFECT, Package, assert_has};

const NARROWING: &str = "uniform float x; void main() { half y = x; sk_FragColor = half4(y); }";

#[test]
fn headers_and_preludes_get_no_module() {
    let package = Package::new(&[
        (
            "shaders/a.sksl",
            "#include \"a/part.frag\"\n#include \"a/needy.sksl\"\nhalf4 paint() { return needy(); }",
        ),
        ("shaders/a/part.frag", "const half K = 1;"),
        ("shaders/a/needy.sksl", "// No main here.\nhalf4 needy() { return K * tint; }"),
        ("shaders/unused.sksl", "half twice(half x) { return x + x; }"),
        ("shaders/b.sksl", "half4 paint() { return tint; }"),
        ("shaders/prelude.sksl", "uniform half4 tint;"),
    ]);
    let build =
        package.build().include_dir(package.path("shaders")).prelude(package.path("shaders/prelude.sksl"));
    assert!(!package.generate(build.clone()).contains("pub mod"));

    package.write(
        "shaders/prelude.sksl",
        "uniform half4 tint; half4 paint(); half4 main(float2 p) { return paint(); }",
    );
    std::fs::remove_file(package.path("shaders/unused.sksl")).unwrap();
    let code = package.generate(build);
    assert_eq!(
        Vec::from_iter(code.lines().filter(|line| line.contains("pub mod"))),
        ["pub mod a {", "pub mod b {", "pub mod interface {"]
    );
}

#[test]
fn a_file_that_nothing_includes_is_still_checked() {
    let package = Package::new(&[("shaders/lib.sksl", "half f() { return y; }")]);
    assert_has(&package.error(package.build()), &["unknown name `y`", "`shaders/lib.sksl` has no `main`"]);

    package.write("shaders/lib.sksl", "const int N = 1;");
    assert_has(&package.error(package.build().file(package.path("shaders/lib.sksl"))), &["E0801"]);
    package.write("shaders/typo.frag", "void mian() {}");
    assert_has(&package.error(package.build()), &["E0801", "shaders/typo.frag"]);
}

#[test]
fn an_error_in_a_shared_header_is_reported_once() {
    let shader = format!("#include \"lib.sksl\"\n{EFFECT}");
    let package = Package::new(&[
        ("shaders/a.sksl", &shader),
        ("shaders/b.sksl", &shader),
        ("shaders/lib.sksl", "const int N = y;"),
    ]);
    assert_has(&package.error(package.build()), &["`#include` is not turned on", "`include_dir`"]);
    let error = package.build().include_dir(package.path("shaders")).try_compile().unwrap_err();
    assert_eq!(Vec::from_iter(error.diagnostics().iter().map(|found| found.message())), ["unknown name `y`"]);
}

#[test]
fn a_define_needs_one_shader_that_has_it() {
    let package = Package::new(&[
        ("shaders/a.sksl", EFFECT),
        (
            "shaders/b.sksl",
            "const int STEPS = 1, GAIN = 1; half4 main(float2 p) { return half4(STEPS * GAIN); }",
        ),
        ("skslc.toml", "defines = { STEPS = 2, GAIN = 3, ABSENT = 4 }"),
    ]);
    assert_has(
        &package.generate(package.build().define("STEPS", "7").define("STEPS", 8)),
        &["STEPS = 8, GAIN = 3"],
    );
    let error = package.error(package.build().define("STEP", 8));
    assert_has(&error, &["no shader has a global `const` called `STEP`"]);
    assert_has(
        &package.error(package.build().define("STEPS", "1; int x")),
        &["one expression", "shaders/b.sksl:1"],
    );
}

#[test]
fn options_reach_the_compiler() {
    let text = "half twice(half x) { return x + x; } void main() { sk_FragColor = half4(twice(half(sk_FragCoord.y))); }";
    let (package, options) = (Package::new(&[("shaders/a.frag", text)]), sksl::Options::new);
    for (build, options) in [
        (package.build(), options()),
        (package.build().target_env(TargetEnv::Vulkan1_3), options().target_env(TargetEnv::Vulkan1_3)),
        (package.build().opt_level(OptLevel::O0), options().opt_level(OptLevel::O0)),
        (package.build().strip(true), options().strip(true)),
        (package.build().high_precision(true), options().high_precision(true)),
        (package.build().rt_flip(true), options().rt_flip(true)),
        (package.build().debug_info(true), options().debug_info(true).file_name("a.frag")),
    ] {
        let code = package.generate(build);
        let words = code.split_whitespace().filter_map(|word| word.strip_prefix("0x")?.strip_suffix(','));
        let words = Vec::from_iter(words.map(|digits| u32::from_str_radix(digits, 16).unwrap()));
        assert_eq!(words, sksl::compile(text, &options).unwrap().words(), "{options:?}");
    }
}

#[test]
fn the_builders_lints_outrank_the_projects() {
    let package = Package::new(&[("shaders/a.frag", NARROWING)]);
    assert_has(&package.error(package.build().deny(Lint::WARNINGS)), &["error[narrowing]"]);
    package.write("skslc.toml", "lints = { narrowing = \"deny\" }");
    assert_has(&package.error(package.build()), &["error[narrowing]"]);
    package.generate(package.build().allow(Lint::NARROWING));
    package.generate(package.build().warn(Lint::NARROWING));
    package.write("skslc.toml", "lint = 1");
    assert_has(&package.error(package.build()), &["unknown key `lint`", "skslc.toml:1:1"]);
}

#[test]
fn files_may_be_saved_with_a_mark_or_as_utf16() {
    let package = Package::new(&[("shaders/a.sksl", EFFECT)]);
    let (clean, marked) = (package.generate(package.build()), format!("\u{feff}{EFFECT}"));
    for bytes in [marked.encode_utf16().flat_map(u16::to_le_bytes).collect(), marked.into_bytes()] {
        package.write("shaders/a.sksl", bytes);
        assert_eq!(package.generate(package.build()), clean);
    }
}

#[test]
fn mistakes_in_the_script_are_named() {
    let package = Package::new(&[("shaders/a.sksl", EFFECT)]);
    let (error, path) = (|build| package.error(build), |name| package.path(name));
    assert_has(&error(Build::new()), &["nothing to compile"]);
    assert_has(&error(package.build().dir(path("absent"))), &["cannot read `absent`"]);
    assert_has(&error(package.build().dir(path("shaders/a.sksl"))), &["is not a folder"]);
    assert_has(&error(package.build().file(path("shaders"))), &["it is a folder"]);
    assert_has(
        &error(package.build().prelude(path("absent.sksl"))),
        &["cannot read the prelude `absent.sksl`"],
    );
    assert_has(&error(package.build().out_dir(path("shaders/a.sksl"))), &["cannot write"]);
}

#[test]
fn output_is_written_only_when_it_changes() {
    let package = Package::new(&[("shaders/a.sksl", EFFECT)]);
    let (build, path) = (package.build().output_name("effects.rs"), package.path("target/out/effects.rs"));
    let is_untouched = || path.metadata().unwrap().modified().unwrap() == SystemTime::UNIX_EPOCH;
    build.try_compile().unwrap();
    File::options().write(true).open(&path).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    build.try_compile().unwrap();
    assert!(is_untouched());
    package.write("shaders/a.sksl", "half4 main(float2 p) { return x; }");
    assert!(build.try_compile().is_err() && is_untouched());
    package.write("shaders/a.sksl", EFFECT.replace("tint", "hue"));
    assert!(build.try_compile().is_ok() && !is_untouched());
}

#[test]
fn the_output_never_replaces_a_shader() {
    let package = Package::new(&[("shaders/a.rts", EFFECT)]);
    let error = package.error(package.build().output_name("../../shaders/a.rts"));
    assert!(error.contains("would overwrite the input `shaders/a.rts`"), "{error}");
    assert_eq!(std::fs::read(package.path("shaders/a.rts")).unwrap(), EFFECT.as_bytes());
}

#[cfg(unix)]
#[test]
fn a_socket_or_a_device_in_a_folder_is_passed_over() {
    let package = Package::new(&[("shaders/a.rts", EFFECT)]);
    let alone = package.generate(package.build());
    let _socket = std::os::unix::net::UnixListener::bind(package.path("shaders/b.rts")).unwrap();
    std::os::unix::fs::symlink("/dev/zero", package.path("shaders/c.rts")).unwrap();
    assert_eq!(package.generate(package.build()), alone);
}

#[test]
fn the_builders_skia_outranks_the_projects() {
    let stepping = "half4 main(float2 p) { p++; return p.xy01; }";
    let package = Package::new(&[("shaders/a.rts", stepping), ("skslc.toml", "skia = 'm120'")]);
    assert_has(&package.error(package.build()), &["error[E0650]"]);
    package.generate(package.build().skia("m128".parse().unwrap()));
}
